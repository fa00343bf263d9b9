//! What polygons are: units to merge, the provinces of a drawing, cells of land and sea, or coasts.

use std::collections::BTreeSet;

use marchland_formats::{Features, Plane};
use marchland_geo::box_around;
use marchland_recipe::tables::YAxis;

use super::columns;
use super::draft::{RecipeText, few, key, list, number};
use super::image::set_flat_grid;
use super::input::Input;
use super::levels::{Sketch, Skip, polygons_of};
use super::view::{self, Spot, View};
use super::water::Water;
use crate::sources::{area, with_margin};

/// Fewer named shapes than this are coasts, and not units to merge.
const LEAST_UNITS: usize = 8;
/// In a drawing, this many shapes that touch are provinces.
const LEAST_PROVINCES: usize = 3;
/// A region is made of about this many units, and there are at most so many regions.
const UNITS_IN_A_REGION: usize = 3;
const MAX_REGIONS: usize = 400;
/// The locations that are grown on coasts.
const GROWN: usize = 500;
/// Shapes that cover this share of their box tile it.
const TILING_SHARE: f64 = 0.9;
/// The sea around land, as a share of its longer side, and in degrees at least.
const MARGIN: f64 = 0.04;
const LEAST_MARGIN: f64 = 0.001;

pub(super) fn draft(features: &Features, input: &Input) -> RecipeText {
    let sketch = Sketch::of(features);
    let mut rows: Vec<usize> = (0..features.len()).filter(|&row| !polygons_of(features, row).is_empty()).collect();
    let name = columns::name(features);
    let level = sketch.one_level(&rows, name);
    if let Some(Skip { column, values, .. }) = &level {
        let cells = features.texts(column).unwrap_or_default();
        rows.retain(|&row| !values.contains(&cells[row]));
    }
    let water = Water::find(features).filter(|water| level.as_ref().is_none_or(|level| level.column != water.column));
    let fills = water.is_some() && sketch.share(&rows) >= TILING_SHARE;

    let count = rows.len();
    let is_drawing = features.plane().is_some();
    let are_units = name.is_some() && count >= LEAST_UNITS;
    let are_provinces = || are_units || count >= LEAST_PROVINCES && sketch.touching(&rows) * 2 > count;
    let water_has_names = water.as_ref().zip(name).is_some_and(|(water, name)| water.is_named(features, name));
    let (mut draft, table) = match &water {
        Some(water) if are_units => provinces(features, count, Some(water).filter(|_| water_has_names), input),
        Some(water) => cells(features, count, water, input),
        None if is_drawing && are_provinces() => provinces(features, count, None, input),
        None if are_units => units(features, &rows, input),
        None => coasts(is_drawing, input),
    };

    let mut skips: Vec<Skip> = level.into_iter().collect();
    if let Some(water) = water.filter(|_| !(are_units && water_has_names)) {
        let says =
            format!("Shapes whose `{}` is {} are water, and the rest are land.", water.column, few(water.values()));
        skips.push(Skip { column: water.column, values: water.values(), says });
    }
    for Skip { column, values, says } in skips {
        draft.guess(&table, format!("skip.{} = {}", key(column), list(values)), says);
    }
    match features.plane() {
        Some(plane) => set_plane(&mut draft, plane, features),
        None if fills => {
            View(sketch.extent()).set_grid(&mut draft, true);
            draft.set("grid", View(sketch.extent()).bounds());
        }
        None => set_globe(&mut draft, features, &rows, name),
    }
    draft
}

fn units(features: &Features, rows: &[usize], input: &Input) -> (RecipeText, String) {
    let mut draft =
        RecipeText::new("units", format!("{} units, which are merged into regions of equal area", rows.len()));
    let fields = columns::of_units(features);
    let country = fields.iter().find_map(|&(field, column)| column.filter(|_| field == "country"));
    let countries = country.map_or(1, |column| columns::distinct(features, column).len());
    let count = (rows.len() / UNITS_IN_A_REGION).clamp(2, MAX_REGIONS).max(countries.min(rows.len()));
    draft.set("cut", "method = \"merge\"    # or \"painted\", to keep each unit as a location");
    draft.set("cut", format!("land = {count}    # regions to aim for"));
    let table = input.add_source(&mut draft, "units", true);
    columns::set_fields(&mut draft, &table, &fields);
    (draft, table)
}

fn provinces(features: &Features, count: usize, water: Option<&Water>, input: &Input) -> (RecipeText, String) {
    let mut draft = RecipeText::new("provinces", format!("{count} provinces, each of which is a location"));
    let says = "What no shape covers is sea. To join the shapes into regions, write \"merge\" and a count as `land`.";
    draft.guess("cut", "method = \"painted\"", says);
    let table = input.add_source(&mut draft, "units", true);
    columns::set_fields(&mut draft, &table, &columns::of_units(features));
    let names = columns::name(features).and_then(|column| features.texts(column).ok());
    let Some((names, water)) = names.zip(water) else {
        draft.set("painted", "sea = []    # the names of shapes that are sea");
        return (draft, table);
    };
    for (key, values) in [("sea", &water.seas), ("lakes", &water.lakes)] {
        let named = water.rows(features, values).into_iter().map(|row| names[row]);
        let named: BTreeSet<&str> = named.filter(|name| !name.trim().is_empty()).collect();
        if !named.is_empty() {
            let says = format!("These are water, since their `{}` is {}.", water.column, few(values));
            draft.guess("painted", format!("{key} = {}", list(named)), says);
        }
    }
    (draft, table)
}

fn cells(features: &Features, count: usize, water: &Water, input: &Input) -> (RecipeText, String) {
    let dry = count.saturating_sub(water.rows(features, &water.values()).len());
    let mut draft =
        RecipeText::new("cells", format!("{count} cells of land and sea, on whose land locations are grown"));
    draft.set("cut", "method = \"grow\"");
    draft.grow(dry.clamp(12, GROWN));
    draft.compute_nature(dry.clamp(12, GROWN), features.plane().is_some(), false);
    let table = input.add_source(&mut draft, "land", true);
    (draft, table)
}

fn coasts(is_flat: bool, input: &Input) -> (RecipeText, String) {
    let mut draft = RecipeText::new("land", "the outlines of land, on which locations are grown");
    draft.set("cut", "method = \"grow\"");
    draft.grow(GROWN);
    draft.compute_nature(GROWN, is_flat, false);
    let table = input.add_source(&mut draft, "land", true);
    (draft, table)
}

fn set_plane(draft: &mut RecipeText, plane: Plane, features: &Features) {
    set_flat_grid(draft, false, 1);
    let extent = with_margin(plane, features.geometries.iter()).map(number).join(", ");
    draft.set("grid", format!("extent = [{extent}]    # the least x and y, and the greatest"));
    if plane.y_down {
        return;
    }
    let (axis, why) = match crate::sources::y_axis_of(plane) {
        YAxis::Down => ("down", "They look like pixels, so y grows downwards; write \"up\""),
        YAxis::Up => ("up", "As in a GIS, y grows upwards; write \"down\""),
    };
    let says = format!("The shapes are in plain x and y, and not on the globe. {why} if the map is upside down.");
    draft.guess("grid", format!("y_axis = \"{axis}\""), says);
}

fn set_globe(draft: &mut RecipeText, features: &Features, rows: &[usize], name: Option<&str>) {
    let mut spots = Vec::new();
    for &row in rows {
        for polygon in polygons_of(features, row) {
            let edges = box_around(polygon[0].iter().copied());
            let weight = area(polygon) * libm::cos(edges[1].midpoint(edges[3]).to_radians());
            spots.push(Spot { edges, weight, row });
        }
    }
    let (main, outliers) = View::of_main_body(spots);
    let view = main.widened(MARGIN, LEAST_MARGIN);
    view.set_grid(draft, false);
    if !outliers.is_empty() {
        let names = name.and_then(|column| features.texts(column).ok());
        let call = |row: usize| names.as_ref().map_or_else(|| features.place_of(row), |names| names[row].into());
        let far = few(view::rows(&outliers).into_iter().map(call));
        let says = format!(
            "The map shows the main body, and leaves out what lies far off: all or part of {far}. Take this line out to show everything."
        );
        draft.guess("grid", view.bounds(), says);
    }
}
