//! The roads: the recipe's own, those of a package or of the given routes, and then those between the towns.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::draw::Window;
use marchland_package::{Map, Package, Road};
use marchland_recipe::{Error, Result};
use marchland_scenario::roads::{HIGHWAY, Roadworks};

use super::{Itinerary, Mention, ScenarioPlan, row, weight_of};
use crate::cut::Board;
use crate::measure::World;

/// The size of a road along one of the given `routes`.
const CARAVAN_ROAD: u8 = 2;

/// What is known of the roads on some edges beside their sizes, by the edges' indices.
type Stretches = BTreeMap<usize, Road>;

/// The roads of a map, which it does not show yet.
pub(crate) struct Network {
    /// By edge.
    sizes: Vec<Option<u8>>,
    stretches: Stretches,
    /// Of a package's roads, which its edges still bear.
    former_names: BTreeSet<String>,
}

pub(crate) fn find_roads(map: &Map, itineraries: &[Itinerary], world: &World, plan: &ScenarioPlan) -> Result<Network> {
    let mut works = Roadworks::new(map, &world.board.grid, |id| weight_of(&plan.network.hardships, id, map, world));
    let inherited = plan.shipped.filter(|package| package.has_network());
    let mut shipped = inherited.map(Package::roads).transpose()?.unwrap_or_default();
    let former_names: BTreeSet<String> = shipped.iter().map(|road| road.name.clone()).collect();
    shipped.retain(|road| plan.network.roads && itineraries.iter().all(|it| *it.entry.key != road.key));
    let mut stretches =
        inherited.map_or_else(Stretches::new, |it| inherit(shipped, &it.map, map, &world.board, &mut works));
    let errors = itineraries.iter().filter_map(|itinerary| lay_own(itinerary, map, &mut works, &mut stretches).err());
    Error::all(errors.collect::<Vec<_>>())?;
    if plan.network.roads && inherited.is_none() {
        follow_routes(world, &mut works);
        let capitals: rustc_hash::FxHashSet<&str> = map.factions.iter().map(|it| it.capital.as_str()).collect();
        let seats: Vec<u32> = map.locations.iter().filter(|it| capitals.contains(&*it.key)).map(|it| it.id).collect();
        works.weigh_towns(|id| weight_of(&plan.network.pulls, id, map, world));
        works.join_towns(plan.network.spacing.map(|steps| *steps as u16), &seats);
    }
    Ok(Network { sizes: works.finish(), stretches, former_names })
}

/// Marks the edges, and returns a road for each. Only those that a package has traced already have points.
pub(crate) fn lay_roads(map: &mut Map, Network { sizes, mut stretches, former_names }: Network) -> Vec<Road> {
    let mut roads = Vec::new();
    for (index, (edge, size)) in map.edges.iter_mut().zip(sizes).enumerate() {
        edge.road = size;
        if former_names.contains(&edge.name) {
            edge.name.clear();
        }
        let Some(size) = size else { continue };
        let road = Road { a: edge.a, b: edge.b, size, ..stretches.remove(&index).unwrap_or_default() };
        // A pass or a strait keeps its own name.
        if edge.name.is_empty() {
            edge.name.clone_from(&road.name);
        }
        roads.push(road);
    }
    roads
}

fn lay_own(
    Itinerary { entry, stops }: &Itinerary,
    map: &Map,
    works: &mut Roadworks,
    stretches: &mut Stretches,
) -> Result<()> {
    let name = entry.name.as_deref().map_or("", str::trim);
    let refusal = |stop: &Mention, cause: String| {
        Error::new(format!("the road `{}` cannot be laid: {cause}", entry.key)).at(stop.reference.span())
    };
    for stop in stops {
        let (location, reference) = (row(map, stop.ids[0]), stop.reference);
        if stop.ids.len() > 1 {
            return Err(refusal(stop, format!("`{reference}` is a group, and a road goes through places")));
        } else if !location.is_passable() {
            let what = if location.is_land() { "impassable" } else { "water" };
            return Err(refusal(stop, format!("`{reference}` is in {}, which is {what}", location.name)));
        }
    }
    for leg in stops.windows(2) {
        let size = entry.size.map_or(HIGHWAY, |size| *size as u8);
        let edges = works.lay(leg[0].ids[0].label(), leg[1].ids[0].label(), size).ok_or_else(|| {
            let error = refusal(
                &leg[1],
                format!("there is no way over land from `{}` to `{}`", leg[0].reference, leg[1].reference),
            );
            error.hint("end the road at a port, or add a ferry with an edit that has `link`")
        })?;
        name_stretches(stretches, &edges, &entry.key, name);
    }
    Ok(())
}

/// An edge that several roads share belongs to the first of them that has a key.
fn name_stretches(stretches: &mut Stretches, edges: &[usize], key: &str, name: &str) {
    for &edge in edges {
        let stretch = stretches.entry(edge).or_default();
        if stretch.key.is_empty() {
            (stretch.key, stretch.name) = (key.into(), name.into());
        }
    }
}

/// Each of a package's roads is laid again between the locations that now hold its ends.
fn inherit(roads: Vec<Road>, former: &Map, map: &Map, board: &Board, works: &mut Roadworks) -> Stretches {
    let mut stretches = Stretches::new();
    let by_key: rustc_hash::FxHashMap<&str, _> = map.locations.iter().map(|it| (it.key.as_str(), it)).collect();
    for mut road in roads {
        let heir = |id: u32| {
            let old = former.location(id)?;
            let at_its_point = || Some(row(map, board.at(board.grid.pixel_at(old.point())?)?));
            let new = by_key.get(&*old.key).copied().or_else(at_its_point).filter(|it| it.is_passable())?;
            Some((new.id, new.point() == old.point() && new.area_km2 == old.area_km2))
        };
        let (Some((a, is_a_kept)), Some((b, is_b_kept))) = (heir(road.a), heir(road.b)) else { continue };
        if a > b {
            road.points.reverse();
        }
        match works.bridge(a, b, road.size) {
            Some(edge) if is_a_kept && is_b_kept => _ = stretches.insert(edge, road),
            Some(edge) => name_stretches(&mut stretches, &[edge], &road.key, &road.name),
            None => {
                let edges = works.lay(a, b, road.size).unwrap_or_default();
                name_stretches(&mut stretches, &edges, &road.key, &road.name);
            }
        }
    }
    stretches
}

fn follow_routes(world: &World, works: &mut Roadworks) {
    let (image, window) = (world.board.image(), Window::of(&world.board.grid));
    for pixels in world.layers.routes.iter().flat_map(|route| window.line(route)) {
        // A line that wanders along a border is in two locations by turns, and needs no road for each turn.
        let mut ids: Vec<u32> = Vec::new();
        for id in pixels.into_iter().map(|pixel| image.get(pixel)).filter(|&id| world.board.is_land(id)) {
            ids.truncate(ids.iter().position(|&earlier| earlier == id).unwrap_or(ids.len()));
            ids.push(id);
        }
        for pair in ids.windows(2) {
            works.bridge(pair[0], pair[1], CARAVAN_ROAD);
        }
    }
}
