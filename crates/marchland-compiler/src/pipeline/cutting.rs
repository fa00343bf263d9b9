//! From the layers to the board as it is cut, by each method.

use marchland_geo::parallel;
use marchland_recipe::Result;
use marchland_recipe::tables::Role;

use super::describing::{Measured, People, Populated};
use super::groundwork::Start;
use super::{Run, plans};
use crate::cut::merge::{self, Node};
use crate::cut::{self, Board, Partition, Settler, grow, outside, painted};
use crate::ids::ByLocation;
use crate::memo::{ByValue, Lazy, Output, Stage, WithLog};
use crate::{measure, name};

impl Run<'_> {
    pub(super) fn cut(&self) -> Result<Output<Board>> {
        let (memo, ground) = (self.memo, self.ground);
        let plan = plans::grow(self.settings);
        match &ground.start {
            Start::Seeds => {
                let inputs = (&ground.listed_towns, &ground.layers, Lazy(self.costs), &plan, WithLog);
                self.carve_places(&memo.stage("grow", inputs, grow::grow).stored())
            }
            Start::Provinces(provinces) => {
                let inputs = (provinces, &ground.listed_towns, &ground.layers, Lazy(self.costs), &plan, WithLog);
                let divided = memo.stage("background", inputs, painted::divide_background).stored();
                let playable = memo.stage("background", (&divided, &ground.layers, &plan.play), outside::of_painted);
                self.carve_places(if plan.play.is_everything() { &divided } else { &playable })
            }
            Start::Units(units) => self.merge(units),
            Start::Package(shipped) => Ok(shipped.board.clone()),
        }
    }

    fn merge(&self, units: &Output<Board>) -> Result<Output<Board>> {
        let (memo, settings, layers) = (self.memo, self.settings, &self.ground.layers);
        let plan = plans::merge(settings);
        let lots = plan.lots;
        let mut measured = self.measure(units, None)?;
        if settings.cut.get_ref().split_oversized {
            let world = settings.value.counts_people().then(|| self.populate(&measured)).transpose()?;
            let nodes = self.appraise(&measured, world.as_ref().map(|world| &world.people))?;
            let shards = memo.stage("shards", (units, &nodes, layers, self.costs, &plan), merge::shatter).stored();
            measured = self.measure(&shards.run()?, None)?;
        }
        let form = |world: Option<&Populated>| {
            let nodes = self.appraise(&measured, world.map(|world| &world.people))?;
            let members = memo.stage("merge", (&nodes, layers, &plan, WithLog), merge::form_regions).stored().run()?;
            Result::<_>::Ok((nodes, members))
        };
        let counted = settings.value.counts_people().then(|| self.populate(&measured)).transpose()?;
        let describe = || {
            let world = counted.clone().map_or_else(|| self.populate(&measured), Ok)?;
            Result::<_>::Ok((self.find_namesakes(&measured, &world.whole)?, world))
        };
        let (formed, described) = parallel::join(|| form(counted.as_ref()), describe);
        let ((nodes, members), (namesakes, world)) = (formed?, described?);
        let plan = plans::names(settings);
        let names =
            memo.stage("name", (&world.whole, &namesakes, &members, &plan), name::name_regions).stored().run()?;
        let names = names.known_by_content();

        let earth = (!settings.has_source(Role::Land)).then(|| self.host.built_in("land.zip")).transpose()?;
        let inputs = (&measured.board, &nodes, &members, &names, layers, earth.as_ref(), WithLog);
        let merged = memo.stage("dissolve", inputs, merge::dissolve);
        self.carve_places(&memo.stage("dissolve", (&merged, &nodes, &members, layers, &lots), merge::mark_lots))
    }

    fn appraise(&self, measured: &Measured, people: Option<&Output<People>>) -> Result<Output<ByLocation<Node>>> {
        let regions = ByValue(self.settings.cut.get_ref().land());
        let (layers, lots) = (&self.ground.layers, plans::merge(self.settings).lots);
        let inputs = (&measured.board, &measured.sites, people, layers, &self.settings.value, regions, &lots);
        self.memo.stage("value", inputs, measure::appraise).run()
    }

    fn carve_places(&self, partition: &Stage<Partition>) -> Result<Output<Board>> {
        let places = self.settings.places.iter().map(|place| place.get_ref());
        let settlers: Vec<Settler> = places.filter(|place| place.optional).map(Settler::of).collect();
        let plan = plans::places(self.settings);
        let inputs =
            (partition, &settlers[..], &self.ground.listed_towns, &self.ground.canvas, Lazy(self.costs), &plan);
        let board = self.memo.stage("places", inputs, cut::carve_places).stored().run()?;
        if let Some(warning) = cut::miscount(&board, self.settings.cut.get_ref()) {
            self.memo.warn(&warning);
        }
        Ok(board)
    }
}
