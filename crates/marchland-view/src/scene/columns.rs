//! A location's record as the page's columns.

use std::collections::BTreeSet;

use marchland_package::Location;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Cell<'a> {
    Text(&'a str),
    Whole(Option<i64>),
    Number(Option<f64>),
}

pub(super) struct Column {
    pub name: &'static str,
    pub cell: fn(&Location) -> Cell<'_>,
}

pub(super) const COLUMNS: [Column; 19] = [
    Column { name: "key", cell: |l| Cell::Text(&l.key) },
    Column { name: "serial", cell: |l| Cell::Whole(Some(l.serial.into())) },
    Column { name: "name", cell: |l| Cell::Text(&l.name) },
    Column { name: "kind", cell: |l| Cell::Text(l.kind.as_str()) },
    Column { name: "class", cell: |l| Cell::Text(l.class.map_or("", |class| class.as_str())) },
    Column { name: "lon", cell: |l| Cell::Number(Some(l.lon)) },
    Column { name: "lat", cell: |l| Cell::Number(Some(l.lat)) },
    Column { name: "area_km2", cell: |l| Cell::Number(Some(l.area_km2)) },
    Column { name: "terrain", cell: |l| Cell::Text(&l.terrain) },
    Column { name: "vegetation", cell: |l| Cell::Text(&l.vegetation) },
    Column { name: "climate", cell: |l| Cell::Text(&l.climate) },
    Column { name: "elevation_m", cell: |l| Cell::Whole(l.elevation_m.map(i64::from)) },
    Column { name: "coastal", cell: |l| Cell::Whole(l.coastal.map(i64::from)) },
    Column { name: "population", cell: |l| Cell::Whole(l.population.map(|people| people as i64)) },
    Column { name: "population_estimated", cell: |l| Cell::Whole(l.population_estimated.map(i64::from)) },
    Column { name: "value", cell: |l| Cell::Number(l.value) },
    Column { name: "country", cell: |l| Cell::Text(&l.country) },
    Column { name: "owner", cell: |l| Cell::Text(&l.owner) },
    Column { name: "parent", cell: |l| Cell::Text(&l.parent) },
];

/// The names of the recipe's own columns.
pub(super) fn extra_names(locations: &[Location]) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for location in locations {
        names.extend(location.extra.keys().map(String::as_str));
    }
    names
}

pub(super) fn extra_cell<'a>(location: &'a Location, name: &str) -> &'a str {
    location.extra.get(name).map_or("", String::as_str)
}

impl<'a> Cell<'a> {
    pub fn as_text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}
