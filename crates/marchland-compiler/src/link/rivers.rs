//! Borders that run along rivers: crossings, and waterways.

use std::f64::consts::FRAC_PI_4;

use marchland_geo::parallel;
use marchland_package::{Edge, River};
use marchland_recipe::Spanned;
use marchland_recipe::tables::Waterway;

use super::LinkPlan;
use crate::cut::Board;
use crate::layers::Layers;
use crate::tally::{commonest, tally};

/// A stretch of a border along one river.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Bank {
    /// The labels on its two sides, the lesser first.
    pair: (u32, u32),
    size: u8,
    waterway: Option<usize>,
}

/// `borders` are in order of their ends.
pub(super) fn mark(borders: &mut [Edge], board: &Board, layers: &Layers, plan: &LinkPlan) {
    let mut found = parallel::each(&layers.rivers, |river| banks(river, board, plan.waterways)).concat();
    found.sort_by_key(|(bank, _)| bank.pair);
    for banks in found.chunk_by(|a, b| a.0.pair == b.0.pair) {
        let Ok(index) = borders.binary_search_by_key(&banks[0].0.pair, |edge| (edge.a, edge.b)) else { continue };
        let edge = &mut borders[index];
        let length = edge.length_km.unwrap_or(0.0);
        if banks.iter().map(|(_, km)| km).sum::<f64>() >= *plan.links.river_share * length {
            edge.river = commonest(banks.iter().map(|&(bank, km)| (bank.size, km)));
        }
        let navigable = || banks.iter().filter_map(|&(bank, km)| Some((bank.waterway?, km)));
        if navigable().map(|(_, km)| km).sum::<f64>() >= *plan.links.waterway_share * length
            && let Some(waterway) = commonest(navigable())
        {
            edge.waterway.clone_from(&plan.waterways[waterway].get_ref().name);
        }
    }
}

/// How far a river runs between each pair of land locations.
fn banks(river: &River, board: &Board, waterways: &[Spanned<Waterway>]) -> Vec<(Bank, f64)> {
    let (grid, image) = (&board.grid, board.image());
    let waterways = waterways.iter().map(Spanned::get_ref).enumerate();
    let named: Vec<_> = waterways.filter(|(_, waterway)| waterway.rivers().contains(&river.name)).collect();
    let mut found = Vec::new();
    for &pixel in &river.pixels {
        let [left, own, right] = image.row(pixel[1]).around(pixel[0]);
        if !board.is_land(own) {
            continue;
        }
        let upright = [1, -1].into_iter().filter_map(|dy| Some(image.get(grid.step(pixel, 0, dy)?)));
        let mut beside = [right, left].into_iter().chain(upright);
        let Some(other) = beside.find(|&other| other != own && board.is_land(other)) else { continue };
        let is_here = |waterway: &Waterway| waterway.bounds.is_none_or(|bounds| bounds.contains(grid.centre(pixel)));
        let waterway = named.iter().find(|(_, waterway)| is_here(waterway)).map(|&(index, _)| index);
        let bank = Bank { pair: (own.min(other), own.max(other)), size: river.size, waterway };
        // A staircase of pixels is on average 4/π as long as its line.
        tally(&mut found, bank, grid.pixel_km2(pixel).sqrt() * FRAC_PI_4);
    }
    found
}
