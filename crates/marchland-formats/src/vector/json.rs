//! What GeoJSON and TopoJSON share. A feature's parts stay raw text until they are needed, so that one which is
//! filtered out costs only a scan.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{geojson, script, topojson};
use crate::crs::Crs;
use crate::error::{Fault, quote};
use crate::{File, Options, Point, Read, text};

/// Any object of either format: one pass fills whichever members are there.
#[derive(Deserialize)]
#[serde(expecting = "a GeoJSON or TopoJSON object")]
pub(super) struct Object<'a> {
    #[serde(rename = "type", borrow)]
    pub kind: Option<Text<'a>>,
    pub crs: Option<&'a RawValue>,
    pub id: Option<&'a RawValue>,
    pub properties: Option<&'a RawValue>,
    pub geometry: Option<&'a RawValue>,
    pub geometries: Option<Vec<&'a RawValue>>,
    pub coordinates: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "numbered_features")]
    pub features: Option<Vec<Feature<'a>>>,
    pub objects: Option<Members<'a>>,
    pub arcs: Option<&'a RawValue>,
    pub transform: Option<topojson::Transform>,
}

#[derive(Deserialize)]
#[serde(expecting = "a feature")]
pub(super) struct Feature<'a> {
    #[serde(borrow)]
    pub crs: Option<&'a RawValue>,
    pub id: Option<&'a RawValue>,
    pub properties: Option<&'a RawValue>,
    pub geometry: Option<&'a RawValue>,
}

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    let text = text::decode_file(&file.bytes, options)?;
    // A sequence of features may have a record separator before each.
    let text = if text.starts_with('\x1e') { text.replace('\x1e', " ").into() } else { text };
    read_text(file, &text, options)
}

pub(crate) fn read_script(file: &File, options: &Options) -> Result<Read, Fault> {
    read_text(file, &script::json_in(&text::decode_file(&file.bytes, options)?)?, options)
}

fn read_text(file: &File, text: &str, options: &Options) -> Result<Read, Fault> {
    if text.trim_start().starts_with('[') {
        return Err(Fault::new("it is a bare JSON list; put features in a FeatureCollection, or save a table as CSV"));
    }
    if let Some(read) = topojson::read_quantised(&file.name, text, options) {
        return read;
    }
    let objects = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Object>, _>>();
    let mut objects = objects.map_err(|error| match error.is_eof() {
        true => Fault::damaged(error),
        false => {
            let found = quote(&word_at(text, &error));
            Fault::new(format!("it is not valid GeoJSON or TopoJSON ({error}, at {found}); mend it or export it again"))
        }
    })?;
    match objects.pop_if(|last| last.objects.is_some()) {
        Some(topology) if objects.is_empty() => topojson::read(&file.name, topology, options),
        Some(_) => Err(Fault::damaged("it holds more than the topology")),
        None => geojson::read(&file.name, objects, text, options),
    }
}

/// What stands where the parser stopped, since a column is little help in a file of one line.
fn word_at(text: &str, error: &serde_json::Error) -> String {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    line.char_indices().skip_while(|&(at, _)| at + 1 < error.column()).take(20).map(|(_, letter)| letter).collect()
}

/// Reads the `crs` member of GeoJSON from before RFC 7946, which many programs still write.
pub(super) fn declared_crs(member: Option<&RawValue>) -> Result<Crs, Fault> {
    let Some(member) = member else {
        return Ok(Crs::Undeclared("the file names no coordinate system, as a shapefile does in its .prj"));
    };
    let crs: serde_json::Value = parse(member, "its `crs`")?;
    let name = [&crs, &crs["properties"]["name"], &crs["properties"]["urn"]].into_iter().find_map(|name| name.as_str());
    match (name, &crs["properties"]["code"]) {
        (Some(name), _) => Crs::parse(name),
        (None, serde_json::Value::Null) => {
            Err(Fault::new(format!("cannot follow its coordinate system {}; set `crs`", quote(member.get()))))
        }
        (None, code) => Crs::parse(code.to_string().trim_matches('"')),
    }
}

/// Counts the features, so that a fault in the JSON itself can name one.
fn numbered_features<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Feature<'de>>>, D::Error> {
    struct List;
    impl<'de> Visitor<'de> for List {
        type Value = Vec<Feature<'de>>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list of features")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let next = |number: usize| {
                list.next_element().map_err(|error| de::Error::custom(format!("feature {number}: {error}"))).transpose()
            };
            (1..).map_while(next).collect()
        }
    }
    deserializer.deserialize_seq(List).map(Some)
}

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
