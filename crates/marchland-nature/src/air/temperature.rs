//! How warm a season is: by latitude, by the currents along the coasts, and by how far the air has come from the sea.

use super::transport::{Exchange, carry};
use super::winds::Winds;
use super::{Geography, Sky, Sun};
use crate::Field;
use crate::field::{bell, gradient, mix, smoothed};

/// The year's mean at the equator, and how far it falls with the square and the fourth power of the latitude's sine.
const EQUATOR_C: f32 = 28.9;
const FALL_C: f32 = 18.5;
const POLAR_FALL_C: f32 = 23.1;
/// How far a season would stray from that at a pole: over the sea, and deep inland in summer and in winter.
const SEA_SWING_C: f32 = 8.52;
const SUMMER_SWING_C: f32 = 23.4;
const WINTER_SWING_C: f32 = 37.0;
/// The swing grows with the latitude's sine to this power.
const SWING_POWER: f32 = 1.53;
/// The distances over which air takes after the land under it, and after the sea.
const LAND_KM: f32 = 896.0;
const SEA_KM: f32 = 300.0;
const EDDIES: f32 = 1.2;
/// In high latitudes, currents are so much warmer along west coasts and colder along east coasts, for this far.
const COAST_KM: f32 = 910.0;
const WARM_CURRENT_C: f32 = 12.0;
/// They make winters mild, and change a summer by only this share of that.
const CURRENT_IN_SUMMER: f32 = 0.3;

/// How much warmer than their latitude the currents make each cell.
pub(super) fn currents(ground: &Geography) -> Field {
    let around = smoothed(&ground.land, &ground.grid, COAST_KM);
    Field::from_fn(ground.grid.size(), |cell| {
        // This is about 1 on a straight west coast, and -1 on an east coast.
        let facing_west = 2.5 * COAST_KM * gradient(&around, cell, &ground.grid)[0];
        let latitude = ground.latitudes[cell[1] as usize].abs();
        facing_west * WARM_CURRENT_C * bell((latitude - 60.0) / 16.0)
    })
}

/// Of the sea, at a latitude.
pub(super) fn of_the_sea(latitude: f32, sun: Sun, sky: Sky) -> f32 {
    let (mean, season) = mean_and_season(latitude, sun, sky);
    mean + SEA_SWING_C * season
}

/// The year's mean, and from -1 in a pole's winter to 1 in its summer.
fn mean_and_season(latitude: f32, sun: Sun, sky: Sky) -> (f32, f32) {
    let sine = libm::sinf(latitude.to_radians());
    let mean = EQUATOR_C + sky.warmth_c - sine * sine * (FALL_C + POLAR_FALL_C * sine * sine);
    (mean, sun * libm::powf(sine.abs(), SWING_POWER).copysign(sine))
}

pub(super) fn at_sea_level(sun: Sun, winds: &Winds, currents: &Field, ground: &Geography, sky: Sky) -> Field {
    let continental = carry(&winds.flow, EDDIES, 0.0, &ground.grid, |cell| {
        let land = ground.land[cell];
        Exchange { gain: land / LAND_KM, loss: land / LAND_KM + (1.0 - land) / SEA_KM }
    });
    Field::from_rows(ground.grid.size(), |y, row| {
        let (mean, season) = mean_and_season(ground.latitudes[y as usize], sun, sky);
        let inland_swing = if season > 0.0 { SUMMER_SWING_C } else { WINTER_SWING_C };
        let felt = if season > 0.0 { CURRENT_IN_SUMMER } else { 1.0 };
        for ((warmth, &continental), current) in row.iter_mut().zip(continental.row(y)).zip(currents.row(y)) {
            *warmth =
                mean + season * mix(SEA_SWING_C, inland_swing, continental) + felt * current * (1.0 - continental);
        }
    })
}
