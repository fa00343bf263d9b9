//! Towns, from points or a table, as they were in the recipe's year.

use marchland_geo::{Grid, Nearby, Point};
use marchland_map::fold;
use schemars::JsonSchema;
use serde::Deserialize;

use super::open::Opened;
use super::{Town, series};
use crate::error::Result;
use crate::recipe::values::{Amount, Coordinate};

/// How many years before its first figure and after its last a town is taken to stand.
const REACH_YEARS: f64 = 50.0;
/// Two collections mean one city if their points are this near, or with one name, the second distance.
const SAME_KM: [f64; 2] = [7.0, 60.0];

/// A correction to a source's towns of one name.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Amendment {
    name: String,
    lon: Option<Coordinate>,
    lat: Option<Coordinate>,
    /// The year that `population` is for, in a dated source.
    year: Option<i32>,
    population: Option<Amount>,
}

/// `collection` numbers the source.
pub(super) fn read(opened: &Opened, year: i32, collection: usize, warnings: &mut Vec<String>) -> Result<Vec<Town>> {
    opened.require("name")?;
    let (names, countries, points) = (opened.texts("name")?, opened.texts("country")?, opened.points()?);
    let names = &names;
    let amendments = |row: usize| opened.source.amend.iter().filter(move |amendment| amendment.name == names[row]);
    let dated = series::read(opened, |row| (names[row], points[row].map(|point| point.map(f64::to_bits))))?;
    let is_dated = dated.is_some();
    let rows: Vec<(usize, f64)> = match dated {
        Some(subjects) => {
            let at_year = |(row, mut series): (usize, series::Series)| {
                amendments(row)
                    .filter_map(|fix| fix.year.zip(fix.population))
                    .for_each(|(year, people)| series.set(year.into(), *people));
                Some((row, series.at(year.into(), REACH_YEARS).filter(|&people| people > 0.0)?))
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
            opened.numbers("population")?.into_iter().enumerate().map(people).collect()
        }
    };

    let (mut towns, mut unplaced) = (Vec::new(), Vec::new());
    for (row, people) in rows {
        let amended = |[lon, lat]: Point| {
            amendments(row)
                .fold([lon, lat], |[lon, lat], fix| [fix.lon.map_or(lon, |lon| *lon), fix.lat.map_or(lat, |lat| *lat)])
        };
        match points[row].map(amended) {
            Some([lon, lat]) if opened.is_flat => towns.push(Town {
                name: names[row].into(),
                point: [lon, lat],
                people,
                country: countries[row].into(),
                collection,
                is_dated,
            }),
            Some([lon, lat]) if lat.abs() > 90.0 || !(-180.0..=360.0).contains(&lon) => {
                let place = opened.features()?.place_of(row);
                return Err(opened
                    .error(&format!("has {lon},{lat} in {place}, which is not on the globe"))
                    .hint("are `lon` and `lat` swapped?"));
            }
            Some([lon, lat]) => {
                let point = [if lon > 180.0 { lon - 360.0 } else { lon }, lat];
                towns.push(Town {
                    name: names[row].into(),
                    point,
                    people,
                    country: countries[row].into(),
                    collection,
                    is_dated,
                });
            }
            None if opened.is_table()? => unplaced.push(opened.features()?.place_of(row)),
            None => {}
        }
    }
    if !unplaced.is_empty() {
        warnings.push(format!(
            "{}: skipped {} without coordinates, first {}",
            opened.name,
            unplaced.len(),
            unplaced[..unplaced.len().min(3)].join(", ")
        ));
    }
    Ok(towns)
}

/// Makes one of each city that two collections list, or a dated one lists twice. It keeps the larger figure, and the
/// name and place of the one that comes first.
pub(super) fn merge_repeats(towns: &mut Vec<Town>, grid: &Grid) {
    if towns.iter().all(|town| !town.is_dated && town.collection == towns[0].collection) {
        return;
    }
    let nearby = Nearby::new((0..).zip(&*towns).map(|(number, town)| (grid.position(town.point), number)));
    let mut is_kept = vec![true; towns.len()];
    for later in 0..towns.len() {
        let town = &towns[later];
        let is_the_same = |&(first, km): &(u32, f64)| {
            let other = &towns[first as usize];
            (first as usize) < later
                && is_kept[first as usize]
                && (other.collection != town.collection || town.is_dated)
                && (km < SAME_KM[0] || fold(&other.name) == fold(&town.name))
        };
        if let Some((first, _)) = nearby.within(grid.position(town.point), SAME_KM[1]).into_iter().find(is_the_same) {
            towns[first as usize].people = towns[first as usize].people.max(towns[later].people);
            is_kept[later] = false;
        }
    }
    let mut is_kept = is_kept.into_iter();
    towns.retain(|_| is_kept.next() == Some(true));
}
