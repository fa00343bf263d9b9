//! Dividing groups into strategic regions of shapes that the game takes.
//!
//! It crashes on a region whose seas are not joined by borders, and at times on one whose middle lies outside it.

use std::collections::{BTreeMap, VecDeque};

use marchland_geo::DisjointSets;
use marchland_package::Kind;

use crate::world::{Cluster, Mass, Tiers, World};

/// The regions of a tier, made of states or of seas. `masses` is by province.
pub(super) fn gather(
    world: &World,
    masses: &[Mass],
    tiers: &mut Tiers,
    tier: &str,
    members: &[Cluster],
) -> Vec<Cluster> {
    let mut groups: BTreeMap<_, Vec<&Cluster>> = BTreeMap::new();
    for (member, group) in members.iter().zip(tiers.groups_of(tier, members)) {
        groups.entry(group).or_default().push(member);
    }
    let mut open: Vec<Vec<&Cluster>> = groups.into_values().collect();
    let mut side_of = vec![0; world.provinces.len()];
    while let Some(group) = open.pop() {
        for mut part in if group[0].kind == Kind::Sea { bodies_of_water(world, &group) } else { vec![group] } {
            let provinces: Vec<usize> = part.iter().flat_map(|member| &member.provinces).copied().collect();
            if part.len() == 1 || holds_its_middle(world, masses, &provinces) {
                for member in &part {
                    side_of[member.head] = part[0].head;
                }
            } else {
                let far_side = split_off(world, &mut part);
                open.extend([part, far_side]);
            }
        }
    }
    tiers.gather_apart(tier, members, |member| side_of[member.head])
}

/// Whether the mean position of some provinces is in one of them, or in a lake that may yet join them.
fn holds_its_middle(world: &World, masses: &[Mass], provinces: &[usize]) -> bool {
    let middle = provinces.iter().map(|&index| masses[index]).sum::<Mass>().middle();
    let under = middle.map(|middle| world.image.get(middle) as usize);
    under.is_some_and(|under| provinces.contains(&under) || world.provinces[under].kind == Kind::Lake)
}

/// Takes off the members beyond the middle of the longer side. There must be two at least.
fn split_off<'a>(world: &World, members: &mut Vec<&'a Cluster>) -> Vec<&'a Cluster> {
    let at = |member: &Cluster, axis: usize| world.provinces[member.head].middle[axis];
    let ends = [0, 1].map(|axis| {
        members.iter().map(|it| at(it, axis)).fold([u32::MAX, 0], |[low, high], at| [low.min(at), high.max(at)])
    });
    let axis = usize::from(ends[1][1] - ends[1][0] > ends[0][1] - ends[0][0]);
    members.sort_by_key(|member| at(member, axis));
    members.split_off(members.partition_point(|member| at(member, axis) <= ends[axis][0].midpoint(ends[axis][1])))
}

fn bodies_of_water<'a>(world: &World, seas: &[&'a Cluster]) -> Vec<Vec<&'a Cluster>> {
    let place_of: BTreeMap<usize, u32> = seas.iter().map(|sea| sea.head).zip(0..).collect();
    let mut joined = DisjointSets::new(seas.len());
    for (&sea, &place) in &place_of {
        for &other in world.provinces[sea].neighbours.iter().filter_map(|other| place_of.get(other)) {
            joined.join(place, other);
        }
    }
    let mut bodies: BTreeMap<u32, Vec<&Cluster>> = BTreeMap::new();
    for (sea, body) in seas.iter().zip(joined.into_numbers()) {
        bodies.entry(body).or_default().push(sea);
    }
    bodies.into_values().collect()
}

/// Puts each lake in a region on its shore.
pub(super) fn add_lakes(world: &World, regions: &mut [Cluster]) {
    let mut is_placed: Vec<bool> = world.provinces.iter().map(|province| province.is_land()).collect();
    let places = regions.iter().enumerate();
    let mut queue: VecDeque<_> =
        places.flat_map(|(at, region)| region.provinces.iter().map(move |&it| (it, at))).collect();
    // The search crosses the sea too, since a painter may leave a lake that touches no land.
    while let Some((index, region)) = queue.pop_front() {
        for &other in &world.provinces[index].neighbours {
            if !std::mem::replace(&mut is_placed[other], true) {
                regions[region].provinces.extend((world.provinces[other].kind == Kind::Lake).then_some(other));
                queue.push_back((other, region));
            }
        }
    }
}
