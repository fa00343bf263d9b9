//! The rain of a season. Vapour comes from the sea, and falls where the trades meet, in the storms of the westerlies, where a
//! monsoon blows towards the pole, and on the windward sides of ranges.

use super::transport::{Exchange, carry};
use super::winds::Winds;
use super::{Geography, Sky, Sun, temperature};
use crate::Field;
use crate::field::{bell, between, resampled};

/// How readily the air rises, against where the trades meet: anywhere, and in the storms.
const ANYWHERE: f32 = 0.03;
const STORMS: f32 = 1.5;
/// On a world that is twice as wet it rises so much more anywhere, or its deserts would stay as they were.
const WETTER: f32 = 0.17;
/// The widths of those belts in degrees, and the storms' latitude.
const MEETING_WIDTH: f32 = 8.89;
const STORM_WIDTH: f32 = 15.8;
const STORM_LATITUDE: f32 = 66.0;
/// Air that is driven towards a pole rises, and air that is driven from it sinks.
const MONSOON_LIFT: f32 = 0.744;
const MONSOON_SINKING: f32 = 1.52;
/// Showers reach an island that is far from any landmass, whatever its belt.
const SHOWERS: f32 = 0.272;
/// Land in summer lifts the air by this much, outside the tropics.
const SUMMER_LIFT: f32 = 0.0929;
/// A sea gives this share more vapour for each degree of warmth, over this distance.
const VAPOUR_PER_C: f32 = 0.0569;
const SEA_KM: f32 = 1400.0;
/// Over land the vapour lasts for this distance. Rising air loses it over the second, and each kilometre of height over the third.
const LAND_KM: f32 = 6000.0;
const RISING_KM: f32 = 29_000.0;
const HEIGHT_KM: f32 = 13_600.0;
const EDDIES: f32 = 0.1;
/// Of air that blows in over land at a map's edge.
const USUAL_HUMIDITY: f32 = 0.6;
/// A year's rain where the trades meet over a sea of 27°.
const RAIN_MM: f32 = 6000.0;
/// Rain grows with the vapour's share of what the air could hold, to this power.
const HUMIDITY_POWER: f32 = 1.32;
/// A range this much higher, upwind, leaves a third of the rain. Its shadow reaches about so far.
const SHADOW_M: f32 = 1200.0;
const SHADOW_KM: f32 = 286.0;
/// Ground that rises by this much downwind, within a fifth of that distance, doubles the rain.
const WINDWARD_M: f32 = 826.0;
/// So does this height.
const HIGHLAND_M: f32 = 12_600.0;

/// Millimetres, if the season lasted a year, on the fine grid.
pub(super) fn in_season(sun: Sun, winds: &Winds, ground: &Geography, sky: Sky) -> Field {
    let Geography { grid, land, landmass, heights, latitudes, .. } = ground;
    let anywhere = ANYWHERE + WETTER * (sky.wetness - 1.0).max(0.0);
    let lift = Field::from_fn(grid.size(), |cell| {
        let (belt, poleward, latitude) = (winds.belt[cell], winds.poleward[cell], latitudes[cell[1] as usize]);
        let belts = anywhere + bell(belt / MEETING_WIDTH) + STORMS * bell((belt.abs() - STORM_LATITUDE) / STORM_WIDTH);
        let summer = SUMMER_LIFT * land[cell] * (sun * latitude / 60.0).max(0.0);
        let showers = SHOWERS * bell(landmass[cell] / 0.35);
        (belts + summer + showers + MONSOON_LIFT * poleward.max(0.0)) * libm::expf(MONSOON_SINKING * poleward.min(0.0))
    });
    let humidity = carry(&winds.flow, EDDIES, USUAL_HUMIDITY, grid, |cell| {
        let (land, sea) = (land[cell], 1.0 - land[cell]);
        let over_land = land * (1.0 / LAND_KM + lift[cell] / RISING_KM) + heights[cell] / 1000.0 / HEIGHT_KM;
        Exchange { gain: sea / SEA_KM, loss: sea / SEA_KM + over_land }
    });
    let broad = Field::from_rows(grid.size(), |y, row| {
        let vapour = libm::expf(VAPOUR_PER_C * (temperature::of_the_sea(latitudes[y as usize], sun, sky) - 27.0));
        for ((rain, lift), &humidity) in row.iter_mut().zip(lift.row(y)).zip(humidity.row(y)) {
            *rain = sky.wetness * RAIN_MM * vapour * lift * libm::powf(humidity, HUMIDITY_POWER);
        }
    });
    let mut rain = resampled(&broad, &ground.fine);
    let flow = [0, 1].map(|axis| resampled(&winds.flow.map(|flow| flow[axis]), &ground.fine));
    rain.update(|y, row| {
        for (x, rain) in (0..).zip(row).filter(|&(x, _)| ground.fine_heights[[x, y]] > 0.0) {
            *rain *= exposure([x, y], flow.each_ref().map(|speeds| speeds[[x, y]]), ground);
        }
    });
    rain
}

/// What the ground up and down the wind multiplies a cell's rain by.
fn exposure(cell: [u32; 2], [east, north]: [f32; 2], ground: &Geography) -> f32 {
    /// Shares of the shadow's reach.
    const LOOKS: [f32; 4] = [0.12, 0.3, 0.6, 1.0];
    /// A slower wind has no steady direction.
    const STEADY: f32 = 0.35;
    let Geography { fine, fine_heights, .. } = ground;
    let [wide, high] = fine.pixel_km(cell).map(|km| km as f32);
    let reach_km = SHADOW_KM.min(40.0 * high) / (east * east + north * north).sqrt().max(STEADY);
    let downwind = |share: f32| {
        let at = [
            cell[0] as f32 + 0.5 + share * reach_km * east / wide,
            cell[1] as f32 + 0.5 - share * reach_km * north / high,
        ];
        between(fine_heights, fine.wraps, at) - fine_heights[cell]
    };
    let barrier = LOOKS.into_iter().map(|share| downwind(-share) * (1.0 - 0.6 * share)).fold(0.0, f32::max);
    let climb = (downwind(0.1) - downwind(-0.1)).max(0.0);
    (1.0 + climb / WINDWARD_M + fine_heights[cell] / HIGHLAND_M) * libm::expf(-barrier / SHADOW_M)
}
