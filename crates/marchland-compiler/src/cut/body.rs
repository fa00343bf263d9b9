//! Parting a location's pixels in a wanted proportion, which a plain flood from two seeds cannot promise.
//!
//! Each pixel has a cost from either of two ends. Those that are cheaper from the first by more than some margin hang
//! together, and so do the rest, so the margin is free to set the proportion.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use marchland_geo::flood::Steps;
use marchland_geo::{Grid, Pieces, Pixel, Runs, chord_km};

use crate::layers::CostSurface;

/// An island is joined to the rest at the nearest pair of about so many of its pixels and of theirs.
const SHORE_SAMPLES: usize = 64;
/// What a pixel's width of water costs, against about 6 for level ground.
const WATER_COST: f64 = 30.0;
const NONE: u32 = u32::MAX;

/// A location's pixels as a graph. They are numbered in reading order.
pub(crate) struct Body<'a> {
    grid: &'a Grid,
    pixels: Vec<Pixel>,
    costs: Vec<u8>,
    /// The numbers of the pixels to the east, south, west and north.
    sides: Vec<[u32; 4]>,
    /// From one island to another, with the cost; sorted, and each both ways.
    ferries: Vec<(u32, u32, u64)>,
    steps: Steps,
}

impl<'a> Body<'a> {
    /// Of the pixels that are true in a mask. None if they are fewer than two.
    pub fn of(mask: &Runs<bool>, surface: &'a CostSurface) -> Option<Self> {
        let grid = &surface.grid;
        let (mut pixels, mut costs) = (Vec::new(), Vec::new());
        for (y, xs, _) in mask.iter().filter(|&(.., is_inside)| is_inside) {
            pixels.extend(xs.clone().map(|x| [x, y]));
            costs.extend(surface.along(y, xs));
        }
        let steps = Steps::at(grid, *pixels.get(1)?);
        let mut body = Self { grid, pixels, costs, sides: Vec::new(), ferries: Vec::new(), steps };
        let side = |pixel, [dx, dy]: [i32; 2]| grid.step(pixel, dx, dy).and_then(|it| body.number(it)).unwrap_or(NONE);
        let sides = |&pixel: &Pixel| [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|way| side(pixel, way));
        body.sides = body.pixels.iter().map(sides).collect();
        body.ferries = body.find_ferries(mask);
        Some(body)
    }

    fn number(&self, [x, y]: Pixel) -> Option<u32> {
        self.pixels.binary_search_by_key(&(y, x), |&[x, y]| (y, x)).ok().map(|number| number as u32)
    }

    fn km(&self, a: Pixel, b: Pixel) -> f64 {
        let position = |pixel| self.grid.position(self.grid.centre(pixel));
        chord_km(position(a), position(b))
    }

    /// Joins each island to the larger ones.
    fn find_ferries(&self, mask: &Runs<bool>) -> Vec<(u32, u32, u64)> {
        let pieces = Pieces::of(mask, self.grid);
        let mut islands = vec![Vec::new(); pieces.list.len()];
        for (number, &pixel) in
            (0..).zip(&self.pixels).filter(|&(number, _)| self.sides[number as usize].contains(&NONE))
        {
            islands[pieces.image.get(pixel) as usize].push((number, self.grid.position(self.grid.centre(pixel))));
        }
        islands.retain(|shore| !shore.is_empty());
        islands.sort_by_key(|shore| Reverse(shore.len()));
        let per_km = WATER_COST * f64::from(self.steps.across) / self.grid.pixel_km2(self.pixels[0]).sqrt();
        let (mut joined, mut ferries) = (Vec::new(), Vec::new());
        for shore in &islands {
            let samples = shore.iter().copied().step_by(shore.len().div_ceil(SHORE_SAMPLES));
            let crossings = |(from, here)| joined.iter().map(move |&(to, there)| (chord_km(here, there), from, to));
            if let Some((km, from, to)) = samples.clone().flat_map(crossings).min_by(|a, b| a.0.total_cmp(&b.0)) {
                let cost = (km * per_km) as u64;
                ferries.extend([(from, to, cost), (to, from, cost)]);
            }
            joined.extend(samples);
        }
        ferries.sort_unstable();
        ferries
    }

    /// Its pixel that is nearest to another.
    pub fn nearest(&self, to: Pixel) -> Pixel {
        let by_distance = || self.pixels.iter().copied().min_by_key(|&pixel| self.km(pixel, to).to_bits());
        self.number(to).map(|_| to).or_else(by_distance).unwrap_or(to)
    }

    /// Its pixel that costs most to reach from one of them.
    pub fn farthest_from(&self, start: Pixel) -> Pixel {
        let costs = self.costs_from(start);
        (0..costs.len()).max_by_key(|&number| costs[number]).map_or(start, |number| self.pixels[number])
    }

    /// Its first and last pixels along a direction of the image.
    pub fn ends_along(&self, [dx, dy]: [i64; 2]) -> [Pixel; 2] {
        let (first, width) = (i64::from(self.pixels[0][0]), i64::from(self.grid.width));
        let column = |x: u32| match i64::from(x) - first {
            gap if self.grid.wraps => (gap + width / 2).rem_euclid(width) - width / 2,
            gap => gap,
        };
        let along = |&[x, y]: &Pixel| dx * column(x) + dy * i64::from(y);
        let all = self.pixels.iter().copied();
        [all.clone().min_by_key(along), all.max_by_key(along)].map(|end| end.unwrap_or(self.pixels[0]))
    }

    fn costs_from(&self, start: Pixel) -> Vec<u64> {
        let mut least = vec![u64::MAX; self.pixels.len()];
        let mut front: BinaryHeap<_> = self.number(start).map(|start| Reverse((0, start))).into_iter().collect();
        while let Some(Reverse((cost, number))) = front.pop() {
            if least[number as usize] != u64::MAX {
                continue;
            }
            least[number as usize] = cost;
            for (next, step) in self.steps_from(number).filter(|&(next, _)| least[next as usize] == u64::MAX) {
                front.push(Reverse((cost + step, next)));
            }
        }
        least
    }

    fn steps_from(&self, number: u32) -> impl Iterator<Item = (u32, u64)> {
        let Steps { across, down, diagonal } = self.steps;
        let by_land = (0..4).filter(move |&way| self.sides[number as usize][way] != NONE).flat_map(move |way| {
            let side = self.sides[number as usize][way];
            [(side, [across, down][way % 2]), (self.sides[side as usize][(way + 1) % 4], diagonal)]
        });
        let priced =
            |(next, length): (u32, u32)| Some((next, u64::from(length) * u64::from(*self.costs.get(next as usize)?)));
        let first = self.ferries.partition_point(|&(from, ..)| from < number);
        let ferries = self.ferries[first..].iter().take_while(move |&&(from, ..)| from == number);
        by_land.filter_map(priced).chain(ferries.map(|&(_, to, cost)| (to, cost)))
    }

    /// An image with one of the `labels` around each of the `ends`, and 0 outside. The first gets a share of the pixels
    /// within `shares`. Costs leap at a river or a ridge, so the middle of those margins lies on one if any is near.
    pub fn parted(&self, ends: [Pixel; 2], shares: Range<f64>, labels: [u32; 2]) -> Runs<u32> {
        let [near, far] = ends.map(|end| self.costs_from(end));
        // Behind a bottleneck all margins are equal, and there the nearer pixels go first.
        let rank = |number: usize| (near[number].wrapping_sub(far[number]) as i64, near[number]);
        let mut ranks: Vec<_> = (0..self.pixels.len()).map(rank).collect();
        ranks.sort_unstable();
        let at = |share: f64| ranks[((ranks.len() as f64 * share) as usize).min(ranks.len() - 1)];
        let (least, most) = (at(shares.start), at(shares.end));
        let limit =
            if least.0 == most.0 { at(shares.start.midpoint(shares.end)) } else { (least.0.midpoint(most.0), 0) };
        let limit = limit.clamp(least, most);
        let span = |(number, &[x, y]): (usize, &Pixel)| (y, x..x + 1, labels[usize::from(rank(number) >= limit)]);
        without_strays(
            Runs::from_spans(self.grid.size(), 0, self.pixels.iter().enumerate().map(span)),
            labels,
            self.grid,
        )
    }
}

/// Where one of two labels has several pieces on one island, gives all but the largest to the other.
pub(crate) fn without_strays(mut parts: Runs<u32>, labels: [u32; 2], grid: &Grid) -> Runs<u32> {
    let islands = Pieces::of(&parts.map(|label| label != 0), grid);
    for (own, other) in [(labels[0], labels[1]), (labels[1], labels[0])] {
        let pieces = Pieces::of(&parts, grid);
        let mut largest = vec![(0, 0); islands.list.len()];
        let island_of = |number: usize| islands.image.get(pieces.list[number].first) as usize;
        for (number, piece) in pieces.list.iter().enumerate().filter(|(_, piece)| piece.value == own) {
            largest[island_of(number)] = largest[island_of(number)].max((piece.pixels, number));
        }
        let label = |number: usize| match pieces.list[number].value {
            label if label == own && largest[island_of(number)].1 != number => other,
            label => label,
        };
        parts = pieces.painted(&(0..pieces.list.len()).map(label).collect::<Vec<_>>());
    }
    parts
}

/// The area that each of two labels has in an image.
pub(crate) fn areas(parts: &Runs<u32>, labels: [u32; 2], grid: &Grid) -> [f64; 2] {
    labels.map(|own| parts.iter().filter(|&(.., label)| label == own).map(|(y, xs, _)| grid.run_km2(y, xs)).sum())
}
