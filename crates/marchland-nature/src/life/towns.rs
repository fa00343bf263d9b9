//! Towns: on rivers and coasts where many live, and the larger the further it is to a better place.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Nearby, Pixel, parallel};

use crate::Field;
use crate::field::{halved_to, smoothed_by, under};
use crate::fractal::white;
use crate::land::PLANNING_CELLS;
use crate::places::{cell_km, span_km};

/// Where the land is full, a map a thousand kilometres square has its towns so far apart. That grows with its side to a power.
const SPACING_KM: f32 = 26.0;
const SPACING_POWER: f32 = 0.53;
const LEAST_CELLS_APART: f32 = 6.0;
/// Full land has so many people to the square kilometre. Towns lie further apart by the fourth root of how many fewer it has.
const FULL: f32 = 12.0;
/// There are none where it has less than this share.
const EMPTY: f32 = 0.012;
/// How much better a site is for each size of its river, and for a coast.
const RIVER: f32 = 0.45;
const COAST: f32 = 0.8;
/// A town has the people of its country's square kilometre, times its distance from a better site to a power, times this.
const URBAN: f32 = 1.1;
const REACH_POWER: f32 = 1.4;
/// No town draws people from further than so many spacings.
const LONGEST_REACH: f32 = 14.0;

/// A settlement with no name.
#[derive(Debug, Clone, Copy)]
pub struct Town {
    /// Of the grid that it was founded on.
    pub cell: Pixel,
    /// Who live in it.
    pub people: f32,
}

/// From the best site down. The fields are on the grid: the share of land, people to the square kilometre, and rivers' sizes.
pub fn settle(land: &Field, density: &Field, rivers: &Field, grid: &Grid, seed: u64) -> Vec<Town> {
    let spacing_km =
        (SPACING_KM * libm::powf(span_km(grid) / 1000.0, SPACING_POWER)).max(LEAST_CELLS_APART * cell_km(grid));
    let coarse = &halved_to(PLANNING_CELLS, grid);
    let peopled = crate::field::zip(density, land, |people, land| people * land).reduced(coarse.size());
    let land_share = land.reduced(coarse.size());
    let own = crate::field::zip(&peopled, &land_share, |people, land| people / land.max(1e-3));
    let country = smoothed_by(&land_share, &own, coarse, 0.6 * spacing_km);
    let country = |cell: Pixel| country[under(cell, grid, country.size())].max(0.0);
    // A thinly settled map still has towns, but not one at every well.
    let full = FULL.min(own.cells().iter().copied().fold(0.0, f32::max)).max(FULL / 6.0);

    let salt = HashRng::new(seed, "towns").bits() as u32;
    let worth = |cell: Pixel| {
        let is_coastal = grid.sides(cell).any(|side| land[side] < 0.5);
        let access = 1.0 + RIVER * rivers[cell].min(3.0) + COAST * f32::from(is_coastal);
        (country(cell) + density[cell]) * access * (0.6 + white(salt, cell))
    };
    let is_habitable = |cell: Pixel| land[cell] >= 1.0 && density[cell] >= EMPTY * full;
    let sites = best_sites((spacing_km / cell_km(grid) / 2.5) as u32, &is_habitable, &worth, grid);

    let positions = parallel::each(&sites, |&cell| grid.position(grid.centre(cell)));
    let nearby = Nearby::new(positions.iter().copied().zip(0..));
    let (mut is_crowded, mut founded) = (vec![false; sites.len()], Vec::new());
    for (number, &cell) in sites.iter().enumerate() {
        if !is_crowded[number] {
            founded.push(number as u32);
            let room_km = spacing_km / (country(cell) / full).clamp(EMPTY, 1.0).sqrt().sqrt();
            nearby
                .within(positions[number], room_km.into())
                .into_iter()
                .for_each(|(other, _)| is_crowded[other as usize] = true);
        }
    }
    let towns = Nearby::new(founded.iter().map(|&number| (positions[number as usize], number)));
    parallel::each(&founded, |&number| {
        let (cell, longest_km) = (sites[number as usize], LONGEST_REACH * spacing_km);
        let better = towns.nearest(positions[number as usize], longest_km.into(), |other| other < number);
        let reach_km = better.map_or(longest_km, |(_, km)| km as f32);
        Town { cell, people: (URBAN * country(cell) * libm::powf(reach_km, REACH_POWER)).round() }
    })
}

/// The best cell of each square of the grid, from the best of all down.
fn best_sites(
    side: u32,
    is_habitable: &(dyn Fn(Pixel) -> bool + Sync),
    worth: &(dyn Fn(Pixel) -> f32 + Sync),
    grid: &Grid,
) -> Vec<Pixel> {
    let side = side.max(1);
    let [columns, rows] = grid.size().map(|cells| cells.div_ceil(side));
    let best_in = |square: usize| {
        let [left, top] = [square as u32 % columns * side, square as u32 / columns * side];
        let cells =
            (top..grid.height.min(top + side)).flat_map(|y| (left..grid.width.min(left + side)).map(move |x| [x, y]));
        cells.filter(|&cell| is_habitable(cell)).map(|cell| (worth(cell).to_bits(), cell)).max()
    };
    let mut sites: Vec<_> = parallel::map((columns * rows) as usize, best_in).into_iter().flatten().collect();
    sites.sort_unstable_by(|a, b| b.cmp(a));
    sites.into_iter().map(|(_, cell)| cell).collect()
}
