//! Drawing the ground of new places, so that neither they nor their neighbours are left as scraps.
//!
//! Each newcomer is a seed, and the label of the host that it stands in.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use marchland_geo::flood::Seed;
use marchland_geo::{Grid, Pieces, Pixel, Runs, contacts, contacts_of, extents};
use marchland_package::Class;

use super::body::{Body, areas};
use super::{Partition, split};
use crate::layers::CostSurface;

/// The radius of the land that a place in a waste is given, however coarse the map.
const LEAST_OASIS_PIXELS: f64 = 3.0;
const MOST_VALLEY_PIXELS: u32 = 128;
/// A part with less than this much of an even share is a sliver, and is widened to a share within the range.
const SLIVER: f64 = 0.4;
const WIDENED: Range<f64> = 0.6..0.85;
/// A place with less than this much of the area of a square of its perimeter winds round its neighbours.
const STRINGY: f64 = 0.36;
/// A neighbour that would lose more than this share of itself to places loses nothing.
const MOST_TAKEN: f64 = 0.4;

/// The label of the half around a pixel, unless the region is too small.
pub(super) fn halve_region(
    partition: &mut Partition,
    id: u32,
    pixel: Pixel,
    may_be_a_sliver: bool,
    costs: &CostSurface,
) -> Option<u32> {
    let label = partition.plots.len() as u32;
    let mut halves = split::halves(partition, &[id], Some(pixel), costs);
    partition.plots.get(label as usize)?;
    let [own, rest] = areas(&halves, [label, id], &costs.grid);
    if own.min(rest) < SLIVER * own.midpoint(rest) && !may_be_a_sliver {
        let body = Body::of(&partition.ids.map(|other| other == id), costs)?;
        halves = body.parted([pixel, body.farthest_from(pixel)], WIDENED.start / 2.0..WIDENED.end / 2.0, [label, id]);
    }
    partition.redraw(partition.divided(id, &halves, &costs.grid), &costs.grid);
    Some(label)
}

/// Floods each newcomer's host and the host's like neighbours again, and keeps what the newcomers win.
pub(super) fn carve(partition: &mut Partition, newcomers: &[(Seed, u32)], costs: &CostSurface, oasis_km: f64) {
    let grid = &costs.grid;
    let is_settled = |id: u32| partition.plot(id).class == Some(Class::Settled);
    let hosts: BTreeSet<u32> = newcomers.iter().map(|&(_, host)| host).filter(|&host| is_settled(host)).collect();
    let mut rivals = hosts.clone();
    let is_host = flags(&hosts, partition.plots.len());
    for contact in contacts_of(&partition.ids, grid, |id| is_host[id as usize]) {
        if partition.plot(contact.a).is_like(partition.plot(contact.b)) {
            rivals.extend([contact.a, contact.b]);
        }
    }
    let is_rival = flags(&rivals, partition.plots.len());
    let mut zones = partition.ids.map(|id| if is_rival[id as usize] { partition.plot(id).atom + 1 } else { 0 });
    for (seed, host) in newcomers.iter().filter(|&&(_, host)| !is_settled(host)) {
        let is_wall = partition.plot(*host).is_wall();
        let radius_km =
            (LEAST_OASIS_PIXELS * grid.pixel_km2(seed.pixel).sqrt()).max(if is_wall { 0.0 } else { oasis_km });
        let disc = grid.around(seed.pixel, radius_km).map(|(pixel, _)| pixel);
        let way = is_wall.then(|| way_down(partition, seed.pixel, grid)).into_iter().flatten();
        let oasis: Vec<Pixel> = disc.chain(way).filter(|&pixel| partition.ids.get(pixel) == *host).collect();
        oasis.into_iter().for_each(|pixel| zones.set(pixel, partition.plot(*host).atom + 1));
    }
    let mut seeds: Vec<Seed> = newcomers.iter().map(|&(seed, _)| seed).collect();
    let old_seeds = rivals.iter().filter_map(|&label| Some(Seed { pixel: partition.plot(label).seed?, label }));
    let is_free = |old: &Seed| newcomers.iter().all(|(new, _)| new.pixel != old.pixel);
    seeds.extend(old_seeds.filter(is_free));
    let first_new = newcomers[0].0.label;
    partition.ids =
        partition.ids.zip(&costs.flood(&zones, &seeds), |old, new| if new >= first_new { new } else { old });
}

/// For each label below `count`, whether it is among some.
fn flags<'a>(labels: impl IntoIterator<Item = &'a u32>, count: usize) -> Vec<bool> {
    let mut is_among = vec![false; count];
    for &label in labels {
        is_among[label as usize] = true;
    }
    is_among
}

/// A place in a wall gets a valley to the nearest passable land, and so no breach.
fn way_down(partition: &Partition, from: Pixel, grid: &Grid) -> Vec<Pixel> {
    let is_passable = |id: u32| matches!(partition.plot(id).class, Some(Class::Settled | Class::Corridor));
    let line = partition.ids.nearest(grid, from, MOST_VALLEY_PIXELS, is_passable).map(|exit| grid.between(from, exit));
    line.into_iter().flatten().flat_map(|pixel| grid.sides(pixel).chain([pixel])).collect()
}

/// What the newcomers have cut off from a location is theirs too, or repair would make a location of it. A neighbour
/// that they have gutted gets all of it back.
pub(super) fn spare_neighbours(partition: &mut Partition, before: &Runs<u32>, newcomers: &[(Seed, u32)], grid: &Grid) {
    let labels: BTreeSet<u32> = newcomers.iter().map(|(seed, _)| seed.label).collect();
    // By loser, a newcomer that it has lost to.
    let mut takers = BTreeMap::new();
    for (old, new) in before.rows().iter().zip(partition.ids.rows()).filter(|(old, new)| old != new) {
        takers.extend(old.zip(new).filter(|(.., new)| labels.contains(new)).map(|(_, old, new)| (old, new)));
    }
    let is_loser = flags(takers.keys(), partition.plots.len());
    let of_losers = |ids: &Runs<u32>| Pieces::of(&ids.map(|id| if is_loser[id as usize] { id } else { 0 }), grid);
    let (wholes, rests) = (of_losers(before), of_losers(&partition.ids));

    // Of each piece as it was, the rest that has the town stays, or else the largest.
    let mut kept = vec![(false, 0, usize::MAX); wholes.list.len()];
    for (number, rest) in rests.list.iter().enumerate().filter(|(_, rest)| rest.value != 0) {
        let plot = partition.plot(rest.value);
        let has_town = plot.is_fixed() && plot.seed.is_some_and(|seed| rests.image.get(seed) as usize == number);
        let best = &mut kept[wholes.image.get(rest.first) as usize];
        *best = (has_town, rest.pixels, number).max(*best);
    }
    let mut shares: BTreeMap<u32, [u64; 2]> = BTreeMap::new();
    for (whole, &(_, pixels, _)) in wholes.list.iter().zip(&kept) {
        let [left, all] = shares.entry(whole.value).or_default();
        *left += pixels;
        *all += whole.pixels;
    }
    let is_host = |label: u32| newcomers.iter().any(|&(_, host)| host == label);
    let is_gutted =
        |label: u32| (shares[&label][0] as f64) < (1.0 - MOST_TAKEN) * shares[&label][1] as f64 && !is_host(label);

    for (y, xs, number) in rests.image.iter().filter(|&(.., number)| rests.list[number as usize].value != 0) {
        if kept[wholes.image.get([xs.start, y]) as usize].2 != number as usize {
            partition.ids.paint(y, xs, takers[&rests.list[number as usize].value]);
        }
    }
    for (y, xs, number) in wholes.image.iter() {
        let label = wholes.list[number as usize].value;
        if label != 0 && is_gutted(label) {
            partition.ids.paint(y, xs, label);
        }
    }
}

/// A place that is hemmed in by a river or a coast wins little in a flood, and one beside its host's seed may leave that
/// little, or wind round it. Such a pair is parted again.
pub(super) fn widen_slivers(
    partition: &mut Partition,
    newcomers: &[(Seed, u32)],
    costs: &CostSurface,
    min_pixels: u32,
) {
    let mut pixels: Vec<f64> = partition.pixel_counts().into_iter().map(|pixels| pixels as f64).collect();
    let in_settled_land = |&&(_, host): &&(Seed, u32)| partition.plot(host).class == Some(Class::Settled);
    let mut pairs: Vec<(Seed, u32)> = newcomers.iter().filter(in_settled_land).copied().collect();
    pairs.sort_by(|a, b| pixels[b.0.label as usize].total_cmp(&pixels[a.0.label as usize]));
    let stringy = stringy(&partition.ids, pairs.iter().map(|pair| pair.0.label).collect(), &costs.grid);
    for &(Seed { pixel, label }, host) in &pairs {
        let siblings = || pairs.iter().filter(|pair| pair.1 == host).map(|pair| pixels[pair.0.label as usize]);
        let all = siblings().sum::<f64>() + pixels[host as usize];
        let even = all / (siblings().count() + 1) as f64;
        let [own, rest] = [label, host].map(|it| pixels[it as usize]);
        let least = (SLIVER * even).max(min_pixels.into());
        // The host must be left enough to widen its other slivers from.
        let mouths = if own < least { 1.0 } else { 1.0 + siblings().filter(|&it| it < least).count() as f64 };
        let hosts_least = (mouths * least).max((SLIVER * all / 2.0).min(WIDENED.start * even));
        if own >= least && rest >= hosts_least && !stringy.contains(&label) || own + rest < 2.0 * least {
            continue;
        }
        let Some(body) = Body::of(&partition.ids.map(|id| id == label || id == host), costs) else { continue };
        let pixel = body.nearest(pixel);
        let hosts_seed = partition.plot(host).seed.filter(|_| partition.plot(host).is_fixed());
        let other = hosts_seed.map(|seed| body.nearest(seed)).unwrap_or_else(|| body.farthest_from(pixel));
        let share = |part: f64| ((part * mouths * even).max(least + 1.0) / (own + rest)).min(0.5);
        let (ends, labels) = if own < rest { ([pixel, other], [label, host]) } else { ([other, pixel], [host, label]) };
        let parts = body.parted(ends, share(WIDENED.start)..share(WIDENED.end), labels);
        // A place beside its host's town can cut that off from the rest. It had better stay rather small.
        let left: usize = parts.iter().filter(|&(.., part)| part == host).map(|(_, xs, _)| xs.len()).sum();
        if (left as f64) < hosts_least.min(rest) && own >= least / 2.0 && own < rest {
            continue;
        }
        pixels[label as usize] = 0.0;
        pixels[host as usize] = 0.0;
        for (y, xs, part) in parts.iter().filter(|&(.., part)| part != 0) {
            pixels[part as usize] += xs.len() as f64;
            partition.ids.paint(y, xs, part);
        }
    }
}

/// Those of some labels that are so.
fn stringy(ids: &Runs<u32>, mut labels: BTreeSet<u32>, grid: &Grid) -> BTreeSet<u32> {
    let count = labels.last().map_or(0, |&last| last as usize + 1);
    let is_chosen = flags(&labels, count);
    let chosen = ids.map(|id| if is_chosen.get(id as usize) == Some(&true) { id } else { 0 });
    let (extents, mut perimeters) = (extents(&chosen, count.max(1), grid), vec![0.0; count]);
    for contact in contacts(&chosen, grid) {
        perimeters[contact.a as usize] += contact.km;
        perimeters[contact.b as usize] += contact.km;
    }
    labels.retain(|&label| {
        16.0 * extents[label as usize].km2 < STRINGY * perimeters[label as usize] * perimeters[label as usize]
    });
    labels
}
