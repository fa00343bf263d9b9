//! The recipe: a TOML file that says what map to build. Each stage declares its own table of settings.

mod inherit;
mod load;
mod presets;
mod schema;
mod starter;
mod suggest;
mod texts;
pub(crate) mod values;
mod when;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use marchland_map::EdgeKind;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use self::load::Home;
pub(crate) use self::load::in_plain_words;
pub use self::presets::Preset;
pub use self::schema::schema;
pub use self::starter::starter;
pub use self::suggest::{FileOptions, Guess, Suggestion, suggest};
pub(crate) use self::texts::Texts;
pub(crate) use self::when::{Fact, Facts, Limits, TypeRule, Weight, When};
use crate::error::{Error, Result};
use crate::{cut, describe, edit, group, layers, link, name, package, sources};

/// The keys that no cut depends on. Any other, once changed, misses the cache.
const AFTER_ANY_CUT: [&str; 13] = [
    "name",
    "places",
    "edits",
    "overrides",
    "resources",
    "links",
    "straits",
    "canals",
    "routes",
    "waterways",
    "levels",
    "anchors",
    "preview",
];
/// And those that only a merge depends on, since it describes and names its units.
const AFTER_OTHER_CUTS: [&str; 3] = ["terrain", "land_use", "names"];

/// A recipe merged with everything that it extends, and checked.
#[derive(Debug, Clone)]
pub struct Recipe {
    name: String,
    home: Home,
    pub(crate) settings: Settings,
    pub(crate) texts: Texts,
}

/// A Marchland recipe. `presets/defaults.toml` explains each key, and gives its default.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    // These two are read from each text before the merge, and stand here to be suggested for a misspelling.
    /// The version of the recipe format: 1.
    #[serde(rename = "format")]
    _format: u32,
    /// A preset, a path, or a list of them. Later ones win, and this file wins over all.
    #[serde(rename = "extends")]
    #[schemars(with = "values::OneOrMany")]
    _extends: Option<()>,
    /// A digest of the value of each key at the top.
    #[serde(skip)]
    digests: BTreeMap<String, String>,
    pub name: Option<String>,
    pub year: i32,
    pub seed: u64,
    pub accept_licences: Vec<String>,
    #[schemars(with = "BTreeMap<String, sources::Source>")]
    pub sources: BTreeMap<Spanned<String>, sources::Source>,
    #[schemars(with = "layers::GridSettings")]
    pub grid: Spanned<layers::GridSettings>,
    pub relief: layers::ReliefSettings,
    pub farmland: layers::FarmlandSettings,
    pub rivers: layers::RiverSettings,
    pub vegetation: Vec<TypeRule>,
    #[schemars(with = "cut::Settings")]
    pub cut: Spanned<cut::Settings>,
    pub waters: layers::WaterSettings,
    pub channels: Vec<layers::Stroke>,
    pub isthmuses: Vec<layers::Stroke>,
    pub atoms: cut::grow::AtomSettings,
    pub wastes: cut::grow::WasteSettings,
    pub corridors: cut::grow::CorridorSettings,
    pub sizes: cut::grow::SizeSettings,
    pub merge: cut::merge::MergeSettings,
    pub value: cut::merge::ValueSettings,
    pub painted: cut::painted::PaintedSettings,
    pub borders: cut::BorderSettings,
    #[schemars(with = "Vec<edit::Place>")]
    pub places: Vec<Spanned<edit::Place>>,
    #[schemars(with = "Vec<edit::Edit>")]
    pub edits: Vec<Spanned<edit::Edit>>,
    pub terrain: Vec<TypeRule>,
    pub land_use: Vec<TypeRule>,
    pub people: describe::PeopleSettings,
    pub resources: Vec<Weight>,
    #[schemars(with = "Vec<edit::Override>")]
    pub overrides: Vec<Spanned<edit::Override>>,
    pub links: link::Settings,
    #[schemars(with = "Vec<link::Crossing>")]
    pub straits: Vec<Spanned<link::Crossing>>,
    #[schemars(with = "Vec<link::Crossing>")]
    pub canals: Vec<Spanned<link::Crossing>>,
    #[schemars(with = "Vec<link::Crossing>")]
    pub routes: Vec<Spanned<link::Crossing>>,
    #[schemars(with = "Vec<link::Waterway>")]
    pub waterways: Vec<Spanned<link::Waterway>>,
    #[schemars(with = "Vec<group::Level>")]
    pub levels: Vec<Spanned<group::Level>>,
    #[schemars(with = "Vec<group::Anchor>")]
    pub anchors: Vec<Spanned<group::Anchor>>,
    pub names: name::Settings,
    pub preview: package::PreviewSettings,
}

impl Recipe {
    /// Reads a preset by its name, or a TOML file by its path. Each override is `KEY=VALUE`.
    pub fn load(recipe: &str, overrides: &[String]) -> Result<Self> {
        let home = Home::of(recipe, PathBuf::from(recipe))?;
        let mut texts = Texts::default();
        let checked = load::load(&mut texts, &home, overrides)
            .map(Settings::in_its_year)
            .and_then(|settings| settings.check().map(|()| settings));
        let settings = checked.map_err(|error| texts.locate(error))?;
        let name = match &home {
            Home::Preset(preset) => preset.name.to_owned(),
            Home::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        Ok(Self { name, home, settings, texts })
    }

    /// The preset's name, or the file's without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The recipe's file, unless it is a preset.
    pub fn path(&self) -> Option<&Path> {
        match &self.home {
            Home::Preset(_) => None,
            Home::File(path) => Some(path),
        }
    }

    /// Its own file, those that it extends, and its sources on disk.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let sources = self.settings.sources.values().filter_map(|source| source.path.as_ref());
        let sources = sources.map(|path| self.texts.resolve(path)).filter(|path| path.exists());
        self.texts.files().map(Path::to_owned).chain(sources).collect()
    }
}

impl Settings {
    /// Without the sources that are past their years, or that others replace.
    fn in_its_year(mut self) -> Self {
        self.sources.retain(|_, source| source.until.is_none_or(|until| self.year <= until));
        let replaced: Vec<String> = self.sources.values().flat_map(|source| source.replaces.iter().cloned()).collect();
        self.sources.retain(|name, _| !replaced.contains(name.get_ref()));
        self
    }

    /// The map's own year, and then in order the others whose borders it keeps.
    pub fn years(&self) -> Vec<i32> {
        let others: BTreeSet<i32> = self.atoms.years.iter().copied().filter(|&year| year != self.year).collect();
        [self.year].into_iter().chain(others).collect()
    }

    /// The named straits, canals and routes.
    pub fn crossings(&self) -> [(EdgeKind, &[Spanned<link::Crossing>]); 3] {
        [(EdgeKind::Strait, &self.straits), (EdgeKind::Canal, &self.canals), (EdgeKind::Route, &self.routes)]
    }

    pub fn digest_of(&self, key: &str) -> String {
        self.digests.get(key).cloned().unwrap_or_default()
    }

    /// A digest of the settings that the layers and the cut depend on.
    pub fn digest_for_the_cut(&self) -> String {
        let others =
            if self.cut.get_ref().method == marchland_map::Method::Merge { &[][..] } else { &AFTER_OTHER_CUTS };
        let is_used = |key: &str| !AFTER_ANY_CUT.contains(&key) && !others.contains(&key);
        self.digests.iter().filter(|(key, _)| is_used(key)).map(|(_, digest)| digest.as_str()).collect()
    }

    pub fn has_source(&self, role: sources::Role) -> bool {
        self.sources.iter().any(|(name, source)| source.role(name) == Ok(role))
    }

    /// What no single value can check about itself.
    fn check(&self) -> Result<()> {
        self.sources.iter().try_for_each(|(name, source)| source.check(name, &self.accept_licences))?;
        cut::check(self)?;
        group::check(self)?;
        let mut keys = BTreeSet::new();
        let places = self.places.iter().map(|place| (&place.get_ref().key, place.span()));
        let anchors = self.anchors.iter().map(|anchor| (&anchor.get_ref().key, anchor.span()));
        match places.chain(anchors).find(|(key, _)| !keys.insert(*key)) {
            Some((key, span)) => Err(Error::new(format!("the key `{}` is given twice", &**key)).at(span)),
            None => Ok(()),
        }
    }
}
