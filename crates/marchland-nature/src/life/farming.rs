//! Fields, and the people that they and the wild land feed before any industry.

use super::{Cover, Habitat};
use crate::field::ramp;

/// Grain ripens between these warmest months, and the harsh winters between the second leave it little time.
const SUMMER_C: [f32; 2] = [11.0, 17.5];
const WINTER_C: [f32; 2] = [-27.0, -8.0];
/// Crops grow between these moistures, to which a great river adds the third.
const MOISTURE: [f32; 2] = [0.7, 1.45];
const IRRIGATION: f32 = 1.1;
/// Between these steepnesses the plough gives up.
const STEEPNESS: [f32; 2] = [150.0, 15.0];
/// The most of a cell that is farmed.
const FULLEST: f32 = 0.92;
/// People for each square kilometre of fields.
const ON_FARMLAND: f32 = 22.0;

/// The share of a cell that is farmed.
#[inline]
pub(super) fn share(habitat: &Habitat, cover: Cover) -> f32 {
    let &Habitat { year, steepness, watered, patch, heartland, .. } = habitat;
    let season = ramp(year.warmest_c, SUMMER_C) * ramp(year.coldest_c, WINTER_C);
    let water = ramp(year.moisture() + IRRIGATION * watered, MOISTURE);
    let soil = match cover {
        Cover::Grassland | Cover::Forest | Cover::Steppe => 1.0,
        Cover::Jungle | Cover::Marsh => 0.4,
        Cover::Desert => 0.15,
        Cover::Tundra | Cover::Ice => 0.0,
    };
    // Some countries have been cleared from end to end, and others only along their rivers.
    let cleared = ramp(0.7 * heartland - 0.45 * patch + 1.6 * watered.min(1.0), [-1.0, 1.9]);
    FULLEST * season * water * soil * ramp(steepness, STEEPNESS) * cleared
}

/// On land with a share of fields, and some cover beside them.
#[inline]
pub fn people_per_km2(farmland: f32, cover: Cover) -> f32 {
    let wild = match cover {
        Cover::Grassland => 1.0,
        Cover::Forest | Cover::Jungle | Cover::Marsh => 0.5,
        Cover::Steppe => 0.4,
        Cover::Desert | Cover::Tundra => 0.03,
        Cover::Ice => 0.0,
    };
    wild + ON_FARMLAND * farmland * farmland.sqrt()
}
