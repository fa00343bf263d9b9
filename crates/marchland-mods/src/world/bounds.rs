//! The box around each label of a raster. A box never wraps.

use marchland_geo::{Pixel, Runs};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: Pixel,
    /// One past the last column and row.
    pub end: Pixel,
    /// How many pixels the label has.
    pub pixels: u64,
}

impl Bounds {
    pub const EMPTY: Self = Self { least: [u32::MAX; 2], end: [0; 2], pixels: 0 };

    pub fn of_pixel([x, y]: Pixel) -> Self {
        Self { least: [x, y], end: [x + 1, y + 1], pixels: 1 }
    }

    pub fn with(self, other: Self) -> Self {
        let least = [0, 1].map(|axis| self.least[axis].min(other.least[axis]));
        let end = [0, 1].map(|axis| self.end[axis].max(other.end[axis]));
        Self { least, end, pixels: self.pixels + other.pixels }
    }

    pub fn size(self) -> [u32; 2] {
        [0, 1].map(|axis| self.end[axis].saturating_sub(self.least[axis]))
    }

    pub fn fits(self, [width, height]: [u32; 2]) -> bool {
        self.size()[0] <= width && self.size()[1] <= height
    }
}

/// The box of every label below `count`.
pub(crate) fn bounds(labels: &Runs<u32>, count: usize) -> Vec<Bounds> {
    let mut boxes = vec![Bounds::EMPTY; count];
    for (y, xs, label) in labels.iter() {
        if let Some(found) = boxes.get_mut(label as usize) {
            *found = found.with(Bounds { least: [xs.start, y], end: [xs.end, y + 1], pixels: xs.len() as u64 });
        }
    }
    boxes
}
