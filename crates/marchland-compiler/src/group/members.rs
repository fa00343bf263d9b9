//! What grouping needs to know of each location. Most overrides leave it as it was, and then nothing is regrouped.

use std::hash::{Hash, Hasher};

use marchland_geo::Position;
use marchland_package::{Kind, Location};
use marchland_recipe::tables::{Guide, Level};
use marchland_recipe::values::hash_bits;
use rustc_hash::FxHashMap;

use crate::ids::ByLocation;
use crate::measure::World;
use crate::name::Namesakes;

const GUIDES: usize = 8;

/// For each [`Guide`], a number for what something belongs to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Guides(pub [u32; GUIDES]);

impl Guides {
    pub fn get(&self, guide: Guide) -> u32 {
        self.0[guide as usize]
    }

    fn set(&mut self, guide: Guide, number: u32) {
        self.0[guide as usize] = number;
    }

    /// Only those that a level is `within`. Nodes may share a group only if they agree in these.
    pub fn binding(&self, level: &Level) -> Self {
        let mut binding = Self::default();
        for &guide in &level.within {
            binding.set(guide, self.get(guide));
        }
        binding
    }
}

#[derive(Debug)]
pub(crate) struct Member {
    pub(super) kind: Kind,
    pub(super) centre: Position,
    pub(super) km2: f64,
    pub(super) guides: Guides,
}

impl Hash for Member {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.guides).hash(state);
        hash_bits(self.centre.into_iter().chain([self.km2]), state);
    }
}

/// `locations` are the rows, with their overrides.
pub(crate) fn members(world: &World, locations: &[Location], namesakes: &Namesakes) -> ByLocation<Member> {
    let politics = &world.layers.politics;
    let mut numbers = FxHashMap::default();
    let mut number = |text| {
        let next = numbers.len() as u32;
        *numbers.entry(text).or_insert(next)
    };
    let mut members = Vec::with_capacity(locations.len());
    for ((id, site), location) in world.sites.iter().zip(locations) {
        let mut guides = Guides::default();
        guides.set(Guide::Country, site.country);
        guides.set(Guide::Unit, site.state);
        guides.set(Guide::Region, number(&politics.states[site.state as usize].region));
        guides.set(Guide::Subregion, number(&politics.countries[site.country as usize].subregion));
        guides.set(Guide::Class, location.is_passable().into());
        guides.set(Guide::Climate, number(&location.climate));
        guides.set(Guide::Waters, namesakes.waters_of(id).map_or(u32::MAX, |namesake| namesake as u32));
        guides.set(Guide::Owner, number(&location.owner));
        members.push(Member { kind: site.kind, centre: site.centre, km2: site.area_km2, guides });
    }
    members.into()
}
