//! The mean position of a label's pixels. It never wraps.

use std::iter::Sum;

use marchland_geo::{Pixel, Runs};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Mass {
    pub pixels: u64,
    /// Twice the sum of the pixels' centres.
    moments: [u64; 2],
}

impl Mass {
    /// The pixel under the mean position, if there are any pixels.
    pub fn middle(self) -> Option<Pixel> {
        (self.pixels > 0).then(|| self.moments.map(|moment| (moment / (2 * self.pixels)) as u32))
    }

    pub fn with(self, other: Self) -> Self {
        let moments = [0, 1].map(|axis| self.moments[axis] + other.moments[axis]);
        Self { pixels: self.pixels + other.pixels, moments }
    }
}

impl Sum for Mass {
    fn sum<I: Iterator<Item = Self>>(masses: I) -> Self {
        masses.fold(Self::default(), Self::with)
    }
}

/// The mass of each of `count` labels, which must be all that there are.
pub(crate) fn masses(labels: &Runs<u32>, count: usize) -> Vec<Mass> {
    let mut found = vec![Mass::default(); count];
    for (y, xs, label) in labels.iter() {
        let pixels = xs.len() as u64;
        let moments = [xs.start + xs.end, 2 * y + 1].map(|twice| pixels * u64::from(twice));
        found[label as usize] = found[label as usize].with(Mass { pixels, moments });
    }
    found
}
