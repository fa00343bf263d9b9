//! From a board to its tables: the rows, the links and the groups, each followed by the hand work on it.

use marchland_geo::parallel;
use marchland_package::{File, GridInfo, Manifest, Map, Package};
use marchland_recipe::Result;
use marchland_recipe::tables::Role;

use super::describing::{Measured, Named};
use super::{Boards, Run, lints, plans};
use crate::ids::ByLocation;
use crate::link::{Found, Waypoint};
use crate::memo::Output;
use crate::{group, link, package, record};

pub(super) struct Tables {
    /// With only those files that need neither the tables nor the board.
    pub package: Package,
    pub named: Named,
}

impl Run<'_> {
    pub(super) fn tabulate(&self, boards: &Boards) -> Result<Tables> {
        let (memo, settings, board) = (self.memo, self.settings, boards.last());
        let measured = self.measure(boards)?;
        let (named, found) = parallel::join(|| self.name(boards, &measured), || self.find_links(boards, &measured));
        let (named, found) = (named?, found?);

        memo.begin("records");
        let mut map = self.start_map(&named);
        record::rename(&mut map, board, &settings.edits)?;
        record::apply_overrides(&mut map, board, &settings.overrides)?;

        let waypoints = Output::by_content(map.locations.iter().map(Waypoint::of).collect::<ByLocation<_>>());
        let links = memo.stage("link", (&found, board, &waypoints, &settings.links), link::complete).run()?;
        links.open_corridors(&mut map.locations);

        let members = Output::by_content(group::members(&named.world, &map.locations, &named.namesakes));
        let plan = plans::groups(settings);
        let tiers = memo.stage("group", (&members, &links, board, &self.ground.layers, &plan), group::form).run()?;
        memo.begin("name");
        let hierarchy = group::name_groups(
            &tiers,
            &map.locations,
            &named.world,
            &named.namesakes,
            self.ledger,
            &plan,
            &settings.names,
        );

        memo.begin("records");
        map.edges = parallel::each(&links.edges, Clone::clone);
        map.groups = hierarchy.groups;
        for (location, parent) in map.locations.iter_mut().zip(hierarchy.parents) {
            location.parent = parent;
        }
        link::relink(&mut map, board, &settings.edits)?;
        group::regroup(&mut map, board, &settings.edits)?;
        lints::on_the_map(self.recipe, &map, board, memo)?;

        let mut package = Package::new(map, board.grid.clone(), board.image().clone());
        self.add_files_of_the_ground(&mut package)?;
        Ok(Tables { package, named })
    }

    /// A map that has no edges, groups or hand work yet.
    pub(super) fn start_map(&self, named: &Named) -> Map {
        let settings = self.settings;
        let name = settings.name.as_deref().unwrap_or(self.recipe.name());
        let grid = GridInfo::of(&named.world.board.grid);
        let mut manifest = Manifest::new(name, settings.cut.get_ref().method, settings.year, grid);
        manifest.levels = settings.levels().iter().map(|level| level.key.to_string()).collect();
        let locations = record::join(&named.world, &named.names, &named.identities, &plans::records(settings));
        Map::new(manifest, locations, Vec::new(), Vec::new())
    }

    fn find_links(&self, boards: &Boards, Measured { board, land, .. }: &Measured) -> Result<Output<Found>> {
        let (memo, layers) = (self.memo, &self.ground.layers);
        let gaps = memo.stage("link", (land, layers, &self.settings.links.strait_km), link::find_gaps).stored();
        let plan = plans::links(self.settings);
        let inputs = (&boards.cut, layers, plan.waterways, None::<&Output<_>>);
        let unedited = memo.stage("link", inputs, link::trace_courses).stored();
        let edited = memo.stage("link", (board, layers, plan.waterways, Some(&unedited)), link::trace_courses);
        let courses = if boards.edited.is_some() { &edited } else { &unedited };
        memo.stage("link", (board, courses, board.has_water_locations().then_some(&gaps), &plan), link::find).run()
    }

    fn add_files_of_the_ground(&self, package: &mut Package) -> Result<()> {
        let (memo, layers) = (self.memo, &self.ground.layers);
        let heights = memo.stage("package", (layers,), package::encode_heights).stored();
        let rivers = memo.stage("package", (layers,), package::encode_rivers).stored();
        let has_rivers = self.settings.has_source(Role::Rivers);
        let (heights, rivers) = parallel::join(|| heights.run(), || has_rivers.then(|| rivers.run()).transpose());
        if let Some(heights) = &*heights? {
            package.add("heights.png", heights.clone());
        }
        if let Some(rivers) = rivers? {
            package.add("rivers.json", File::clone(&rivers));
        }
        package.add("CREDITS.md", File::new(self.ground.credits.clone().into()));
        Ok(())
    }
}
