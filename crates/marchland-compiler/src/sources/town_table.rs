//! Towns, from points or a table, as they were in the recipe's year.

use marchland_geo::Point;
use marchland_recipe::tables::Role;
use marchland_recipe::{Error, Result, Spanned};

use super::decimal_marks::{Area, Reading, is_on_globe};
use super::open::Opened;
use super::{Need, Town, series};

/// How many years before its first figure and after its last a town is taken to stand.
const REACH_YEARS: f64 = 50.0;
/// Between two figures that are this many years apart, it may have lain in ruins.
const GAP_YEARS: f64 = 300.0;
/// What a spreadsheet's last row is called when it adds up the others.
const TOTALS: [&str; 10] =
    ["total", "totals", "grand total", "sum", "totale", "totaal", "summe", "gesamt", "итого", "合計"];

pub(super) fn read(opened: &Opened, year: i32, warnings: &mut Vec<String>) -> Result<Vec<Town>> {
    opened.require("name")?;
    let (names, countries, points) = (opened.names()?, opened.texts("country")?, opened.points()?);
    let names = &names;
    let amendments = |row: usize| {
        let all = opened.source.amend.iter().map(Spanned::get_ref);
        all.filter(move |amendment| amendment.name == names[row])
    };
    let dated = series::read(opened, |row| (names[row], points[row].map(|point| point.map(f64::to_bits))))?;
    let is_dated = dated.is_some();
    let mut rows: Vec<(usize, f64)> = match dated {
        Some(subjects) => {
            let at_year = |(row, mut series): (usize, series::Series)| {
                amendments(row)
                    .filter_map(|fix| fix.year.zip(fix.population))
                    .for_each(|(year, people)| series.set(year.into(), *people));
                Some((row, series.at(year.into(), REACH_YEARS, GAP_YEARS).filter(|&people| people > 0.0)?))
            };
            subjects.into_iter().filter_map(at_year).collect()
        }
        None => {
            let people = |(row, people): (usize, Option<f64>)| {
                (
                    row,
                    amendments(row)
                        .find_map(|fix| fix.population)
                        .map_or(people.unwrap_or(0.0).max(0.0) * opened.scale(), |people| *people),
                )
            };
            let populations = populations(opened)?;
            if opened.role == Role::Cities {
                warnings.extend(opened.unknown_figures("population", &populations).or_else(|| unread_people(opened)));
            }
            populations.into_iter().enumerate().map(people).collect()
        }
    };

    let is_table = opened.is_table()?;
    if let Some(total) = totals_row(names, &points).filter(|_| is_table && !opened.is_flat) {
        rows.retain(|&(row, _)| row != total);
        warnings.push(format!("{}: skipped a row of totals, {}", opened.name, opened.features()?.place_of(total)));
    }

    let area = Area::of_damaged(&points).filter(|_| is_table && !opened.is_flat);
    let mut towns = Vec::with_capacity(rows.len());
    let [mut unplaced, mut restored, mut astray] = [const { Vec::new() }; 3];
    for (row, people) in rows {
        let Some(given) = points[row] else {
            // Place names may be expanses too.
            unplaced.extend((is_table || opened.role == Role::Cities).then_some(row));
            continue;
        };
        let given = amendments(row).fold(given, |point, fix| fix.moved(point));
        let reading = match &area {
            Some(area) => area.read(given),
            None if opened.is_flat || is_on_globe(given) => Reading::AsGiven,
            None => Reading::Unknown,
        };
        let [lon, lat] = match reading {
            Reading::AsGiven => given,
            Reading::Restored(point) => {
                restored.push(row);
                point
            }
            Reading::Unknown if opened.source.skips_bad_rows() => {
                astray.push(row);
                continue;
            }
            Reading::Unknown => return Err(misplaced(opened, row, given)),
        };
        let renamed = amendments(row).find_map(|fix| fix.rename.as_deref());
        towns.push(Town {
            name: renamed.unwrap_or(bare_name(names[row], &opened.source.name_ends_at)).into(),
            called: None,
            point: [if lon > 180.0 && !opened.is_flat { lon - 360.0 } else { lon }, lat],
            people,
            country: countries[row].trim().into(),
            collection: 0,
            is_dated,
            is_own: opened.source.is_own(),
        });
    }
    if opened.role == Role::Cities && !points.is_empty() && points.iter().all(Option::is_none) {
        return Err(opened.error("has no points").hint("give it points, or a table with `lon` and `lat`"));
    }
    if names.iter().all(|name| name.trim().is_empty()) {
        warnings.push(format!("{}: it has no {}", opened.name, if names.is_empty() { "rows" } else { "names" }));
    }
    let features = opened.features()?;
    let mut report = |rows: &[usize], what: String, spell: &dyn Fn(usize) -> String| {
        let first: Vec<String> = rows.iter().take(3).map(|&row| spell(row)).collect();
        warnings.extend((!rows.is_empty()).then(|| format!("{}: {what}, first {}", opened.name, first.join(", "))));
    };
    let named = |row: usize| format!("{} in {}", names[row], features.place_of(row));
    report(&unplaced, format!("skipped {} without coordinates", unplaced.len()), &|row| features.place_of(row));
    report(&restored, format!("restored lost decimal marks in {}", restored.len()), &named);
    report(&astray, format!("skipped {} whose coordinates fit no place, or several", astray.len()), &named);
    Ok(towns)
}

fn misplaced(opened: &Opened, row: usize, [lon, lat]: Point) -> Error {
    let place = opened.features().map_or(String::new(), |features| features.place_of(row));
    let (what, hint) = match [[lon, lat], [lat, lon]].map(is_on_globe) {
        [true, _] => ("lies far from the rest", "has it lost a decimal mark, as others in the table have?"),
        [false, true] => ("is not on the globe", "are `lon` and `lat` swapped?"),
        [false, false] => ("is not on the globe", "a table's `lon` and `lat` are in degrees"),
    };
    opened.error(&format!("has {lon},{lat} in {place}, which {what}")).hint(hint)
}

/// A name without the notes that follow it.
fn bare_name<'a>(name: &'a str, ends: &[String]) -> &'a str {
    let end = ends.iter().filter_map(|end| name.find(end.as_str())).filter(|&at| at > 0).min();
    end.map_or(name, |end| name[..end].trim_end())
}

/// A warning for each of the user's amendments that names no town.
pub(super) fn idle_amendments(opened: &Opened) -> Result<Vec<String>> {
    let amendments = opened.source.amend.iter().zip(&opened.plan.is_own_amendment);
    let own: Vec<&str> = amendments.filter(|(_, is_own)| **is_own).map(|(it, _)| it.get_ref().name.as_str()).collect();
    let names = if own.is_empty() { Vec::new() } else { opened.names()? };
    let idle = own.into_iter().filter(|name| !names.contains(name));
    Ok(idle.map(|name| format!("{}: `amend` names {name}, and the source has no such town", opened.name)).collect())
}

/// People come whole, unless the recipe scales them.
fn populations(opened: &Opened) -> Result<Vec<Option<f64>>> {
    let features = opened.features()?;
    let column = opened.source.fields.get("population").map_or("population", String::as_str);
    if opened.source.scale.is_some() || opened.source.skips_bad_rows() || column.is_empty() || !features.has(column) {
        return opened.numbers("population");
    }
    features.counts(column).map_err(|error| Error::new(error).at_source(opened.name))
}

/// A warning of a column that looks like the towns' people, where none is read as that.
fn unread_people(opened: &Opened) -> Option<String> {
    const STEMS: [&str; 3] = ["pop", "inhab", "einwohner"];
    let looks_so = |column: &&String| STEMS.iter().any(|stem| column.to_lowercase().contains(stem));
    let is_unread = opened.column("population").ok()?.is_none() && !opened.source.fields.contains_key("population");
    let column = opened.features().ok()?.columns().iter().find(looks_so).filter(|_| is_unread)?;
    Some(format!("{}: its towns have no people; if `{column}` has them, name it in `fields.population`", opened.name))
}

/// The last row with coordinates, if it is called a total, or adds up those above it and can be no town.
fn totals_row(names: &[&str], points: &[Option<Point>]) -> Option<usize> {
    let last = points.iter().rposition(Option::is_some)?;
    let (name, point, above) =
        (names[last].trim().trim_end_matches(':'), points[last]?, points[..last].iter().flatten());
    let is_sum = |axis: usize| (above.clone().map(|point| point[axis]).sum::<f64>() - point[axis]).abs() <= 0.5;
    let adds_up = (name.is_empty() || !is_on_globe(point)) && is_sum(0) && is_sum(1);
    (last >= 2 && (adds_up || TOTALS.contains(&name.to_lowercase().as_str()))).then_some(last)
}

/// Refuses towns that nearly all lie off the map, and mostly on it with longitude and latitude swapped. Embedded and
/// pinned downloads are trusted: Europe's towns, swapped, would all lie on a map of East Africa.
pub(super) fn refuse_swapped(opened: &Opened, need: Option<&Need>) -> Result<()> {
    let is_wanted = matches!(opened.role, Role::Cities | Role::PlaceNames) && opened.source.is_own() && !opened.is_flat;
    let Some(&Need { window: [west, south, east, north], .. }) = need.filter(|_| is_wanted) else { return Ok(()) };
    let width = if east < west { east + 360.0 - west } else { east - west };
    let is_on_map = |[lon, lat]: Point| (lon - west).rem_euclid(360.0) <= width && (south..=north).contains(&lat);
    let points: Vec<Point> = opened.points()?.into_iter().flatten().collect();
    let as_given = points.iter().filter(|&&point| is_on_map(point)).count();
    let swapped = points.iter().filter(|&&[lon, lat]| is_on_map([lat, lon])).count();
    // A table of a larger region than the map's shows it by having many there one way, and none the other.
    if (swapped * 2 > points.len() && as_given * 4 <= swapped)
        || (as_given == 0 && swapped >= 10 && swapped * 10 > points.len())
    {
        let what = format!(
            "has {as_given} of its {} places on the map, and would have {swapped} with longitude and latitude swapped",
            points.len()
        );
        let hint = match opened.is_table()? {
            true => "exchange the two columns, or their names in `fields`",
            false => "export it with longitude first",
        };
        return Err(opened.error(&what).hint(hint));
    }
    Ok(())
}
