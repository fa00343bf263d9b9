//! Every search, against relaxing all steps until nothing changes.

use std::collections::BTreeMap;

use marchland_map::{Board, Depot, Edge, EdgeKind, Location, Map, Network, Search, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::isles;

#[derive(Debug)]
struct Case {
    board: Board,
    /// For each edge: from its lesser end, and from its greater.
    costs: Vec<[Option<u32>; 2]>,
}

/// Few costs, so that ties abound; some free, some closed, and some that overflow.
fn cost() -> impl Strategy<Value = Option<u32>> {
    prop_oneof![12 => (0..4_u32).prop_map(Some), 3 => (0..50_u32).prop_map(Some), 3 => Just(None), 1 => Just(Some(u32::MAX - 2))]
}

fn case() -> impl Strategy<Value = Case> {
    let edges = |count| {
        prop::collection::btree_map((1..=count, 1..=count, 0..2_usize), [cost(), cost()], 0..=count as usize * 3)
    };
    (2..40_u32).prop_flat_map(move |count| (Just(count), edges(count))).prop_map(|(count, mut edges)| {
        edges.retain(|&(a, b, _), _| a < b);
        let mut map = Map::new(isles::manifest(), vec![Location::default(); count as usize], Vec::new(), Vec::new());
        for (id, location) in (1..).zip(&mut map.locations) {
            location.id = id;
            location.key = format!("l{id}");
        }
        map.edges.extend(edges.keys().map(|&(a, b, kind)| Edge::new(a, b, EdgeKind::ALL[kind])));
        Case { board: isles::board_of(&map), costs: edges.into_values().collect() }
    })
}

impl Case {
    fn cost(&self, step: Step) -> Option<u32> {
        self.costs[step.edge().index()][usize::from(step.from().id() > step.to().id())]
    }

    fn network(&self) -> Network {
        Network::new(&self.board, |step| self.cost(step))
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        self.board.locations().map(|location| location.id())
    }

    /// Any number, as one of the ids.
    fn id(&self, number: u32) -> u32 {
        number % self.board.locations().len() as u32 + 1
    }
}

/// For each location reached, the least of (cost, steps, location before, edge).
struct Reference(BTreeMap<u32, (u32, u32, u32, usize)>);

impl Reference {
    fn new(board: &Board, cost: impl Fn(Step) -> Option<u32>, sources: &[(u32, u32)], budget: u32) -> Self {
        let mut best = BTreeMap::new();
        loop {
            let onward = board.locations().flat_map(|location| location.steps()).filter_map(|step| {
                let &(spent, steps, ..): &(u32, u32, u32, usize) = best.get(&step.from().id())?;
                Some((
                    step.to().id(),
                    (spent.checked_add(cost(step)?)?, steps + 1, step.from().id(), step.edge().index()),
                ))
            });
            let mut next = BTreeMap::new();
            for (id, way) in onward.chain(sources.iter().map(|&(id, spent)| (id, (spent, 0, 0, 0)))) {
                if way.0 <= budget && next.get(&id).is_none_or(|known| way < *known) {
                    next.insert(id, way);
                }
            }
            if next == best {
                return Self(best);
            }
            best = next;
        }
    }

    fn cost(&self, id: u32) -> Option<u32> {
        self.0.get(&id).map(|way| way.0)
    }

    fn way_back(&self, id: u32) -> Vec<u32> {
        std::iter::successors(Some(id), |id| self.0.get(id).map(|way| way.2))
            .take_while(|id| self.0.contains_key(id))
            .collect()
    }

    /// The cost of the path to a location, and each location entered with the edge taken.
    fn path(&self, id: u32) -> Option<(u32, Vec<(u32, usize)>)> {
        Some((self.cost(id)?, self.way_back(id).iter().rev().skip(1).map(|id| (*id, self.0[id].3)).collect()))
    }
}

fn describe(path: marchland_map::Path) -> (u32, Vec<(u32, usize)>) {
    (path.cost(), path.legs().map(|leg| (leg.step.to().id(), leg.step.edge().index())).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    #[test]
    fn paths_are_the_same_with_and_without_landmarks(case in case(), from: u32) {
        let (from, mut search) = (case.id(from), Search::new());
        let reference = Reference::new(&case.board, |step| case.cost(step), &[(from, 0)], u32::MAX);
        for network in [case.network(), case.network().with_landmarks()] {
            for to in case.ids() {
                prop_assert_eq!(search.path(&network, from, to).map(describe), reference.path(to));
            }
        }
    }

    #[test]
    fn an_adjustment_closes_or_raises_but_never_lowers(case in case(), from: u32, tolls in prop::array::uniform7(cost())) {
        let (from, network, mut search) = (case.id(from), case.network().with_landmarks(), Search::new());
        let toll = |step: Step| tolls[step.to().id() as usize % 7];
        let reference = Reference::new(&case.board, |step| Some(case.cost(step)?.max(toll(step)?)), &[(from, 0)], u32::MAX);
        for to in case.ids() {
            prop_assert_eq!(search.path(network.adjusted(|step, _| toll(step)), from, to).map(describe), reference.path(to));
        }
    }

    #[test]
    fn reach_is_all_that_the_budget_buys(case in case(), sources: [u32; 3], budget in prop_oneof![0..12_u32, Just(u32::MAX)]) {
        let (sources, mut search) = (sources.map(|source| case.id(source)), Search::new());
        let reference = Reference::new(&case.board, |step| case.cost(step), &sources.map(|id| (id, 0)), budget);
        // What a search of another board left behind must not show.
        search.distances(&Network::new(&isles::board(), |_| Some(0)), [1]);
        let reach = search.reach(&case.network(), sources, budget);
        for id in case.ids() {
            prop_assert_eq!(reach.cost(id), reference.cost(id));
            prop_assert_eq!(reach.way_back(id).collect::<Vec<_>>(), reference.way_back(id));
            prop_assert_eq!(reach.source(id), reference.way_back(id).pop());
        }
        prop_assert_eq!(reach.iter().len(), reference.0.len());
        prop_assert!(reach.iter().is_sorted_by_key(|(_, cost)| cost));
    }

    #[test]
    fn a_reversed_network_gives_the_distances_to_a_place(case in case(), to: u32) {
        let (to, network, mut search, mut other) = (case.id(to), case.network(), Search::new(), Search::new());
        let distances = search.distances(&network.reversed(), [to]);
        for from in case.ids() {
            prop_assert_eq!(distances.cost(from), other.path(&network, from, to).map(|path| path.cost()));
        }
    }

    #[test]
    fn each_location_gets_the_most_that_any_depot_leaves(case in case(), depots in prop::collection::vec((any::<u32>(), 0..15_u32), 0..5)) {
        let depots: Vec<_> = depots.iter().map(|&(at, strength)| Depot { location: case.id(at), strength }).collect();
        let alone = |depot: &Depot| Reference::new(&case.board, |step| case.cost(step), &[(depot.location, 0)], depot.strength);
        let (each, mut search) = (depots.iter().map(alone).collect::<Vec<_>>(), Search::new());
        let supply = search.supply(&case.network(), &depots);
        for id in case.ids() {
            let offers = depots.iter().zip(&each).filter_map(|(depot, costs)| Some((depot.strength - costs.cost(id)?, depot.location)));
            let offers: Vec<_> = offers.collect();
            prop_assert_eq!(supply.level(id), offers.iter().map(|offer| offer.0).max());
            prop_assert!(supply.level(id).zip(supply.depot(id)).is_none_or(|best| offers.contains(&best)));
            prop_assert_eq!(supply.line(id).last(), supply.depot(id));
        }
        prop_assert!(supply.iter().all(|(id, level)| supply.level(id) == Some(level)));
    }
}
