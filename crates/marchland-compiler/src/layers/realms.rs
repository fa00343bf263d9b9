//! Realms: who holds each pixel in each of the map's years.
//!
//! Historical borders are drawn with a ruler, tens of kilometres to a side. Near them, seeds on a jittered lattice take
//! their owners from the source and are flooded over the ground. That bends the borders onto rivers and ridges, carries
//! states out to the real coast, and leaves no sliver between two years' versions of one border.

use std::collections::BTreeMap;

use marchland_geo::draw::Window;
use marchland_geo::flood::Seed;
use marchland_geo::hash::HashRng;
use marchland_geo::{Pixel, Raster, Runs, box_around, parallel};
use marchland_package::Kind;
use marchland_recipe::tables::BorderSettings;
use marchland_recipe::values::{Km, Number};
use serde::{Deserialize, Serialize};

use super::{CostSurface, Layers};
use crate::sources::{Polity, Town};

/// Borders are bent within blocks of this many spacings of the seeds.
const BLOCK_SPACINGS: u32 = 3;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Realms {
    /// The map's own year, and then the others in order.
    pub years: Vec<i32>,
    /// The states' names, after a blank for nobody.
    pub names: Vec<String>,
    /// For each realm, the number of its owner in each year. Realm 0 has none in any.
    pub owners: Vec<Vec<u32>>,
    /// Each pixel's realm.
    pub image: Runs<u32>,
}

#[derive(Debug, Hash)]
pub(crate) struct RealmPlan<'a> {
    /// The map's own year, and then the others in order.
    pub years: Vec<i32>,
    pub bend_km: Km,
    pub shore_km: Number<0, 500>,
    pub borders: &'a BorderSettings,
    pub seed: u64,
}

impl Realms {
    pub fn draw(polities: &[Polity], cities: &[Town], layers: &Layers, plan: &RealmPlan) -> Self {
        let (grid, years) = (&layers.grid, plan.years.clone());
        let mut names: Vec<String> = polities.iter().map(|polity| polity.name.clone()).chain([String::new()]).collect();
        names.sort_unstable();
        names.dedup();
        let maps: Vec<Runs<u32>> = years.iter().map(|&year| draw_year(polities.iter(), year, &names, layers)).collect();

        let pixel_km = (grid.km2() / grid.pixel_count() as f64).sqrt();
        let spacing = ((*plan.bend_km / pixel_km) as u32).clamp(3, 128);
        let near_border = blocks_near_borders(&maps, spacing * BLOCK_SPACINGS);
        let is_near_border = |pixel: Pixel| near_border[pixel.map(|axis| axis / (spacing * BLOCK_SPACINGS))];
        let is_land = |kind: Option<Kind>| kind == Some(Kind::Land);
        let owners_at = |pixel: Pixel| {
            let reach = grid.reach(pixel, *plan.shore_km);
            let is_on_shore = std::cell::LazyCell::new(|| {
                layers.surface.nearest(grid, pixel, reach, |kind| !is_land(kind)).is_some()
            });
            let owner = |map: &Runs<u32>| match map.get(pixel) {
                0 if *is_on_shore => {
                    map.nearest(grid, pixel, reach, |owner| owner != 0).map_or(0, |pixel| map.get(pixel))
                }
                owner => owner,
            };
            maps.iter().map(owner).collect::<Vec<u32>>()
        };

        // Every square of the lattice is sown, so that islands and thin coasts get their seed too.
        let (rng, [columns, rows]) =
            (HashRng::new(plan.seed, "realms"), grid.size().map(|side| side.div_ceil(spacing)));
        let sow = |index: u32| {
            let square = [index % columns, index / columns];
            let jitter = |axis: usize| (rng.with(index.into()).with(axis as u64).bits() % u64::from(spacing)) as u32;
            let pixel = [0, 1].map(|axis| (square[axis] * spacing + jitter(axis)).min(grid.size()[axis] - 1));
            is_near_border(pixel).then(|| layers.surface.nearest(grid, pixel, spacing / 2, is_land))?
        };
        let cities = cities.iter().filter_map(|city| grid.pixel_at(city.point)).filter(|&pixel| is_near_border(pixel));
        let of_squares = parallel::map((columns * rows) as usize, |index| sow(index as u32));
        let pixels: Vec<Pixel> = of_squares.into_iter().flatten().chain(cities).collect();
        let sown = parallel::each(&pixels, |&pixel| (pixel, owners_at(pixel)));

        let mut numbers = BTreeMap::from([(vec![0; years.len()], 0)]);
        let mut number = |owners: Vec<u32>| {
            let next = numbers.len() as u32;
            *numbers.entry(owners).or_insert(next)
        };
        let seeds: Vec<Seed> =
            sown.into_iter().map(|(pixel, owners)| Seed { pixel, label: 1 + number(owners) }).collect();
        // Away from borders a block has one owner in each year, so its corner speaks for it.
        let (side, [wide, high]) = (spacing * BLOCK_SPACINGS, near_border.size());
        let blocks = (0..high).flat_map(|y| (0..wide).map(move |x| [x, y]));
        let mut plain = Raster::filled(near_border.size(), 0);
        blocks.for_each(|block| {
            plain[block] = number(maps.iter().map(|map| map.get(block.map(|axis| axis * side))).collect())
        });
        let coarse = Runs::from_fn(grid.size(), |y| {
            let mut row = marchland_geo::Row::default();
            (0..wide).for_each(|x| {
                row.push((x * side + side).min(grid.width), (plain[[x, y / side]], near_border[[x, y / side]]))
            });
            row
        });
        let zones = coarse.zip(&layers.surface, |(_, is_near), kind| u32::from(is_near && is_land(kind)));
        let bent = CostSurface::new(layers, plan.borders, plan.seed)
            .flood(&zones, &seeds)
            .without_spurs(|from, to| from != 0 && to != 0);
        let image = bent.zip(&coarse, |label, (plain, is_near)| if is_near { label.saturating_sub(1) } else { plain });

        let mut owners = vec![Vec::new(); numbers.len()];
        numbers.into_iter().for_each(|(list, number)| owners[number as usize] = list);
        Self { years, names, owners, image }
    }
}

/// Where states overlap, the smaller wins.
fn draw_year<'a>(
    polities: impl Iterator<Item = &'a Polity>,
    year: i32,
    names: &[String],
    layers: &Layers,
) -> Runs<u32> {
    let mut shapes = Vec::new();
    for polity in polities.filter(|polity| polity.stands_in(year)) {
        let number = names.partition_point(|name| *name < polity.name) as u32;
        shapes.extend(polity.polygons.iter().map(|polygon| (&polygon[..], number)));
    }
    shapes.sort_by_cached_key(|(rings, _)| {
        let [west, south, east, north] = box_around(rings[0].iter().copied());
        std::cmp::Reverse(((east - west) * (north - south)).to_bits())
    });
    Window::of(&layers.grid).fill(&shapes, 0)
}

/// The squares of `side` pixels that have a border of any map in them or next to them.
fn blocks_near_borders(maps: &[Runs<u32>], side: u32) -> Raster<bool> {
    let size = maps[0].size();
    let crossed = Raster::from_rows(size.map(|pixels| pixels.div_ceil(side)), |block_y, blocks: &mut [bool]| {
        for (map, y) in
            maps.iter().flat_map(|map| (block_y * side..(block_y * side + side).min(size[1])).map(move |y| (map, y)))
        {
            for (xs, above, below) in map
                .row(y.saturating_sub(1))
                .zip(map.row(y))
                .skip_while(|(xs, above, below)| xs.start == 0 && above == below)
            {
                let end = if above == below { xs.start + 1 } else { xs.end };
                blocks[(xs.start / side) as usize..end.div_ceil(side) as usize].fill(true);
            }
        }
    });
    let [wide, high] = crossed.size();
    Raster::from_fn(crossed.size(), |[x, y]| {
        (y.saturating_sub(1)..(y + 2).min(high))
            .any(|y| (x.saturating_sub(1)..(x + 2).min(wide)).any(|x| crossed[[x, y]]))
    })
}
