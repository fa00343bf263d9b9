//! A `[sources.NAME]` table.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::values::{Amount, Bounds, Colour, Coordinate, Number, OneOrMany, Point, Real};
use crate::{Error, Limits, Result, licence};

/// What a source is used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Land,
    Lakes,
    Rivers,
    Glaciers,
    Seas,
    Elevation,
    Depth,
    Ranges,
    Climate,
    Vegetation,
    LandUse,
    Suitability,
    Density,
    Terrain,
    Units,
    Borders,
    Definitions,
    Polities,
    Districts,
    Cities,
    PlaceNames,
    Lands,
    Chronicle,
    Names,
    CountryPopulation,
    Routes,
    Package,
    Mod,
}

impl Role {
    /// Whether a source of this role is a finished map, which stands for all other sources.
    pub fn is_whole_map(self) -> bool {
        matches!(self, Self::Package | Self::Mod)
    }

    /// What a source of this role may say about its features.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Lakes => &["name", "year"],
            Self::Rivers => &["name", "rank"],
            Self::Seas => &["name"],
            Self::Names => &["name", "key"],
            Self::Lands => &["name", "lon", "lat", "km", "from", "to", "kind"],
            Self::Chronicle => &["name", "lon", "lat", "from", "to", "today"],
            Self::Climate | Self::Vegetation | Self::Terrain => &["class"],
            Self::Units => &["name", "country", "country_name", "region", "value", "territory"],
            Self::Polities | Self::Districts => &["name", "from", "to"],
            Self::Cities => &["name", "lon", "lat", "population", "country", "year"],
            Self::PlaceNames => &["name", "lon", "lat", "population", "country", "kind"],
            Self::CountryPopulation => &["country", "name", "subregion", "population", "year"],
            _ => &[],
        }
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, Default, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// Defaults to the table's name.
    role: Option<Role>,
    /// Relative to the recipe that gives it; `embedded:NAME` is a file inside the program.
    #[schemars(with = "Option<String>")]
    pub path: Option<Spanned<String>>,
    #[schemars(with = "Option<OneOrMany>")]
    pub url: Option<Spanned<OneOrMany>>,
    /// About how large the download is.
    pub bytes: Option<u64>,
    #[schemars(with = "Option<OneOrMany>")]
    pub sha256: Option<Spanned<OneOrMany>>,
    #[schemars(with = "Option<String>")]
    pub licence: Option<Spanned<String>>,
    pub credit: Option<String>,
    /// The source's own name for each field of its role.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub fields: BTreeMap<Spanned<String>, String>,
    /// Features with one of these values in one of these columns are left out. A final `*` stands for any ending.
    #[serde(default)]
    pub skip: BTreeMap<String, OneOrMany>,
    /// Only features whose numbers in these columns are within these limits are read.
    #[serde(default)]
    pub keep: BTreeMap<String, Limits>,
    /// Patterns for the names of a table's columns of people, one for each year.
    #[serde(default)]
    pub year_columns: OneOrMany,
    #[serde(default)]
    #[schemars(with = "Vec<Amendment>")]
    pub amend: Vec<Spanned<Amendment>>,
    /// Whether a row that cannot be read is left out with a warning, where it would stop the build. This is the default
    /// for a pinned download, which nobody can correct.
    skip_bad_rows: Option<bool>,
    /// A town's name ends before the first of these, which leaves out notes such as `Pest (see Buda)`.
    #[serde(default)]
    pub name_ends_at: OneOrMany,
    /// The country code of each name that the other sources spell otherwise.
    #[serde(default)]
    pub aliases: BTreeMap<String, String>,
    /// The last year for which the source is used at all.
    pub until: Option<i32>,
    /// The sources that it stands in for, while it is used.
    #[serde(default)]
    pub replaces: OneOrMany,
    /// A name for each set of class numbers.
    #[serde(default)]
    pub legend: BTreeMap<String, Vec<Real>>,
    /// In an image: a name for each colour, or for several.
    #[serde(default)]
    pub colours: BTreeMap<String, OneOrMany<Colour>>,
    /// In an image: the values that black and white stand for.
    pub range: Option<[Number<-1_000_000_000, 1_000_000_000>; 2]>,
    /// In a heightmap: the lightest shade that is sea, from 0 for black to 255 for white. As the source of `land`, such
    /// an image gives the heights and depths too.
    pub sea_level: Option<Number<0, 255>>,
    /// Says that an image of `land` is a line drawing of its coasts. The land is what they enclose.
    #[serde(default)]
    pub outline: bool,
    /// Says that an image on a globe is drawn in the map's own projection, from edge to edge.
    #[serde(default)]
    pub on_grid: bool,
    /// Multiplies a raster's values, a table's people, or the ranks of rivers.
    pub scale: Option<Amount>,
    pub layer: Option<String>,
    pub encoding: Option<String>,
    pub crs: Option<String>,
    pub bounds: Option<Bounds>,
    pub columns: Option<Vec<String>>,
}

/// The name under which a browser saves a download: the last part of its address's path.
pub fn download_name(url: &str) -> String {
    let name = url.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()).unwrap_or(url);
    percent_decode_str(name).decode_utf8_lossy().into_owned()
}

/// A correction to a source's towns of one name.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    pub name: String,
    pub lon: Option<Coordinate>,
    pub lat: Option<Coordinate>,
    /// The year that `population` is for, in a dated source.
    pub year: Option<i32>,
    pub population: Option<Amount>,
    /// Its right name.
    pub rename: Option<String>,
}

impl Amendment {
    /// A point with its corrections.
    pub fn moved(&self, [lon, lat]: Point) -> Point {
        [self.lon.map_or(lon, |lon| *lon), self.lat.map_or(lat, |lat| *lat)]
    }
}

impl Source {
    /// The file at a path, with nothing else said of it.
    pub fn at_path(path: &str) -> Self {
        Self { path: Some(Spanned::new(0..0, path.into())), ..Self::default() }
    }

    pub fn role(&self, name: &Spanned<String>) -> Result<Role> {
        self.role.map_or_else(|| Self::role_named(name), Ok)
    }

    fn role_named(name: &Spanned<String>) -> Result<Role> {
        let text: StrDeserializer<serde::de::value::Error> = name.get_ref().as_str().into_deserializer();
        Role::deserialize(text).map_err(|error| {
            let error = error.to_string();
            let message = format!("`{name}` is not a role, so this source needs a `role`");
            Error::new(message).at(name.span()).suggest(name.get_ref(), error.split('`').skip(3).step_by(2))
        })
    }

    pub fn is_embedded(&self) -> bool {
        self.embedded_name().is_some()
    }

    /// The name of its file, if that comes with Marchland.
    pub fn embedded_name(&self) -> Option<&str> {
        self.path.as_ref()?.get_ref().strip_prefix("embedded:")
    }

    /// Checks the files at its `path` against its pins. Their `digests` are worked out only if it has any.
    pub fn check_pins(&self, digests: impl FnOnce() -> Vec<String>) -> Result<()> {
        let Some((path, pins)) = self.path.as_ref().zip(self.sha256.as_ref()) else { return Ok(()) };
        let found = digests();
        let Some(pin) = pins.get_ref().iter().find(|pin| !found.contains(&pin.trim().to_ascii_lowercase())) else {
            return Ok(());
        };
        let message = format!("{path} has changed: its SHA-256 is {}, and the recipe pins {pin}", found.join(", "));
        Err(Error::new(message).at(pins.span()))
    }

    /// Whether it is neither embedded nor a pinned download, whose slips the user cannot mend.
    pub fn is_own(&self) -> bool {
        if self.path.is_some() { !self.is_embedded() } else { self.sha256.is_none() }
    }

    pub fn skips_bad_rows(&self) -> bool {
        self.skip_bad_rows.unwrap_or(self.url.is_some() && self.sha256.is_some())
    }

    pub fn is_named_for_its_role(&self, name: &Spanned<String>) -> bool {
        self.role.is_none_or(|role| Self::role_named(name) == Ok(role))
    }

    /// Whatever can be found wrong without opening a file.
    pub(crate) fn check(&self, name: &Spanned<String>, accepted_licences: &[String]) -> Result<()> {
        let fields = self.role(name)?.fields();
        if let Some(field) = self.fields.keys().find(|field| !fields.contains(&field.get_ref().as_str())) {
            let error = Error::new(format!("the source `{name}` has no use for a field `{field}`")).at(field.span());
            return Err(error.suggest(field.get_ref(), fields.iter().copied()));
        }
        if self.legend.values().flatten().any(|number| !number.0.is_finite()) {
            return Err(Error::new(format!("the `legend` of the source `{name}` has a class that is no number"))
                .at(name.span()));
        }
        if self.path.is_some() == self.url.is_some() {
            return Err(Error::new(format!("the source `{name}` needs either a `path` or a `url`")).at(name.span()));
        }
        self.check_download()?;
        // A package has passed the gate when it was built, and brings its own credits. A mod is the user's own.
        if self.role(name)?.is_whole_map() && self.licence.is_none() {
            return Ok(());
        }
        licence::check(name, self, accepted_licences)
    }

    fn check_download(&self) -> Result<()> {
        let Some(urls) = &self.url else { return Ok(()) };
        let is_address = |url: &String| url.starts_with("https://") || url.starts_with("http://");
        if urls.get_ref().is_empty() || !urls.get_ref().iter().all(is_address) {
            let error = Error::new("a `url` starts with https:// or http://").at(urls.span());
            return Err(error.hint("a file on disk has a `path`"));
        }
        let Some(pins) = &self.sha256 else { return Ok(()) };
        let is_digest = |pin: &str| pin.len() == 64 && pin.bytes().all(|digit| digit.is_ascii_hexdigit());
        if pins.get_ref().len() != urls.get_ref().len() || !pins.get_ref().iter().all(|pin| is_digest(pin.trim())) {
            let message = "there must be one `sha256` of 64 hexadecimal digits for each `url`";
            return Err(Error::new(message).at(pins.span()));
        }
        Ok(())
    }
}
