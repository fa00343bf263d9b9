//! What GeoJSON and TopoJSON share: positions and properties. Both keep a feature's parts as raw text until they are
//! needed, so that a filtered feature costs only a scan.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::Fault;
use crate::features::{Builder, Cell};
use crate::{Point, limits};

/// Two coordinates; any after them are dropped.
#[derive(Clone, Copy)]
pub(super) struct Position(pub Point);

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Coordinates;
        impl<'de> Visitor<'de> for Coordinates {
            type Value = Position;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a pair of coordinates")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Position, A::Error> {
                let mut next = |index| numbers.next_element()?.ok_or_else(|| de::Error::invalid_length(index, &self));
                let point = [next(0)?, next(1)?];
                while numbers.next_element::<IgnoredAny>()?.is_some() {}
                Ok(Position(point))
            }
        }
        deserializer.deserialize_seq(Coordinates)
    }
}

/// A string that borrows from the file unless it has escapes.
#[derive(Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// An object's members in the file's order.
#[derive(Default)]
pub(super) struct Members<'a>(pub Vec<(Text<'a>, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Object;
        impl<'de> Visitor<'de> for Object {
            type Value = Members<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Members<'de>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Members)
            }
        }
        deserializer.deserialize_map(Object)
    }
}

/// Parses a part of the file. `what` it should be goes into the message.
pub(super) fn parse<'a, T: Deserialize<'a>>(part: &'a RawValue, what: &str) -> Result<T, Fault> {
    serde_json::from_str(part.get()).map_err(|error| {
        // The position would count from the start of the part.
        let message = error.to_string();
        let detail = message.split(" at line ").next().unwrap_or_default().replace("f64", "a number");
        Fault::new(format!("cannot read {what} ({detail}); mend it or export the file again"))
    })
}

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
    members.iter().try_for_each(|(Text(name), value)| set_cell(name, value, 1, builder))?;
    id.map_or(Ok(()), |id| set_cell("id", id, 1, builder))
}

/// The members of a nested object become columns named `outer.inner`.
fn set_cell(name: &str, value: &RawValue, depth: usize, builder: &mut Builder) -> Result<(), Fault> {
    limits::NESTING.check(depth)?;
    let raw = value.get();
    if raw.starts_with('{') {
        let Members(members) = parse(value, "its properties")?;
        return (members.iter())
            .try_for_each(|(Text(inner), value)| set_cell(&format!("{name}.{inner}"), value, depth + 1, builder));
    }
    let column = builder.column_named(name)?;
    match raw.as_bytes()[0] {
        b'n' => Ok(()),
        b'"' => builder.set(column, Cell::Text(&parse::<Text>(value, "its properties")?.0)),
        b'-' | b'0'..=b'9' => builder.set(column, Cell::Number(raw)),
        _ => builder.set(column, Cell::Text(raw)),
    }
}
