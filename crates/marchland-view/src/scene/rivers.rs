//! Rivers as smooth lines, in place of staircases of pixels.

use marchland_package::River;
use serde::Serialize;

pub(super) const RIVERS: &str = "rivers.json";
/// One point stands for this many pixels.
const STRIDE: usize = 3;
/// Points are whole numbers of this part of a pixel.
const PARTS: i64 = 4;

#[derive(Debug, Serialize)]
pub(super) struct Line {
    size: u8,
    /// The x and y of the first point and then of each step, in quarters of a pixel.
    steps: Vec<i64>,
}

pub(super) fn smoothed(rivers: Vec<River>) -> Vec<Line> {
    // A jump is the seam, where a line ends and another begins.
    let touch = |a: &[u32; 2], b: &[u32; 2]| a[0].abs_diff(b[0]) <= 1;
    let stretches = rivers.iter().flat_map(|river| river.pixels.chunk_by(touch).map(|pixels| (river.size, pixels)));
    stretches.filter(|(_, pixels)| pixels.len() > 1).map(|(size, pixels)| Line { size, steps: steps(pixels) }).collect()
}

fn steps(pixels: &[[u32; 2]]) -> Vec<i64> {
    // The ends stay where they are, so that tributaries still meet.
    let last = pixels.len() - 1;
    let points = [&pixels[..1]].into_iter().chain(pixels[1..last].chunks(STRIDE)).chain([&pixels[last..]]).map(mean);
    let mut at = [0, 0];
    let step = |point: [i64; 2]| {
        let from = std::mem::replace(&mut at, point);
        [point[0] - from[0], point[1] - from[1]]
    };
    points.flat_map(step).collect()
}

fn mean(pixels: &[[u32; 2]]) -> [i64; 2] {
    let sum = |axis: usize| pixels.iter().map(|pixel| i64::from(pixel[axis])).sum::<i64>();
    [0, 1].map(|axis| sum(axis) * PARTS / pixels.len() as i64 + PARTS / 2)
}
