//! The rows of a package's tables. An empty text, like `None`, means "does not apply".

use std::collections::BTreeMap;

use crate::Manifest;

/// Declares an enum that files spell in lower case.
macro_rules! spelled {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$variant_doc])* #[cfg_attr(feature = "serde", serde(rename = $text))] $variant,)*
        }

        impl $name {
            /// Every value. `tables.bin` holds a value as its place here, so new ones go last.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The word for it in a package.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }
    };
}
pub(crate) use spelled;

spelled! {
    /// What a location or a group is made of.
    Kind {
        /// Dry land.
        #[default]
        Land = "land",
        /// Water with a way to the ocean.
        Sea = "sea",
        /// Water with none.
        Lake = "lake",
    }
}

spelled! {
    /// What land is good for.
    Class {
        /// People live here.
        #[default]
        Settled = "settled",
        /// A way through a waste.
        Corridor = "corridor",
        /// Ice, high mountains or empty desert.
        Impassable = "impassable",
    }
}

spelled! {
    /// How two locations are joined.
    EdgeKind {
        /// They touch.
        #[default]
        Border = "border",
        /// Land to land, over water.
        Strait = "strait",
        /// Water to water, over land.
        Canal = "canal",
        /// A sea link between merged regions.
        Route = "route",
    }
}

/// One tile of the board.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Location {
    /// From 1; its value in the image. May change with each build.
    pub id: u32,
    /// Its permanent name, unique among locations and groups.
    pub key: String,
    /// Its permanent number.
    pub serial: u32,
    /// For display.
    pub name: String,
    /// Land, sea or lake.
    pub kind: Kind,
    /// On land only.
    pub class: Option<Class>,
    /// The longitude of a point inside it: its city, where it has one. On a flat grid, a column.
    pub lon: f64,
    /// The latitude of that point. On a flat grid, a row.
    pub lat: f64,
    /// On the sphere.
    pub area_km2: f64,
    /// One of the recipe's terrain types.
    pub terrain: String,
    /// One of the recipe's vegetation types.
    pub vegetation: String,
    /// One of the recipe's climates.
    pub climate: String,
    /// Mean height; negative for the depth of a sea.
    pub elevation_m: Option<i32>,
    /// Whether land touches the sea, or water touches land.
    pub coastal: Option<bool>,
    /// People.
    pub population: Option<u64>,
    /// Whether its country's total had to be estimated.
    pub population_estimated: Option<bool>,
    /// On a merged map, the worth that was balanced, with a mean of 1.
    pub value: Option<f64>,
    /// The code of today's country.
    pub country: String,
    /// The name of the state that holds it in the map's year.
    pub owner: String,
    /// The key of its group at the lowest level.
    pub parent: String,
    /// The recipe's own columns.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub extra: BTreeMap<String, String>,
}

impl Location {
    /// The columns that every `locations.csv` has, in order.
    pub const COLUMNS: [&str; 20] = [
        "id",
        "key",
        "serial",
        "name",
        "kind",
        "class",
        "lon",
        "lat",
        "area_km2",
        "terrain",
        "vegetation",
        "climate",
        "elevation_m",
        "coastal",
        "population",
        "population_estimated",
        "value",
        "country",
        "owner",
        "parent",
    ];

    /// On a painted map, the extra column that has the colour of each location, as `#rrggbb`.
    pub const COLOUR: &str = "colour";
    /// On a painted map, the extra column that is `true` where the table of definitions lacks the colour.
    pub const UNDEFINED: &str = "undefined";

    /// Whether it is land.
    pub fn is_land(&self) -> bool {
        self.kind == Kind::Land
    }

    /// Whether it is land that can be entered.
    pub fn is_passable(&self) -> bool {
        self.is_land() && self.class != Some(Class::Impassable)
    }

    /// Whether a way from one land to another may pass through it.
    pub fn is_open(&self) -> bool {
        self.is_passable() || self.kind == Kind::Sea
    }

    /// Longitude and latitude.
    pub fn point(&self) -> [f64; 2] {
        [self.lon, self.lat]
    }
}

/// A link between two locations, usable both ways.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edge {
    /// The lesser id.
    pub a: u32,
    /// The greater id.
    pub b: u32,
    /// How they are joined.
    pub kind: EdgeKind,
    /// Of a border.
    pub length_km: Option<f64>,
    /// Between the two locations' points, along a great circle.
    pub distance_km: f64,
    /// The id of the location that a strait or canal passes through.
    pub via: Option<u32>,
    /// The size class of the river that is crossed, from 1 for the smallest.
    pub river: Option<u8>,
    /// The name of the navigable river that the border runs along.
    pub waterway: String,
    /// Of a named strait, canal or route.
    pub name: String,
}

impl Edge {
    /// The columns of `edges.csv`, in order.
    pub const COLUMNS: [&str; 9] = ["a", "b", "kind", "length_km", "distance_km", "via", "river", "waterway", "name"];

    /// The end that is not `id`, if `id` is an end.
    pub fn other(&self, id: u32) -> Option<u32> {
        (id == self.a).then_some(self.b).or((id == self.b).then_some(self.a))
    }
}

/// A set of locations, or of groups of the level below.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Group {
    /// Such as `province`.
    pub level: String,
    /// Its permanent name, unique among locations and groups.
    pub key: String,
    /// For display.
    pub name: String,
    /// What its members are.
    pub kind: Kind,
    /// The key of its group at the next level.
    pub parent: String,
}

impl Group {
    /// The columns of `groups.csv`, in order.
    pub const COLUMNS: [&str; 5] = ["level", "key", "name", "kind", "parent"];
}

/// A stretch of river, as the cut saw it.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct River {
    /// Empty if the source gives none.
    pub name: String,
    /// Its size class, from 1 for the smallest.
    pub size: u8,
    /// Columns and rows. Each pixel shares a side with the next.
    pub pixels: Vec<[u32; 2]>,
}

/// The tables of a package.
#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    /// What kind of map it is.
    pub manifest: Manifest,
    /// In id order.
    pub locations: Vec<Location>,
    /// In order of their ends.
    pub edges: Vec<Edge>,
    /// From the lowest level up.
    pub groups: Vec<Group>,
}

impl Map {
    /// The location with an id.
    pub fn location(&self, id: u32) -> Option<&Location> {
        self.locations.get((id as usize).checked_sub(1)?)
    }

    /// The groups that hold a location, from the lowest level up.
    pub fn groups_of(&self, location: &Location) -> impl Iterator<Item = &Group> {
        let group = |key: &str| self.groups.iter().find(|group| group.key == key);
        std::iter::successors(group(&location.parent), move |below| group(&below.parent))
            .take(self.manifest.levels.len())
    }
}

/// Whether a text is a well-formed key: `[a-z][a-z0-9_]*`.
pub fn is_key(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}
