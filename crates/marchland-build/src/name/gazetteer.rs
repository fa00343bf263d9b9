//! The named expanses of the map, and the locations that lie in each.

use std::collections::{BTreeMap, VecDeque};

use marchland_geo::{Grid, Point, Position, box_around};
use marchland_map::{Kind, Location};
use rayon::prelude::*;

use super::Settings;
use crate::describe::{Site, World};
use crate::sources::{Expanse, Polygon};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    /// A desert, range, peninsula or island.
    Feature,
    /// A sea or a lake.
    Waters,
    Unit,
    Region,
    Country,
}

impl Sort {
    /// How much more readily a player knows a name of this sort.
    pub fn bonus(self) -> f64 {
        match self {
            Self::Country => 0.08,
            Self::Unit => 0.01,
            Self::Region | Self::Waters => 0.0,
            Self::Feature => -0.04,
        }
    }
}

/// Something with a name that covers locations.
#[derive(Debug, Clone)]
pub(super) struct Namesake {
    pub name: String,
    pub sort: Sort,
    pub members: Vec<u32>,
    /// The sum of their weights.
    pub size: f64,
    pub centre: Point,
    /// How far its members lie from the centre, east–west and north–south.
    radii_km: [f64; 2],
}

impl Namesake {
    /// Where a point lies in it: east and north of its centre, in its own radii.
    pub fn offset(&self, point: Point, grid: &Grid) -> [f64; 2] {
        let offset = grid.offset_km(self.centre, point);
        [0, 1].map(|axis| offset[axis] / self.radii_km[axis])
    }
}

pub(crate) struct Gazetteer {
    pub(super) namesakes: Vec<Namesake>,
    /// For each location, the namesakes that cover it, from the smallest up.
    pub(super) covering: Vec<Vec<usize>>,
    /// What each location counts for: 1, or on a merged map, whose units are very uneven, its area.
    pub(super) weights: Vec<f64>,
    /// The middle of each location.
    pub(super) centres: Vec<Position>,
    /// For each water location, the land beside it, by falling population.
    pub(super) shores: Vec<Vec<usize>>,
}

impl Gazetteer {
    pub fn new(world: &World, locations: &[Location], sites: &[Site], settings: &Settings) -> Self {
        let (grid, sources, politics) = (&world.layers.grid, world.sources, &world.layers.politics);
        let points: Vec<Point> = sites.par_iter().map(|site| grid.point_under(site.centre)).collect();
        let of_kinds = |kinds: &[Kind]| {
            let mut list: Vec<_> =
                (0..).zip(&points).filter(|&(index, _)| kinds.contains(&locations[index as usize].kind)).collect();
            list.par_sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
            list
        };
        let (land, water) = (of_kinds(&[Kind::Land]), of_kinds(&[Kind::Sea, Kind::Lake]));

        let mut sets: Vec<(Sort, &str, Vec<u32>)> = Vec::new();
        let features =
            sources.named_expanses.par_iter().filter(|expanse| !settings.ignored_kinds.contains(&expanse.kind));
        sets.par_extend(features.map(|expanse| (Sort::Feature, expanse.name.as_str(), inside(expanse, &land))));
        sets.extend(waters(world, locations, &water).into_iter().map(|(name, members)| (Sort::Waters, name, members)));
        let mut by_state = vec![Vec::new(); politics.states.len()];
        (0..).zip(sites).for_each(|(index, site)| by_state[site.state as usize].push(index));
        let mut political: BTreeMap<(Sort, u32, &str), Vec<u32>> = BTreeMap::new();
        for ((number, state), members) in (0..).zip(&politics.states).zip(&by_state) {
            for members in members.chunk_by(|&a: &u32, &b| sites[a as usize].country == sites[b as usize].country) {
                let code = sites[members[0] as usize].country;
                let country = &politics.countries[code as usize];
                let country_name = if country.name == country.code { "" } else { &country.name };
                for key in [
                    (Sort::Unit, number, state.name.as_str()),
                    (Sort::Region, code, &state.region),
                    (Sort::Country, code, country_name),
                ] {
                    political.entry(key).or_default().extend(members);
                }
            }
        }
        sets.extend(political.into_iter().map(|((sort, _, name), members)| (sort, name, members)));
        sets.retain(|(_, name, members)| !name.trim().is_empty() && !members.is_empty());
        sets.sort_by_key(|(_, _, members)| members.len());

        let mut covering = vec![Vec::new(); locations.len()];
        sets.iter()
            .enumerate()
            .for_each(|(number, set)| set.2.iter().for_each(|&index| covering[index as usize].push(number)));
        let centres: Vec<Position> = sites.iter().map(|site| site.centre).collect();
        let weight =
            |location: &Location| if world.board.regions.is_some() { location.area_km2.max(1e-9) } else { 1.0 };
        let weights: Vec<f64> = locations.iter().map(weight).collect();
        let namesake = |(sort, name, members): (Sort, &str, Vec<u32>)| {
            let mut name = if sort == Sort::Country { name } else { settings.tidy(name) }.to_owned();
            // A unit called "Northern" needs its country beside it.
            if settings.qualify && settings.directions_in(&name).all(|is_direction| is_direction) {
                name = format!("{name} {}", politics.countries[sites[members[0] as usize].country as usize].name)
                    .trim_end()
                    .into();
            }
            let centre = middle(&members, &centres, locations, grid);
            let offsets = || {
                members
                    .iter()
                    .map(|&index| (grid.offset_km(centre, points[index as usize]), locations[index as usize].area_km2))
            };
            let km2: f64 = offsets().map(|(_, km2)| km2).sum();
            let [across, along] = [0, 1]
                .map(|axis| offsets().map(|(offset, km2)| offset[axis] * offset[axis] * km2).sum::<f64>() / km2 + 1e-9);
            // A long namesake is divided along its length, so its width counts for less.
            let radii_km = [(1.4 * across + 0.6 * along).sqrt(), (1.4 * along + 0.6 * across).sqrt()];
            Namesake {
                name,
                sort,
                size: members.iter().map(|&index| weights[index as usize]).sum(),
                members,
                centre,
                radii_km,
            }
        };
        Self {
            namesakes: sets.into_par_iter().map(namesake).collect(),
            covering,
            weights,
            centres,
            shores: shores(world, locations),
        }
    }

    /// The number of the sea or lake that a location is a part of.
    pub fn waters_of(&self, location: usize) -> Option<usize> {
        self.covering[location].iter().copied().find(|&number| self.namesakes[number].sort == Sort::Waters)
    }
}

fn shores(world: &World, locations: &[Location]) -> Vec<Vec<usize>> {
    let mut shores = vec![Vec::new(); locations.len()];
    for (own, other) in world.borders().flat_map(|(a, b, _)| [(a, b), (b, a)]) {
        if !locations[own].is_land() && locations[other].is_land() {
            shores[own].push(other);
        }
    }
    shores.iter_mut().for_each(|shore| shore.sort_by_key(|&index| std::cmp::Reverse(locations[index].population)));
    shores
}

/// The centre of mass of some locations.
pub(super) fn middle(members: &[u32], centres: &[Position], locations: &[Location], grid: &Grid) -> Point {
    let km2 = |index: &u32| locations[*index as usize].area_km2.max(1e-9);
    let total: f64 = members.iter().map(km2).sum();
    grid.point_under(
        [0, 1, 2].map(|axis| members.iter().map(|index| centres[*index as usize][axis] * km2(index) / total).sum()),
    )
}

/// Each water location belongs to the smallest sea or lake around it, and else to that of its nearest neighbour.
fn waters<'a>(world: &World<'a>, locations: &[Location], water: &[(u32, &Point)]) -> Vec<(&'a str, Vec<u32>)> {
    let named =
        world.sources.seas.par_iter().chain(&world.sources.lakes).filter(|expanse| !expanse.name.trim().is_empty());
    let mut sets: Vec<(&str, Vec<u32>)> =
        named.map(|expanse| (expanse.name.as_str(), inside(expanse, water))).collect();
    sets.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
    let mut homes = vec![None; locations.len()];
    for (number, (_, members)) in sets.iter_mut().enumerate() {
        members.drain(..).for_each(|index| homes[index as usize] = Some(number));
    }
    let mut neighbours = vec![Vec::new(); locations.len()];
    for (a, b, _) in world.borders().filter(|&(a, b, _)| !locations[a].is_land() && !locations[b].is_land()) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut front: VecDeque<usize> = (0..homes.len()).filter(|&index| homes[index].is_some()).collect();
    while let Some(index) = front.pop_front() {
        for &next in &neighbours[index] {
            if homes[next].is_none() {
                homes[next] = homes[index];
                front.push_back(next);
            }
        }
    }
    (0..)
        .zip(homes)
        .filter_map(|(index, home)| Some((index, home?)))
        .for_each(|(index, home)| sets[home].1.push(index));
    sets
}

/// Those of some numbered points, sorted by longitude, that lie in an expanse.
fn inside(expanse: &Expanse, points: &[(u32, &Point)]) -> Vec<u32> {
    let in_polygon = |polygon: &Polygon| {
        let [west, south, east, north] = box_around(polygon[0].iter().copied());
        let near = &points[points.partition_point(|(_, point)| point[0] < west)
            ..points.partition_point(|(_, point)| point[0] <= east)];
        let mut near: Vec<_> = near.iter().filter(|(_, point)| (south..=north).contains(&point[1])).collect();
        near.sort_by(|a, b| a.1[1].total_cmp(&b.1[1]));
        // Each edge flips the points to the west of it.
        let mut is_inside = vec![false; near.len()];
        for edge in polygon.iter().flat_map(|ring| ring.windows(2)).take_while(|_| !near.is_empty()) {
            let ([x0, y0], [x1, y1]) = (edge[0], edge[1]);
            let first = near.partition_point(|(_, point)| point[1] < y0.min(y1));
            for (index, (_, [x, y])) in
                near.iter().enumerate().skip(first).take_while(|(_, near)| near.1[1] < y0.max(y1))
            {
                is_inside[index] ^= *x < x0 + (y - y0) / (y1 - y0) * (x1 - x0);
            }
        }
        near.iter().zip(is_inside).filter(|(_, is_inside)| *is_inside).map(|(near, _)| near.0).collect::<Vec<_>>()
    };
    let mut members: Vec<u32> = expanse.polygons.iter().flat_map(in_polygon).collect();
    members.sort_unstable();
    members.dedup();
    members
}
