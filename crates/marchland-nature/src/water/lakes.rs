//! Lakes in the hollows of the land. One that loses as much to the air as flows into it has no outflow.

use marchland_geo::Grid;
use marchland_geo::hash::HashRng;

use crate::Field;
use crate::drainage::Drainage;
use crate::field::under;

/// A shallower hollow is silted up, and so is one of fewer cells.
const LEAST_DEPTH_M: f32 = 12.0;
const LEAST_CELLS: usize = 30;
/// Its outflow has cut down the sill, so a lake keeps from the first to the second share of its hollow.
const KEPT: [f32; 2] = [0.08, 0.6];
/// The least and the most of the land that one lake covers, and the most that all of them do.
const SMALLEST: f32 = 0.00008;
const LARGEST: f32 = 0.0012;
const ALL: f32 = 0.011;

pub(super) struct Lake {
    pub nodes: Vec<u32>,
    pub level_m: f32,
    pub is_closed: bool,
}

/// The ground that would be under water if it were filled to its sill.
struct Hollow {
    sill: usize,
    /// Each node with its height.
    bed: Vec<(u32, f32)>,
    depth_m: f32,
}

/// `flows` are by node. The deepest hollows are the first to get their lakes.
pub(super) fn find(
    drainage: &Drainage,
    heights: &Field,
    flows: &[f32],
    evaporation: &Field,
    grid: &Grid,
    rng: HashRng,
) -> Vec<Lake> {
    let mut hollows = hollows(drainage, heights);
    hollows.retain(|hollow| hollow.depth_m >= LEAST_DEPTH_M && hollow.bed.len() >= LEAST_CELLS);
    hollows.sort_by(|a, b| b.depth_m.total_cmp(&a.depth_m));
    let [largest, mut room] = [LARGEST, ALL].map(|share| (share * drainage.len() as f32) as usize);
    let smallest = LEAST_CELLS.max((SMALLEST * drainage.len() as f32) as usize);
    let mut lakes = Vec::new();
    for Hollow { sill, mut bed, .. } in hollows {
        bed.sort_by(|a, b| a.1.total_cmp(&b.1));
        let bottom = drainage.cells[bed[0].0 as usize];
        let chance = rng.with(bottom[0].into()).with(bottom[1].into()).unit() as f32;
        let kept = (bed.len() as f32 * crate::field::mix(KEPT[0], KEPT[1], chance * chance)) as usize;
        let kept = kept.min(((0.3 + 0.7 * chance) * largest as f32) as usize).min(room);
        let loss = grid.pixel_km2(bottom) as f32 * evaporation[under(bottom, grid, evaporation.size())];
        let fed = (flows[sill] / loss.max(1e-9)) as usize;
        bed.truncate(kept.min(fed));
        if let Some(&(_, level_m)) = bed.last().filter(|_| bed.len() >= smallest) {
            room -= bed.len();
            lakes.push(Lake { nodes: bed.into_iter().map(|(node, _)| node).collect(), level_m, is_closed: fed < kept });
        }
    }
    lakes
}

fn hollows(drainage: &Drainage, heights: &Field) -> Vec<Hollow> {
    let ground = drainage.gather(|cell| heights[cell]);
    let (mut levels, mut homes) = (ground.clone(), vec![None::<u32>; drainage.len()]);
    let mut hollows: Vec<Hollow> = Vec::new();
    for (node, below) in drainage.upstream() {
        let depth_m = levels[below] - ground[node];
        if depth_m <= 0.0 {
            continue;
        }
        let home = homes[below].unwrap_or_else(|| {
            hollows.push(Hollow { sill: below, bed: Vec::new(), depth_m: 0.0 });
            hollows.len() as u32 - 1
        });
        (levels[node], homes[node]) = (levels[below], Some(home));
        let hollow = &mut hollows[home as usize];
        hollow.bed.push((node as u32, ground[node]));
        hollow.depth_m = hollow.depth_m.max(depth_m);
    }
    hollows
}
