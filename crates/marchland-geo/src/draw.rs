//! Drawing shapes on a grid. A pixel belongs to the shape that holds its centre, so neighbours leave no gap.

use std::ops::Range;

use rayon::prelude::*;

use crate::grid::{floor, lattice};
use crate::{Grid, Pixel, Point, Runs, box_around};

/// Longer edges are divided before they are projected, since a projection bends them.
const LONGEST_EDGE_DEGREES: f64 = 0.5;

/// The part of the globe that a grid can show, and the means to carry shapes from there into the image.
#[derive(Debug, Clone)]
pub struct Window<'a> {
    grid: &'a Grid,
    /// West, south, east and north, with longitudes measured from the central meridian.
    limits: [f64; 4],
}

impl<'a> Window<'a> {
    /// The window of a grid.
    pub fn of(grid: &'a Grid) -> Self {
        let limits =
            box_around(lattice().map(|[i, j]| grid.unproject([i * f64::from(grid.width), j * f64::from(grid.height)])));
        // Wide enough to take in a pole that lies between the samples.
        let margin = (limits[3] - limits[1]) / 16.0;
        let [west, south, east, north] =
            [limits[0] - margin, limits[1] - margin, limits[2] + margin, limits[3] + margin];
        let limits = match grid.projection() {
            Some(_) if !grid.is_rectilinear() && (north >= 90.0 || south <= -90.0) => {
                [-180.0, south.max(-90.0), 180.0, north.min(90.0)]
            }
            Some(_) => [west.max(-180.0), south.max(-90.0), east.min(180.0), north.min(90.0)],
            None => [west, south, east, north],
        };
        Self { grid, limits }
    }

    /// West, south, east and north. The longitudes may pass ±180°.
    pub fn degrees(&self) -> [f64; 4] {
        let meridian = self.grid.projection().map_or(0.0, |(_, meridian)| meridian);
        [self.limits[0] + meridian, self.limits[1], self.limits[2] + meridian, self.limits[3]]
    }

    /// As [`degrees`](Self::degrees), but where rows are parallels, exactly the image's edges.
    pub fn shown(&self) -> [f64; 4] {
        let [[west, north], [east, south]] =
            [[0.0; 2], self.grid.size().map(f64::from)].map(|corner| self.grid.to_unwrapped_point(corner));
        match self.grid.is_rectilinear() {
            true if self.grid.wraps && self.grid.projection().is_some() => [west, south, west + 360.0, north],
            true => [west, south, east, north],
            false => self.degrees(),
        }
    }

    /// The pixels that show a part of the globe: all, unless the projection's edge is in the image.
    pub fn mask(&self) -> Runs<bool> {
        if self.grid.is_rectilinear() {
            return Runs::filled(self.grid.size(), true);
        }
        let [west, south, east, north] = self.limits;
        let outline = self.project(&[[west, south], [east, south], [east, north], [west, north], [west, south]], 0.0);
        Runs::from_spans(self.grid.size(), false, spans(self.grid, &[outline], true))
    }

    /// Fills polygons, each an outer ring and its holes. Where they overlap, the later one wins.
    pub fn fill<T: Copy + PartialEq + Send + Sync>(&self, polygons: &[(&[Vec<Point>], T)], background: T) -> Runs<T> {
        let spans: Vec<_> =
            polygons.par_iter().with_max_len(16).map(|&(rings, value)| self.spans(rings, value)).collect();
        Runs::from_lists(self.grid.size(), background, &spans)
    }

    /// The stretches of rows that a polygon covers, in reading order, each with `value`.
    pub fn spans<T: Copy>(&self, polygon: &[Vec<Point>], value: T) -> Vec<(u32, Range<u32>, T)> {
        let rings: Vec<_> = polygon.iter().flat_map(|ring| self.ring(ring)).collect();
        spans(self.grid, &rings, value)
    }

    /// The parts of a closed ring that lie in the window, as closed rings in the image.
    pub fn ring(&self, ring: &[Point]) -> Vec<Vec<[f64; 2]>> {
        let [west, south, east, north] = box_around(ring.iter().copied());
        let clipped = |shift: f64| {
            let edges = [west + shift, south, east + shift, north];
            let is_inside =
                |side: usize, at: f64| if side < 2 { at >= self.limits[side] } else { at <= self.limits[side] };
            if (0..4).all(|side| is_inside(side, edges[side])) {
                return self.project(ring, shift);
            }
            let mut ring: Vec<Point> = ring.iter().map(|&[lon, lat]| [lon + shift, lat]).collect();
            for (side, &limit) in self.limits.iter().enumerate() {
                let is_inside = |point: &Point| is_inside(side, point[side % 2]);
                if !ring.iter().all(is_inside) {
                    ring = clip_ring(&ring, side % 2, limit, is_inside);
                }
            }
            self.project(&ring, 0.0)
        };
        self.shifts(west, east).map(clipped).filter(|ring| ring.len() > 3).collect()
    }

    /// The stretches of a line that lie in the image, as chains of pixels joined by their sides.
    pub fn line(&self, line: &[Point]) -> Vec<Vec<Pixel>> {
        let [west, _, east, _] = box_around(line.iter().copied());
        let mut chains: Vec<Vec<Pixel>> = vec![Vec::new()];
        for shift in self.shifts(west, east) {
            let may_show = |from: &Point, to: &Point| {
                let [west, south, east, north] = box_around([*from, *to]);
                let [left, bottom, right, top] = self.limits;
                east + shift >= left && west + shift <= right && north >= bottom && south <= top
            };
            for stretch in line.chunk_by(may_show) {
                for step in self.project(stretch, shift).windows(2) {
                    crossed(step[0], step[1], |x, y| self.extend(&mut chains, self.grid.pixel(x, y)));
                }
            }
        }
        chains.retain(|chain| !chain.is_empty());
        chains
    }

    fn extend(&self, chains: &mut Vec<Vec<Pixel>>, next: Option<Pixel>) {
        let (Some(next), Some(chain)) = (next, chains.last_mut()) else { return };
        match chain.last() {
            Some(&last) if last == next => {}
            Some(&last) if !self.grid.sides(last).any(|side| side == next) => chains.push(vec![next]),
            _ => chain.push(next),
        }
    }

    /// What to add to the longitudes of a shape to measure it from the central meridian, for each turn of the globe at
    /// which it meets the window.
    fn shifts(&self, west: f64, east: f64) -> impl Iterator<Item = f64> {
        let (turns, meridian) = self.grid.projection().map_or((1, 0.0), |(_, meridian)| (3, meridian));
        let shifts = [0.0, 360.0, -360.0].into_iter().take(turns).map(move |turn| turn - meridian);
        shifts.filter(move |shift| east + shift > self.limits[0] && west + shift < self.limits[2])
    }

    fn project(&self, points: &[Point], shift: f64) -> Vec<[f64; 2]> {
        let mut projected = Vec::with_capacity(points.len());
        projected.extend(points.first().map(|&[lon, lat]| self.grid.project_nearly(lon + shift, lat)));
        for edge in points.windows(2) {
            let [from, to] = [edge[0], edge[1]].map(|[lon, lat]| [lon + shift, lat]);
            let length = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
            if length > LONGEST_EDGE_DEGREES && self.grid.projection().is_some() {
                let parts = (length / LONGEST_EDGE_DEGREES).ceil() as u32;
                // The same points whichever way the edge runs, so that two shapes that share it stay watertight.
                let between = |part: u32, axis: usize| {
                    (from[axis] * f64::from(parts - part) + to[axis] * f64::from(part)) / f64::from(parts)
                };
                projected.extend((1..parts).map(|part| self.grid.project_nearly(between(part, 0), between(part, 1))));
            }
            projected.push(self.grid.project_nearly(to[0], to[1]));
        }
        projected
    }
}

/// One step of Sutherland and Hodgman's clipping.
fn clip_ring(ring: &[Point], axis: usize, limit: f64, is_inside: impl Fn(&Point) -> bool) -> Vec<Point> {
    let mut kept = Vec::new();
    for edge in ring.windows(2) {
        let (from_inside, to_inside) = (is_inside(&edge[0]), is_inside(&edge[1]));
        if from_inside != to_inside {
            let (inner, outer) = if from_inside { (edge[0], edge[1]) } else { (edge[1], edge[0]) };
            let share = (limit - inner[axis]) / (outer[axis] - inner[axis]);
            kept.push([0, 1].map(|i| if i == axis { limit } else { inner[i] + share * (outer[i] - inner[i]) }));
        }
        if to_inside {
            kept.push(edge[1]);
        }
    }
    kept.extend(kept.first().copied());
    kept
}

/// The stretches of rows inside some rings of the image, by the even-odd rule.
fn spans<T: Copy>(grid: &Grid, rings: &[Vec<[f64; 2]>], value: T) -> Vec<(u32, Range<u32>, T)> {
    let first_past = |position: f64, count: u32| {
        // This is `ceil`, which is a slow call where the processor is not known to have it.
        let whole = ((position - 0.5) as u32).min(count);
        (whole + u32::from(f64::from(whole) < position - 0.5)).min(count)
    };
    // Each is a row above a column, which is quick to sort.
    let mut crossings: Vec<u64> = Vec::with_capacity(rings.iter().map(Vec::len).sum());
    for ring in rings {
        let mut row = ring.first().map_or(0, |point| first_past(point[1], grid.height));
        for edge in ring.windows(2) {
            let (from, to) = (row, first_past(edge[1][1], grid.height));
            row = to;
            for y in from.min(to)..from.max(to) {
                let (top, bottom) = if from < to { (edge[0], edge[1]) } else { (edge[1], edge[0]) };
                let x = top[0] + (f64::from(y) + 0.5 - top[1]) / (bottom[1] - top[1]) * (bottom[0] - top[0]);
                crossings.push(u64::from(y) << 32 | u64::from(first_past(x, grid.width)));
            }
        }
    }
    crossings.sort_unstable();
    let spans = crossings.as_chunks().0.iter().map(|&[from, to]| ((from >> 32) as u32, from as u32..to as u32, value));
    let mut spans: Vec<_> = spans.collect();
    spans.retain(|(_, xs, _)| !xs.is_empty());
    spans
}

/// Visits the column and row of every pixel that a segment of the image passes through. Each shares a side with the last.
pub fn crossed(from: [f64; 2], to: [f64; 2], mut visit: impl FnMut(i64, i64)) {
    let [mut at, end] = [from, to].map(|point| point.map(floor));
    visit(at[0], at[1]);
    while at != end {
        let share_at_exit = |axis: usize| match (end[axis] - at[axis]).signum() {
            0 => f64::INFINITY,
            sign => ((at[axis] + i64::from(sign > 0)) as f64 - from[axis]) / (to[axis] - from[axis]),
        };
        let axis = usize::from(share_at_exit(1) < share_at_exit(0));
        at[axis] += (end[axis] - at[axis]).signum();
        visit(at[0], at[1]);
    }
}
