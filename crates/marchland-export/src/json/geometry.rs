//! The members of `world.json` that give its shapes as lists of points.

use marchland_geo::arcs::{Polygon, Topology};
use marchland_geo::{Grid, parallel};
use marchland_package::River;
use serde_json::{Value, json};

use super::text;
use crate::label::{Label, label};
use crate::plane;
use crate::shapes::{Course, Shapes};

/// Gives the record of a location or a group its polygons and its label point.
pub(super) fn add_area(record: &mut Value, shapes: &Topology, polygons: &[Polygon]) {
    record["polygons"] = polygons.iter().map(|polygon| json!(plane::rings(shapes, polygon))).collect();
    if let Some(Label { centre: [x, y], radius }) = label(shapes, polygons, 1.0) {
        record["label_x"] = x.into();
        record["label_y"] = y.into();
        record["label_radius"] = (radius as u32).into();
    }
}

pub(super) fn borders(shapes: &Topology, grid: &Grid) -> Vec<String> {
    parallel::each(&crate::borders::borders(shapes, grid), |border| json!(border).to_string())
}

pub(super) fn rivers(shapes: &Shapes) -> Vec<String> {
    let river = |course: Course<River>| {
        let lines: Vec<_> = course.pieces().collect();
        (!lines.is_empty()).then(|| text(json!({ "name": course.of.name, "size": course.of.size, "lines": lines })))
    };
    shapes.rivers().filter_map(river).collect()
}
