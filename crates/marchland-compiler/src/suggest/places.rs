//! Towns and lines, which are laid on the embedded Earth.

use marchland_formats::{Features, Geometry};
use marchland_geo::{Point, box_around};
use marchland_package::words::counted;
use marchland_recipe::{Error, Result};

use super::columns::{self, LATITUDES, LONGITUDES, POPULATIONS};
use super::draft::RecipeText;
use super::input::Input;
use super::view::{self, Spot, View};
use crate::sources::decimal_marks::{Area, Reading, is_on_globe};

/// The Earth around them, as a share of their longer side, and in degrees at least.
const MARGIN: f64 = 0.12;
const LEAST_MARGIN: f64 = 0.3;
/// The locations on a part of the Earth, and those for each town.
pub(super) const LOCATIONS: usize = 300;
const LOCATIONS_FOR_A_TOWN: usize = 3;

pub(super) fn draft(features: &Features, input: &Input) -> Result<RecipeText> {
    if features.plane().is_some() {
        return Err(without_a_map(input, "only points or lines in plain x and y"));
    }
    let mut spots = Vec::new();
    for (row, shape) in features.geometries.iter().enumerate() {
        if let Geometry::Lines(lines) = shape {
            spots.extend(lines.iter().map(|line| Spot { edges: box_around(line.iter().copied()), weight: 1.0, row }));
        }
    }
    if spots.is_empty() { towns(features, input) } else { Ok(rivers(spots, input)) }
}

fn without_a_map(input: &Input, what: &str) -> Error {
    let hint =
        "start from the land or the provinces, and add this file to that recipe as a source of `cities` or `rivers`";
    input.error(&format!("has {what}, and no land to put them on")).hint(hint)
}

fn rivers(spots: Vec<Spot>, input: &Input) -> RecipeText {
    let mut draft = RecipeText::new("rivers", "rivers, in place of those of that part of the Earth");
    set_earth(&mut draft, spots, LOCATIONS);
    draft.set("sources", "rivers = false    # the embedded ones");
    let table = input.add_source(&mut draft, "lines", true);
    draft.guess(
        &table,
        "role = \"rivers\"",
        "Lines are taken for rivers. For roads write \"routes\", and take out `rivers = false`.",
    );
    draft
}

fn towns(features: &Features, input: &Input) -> Result<RecipeText> {
    let [lon, lat] = [LONGITUDES, LATITUDES].map(|names| columns::find(features, names));
    let mut points: Vec<(usize, Point)> = Vec::new();
    for (row, shape) in features.geometries.iter().enumerate() {
        if let Geometry::Points(own) = shape {
            points.extend(own.first().map(|&point| (row, point)));
        }
    }
    let axes = lon.zip(lat).filter(|_| points.is_empty());
    if let Some((lon, lat)) = axes {
        let rows = features
            .degrees(lon)
            .map_err(Error::new)?
            .into_iter()
            .zip(features.degrees(lat).map_err(Error::new)?)
            .enumerate();
        points.extend(rows.filter_map(|(row, (lon, lat))| Some((row, [lon?, lat?]))));
    }
    let Some(name) = columns::name(features).filter(|_| !points.is_empty()) else {
        let error = input.error("has no shapes, and no towns with a name, a longitude and a latitude");
        let found = features.columns()[..features.columns().len().min(20)].join(", ");
        return Err(error.hint(format!(
            "a table needs columns `name`, `lon` and `lat`; it has {found}. If it has no header, name them with --columns"
        )));
    };

    if let Some(area) = Area::of_damaged(&points.iter().map(|&(_, point)| Some(point)).collect::<Vec<_>>()) {
        for (_, point) in &mut points {
            if let Reading::Restored(restored) = area.read(*point) {
                *point = restored;
            }
        }
    }
    // A row of totals is off the globe too, and the build skips that.
    if let Some(&(row, [x, y])) = points[..points.len().max(2) - 1].iter().find(|(_, point)| !is_on_globe(*point)) {
        if points.iter().all(|&(_, [lon, lat])| is_on_globe([lat, lon])) {
            let error = input.error(&format!("has {x},{y} in {}, which is not on the globe", features.place_of(row)));
            return Err(error.hint("longitude and latitude look swapped; exchange the names of the two columns"));
        }
        return Err(without_a_map(
            input,
            &format!("towns that are not in degrees, as {x},{y} in {}", features.place_of(row)),
        ));
    }
    points.retain(|&(_, point)| is_on_globe(point));

    let towns = counted(points.len(), "town");
    let mut draft = RecipeText::new("towns", format!("{towns}, in place of those of that part of the Earth"));
    let count = (points.len() * LOCATIONS_FOR_A_TOWN).clamp(50, 20_000);
    let spots = points.into_iter().map(|(row, [lon, lat])| Spot { edges: [lon, lat, lon, lat], weight: 1.0, row });
    set_earth(&mut draft, spots.collect(), count);
    let table = input.add_source(&mut draft, "cities", true);
    draft.set(&table, "credit = \"\"");
    let (lon, lat) = axes.unzip();
    let fields =
        [("name", Some(name)), ("lon", lon), ("lat", lat), ("population", columns::find(features, POPULATIONS))];
    columns::set_fields(&mut draft, &table, &fields);
    Ok(draft)
}

fn set_earth(draft: &mut RecipeText, spots: Vec<Spot>, count: usize) {
    let (main, outliers) = View::of_main_body(spots);
    let view = main.widened(MARGIN, LEAST_MARGIN);
    draft.set("", "extends = \"world\"");
    view.set_grid(draft, false);
    match view::rows(&outliers).len() {
        0 => draft.set("grid", view.bounds()),
        far => draft.guess(
            "grid",
            view.bounds(),
            format!("The map shows the main body, and leaves out {far} that lie far off."),
        ),
    }
    draft.grow(count);
}
