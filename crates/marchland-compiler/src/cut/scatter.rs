//! Scattering seeds so that each has room: dart throwing, with the room needed shrinking until there are enough.
//!
//! The darts are hashes of places on the globe, not of pixels, so another width or projection throws the same ones.

use marchland_geo::draw::Window;
use marchland_geo::flood::Seed;
use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel, Position, Runs, chord_km, extents, parallel};
use rayon::prelude::*;

use crate::cut::Plot;
use crate::ids::CityId;

/// Darts thrown for each location that is wanted.
const DARTS: f64 = 9.0;
/// The room that a free seed needs in each pass, as a share of the spacing. Darts fill a map at about 0.8.
const PASSES: [f64; 9] = [1.2, 1.05, 0.95, 0.87, 0.81, 0.76, 0.71, 0.66, 0.6];

/// Darts are tried against the seeds so far this many at a time, in parallel.
const VOLLEY: usize = 2048;

/// A place for a seed.
pub(super) struct Dart {
    order: u64,
    pixel: Pixel,
    position: Position,
    zone: u32,
    city: Option<CityId>,
    spacing_km: f64,
    /// At least the distance to the nearest seed.
    room_km: f64,
}

impl Dart {
    pub fn new(grid: &Grid, pixel: Pixel, zone: u32, spacing_km: f64, city: Option<CityId>) -> Self {
        Self { order: 0, pixel, position: grid.position(grid.centre(pixel)), zone, city, spacing_km, room_km: f64::MAX }
    }
}

#[derive(Clone, Copy, Default)]
struct Landed {
    position: Position,
    zone: u32,
    /// The label of the seed before it in its bucket, or 0.
    earlier: u32,
}

pub(super) struct Scatter<'a> {
    grid: &'a Grid,
    zones: &'a Runs<u32>,
    /// A plot for each zone, to copy.
    zone_plots: &'a [Plot],
    /// The plots so far, after a blank.
    pub plots: Vec<Plot>,
    has_seed: Vec<bool>,
    /// For each square of `bucket_side` pixels, the label of its latest seed, or 0.
    buckets: Vec<u32>,
    /// By label.
    seeds: Vec<Landed>,
    bucket_side: u32,
}

impl<'a> Scatter<'a> {
    pub fn new(grid: &'a Grid, zones: &'a Runs<u32>, zone_plots: &'a [Plot], count: u32) -> Self {
        let bucket_side = ((grid.pixel_count() / u64::from(count.max(1))).isqrt() as u32 / 2).max(8);
        let buckets = vec![0; (grid.width.div_ceil(bucket_side) * grid.height.div_ceil(bucket_side)) as usize];
        Self {
            grid,
            zones,
            zone_plots,
            plots: vec![Plot::default()],
            has_seed: vec![false; zone_plots.len()],
            buckets,
            seeds: vec![Landed::default()],
            bucket_side,
        }
    }

    /// The distance to some seed of the same zone within `km`, if there is one. Only labels from `first` on count.
    fn crowding(&self, &Dart { pixel, position, zone, .. }: &Dart, km: f64, first: u32) -> Option<f64> {
        let counts = self.grid.size().map(|side| side.div_ceil(self.bucket_side) as i32);
        let span = |axis: usize| {
            let reach =
                ((km / self.grid.pixel_km(pixel)[axis]) as u32 / self.bucket_side).min(counts[axis] as u32 - 1) + 1;
            let (middle, reach) = ((pixel[axis] / self.bucket_side) as i32, reach as i32);
            if axis == 0 && self.grid.wraps {
                middle - reach..middle + reach + 1
            } else {
                (middle - reach).max(0)..(middle + reach + 1).min(counts[axis])
            }
        };
        let (columns, mut least) = (span(0), km);
        for y in span(1) {
            let row = &self.buckets[(y * counts[0]) as usize..][..counts[0] as usize];
            for x in columns.clone() {
                let mut label = *row.get(x as usize).unwrap_or_else(|| &row[x.rem_euclid(counts[0]) as usize]);
                while label >= first {
                    let seed = &self.seeds[label as usize];
                    least = if seed.zone == zone { least.min(chord_km(seed.position, position)) } else { least };
                    label = seed.earlier;
                }
            }
        }
        (least < km).then_some(least)
    }

    /// Makes seeds of the darts that have a share of their spacing free, in order, until there are `count` seeds.
    pub fn land(&mut self, darts: &mut [Dart], share: f64, count: u32) {
        let has_room = |dart: &&mut Dart| dart.room_km >= share * dart.spacing_km;
        for volley in darts.chunks_mut(VOLLEY) {
            if self.plots.len() > count as usize {
                return;
            }
            volley.par_iter_mut().with_min_len(64).filter(has_room).for_each(|dart| {
                dart.room_km = self.crowding(dart, share * dart.spacing_km, 1).unwrap_or(dart.room_km);
            });
            let first = self.seeds.len() as u32;
            for dart in volley.iter_mut().filter(has_room) {
                if self.plots.len() <= count as usize && self.crowding(dart, share * dart.spacing_km, first).is_none() {
                    self.add(dart);
                    dart.room_km = 0.0;
                }
            }
        }
    }

    fn add(&mut self, &Dart { pixel, position, zone, city, .. }: &Dart) {
        let [x, y] = pixel.map(|axis| axis / self.bucket_side);
        let bucket = (y * self.grid.width.div_ceil(self.bucket_side) + x) as usize;
        let earlier = std::mem::replace(&mut self.buckets[bucket], self.seeds.len() as u32);
        self.seeds.push(Landed { position, zone, earlier });
        self.has_seed[zone as usize] = true;
        self.plots.push(Plot { city, ..self.zone_plots[zone as usize].offshoot(pixel) });
    }

    /// Adds free seeds until there are `count` in all, and at least one in each wanted zone.
    /// `size_km2` is the wanted area of a location, and `finest_km2` a size that it is seldom far below.
    pub fn fill(
        &mut self,
        count: u32,
        rng: HashRng,
        is_wanted: impl Fn(u32) -> bool + Sync,
        size_km2: impl Fn(Pixel, u32) -> f64 + Sync,
        finest_km2: f64,
    ) {
        let mut darts = self.throw(rng, finest_km2, |pixel| {
            let zone = Some(self.zones.get(pixel)).filter(|&zone| zone != 0 && is_wanted(zone))?;
            Some((zone, size_km2(pixel, zone)))
        });
        darts.par_sort_unstable_by_key(|dart| (dart.order, dart.pixel));
        for dart in &darts {
            if !self.has_seed[dart.zone as usize] {
                self.add(dart);
            }
        }
        for (zone, extent) in (0..).zip(extents(self.zones, self.zone_plots.len(), self.grid)).skip(1) {
            if is_wanted(zone) && extent.pixels > 0 && !self.has_seed[zone as usize] {
                self.add(&Dart::new(self.grid, extent.middle, zone, 0.0, None));
            }
        }
        PASSES.into_iter().for_each(|share| self.land(&mut darts, share, count));
    }

    /// One dart in each leaf of a quadtree over longitude and latitude, whose leaves follow the wanted size.
    fn throw(&self, rng: HashRng, finest_km2: f64, target: impl Fn(Pixel) -> Option<(u32, f64)> + Sync) -> Vec<Dart> {
        let [west, south, east, north] = Window::of(self.grid).degrees();
        // Where little of the map is wanted, the rest must not be searched finely.
        let finest_km2 = finest_km2.max(self.grid.km2() / 2e6);
        let root = libm::exp2(libm::log2((east - west).max(north - south) / 64.0).floor());
        let [columns, rows] =
            [(west, east), (south, north)].map(|(low, high)| (low / root).floor() as i64..(high / root).ceil() as i64);
        let roots: Vec<_> = rows.flat_map(|y| columns.clone().map(move |x| ([x, y], root))).collect();
        let descend = |root: ([i64; 2], f64)| {
            let (mut darts, mut squares) = (Vec::new(), Vec::from_iter(self.may_have_zones(root).then_some(root)));
            while let Some(([x, y], side)) = squares.pop() {
                let rng = rng.with(side.to_bits()).with(x as u64).with(y as u64);
                let point = [(x as f64 + rng.with(1).unit()) * side, (y as f64 + rng.with(2).unit()) * side];
                let [wide, high] = self.grid.offset_km([0.0, point[1] - side / 2.0], [side, point[1] + side / 2.0]);
                let km2 = (wide * high).abs();
                let is_inside = (west..east).contains(&point[0]) && (south..north).contains(&point[1]);
                let hit = (km2 <= finest_km2 && is_inside)
                    .then(|| self.grid.pixel_at(point))
                    .flatten()
                    .and_then(|pixel| Some((pixel, target(pixel)?)));
                match hit {
                    Some((pixel, (zone, size))) if km2 * DARTS <= 1.5 * size => {
                        if rng.with(3).unit() < km2 * DARTS / size {
                            darts.push(Dart {
                                order: rng.bits(),
                                ..Dart::new(self.grid, pixel, zone, size.sqrt(), None)
                            });
                        }
                    }
                    None if km2 <= finest_km2 => {}
                    _ => squares
                        .extend([[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| ([2 * x + i, 2 * y + j], side / 2.0))),
                }
            }
            darts
        };
        parallel::each(&roots, |&root| descend(root)).into_iter().flatten().collect()
    }

    /// Whether a square of the quadtree is worth descending. Most of a world's are not.
    fn may_have_zones(&self, ([x, y], side): ([i64; 2], f64)) -> bool {
        let [[left, from], [right, to]] =
            [0, 1].map(|far| self.grid.to_image([x + far, y + far].map(|it| it as f64 * side)));
        let is_box = self.grid.is_rectilinear() && 0.0 <= left && left < right && right < f64::from(self.grid.width);
        let (xs, ys) =
            ((left - 1.0) as u32..right as u32 + 2, (from.min(to) - 1.0) as usize..(from.max(to) + 2.0) as usize);
        let mut rows = self.zones.rows().iter().take(ys.end).skip(ys.start);
        !is_box || from.is_nan() || to.is_nan() || rows.any(|row| row.within(xs.clone()).any(|(_, zone)| zone != 0))
    }
}

/// Lloyd's step: moves each free seed to the middle of what it wins when `flood` is run on a coarser grid.
pub(super) fn centre_seeds(
    plots: &mut [Plot],
    zones: &Runs<u32>,
    grid: &Grid,
    coarse: &Grid,
    flood: impl Fn(&[Seed]) -> Runs<u32>,
) {
    let seeds =
        (0..).zip(&*plots).filter_map(|(label, plot)| Some(Seed { pixel: coarse.pixel_from(grid, plot.seed?), label }));
    let won = extents(&flood(&seeds.collect::<Vec<_>>()), plots.len(), coarse);
    for (plot, extent) in plots.iter_mut().zip(won).filter(|(plot, extent)| !plot.is_fixed() && extent.pixels > 0) {
        let middle = grid.pixel_from(coarse, extent.middle);
        plot.seed = plot.seed.map(|seed| if zones.get(seed) == zones.get(middle) { middle } else { seed });
    }
}
