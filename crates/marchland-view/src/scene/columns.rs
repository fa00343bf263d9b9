//! A location's record as the page's columns.

use std::collections::BTreeSet;

use marchland_package::{Cell, CellType, Column, Location};

/// Those that every map has. The id is not among them, since it is the row.
pub(super) fn fixed() -> impl Iterator<Item = &'static Column> {
    Location::SCHEMA.iter().filter(|column| column.name != "id")
}

/// Whether it has few distinct words, and so is sent as codes.
pub(super) fn is_coded(column: &Column) -> bool {
    matches!(column.cell_type, CellType::Category | CellType::Choice(_))
}

/// A cell as the page has it: in a column of texts, it is always a text.
pub(super) fn cell<'a>(column: &Column, location: &'a Location) -> Cell<'a> {
    match column.get(location) {
        Cell::Empty if is_coded(column) || column.cell_type == CellType::Text => Cell::Text(""),
        cell => cell,
    }
}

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
