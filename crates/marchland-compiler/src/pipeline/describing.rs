//! From a board to its measures, people and links, and for the cut to its names, keys and groups.
//!
//! What depends on one location alone is worked out for the cut, and then again only for the locations that edits have
//! changed.

use std::sync::Arc;

use marchland_geo::parallel;
use marchland_recipe::Result;

use super::shipping::Shipped;
use super::{Run, plans};
use crate::cut::Board;
use crate::group::{self, GroupKeys, Headings, Member, Tier};
use crate::ids::ByLocation;
use crate::link::{self, Courses, Found, Links, Waypoint};
use crate::measure::{self, LandMask, Landings, Measures, Population, Site, World};
use crate::memo::{Output, Shared, WithLog};
use crate::name::{self, KeyPlan, Keyed, Name, Namesakes, Token};

pub(super) type People = ByLocation<Option<Population>>;

#[derive(Clone)]
pub(super) struct Measured {
    pub board: Output<Board>,
    measures: Output<ByLocation<Arc<Measures>>>,
    pub sites: Output<ByLocation<Site>>,
    /// Known by its content, since few edits move a coast.
    land: Output<LandMask>,
}

#[derive(Clone)]
pub(super) struct Populated {
    pub people: Output<People>,
    pub landings: Output<Landings>,
    pub whole: Output<World>,
}

/// The edges that follow from a board alone.
#[derive(Clone)]
pub(super) struct Bordered {
    courses: Output<Courses>,
    found: Output<Found>,
}

pub(super) struct Linked {
    waypoints: Output<ByLocation<Waypoint>>,
    pub links: Output<Links>,
}

/// What the locations are named and keyed from.
pub(super) struct Known {
    pub populated: Populated,
    pub namesakes: Output<Namesakes>,
    pub tokens: Output<ByLocation<Token>>,
}

pub(super) struct Named {
    pub names: Output<ByLocation<Name>>,
    pub keyed: Output<Keyed>,
}

pub(super) struct Grouped {
    pub members: Output<ByLocation<Member>>,
    /// There are none if a package has the groups.
    pub tiers: Output<Vec<Tier>>,
}

impl Run<'_> {
    /// `cut` is given for an edited board.
    pub(super) fn measure(&self, board: &Output<Board>, cut: Option<&Measured>) -> Result<Measured> {
        let (memo, layers, towns) = (self.memo, &self.ground.layers, &self.ground.listed_towns);
        let sites = || {
            let measures =
                memo.stage("measure", (board, layers, towns, cut.map(|cut| &cut.measures)), measure::measure);
            let measures = measures.stored_if(cut.is_none()).run()?;
            let plan = plans::types(self.settings);
            let sites = memo.stage("measure", (board, &measures, layers, &plan), measure::classify).run()?;
            Result::<_>::Ok((measures, sites))
        };
        let land = || memo.stage("measure", (board,), LandMask::of).run().map(|land| land.known_by_content());
        let (sites, land) = parallel::join(sites, land);
        let (measures, sites) = sites?;
        Ok(Measured { board: board.clone(), measures, sites, land: land? })
    }

    pub(super) fn populate(&self, Measured { board, sites, land, .. }: &Measured) -> Result<Populated> {
        let (memo, ground, settings) = (self.memo, self.ground, &self.settings.people);
        let inputs = (land, &ground.towns, &ground.canvas, &settings.offshore_km);
        let landings = memo.stage("people", inputs, measure::find_landings).stored().run()?;
        let homes = memo.stage("people", (board, &landings, &ground.towns), measure::house).run()?;
        let inputs = (sites, &homes, &ground.towns, &ground.census, &ground.layers, settings);
        let people = match ground.shipped().filter(|shipped| shipped.board.is_same_as(board)) {
            Some(shipped) => memo.stage("people", (&shipped.package,), measure::people_as_shipped).run()?,
            None => memo.stage("people", inputs, measure::populate).stored().run()?,
        };

        let parts = (
            Shared(&ground.layers),
            Shared(&ground.towns),
            Shared(board),
            Shared(sites),
            Shared(&homes),
            Shared(&people),
        );
        let whole = memo.stage("people", parts, World::gather).run()?;
        Ok(Populated { people, landings, whole })
    }

    pub(super) fn find_namesakes(&self, measured: &Measured, world: &Output<World>) -> Result<Output<Namesakes>> {
        let (memo, gazetteer) = (self.memo, &self.ground.gazetteer);
        let expanses =
            memo.stage("name", (&measured.board, &measured.measures, gazetteer), name::find_expanses).stored();
        memo.stage("name", (world, &expanses, gazetteer, &plans::names(self.settings)), Namesakes::find).run()
    }

    pub(super) fn identify(&self, measured: &Measured) -> Result<Known> {
        let (memo, populated) = (self.memo, self.populate(measured)?);
        let world = &populated.whole;
        let tokens = || memo.stage("keys", (world, &self.settings.sizes.city_people), name::find_tokens).run();
        let (namesakes, tokens) = parallel::join(|| self.find_namesakes(measured, world), tokens);
        Ok(Known { namesakes: namesakes?, tokens: tokens?, populated })
    }

    pub(super) fn name(
        &self,
        board: &Output<Board>,
        Known { populated, namesakes, tokens }: &Known,
        key_plan: &KeyPlan,
    ) -> Result<Named> {
        let (memo, ground, ledger, world) = (self.memo, self.ground, self.ledger, &populated.whole);
        if let Some(Shipped { package, .. }) = ground.shipped() {
            let names = memo.stage("name", (package,), name::shipped::names).run()?;
            return Ok(Named { names, keyed: memo.stage("keys", (package,), name::shipped::keys).run()? });
        }
        let inputs = (board, tokens, ledger, &key_plan.anchors[..], &key_plan.planet);
        let heirs = &memo.stage("keys", inputs, name::find_heirs).run()?;
        let old_names = || memo.stage("name", (heirs, ledger), name::old_names).run().map(|it| it.known_by_content());
        let old_names = name::is_invented(&ground.layers, &ground.gazetteer).then(old_names).transpose()?;
        let plan = plans::names(self.settings);
        let inputs = (world, namesakes, &ground.gazetteer, old_names.as_ref(), &plan);
        let names = memo.stage("name", inputs, name::name_locations).stored().run()?;

        let inputs = (world, &names, tokens, heirs, ledger, key_plan, WithLog);
        let keyed = memo.stage("keys", inputs, name::give_keys).run()?;
        Ok(Named { names, keyed })
    }

    /// `cut` is given for an edited board.
    pub(super) fn find_borders(
        &self,
        Measured { board, land, .. }: &Measured,
        cut: Option<&Bordered>,
    ) -> Result<Bordered> {
        let (memo, layers) = (self.memo, &self.ground.layers);
        let gaps = memo.stage("link", (land, layers, &self.settings.links.strait_km), link::find_gaps).stored();
        let plan = plans::links(self.settings);
        let inputs = (board, layers, plan.waterways, cut.map(|cut| &cut.courses));
        let courses = memo.stage("link", inputs, link::trace_courses).stored_if(cut.is_none()).run()?;
        let gaps = board.has_water_locations().then_some(&gaps);
        let find = |gaps| memo.stage("link", (board, &courses, gaps, &plan), link::find).run();
        let found = match self.ground.shipped() {
            Some(shipped) => self.inherit_links(shipped, board, &find(None)?, gaps)?,
            None => find(gaps)?,
        };
        Ok(Bordered { courses, found })
    }

    /// `earlier` is of the same board, and serves if nothing has become passable or impassable since.
    pub(super) fn link(
        &self,
        board: &Output<Board>,
        bordered: &Bordered,
        waypoints: ByLocation<Waypoint>,
        earlier: Option<Linked>,
    ) -> Result<Linked> {
        let waypoints = Output::by_content(waypoints);
        if let Some(earlier) = earlier.filter(|earlier| earlier.waypoints.is_same_as(&waypoints)) {
            return Ok(earlier);
        }
        let mut settings = self.settings.links.clone();
        if self.ground.shipped().is_some() {
            // A package has its routes, and gets more only to join up what hand work has cut off.
            settings.routes = 0;
        }
        let inputs = (&bordered.found, board, &waypoints, &settings);
        let links = self.memo.stage("link", inputs, link::complete).run()?;
        Ok(Linked { waypoints, links })
    }

    pub(super) fn group(&self, board: &Output<Board>, known: &Known, links: &Output<Links>) -> Result<Grouped> {
        let (memo, plan) = (self.memo, plans::groups(self.settings));
        let inputs = (&known.populated.whole, links, &known.namesakes, &plan);
        let members = memo.stage("group", inputs, group::members).stored().run()?;
        let inputs = (&members, links, board, &self.ground.layers, &plan);
        let tiers = match self.ground.shipped() {
            Some(_) => memo.stage("group", (&members,), |_| Ok(Vec::new())).run()?,
            None => memo.stage("group", inputs, group::form).stored().run()?,
        };
        Ok(Grouped { members, tiers })
    }

    pub(super) fn name_groups(
        &self,
        board: &Output<Board>,
        tiers: &Output<Vec<Tier>>,
        (known, named): (&Known, &Named),
        key_plan: &KeyPlan,
    ) -> Result<(Output<Headings>, Output<GroupKeys>)> {
        let (plan, name_plan) = (plans::groups(self.settings), plans::names(self.settings));
        let inputs = (tiers, &known.populated.whole, &named.names, &known.namesakes, &plan, &name_plan);
        let headings = self.memo.stage("name", inputs, group::name_groups).stored().run()?;
        let inputs = (tiers, &headings, board, &known.tokens, &named.keyed, self.ledger, key_plan);
        let keys = self.memo.stage("keys", inputs, group::key_groups).run()?;
        Ok((headings, keys))
    }
}
