//! `[[overrides]]`: values that some locations must have.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;
use toml::Spanned;

use super::Reference;
use super::hand_work::Loose;
use crate::When;

/// A value for each of some columns, in the locations that are among the `places` and meet the condition.
#[derive(Debug, Clone, Default)]
pub struct Override {
    /// None means all.
    pub places: Option<Vec<Reference>>,
    pub when: Option<Box<When>>,
    pub columns: BTreeMap<Spanned<String>, Spanned<Value>>,
}

impl Override {
    pub fn get(&self, column: &str) -> Option<&Spanned<Value>> {
        self.columns.get(column)
    }
}

impl<'de> Deserialize<'de> for Override {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(OverrideVisitor)
    }
}

struct OverrideVisitor;

impl<'de> Visitor<'de> for OverrideVisitor {
    type Value = Override;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Override, A::Error> {
        let mut entry = Override::default();
        let mut selectors: Vec<(Spanned<String>, Spanned<Loose>)> = Vec::new();
        while let Some(key) = pairs.next_key::<Spanned<String>>()? {
            match key.get_ref().as_str() {
                "place" | "places" | "when" => selectors.push((key, pairs.next_value()?)),
                _ => _ = entry.columns.insert(key, pairs.next_value()?),
            }
        }
        let has_place = selectors.iter().any(|(key, _)| key.get_ref() == "place");
        for (key, value) in selectors {
            let span = value.span();
            match (key.get_ref().as_str(), value.into_inner()) {
                // Beside a `place`, these are columns like any other.
                ("places" | "when", Loose::Cell(cell)) if has_place => {
                    entry.columns.insert(key, Spanned::new(span, cell));
                }
                ("when", Loose::Condition(when)) => entry.when = Some(when),
                ("when", _) => return Err(A::Error::custom("`when` is a condition, such as { terrain = \"hills\" }")),
                (_, places) => {
                    let unreadable = || A::Error::custom("a place is a text: a key, a name or \"LON,LAT\"");
                    let places = Loose::references(Spanned::new(span, places)).ok_or_else(unreadable)?;
                    entry.places.get_or_insert_default().extend(places);
                }
            }
        }
        if entry.places.is_none() && entry.when.is_none() {
            return Err(A::Error::custom("the key `place` is missing, and there are no `places` and no `when`"));
        }
        Ok(entry)
    }
}

/// What an editor offers.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Keys {
    /// A key, a name or "LON,LAT".
    place: Option<String>,
    /// Several of those, or the keys of groups.
    places: Option<Vec<String>>,
    when: Option<When>,
    #[schemars(flatten)]
    columns: BTreeMap<String, Value>,
}

impl JsonSchema for Override {
    fn schema_name() -> Cow<'static, str> {
        "Override".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Keys::json_schema(generator)
    }
}
