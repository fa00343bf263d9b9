//! A `[sources.NAME]` table.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::StrDeserializer;
use toml::Spanned;

use super::licence;
use crate::error::{Error, Result};
use crate::recipe::values::{Amount, Bounds, OneOrMany};

/// What a source is used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Land,
    Lakes,
    Rivers,
    Glaciers,
    Seas,
    Elevation,
    Depth,
    Climate,
    Vegetation,
    LandUse,
    Density,
    Units,
    Cities,
    PlaceNames,
    CountryPopulation,
    Routes,
}

impl Role {
    /// What a source of this role may say about its features.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Lakes => &["name", "year"],
            Self::Rivers => &["name", "rank"],
            Self::Seas => &["name"],
            Self::Climate | Self::Vegetation => &["class"],
            Self::Units => &["name", "country", "country_name", "region", "value"],
            Self::Cities => &["name", "lon", "lat", "population", "country"],
            Self::PlaceNames => &["name", "lon", "lat", "population", "kind"],
            Self::CountryPopulation => &["country", "name", "subregion", "population"],
            _ => &[],
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    /// Defaults to the table's name.
    role: Option<Role>,
    /// Relative to the recipe that gives it; `embedded:NAME` is a file inside the program.
    pub path: Option<Spanned<String>>,
    pub sha256: Option<Spanned<OneOrMany>>,
    pub licence: Option<Spanned<String>>,
    pub credit: Option<String>,
    /// The source's own name for each field of its role.
    #[serde(default)]
    pub fields: BTreeMap<Spanned<String>, String>,
    /// Features with one of these values in one of these columns are left out.
    #[serde(default)]
    pub skip: BTreeMap<String, OneOrMany>,
    /// A name for each set of class numbers.
    #[serde(default)]
    pub legend: BTreeMap<String, Vec<u8>>,
    /// Multiplies a raster's values, or a table's people.
    pub scale: Option<Amount>,
    pub layer: Option<String>,
    pub encoding: Option<String>,
    pub crs: Option<String>,
    pub bounds: Option<Bounds>,
    pub columns: Option<Vec<String>>,
}

impl Source {
    pub fn role(&self, name: &Spanned<String>) -> Result<Role> {
        let text: StrDeserializer<serde::de::value::Error> = name.get_ref().as_str().into_deserializer();
        self.role.map_or_else(|| Role::deserialize(text), Ok).map_err(|error| {
            let error = error.to_string();
            let message = format!("`{name}` is not a role, so this source needs a `role`");
            Error::new(message).at(name.span()).suggest(name.get_ref(), error.split('`').skip(3).step_by(2))
        })
    }

    /// Whatever can be found wrong without opening a file.
    pub fn check(&self, name: &Spanned<String>, accepted_licences: &[String]) -> Result<()> {
        let fields = self.role(name)?.fields();
        if let Some(field) = self.fields.keys().find(|field| !fields.contains(&field.get_ref().as_str())) {
            let error = Error::new(format!("the source `{name}` has no use for a field `{field}`")).at(field.span());
            return Err(error.suggest(field.get_ref(), fields.iter().copied()));
        }
        if self.path.is_none() {
            return Err(Error::new(format!("the source `{name}` needs a `path`")).at(name.span()));
        }
        licence::check(name, self, accepted_licences)
    }
}
