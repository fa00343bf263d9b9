//! The things with a name that cover the map's locations: features, waters, lands, units, regions and states.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use marchland_geo::{Grid, Point, parallel};
use marchland_recipe::Result;
use marchland_recipe::tables::NameSettings;

use super::words::Words;
use super::{Lenders, NamePlan, expanses, lands};
use crate::ids::{ByLocation, LocationId};
use crate::measure::{Site, World};
use crate::sources::{Gazetteer, LandKind};

/// A long namesake is divided along its length, so each of its radii takes this much of the spread along its own
/// axis, and the second share of the spread across.
const OWN_AXIS: f64 = 1.4;
const OTHER_AXIS: f64 = 0.6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    /// A desert, range, peninsula or island.
    Feature,
    /// A sea or a lake.
    Waters,
    /// An old land, or a stretch of sea.
    Land,
    Peak,
    Unit,
    Region,
    Country,
    /// One of the `polities`, in the map's year.
    State,
    /// Several countries. Only a merged region is named so.
    Subregion,
}

impl Sort {
    /// How much more readily a player knows a name of this sort.
    pub fn bonus(self) -> f64 {
        match self {
            Self::Country => 0.08,
            Self::Land => 0.05,
            Self::Unit => 0.01,
            Self::Region | Self::Waters | Self::Subregion => 0.0,
            Self::Feature | Self::Peak => -0.04,
            Self::State => -0.06,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Namesake {
    pub name: String,
    pub sort: Sort,
    /// How many locations it covers, and the sum of their weights.
    pub members: usize,
    pub size: f64,
    pub people: f64,
    centre: Point,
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

/// A name as its source gives it, and the locations that it covers.
struct Cover<'a> {
    sort: Sort,
    name: &'a str,
    members: Vec<LocationId>,
}

pub(crate) struct Namesakes {
    /// From the smallest up.
    pub(super) list: Vec<Namesake>,
    /// The numbers of those that cover each location, in order.
    pub(super) covering: ByLocation<Vec<usize>>,
    /// What each location counts for: 1, or where their sizes are very uneven, its area.
    pub(super) weights: ByLocation<f64>,
    /// For each location of water, the land beside it, by falling population.
    pub(super) shores: ByLocation<Vec<LocationId>>,
}

impl Namesakes {
    /// `expanses` are those that each location lies in.
    pub fn find(
        world: &World,
        expanses: &ByLocation<Vec<u32>>,
        gazetteer: &Gazetteer,
        plan: &NamePlan,
    ) -> Result<Self> {
        let mut covers = features(world, expanses, gazetteer, plan.names);
        covers.extend(waters(world, expanses, gazetteer));
        covers.extend(lands(world, gazetteer));
        covers.extend(political(world, plan.lenders));
        covers.extend(states(world).into_iter().filter(|_| plan.lenders.polities));
        covers.retain(|cover| !cover.name.trim().is_empty() && !cover.members.is_empty());
        covers.sort_by_key(|cover| cover.members.len());

        let mut covering = world.sites.filled(Vec::new());
        for (number, cover) in covers.iter().enumerate() {
            for &id in &cover.members {
                covering[id].push(number);
            }
        }
        let weight = |site: &Site| if world.board.is_fine_grained() { 1.0 } else { site.area_km2.max(1e-9) };
        let weights: ByLocation<f64> = world.sites.values().iter().map(weight).collect();
        let points = world.sites.map(|_, site| world.board.grid.point_under(site.centre));
        let namesake = |cover: &Cover| {
            let centre = middle(&cover.members, world);
            Namesake {
                name: cover.spelled(world, Words::of(plan)),
                sort: cover.sort,
                members: cover.members.len(),
                size: cover.members.iter().map(|&id| weights[id]).sum(),
                people: cover.members.iter().map(|&id| world.population(id).unwrap_or(0) as f64).sum(),
                centre,
                radii_km: cover.radii_km(centre, &points, world),
            }
        };
        Ok(Self { list: parallel::each(&covers, namesake), covering, shores: shores(world), weights })
    }

    /// The number of the sea or lake that a location is a part of.
    pub fn waters_of(&self, id: LocationId) -> Option<usize> {
        self.of_sort(id, Sort::Waters)
    }

    /// The name of the land, or the stretch of sea, that a location lies in.
    pub fn land_of(&self, id: LocationId) -> &str {
        self.of_sort(id, Sort::Land).map_or("", |number| &self.list[number].name)
    }

    pub(super) fn peak_of(&self, id: LocationId) -> Option<&str> {
        self.of_sort(id, Sort::Peak).map(|number| self.list[number].name.as_str())
    }

    pub(super) fn of_sort(&self, id: LocationId, sort: Sort) -> Option<usize> {
        self.covering[id].iter().copied().find(|&number| self.list[number].sort == sort)
    }
}

impl Cover<'_> {
    fn spelled(&self, world: &World, words: Words) -> String {
        let name = if self.sort == Sort::Country { self.name } else { words.tidy(self.name) };
        // A unit called "Northern" needs its country beside it.
        if words.qualify
            && matches!(self.sort, Sort::Unit | Sort::Region)
            && words.directions_in(name).all(|is_direction| is_direction)
        {
            let country = &world.layers.politics.countries[world.sites[self.members[0]].country as usize];
            return format!("{name} {}", country.name).trim_end().into();
        }
        name.into()
    }

    fn radii_km(&self, centre: Point, points: &ByLocation<Point>, world: &World) -> [f64; 2] {
        let (mut moments, mut km2) = ([0.0; 2], 0.0);
        for &id in &self.members {
            let (offset, area) = (world.board.grid.offset_km(centre, points[id]), world.sites[id].area_km2);
            moments = [0, 1].map(|axis| moments[axis] + offset[axis] * offset[axis] * area);
            km2 += area;
        }
        let [across, along] = moments.map(|moment| moment / km2 + 1e-9);
        [(OWN_AXIS * across + OTHER_AXIS * along).sqrt(), (OWN_AXIS * along + OTHER_AXIS * across).sqrt()]
    }
}

/// For each of `count` expanses, the locations of land or of water that lie in it.
fn members_of(count: usize, is_land: bool, world: &World, expanses: &ByLocation<Vec<u32>>) -> Vec<Vec<LocationId>> {
    let mut members = vec![Vec::new(); count];
    for (id, numbers) in expanses.iter().filter(|&(id, _)| world.sites[id].is_land() == is_land) {
        for &number in numbers {
            members[number as usize].push(id);
        }
    }
    members
}

fn features<'a>(
    world: &World,
    expanses: &ByLocation<Vec<u32>>,
    gazetteer: &'a Gazetteer,
    settings: &NameSettings,
) -> Vec<Cover<'a>> {
    let all = gazetteer.features.iter().zip(members_of(gazetteer.features.len(), true, world, expanses));
    let heeded = all.filter(|(feature, _)| !settings.ignored_kinds.contains(&feature.kind));
    heeded.map(|(feature, members)| Cover { sort: Sort::Feature, name: &feature.name, members }).collect()
}

/// Each location of water belongs to the smallest sea or lake around it, and else to that of its nearest neighbour.
fn waters<'a>(world: &World, expanses: &ByLocation<Vec<u32>>, gazetteer: &'a Gazetteer) -> Vec<Cover<'a>> {
    let named = expanses::waters(gazetteer);
    let members = members_of(named.len(), false, world, expanses);
    let mut covers: Vec<Cover> =
        named.iter().zip(members).map(|(it, members)| Cover { sort: Sort::Waters, name: &it.name, members }).collect();
    covers.sort_by_key(|cover| Reverse(cover.members.len()));
    let mut homes = world.sites.filled(None);
    for (number, cover) in covers.iter_mut().enumerate() {
        for id in cover.members.drain(..) {
            homes[id] = Some(number);
        }
    }

    let mut neighbours = world.sites.filled(Vec::new());
    for [a, b] in world.board.borders().iter().map(|border| border.ends) {
        if !world.board.plot(a).is_land() && !world.board.plot(b).is_land() {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let mut front: VecDeque<LocationId> = homes.ids().filter(|&id| homes[id].is_some()).collect();
    while let Some(id) = front.pop_front() {
        for &next in &neighbours[id] {
            if homes[next].is_none() {
                homes[next] = homes[id];
                front.push_back(next);
            }
        }
    }
    for (id, home) in homes.iter() {
        if let Some(home) = home {
            covers[*home].members.push(id);
        }
    }
    covers
}

/// A long land may have several rows.
fn lands<'a>(world: &World, gazetteer: &'a Gazetteer) -> Vec<Cover<'a>> {
    let mut by_name: BTreeMap<(&str, LandKind), Vec<LocationId>> = BTreeMap::new();
    let mut summits = BTreeSet::new();
    for (land, mut members) in gazetteer.lands.iter().zip(lands::members(&gazetteer.lands, world)) {
        // Of the peaks in one wall, the first in the table names it.
        members.retain(|&id| land.kind != LandKind::Peak || summits.insert(id));
        by_name.entry((&land.name, land.kind)).or_default().extend(members);
    }
    let sort = |kind| if kind == LandKind::Peak { Sort::Peak } else { Sort::Land };
    by_name.into_iter().map(|((name, kind), members)| Cover { sort: sort(kind), name, members }).collect()
}

fn states(world: &World) -> Vec<Cover<'_>> {
    let mut by_name: BTreeMap<&str, Vec<LocationId>> = BTreeMap::new();
    for (id, site) in world.sites.iter().filter(|(_, site)| !site.owners.is_empty()) {
        by_name.entry(&site.owner).or_default().push(id);
    }
    by_name.into_iter().map(|(name, members)| Cover { sort: Sort::State, name, members }).collect()
}

/// The units, the larger regions that they lie in, and the countries.
fn political(world: &World, lenders: Lenders) -> Vec<Cover<'_>> {
    let (politics, sites) = (&world.layers.politics, &world.sites);
    let mut by_state = vec![Vec::new(); politics.states.len()];
    for (id, site) in sites.iter() {
        by_state[site.state as usize].push(id);
    }
    let mut members: BTreeMap<(Sort, u32, &str), Vec<LocationId>> = BTreeMap::new();
    for ((number, state), own) in (0..).zip(&politics.states).zip(&by_state) {
        // A historical district may lie in several of today's countries.
        for part in own.chunk_by(|&a, &b| sites[a].country == sites[b].country) {
            let in_country = sites[part[0]].country;
            let country = &politics.countries[in_country as usize];
            let country_name = if country.name == country.code { "" } else { &country.name };
            let is_district = politics.districts.is_some() && state.country == 0;
            let namesakes = [
                ((Sort::Unit, number, &*state.name), if is_district { lenders.districts } else { lenders.units }),
                ((Sort::Region, in_country, &state.region), lenders.units),
                ((Sort::Country, in_country, country_name), lenders.units),
                ((Sort::Subregion, 0, &country.subregion), lenders.units && !world.board.is_fine_grained()),
            ];
            for (namesake, _) in namesakes.into_iter().filter(|&(_, lends)| lends) {
                members.entry(namesake).or_default().extend(part);
            }
        }
    }
    members.into_iter().map(|((sort, _, name), members)| Cover { sort, name, members }).collect()
}

fn shores(world: &World) -> ByLocation<Vec<LocationId>> {
    let mut shores = world.sites.filled(Vec::new());
    for [a, b] in world.board.borders().iter().map(|border| border.ends) {
        match [a, b].map(|id| world.board.plot(id).is_land()) {
            [false, true] => shores[a].push(b),
            [true, false] => shores[b].push(a),
            _ => {}
        }
    }
    for id in shores.ids() {
        shores[id].sort_by_key(|&land| Reverse(world.population(land)));
    }
    shores
}

/// The centre of mass of some locations.
pub(super) fn middle(members: &[LocationId], world: &World) -> Point {
    let sites = || members.iter().map(|&id| &world.sites[id]);
    let km2 = |site: &Site| site.area_km2.max(1e-9);
    let total: f64 = sites().map(km2).sum();
    world.board.grid.point_under([0, 1, 2].map(|axis| sites().map(|site| site.centre[axis] * km2(site) / total).sum()))
}
