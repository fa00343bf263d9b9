//! Deltas: a great river on a low coast lays down a fan of silt, and parts into arms across it.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel};

use super::Stream;
use crate::Field;
use crate::field::under;
use crate::fractal::Fractal;
use crate::places::{span_km, spot_of};

/// A river with less flow has no delta. The fan's radius, as a share of the map's span, grows with the flow's fourth root.
const LEAST_FLOW: f32 = 22.0;
const RADIUS: f32 = 0.00135;
/// A fan is so many pixels across at least, or it could not be seen.
const LEAST_PIXELS: f64 = 4.0;
/// Where the land stands higher than this within two radii, the river has an estuary instead.
const HIGHEST_M: f32 = 350.0;
/// The sea must have this share of what lies within two radii, so that no fan closes a strait.
const OPEN_SEA: f64 = 0.3;
/// The side arms leave the seaward direction by these angles, and wander by up to the last with each pixel.
const FORKS: [f64; 3] = [-0.95, 0.9, 0.4];
const WANDER: f64 = 0.55;

/// The end of one river.
#[derive(Debug, Clone)]
pub struct Delta {
    /// The number of its river.
    pub stream: usize,
    /// The sea that becomes land.
    pub fan: Vec<Pixel>,
    /// Each runs down to the sea. With a fan, the first is the river itself.
    pub arms: Vec<Vec<Pixel>>,
}

impl Delta {
    /// Those of some rivers on a map. A coast that `is_fixed` gets no fans. `heights` may have any size.
    pub fn of_all(
        streams: &[Stream],
        is_sea: &dyn Fn(Pixel) -> bool,
        heights: &Field,
        is_fixed: bool,
        map: &Grid,
        seed: u64,
    ) -> Vec<Self> {
        let shore = Shore { is_sea, heights, is_fixed, map, rng: HashRng::new(seed, "deltas") };
        let mut deltas: Vec<Self> = Vec::new();
        for (number, stream) in streams.iter().enumerate().filter(|(_, it)| it.has_mouth && it.flow >= LEAST_FLOW) {
            // A fan must not bury another great river's mouth, or be laid on its fan.
            let is_apart = |delta: &Self| {
                deltas.iter().all(|other| other.fan.iter().all(|it| delta.fan.binary_search(it).is_err()))
            };
            deltas.extend(shore.delta(number, stream).filter(is_apart));
        }
        deltas
    }
}

struct Shore<'a> {
    is_sea: &'a dyn Fn(Pixel) -> bool,
    heights: &'a Field,
    is_fixed: bool,
    map: &'a Grid,
    rng: HashRng,
}

impl Shore<'_> {
    fn delta(&self, number: usize, stream: &Stream) -> Option<Delta> {
        let (map, course) = (self.map, &stream.stretches.last()?.pixels);
        let mouth = *course.last()?;
        let radius_km = f64::from(RADIUS * span_km(map) * stream.flow.sqrt().sqrt());
        let radius = radius_km / map.pixel_km2(mouth).sqrt();
        let (seaward, open_share) = self.seaward(mouth, 2.0 * radius_km)?;
        if radius < LEAST_PIXELS || open_share < OPEN_SEA {
            return None;
        }
        let lobes = Fractal::new(self.rng, 0.7 * radius_km as f32, 3, 0.55);
        let is_silted =
            |&(pixel, km): &(Pixel, f64)| km < radius_km * f64::from(1.0 + 0.16 * lobes.at(spot_of(pixel, map)));
        let fan = map.around(mouth, 1.6 * radius_km).filter(is_silted).map(|(pixel, _)| pixel);
        let mut fan: Vec<Pixel> = fan.filter(|&pixel| !self.is_fixed && (self.is_sea)(pixel)).collect();
        fan.sort_unstable();

        let upstream = |radii: f64| course[course.len().saturating_sub(1 + (radii * radius) as usize)];
        let apex = upstream(if self.is_fixed { 2.2 } else { 0.8 });
        let arm = |from: Pixel, turn: f64| self.arm(from, seaward + turn, (4.5 * radius) as u64, &fan);
        let mut arms = if self.is_fixed { Vec::new() } else { vec![arm(mouth, -0.1)?] };
        arms.extend(
            [apex, apex, upstream(if self.is_fixed { 1.2 } else { 0.0 })]
                .into_iter()
                .zip(FORKS)
                .filter_map(|(from, turn)| arm(from, turn)),
        );
        Some(Delta { stream: number, fan, arms })
    }

    /// The angle in the image towards the sea around a pixel, and the sea's share. Nothing on a high coast.
    fn seaward(&self, mouth: Pixel, km: f64) -> Option<(f64, f64)> {
        let (mut sum, mut wet, mut all) = ([0.0; 2], 0.0, 0.0);
        let width = f64::from(self.map.width);
        for (pixel, _) in self.map.around(mouth, km) {
            all += 1.0;
            if (self.is_sea)(pixel) {
                let [right, down] = [0, 1].map(|axis| f64::from(pixel[axis]) - f64::from(mouth[axis]));
                sum = [sum[0] + right - width * (right / width).round(), sum[1] + down];
                wet += 1.0;
            } else if self.heights[under(pixel, self.map, self.heights.size())] > HIGHEST_M {
                return None;
            }
        }
        Some((libm::atan2(sum[1], sum[0]), wet / all))
    }

    /// A wandering line that reaches the sea within so many steps.
    fn arm(&self, from: Pixel, aim: f64, steps: u64, fan: &[Pixel]) -> Option<Vec<Pixel>> {
        let rng = self.rng.with(from[0].into()).with(aim.to_bits());
        let (mut pixels, mut at, mut swerve) = (vec![from], from.map(|axis| f64::from(axis) + 0.5), 0.0);
        for step in 0..steps {
            swerve = 0.75 * swerve + WANDER * (2.0 * rng.with(step).unit() - 1.0);
            let (down, right) = libm::sincos(aim + swerve);
            at = [at[0] + right, at[1] + down];
            let pixel = self.map.pixel(at[0].floor() as i64, at[1].floor() as i64)?;
            pixels.extend(&self.map.between(pixels[pixels.len() - 1], pixel)[1..]);
            if (self.is_sea)(pixel) && fan.binary_search(&pixel).is_err() {
                return Some(pixels);
            }
        }
        None
    }
}
