//! The tables that pick out a part of the land before it is cut: `[play]`, `[[quotas]]` and `[[territories]]`.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::MAX_LOCATIONS;
use crate::values::{Bounds, Count, Key, LonLat, Number, OneOrMany};

type Names = Option<Spanned<OneOrMany>>;

/// A part of the land: what is in any of the `countries` or `units`, and also within the `bounds` and the `area`.
#[derive(Debug, Clone, Copy, Hash)]
pub struct Scope<'a> {
    pub countries: &'a Names,
    pub units: &'a Names,
    pub except: &'a Names,
    pub bounds: &'a Option<Spanned<Bounds>>,
    pub area: &'a Option<Spanned<Vec<LonLat>>>,
}

impl Scope<'_> {
    /// Whether it says nothing, and so is all the land.
    pub fn is_everything(&self) -> bool {
        self.countries.is_none() && self.units.is_none() && self.except.is_none() && !self.has_shape()
    }

    pub fn has_shape(&self) -> bool {
        self.bounds.is_some() || self.area.is_some()
    }
}

/// Declares a table with the keys of a [`Scope`] after its own. Serde's `flatten` would lose their spans.
macro_rules! scoped {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($own)*
            /// Countries by code or name, states of the map's year, or parts of the world such as "Europe".
            #[schemars(with = "Option<OneOrMany>")]
            countries: Names,
            /// Provinces by name, or as "ITA/Sicily" where two have the same.
            #[schemars(with = "Option<OneOrMany>")]
            units: Names,
            /// Countries or units that are left out.
            #[schemars(with = "Option<OneOrMany>")]
            except: Names,
            #[schemars(with = "Option<Bounds>")]
            bounds: Option<Spanned<Bounds>>,
            /// The corners of a polygon.
            #[schemars(with = "Option<Vec<LonLat>>")]
            area: Option<Spanned<Vec<LonLat>>>,
        }

        impl $name {
            pub fn scope(&self) -> Scope<'_> {
                let Self { countries, units, except, bounds, area, .. } = self;
                Scope { countries, units, except, bounds, area }
            }
        }
    };
}

scoped! {
    /// Where play happens. The land beyond it is a few impassable locations, which `cut.land` does not count.
    PlaySettings {}
}

scoped! {
    /// How many of the locations some land gets. Where two overlap, the later has the land.
    Quota {
        pub key: Key,
        pub count: Option<Count<1, MAX_LOCATIONS>>,
        /// Or how many times as many as it would get otherwise.
        pub weight: Option<Number<0, 1000>>,
    }
}

scoped! {
    /// A merged region that is made of just these units. Where two overlap, the later has the unit.
    Territory {
        pub key: Key,
        pub name: Option<String>,
        /// Its point, if that is not to be its middle.
        pub at: Option<LonLat>,
    }
}
