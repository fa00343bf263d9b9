//! The winds of a season: trades and westerlies that follow the sun, and the monsoons that blow round heated land.

use marchland_geo::Raster;
use marchland_geo::hash::HashRng;

use super::{Geography, Sky, Sun};
use crate::Field;
use crate::field::{bell, gradient, smoothed};
use crate::fractal::Fractal;
use crate::places::in_space;

/// How many degrees the belts move towards a summer, and how many more over a great landmass.
const SHIFT: f32 = 4.5;
const SHIFT_OVER_LAND: f32 = 6.61;
/// Speeds are relative. Each belt has its latitude and its width.
const TRADES: f32 = 2.5;
const TRADE_LATITUDE: f32 = 9.38;
const TRADE_WIDTH: f32 = 15.3;
const WESTERLIES: f32 = 2.5;
const WESTERLY_LATITUDE: f32 = 50.0;
const WESTERLY_WIDTH: f32 = 12.3;
/// The trades lean towards the equator by this share of their speed, and the westerlies towards the poles.
const TRADE_LEAN: f32 = 0.324;
const WESTERLY_LEAN: f32 = 0.238;
/// Land draws air in summer and sheds it in winter, most of all at this latitude. High land does so the more.
const MONSOON_LATITUDE: f32 = 41.6;
const MONSOON_WIDTH: f32 = 14.0;
const HEAT_PER_KM: f32 = 0.7;
/// Even at an equinox the land draws this share.
const STANDING_DRAW: f32 = 0.0378;
/// The speeds towards a low and round it, for a fall in pressure of 1 in a thousand kilometres.
const INFLOW: f32 = 2.04;
const CIRCLING: f32 = 6.56;

/// Standing waves bend the belts by about so many degrees, over this distance.
const WAVE_DEGREES: f32 = 2.6;
const WAVE_KM: f32 = 3800.0;

pub(super) struct Winds {
    /// To the east and to the north.
    pub flow: Raster<[f32; 2]>,
    /// The part of that which the monsoon drives towards the pole.
    pub poleward: Field,
    /// The latitude as the belts see it: 0 where the trades meet.
    pub belt: Field,
}

impl Winds {
    pub fn of(sun: Sun, ground: &Geography, sky: Sky) -> Self {
        let Geography { grid, latitudes, land, heights, landmass, .. } = ground;
        let draw = Field::from_fn(grid.size(), |cell| {
            let latitude = latitudes[cell[1] as usize];
            let season = STANDING_DRAW + sun * latitude.signum();
            let heat = land[cell] + HEAT_PER_KM * heights[cell] / 1000.0;
            season * heat * bell((latitude.abs() - MONSOON_LATITUDE) / MONSOON_WIDTH)
        });
        let draw = smoothed(&draw, grid, super::MONSOON_KM);
        let waves = sky.waves.map(|seed| Fractal::new(HashRng::new(seed, "waves"), WAVE_KM, 3, 0.55));
        let belt = in_space(grid, |cell, spot| {
            let latitude = latitudes[cell[1] as usize] + waves.map_or(0.0, |waves| WAVE_DEGREES * waves.at(spot));
            latitude - sun * (SHIFT + SHIFT_OVER_LAND * landmass[cell] * bell(latitude / 25.0))
        });
        let monsoon = Raster::from_fn(grid.size(), |cell| {
            let [east, south] = gradient(&draw, cell, grid).map(|per_km| 1000.0 * per_km);
            // The planet's spin turns a wind one way in the north, the other in the south, and not at all between.
            let circling = CIRCLING * (latitudes[cell[1] as usize] / 12.0).clamp(-1.0, 1.0);
            [INFLOW * east - circling * south, -INFLOW * south - circling * east]
        });
        let towards_pole = |degrees: f32| (degrees / 8.0).clamp(-1.0, 1.0);
        let flow = Raster::from_fn(grid.size(), |cell| {
            let trades = TRADES * bell((belt[cell].abs() - TRADE_LATITUDE) / TRADE_WIDTH);
            let westerlies = WESTERLIES * bell((belt[cell].abs() - WESTERLY_LATITUDE) / WESTERLY_WIDTH);
            let lean = towards_pole(belt[cell]) * (WESTERLY_LEAN * westerlies - TRADE_LEAN * trades);
            [westerlies - trades + monsoon[cell][0], lean + monsoon[cell][1]]
        });
        let poleward = Field::from_fn(grid.size(), |cell| monsoon[cell][1] * towards_pole(latitudes[cell[1] as usize]));
        Self { flow, poleward, belt }
    }
}
