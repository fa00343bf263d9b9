//! From positions in the page's image to the points of an entry.

use marchland_geo::Point;
use marchland_package::Location;
use serde::Deserialize;
use toml_edit::{Array, Value};

use super::context::Context;
use super::document::{Fields, field};

const POINTS_PER_LINE: usize = 5;

/// A position in the image.
pub(super) type Position = [f64; 2];

/// The stroke of a brush with a radius, or else the corners of a polygon.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shape {
    points: Vec<Position>,
    km: Option<f64>,
}

impl Shape {
    pub(super) fn fields(&self, context: &Context) -> Result<Fields, String> {
        let points = points(context, &self.points)?;
        match self.km {
            Some(km) if km > 0.0 && !points.is_empty() => Ok(vec![field("brush", points), field("km", km)]),
            None if points.len() >= 3 => Ok(vec![field("area", points)]),
            _ => Err("a stroke needs a point and a radius, and an area needs three corners".into()),
        }
    }

    /// Words that say where it is, for a title.
    pub(super) fn whereabouts(&self, context: &Context) -> String {
        let Context { shown, .. } = context;
        let nearest = self.points.first().and_then(|&start| {
            let start = point(context, start).ok()?;
            let km = |location: &Location| shown.grid.distance_km(start, location.point());
            let distances = shown.map.locations.iter().map(|location| (location, km(location)));
            distances.min_by(|a, b| a.1.total_cmp(&b.1))
        });
        nearest.map_or(String::new(), |(location, _)| format!(" near {}", location.name))
    }
}

pub(super) fn points(context: &Context, positions: &[Position]) -> Result<Array, String> {
    let mut points = Array::new();
    for (index, &position) in positions.iter().enumerate() {
        let starts_line = positions.len() > POINTS_PER_LINE && index % POINTS_PER_LINE == 0;
        let gap = if starts_line { "\n    " } else { &" "[..index.min(1)] };
        points.push_formatted(Value::from_iter(point(context, position)?).decorated(gap, ""));
    }
    if points.len() > POINTS_PER_LINE {
        points.set_trailing_comma(true);
        points.set_trailing("\n");
    }
    Ok(points)
}

/// The point at a position, with as many decimals as it takes to stay within a tenth of a pixel.
pub(super) fn point(context: &Context, position: Position) -> Result<Point, String> {
    let grid = &context.shown.grid;
    let drawn_on = context.drawn_on.ok_or("the map has been rebuilt since; try again")?;
    let mut exact = drawn_on.to_point(position);
    if grid.projection().is_none() {
        // Points are pixels there, and the width may have changed since.
        let scale = f64::from(grid.size()[0]) / f64::from(drawn_on.size()[0]);
        exact = exact.map(|pixels| pixels * scale);
    }
    if !exact.iter().all(|degrees| degrees.is_finite()) {
        return Err("that point is not on the map".into());
    }
    let [x, y] = grid.to_image(exact);
    let is_near = |point: &Point| {
        let [rounded_x, rounded_y] = grid.to_image(*point);
        (rounded_x - x).abs().max((rounded_y - y).abs()) < 0.1
    };
    let mut roundings =
        [1e2, 1e3, 1e4, 1e5].into_iter().map(|scale| exact.map(|value| (value * scale).round() / scale));
    Ok(roundings.find(is_near).unwrap_or(exact))
}
