//! The weather of a year, from latitude, seasons, winds and heights. Nothing is looked up by place.
//!
//! In each season the winds carry the sea's mildness and its vapour inland, and rain falls where the air rises. The
//! constants of the three steps were fitted together, so that the Earth's land and heights give its climates.

mod rain;
mod temperature;
mod transport;
mod winds;
mod year;

use marchland_geo::draw::Window;
use marchland_geo::{Grid, KM_PER_DEGREE, Projection, Raster, parallel};

use self::winds::Winds;
pub use self::year::{Climate, Year};
pub(crate) use self::year::{SNOW_LINE_C, TREE_LINE_C};
use crate::Field;
use crate::field::{halved_to, mix, reprojected, resampled, smoothed, under};

/// About how many cells the winds are worked out on. Rain shadows get twice as many each way.
const CELLS: f32 = 20_000.0;
/// How much colder it is for each metre of height.
const LAPSE_C: f32 = 0.00602;
/// The widths over which land makes a monsoon.
const MONSOON_KM: f32 = 931.0;

/// What a designer says of the weather.
#[derive(Debug, Clone, Copy)]
pub struct Sky {
    /// Degrees warmer than the Earth.
    pub warmth_c: f32,
    /// Times as much rain as on the Earth.
    pub wetness: f32,
    /// Of a flat map's lower and upper edges.
    pub latitudes: [f32; 2],
    /// On an invented world: the seed of the standing waves in its belts, which the model cannot work out.
    pub waves: Option<u64>,
}

/// Where the sun stands: 1 in the north's summer, 0 at an equinox, and -1 in the south's summer.
type Sun = f32;

/// What the air passes over, on a grid whose rows are parallels.
struct Geography {
    grid: Grid,
    /// By row, in degrees.
    latitudes: Vec<f32>,
    /// The share of each cell.
    land: Field,
    /// Metres, and 0 at sea.
    heights: Field,
    /// The share of land far around.
    landmass: Field,
    /// The same ground on a finer grid, for rain shadows.
    fine: Grid,
    fine_heights: Field,
}

impl Geography {
    fn new(land: &Field, heights: &Field, map: &Grid, sky: Sky) -> Self {
        let grid = air_grid(map, sky);
        let fine = grid.resized(grid.size().map(|side| 2 * side));
        let carried = |field: &Field| match map.is_rectilinear() {
            true => resampled(field, &fine),
            false => reprojected(&resampled(field, &map.resized(fine.size())), &map.resized(fine.size()), &fine),
        };
        let latitude = |y: u32| match grid.projection() {
            Some(_) => grid.centre([0, y])[1] as f32,
            None => mix(sky.latitudes[1], sky.latitudes[0], (y as f32 + 0.5) / grid.height as f32),
        };
        let (land, fine_heights) =
            (carried(land).reduced(grid.size()), carried(&heights.map(|metres| metres.max(0.0))));
        Self {
            latitudes: (0..grid.height).map(latitude).collect(),
            landmass: smoothed(&land, &grid, MONSOON_KM),
            heights: fine_heights.reduced(grid.size()),
            land,
            grid,
            fine,
            fine_heights,
        }
    }
}

/// A flat map that is given more latitudes than its size would span has the weather of one that large.
fn air_grid(map: &Grid, sky: Sky) -> Grid {
    let aspect = map.width as f32 / map.height as f32;
    let size = [aspect, 1.0 / aspect].map(|ratio| ((CELLS * ratio).sqrt() as u32).max(4));
    match map.km_per_unit() {
        Some(_) => {
            let spanned_km = f64::from((sky.latitudes[1] - sky.latitudes[0]).abs()) * KM_PER_DEGREE;
            let own_km = map.pixel_km([0, 0])[1] * f64::from(map.height);
            Grid::flat(size, own_km.max(spanned_km) / f64::from(size[1]), map.wraps)
        }
        None if map.is_rectilinear() => map.resized(size),
        None => Grid::covering(Projection::Equirectangular, Window::of(map).degrees(), size),
    }
}

/// The weather all over a map.
#[derive(Debug)]
pub struct Weather {
    /// The fields of a [`Year`] in their order, with the temperatures as they would be at sea level.
    fields: [Field; 4],
    /// The climates that a source gives, at any size.
    known: Option<Raster<Option<Climate>>>,
}

impl Weather {
    /// `land` is the share of each cell that is, and `heights` are in metres. Both may have any size.
    pub fn of(land: &Field, heights: &Field, map: &Grid, sky: Sky) -> Self {
        let ground = &Geography::new(land, heights, map, sky);
        let currents = &temperature::currents(ground);
        let season = |index: usize| {
            let sun = index as Sun - 1.0;
            let winds = Winds::of(sun, ground, sky);
            let warmth = temperature::at_sea_level(sun, &winds, currents, ground, sky);
            (resampled(&warmth, &ground.fine), rain::in_season(sun, &winds, ground, sky))
        };
        let seasons = parallel::tasks(3, &season);
        let [(january_c, january), (_, equinox), (july_c, july)] = [0, 1, 2].map(|index| &seasons[index]);
        let years = Raster::from_fn(ground.fine.size(), |cell| {
            let rain = (january[cell] + july[cell]) / 4.0 + equinox[cell] / 2.0;
            let summer = if july_c[cell] > january_c[cell] { july[cell] } else { january[cell] };
            let summer_share = (summer + equinox[cell]) / 4.0 / rain.max(1e-3);
            [january_c[cell].min(july_c[cell]), january_c[cell].max(july_c[cell]), rain, summer_share]
        });
        let smooth = halved_to(16 * CELLS as u32, map);
        let on_map = |part: usize| {
            let field = years.map(|year| year[part]);
            if map.is_rectilinear() { resampled(&field, &smooth) } else { reprojected(&field, &ground.fine, &smooth) }
        };
        Self { fields: [0, 1, 2, 3].map(on_map), known: None }
    }

    /// The weather of a `whole` globe, over a map of a part.
    pub(crate) fn part(self, whole: &Grid, map: &Grid) -> Self {
        let on_map = |field: Field| reprojected(&field, &whole.resized(field.size()), &halved_to(CELLS as u32, map));
        Self { fields: self.fields.map(|field| resampled(&on_map(field), &halved_to(16 * CELLS as u32, map))), ..self }
    }

    /// The same, but kept to the climates that are known.
    pub fn within(self, known: Raster<Option<Climate>>) -> Self {
        Self { known: Some(known), ..self }
    }

    /// The year in each cell of a row of any grid of the map, at the cells' heights.
    pub fn row(&self, y: u32, heights: &[f32], grid: &Grid) -> Vec<Year> {
        let [coldest, warmest, rain, summer] = self.fields.each_ref().map(|field| {
            let mut row = vec![0.0; grid.width as usize];
            field.interpolate_row(grid, [0, y], &mut row);
            row
        });
        let year = |(x, metres): (usize, &f32)| {
            let chill = LAPSE_C * metres.max(0.0);
            let year = Year {
                coldest_c: coldest[x] - chill,
                warmest_c: warmest[x] - chill,
                rain_mm: rain[x],
                summer_share: summer[x],
            };
            let known = self.known.as_ref().and_then(|known| known[under([x as u32, y], grid, known.size())]);
            known.map_or(year, |climate| year.within(climate))
        };
        heights.iter().enumerate().map(year).collect()
    }
}
