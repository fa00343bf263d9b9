//! GeoJSON: a collection, a lone feature or geometry, or features one after another.

use serde_json::value::RawValue;

use super::json::{self, Feature, Object, Position, Text};
use super::properties::set_cells;
use crate::crs::Crs;
use crate::error::{Fault, quote};
use crate::features::Builder;
use crate::{Geometry, Options, Point, Read, limits};

/// `objects` are those at the top of `text`.
pub(super) fn read(file: &str, objects: Vec<Object>, text: &str, options: &Options) -> Result<Read, Fault> {
    let (mut features, mut declared) = (Vec::new(), None);
    for Object { kind, crs, id, properties, geometry, geometries, features: members, .. } in objects {
        declared = declared.or(crs);
        match (members, kind.as_ref().map(|Text(kind)| &**kind)) {
            (Some(members), _) => {
                features.extend(members.into_iter().map(|member| Feature { crs: member.crs.or(crs), ..member }))
            }
            (None, Some("Feature")) => features.push(Feature { crs, id, properties, geometry }),
            // Mapshaper writes a layer with no columns this way.
            (None, Some("GeometryCollection")) => {
                features.extend(geometries.into_iter().flatten().map(|shape| Feature {
                    crs,
                    id: None,
                    properties: None,
                    geometry: Some(shape),
                }))
            }
            (None, Some(_)) => {
                let geometry = Some(serde_json::from_str(text).map_err(Fault::damaged)?);
                features.push(Feature { crs, id, properties, geometry });
            }
            (None, None) => {
                return Err(Fault::new("it is JSON, but not GeoJSON or TopoJSON; export it as one of those"));
            }
        }
    }
    // PostGIS declares the system in each geometry.
    let first_shape = || json::parse::<Object>(features.iter().find_map(|feature| feature.geometry)?, "").ok();
    let declared = declared.or_else(|| features.first()?.crs).or_else(|| first_shape()?.crs);
    let mut builder = Builder::of_features(file, Crs::of_shapes(options, || json::declared_crs(declared))?, options);
    let check_crs = |own: Option<&RawValue>| match own {
        Some(own) if options.crs.is_none() && !options.flat && Some(own.get()) != declared.map(RawValue::get) => {
            Err(Fault::new("it has a coordinate system of its own; export the whole file in one"))
        }
        _ => Ok(()),
    };
    for (number, feature) in (1..).zip(&features) {
        (check_crs(feature.crs).and_then(|()| set_cells(feature.id, feature.properties, &mut builder)))
            .map_err(|fault| fault.at(format!("feature {number}")))?;
        builder.end_row(number, || feature.geometry.map_or(Ok(Geometry::None), |raw| shape(raw, 1, &check_crs)))?;
    }
    Ok(builder.finish())
}

fn shape(
    raw: &RawValue,
    depth: usize,
    check_crs: &dyn Fn(Option<&RawValue>) -> Result<(), Fault>,
) -> Result<Geometry, Fault> {
    limits::NESTING.check(depth)?;
    let object: Object = json::parse(raw, "its geometry")?;
    check_crs(object.crs)?;
    if let Some(members) = object.geometries {
        return members
            .into_iter()
            .try_fold(Geometry::None, |all, member| Ok(all.join(shape(member, depth + 1, check_crs)?)));
    }
    let (Some(Text(kind)), Some(raw)) = (object.kind, object.coordinates) else {
        return Err(Fault::new("its geometry lacks `type` or `coordinates`; export the file as GeoJSON"));
    };
    const WHAT: &str = "its coordinates";
    let points = |line: Vec<Position>| -> Vec<Point> { line.into_iter().map(|Position(point)| point).collect() };
    let lines = |lines: Vec<Vec<Position>>| -> Vec<_> { lines.into_iter().map(points).collect() };
    Ok(match &*kind {
        "Point" if raw.get().trim_matches(['[', ']', ' ', '\t', '\r', '\n']).is_empty() => Geometry::None,
        "Point" => Geometry::Points(points(vec![json::parse(raw, WHAT)?])),
        "MultiPoint" => Geometry::Points(points(json::parse(raw, WHAT)?)),
        "LineString" => Geometry::Lines(lines(vec![json::parse(raw, WHAT)?])),
        "MultiLineString" => Geometry::Lines(lines(json::parse(raw, WHAT)?)),
        "Polygon" => Geometry::Polygons(vec![lines(json::parse(raw, WHAT)?)]),
        "MultiPolygon" => Geometry::Polygons(json::parse::<Vec<_>>(raw, WHAT)?.into_iter().map(lines).collect()),
        other => {
            return Err(Fault::new(format!("GeoJSON has no geometry type {}; export the file again", quote(other))));
        }
    })
}
