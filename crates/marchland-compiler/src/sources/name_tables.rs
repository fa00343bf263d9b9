//! The tables that give nothing but names: a stock of them, names by key, lands, and a chronicle of towns.

use std::collections::BTreeMap;

use marchland_geo::Point;
use marchland_package::fold;
use marchland_recipe::Result;

use super::decimal_marks::is_on_globe;
use super::open::Opened;
use super::{Land, LandKind, Period};

/// The radius of a land for which none is given.
const USUAL_RADIUS_KM: f64 = 150.0;

pub(super) fn stock(opened: &Opened) -> Result<Vec<String>> {
    opened.require("name")?;
    let names = opened.texts("name")?.into_iter().map(str::trim).filter(|name| !name.is_empty());
    Ok(names.map(String::from).collect())
}

/// A row with no name leaves its key the name that it has.
pub(super) fn by_key(opened: &Opened) -> Result<Vec<(String, String)>> {
    opened.require("name")?;
    let mut names = BTreeMap::new();
    for (row, (key, name)) in opened.texts("key")?.into_iter().zip(opened.names()?).enumerate() {
        let key = key.trim().to_lowercase();
        if key.is_empty() || name.is_empty() {
            continue;
        }
        if is_a_failed_formula(name) {
            let place = opened.features()?.place_of(row);
            return Err(opened.error(&format!("has {name} in {place}")).hint("mend the formula, or clear the cell"));
        }
        if let Some(other) = names.insert(key.clone(), name.to_owned()).filter(|other| other != name) {
            let place = opened.features()?.place_of(row);
            let error = opened.error(&format!("calls `{key}` both {other} and, in {place}, {name}"));
            return Err(error.hint("remove one of the rows"));
        }
    }
    Ok(names.into_iter().collect())
}

/// Such as `#N/A`, `#REF!` and `#NAME?`, in any language.
fn is_a_failed_formula(name: &str) -> bool {
    name.starts_with('#') && name.ends_with(['!', '?', 'A', 'V', 'D']) && name == name.to_uppercase()
}

/// Those of the map's year.
pub(super) fn lands(opened: &Opened, year: i32, warnings: &mut Vec<String>) -> Result<Vec<Land>> {
    let (radii, kinds) = (opened.numbers("km")?, opened.texts("kind")?);
    let land = |Row { number, name, point, .. }| {
        let radius_km = radii[number].unwrap_or(USUAL_RADIUS_KM);
        if radius_km <= 0.0 {
            let place = opened.features()?.place_of(number);
            return Err(opened.error(&format!("gives {name} in {place} a radius of {radius_km} km")));
        }
        let kind = match fold(kinds[number]).as_str() {
            "sea" | "water" | "ocean" => LandKind::Water,
            "peak" => LandKind::Peak,
            _ => LandKind::Land,
        };
        Ok(Land { name, point, radius_km, kind })
    };
    rows(opened, year, warnings)?.into_iter().filter(|row| row.is_current).map(land).collect()
}

pub(super) fn chronicle(opened: &Opened, year: i32, warnings: &mut Vec<String>) -> Result<Vec<Period>> {
    let (todays, is_own) = (opened.texts("today")?, opened.source.is_own());
    let period = |Row { number, name, point, is_current }| Period {
        name,
        today: todays[number].trim().into(),
        point,
        is_current,
        is_own,
    };
    Ok(rows(opened, year, warnings)?.into_iter().map(period).collect())
}

/// A name at a point, between two years.
struct Row {
    number: usize,
    name: String,
    point: Point,
    is_current: bool,
}

fn rows(opened: &Opened, year: i32, warnings: &mut Vec<String>) -> Result<Vec<Row>> {
    opened.require("name")?;
    let (points, from, to) = (opened.points()?, opened.numbers("from")?, opened.numbers("to")?);
    let (features, year) = (opened.features()?, f64::from(year));
    let (mut rows, mut unplaced) = (Vec::new(), Vec::new());
    for (number, name) in opened.names()?.into_iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let fault = |what: &str| opened.error(&format!("has {name} in {}, {what}", features.place_of(number)));
        let Some(point) = points[number] else {
            unplaced.push(number);
            continue;
        };
        if !opened.is_flat && !is_on_globe(point) {
            return Err(fault("which is not on the globe").hint("`lon` and `lat` are in degrees; are they swapped?"));
        }
        if from[number].zip(to[number]).is_some_and(|(from, to)| from > to) {
            return Err(fault("which ends before it begins").hint("a year BC has a minus"));
        }
        let is_current = from[number].is_none_or(|from| from <= year) && to[number].is_none_or(|to| year <= to);
        rows.push(Row { number, name: name.into(), point, is_current });
    }
    if let Some(&first) = unplaced.first() {
        let (count, first) = (unplaced.len(), features.place_of(first));
        warnings.push(format!("{}: skipped {count} without coordinates, first {first}", opened.name));
    }
    Ok(rows)
}
