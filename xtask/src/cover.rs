//! Natural land cover: what would grow where MODIS sees fields and towns.
//!
//! Fields become forest, unless dry country is near and few woods are left around them. That tells the steppe and
//! the prairie from western Europe, which is as bare of trees but far from any desert.
//!
//! MODIS calls only what is always under water a wetland. The wild land between such patches is marsh too.

use crate::grid::Grid;

// IGBP classes.
const WATER: u8 = 0;
const EVERGREEN_BROADLEAF: u8 = 2;
const DECIDUOUS_BROADLEAF: u8 = 4;
const MIXED_FOREST: u8 = 5;
const WOODY_SAVANNA: u8 = 8;
const SAVANNA: u8 = 9;
const GRASSLAND: u8 = 10;
const WETLAND: u8 = 11;
const CROPLAND: u8 = 12;
const URBAN: u8 = 13;
const MOSAIC: u8 = 14;

// Köppen groups.
const TROPICAL: u8 = 1;
const ARID: u8 = 2;
const TEMPERATE: u8 = 3;
const COLD: u8 = 4;

/// The share of wetland around which wild land is marsh, and that for open tropical land, which floods for half the year.
const MARSH_SHARE: f32 = 0.15;
const FLOODPLAIN_SHARE: f32 = 0.05;

pub fn farmland_percent(class: &u8) -> u8 {
    match *class {
        CROPLAND | URBAN => 100,
        MOSAIC => 50,
        _ => 0,
    }
}

/// Both grids have the same size.
pub fn natural(today: &Grid<u8>, climate: &Grid<u8>) -> Grid<u8> {
    let woods = share_around(today, 0.6, |class| match class {
        WATER => None,
        1..=MIXED_FOREST | WOODY_SAVANNA => Some(1.0),
        SAVANNA | MOSAIC => Some(0.5),
        _ => Some(0.0),
    });
    let rainforest =
        share_around(today, 1.5, |class| (class != WATER).then_some(f32::from(class == EVERGREEN_BROADLEAF)));
    let dryness = share_around(climate, 4.0, |group| (group != 0).then_some(f32::from(group == ARID)));
    let wetness = share_around(today, 0.16, |class| (class != WATER).then_some(f32::from(class == WETLAND)));
    Grid::from_fn(today.width, |x, y| {
        let cell = y * today.width + x;
        let class = today.cells[cell];
        if farmland_percent(&class) == 0 {
            let floods = climate.cells[cell] <= ARID && matches!(class, SAVANNA | GRASSLAND);
            let is_marsh = wetness[cell] > if floods { FLOODPLAIN_SHARE } else { MARSH_SHARE };
            return if is_marsh && (1..WETLAND).contains(&class) { WETLAND } else { class };
        }
        let (woods, dryness) = (woods[cell], dryness[cell]);
        let latitude = (90.0 - 180.0 * y as f32 / today.height() as f32).abs();
        // Steppe reaches far from the desert where winters are cold; elsewhere a monsoon or winter rain keeps it close.
        let reach = if climate.cells[cell] == COLD { 5.0 * ((latitude - 38.0) / 4.0).clamp(0.0, 1.0) } else { 0.0 };
        let drought = dryness * (1.0 + reach);
        let is_open = drought > 0.3 + 2.0 * woods;
        match climate.cells[cell] {
            TROPICAL if is_open => SAVANNA,
            TROPICAL if rainforest[cell] < 0.12 => WOODY_SAVANNA,
            TROPICAL => EVERGREEN_BROADLEAF,
            TEMPERATE | COLD if is_open => GRASSLAND,
            COLD if latitude > 52.0 => MIXED_FOREST,
            TEMPERATE | COLD => DECIDUOUS_BROADLEAF,
            _ => GRASSLAND,
        }
    })
}

/// The mean score of the cells around each, leaving out those with none.
fn share_around(classes: &Grid<u8>, degrees: f64, score: impl Fn(u8) -> Option<f32>) -> Vec<f32> {
    let sums = classes.map(|&class| score(class).unwrap_or(0.0)).blurred(degrees);
    let counts = classes.map(|&class| f32::from(score(class).is_some())).blurred(degrees);
    sums.cells.iter().zip(counts.cells).map(|(sum, count)| sum / count.max(1.0)).collect()
}
