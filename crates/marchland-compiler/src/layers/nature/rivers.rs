//! Computed lakes, rivers and deltas, and the names of the greater rivers.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel, Raster, Runs};
use marchland_nature::Field;
use marchland_nature::air::Weather;
use marchland_nature::water::{self, Balance, Delta, Stream, Waters};
use marchland_package::{Kind, River};
use marchland_recipe::tables::Role;
use rustc_hash::FxHashSet;

use super::Nature;
use crate::layers::{Layers, WaterPlan, waters};

/// A river has a name if it grows to this size, and carries ships where it has the second.
const NAMED_SIZE: u8 = 2;
const NAVIGABLE_SIZE: u8 = 3;
/// Of a delta's arms.
const ARM_SIZE: u8 = 2;
/// A name is drawn by the square that a river ends in, of which so many fit along the map's side. So it outlasts small changes.
const SQUARES: f64 = 24.0;

impl Nature<'_> {
    /// Heights that `may_change` get their lakes levelled and their rivers' beds cut.
    pub(super) fn drain(
        &mut self,
        heights: &mut Field,
        may_change: bool,
        weather: &Weather,
        layers: &mut Layers,
        shores: &WaterPlan,
    ) {
        let (plan, survey, grid) = (self.plan, &layers.survey.clone(), &layers.grid.clone());
        let water_plan = water::WaterPlan {
            rivers: **plan.generate.rivers.get_ref() as f32,
            has_lakes: plan.computes(Role::Lakes),
            seed: plan.seed,
        };
        // A river runs through a lake that is given, and on to the sea.
        let is_outlet =
            layers.surface.resized(survey.size()).map(|kind| kind.is_none_or(|it| it == Kind::Sea)).to_raster();
        let dented = (layers.is_drawn && !may_change).then(|| water::dented(heights, survey, plan.seed));
        let balance = Balance::of(weather, heights, survey);
        let waters = Waters::of(dented.as_ref().unwrap_or(heights), &is_outlet, &balance, survey, water_plan);
        if may_change {
            waters.carve(heights);
        }
        if plan.computes(Role::Lakes) {
            self.shores.lakes = Some(enlarged(&waters.lakes(), grid));
        }
        if plan.computes(Role::Rivers) {
            let streams = waters.streams(grid);
            let is_sea = |pixel: Pixel| layers.surface.get(pixel) == Some(Kind::Sea);
            let deltas = Delta::of_all(&streams, &is_sea, heights, self.shores.land.is_none(), grid, plan.seed);
            self.silt_up(&deltas, heights, layers);
            self.lay_rivers(streams, deltas, layers);
        }
        if self.shores.land.is_some() || self.shores.lakes.is_some() {
            layers.discrete.surface = waters::surface_with(&self.shores, self.sources, grid, shores);
        }
    }

    fn silt_up(&mut self, deltas: &[Delta], heights: &mut Field, layers: &Layers) {
        for &pixel in deltas.iter().flat_map(|delta| &delta.fan) {
            self.shores.land.iter_mut().for_each(|land| land.set(pixel, true));
            heights[layers.survey.pixel_from(&layers.grid, pixel)] = 1.0;
            self.deltas.push(pixel);
        }
    }

    /// The greater rivers choose first.
    fn names(&self, streams: &[Stream], layers: &Layers) -> Vec<String> {
        let (grid, side_km) = (&layers.grid, layers.grid.km2().sqrt() / SQUARES);
        let mut named: Vec<usize> = (0..streams.len()).filter(|&it| streams[it].size() >= NAMED_SIZE).collect();
        named.sort_by(|&a, &b| streams[b].flow.total_cmp(&streams[a].flow));
        let (mut names, mut taken) = (vec![String::new(); streams.len()], FxHashSet::default());
        for number in named {
            let Some(&end) = streams[number].stretches.last().and_then(|last| last.pixels.last()) else { continue };
            let square = grid.position(grid.centre(end)).map(|km| (km / side_km).round() as i64);
            let rng = square.iter().fold(HashRng::new(self.plan.seed, "rivers"), |rng, &it| rng.with(it as u64));
            let place = square.map(|it| it as f64 * side_km);
            let mut attempts = (0..).map(|attempt| layers.tongues.short_name(place, rng, attempt));
            names[number] = attempts.find(|name| taken.insert(name.clone())).unwrap_or_default();
        }
        names
    }

    fn lay_rivers(&self, streams: Vec<Stream>, deltas: Vec<Delta>, layers: &mut Layers) {
        let (mut rivers, names) = (Vec::new(), self.names(&streams, layers));
        for (stream, name) in streams.into_iter().zip(&names) {
            if stream.size() >= NAVIGABLE_SIZE {
                layers.discrete.navigable.push((name.clone(), NAVIGABLE_SIZE.min(self.plan.river_sizes)));
            }
            rivers.extend(stream.stretches.into_iter().map(|it| River {
                name: name.clone(),
                size: it.size,
                pixels: it.pixels,
            }));
        }
        for Delta { stream, arms, fan } in deltas {
            let size = |arm: usize| if arm == 0 && !fan.is_empty() { NAVIGABLE_SIZE } else { ARM_SIZE };
            rivers.extend(arms.into_iter().enumerate().map(|(arm, pixels)| River {
                name: names[stream].clone(),
                size: size(arm),
                pixels,
            }));
        }
        rivers.iter_mut().for_each(|river| river.size = river.size.min(self.plan.river_sizes));
        rivers.retain(|river| river.size > 0);
        rivers.sort_by_key(|river| river.size);
        layers.discrete.rivers = rivers;
    }
}

/// Cells of the survey as pixels, with smooth edges.
fn enlarged(cells: &Raster<bool>, grid: &Grid) -> Runs<bool> {
    let labels = Runs::from_fn(cells.size(), |y| cells.row(y).iter().map(|&is_in| 1 + u32::from(is_in)).collect());
    labels.enlarged(grid).map(|label| label == 2)
}
