//! Finding straits: the shortest gap of open water between each two landmasses that lie close.

use std::collections::BTreeMap;

use marchland_geo::{Grid, Pieces, Pixel, Raster, chord_km};
use marchland_map::{Class, Edge, EdgeKind, sha256};
use rayon::prelude::*;

use crate::cache::Cache;
use crate::describe::World;

/// The side of the squares in which the greatest landmass is noted, so that open coasts are passed over quickly.
const BLOCK: u32 = 16;

pub(super) fn find(world: &World, limit_km: f64, cache: &Cache) -> Vec<Edge> {
    let (grid, board) = (&world.layers.grid, world.board);
    let is_land = |id: u32| id != 0 && board.plot(id).is_land();
    let masses = &Pieces::of(&board.ids.map(is_land), grid);
    // Few edits move a coast.
    let name = || format!("straits {limit_km} {}", sha256(&postcard::to_stdvec(&masses.image).unwrap_or_default()));
    let gaps = if cache.is_on() {
        cache.keep(&name(), || Ok(gaps(masses, grid, limit_km))).unwrap_or_default()
    } else {
        gaps(masses, grid, limit_km)
    };

    let mut straits = BTreeMap::new();
    for (pair, ends) in gaps {
        if straits.contains_key(&pair) {
            continue;
        }
        let [a, b] = ends.map(|pixel| board.ids.get(pixel));
        if [a, b].iter().any(|&id| board.plot(id).class == Some(Class::Impassable)) {
            continue;
        }
        let line: Vec<u32> = grid.between(ends[0], ends[1]).into_iter().map(|pixel| board.ids.get(pixel)).collect();
        let water: Vec<u32> = line.iter().copied().filter(|&id| id != 0 && !is_land(id)).collect();
        if !water.is_empty() && line.iter().all(|&id| !is_land(id) || id == a || id == b) {
            straits.insert(pair, Edge { via: Some(water[water.len() / 2]), ..super::edge(EdgeKind::Strait, a, b) });
        }
    }
    let touches =
        |edge: &Edge| world.contacts.binary_search_by_key(&(edge.a, edge.b), |contact| (contact.a, contact.b)).is_ok();
    straits.into_values().filter(|edge| edge.a != edge.b && !touches(edge)).collect()
}

/// Pairs of landmasses and the pixels at which they come close, from the closest up.
fn gaps(masses: &Pieces<bool>, grid: &Grid, limit_km: f64) -> Vec<([u32; 2], [Pixel; 2])> {
    let rank =
        |mass: u32| Some(&masses.list[mass as usize]).filter(|piece| piece.value).map(|piece| (piece.pixels, mass));
    let largest = (0..masses.list.len() as u32).filter_map(rank).max();

    // Each shore pixel looks for larger landmasses only, so every pair is tried from one side.
    let greatest =
        Raster::from_rows(grid.size().map(|side| side.div_ceil(BLOCK)), |y, blocks: &mut [Option<(u64, u32)>]| {
            for (xs, mass) in (y * BLOCK..(y * BLOCK + BLOCK).min(grid.height)).flat_map(|y| masses.image.row(y).iter())
            {
                let covered = &mut blocks[(xs.start / BLOCK) as usize..xs.end.div_ceil(BLOCK) as usize];
                covered
                    .iter_mut()
                    .take_while(|_| rank(mass).is_some())
                    .for_each(|block| *block = rank(mass).max(*block));
            }
        });
    let gaps_from = |from: Pixel, mass: u32| {
        let sides = grid.pixel_km(from);
        let [columns, rows] = sides.map(|side| (limit_km / side).min(512.0) as i32 + 2);
        let probes = |reach: i32| (-reach..reach).step_by(BLOCK as usize).chain([reach]);
        let is_larger = |dx: i32, y: u32| {
            let x = grid.step([from[0], y], dx, 0).map_or(if dx < 0 { 0 } else { grid.width - 1 }, |[x, _]| x);
            greatest[[x / BLOCK, y / BLOCK]] > rank(mass)
        };
        let mut gaps: Vec<([u32; 2], f64, [Pixel; 2])> = Vec::new();
        let ys = from[1].saturating_sub(rows as u32)..(from[1] + rows as u32 + 1).min(grid.height);
        let blocks = (ys.start / BLOCK..ys.end.div_ceil(BLOCK))
            .filter(|block| probes(columns).any(|dx| is_larger(dx, block * BLOCK)));
        for y in blocks.flat_map(|block| (block * BLOCK).max(ys.start)..(block * BLOCK + BLOCK).min(ys.end)) {
            let width = i64::from(grid.width);
            for x in [0, -width, width]
                .into_iter()
                .take(if grid.wraps { 3 } else { 1 })
                .map(|turn| i64::from(from[0]) + turn)
            {
                let [left, right] = [-columns, columns + 1].map(|dx| (x + i64::from(dx)).clamp(0, width) as u32);
                let runs = (left < right).then(|| masses.image.row(y).within(left..right)).into_iter().flatten();
                for (xs, other) in runs.filter(|&(_, other)| rank(other) > rank(mass)) {
                    let column = x.clamp(xs.start.into(), i64::from(xs.end) - 1);
                    let offset = [(column - x) as f64 * sides[0], f64::from(y.abs_diff(from[1])) * sides[1], 0.0];
                    // Shores are half a pixel nearer than the centres of their pixels.
                    let gap = (
                        [mass, other],
                        chord_km(offset, [0.0; 3]) - grid.pixel_km2(from).sqrt(),
                        [from, [column as u32, y]],
                    );
                    match gaps.iter_mut().find(|known| known.0 == gap.0) {
                        Some(known) if gap.1 < known.1 => *known = gap,
                        None if gap.1 <= limit_km => gaps.push(gap),
                        _ => {}
                    }
                }
            }
        }
        gaps
    };
    let in_row = |y: u32| {
        let shores = masses.image.row(y).iter().filter(|&(_, mass)| rank(mass).is_some() && rank(mass) != largest);
        shores.flat_map(move |(xs, mass)| {
            shore_pixels(masses, y, xs, mass).into_iter().flat_map(move |from| gaps_from(from, mass))
        })
    };
    let mut gaps: Vec<_> = (0..grid.height).into_par_iter().flat_map_iter(in_row).collect();
    gaps.par_sort_by(|a, b| a.1.total_cmp(&b.1));

    gaps.into_iter().map(|(pair, _, ends)| (pair, ends)).collect()
}

/// The ends of a run of land, and every other pixel of it that has water above or below.
fn shore_pixels(masses: &Pieces<bool>, y: u32, xs: std::ops::Range<u32>, mass: u32) -> Vec<Pixel> {
    let beside = [y.wrapping_sub(1), y + 1].into_iter().filter_map(|y| masses.image.rows().get(y as usize));
    let exposed = beside
        .flat_map(|row| row.within(xs.clone()).filter(|&(_, other)| other != mass))
        .flat_map(|(xs, _)| xs.step_by(2));
    let mut columns: Vec<u32> = exposed.chain([xs.start, xs.end - 1]).collect();
    columns.sort_unstable();
    columns.dedup();
    columns.into_iter().map(|x| [x, y]).collect()
}
