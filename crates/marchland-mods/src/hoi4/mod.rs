//! Hearts of Iron IV.

mod bitmaps;
mod countries;
mod flags;
mod hollows;
mod positions;
mod region_shapes;
mod regions;
mod states;
mod supply;
mod tables;

use std::collections::BTreeSet;

use marchland_package::Package;

use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::{self, Localisation, descriptor};
use crate::world::{Cluster, Limits, Mass, Province, Realms, Tiers, World, masses};

const LIMITS: Limits = Limits {
    side_step: 256,
    most_area: 13_107_200,
    most_provinces: 20_000,
    fewest_pixels: 9,
    box_divisor: 8,
    three_way_corners: true,
    wraps: Some(true),
    ..Limits::NONE
};

/// The map as the game numbers it.
struct Theatre<'a> {
    world: &'a World<'a>,
    /// By province, as is the next.
    ids: Vec<u32>,
    masses: Vec<Mass>,
    states: Vec<Cluster>,
    state_ids: Vec<u32>,
    /// Each province's place in `states`.
    state_of: Vec<Option<usize>>,
    realms: Realms,
}

impl Theatre<'_> {
    /// The ids of some provinces, in order.
    fn ids_of(&self, provinces: &[usize]) -> Vec<u32> {
        let mut ids: Vec<u32> = provinces.iter().map(|&index| self.ids[index]).collect();
        ids.sort_unstable();
        ids
    }

    fn numbered_states(&self) -> impl Iterator<Item = (u32, &Cluster)> {
        self.state_ids.iter().copied().zip(&self.states)
    }
}

pub(crate) fn write(package: &Package, mappings: &Mappings, draft: &mut Draft) -> Result<(), Error> {
    let world = &World::new(package, &LIMITS, draft)?;
    let mut tiers = Tiers::new(world, mappings);
    // A state has one owner, and is impassable as a whole or not at all. One across the seam would have its middle on
    // the far side of the world.
    let land = tiers.provinces(Province::is_land);
    let across = across_the_seam(world, &tiers, &land);
    let states = tiers.gather_apart("state", &land, |member| {
        let province = &world.provinces[member.head];
        (&province.faction, province.is_passable, across[member.head])
    });
    let mut state_of = vec![None; world.provinces.len()];
    for (place, state) in states.iter().enumerate() {
        for &index in &state.provinces {
            state_of[index] = Some(place);
        }
    }
    let theatre = Theatre {
        world,
        ids: world.number_provinces(draft),
        masses: masses(&world.image, world.provinces.len()),
        state_ids: draft.number("states", states.iter().map(|state| (&*state.key, None))),
        realms: Realms::new(world, Province::is_land, draft)?,
        states,
        state_of,
    };
    let land_regions = region_shapes::gather(world, &theatre.masses, &mut tiers, "strategic_region", &theatre.states);
    let continents = tiers.gather("continent", &land_regions);

    let mut names = Localisation::default();
    let heights = bitmaps::write(world, mappings, draft)?;
    tables::write_definitions(&theatre, &continents, mappings, &mut names, draft);
    tables::write_adjacencies(&theatre, &mut names, draft);
    states::write(&theatre, &mut names, draft);
    regions::write(&theatre, land_regions, &mut tiers, &mut names, draft);
    positions::write(&theatre, &heights, draft);
    supply::write(&theatre, draft);
    countries::write(&theatre, &mut names, draft);
    names.write("localisation", world, draft);
    text::note_unmapped(world, mappings, "terrain", draft);
    descriptor::write_script(world, mappings, draft);
    draft.next_step("start the game with -debug: the base game's events and decisions still name its own states");
    Ok(())
}

/// By province, whether it lies at the east edge while some of its group lies at the west edge.
fn across_the_seam(world: &World, tiers: &Tiers, land: &[Cluster]) -> Vec<bool> {
    let quarter = |member: &Cluster| world.provinces[member.head].middle[0] * 4 / world.grid.width;
    let groups = tiers.groups_of("state", land);
    let members = || land.iter().zip(&groups);
    let western: BTreeSet<_> = members().filter(|(member, _)| quarter(member) == 0).map(|(_, group)| group).collect();
    let mut across = vec![false; world.provinces.len()];
    for (member, group) in members() {
        across[member.head] = quarter(member) == 3 && western.contains(group);
    }
    across
}
