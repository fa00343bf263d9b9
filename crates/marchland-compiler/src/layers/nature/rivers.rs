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
        let waters = Waters::of(heights, &is_outlet, &Balance::of(weather, heights, survey), survey, water_plan);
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
            self.name_rivers(streams, deltas, layers);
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

    fn name_rivers(&self, streams: Vec<Stream>, deltas: Vec<Delta>, layers: &mut Layers) {
        let (mut rivers, mut names, mut taken) = (Vec::new(), Vec::new(), FxHashSet::default());
        for stream in streams {
            let Some(last) = stream.stretches.last() else { continue };
            let [x, y] = last.pixels[last.pixels.len() - 1];
            let rng = HashRng::new(self.plan.seed, "rivers").with(x.into()).with(y.into());
            let place = layers.grid.position(layers.grid.centre(last.pixels[0]));
            let mut attempts = (0..).map(|attempt| layers.tongues.short_name(place, rng.with(attempt)));
            let name = (last.size >= NAMED_SIZE).then(|| attempts.find(|name| taken.insert(name.clone()))).flatten();
            let name = name.unwrap_or_default();
            if last.size >= NAVIGABLE_SIZE {
                layers.discrete.navigable.push((name.clone(), NAVIGABLE_SIZE.min(self.plan.river_sizes)));
            }
            rivers.extend(stream.stretches.into_iter().map(|it| River {
                name: name.clone(),
                size: it.size,
                pixels: it.pixels,
            }));
            names.push(name);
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
