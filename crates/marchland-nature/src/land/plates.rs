//! Plates that drift, and how the ground is strained where they meet.

use marchland_geo::Grid;
use marchland_geo::hash::HashRng;

use crate::field::{bell, ramp};
use crate::fractal::Fractal;
use crate::places::{Spot, distance, dot, draw_cells, span_km, spot_of, spread_out};

/// The side of a square as large as the Earth.
pub(super) const PLANET_SPAN_KM: f32 = 22_585.0;
/// A planet has so many plates, and a map of less has fewer by this power of its span.
const PLANET_PLATES: f32 = 26.0;
const COUNT_POWER: f32 = 0.4;
const LEAST_PLATES: usize = 7;
const MOST_PLATES: usize = 32;
/// Half the width of a planet's ranges. On a map of less they are narrower by this power of its span.
const PLANET_RANGE_KM: f32 = 210.0;
const WIDTH_POWER: f32 = 0.62;
/// A map of less than a planet has lower ranges, by this power of its span.
const HEIGHT_POWER: f32 = 0.13;
/// The swell under a range is so many times as wide as its crest.
const SWELL: f32 = 3.2;
/// More plates collide than part, since only ranges stay to be seen.
const CROWDING: f32 = 0.25;

/// The plates of a map or of a whole globe.
#[derive(Debug, Clone)]
pub struct Plates {
    /// The middle of each, and its drift.
    plates: Vec<(Spot, Spot)>,
    bends: Fractal,
    vigour: Fractal,
    /// The side of a square as large as all of them.
    pub(super) span_km: f32,
    /// Half the width of a range.
    pub(super) range_km: f32,
}

/// What the plates do at one spot, each from 0 to about 1.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Strain {
    /// Along the line where two collide.
    pub crest: f32,
    /// Far to both sides of that.
    pub swell: f32,
    /// Along the line where two part.
    pub rift: f32,
    pub spreading: f32,
}

impl Plates {
    /// As many as suit what a grid shows.
    pub fn over(grid: &Grid, seed: u64) -> Self {
        const CHOICES: usize = 3;
        let (rng, span_km) = (HashRng::new(seed, "plates"), span_km(grid));
        let smallness = span_km / PLANET_SPAN_KM;
        let count = ((PLANET_PLATES * libm::powf(smallness, COUNT_POWER)) as usize).clamp(LEAST_PLATES, MOST_PLATES);
        let coarse = grid.resized([96, 48]);
        let cells = draw_cells(count * CHOICES, |_| 1.0, &coarse, rng);
        let middles = spread_out(&cells.into_iter().map(|cell| spot_of(cell, &coarse)).collect::<Vec<_>>(), CHOICES);
        let drift =
            |plate: u64| [0, 1, 2].map(|axis| 2.0 * rng.with_text("drift").with(plate).with(axis).unit() as f32 - 1.0);
        let plate_km = span_km / (count as f32).sqrt();
        Self {
            plates: (0..).zip(middles).map(|(plate, middle)| (middle, drift(plate))).collect(),
            bends: Fractal::new(rng.with_text("bends"), plate_km, 5, 0.56),
            vigour: Fractal::new(rng.with_text("vigour"), plate_km / 3.0, 3, 0.65),
            span_km,
            range_km: PLANET_RANGE_KM * libm::powf(smallness, WIDTH_POWER),
        }
    }

    /// The heights of its ranges, against a planet's.
    pub(super) fn height_scale(&self) -> f32 {
        libm::powf(self.span_km / PLANET_SPAN_KM, HEIGHT_POWER).min(1.0)
    }

    pub(super) fn strain(&self, spot: Spot) -> Strain {
        /// How far a boundary strays from the straight line, as a share of a plate's width.
        const BEND: f32 = 0.11;
        let bent = self.bends.warp(spot, BEND * self.span_km / (self.plates.len() as f32).sqrt());
        let mut distances = [f32::MAX; MOST_PLATES];
        for (km, &(middle, _)) in distances.iter_mut().zip(&self.plates) {
            *km = distance(bent, middle);
        }
        let least = distances.into_iter().fold(f32::MAX, f32::min);
        // A step off a boundary brings one plate as much nearer as it takes the other away.
        let widths = distances.map(|km| (km - least) / (2.0 * self.range_km));
        let near = || (0..self.plates.len()).filter(|&plate| widths[plate] < 3.0 * SWELL);
        let mut strain = Strain::default();
        for (a, b) in near().flat_map(|a| near().take_while(move |&b| b < a).map(move |b| (a, b))) {
            let (closing, off) = (self.closing(a, b), widths[a] + widths[b]);
            let [narrow, wide] = [1.0, SWELL].map(|width| bell(off / width));
            strain.crest = strain.crest.max(narrow * closing);
            strain.swell = strain.swell.max(wide * closing);
            strain.rift = strain.rift.max(-bell(2.0 * off) * closing);
            strain.spreading = strain.spreading.max(-wide * closing);
        }
        let vigour = 0.35 + 0.65 * ramp(self.vigour.at(spot), [-1.6, 1.2]);
        Strain { crest: strain.crest * vigour, rift: strain.rift * vigour, ..strain }
    }

    /// How fast two plates near each other, from -1 to 1.
    fn closing(&self, a: usize, b: usize) -> f32 {
        let ((from, own), (to, other)) = (self.plates[a], self.plates[b]);
        let towards = [0, 1, 2].map(|axis| (to[axis] - from[axis]) / distance(from, to).max(1e-6));
        let speed = CROWDING + dot(own, towards) - dot(other, towards);
        speed / (0.25 + speed * speed).sqrt()
    }
}
