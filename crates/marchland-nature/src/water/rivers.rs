//! Rivers as lines. At each fork the river with the greater flow goes on, and the other ends.

use marchland_geo::{Grid, Pixel, parallel};
use rustc_hash::FxHashMap;

use super::Waters;
use crate::fractal::white;

/// A shorter stream is a stub beside a greater one.
const LEAST_CELLS: usize = 7;
/// How far a river strays from the middles of the cells, in their widths.
const STRAY: f32 = 0.5;

/// One river, from its spring to where it meets a greater one, a closed lake or an outlet.
#[derive(Debug, Clone)]
pub struct Stream {
    /// From the spring down. Each begins where the last ends.
    pub stretches: Vec<Stretch>,
    /// At its end, as a multiple of the least that a river has.
    pub flow: f32,
    /// Whether it ends at an outlet.
    pub has_mouth: bool,
}

impl Stream {
    /// At its end.
    pub fn size(&self) -> u8 {
        self.stretches.last().map_or(0, |last| last.size)
    }

    /// All of it, downstream.
    pub fn pixels(&self) -> Vec<Pixel> {
        let mut pixels: Vec<Pixel> = self.stretches.iter().flat_map(|stretch| &stretch.pixels).copied().collect();
        pixels.dedup();
        pixels
    }
}

/// A part of a river that has one size.
#[derive(Debug, Clone)]
pub struct Stretch {
    /// From 1 to 3.
    pub size: u8,
    /// Downstream. Each shares a side with the last.
    pub pixels: Vec<Pixel>,
}

impl Waters<'_> {
    /// The rivers on `map`, which may be finer than the heights.
    pub fn streams(&self, map: &Grid) -> Vec<Stream> {
        let (below, flows) = (&self.drainage.below, &self.flows);
        // For each node, the river of the greatest flow that runs into it.
        let mut feeders = FxHashMap::<usize, usize>::default();
        let rivers: Vec<(usize, usize)> = self.drainage.upstream().filter(|&(node, _)| self.size(node) > 0).collect();
        for &(node, next) in rivers.iter().filter(|&&(node, next)| flows[next] >= flows[node]) {
            let feeder = feeders.entry(next).or_insert(node);
            *feeder = if flows[node] > flows[*feeder] { node } else { *feeder };
        }
        let springs: Vec<usize> =
            rivers.iter().map(|&(node, _)| node).filter(|node| !feeders.contains_key(node)).collect();
        let follow = |&spring: &usize| {
            let mut course = vec![spring];
            let mut node = spring;
            while below[node] as usize != node && flows[below[node] as usize] >= flows[node] {
                let next = below[node] as usize;
                course.push(next);
                if feeders.get(&next) != Some(&node) {
                    break;
                }
                node = next;
            }
            let last = course[course.len() - 1];
            let is_stub = course.len() < 2
                || course.len() < LEAST_CELLS && self.size(node) < 2 && flows[node] < 2.0 * self.spring;
            (!is_stub).then(|| Stream {
                stretches: self.stretches(&course, &feeders, map),
                flow: flows[node] / self.spring,
                has_mouth: below[last] as usize == last,
            })
        };
        parallel::each(&springs, follow).into_iter().flatten().collect()
    }

    fn stretches(&self, course: &[usize], feeders: &FxHashMap<usize, usize>, map: &Grid) -> Vec<Stretch> {
        let mut stretches: Vec<Stretch> = Vec::new();
        for step in course.windows(2) {
            let [from, to] = [step[0], step[1]].map(|node| self.pixel_of(node, feeders, map));
            let (size, pixels) = (self.size(step[0]), map.between(from, to));
            match stretches.last_mut().filter(|last| last.size == size) {
                Some(last) => last.pixels.extend(&pixels[1..]),
                None => stretches.push(Stretch { size, pixels }),
            }
        }
        stretches
    }

    /// Where a river passes a node: drawn towards the nodes before and after it, which rounds its corners.
    fn pixel_of(&self, node: usize, feeders: &FxHashMap<usize, usize>, map: &Grid) -> Pixel {
        let (cells, next) = (&self.drainage.cells, self.drainage.below[node] as usize);
        let cell = cells[node];
        let place = |axis: usize| {
            // Across the seam, a step of nearly the whole width is one cell the other way.
            let step = |other: usize| match i64::from(cells[other][axis]) - i64::from(cell[axis]) {
                step @ -1..=1 => step as f32,
                across => -across.signum() as f32,
            };
            let pull =
                feeders.get(&node).filter(|_| next != node).map_or(0.0, |&feeder| (step(feeder) + step(next)) / 5.0);
            let stray = STRAY * (white(self.rng.bits() as u32 ^ axis as u32, cell) - 0.5);
            let within = f64::from((0.5 + pull + stray).clamp(0.01, 0.99));
            ((f64::from(cell[axis]) + within) * f64::from(map.size()[axis]) / f64::from(self.grid.size()[axis])) as u32
        };
        [place(0), place(1)]
    }
}
