//! From the finished rows and edges to the start of a game.

use marchland_geo::parallel;
use marchland_package::{Map, Road};
use marchland_recipe::Result;

use super::{Run, plans};
use crate::hand::Bench;
use crate::ledger::Banner;
use crate::measure::World;
use crate::scenario::{self, Realms};

/// What the scenario gives beside the tables.
pub(super) struct Started {
    /// Without their courses as yet.
    pub roads: Vec<Road>,
    pub banners: Vec<Banner>,
}

impl Run<'_> {
    pub(super) fn start(&self, map: &mut Map, cut: Option<&Map>, world: &World, bench: &mut Bench) -> Result<Started> {
        let (memo, board) = (self.memo, &world.board);
        let plan = plans::scenario(self.settings, self.ground.shipped().map(|shipped| &*shipped.package));
        memo.begin("factions");
        let stated = bench.statements(board);
        let realms = Realms::share(map, cut, &stated, world, self.ledger, &plan, memo)?;
        bench.amend_by_faction(map, world);
        let banners = realms.found(map)?;
        if self.settings.has_realms() {
            bench.follow_owners(map, board);
        }

        memo.begin("roads");
        marchland_scenario::shores::complete(map, board.image(), &board.grid);
        let (network, harbours) = parallel::join(
            || scenario::find_roads(map, &stated.itineraries, world, &plan),
            || scenario::find_ports(map, world, &plan),
        );
        let roads = scenario::lay_roads(map, network?);
        scenario::open_ports(map, harbours, memo);
        Ok(Started { roads, banners })
    }
}
