//! Splitting a location in two: fairly along its rivers and ridges, or along a line.

use std::ops::Range;

use marchland_geo::{Grid, Pixel, Row, Runs, contacts, extents};
use marchland_recipe::values::LonLat;
use marchland_recipe::{Error, Result};

use super::Heart;
use crate::cut::body::{Body, areas, without_strays};
use crate::cut::{Partition, Plot, split};
use crate::layers::CostSurface;

/// The least share of a location that the smaller part should have.
const FAIR: f64 = 1.0 / 3.0;
/// Where the parts are measured out, the shares within which a natural border is looked for.
const EVEN: Range<f64> = 0.4..0.6;
const DIRECTIONS: [[i64; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

pub(super) fn naturally(
    before: &Partition,
    label: u32,
    heart: Heart,
    must_be_fair: bool,
    costs: &CostSurface,
    min_pixels: u32,
) -> Result<Partition> {
    let (grid, labels) = (&costs.grid, [label, before.plots.len() as u32]);
    let lesser_share = |parts: &Runs<u32>| {
        let [own, other] = areas(parts, labels, grid);
        own.min(other) / (own + other)
    };
    // A flood from two seeds gives the most natural border, and is mostly fair.
    let mut flooded = before.clone();
    let halves = split::halves(&mut flooded, &[label], None, costs);
    if lesser_share(&halves) >= if must_be_fair { FAIR } else { f64::MIN_POSITIVE } {
        let divided = flooded.divided(label, &halves, grid);
        if let Some(after) = finish(flooded, divided, labels, heart, grid, min_pixels) {
            return Ok(after);
        }
    }

    let too_small = || Error::new(format!("the location is too small to split: each part needs {min_pixels} pixels"));
    let body = Body::of(&before.ids.map(|other| other == label), costs).ok_or_else(too_small)?;
    let tip = body.farthest_from(body.ends_along(DIRECTIONS[0])[0]);
    let all_ends = [[tip, body.farthest_from(tip)]].into_iter().chain(DIRECTIONS.map(|way| body.ends_along(way)));
    let mut tries: Vec<Runs<u32>> = all_ends.map(|ends| body.parted(ends, EVEN, labels)).collect();
    // Of those that are fair, the one with the shortest border is best.
    tries.sort_by_cached_key(|parts| {
        let border_km: f64 = contacts(parts, grid).iter().filter(|it| it.a != 0).map(|it| it.km).sum();
        ((FAIR - lesser_share(parts)).max(0.0).to_bits(), border_km.abs().to_bits())
    });
    let attempt = |parts: &Runs<u32>| {
        let partition = with_offshoot(before, label, heart.pixel());
        let divided = partition.divided(label, parts, grid);
        finish(partition, divided, labels, heart, grid, min_pixels)
    };
    tries.iter().find_map(attempt).ok_or_else(|| too_small().hint("raise `grid.width`"))
}

/// The line runs on straight beyond its ends.
pub(super) fn along(
    line: &[LonLat],
    before: &Partition,
    label: u32,
    heart: Heart,
    grid: &Grid,
    min_pixels: u32,
) -> Result<Partition> {
    let ((exact, ids), labels) = (before.exact(grid), [label, before.plots.len() as u32]);
    let line = Line::of(line, heart.pixel(), exact);
    let sides = Runs::from_fn(ids.size(), |y| {
        let mut row = Row::default();
        for (xs, other) in ids.row(y).iter() {
            let mut x = xs.start;
            while other == label && x < xs.end {
                // The side cannot change before the line is reached.
                let leftward = line.distance_to_its_left([x, y]);
                x = xs.end.min(x.saturating_add((leftward.abs() as u32).max(1)));
                row.push(x, labels[usize::from(leftward > 0.0)]);
            }
            if other != label {
                row.push(xs.end, 0);
            }
        }
        row
    });
    let sides = without_strays(sides, labels, exact);
    if areas(&sides, labels, exact).contains(&0.0) {
        return Err(Error::new("the line does not cross the location").hint("the order is LON,LAT"));
    }
    let divided = ids.zip(&sides, |old, new| if new == 0 { old } else { new });
    finish(with_offshoot(before, label, heart.pixel()), divided, labels, heart, grid, min_pixels).ok_or_else(|| {
        Error::new(format!("the line leaves too little on one side: each part needs {min_pixels} pixels"))
    })
}

fn with_offshoot(before: &Partition, label: u32, seed: Pixel) -> Partition {
    let mut partition = before.clone();
    let seed = Some(seed).filter(|_| before.regions.is_none());
    partition.add(Plot { seed, ..before.plot(label).offshoot(Pixel::default()) });
    partition
}

/// Takes an exact raster with the two parts, and repairs it. None unless just those two come of that.
fn finish(
    mut partition: Partition,
    mut divided: Runs<u32>,
    [own, other]: [u32; 2],
    heart: Heart,
    grid: &Grid,
    min_pixels: u32,
) -> Option<Partition> {
    if (divided.get(heart.pixel()) == other) == matches!(heart, Heart::At(_)) {
        divided = divided.map(|label| if label == own || label == other { own + other - label } else { label });
    }
    let count = partition.plots.len();
    let has_left = |label: u32| partition.plot(label).seed.is_some_and(|seed| divided.get(seed) != label);
    if has_left(own) || has_left(other) {
        let halves = divided.map(|label| if label == own || label == other { label } else { 0 });
        let extents = extents(&halves, count, partition.exact(grid).0);
        for label in [own, other].map(|label| label as usize) {
            let plot = &mut partition.plots[label];
            plot.seed = plot.seed.map(|seed| if plot.is_fixed() { seed } else { extents[label].middle });
        }
    }
    partition.redraw_soundly(divided, grid, min_pixels);
    let standing = partition.exact(grid).1.values();
    (standing.last() == Some(&other) && standing.binary_search(&own).is_ok()).then_some(partition)
}

/// In the columns and rows of a raster, counted from one of its pixels, the short way round.
struct Line<'a> {
    grid: &'a Grid,
    origin: Pixel,
    corners: Vec<[f64; 2]>,
}

impl<'a> Line<'a> {
    fn of(points: &[LonLat], origin: Pixel, grid: &'a Grid) -> Self {
        let mut line = Self { grid, origin, corners: Vec::new() };
        line.corners = points.iter().map(|point| line.offset(grid.to_image(point.0))).collect();
        line.corners.dedup();
        line
    }

    fn offset(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (across, width) = (x - f64::from(self.origin[0]), f64::from(self.grid.width));
        let turns = if self.grid.wraps { (across / width).round() } else { 0.0 };
        [across - turns * width, y - f64::from(self.origin[1])]
    }

    /// It is below 0 on the right. The nearest segment decides.
    /// Where two share their nearest point, it is the one that the pixel is farther beside.
    fn distance_to_its_left(&self, pixel: Pixel) -> f64 {
        let [x, y] = self.offset(pixel.map(|axis| f64::from(axis) + 0.5));
        let last = self.corners.len().saturating_sub(2);
        let bearing = |(number, ends): (usize, &[[f64; 2]])| {
            let ([x0, y0], [x1, y1]) = (ends[0], ends[1]);
            let (dx, dy) = (x1 - x0, y1 - y0);
            let length = (dx * dx + dy * dy).sqrt();
            let beside = ((x - x0) * dy - (y - y0) * dx) / length;
            let square = match ((x - x0) * dx + (y - y0) * dy) / length {
                along if along < 0.0 && number > 0 => (x - x0) * (x - x0) + (y - y0) * (y - y0),
                along if along > length && number < last => (x - x1) * (x - x1) + (y - y1) * (y - y1),
                _ => beside * beside,
            };
            (square, beside)
        };
        let nearer = |a: &(f64, f64), b: &(f64, f64)| a.0.total_cmp(&b.0).then(b.1.abs().total_cmp(&a.1.abs()));
        self.corners
            .windows(2)
            .enumerate()
            .map(bearing)
            .min_by(nearer)
            .map_or(0.0, |(square, beside)| square.sqrt().copysign(beside))
    }
}
