//! Rivers as smooth lines, in place of stairs of pixels.

use marchland_package::River;

/// A line keeps one point for so many pixels.
const SPACING: usize = 4;
/// A point is the mean of the pixels this far up and down stream.
const REACH: usize = 3;

/// A JSON list of rivers. Each is its width, from 0 to 1, and then the x and y of each point.
pub(crate) fn smooth(rivers: &[River], map_width: u32) -> Vec<u8> {
    let largest = rivers.iter().map(|river| river.size).max().unwrap_or(1).max(1);
    let mut lines = Vec::new();
    for river in rivers {
        let width = 0.2 + 0.8 * f64::from(river.size) / f64::from(largest);
        let stretches = river.pixels.chunk_by(|a, b| a[0].abs_diff(b[0]) < map_width / 2);
        for pixels in stretches.filter(|pixels| pixels.len() > 1) {
            let kept = (0..pixels.len() - 1).step_by(SPACING).chain([pixels.len() - 1]);
            let numbers = [width].into_iter().chain(kept.flat_map(|index| mean_about(pixels, index)));
            lines.push(numbers.map(|number| (number * 10.0).round() / 10.0).collect::<Vec<_>>());
        }
    }
    serde_json::Value::from(lines).to_string().into_bytes()
}

/// The reach shrinks towards the ends, which stay where they are, so that tributaries still meet.
fn mean_about(pixels: &[[u32; 2]], index: usize) -> [f64; 2] {
    let reach = REACH.min(index).min(pixels.len() - 1 - index);
    let near = &pixels[index - reach..=index + reach];
    [0, 1].map(|axis| near.iter().map(|pixel| f64::from(pixel[axis]) + 0.5).sum::<f64>() / near.len() as f64)
}
