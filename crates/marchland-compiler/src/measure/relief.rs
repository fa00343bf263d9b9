//! How rugged a location is: what most of it is like, and above all the ground where its people live.

use marchland_geo::{Pixel, Raster};

use crate::layers::Layers;

/// Slopes are measured over about this distance. Over another, they are scaled by this power of the ratio.
const STRIDE_KM: f64 = 9.0;
const STRIDE_POWER: f64 = 0.8;
/// Relief is this multiple of the slope, so that it is about how far the ground lies from the mean of its surroundings.
const RELIEF_PER_SLOPE: f64 = 1.35;
/// The ground at a city counts so many times more than wild land, and half as much at this distance.
const CITY_WEIGHT: f64 = 4.0;
const CITY_KM: f64 = 14.0;

/// The median of some cells of the survey. Farmland counts double. `city` is the cell of the location's, if it has one.
pub(super) fn relief_m(cells: impl Iterator<Item = Pixel>, city: Option<Pixel>, layers: &Layers) -> Option<f64> {
    let (survey, heights) = (&layers.survey, layers.heights.as_ref()?);
    let mut cells = cells.peekable();
    let sides_km = survey.pixel_km(*cells.peek()?);
    let strides = sides_km.map(|km| {
        let steps = (STRIDE_KM / km).round().clamp(1.0, 64.0);
        (steps as i32, libm::pow(STRIDE_KM / (steps * km), STRIDE_POWER) as f32)
    });
    let nearness = |cell: Pixel, city: Pixel| {
        let [across, down] = [0, 1].map(|axis| f64::from(cell[axis].abs_diff(city[axis])) * sides_km[axis] / CITY_KM);
        let square = across * across + down * down;
        CITY_WEIGHT / (1.0 + square * square)
    };
    let weight = |cell: Pixel| {
        let farmland = layers.farmland.as_ref().map_or(0.0, |shares| shares[cell].max(0.0));
        1.0 + farmland + city.map_or(0.0, |city| nearness(cell, city)) as f32
    };
    // Neither is negative, so their bits are in their order, and one number is much quicker to sort.
    let packed =
        |cell| u64::from(slope(cell, strides, heights, layers).to_bits()) << 32 | u64::from(weight(cell).to_bits());
    let mut slopes: Vec<u64> = cells.map(packed).collect();
    slopes.sort_unstable();
    let slopes = slopes.iter().map(|&both| (f32::from_bits((both >> 32) as u32), f32::from_bits(both as u32)));
    let mut left = slopes.clone().map(|(_, weight)| weight).sum::<f32>() / 2.0;
    let median = slopes.into_iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    median.map(|(slope, _)| RELIEF_PER_SLOPE * f64::from(slope))
}

/// Along each axis only the gentler side counts, so the plain at the foot of a range is level.
fn slope(cell: Pixel, [across, down]: [(i32, f32); 2], heights: &Raster<f32>, layers: &Layers) -> f32 {
    let height = |cell: Pixel| heights[cell].max(0.0);
    let rise = |dx: i32, dy: i32| layers.survey.step(cell, dx, dy).map(|other| (height(other) - height(cell)).abs());
    let gentler = |dx: i32, dy: i32| match (rise(dx, dy), rise(-dx, -dy)) {
        (Some(ahead), Some(behind)) => ahead.min(behind),
        (ahead, behind) => ahead.or(behind).unwrap_or(0.0),
    };
    (gentler(across.0, 0) * across.1 + gentler(0, down.0) * down.1) / 2.0
}
