//! The shortest way for a traveller with no rules of a game's own. The command line and the viewer both show it.

use std::fmt;

use super::{Network, Search};
use crate::{Board, EdgeKind, Error, Kind, LocationRef, Step};

/// Boarding or landing counts as this far, so that a route does not hop on and off every coast.
const BOARDING_M: u32 = 100_000;
/// Where roads are preferred, a step counts as this share of its length on each size of road, from the smallest up.
const ROAD_PERCENTS: [u32; 3] = [50, 40, 30];

/// What a route keeps to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Way {
    /// Borders and straits.
    Land,
    /// The sea, from coast to coast.
    Sea,
}

/// How `marchland route` chooses its way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RouteRules {
    by: Option<Way>,
    prefers_roads: bool,
}

impl RouteRules {
    /// Keeps to one way, or with `None` uses both.
    pub const fn by(way: Option<Way>) -> Self {
        Self { by: way, prefers_roads: false }
    }

    /// Prefers roads, and the larger to the smaller.
    #[must_use]
    pub const fn preferring_roads(self, prefers_roads: bool) -> Self {
        Self { prefers_roads, ..self }
    }

    /// Where a route to or from a location ends: there, or for a voyage from inland at the nearest on the coast.
    pub fn usable_end<'a>(self, board: &'a Board, location: LocationRef<'a>) -> Result<LocationRef<'a>, Error> {
        let refusal = |cause: &str| Error::Place(format!("{} {cause}", location.name()));
        match location.kind() {
            Kind::Lake => Err(refusal("is a lake, and no route leads over a lake")),
            Kind::Sea if self.by == Some(Way::Land) => Err(refusal("is sea, so no way by land leads to it")),
            Kind::Land if !location.is_passable() => Err(refusal("is impassable")),
            Kind::Land if self.by == Some(Way::Sea) && !is_on_coast(location) => {
                nearest_coast(board, location).ok_or_else(|| refusal("has no way to the sea"))
            }
            _ => Ok(location),
        }
    }

    /// The steps between two [usable ends](Self::usable_end), through the canals whose names `is_open` accepts.
    pub fn find<'a>(
        self,
        board: &'a Board,
        ends: [LocationRef<'a>; 2],
        is_open: impl Fn(&str) -> bool,
    ) -> Result<Vec<Step<'a>>, NoRoute> {
        self.search(board, ends, &is_open).ok_or_else(|| {
            let with_canals = self.search(board, ends, &|_| true).unwrap_or_default();
            let canals = with_canals.into_iter().map(Step::edge).filter(|edge| edge.kind() == EdgeKind::Canal);
            let canal = canals.filter_map(|edge| edge.name()).next().map(str::to_owned);
            NoRoute { by: self.by, ends: ends.map(|end| end.name().to_owned()), canal }
        })
    }

    fn search<'a>(
        self,
        board: &'a Board,
        ends: [LocationRef; 2],
        is_open: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<Step<'a>>> {
        let [from, to] = ends.map(LocationRef::id);
        let by_sea = |step: Step| {
            let may_dock = |land: LocationRef| self.by.is_none() || [from, to].contains(&land.id());
            let metres = step.edge().distance_m();
            match step.shore() {
                Some(land) => may_dock(land).then(|| metres.saturating_add(BOARDING_M)),
                None => step.is_by_sea(is_open).then_some(metres),
            }
        };
        let percents = if self.prefers_roads { ROAD_PERCENTS } else { [100; 3] };
        let on_foot = |step: Step| by_land(step).map(|metres| step.edge().discount_for_road(metres, percents));
        let network = Network::new(board, |step| match self.by {
            Some(Way::Land) => on_foot(step),
            Some(Way::Sea) => by_sea(step),
            None => on_foot(step).or_else(|| by_sea(step)),
        });
        // The path's own steps borrow the network, which ends here.
        let of_board = |step: Step| Some(board.edge(step.edge().index())?.leaving(step.from().id()));
        Search::new().path(&network, from, to)?.legs().map(|leg| of_board(leg.step)).collect()
    }
}

/// Two locations have no route between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NoRoute {
    by: Option<Way>,
    ends: [String; 2],
    canal: Option<String>,
}

impl NoRoute {
    /// A canal that a route would take, if all were open.
    pub fn canal(&self) -> Option<&str> {
        self.canal.as_deref()
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let way = match self.by {
            Some(Way::Land) => " by land",
            Some(Way::Sea) => " by sea",
            None => "",
        };
        write!(formatter, "there is no way{way} from {} to {}", self.ends[0], self.ends[1])?;
        self.canal().map_or(Ok(()), |canal| write!(formatter, "; there is one through the {canal}"))
    }
}

impl std::error::Error for NoRoute {}

fn by_land(step: Step) -> Option<u32> {
    step.is_by_land().then(|| step.edge().distance_m())
}

fn is_on_coast(land: LocationRef) -> bool {
    land.steps().any(|step| step.shore().is_some() || step.edge().kind() == EdgeKind::Route)
}

fn nearest_coast<'a>(board: &'a Board, inland: LocationRef) -> Option<LocationRef<'a>> {
    let mut search = Search::new();
    let nearest_first = search.distances(&Network::new(board, by_land), [inland.id()]).iter();
    nearest_first.filter_map(|(id, _)| board.location(id)).find(|&land| is_on_coast(land))
}
