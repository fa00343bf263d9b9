//! From the cut to the tables: the cut is described, the hand work is done on it, and what that has changed is measured.

use std::collections::BTreeMap;

use marchland_geo::parallel;
use marchland_package::{File, GridInfo, Manifest, Map, Method, Package};
use marchland_recipe::tables::Role;
use marchland_recipe::{Error, Result};

use super::describing::{Bordered, Grouped, Known, Linked, Measured, Named};
use super::packing::Files;
use super::shipping::Shipped;
use super::starting::Started;
use super::{Run, lints, plans};
use crate::cut::Board;
use crate::group::Tree;
use crate::hand::{self, Base, Bench, HandPlan};
use crate::host::Event;
use crate::ledger::{Deeds, Draft, Entry};
use crate::link::{self, Waypoint};
use crate::measure::World;
use crate::memo::Output;
use crate::name::{KeyPlan, Namer};
use crate::package;
use crate::record::{self, Inheritance, Title};

pub(super) struct Tables {
    /// With only those files that need neither the tables nor the board.
    pub package: Package,
    /// After the hand work.
    pub board: Output<Board>,
    pub world: Output<World>,
    /// If they have been encoded meanwhile.
    pub images: Option<Files>,
    pub started: Started,
    /// What the ledger lacks.
    pub births: Vec<Entry>,
    pub deeds: Deeds,
    pub is_new_cut: bool,
}

/// The map with no hand work.
struct Described {
    measured: Measured,
    bordered: Bordered,
    known: Known,
    named: Named,
    grouped: Grouped,
}

impl<'a> Run<'a> {
    pub(super) fn tabulate(&self, cut: &Output<Board>) -> Result<Tables> {
        let (settings, ledger) = (self.settings, self.ledger);
        let key_plan = plans::keys(settings);
        let (described, linked) = self.describe(cut, &key_plan)?;
        let named = &described.named;
        // Keying the groups is one thread's work, so the heights and the rivers are written meanwhile.
        let ground_files = || (self.encode_heights(), self.encode_rivers());
        let (planted, (heights, rivers)) = parallel::join(|| self.plant_tree(cut, &described, &key_plan), ground_files);
        let (tree, group_births) = planted?;
        let births = [&named.keyed.births[..], &group_births];
        let is_new_cut = !named.keyed.births.is_empty();

        self.memo.begin("hand work");
        let is_recut = is_new_cut && !ledger.entries().is_empty();
        let script = hand::read_script(self.recipe.hand_work(), ledger, is_recut, &cut.grid, self.own_width());
        let base = self.base(&described, &key_plan);
        let mut bench = Bench::new(&base, &script, tree, Draft::new(ledger, &births));
        let edited = bench.work()?;

        let board = edited.as_ref().unwrap_or(cut);
        let (world, bordered) = match &edited {
            Some(edited) => self.describe_again(edited, &described)?,
            None => (described.known.populated.whole.clone(), described.bordered.clone()),
        };
        self.memo.begin("records");
        let mut map = self.blank_map(board);
        let shipped = self.ground.shipped();
        let descent = shipped.map(|shipped| self.descent(shipped, board)).transpose()?;
        let inheritance = shipped.zip(descent.as_deref()).map(|(shipped, descent)| Inheritance {
            map: &shipped.package.map,
            sites: &described.measured.sites,
            descent,
        });
        bench.tabulate(&mut map, &world, &plans::records(settings, &described.measured.sites, inheritance))?;
        let has_realms_to_keep = *settings.realms.count > 0 && !script.is_empty() && shipped.is_none();
        let as_cut = has_realms_to_keep.then(|| self.as_cut(cut, &described, &linked));
        let waypoints = map.locations.iter().map(Waypoint::of).collect();
        let links = self.link(board, &bordered, waypoints, edited.is_none().then_some(linked))?.links;
        links.open_corridors(&mut map.locations);
        map.edges = parallel::each(&links.edges, Clone::clone);
        link::name_passes(&mut map, board);
        let added_links = bench.relink(&mut map, board);
        bench.close_borders(&mut map, board);
        // What hand work has got wrong is told first, since it may be the cause.
        let started = self.start(&mut map, as_cut.as_ref(), &world, &mut bench);

        let tell = |warning: Error| self.host.report(Event::Unmet(&self.recipe.locate(warning)));
        let (made, deeds) = bench.close(tell)?;
        let started = started?;
        lints::on_the_map(self.recipe, &map, &world, &added_links, self.memo)?;
        lints::on_keyed_names(&self.ground.keyed_names, &map, ledger, self.memo);

        let mut package = Package::new(map, board.grid.clone(), board.image().clone());
        match shipped {
            Some(shipped) => shipped.add_files_of_the_ground(&mut package)?,
            None => {
                let credits = Some(File::new(self.ground.credits.clone().into()));
                for (name, file) in [("heights.png", heights?), ("rivers.json", rivers?), ("CREDITS.md", credits)] {
                    file.into_iter().for_each(|file| package.add(name, file));
                }
            }
        }
        let births = births.into_iter().flatten().cloned().chain(made).collect();
        Ok(Tables { package, board: board.clone(), world, images: None, started, births, deeds, is_new_cut })
    }

    fn describe(&self, cut: &Output<Board>, key_plan: &KeyPlan) -> Result<(Described, Linked)> {
        let measured = self.measure(cut, None)?;
        let links = || {
            let bordered = self.find_borders(&measured, None)?;
            let waypoints = measured.sites.map(|_, site| Waypoint::of_site(site));
            Result::<_>::Ok((self.link(cut, &bordered, waypoints, None)?, bordered))
        };
        // Much of each of these is one thread's work, so they go in pairs.
        let (known, links) = parallel::join(|| self.identify(&measured), links);
        let (known, (linked, bordered)) = (known?, links?);
        let (named, grouped) =
            parallel::join(|| self.name(cut, &known, key_plan), || self.group(cut, &known, &linked.links));
        Ok((Described { measured, bordered, known, named: named?, grouped: grouped? }, linked))
    }

    /// The rows and edges that the map would have with no hand work.
    fn as_cut(&self, cut: &Board, Described { measured, known, named, .. }: &Described, linked: &Linked) -> Map {
        let title = |id| {
            let identity = &named.keyed.identities[id];
            Title { key: &identity.key, serial: identity.serial, name: &named.names[id].text, homeland: None }
        };
        let mut map = self.blank_map(cut);
        let plan = plans::records(self.settings, &measured.sites, None);
        map.locations = record::join(&known.populated.whole, title, &plan);
        linked.links.open_corridors(&mut map.locations);
        map.edges.clone_from(&linked.links.edges);
        map
    }

    /// The groups that hand work starts from, and the rows that the ledger lacks for them.
    fn plant_tree(
        &self,
        cut: &Output<Board>,
        Described { known, named, grouped: Grouped { members, tiers }, .. }: &Described,
        key_plan: &KeyPlan,
    ) -> Result<(Tree<'a>, Vec<Entry>)> {
        if let Some(Shipped { package, levels, .. }) = self.ground.shipped() {
            return Ok((
                Tree::of_package(&package.map, members, levels.iter().collect(), &self.ground.layers),
                Vec::new(),
            ));
        }
        let (headings, keys) = self.name_groups(cut, tiers, (known, named), key_plan)?;
        let tree = Tree::new(tiers, &headings, &keys, members, self.settings.levels(), &self.ground.layers);
        Ok((tree, keys.births.clone()))
    }

    fn describe_again(&self, edited: &Output<Board>, cut: &Described) -> Result<(Output<World>, Bordered)> {
        let measured = self.measure(edited, Some(&cut.measured))?;
        let (populated, bordered) =
            parallel::join(|| self.populate(&measured), || self.find_borders(&measured, Some(&cut.bordered)));
        Ok((populated?.whole, bordered?))
    }

    fn base<'b>(&'b self, Described { measured, known, named, .. }: &'b Described, keys: &'b KeyPlan) -> Base<'b> {
        let (settings, ground) = (self.settings, self.ground);
        let namer = Namer {
            world: &known.populated.whole,
            namesakes: &known.namesakes,
            gazetteer: &ground.gazetteer,
            names: &named.names,
            plan: plans::names(settings),
        };
        let plan = HandPlan {
            places: plans::places(settings),
            keys,
            groups: plans::groups(settings),
            city_people: settings.sizes.city_people,
            counts_on: settings.cut.get_ref().method == Method::Painted,
            factions: settings.factions.iter().filter_map(|faction| faction.get_ref().name.as_deref()).collect(),
        };
        Base {
            memo: self.memo,
            canvas: &ground.canvas,
            towns: &ground.towns,
            costs: self.costs,
            board: &measured.board,
            landings: &known.populated.landings,
            tokens: &known.tokens,
            keyed: &named.keyed,
            namer,
            keyed_names: &ground.keyed_names,
            ledger: self.ledger,
            plan,
        }
    }

    /// The width that a flat grid has without `--set`.
    fn own_width(&self) -> u32 {
        let grid = &self.ground.canvas.grid;
        let Some(own) = self.recipe.grid_before_overrides() else { return grid.width };
        let natural = || {
            grid.km_per_unit()
                .map(|km| (f64::from(grid.width) * km / *self.settings.grid.get_ref().km_per_pixel).round() as u32)
        };
        own.width.map(|width| *width).or_else(natural).filter(|&width| width > 0).unwrap_or(grid.width)
    }

    fn blank_map(&self, board: &Board) -> Map {
        if let Some(shipped) = self.ground.shipped() {
            return Map::new(shipped.manifest(self.recipe), Vec::new(), Vec::new(), Vec::new());
        }
        let settings = self.settings;
        let name = settings.name.as_deref().unwrap_or(self.recipe.name());
        let mut manifest = Manifest::new(name, settings.cut.get_ref().method, settings.year, GridInfo::of(&board.grid));
        manifest.is_political = settings.has_realms() && !plans::shows_nature(settings);
        manifest.levels = settings.levels().iter().map(|level| level.key.to_string()).collect();
        manifest.columns = record::column_types(BTreeMap::new(), record::own_values(&settings.overrides));
        Map::new(manifest, Vec::new(), Vec::new(), Vec::new())
    }

    /// A package that the map starts from has its own.
    fn encode_heights(&self) -> Result<Option<File>> {
        let heights = self.memo.stage("package", (&self.ground.layers,), package::encode_heights).stored();
        let heights = self.ground.shipped().is_none().then(|| heights.run()).transpose()?;
        Ok(heights.and_then(|file| Option::clone(&file)))
    }

    fn encode_rivers(&self) -> Result<Option<File>> {
        let rivers = self.memo.stage("package", (&self.ground.layers,), package::encode_rivers).stored();
        let is_wanted = self.ground.shipped().is_none() && self.settings.has_layer(Role::Rivers);
        Ok(is_wanted.then(|| rivers.run()).transpose()?.map(|file| File::clone(&file)))
    }
}
