//! A JSON feature's properties, as the cells of a row.

use serde_json::value::RawValue;

use super::json::{Members, Text, parse};
use crate::error::Fault;
use crate::features::{Builder, Cell};
use crate::limits;

/// Fills the row in hand. The feature's `id` is a column too, unless a property has that name.
pub(super) fn set_cells(
    id: Option<&RawValue>,
    properties: Option<&RawValue>,
    builder: &mut Builder,
) -> Result<(), Fault> {
    // PHP writes an empty object as `[]`.
    let properties = properties.filter(|properties| properties.get() != "[]");
    let Members(members) = properties.map(|raw| parse(raw, "its properties")).transpose()?.unwrap_or_default();
    let id = id.filter(|_| !members.iter().any(|(Text(name), _)| name.eq_ignore_ascii_case("id")));
    for (Text(name), value) in &members {
        set_cell(name, value, 1, builder)?;
    }
    id.map_or(Ok(()), |id| set_cell("id", id, 1, builder))
}

/// The members of a nested object become columns named `outer.inner`.
fn set_cell(name: &str, value: &RawValue, depth: usize, builder: &mut Builder) -> Result<(), Fault> {
    limits::NESTING.check(depth)?;
    let raw = value.get();
    if raw.starts_with('{') {
        let Members(members) = parse(value, "its properties")?;
        for (Text(inner), value) in members {
            set_cell(&format!("{name}.{inner}"), value, depth + 1, builder)?;
        }
        return Ok(());
    }
    let column = builder.column_named(name)?;
    match raw.as_bytes()[0] {
        b'n' => Ok(()),
        b'"' => builder.set(column, Cell::Text(&parse::<Text>(value, "its properties")?.0)),
        b'-' | b'0'..=b'9' => builder.set(column, Cell::Number(raw)),
        _ => builder.set(column, Cell::Text(raw)),
    }
}
