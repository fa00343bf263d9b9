//! The part of the globe that an image shows, as pixels of another.

use crate::draw::Window;
use crate::{Grid, Row, Runs};

impl Grid {
    /// Which pixels of `other`, whose rows are parallels, have their centres in this image.
    ///
    /// Only where this image's edge crosses a row can the answer change, so one pixel is tried between each two crossings.
    pub fn footprint_on(&self, other: &Grid) -> Runs<bool> {
        let [west, _, east, _] = Window::of(self).degrees();
        let [west, east] = [west, east].map(|lon| other.to_image([lon, 0.0])[0]);
        let mut crossings = vec![vec![west, east]; other.height as usize];
        let outline: Vec<[f64; 2]> = self.outline().map(|at| other.to_image(self.to_point(at))).collect();
        for edge in outline.windows(2) {
            let (top, bottom) = if edge[0][1] < edge[1][1] { (edge[0], edge[1]) } else { (edge[1], edge[0]) };
            let mut across = bottom[0] - top[0];
            if !across.is_finite() {
                continue;
            }
            let width = f64::from(other.width);
            across -= (across / width).round() * width;
            let first_past = |y: f64| ((y - 0.5).ceil() as u32).min(other.height);
            for y in first_past(top[1])..first_past(bottom[1]) {
                let share = (f64::from(y) + 0.5 - top[1]) / (bottom[1] - top[1]);
                crossings[y as usize].push((top[0] + share * across).rem_euclid(width));
            }
        }
        Runs::from_fn(other.size(), |y| {
            let mut ends: Vec<u32> =
                crossings[y as usize].iter().map(|x| (x.round() as u32).min(other.width)).collect();
            ends.push(other.width);
            ends.sort_unstable();
            let mut row = Row::default();
            for end in ends {
                let middle = (row.end() + end) / 2;
                row.push(end, self.pixel_at(other.centre([middle, y])).is_some());
            }
            row
        })
    }

    /// The corners of the pixels along the image's edges, once round.
    fn outline(&self) -> impl Iterator<Item = [f64; 2]> {
        let (width, height) = (self.width, self.height);
        let top = (0..width).map(|x| [x, 0]);
        let right = (0..height).map(move |y| [width, y]);
        let bottom = (1..=width).rev().map(move |x| [x, height]);
        let left = (0..=height).rev().map(|y| [0, y]);
        top.chain(right).chain(bottom).chain(left).map(|corner| corner.map(f64::from))
    }
}
