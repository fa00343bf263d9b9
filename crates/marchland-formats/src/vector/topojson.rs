//! TopoJSON, quantised or not.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::arcs;
use super::json::{self, Members, Position, Text};
use super::properties::set_cells;
use crate::crs::Crs;
use crate::error::{Fault, quote};
use crate::features::Builder;
use crate::{Geometry, Options, Point, Read, limits};

struct Topology {
    arcs: Vec<Vec<Point>>,
    transform: Option<Transform>,
}

#[derive(Deserialize, Clone, Copy)]
pub(super) struct Transform {
    scale: Point,
    translate: Point,
}

/// A shape, whose `arcs` are indices.
#[derive(Deserialize)]
#[serde(expecting = "a geometry")]
struct Object<'a> {
    #[serde(rename = "type", borrow)]
    kind: Option<Text<'a>>,
    id: Option<&'a RawValue>,
    properties: Option<&'a RawValue>,
    arcs: Option<&'a RawValue>,
    coordinates: Option<&'a RawValue>,
    geometries: Option<Vec<&'a RawValue>>,
}

pub(super) fn read(file: &str, document: json::Object, options: &Options) -> Result<Read, Fault> {
    let arcs = document.arcs.map_or(Ok(Vec::new()), arcs::read)?;
    let mut topology = Topology { arcs, transform: document.transform };
    topology.decode_arcs();
    let Members(layers) = document.objects.unwrap_or_default();
    let names: Vec<&str> = layers.iter().map(|(Text(name), _)| &**name).collect();
    let layer = layers[options.choose_layer("layer", &names)?].1;
    let members = json::parse::<Object>(layer, "the layer")?.geometries.unwrap_or(vec![layer]);

    let mut builder =
        Builder::of_features(file, Crs::of_shapes(options, || json::declared_crs(document.crs))?, options);
    for (number, member) in (1..).zip(members) {
        let here = |fault: Fault| fault.at(format!("feature {number}"));
        let object: Object = json::parse(member, "it").map_err(here)?;
        set_cells(object.id, object.properties, &mut builder).map_err(here)?;
        builder.end_row(number, || topology.shape(&object, 1, &mut 0))?;
    }
    Ok(builder.finish())
}

impl Topology {
    /// Quantised arcs are stored as steps from point to point.
    fn decode_arcs(&mut self) {
        let Some(transform) = self.transform else { return };
        for arc in &mut self.arcs {
            let mut sum = [0.0; 2];
            for point in arc {
                sum = [sum[0] + point[0], sum[1] + point[1]];
                *point = transform.apply(sum);
            }
        }
    }

    /// `vertices` counts as it goes, since a small file can use a long arc many times.
    fn shape(&self, object: &Object, depth: usize, vertices: &mut usize) -> Result<Geometry, Fault> {
        limits::NESTING.check(depth)?;
        let Some(Text(kind)) = &object.kind else { return Ok(Geometry::None) };
        if kind == "GeometryCollection" {
            return object.geometries.iter().flatten().try_fold(Geometry::None, |all, member| {
                Ok(all.join(self.shape(&json::parse(member, "its geometry")?, depth + 1, vertices)?))
            });
        }
        let Some(raw) = object.arcs.or(object.coordinates) else { return Ok(Geometry::None) };
        let mut lines = |lines: Vec<Vec<i64>>| -> Result<Vec<_>, Fault> {
            lines.iter().map(|arcs| self.line(arcs, vertices)).collect()
        };
        let point = |Position(point)| self.transform.map_or(point, |transform| transform.apply(point));
        Ok(match &**kind {
            "Point" => Geometry::Points(vec![point(json::parse(raw, "its coordinates")?)]),
            "MultiPoint" => {
                Geometry::Points(json::parse::<Vec<_>>(raw, "its coordinates")?.into_iter().map(point).collect())
            }
            "LineString" => Geometry::Lines(lines(vec![json::parse(raw, "its arcs")?])?),
            "MultiLineString" => Geometry::Lines(lines(json::parse(raw, "its arcs")?)?),
            "Polygon" => Geometry::Polygons(vec![lines(json::parse(raw, "its arcs")?)?]),
            "MultiPolygon" => Geometry::Polygons(
                json::parse::<Vec<_>>(raw, "its arcs")?.into_iter().map(lines).collect::<Result<_, _>>()?,
            ),
            other => return Err(Fault::damaged(format!("there is no geometry type {}", quote(other)))),
        })
    }

    /// A negative index is the complement of an arc to follow backwards.
    fn line(&self, indices: &[i64], vertices: &mut usize) -> Result<Vec<Point>, Fault> {
        let arc = |index: i64| {
            (usize::try_from(index.max(!index)).ok().and_then(|index| self.arcs.get(index)))
                .ok_or_else(|| Fault::damaged(format!("there is no arc {index}")))
        };
        let length = indices.iter().map(|&index| Ok(arc(index)?.len())).sum::<Result<usize, Fault>>()?;
        *vertices += length;
        limits::VERTICES.check(*vertices)?;
        let mut line = Vec::with_capacity(length);
        for &index in indices {
            let points = arc(index)?.iter().copied();
            if index < 0 { line.extend(points.rev()) } else { line.extend(points) }
        }
        Ok(line)
    }
}

impl Transform {
    fn apply(self, [x, y]: Point) -> Point {
        [x * self.scale[0] + self.translate[0], y * self.scale[1] + self.translate[1]]
    }
}
