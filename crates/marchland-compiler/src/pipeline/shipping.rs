//! A map that starts from a package: where what the package has takes the place of what a stage would make.

use marchland_package::{File, Manifest, Package};
use marchland_recipe::tables::Level;
use marchland_recipe::{Error, Recipe, Result};

use super::Run;
use super::packing::Files;
use crate::cut::Board;
use crate::ledger::Ledger;
use crate::link::{self, Found, Gaps};
use crate::measure::Descent;
use crate::memo::{ByValue, Memo, Output, Stage};
use crate::package::{Edition, Original};
use crate::record;

/// The files that no hand work changes.
const OF_THE_GROUND: [&str; 3] = ["heights.png", "rivers.json", "CREDITS.md"];
const SHAPES: &str = "locations.topojson";

/// The package that a recipe starts from.
pub(super) struct Shipped {
    pub package: Output<Package>,
    pub board: Output<Board>,
    /// From the lowest up.
    pub levels: Vec<Level>,
}

impl Shipped {
    /// A level follows the rules of the recipe's with the same key, if there is one. A mod's have no rules.
    pub fn new(package: Output<Package>, board: Output<Board>, recipe: &Recipe) -> Result<Self> {
        let (keys, settings) = (&package.map.manifest.levels, recipe.settings());
        let mut own = settings.levels.iter().filter(|level| recipe.is_own(level.span()));
        if let Some(level) = own.find(|level| !keys.iter().any(|key| *key == *level.get_ref().key)) {
            let key = &level.get_ref().key;
            let error = Error::new(format!("the package has no level `{key}`, and none can be added")).at(level.span());
            return Err(error.suggest(key, keys.iter().map(String::as_str)));
        }
        let rules = if package.map.manifest.is_of_mod() { Vec::new() } else { settings.levels() };
        let level = |key: &String| match rules.iter().copied().find(|level| *level.key == **key) {
            Some(level) => Ok(level.clone()),
            None => serde_json::from_value(serde_json::json!({ "key": key })).map_err(Error::new),
        };
        Ok(Self { levels: keys.iter().map(level).collect::<Result<_>>()?, package, board })
    }

    /// Hand work is done on a ledger that has the package's keys already, in the first build as in any other.
    pub fn enter(&self, ledger: &Ledger, memo: &Memo) -> Result<Output<Option<Ledger>>> {
        memo.stage("keys", (ledger, &self.package), Ledger::with_package).run()
    }

    pub fn manifest(&self, recipe: &Recipe) -> Manifest {
        let (map, settings) = (&self.package.map, recipe.settings());
        let mut manifest = map.manifest.clone();
        manifest.name = settings.name.clone().unwrap_or(manifest.name);
        let own = |column: &str| (column.to_owned(), map.manifest.columns.get(column).copied().unwrap_or_default());
        manifest.columns = record::column_types(
            map.extra_columns().into_iter().map(own).collect(),
            record::own_values(&settings.overrides),
        );
        manifest.is_political |= settings.has_realms();
        manifest
    }

    pub fn add_files_of_the_ground(&self, package: &mut Package) -> Result<()> {
        for name in OF_THE_GROUND.into_iter().filter(|name| self.has(name)) {
            package.add(name, self.package.load(name)?);
        }
        Ok(())
    }

    fn has(&self, name: &str) -> bool {
        self.package.map.manifest.files.contains_key(name)
    }
}

impl<'a> Run<'a> {
    pub(super) fn descent(&self, shipped: &Shipped, board: &Output<Board>) -> Result<Output<Descent>> {
        self.memo.stage("measure", (&shipped.board, board), Descent::trace).run()
    }

    /// `found` has no straits but the recipe's own.
    pub(super) fn inherit_links(
        &self,
        shipped: &Shipped,
        board: &Output<Board>,
        found: &Output<Found>,
        gaps: Option<&Stage<Gaps>>,
    ) -> Result<Output<Found>> {
        let descent = self.descent(shipped, board)?;
        let inputs = (found, &shipped.package, &shipped.board, board, &descent, gaps.filter(|_| descent.moves_coast));
        self.memo.stage("link", inputs, link::inherit).run()
    }

    /// The package's own shapes, if they still serve. Tracing them again would move them by a little.
    pub(super) fn shapes_as_shipped(&self, board: &Output<Board>) -> Result<Option<File>> {
        match self.ground.shipped().filter(|shipped| shipped.has(SHAPES)) {
            Some(shipped) if self.descent(shipped, board)?.is_as_it_was() => Ok(Some(shipped.package.load(SHAPES)?)),
            _ => Ok(None),
        }
    }

    pub(super) fn retouch(&self, shipped: &Shipped, after: &Edition) -> Result<Files> {
        let (layers, settings) = (&self.ground.layers, &self.settings.preview);
        let is_bare = layers.heights.is_none() && layers.vegetation.names.len() < 2;
        let was_political = is_bare || !after.board.is_fine_grained() || shipped.package.map.manifest.is_political;
        let pictures = [
            ("preview.png", [was_political, was_political || after.map.manifest.is_political]),
            ("political.png", [true; 2]),
        ];
        let roads = shipped.package.has_network().then(|| shipped.package.roads()).transpose()?;
        let mut files = Files::new();
        for (name, is_political) in pictures.into_iter().filter(|(name, _)| shipped.has(name)) {
            let original = self.memo.stage("preview", (&shipped.package, ByValue(name)), Original::read).run()?;
            let bands = self.memo.parts("preview", (&original, layers, settings));
            let before = Edition { map: &shipped.package.map, board: &shipped.board, roads: roads.as_deref() };
            files.push((name.into(), original.retouched([&before, after], layers, is_political, settings, &bands)));
        }
        Ok(files)
    }
}
