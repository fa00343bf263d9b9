//! Finding straits: the shortest gap of open water between each two landmasses that lie close.

use std::collections::BTreeMap;

use marchland_geo::{Pieces, Pixel};
use marchland_map::{Class, Edge, EdgeKind};
use rayon::prelude::*;

use crate::describe::World;

pub(super) fn find(world: &World, limit_km: f64) -> Vec<Edge> {
    let (grid, board) = (&world.layers.grid, world.board);
    let is_land = |id: u32| id != 0 && board.plot(id).is_land();
    let masses = &Pieces::of(&board.ids.map(is_land), grid);
    let rank =
        |mass: u32| Some(&masses.list[mass as usize]).filter(|piece| piece.value).map(|piece| (piece.pixels, mass));
    let largest = (0..masses.list.len() as u32).filter_map(rank).max();

    // Each shore pixel looks for larger landmasses only, so every pair is tried from one side.
    let gaps_from = |from: Pixel, mass: u32| {
        let reach = grid.reach(from, limit_km) + 1;
        let mut gaps: Vec<(u32, f64, Pixel)> = Vec::new();
        while let Some(to) = masses
            .image
            .nearest(grid, from, reach, |other| rank(other) > rank(mass) && gaps.iter().all(|gap| gap.0 != other))
        {
            // Shores are half a pixel nearer than the centres of their pixels.
            gaps.push((
                masses.image.get(to),
                grid.distance_km(grid.centre(from), grid.centre(to)) - grid.pixel_km2(from).sqrt(),
                to,
            ));
        }
        gaps.into_iter().filter(|gap| gap.1 <= limit_km).map(move |(other, km, to)| ([mass, other], km, [from, to]))
    };
    let in_row = |y: u32| {
        let shores = masses.image.row(y).iter().filter(|&(_, mass)| rank(mass).is_some() && rank(mass) != largest);
        shores.flat_map(move |(xs, mass)| {
            shore_pixels(masses, y, xs, mass).into_iter().flat_map(move |from| gaps_from(from, mass))
        })
    };
    let mut gaps: Vec<_> = (0..grid.height).into_par_iter().flat_map_iter(in_row).collect();
    gaps.par_sort_by(|a, b| a.1.total_cmp(&b.1));

    let mut straits = BTreeMap::new();
    for (pair, _, ends) in gaps {
        let [a, b] = ends.map(|pixel| board.ids.get(pixel));
        if straits.contains_key(&pair) || [a, b].iter().any(|&id| board.plot(id).class == Some(Class::Impassable)) {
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
