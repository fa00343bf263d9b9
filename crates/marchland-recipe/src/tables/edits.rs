//! An entry of `[[edits]]`.

use marchland_tables::{Class, EdgeKind};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::values::{Km, LonLat};

/// A key, a name or `LON,LAT`.
pub type Reference = Spanned<String>;

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Keys")]
pub enum Edit {
    /// The first keeps its key.
    Join(Vec<Reference>),
    Split(Reference),
    Give(Reference, Shape),
    Paint(Class, Shape),
    Make(Element, Shape),
    Link([Reference; 2], Option<EdgeKind>, String),
    Unlink([Reference; 2]),
    Move(Reference, Reference),
    Rename(Reference, String),
}

impl Edit {
    /// Whether it changes the board, and not only the tables.
    pub fn reshapes(&self) -> bool {
        !matches!(self, Self::Link(..) | Self::Unlink(_) | Self::Move(..) | Self::Rename(..))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Element {
    Land,
    Water,
}

#[derive(Debug, Clone, Hash)]
pub enum Shape {
    Polygon(Vec<LonLat>),
    /// All that is within so many kilometres of a line.
    Brush(Vec<LonLat>, Km),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[schemars(with = "Option<Vec<String>>")]
    join: Option<Vec<Reference>>,
    #[schemars(with = "Option<String>")]
    split: Option<Reference>,
    #[schemars(with = "Option<String>")]
    give: Option<Reference>,
    paint: Option<Class>,
    make: Option<Element>,
    #[schemars(with = "Option<Vec<String>>")]
    link: Option<Vec<Reference>>,
    #[schemars(with = "Option<Vec<String>>")]
    unlink: Option<Vec<Reference>>,
    #[serde(rename = "move")]
    #[schemars(with = "Option<String>")]
    moved: Option<Reference>,
    #[schemars(with = "Option<String>")]
    rename: Option<Reference>,
    area: Option<Vec<LonLat>>,
    brush: Option<Vec<LonLat>>,
    km: Option<Km>,
    kind: Option<EdgeKind>,
    name: Option<String>,
    #[schemars(with = "Option<String>")]
    group: Option<Reference>,
}

impl JsonSchema for Edit {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Edit".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Keys::json_schema(generator)
    }
}

impl TryFrom<Keys> for Edit {
    type Error = &'static str;

    fn try_from(mut keys: Keys) -> Result<Self, &'static str> {
        let pair = |places: Vec<Reference>| places.try_into().map_err(|_| "a link is between two places");
        // Each key is taken as it is used, so that any left over can be refused.
        let edit = if let Some(places) = keys.join.take() {
            (places.len() > 1).then_some(Self::Join(places)).ok_or("`join` needs two places or more")?
        } else if let Some(place) = keys.split.take() {
            Self::Split(place)
        } else if let Some(place) = keys.give.take() {
            Self::Give(place, keys.take_shape()?)
        } else if let Some(class) = keys.paint.take() {
            Self::Paint(class, keys.take_shape()?)
        } else if let Some(element) = keys.make.take() {
            Self::Make(element, keys.take_shape()?)
        } else if let Some(places) = keys.link.take() {
            Self::Link(pair(places)?, keys.kind.take(), keys.name.take().unwrap_or_default())
        } else if let Some(places) = keys.unlink.take() {
            Self::Unlink(pair(places)?)
        } else if let Some(place) = keys.moved.take() {
            Self::Move(place, keys.group.take().ok_or("`move` needs a `group`")?)
        } else if let Some(place) = keys.rename.take() {
            Self::Rename(
                place,
                keys.name.take().filter(|name| !name.trim().is_empty()).ok_or("`rename` needs a `name`")?,
            )
        } else {
            return Err("an edit needs one of join, split, give, paint, make, link, unlink, move and rename");
        };
        match keys {
            Keys {
                split: None,
                give: None,
                paint: None,
                make: None,
                link: None,
                unlink: None,
                moved: None,
                rename: None,
                area: None,
                brush: None,
                km: None,
                kind: None,
                name: None,
                group: None,
                ..
            } => Ok(edit),
            _ => Err("an edit does one thing, and this has keys of another; start a new [[edits]]"),
        }
    }
}

impl Keys {
    fn take_shape(&mut self) -> Result<Shape, &'static str> {
        match (self.area.take(), self.brush.take(), self.km.take()) {
            (Some(corners), None, None) if corners.len() > 2 => Ok(Shape::Polygon(corners)),
            (None, Some(line), Some(km)) if !line.is_empty() => Ok(Shape::Brush(line, km)),
            _ => {
                Err("this edit needs an `area` of three points or more, or a `brush` of points and its radius in `km`")
            }
        }
    }
}
