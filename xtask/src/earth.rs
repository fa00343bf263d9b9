//! The files of `marchland-earth`.

use anyhow::Result;
use marchland_formats::{Options, Raster};
use serde_json::json;
use tiff::encoder::Predictor;
use tiff::encoder::colortype::{Gray8, GrayI16};

use crate::grid::Grid;
use crate::originals::{Originals, rows};
use crate::simplify::simplified;
use crate::{Derived, cover, names, write};

/// How far classes reach into the sea, so that coasts and islets have one.
const SPREAD_CELLS: usize = 5;

/// For the reservoirs that have none.
const USUAL_DAM_YEAR: u16 = 1950;
/// Natural lakes that the source calls reservoirs, since a dam has raised them.
const RAISED_LAKES: &[&str] = &[
    "Lake Zaysan",
    "Lake Habbaniyah",
    "Lake Kovdozero",
    "Lake Imandra",
    "Ondozero",
    "Lake Koitere",
    "Rikkavesi",
    "Lake Il'Men'",
    "Oulujärvi",
    "Kemijärvi",
    "Umbozero Lake",
    "Stora Lulevatten",
    "Lake Mjøsa",
    "Southern Indian Lake",
    "Cedar Lake",
    "Sipiwesk Lake",
    "Lake Seul",
    "Lake Abitibi",
    "Lake Saint-Jean",
    "Lower Arrow Lake",
    "Upper Arrow Lake",
    "Lake Chelan",
    "Lake Kubenskoe",
    "Lake Pukaki",
    "Lake Manapouri",
    "Lake Te Anau",
    "Lake Hawea",
    "Lake Coleridge",
    "Lake Waikaremoana",
    "Lake Monowai",
];

pub fn derive(originals: &Originals) -> Result<Vec<Derived>> {
    let classes = Options { cell_degrees: Some(0.05), classes: true, ..Options::default() };
    let climate = Grid::of_classes(&originals.raster("KG_simplified_uint8.tif", &classes)?).spread(SPREAD_CELLS);
    let today = Grid::of_classes(&originals.raster("MCD12C1.A2019001.006.2020220162300.tif", &classes)?);
    let natural = cover::natural(&today, &climate).spread(SPREAD_CELLS);
    let etopo5 = originals.raster("etopo5.tif", &Options::default())?;
    let samples = originals.raster("etopo2022_land_5min_samples.tif", &Options::default())?;
    Ok(vec![
        ("land.zip", outlines(originals, "land", "land")?),
        ("lakes.zip", lakes(originals)?),
        ("rivers.zip", rivers(originals)?),
        ("glaciers.zip", outlines(originals, "glaciated_areas", "glaciers")?),
        ("seas.zip", seas(originals)?),
        ("elevation.tif", elevation(&samples, &etopo5, &today)?),
        ("depth.tif", write::geotiff::<GrayI16>(&depth(&etopo5), None)?),
        ("climate.tif", write::geotiff::<Gray8>(&climate, Some("0"))?),
        ("cover.tif", write::geotiff::<Gray8>(&natural, Some("0"))?),
        ("farmland.tif", write::geotiff::<Gray8>(&today.map(cover::farmland_percent), None)?),
    ])
}

fn outlines(originals: &Originals, theme: &str, name: &str) -> Result<Vec<u8>> {
    let features = originals.natural_earth(theme)?;
    let shapes = features.geometries.iter().zip(features.texts("featurecla")?);
    write::topojson(
        name,
        shapes.filter(|&(_, class)| class != "Null island").map(|(shape, _)| (shape.clone(), json!({}))),
    )
}

fn lakes(originals: &Originals) -> Result<Vec<u8>> {
    let lakes = originals.natural_earth("lakes")?;
    let properties =
        rows(&lakes, ["name", "name_en", "featurecla", "year"])?.into_iter().map(|[name, name_en, class, year]| {
            let name = names::lake(name, name_en);
            let is_reservoir =
                (class == "Reservoir" || name.contains("Reservoir")) && !RAISED_LAKES.contains(&name.as_str());
            let year = is_reservoir.then(|| year.parse().ok().filter(|&year: &u16| year > 0).unwrap_or(USUAL_DAM_YEAR));
            let class = if is_reservoir {
                "Reservoir"
            } else if class == "Reservoir" {
                "Lake"
            } else {
                class
            };
            json!({ "name": name, "featurecla": class, "year": year })
        });
    write::topojson("lakes", lakes.geometries.iter().cloned().zip(properties))
}

fn rivers(originals: &Originals) -> Result<Vec<u8>> {
    let rivers = originals.natural_earth("rivers_lake_centerlines")?;
    let properties = rows(&rivers, ["name", "name_en", "featurecla"])?.into_iter().zip(rivers.numbers("scalerank")?);
    let properties = properties.map(|([name, name_en, class], rank)| {
        let class = if name.ends_with(" Canal") { "Canal" } else { class };
        json!({ "name": names::english(name, name_en), "scalerank": rank.map(|rank| rank as u8), "featurecla": class })
    });
    write::topojson("rivers", rivers.geometries.iter().cloned().zip(properties))
}

fn seas(originals: &Originals) -> Result<Vec<u8>> {
    let seas = originals.natural_earth("geography_marine_polys")?;
    let properties = (rows(&seas, ["name", "name_en", "featurecla"])?.into_iter())
        .map(|[name, name_en, class]| json!({ "name": names::sea(name, name_en), "featurecla": class }));
    write::topojson("seas", seas.geometries.iter().map(|shape| simplified(shape, 0.02)).zip(properties))
}

/// The samples lack whole countries, such as Taiwan and Kosovo. Where the `cover` shows land, ETOPO5 stands in.
fn elevation(samples: &Raster, etopo5: &Raster, cover: &Grid<u8>) -> Result<Vec<u8>> {
    const NO_DATA: i16 = i16::MIN;
    let stand_in = |x: usize, y: usize| {
        let is_land = cover.cells[y * cover.width / samples.width * cover.width + x * cover.width / samples.width] != 0;
        etopo5.get((x + etopo5.width - 1) % etopo5.width, y).filter(|&metres| is_land && metres > 0.0)
    };
    let height = |x, y| samples.get(x, y).or_else(|| stand_in(x, y)).map_or(NO_DATA, |metres| metres as i16);
    let cells: Vec<i16> =
        (0..samples.width * samples.height).map(|at| height(at % samples.width, at / samples.width)).collect();
    let (corner, no_data) = ([samples.west, samples.north], NO_DATA.to_string());
    write::geotiff_at::<GrayI16>(&cells, samples.width, corner, Predictor::Horizontal, Some(&no_data))
}

/// ETOPO5 has its samples on the grid's lines, and about 8′ west and 4′ north of the true place. So the three by
/// three that fill a 15′ cell start at its north-west corner, less one column.
fn depth(etopo5: &Raster) -> Grid<i16> {
    const STEP_M: f32 = 50.0;
    Grid::from_fn(etopo5.width / 3, |x, y| {
        let samples =
            (0..9).filter_map(|at| etopo5.get((3 * x + at % 3 + etopo5.width - 1) % etopo5.width, 3 * y + at / 3));
        let mean = samples.map(|height| height.min(0.0)).sum::<f32>() / 9.0;
        ((mean / STEP_M).round() * STEP_M) as i16
    })
}
