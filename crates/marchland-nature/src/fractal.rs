//! Noise in space. It has no seam on a globe, never repeats, and is the same at every size of the map.

use marchland_geo::Pixel;
use marchland_geo::hash::HashRng;

use crate::places::Spot;

/// Brings one octave's standard deviation to about 1.
const UNIT_DEVIATION: f32 = 5.2;
/// No octave lies further from 0 than this.
const GREATEST: f32 = 3.2;
/// Each octave is turned by this and doubled, so that no two share their lattice's axes.
const TURN: [Spot; 3] = [[0.0, 0.8, 0.6], [-0.8, 0.36, -0.48], [-0.6, -0.48, 0.64]];

/// A sum of octaves of gradient noise, each half as wide as the last. The first has a deviation of 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fractal {
    salt: u32,
    per_km: f32,
    octaves: u32,
    /// Each octave's strength as a share of the one before.
    gain: f32,
}

impl Fractal {
    pub fn new(rng: HashRng, widest_km: f32, octaves: u32, gain: f32) -> Self {
        Self { salt: rng.bits() as u32, per_km: 1.0 / widest_km, octaves, gain }
    }

    /// With as many octaves as reach down to `finest_km`.
    pub fn down_to(rng: HashRng, widest_km: f32, finest_km: f32, gain: f32) -> Self {
        Self::new(rng, widest_km, ((widest_km / finest_km) as u32).max(1).ilog2() + 1, gain)
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> f32 {
        self.octaves(spot).map(|(value, strength)| value * strength).sum()
    }

    /// Whether it is above `level`. It stops at the first octave after which the rest cannot change the answer.
    #[inline]
    pub fn exceeds(&self, spot: Spot, level: f32) -> bool {
        let (mut sum, mut reach) = (0.0, GREATEST / (1.0 - self.gain));
        let mut octaves = self.octaves(spot);
        while (sum - level).abs() < reach {
            let Some((value, strength)) = octaves.next() else { break };
            sum += value * strength;
            reach *= self.gain;
        }
        sum > level
    }

    /// A spot that is moved by about `km` each way.
    pub fn warp(&self, spot: Spot, km: f32) -> Spot {
        [0, 1, 2].map(|axis| spot[axis] + km * self.sibling(axis as u32).at(spot))
    }

    /// Another of the same make.
    pub fn sibling(&self, number: u32) -> Self {
        Self { salt: mixed(self.salt.wrapping_add(number + 1)), ..*self }
    }

    #[inline]
    fn octaves(&self, spot: Spot) -> impl Iterator<Item = (f32, f32)> {
        let (mut spot, mut strength) = (spot.map(|km| km * self.per_km / 2.0), 1.0 / self.gain);
        (0..self.octaves).map(move |octave| {
            // The shift keeps the lattices from meeting at the origin.
            spot = TURN.map(|row| 2.0 * (row[0] * spot[0] + row[1] * spot[1] + row[2] * spot[2]) + 0.37);
            strength *= self.gain;
            (gradient_noise(mixed(self.salt ^ octave), spot), strength)
        })
    }
}

/// Chance for a cell, from 0 to 1.
#[inline]
pub(crate) fn white(salt: u32, [x, y]: Pixel) -> f32 {
    (mixed(mixed(y << 16 ^ x) ^ salt) >> 8) as f32 / (1 << 24) as f32
}

#[inline]
fn mixed(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

#[inline]
fn gradient_noise(salt: u32, spot: Spot) -> f32 {
    const STRIDES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];
    let corner = spot.map(|axis| axis as i32 - i32::from(axis < 0.0));
    let within = [0, 1, 2].map(|axis| spot[axis] - corner[axis] as f32);
    let first = (0..3).fold(salt, |sum, axis| sum.wrapping_add((corner[axis] as u32).wrapping_mul(STRIDES[axis])));
    let slopes: [f32; 8] = std::array::from_fn(|index| {
        let steps = [index as u32 & 1, index as u32 >> 1 & 1, index as u32 >> 2];
        let bits = mixed((0..3).fold(first, |sum, axis| sum.wrapping_add(steps[axis] * STRIDES[axis])));
        let along = |axis: usize| ((bits << (10 * axis)) as i32 >> 22) as f32 * (within[axis] - steps[axis] as f32);
        along(0) + along(1) + along(2)
    });
    let [across, down, deep] = within.map(|t| t * t * t * (t * (6.0 * t - 15.0) + 10.0));
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let edge = |index: usize| mix(slopes[index], slopes[index + 1], across);
    mix(mix(edge(0), edge(2), down), mix(edge(4), edge(6), down), deep) * (UNIT_DEVIATION / 512.0)
}
