//! What grouping needs to know of each location.

use marchland_geo::Position;
use marchland_geo::hash::HashRng;
use marchland_package::Kind;
use marchland_recipe::Result;
use marchland_recipe::tables::{Guide, Level};
use serde::{Deserialize, Serialize};

use super::{GroupPlan, spheres};
use crate::ids::ByLocation;
use crate::layers::Layers;
use crate::link::Links;
use crate::measure::{Site, World};
use crate::name::Namesakes;

/// After those that a recipe can name, one says whether the land is outside the playable area. Every level keeps within it.
const OUTSIDE: usize = 10;
const GUIDES: usize = OUTSIDE + 1;

/// For each [`Guide`], a number for what something belongs to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Guides(pub(super) [u64; GUIDES]);

impl Guides {
    pub(super) fn get(&self, guide: Guide) -> u64 {
        self.0[guide as usize]
    }

    fn set(&mut self, guide: Guide, number: impl Into<u64>) {
        self.0[guide as usize] = number.into();
    }

    /// For a guide that goes by a name.
    pub fn set_name(&mut self, guide: Guide, name: &str) {
        self.set(guide, HashRng::new(0, name).bits());
    }

    pub(super) fn is_outside(&self) -> bool {
        self.0[OUTSIDE] != 0
    }

    pub fn set_passable(&mut self, is_passable: bool) {
        self.set(Guide::Class, is_passable);
    }

    /// Takes from a site all that it knows: not the waters, the land or the anchor.
    pub fn measure(&mut self, site: &Site, layers: &Layers) {
        let politics = &layers.politics;
        self.0[OUTSIDE] = site.is_outside.into();
        self.set(Guide::Country, if site.is_outside { 0 } else { site.country });
        self.set(Guide::Unit, site.state);
        self.set_name(Guide::Region, &politics.states[site.state as usize].region);
        self.set_name(Guide::Subregion, &politics.countries[site.country as usize].subregion);
        self.set_passable(site.is_passable());
        self.set_name(Guide::Climate, &site.climate);
        self.set_name(Guide::Owner, &site.owner);
    }

    /// Only those that a level is `within`. Nodes may share a group only if they agree in these.
    pub(super) fn binding(&self, level: &Level) -> Self {
        let mut binding = Self::default();
        binding.0[OUTSIDE] = self.0[OUTSIDE];
        for &guide in &level.within {
            binding.set(guide, self.get(guide));
        }
        binding
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(super) kind: Kind,
    pub(super) centre: Position,
    pub(super) km2: f64,
    pub(super) guides: Guides,
}

pub(crate) fn members(
    world: &World,
    links: &Links,
    namesakes: &Namesakes,
    plan: &GroupPlan,
) -> Result<ByLocation<Member>> {
    let spheres = spheres::find(world, links, plan);
    let mut members = world.sites.map(|id, site| {
        let mut guides = Guides::default();
        guides.measure(site, &world.layers);
        guides.set(Guide::Waters, namesakes.waters_of(id).map_or(u64::MAX, |namesake| namesake as u64));
        guides.set_name(Guide::Land, namesakes.land_of(id));
        guides.set(Guide::Anchor, spheres[id].filter(|_| !site.is_outside).map_or(0, |anchor| anchor as u64 + 1));
        Member { kind: site.kind, centre: site.centre, km2: site.area_km2, guides }
    });
    for &id in &links.opened {
        members[id].guides.set_passable(true);
    }
    Ok(members)
}
