//! From a board to its measures, people, names and keys.
//!
//! What depends on one location alone is worked out for the board as it was cut, and then again only for the
//! locations that edits have changed.

use std::sync::Arc;

use marchland_geo::parallel;
use marchland_recipe::Result;

use super::{Boards, Run, plans};
use crate::cut::Board;
use crate::ids::ByLocation;
use crate::measure::{self, LandMask, Measures, Population, Site, World};
use crate::memo::{Output, Shared};
use crate::name::{self, Identity, Name, Namesakes};

pub(super) type People = ByLocation<Option<Population>>;

pub(super) struct Measured {
    pub board: Output<Board>,
    /// Of the board as it was cut, and as it is.
    unedited: Output<ByLocation<Arc<Measures>>>,
    measures: Output<ByLocation<Arc<Measures>>>,
    pub sites: Output<ByLocation<Site>>,
    /// Known by its content, since few edits move a coast.
    pub land: Output<LandMask>,
}

pub(super) struct Populated {
    pub people: Output<People>,
    pub whole: Output<World>,
}

pub(super) struct Named {
    pub world: Output<World>,
    pub namesakes: Output<Namesakes>,
    pub names: Output<ByLocation<Name>>,
    pub identities: Output<ByLocation<Identity>>,
}

impl Run<'_> {
    pub(super) fn measure(&self, boards: &Boards) -> Result<Measured> {
        let (memo, layers, towns) = (self.memo, &self.ground.layers, &self.ground.towns);
        let board = boards.last().clone();
        let sites = || {
            let unedited = memo
                .stage("measure", (&boards.cut, layers, towns, None::<&Output<_>>), measure::measure)
                .stored()
                .run()?;
            let measures = match &boards.edited {
                Some(edited) => {
                    memo.stage("measure", (edited, layers, towns, Some(&unedited)), measure::measure).run()?
                }
                None => unedited.clone(),
            };
            let plan = plans::types(self.settings);
            let sites = memo.stage("measure", (&board, &measures, layers, &plan), measure::classify).run()?;
            Result::<_>::Ok((unedited, measures, sites))
        };
        let land = || memo.stage("measure", (&board,), LandMask::of).run().map(|land| land.known_by_content());
        let (sites, land) = parallel::join(sites, land);
        let (unedited, measures, sites) = sites?;
        Ok(Measured { board, unedited, measures, sites, land: land? })
    }

    pub(super) fn populate(&self, Measured { board, sites, land, .. }: &Measured) -> Result<Populated> {
        let (memo, ground, settings) = (self.memo, self.ground, &self.settings.people);
        let inputs = (land, &ground.towns, &ground.canvas, &settings.offshore_km);
        let landings = memo.stage("people", inputs, measure::find_landings).stored();
        let homes = memo.stage("people", (board, &landings, &ground.towns), measure::house).run()?;
        let inputs = (sites, &homes, &ground.towns, &ground.census, &ground.layers, settings);
        let people = memo.stage("people", inputs, measure::populate).run()?;

        let parts = (
            Shared(&ground.layers),
            Shared(&ground.towns),
            Shared(board),
            Shared(sites),
            Shared(&homes),
            Shared(&people),
        );
        let whole = memo.stage("people", parts, World::gather).run()?;
        Ok(Populated { people, whole })
    }

    pub(super) fn find_namesakes(
        &self,
        boards: &Boards,
        measured: &Measured,
        world: &Output<World>,
    ) -> Result<Output<Namesakes>> {
        let (memo, gazetteer) = (self.memo, &self.ground.gazetteer);
        let inputs = (&boards.cut, &measured.unedited, gazetteer, None::<&Output<_>>);
        let unedited = memo.stage("name", inputs, name::find_expanses).stored();
        let inputs = (&measured.board, &measured.measures, gazetteer, Some(&unedited));
        let edited = memo.stage("name", inputs, name::find_expanses);
        let expanses = if boards.edited.is_some() { &edited } else { &unedited };
        memo.stage("name", (world, expanses, gazetteer, &self.settings.names), Namesakes::find).run()
    }

    pub(super) fn name(&self, boards: &Boards, measured: &Measured) -> Result<Named> {
        let (memo, ground, ledger) = (self.memo, self.ground, self.ledger);
        let surroundings = || {
            let world = self.populate(measured)?.whole;
            Result::<_>::Ok((self.find_namesakes(boards, measured, &world)?, world))
        };
        let heirs = || memo.stage("keys", (&measured.board, &ground.towns, ledger), name::find_heirs).run();
        let (surroundings, heirs) = parallel::join(surroundings, heirs);
        let ((namesakes, world), heirs) = (surroundings?, heirs?);

        let is_invented = ground.layers.is_drawn || !ground.gazetteer.stock.is_empty();
        let old_names = memo.stage("name", (&heirs, ledger), name::old_names);
        let plan = plans::names(self.settings);
        let inputs = (&world, &namesakes, &ground.gazetteer, is_invented.then_some(&old_names), &plan);
        let names = memo.stage("name", inputs, name::name_locations).run()?;

        let own_keys = plans::own_keys(self.settings);
        let identities = memo.stage("keys", (&world, &names, &heirs, ledger, &own_keys), name::give_keys).run()?;
        Ok(Named { world, namesakes, names, identities })
    }
}
