//! Splitting locations in two, along the rivers and ridges inside them.

use marchland_geo::flood::Seed;
use marchland_geo::{Pixel, Position, Runs, chord_km};

use super::{Partition, Plot};
use crate::layers::CostSurface;

/// Floods each of `ids` from two seeds. It keeps the half with its settlement, and the other half is a
/// new plot, which grows from `toward` if that is given. Returns the halves, and 0 elsewhere.
pub(crate) fn halves(partition: &mut Partition, ids: &[u32], toward: Option<Pixel>, costs: &CostSurface) -> Runs<u32> {
    let grid = &costs.grid;
    let mut zone_of = vec![0; partition.plots.len()];
    for (zone, &id) in (1..).zip(ids) {
        zone_of[id as usize] = zone;
    }
    let zones = partition.ids.map(|id| zone_of[id as usize]);
    let mut samples: Vec<Vec<(Pixel, Position)>> = vec![Vec::new(); ids.len()];
    for (y, xs, zone) in zones.iter().filter(|(_, _, zone)| *zone != 0) {
        let pixels = xs.clone().step_by(xs.len().div_ceil(8)).map(|x| [x, y]);
        samples[zone as usize - 1].extend(pixels.map(|pixel| (pixel, grid.position(grid.centre(pixel)))));
    }

    let mut seeds = Vec::new();
    for (&id, samples) in ids.iter().zip(&samples).filter(|(_, samples)| samples.len() > 1) {
        let extreme = |to: Position, sign: f64| {
            let ranked =
                samples.iter().min_by(|a, b| (sign * chord_km(a.1, to)).total_cmp(&(sign * chord_km(b.1, to))));
            *ranked.unwrap_or(&samples[0])
        };
        // The seeds go a quarter of the way in from the two ends, where they share the area about evenly.
        let (mut plot, is_merged) = (*partition.plot(id), partition.regions.is_some());
        // A merged region's seed is a cell of the lattice, and no use here.
        plot.seed = plot.seed.filter(|_| !is_merged);
        let home = plot.seed.map_or(samples[0].1, |seed| grid.position(grid.centre(seed)));
        let far = toward.map_or(extreme(home, -1.0).1, |pixel| grid.position(grid.centre(pixel)));
        let near = extreme(far, -1.0).1;
        let inward =
            |from: Position, to: Position| extreme([0, 1, 2].map(|axis| 0.75 * from[axis] + 0.25 * to[axis]), 1.0).0;
        let own = plot.seed.filter(|_| plot.is_fixed()).unwrap_or_else(|| inward(near, far));
        let other = toward.or(Some(inward(far, near))).filter(|&other| other != own).unwrap_or(extreme(far, 1.0).0);
        let label = partition.add(Plot { seed: (!is_merged).then_some(other), ..plot.offshoot(other) });
        if !is_merged {
            partition.plots[id as usize].seed = Some(own);
        }
        seeds.extend([Seed { pixel: own, label: id }, Seed { pixel: other, label }]);
    }
    costs.flood(&zones, &seeds)
}
