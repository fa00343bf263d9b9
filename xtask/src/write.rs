//! Writes the three formats that are embedded: zipped TopoJSON, zipped CSV and GeoTIFF.

use std::io::{Cursor, Write};

use anyhow::Result;
use marchland_formats::{Geometry, Point};
use serde_json::{Value, json};
use tiff::encoder::colortype::ColorType;
use tiff::encoder::{Compression, DeflateLevel, Predictor, TiffEncoder, TiffValue};
use tiff::tags::Tag;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use crate::grid::Grid;

const STEPS_PER_DEGREE: f64 = 1000.0;

/// A point in whole steps.
type Steps = [i32; 2];

/// One TopoJSON object of shapes and their properties. Each line and ring is an arc of its own.
pub fn topojson(name: &str, features: impl IntoIterator<Item = (Geometry, Value)>) -> Result<Vec<u8>> {
    let mut arcs: Vec<Vec<Steps>> = Vec::new();
    let mut arc = |points: Vec<Steps>| {
        let previous = [[0, 0]].iter().chain(&points);
        arcs.push(points.iter().zip(previous).map(|(to, from)| [to[0] - from[0], to[1] - from[1]]).collect());
        [arcs.len() - 1]
    };
    let mut geometries = Vec::new();
    for (shape, properties) in features {
        let (kind, key, parts): (_, _, Vec<Value>) = match shape {
            Geometry::None => continue,
            Geometry::Points(points) => {
                ("MultiPoint", "coordinates", quantise(&points).iter().map(|point| json!(point)).collect())
            }
            Geometry::Lines(lines) => {
                let lines = lines.iter().map(|line| quantise(line)).filter(|line| line.len() > 1);
                ("MultiLineString", "arcs", lines.map(|line| json!(arc(line))).collect())
            }
            Geometry::Polygons(polygons) => {
                let polygons = polygons.iter().map(|polygon| polygon.iter().map(|points| arc(ring(points))).collect());
                ("MultiPolygon", "arcs", polygons.map(|rings: Vec<_>| json!(rings)).collect())
            }
        };
        if !parts.is_empty() {
            geometries.push(json!({ "type": kind, key: parts, "properties": properties }));
        }
    }
    let mut objects = json!({ name: { "type": "GeometryCollection", "geometries": geometries } });
    objects.sort_all_objects();
    let transform = json!({ "scale": [1.0 / STEPS_PER_DEGREE, 1.0 / STEPS_PER_DEGREE], "translate": [0, 0] });
    let arcs = serde_json::to_string(&arcs)?;
    // GDAL knows the format only if the type comes first.
    let topology = format!(r#"{{"type":"Topology","transform":{transform},"objects":{objects},"arcs":{arcs}}}"#);
    zipped(&format!("{name}.topojson"), topology.as_bytes())
}

fn quantise(points: &[Point]) -> Vec<Steps> {
    let mut steps: Vec<Steps> =
        points.iter().map(|point| point.map(|degrees| (degrees * STEPS_PER_DEGREE).round() as i32)).collect();
    steps.dedup();
    steps
}

/// An islet that rounding would flatten becomes a square of one step.
fn ring(points: &[Point]) -> Vec<Steps> {
    let steps = quantise(points);
    let area: i64 =
        steps.windows(2).map(|side| i64::from(side[0][0] - side[1][0]) * i64::from(side[0][1] + side[1][1])).sum();
    if area != 0 {
        return steps;
    }
    let [x, y] = steps[0].map(|step| step - i32::from(step > 0));
    vec![[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
}

pub fn csv<const N: usize>(
    name: &str,
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row)?;
    }
    zipped(&format!("{name}.csv"), &writer.into_inner()?)
}

fn zipped(member: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_level(Some(9))
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(member, options)?;
    archive.write_all(bytes)?;
    Ok(archive.finish()?.into_inner())
}

/// A grid of the whole globe, in WGS 84.
pub fn geotiff<C: ColorType>(grid: &Grid<C::Inner>, no_data: Option<&str>) -> Result<Vec<u8>>
where
    [C::Inner]: TiffValue,
{
    geotiff_at::<C>(&grid.cells, grid.width, [-180.0, 90.0], Predictor::None, no_data)
}

/// Rows that go round the globe, from a north-west corner.
pub fn geotiff_at<C: ColorType>(
    cells: &[C::Inner],
    width: usize,
    [west, north]: [f64; 2],
    predictor: Predictor,
    no_data: Option<&str>,
) -> Result<Vec<u8>>
where
    [C::Inner]: TiffValue,
{
    // A header for three keys: a geographic system, pixels as areas, EPSG:4326.
    const GEO_KEYS: [u16; 16] = [1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, 4326];
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes)?
        .with_compression(Compression::Deflate(DeflateLevel::Best))
        .with_predictor(predictor);
    let mut image = encoder.new_image::<C>(width as u32, (cells.len() / width) as u32)?;
    image.rows_per_strip(64)?;
    let cell = 360.0 / width as f64;
    image.encoder().write_tag::<&[f64]>(Tag::ModelPixelScaleTag, &[cell, cell, 0.0])?;
    image.encoder().write_tag::<&[f64]>(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, west, north, 0.0])?;
    image.encoder().write_tag::<&[u16]>(Tag::GeoKeyDirectoryTag, &GEO_KEYS)?;
    if let Some(no_data) = no_data {
        image.encoder().write_tag(Tag::GdalNodata, no_data)?;
    }
    image.write_data(cells)?;
    Ok(bytes.into_inner())
}
