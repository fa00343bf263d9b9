//! Which location each town is in.
//!
//! A town in the water first moves to the nearest land. Few edits move a coast, so that is a step of its own.

use marchland_geo::{Pixel, Runs, parallel};
use marchland_recipe::Result;
use marchland_recipe::values::Number;
use serde::{Deserialize, Serialize};

use crate::cut::Board;
use crate::ids::{ByLocation, CityId};
use crate::layers::Canvas;
use crate::sources::{Town, Towns};

/// A city with so many times the people of the one that its location grew from is the chief.
const OUTSHINES: f64 = 4.0;

/// Whether each pixel is in a location on land.
#[derive(Debug, Hash)]
pub(crate) struct LandMask(pub Runs<bool>);

impl LandMask {
    pub fn of(board: &Board) -> Result<Self> {
        Ok(Self(board.image().map(|label| board.is_land(label))))
    }
}

/// The towns that are on land or near it, each as its place in its list and its pixel, from north to south.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Landings {
    cities: Vec<(u32, Pixel)>,
    named_points: Vec<(u32, Pixel)>,
}

impl Landings {
    /// The towns with a name whose pixels are wanted: the cities from the largest down, and then the named points.
    pub fn among<'a>(&self, towns: &'a Towns, is_wanted: impl Fn(Pixel) -> bool) -> Vec<(&'a Town, Pixel)> {
        let mut found = Vec::new();
        for (landings, towns) in [(&self.cities, &towns.cities), (&self.named_points, &towns.named_points)] {
            let mut wanted: Vec<_> = landings.iter().filter(|&&(_, pixel)| is_wanted(pixel)).collect();
            wanted.sort_unstable();
            found.extend(wanted.into_iter().map(|&(index, pixel)| (&towns[index as usize], pixel)));
        }
        found.retain(|(town, _)| !town.name.trim().is_empty());
        found
    }
}

pub(crate) fn find_landings(
    LandMask(land): &LandMask,
    towns: &Towns,
    canvas: &Canvas,
    offshore_km: &Number<0, 500>,
) -> Result<Landings> {
    let grid = &canvas.grid;
    let landings = |towns: &[Town]| {
        let pixels = parallel::each(towns, |town| grid.pixel_near(town.point));
        let mut order: Vec<(u32, Pixel)> =
            (0..).zip(pixels).filter_map(|(index, pixel)| Some((index, pixel?))).collect();
        // Row by row, which spares the processor's cache.
        order.sort_unstable_by_key(|&(index, [_, y])| u64::from(y) << 32 | u64::from(index));
        let landing = |&(index, pixel): &(u32, Pixel)| {
            Some((index, land.nearest(grid, pixel, grid.reach(pixel, **offshore_km).max(2), |is_land| is_land)?))
        };
        parallel::each(&order, landing).into_iter().flatten().collect()
    };
    Ok(Landings { cities: landings(&towns.cities), named_points: landings(&towns.named_points) })
}

#[derive(Debug)]
pub(crate) struct Homes {
    /// The chief, which is mostly the one that the location grew from, and then the others by falling population.
    pub cities: ByLocation<Vec<CityId>>,
    /// The largest named point, by its place in their list.
    pub named_point: ByLocation<Option<u32>>,
}

pub(crate) fn house(board: &Board, landings: &Landings, towns: &Towns) -> Result<Homes> {
    let homes = |landings: &[(u32, Pixel)], count: usize| {
        let mut homes = vec![None; count];
        for (&(index, _), home) in landings.iter().zip(parallel::each(landings, |&(_, pixel)| board.at(pixel))) {
            homes[index as usize] = home;
        }
        homes
    };
    let mut city_homes = homes(&landings.cities, towns.cities.len());
    let mut cities = board.plots().filled(Vec::new());
    for (id, plot) in board.plots().iter() {
        if let Some(city) = plot.city {
            cities[id].push(city);
            city_homes[city.0 as usize] = None;
        }
    }
    for (index, home) in (0..).zip(city_homes) {
        if let Some(home) = home {
            cities[home].push(CityId(index));
        }
    }
    // A city on an islet has no seed, and its suburb on the shore may have one.
    for id in cities.ids() {
        if matches!(cities[id][..], [seat, other, ..] if towns[other].people > OUTSHINES * towns[seat].people) {
            cities[id].swap(0, 1);
        }
    }

    let mut named_point = board.plots().filled(None);
    for ((index, point), home) in
        (0..).zip(&towns.named_points).zip(homes(&landings.named_points, towns.named_points.len()))
    {
        if let Some(home) = home.filter(|&home| named_point[home].is_none() && !point.name.trim().is_empty()) {
            named_point[home] = Some(index);
        }
    }
    Ok(Homes { cities, named_point })
}
