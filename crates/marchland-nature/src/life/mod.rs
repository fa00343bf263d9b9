//! What lives on the land: the wild cover, the fields that are cleared from it, and people with their towns.

mod cover;
mod farming;
mod towns;

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Raster};

pub use self::cover::Cover;
pub use self::farming::people_per_km2;
pub use self::towns::{Town, settle};
use crate::Field;
use crate::air::{Climate, Weather, Year};
use crate::field::{gradient, halved_to, resampled, smoothed};
use crate::fractal::Fractal;
use crate::places::{cell_km, in_space, span_km};

/// The most cells on which chance is drawn for the patches of a landscape.
const PATCH_CELLS: u32 = 2_200_000;
/// Settled and wild country change slowly, so fewer will do for them.
const HEARTLAND_CELLS: u32 = 40_000;
/// The widest patches of weather, and of settled and wild country, as shares of the map's span.
const PATCH_SPAN: f32 = 0.035;
const HEARTLAND_SPAN: f32 = 0.11;
/// The weather of a patch strays from the model's by about this share of its rain, and so many degrees.
const PATCH_RAIN: f32 = 0.085;
const PATCH_C: f32 = 0.35;
/// A river waters the land for this share of the map's span to each side.
const BANK_SPAN: f32 = 0.00075;

/// What decides the life of one cell.
#[derive(Debug, Clone, Copy)]
struct Habitat {
    year: Year,
    height_m: f32,
    /// About the metres that the ground rises in ten kilometres.
    steepness: f32,
    /// From 0, to about 1 on the bank of a great river.
    watered: f32,
    /// Chance, each with a deviation of about 1: in small patches, and over whole countries.
    patch: f32,
    heartland: f32,
}

/// What is found in one cell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Life {
    /// With its patch's weather.
    pub climate: Climate,
    /// Before the plough.
    pub cover: Cover,
    /// The share that is farmed.
    pub farmland: f32,
}

/// The ground that life is found on. All but the weather is on one grid.
#[derive(Debug, Clone, Copy)]
pub struct Ground<'a> {
    /// The share of each cell that is land.
    pub land: &'a Field,
    /// In metres.
    pub heights: &'a Field,
    /// The size of the river in each cell, from 0 for none to 3, and more in a delta.
    pub rivers: &'a Field,
    /// Over it.
    pub weather: &'a Weather,
}

/// The life of each cell that is on or near land. `known` gives a cell's cover where a source has one.
pub fn flourish(
    ground: Ground,
    known: &(dyn Fn([u32; 2]) -> Option<Cover> + Sync),
    grid: &Grid,
    seed: u64,
) -> Raster<Option<Life>> {
    let Ground { land, heights, rivers, weather } = ground;
    let (rng, span_km, cell_km) = (HashRng::new(seed, "life"), span_km(grid), cell_km(grid));
    let coarse = &halved_to(PATCH_CELLS, grid);
    let near_land = smoothed(&land.reduced(coarse.size()), coarse, 2.0 * crate::places::cell_km(coarse));
    let patches = Fractal::down_to(rng, PATCH_SPAN * span_km, 1.7 * crate::places::cell_km(coarse), 0.8);
    let patches =
        resampled(&in_space(coarse, |cell, spot| if near_land[cell] > 1e-4 { patches.at(spot) } else { 0.0 }), grid);
    let heartlands = Fractal::new(rng.with_text("heartlands"), HEARTLAND_SPAN * span_km, 3, 0.55);
    let heartlands = resampled(&in_space(&halved_to(HEARTLAND_CELLS, grid), |_, spot| heartlands.at(spot)), grid);
    let bank_km = (BANK_SPAN * span_km).max(cell_km);
    // A line's blur is fainter the wider it is spread.
    let (watered, bank_gain) = (smoothed(rivers, grid, bank_km), 0.8 * bank_km / cell_km);
    Raster::from_rows(grid.size(), |y, row| {
        let years = weather.row(y, heights.row(y), grid);
        for ((x, life), year) in (0..).zip(row).zip(years) {
            let cell = [x, y];
            if near_land[coarse.pixel_from(grid, cell)] < 1e-3 {
                continue;
            }
            let [across, down] = gradient(heights, cell, grid);
            let habitat = Habitat {
                year: in_patch(year, patches[cell]),
                height_m: heights[cell],
                // Fine cells see steeper slopes, by about the root of their width.
                steepness: (10.0 * cell_km * (across * across + down * down)).sqrt(),
                watered: (bank_gain * watered[cell]).max(0.0),
                patch: 0.7 * patches[cell],
                heartland: heartlands[cell],
            };
            let cover = known(cell).unwrap_or_else(|| Cover::of(&habitat));
            *life = Some(Life { climate: habitat.year.climate(), cover, farmland: farming::share(&habitat, cover) });
        }
    })
}

/// A wetter patch is a cooler one.
#[inline]
fn in_patch(year: Year, patch: f32) -> Year {
    Year {
        coldest_c: year.coldest_c - PATCH_C * patch,
        warmest_c: year.warmest_c - PATCH_C * patch,
        rain_mm: year.rain_mm * (1.0 + PATCH_RAIN * patch).max(0.3),
        ..year
    }
}
