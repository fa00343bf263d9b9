//! Which of the gazetteer's lands each location lies in. A land spreads from its point, and no coast lets it through.

use marchland_geo::{Dijkstra, Nearby, Visit, chord_km};
use marchland_package::{Class, Kind};

use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::sources::{Land, LandKind};

/// A land reaches so many of its radii at most, and less far to an island.
const MOST_RADII: f64 = 2.4;
const ISLAND_RADII: f64 = 1.1;
/// Crossing a wall, or a border of today, counts as so many radii. Such borders mostly follow older ones.
const WALL_RADII: f64 = 0.5;
const COUNTRY_RADII: f64 = 0.2;
const UNIT_RADII: f64 = 0.05;
/// In square radii, the least that the map must show of a land whose point is beyond its edge.
const LEAST_SHOWN: f64 = 0.5;
/// Costs are whole numbers of this part of a radius.
const PER_RADIUS: f64 = 1e4;

/// For each land, its locations.
pub(super) fn members(lands: &[Land], world: &World) -> Vec<Vec<LocationId>> {
    let (board, sites) = (&world.board, &world.sites);
    let mut members = vec![Vec::new(); lands.len()];
    if lands.is_empty() {
        return members;
    }
    let mut neighbours: ByLocation<Vec<LocationId>> = sites.filled(Vec::new());
    for [a, b] in board.borders().iter().map(|border| border.ends).filter(|&[a, b]| sites[a].kind == sites[b].kind) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let positions: Vec<_> = lands.iter().map(|land| board.grid.position(land.point)).collect();
    let radii = |land: usize, id: LocationId| chord_km(positions[land], sites[id].centre) / lands[land].radius_km;

    let kind_for = |id: LocationId| if sites[id].is_land() { LandKind::Land } else { LandKind::Water };

    // A claim is its distance as the crow flies, with all the tolls on its way, and its land.
    let mut search = Dijkstra::new();
    let claim = |land: usize, id: LocationId, tolls: u32| ((radii(land, id) * PER_RADIUS) as u32 + tolls, land, tolls);
    for (number, land) in lands.iter().enumerate() {
        let home = board.grid.pixel_at(land.point).and_then(|pixel| board.at(pixel));
        if let Some(home) = home.filter(|&id| land.kind == kind_for(id)) {
            search.start(home, claim(number, home, 0));
        }
    }
    let mut is_claimed = sites.filled(false);
    while let Some(Visit { node: id, cost: (_, land, tolls), .. }) = search.settle() {
        members[land].push(id);
        is_claimed[id] = true;
        for &next in neighbours[id].iter().filter(|&&next| !is_claimed[next] && radii(land, next) <= MOST_RADII) {
            let toll = WALL_RADII * f64::from(board.plot(id).is_wall())
                + COUNTRY_RADII * f64::from(sites[id].country != sites[next].country)
                + UNIT_RADII * f64::from(sites[id].state != sites[next].state);
            search.offer(next, claim(land, next, tolls + (toll * PER_RADIUS) as u32), id);
        }
    }

    // What is left is islands, and the edges of a map that a land's point lies beyond.
    let nearby = Nearby::new(positions.iter().copied().zip(0..));
    let reach_of = |id: LocationId| if neighbours[id].is_empty() { ISLAND_RADII } else { MOST_RADII };
    let reach_km = MOST_RADII * lands.iter().map(|land| land.radius_km).fold(0.0, f64::max);
    let nearest = sites.map(|id, site| {
        let suits = |land: u32| lands[land as usize].kind == kind_for(id) && radii(land as usize, id) <= reach_of(id);
        (!is_claimed[id] && site.kind != Kind::Lake).then(|| nearby.nearest(site.centre, reach_km, suits))?
    });
    for (id, (land, _)) in nearest.iter().filter_map(|(id, &nearest)| Some((id, nearest?))) {
        members[land as usize].push(id);
    }
    for (peak, members) in lands.iter().zip(&mut members).filter(|(land, _)| land.kind == LandKind::Peak) {
        members.extend(summit_of(peak, board));
    }
    // A land of which the map shows a mere corner would give its whole name to that.
    for (land, members) in lands.iter().zip(&mut members).filter(|(land, _)| board.grid.pixel_at(land.point).is_none())
    {
        if members.iter().map(|&id| sites[id].area_km2).sum::<f64>() < LEAST_SHOWN * land.radius_km * land.radius_km {
            members.clear();
        }
    }
    members
}

/// The impassable location that is nearest to a peak, within its radius.
fn summit_of(peak: &Land, board: &Board) -> Option<LocationId> {
    let (grid, pixel) = (&board.grid, board.grid.pixel_at(peak.point)?);
    let is_impassable =
        |label| LocationId::of_label(label).is_some_and(|id| board.plot(id).class == Some(Class::Impassable));
    board.at(board.image().nearest(grid, pixel, grid.reach(pixel, peak.radius_km), is_impassable)?)
}
