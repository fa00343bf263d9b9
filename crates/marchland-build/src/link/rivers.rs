//! Borders that run along rivers: crossings, and waterways.

use std::f64::consts::FRAC_PI_4;

use marchland_map::{Edge, River};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::describe::{World, commonest, tally};
use crate::recipe::Settings;
use crate::recipe::values::{Bounds, Key, OneOrMany};

/// A navigable river.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Waterway {
    pub key: Key,
    pub name: String,
    /// What the `rivers` source calls its stretches, if that is not `name` throughout.
    rivers: Option<OneOrMany>,
    /// The part that is navigable, which also tells it from its namesakes.
    bounds: Option<Bounds>,
    /// Whether it may be left out where the map has no such river.
    #[serde(default)]
    pub optional: bool,
}

impl Waterway {
    /// The source's names for it.
    pub fn rivers(&self) -> &[String] {
        self.rivers.as_deref().unwrap_or(std::slice::from_ref(&self.name))
    }
}

/// A stretch of a border along one river.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Bank {
    /// The ids on its two sides, the lesser first.
    pair: (u32, u32),
    size: u8,
    waterway: Option<usize>,
}

/// `borders` are in order of their ends.
pub(super) fn mark(borders: &mut [Edge], world: &World, recipe: &Settings) {
    let waterways: Vec<&Waterway> = recipe.waterways.iter().map(Spanned::get_ref).collect();
    let found: Vec<_> = world.layers.rivers.par_iter().flat_map_iter(|river| banks(river, world, &waterways)).collect();
    let mut by_border = vec![Vec::new(); borders.len()];
    for (bank, km) in found {
        if let Ok(index) = borders.binary_search_by_key(&bank.pair, |edge| (edge.a, edge.b)) {
            by_border[index].push((bank, km));
        }
    }
    for (edge, banks) in borders.iter_mut().zip(by_border).filter(|(_, banks)| !banks.is_empty()) {
        let length = edge.length_km.unwrap_or(0.0);
        if banks.iter().map(|(_, km)| km).sum::<f64>() >= *recipe.links.river_share * length {
            edge.river = commonest(banks.iter().map(|&(bank, km)| (bank.size, km)));
        }
        let navigable = || banks.iter().filter_map(|&(bank, km)| Some((bank.waterway?, km)));
        if navigable().map(|(_, km)| km).sum::<f64>() >= *recipe.links.waterway_share * length {
            edge.waterway = commonest(navigable()).map_or(String::new(), |index| waterways[index].name.clone());
        }
    }
}

/// How far a river runs between each pair of land locations.
fn banks(river: &River, world: &World, waterways: &[&Waterway]) -> Vec<(Bank, f64)> {
    let (grid, board) = (&world.layers.grid, world.board);
    let named: Vec<usize> =
        (0..waterways.len()).filter(|&index| waterways[index].rivers().contains(&river.name)).collect();
    let is_land = |id: u32| id != 0 && board.plot(id).is_land();
    let mut found = Vec::new();
    for &pixel in &river.pixels {
        let [left, own, right] = board.ids.row(pixel[1]).around(pixel[0]);
        let upright = [1, -1].into_iter().filter_map(|dy| Some(board.ids.get(grid.step(pixel, 0, dy)?)));
        if let Some(other) =
            [right, left].into_iter().chain(upright).find(|&other| other != own && is_land(other) && is_land(own))
        {
            let waterway = named
                .iter()
                .copied()
                .find(|&index| waterways[index].bounds.is_none_or(|bounds| bounds.contains(grid.centre(pixel))));
            let pair = (own.min(other), own.max(other));
            tally(&mut found, Bank { pair, size: river.size, waterway }, grid.pixel_km2(pixel).sqrt() * FRAC_PI_4);
        }
    }
    found
}
