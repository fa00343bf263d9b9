//! TopoJSON, quantised or not.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::arcs::Arcs;
use super::json::{self, Members, Position, Text};
use super::properties::set_cells;
use crate::crs::Crs;
use crate::error::{Fault, quote};
use crate::features::Builder;
use crate::{Geometry, Options, Point, Read, limits};

struct Topology {
    arcs: Arcs,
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

/// A topology with quantised arcs, which are cut out of its text before the rest is parsed. None for any other text.
pub(super) fn read_quantised(file: &str, text: &str, options: &Options) -> Option<Result<Read, Fault>> {
    // Nothing else in a topology goes on for so long without a quotation mark.
    let longest = text.strip_prefix(r#"{"type":"Topology""#)?.split('"').max_by_key(|part| part.len())?;
    let start = offset_in(text, longest.strip_prefix(':')?);
    let (arcs, after) = Arcs::quantised(&text[start..])?;
    let outline = [&text[..start], "[]", after].concat();
    let document: json::Object = serde_json::from_str(&outline).ok()?;
    let are_the_arcs = offset_in(&outline, document.arcs?.get()) == start && document.objects.is_some();
    are_the_arcs.then(|| read_with(arcs, file, document, options))
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn read(file: &str, document: json::Object, options: &Options) -> Result<Read, Fault> {
    read_with(document.arcs.map(Arcs::read).transpose()?.unwrap_or_default(), file, document, options)
}

fn read_with(mut arcs: Arcs, file: &str, document: json::Object, options: &Options) -> Result<Read, Fault> {
    if let Some(transform) = document.transform {
        arcs.add_up(|sum| transform.apply(sum));
    }
    let topology = Topology { arcs, transform: document.transform };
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
