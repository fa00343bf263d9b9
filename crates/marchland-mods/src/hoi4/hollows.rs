//! Strategic regions that cannot be divided and yet do not hold their own middle, such as a group of islands.
//!
//! Each joins a region beside it, as the base game's islands lie in the regions of their seas.

use std::collections::BTreeSet;

use marchland_package::Kind;

use crate::world::{Cluster, Mass, World};

/// Joins regions until each holds its middle. Returns the keys of any that could join none. `masses` is by province.
pub(super) fn fill(world: &World, masses: &[Mass], regions: &mut Vec<Cluster>) -> Vec<String> {
    let mut region_of = vec![0; world.provinces.len()];
    for (place, region) in regions.iter().enumerate() {
        for &index in &region.provinces {
            region_of[index] = place;
        }
    }
    let mut chart = Chart { world, masses, regions, region_of };
    // A region's middle moves only when it takes in another, so each round ends with fewer or is the last.
    while (0..chart.regions.len()).filter(|&region| chart.mend(region)).count() > 0 {}
    let hollow = (0..chart.regions.len()).filter(|&region| !chart.hold_their_middle(&[region]));
    let keys = hollow.map(|region| chart.regions[region].key.clone()).collect();
    regions.retain(|region| !region.provinces.is_empty());
    keys
}

struct Chart<'a> {
    world: &'a World<'a>,
    masses: &'a [Mass],
    /// One that has joined another is left empty.
    regions: &'a mut [Cluster],
    region_of: Vec<usize>,
}

impl Chart<'_> {
    fn mass(&self, regions: &[usize]) -> Mass {
        regions.iter().flat_map(|&region| &self.regions[region].provinces).map(|&index| self.masses[index]).sum()
    }

    fn under_middle(&self, regions: &[usize]) -> Option<usize> {
        self.mass(regions).middle().map(|middle| self.region_of[self.world.image.get(middle) as usize])
    }

    fn hold_their_middle(&self, regions: &[usize]) -> bool {
        self.under_middle(regions).is_none_or(|under| regions.contains(&under))
    }

    /// Joins a hollow region to another, and tells whether it did.
    fn mend(&mut self, region: usize) -> bool {
        let Some(under) = self.under_middle(&[region]).filter(|&under| under != region) else { return false };
        let provinces = &self.world.provinces;
        let is_sea = |region: usize| self.regions[region].kind == Kind::Sea;
        let borders = self.regions[region].provinces.iter().flat_map(|&own| {
            provinces[own].neighbours.iter().map(move |&other| [own, other].map(|index| (index, provinces[index].kind)))
        });
        // Two regions of seas may join only where their seas do.
        let hosts: BTreeSet<usize> = borders
            .map(|[(_, own), (other, kind)]| (self.region_of[other], [own, kind] == [Kind::Sea; 2]))
            .chain([(under, false)])
            .filter(|&(host, by_sea)| host != region && (by_sea || !is_sea(region) || !is_sea(host)))
            .map(|(host, _)| host)
            .collect();
        let price = |&host: &usize| {
            let is_sound = self.hold_their_middle(&[region, host]);
            (!is_sound, !is_sound && host != under, is_sea(host) != is_sea(region), self.mass(&[host]).pixels)
        };
        let Some(host) = hosts.into_iter().min_by_key(price) else { return false };
        self.join(region, host);
        true
    }

    /// The larger keeps its key and name.
    fn join(&mut self, a: usize, b: usize) {
        let (heir, gone) = if self.mass(&[a]).pixels > self.mass(&[b]).pixels { (a, b) } else { (b, a) };
        let provinces = std::mem::take(&mut self.regions[gone].provinces);
        for &index in &provinces {
            self.region_of[index] = heir;
        }
        self.regions[heir].provinces.extend(provinces);
        if self.regions[gone].kind == Kind::Sea {
            self.regions[heir].kind = Kind::Sea;
        }
    }
}
