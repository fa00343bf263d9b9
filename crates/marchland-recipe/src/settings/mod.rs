//! All of a recipe's tables, and what none of them can check by itself.

use std::collections::{BTreeMap, BTreeSet};

use marchland_tables::{EdgeKind, Method};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::tables::*;
use crate::values::{Key, OneOrMany};
use crate::{Error, Result, TypeRule, Weight};

mod nature;
mod scenario;

pub use nature::Dial;

/// The most types that a recipe may name. With "unknown" and the glaciers, each has a number of 16 bits.
const MAX_TYPES: usize = 65_000;

/// A Marchland recipe. `presets/defaults.toml` explains each key, and gives its default.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "`presets/defaults.toml` explains every key")]
#[non_exhaustive]
pub struct Settings {
    // These two are read from each text before the merge, and stand here to be suggested for a misspelling.
    /// The version of the recipe format: 1.
    #[serde(rename = "format")]
    _format: u32,
    /// A preset, a path, or a list of them. Later ones win, and this file wins over all.
    #[serde(rename = "extends")]
    #[schemars(with = "OneOrMany")]
    _extends: Option<()>,
    pub name: Option<String>,
    pub year: i32,
    pub seed: u64,
    pub accept_licences: Vec<String>,
    #[schemars(with = "BTreeMap<String, Source>")]
    pub sources: BTreeMap<Spanned<String>, Source>,
    #[schemars(with = "GridSettings")]
    pub grid: Spanned<GridSettings>,
    pub generate: GenerateSettings,
    pub relief: ReliefSettings,
    pub farmland: FarmlandSettings,
    pub rivers: RiverSettings,
    pub vegetation: Vec<TypeRule>,
    #[schemars(with = "CutSettings")]
    pub cut: Spanned<CutSettings>,
    pub waters: WaterSettings,
    pub channels: Vec<Stroke>,
    pub isthmuses: Vec<Stroke>,
    pub atoms: AtomSettings,
    pub wastes: WasteSettings,
    pub corridors: CorridorSettings,
    pub ranges: RangeSettings,
    #[schemars(with = "Vec<Pass>")]
    pub passes: Vec<Spanned<Pass>>,
    pub sizes: SizeSettings,
    pub merge: MergeSettings,
    pub value: ValueSettings,
    pub painted: PaintedSettings,
    pub borders: BorderSettings,
    #[schemars(with = "Vec<Place>")]
    pub places: Vec<Spanned<Place>>,
    #[schemars(with = "Vec<Edit>")]
    pub edits: Vec<Spanned<Edit>>,
    pub terrain: Vec<TypeRule>,
    pub land_use: Vec<TypeRule>,
    pub people: PeopleSettings,
    pub resources: Vec<Weight>,
    #[schemars(with = "Vec<Override>")]
    pub overrides: Vec<Spanned<Override>>,
    pub links: LinkSettings,
    #[schemars(with = "Vec<Crossing>")]
    pub straits: Vec<Spanned<Crossing>>,
    #[schemars(with = "Vec<Crossing>")]
    pub canals: Vec<Spanned<Crossing>>,
    #[schemars(with = "Vec<Crossing>")]
    pub routes: Vec<Spanned<Crossing>>,
    #[schemars(with = "Vec<Waterway>")]
    pub waterways: Vec<Spanned<Waterway>>,
    #[schemars(with = "Vec<Level>")]
    pub levels: Vec<Spanned<Level>>,
    #[schemars(with = "Vec<Anchor>")]
    pub anchors: Vec<Spanned<Anchor>>,
    pub play: PlaySettings,
    #[schemars(with = "Vec<Quota>")]
    pub quotas: Vec<Spanned<Quota>>,
    #[schemars(with = "Vec<Territory>")]
    pub territories: Vec<Spanned<Territory>>,
    #[schemars(with = "Vec<FactionEntry>")]
    pub factions: Vec<Spanned<FactionEntry>>,
    pub realms: RealmSettings,
    #[schemars(with = "StartSettings")]
    pub starts: Spanned<StartSettings>,
    #[schemars(with = "Vec<RoadEntry>")]
    pub roads: Vec<Spanned<RoadEntry>>,
    pub network: NetworkSettings,
    pub names: NameSettings,
    pub preview: PreviewSettings,
}

impl Settings {
    /// Without the sources that are past their years, that others replace, or whose layers are computed.
    pub(crate) fn in_its_year(mut self) -> Self {
        self.sources.retain(|_, source| source.until.is_none_or(|until| self.year <= until));
        let replaced: Vec<String> = self.sources.values().flat_map(|source| source.replaces.iter().cloned()).collect();
        self.sources.retain(|name, _| !replaced.contains(name.get_ref()));
        self.sources.retain(|name, source| !source.role(name).is_ok_and(|role| self.generate.lists(role)));
        self
    }

    /// The map's own year, and then in order the others whose borders it keeps.
    pub fn years(&self) -> Vec<i32> {
        let others: BTreeSet<i32> = self.atoms.years.iter().copied().filter(|&year| year != self.year).collect();
        [self.year].into_iter().chain(others).collect()
    }

    /// The named straits, canals and routes.
    pub fn crossings(&self) -> [(EdgeKind, &[Spanned<Crossing>]); 3] {
        [(EdgeKind::Strait, &self.straits), (EdgeKind::Canal, &self.canals), (EdgeKind::Route, &self.routes)]
    }

    /// The levels of groups that a map of its method has, from the lowest up.
    pub fn levels(&self) -> Vec<&Level> {
        let method = self.cut.get_ref().method;
        let has_method = |level: &&Level| level.methods.as_ref().is_none_or(|methods| methods.contains(&method));
        self.levels.iter().map(Spanned::get_ref).filter(has_method).collect()
    }

    /// Whether some regions are given, by entries or by a column of the units.
    pub fn has_territories(&self) -> bool {
        !self.territories.is_empty() || self.sources.values().any(|source| source.fields.contains_key("territory"))
    }

    /// Whether any source has a role.
    pub fn has_source(&self, role: Role) -> bool {
        self.sources.iter().any(|(name, source)| source.role(name) == Ok(role))
    }

    /// Whether a package or a mod stands for all other sources.
    pub fn starts_from_whole_map(&self) -> bool {
        self.sources.iter().any(|(name, source)| source.role(name).is_ok_and(Role::is_whole_map))
    }

    pub(crate) fn check(&self) -> Result<()> {
        for (name, source) in &self.sources {
            source.check(name, &self.accept_licences)?;
        }
        self.check_nature()?;
        self.check_method()?;
        self.check_levels()?;
        self.check_keys()?;
        self.check_types()?;
        self.check_scenario()?;
        self.rivers.check()
    }

    /// The method has what it needs.
    fn check_method(&self) -> Result<()> {
        let (cut, span) = (self.cut.get_ref(), self.cut.span());
        if self.starts_from_whole_map() {
            return Ok(());
        }
        if cut.land.is_none() && cut.method != Method::Painted && !self.has_territories() {
            let error = Error::new("the key `cut.land` is missing").at(span);
            return Err(error.hint("say how many land locations to aim for"));
        }
        let role = cut.role();
        if !self.has_layer(role) {
            let error = Error::new(format!("the method `{}` needs a source of `{role}`", cut.method)).at(span);
            return Err(error.hint(format!(
                "add a table [sources.{role}], or start from a preset, as in `extends = \"invented\"`"
            )));
        }
        Ok(())
    }

    /// Each level's counts can be met, and every anchor is of a level that the map has.
    fn check_levels(&self) -> Result<()> {
        for entry in &self.levels {
            let Level { key, least, most, by, .. } = entry.get_ref();
            if least > most && by.is_none() {
                let message = format!("the groups of `{key}` cannot have at least {least} members and at most {most}");
                return Err(Error::new(message).at(entry.span()).hint("lower `least`, or raise `most`"));
            }
        }
        let names: Vec<&str> = self.levels().into_iter().map(|level| &*level.key).collect();
        for entry in &self.anchors {
            let Anchor { level, optional, points, territories, .. } = entry.get_ref();
            let known = || self.territories.iter().map(|territory| &*territory.get_ref().key);
            if let Some(key) = territories.iter().find(|key| !optional && known().all(|other| other != &***key)) {
                return Err(Error::new(format!("there is no territory `{key}`"))
                    .at(entry.span())
                    .suggest(key, known()));
            } else if points.is_empty() && territories.is_empty() && !optional {
                return Err(Error::new("an anchor needs `points` or `territories`").at(entry.span()));
            }
            if !optional && !names.contains(&level.as_str()) {
                let error = Error::new(format!("this map has no level `{level}`")).at(entry.span());
                return Err(error.suggest(level, names));
            }
        }
        Ok(())
    }

    /// Places, territories and anchors share one set of keys.
    fn check_keys(&self) -> Result<()> {
        let places = self.places.iter().map(|place| (&place.get_ref().key, place.span()));
        let anchors = self.anchors.iter().map(|anchor| (&anchor.get_ref().key, anchor.span()));
        let territories = self.territories.iter().map(|territory| (&territory.get_ref().key, territory.span()));
        refuse_repeats(places.chain(territories).chain(anchors))
    }

    fn check_types(&self) -> Result<()> {
        let mut types: BTreeSet<&str> = self.vegetation.iter().map(TypeRule::name).collect();
        for source in self.sources.values() {
            types.extend(source.legend.keys().chain(source.colours.keys()).map(String::as_str));
        }
        if types.len() > MAX_TYPES {
            let message = format!("the recipe names {} types, which is past the limit of {MAX_TYPES}", types.len());
            return Err(Error::new(message).hint("give several numbers or colours one name"));
        }
        Ok(())
    }
}

fn refuse_repeats<'a>(mut keys: impl Iterator<Item = (&'a Key, std::ops::Range<usize>)>) -> Result<()> {
    let mut seen = BTreeSet::new();
    match keys.find(|(key, _)| !seen.insert(*key)) {
        Some((key, span)) => Err(Error::new(format!("the key `{key}` is given twice")).at(span)),
        None => Ok(()),
    }
}
