//! Islets: each joins the nearest land of its atom, or is the first of an archipelago that others join.

use marchland_geo::{Extent, Grid, Pixel};

use super::atoms::Zones;

/// For each zone, the pixel whose location it is to join, or `None` if it gets locations of its own.
pub(super) fn islet_hosts(
    zones: &Zones,
    extents: &[Extent],
    grid: &Grid,
    reach_km: f64,
    is_islet: impl Fn(usize) -> bool,
) -> Vec<Option<Pixel>> {
    let mut is_harbour: Vec<bool> = (0..zones.list.len()).map(|zone| zone != 0 && !is_islet(zone)).collect();
    let mut islets: Vec<usize> = (1..zones.list.len()).filter(|&zone| !is_harbour[zone]).collect();
    islets.sort_by(|&a, &b| zones.list[b].km2.total_cmp(&zones.list[a].km2));
    let mut islet_hosts = vec![None; zones.list.len()];
    for islet in islets {
        let (middle, plot) = (extents[islet].middle, zones.list[islet].plot);
        let is_wanted = |zone: u32| is_harbour[zone as usize] && zones.list[zone as usize].plot.is_like(&plot);
        let nearest = zones.image.nearest(grid, middle, grid.reach(middle, reach_km), is_wanted);
        islet_hosts[islet] =
            nearest.filter(|&pixel| grid.distance_km(grid.centre(middle), grid.centre(pixel)) <= reach_km);
        is_harbour[islet] = islet_hosts[islet].is_none();
    }
    islet_hosts
}
