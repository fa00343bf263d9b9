//! One tile of the flood, awake or asleep.
//!
//! Awake, the land of a world would take 400 MB. A tile that is likely finished therefore sleeps: it keeps only its
//! labels, its seeds and its rim. If news beats that rim after all, the rest is flooded again from those two.

use super::interior::Interior;
use super::rim::{Message, Offer, Path, Rim};
use super::sweep::SIDE;
use super::{Seed, Steps, TILE, Terrain};
use crate::{Pixel, Row};

pub(super) struct Tile {
    origin: Pixel,
    size: [usize; 2],
    steps: Steps,
    seeds: Vec<Offer>,
    rim: Rim,
    /// None while it sleeps.
    interior: Option<Interior>,
    /// Whether the interior has been flooded from the seeds and the rim.
    is_flooded: bool,
    /// As it last fell asleep: the end and the label of each run, and where each row starts among those.
    runs: Vec<(u32, u32)>,
    firsts: [u16; SIDE + 1],
}

impl Tile {
    pub fn new(origin: Pixel, seeds: &[Seed], terrain: &Terrain) -> Self {
        let size = [0, 1].map(|axis| TILE.min(terrain.grid.size()[axis] - origin[axis]) as usize);
        let interior = Interior::new(origin, size, terrain);
        let ground = interior.ground();
        let offer =
            |&Seed { pixel: [x, y], label }: &Seed| ((y % TILE * TILE + x % TILE) as usize, Path::new(0, label));
        Self {
            origin,
            size,
            steps: Steps::at(terrain.grid, origin),
            seeds: seeds.iter().map(offer).filter(|&(cell, _)| ground[cell] != 0).collect(),
            rim: Rim::new(size, ground),
            interior: Some(interior),
            is_flooded: false,
            runs: Vec::new(),
            firsts: [0; SIDE + 1],
        }
    }

    /// Takes in the messages, floods until still, and gives `send` the news for each side and corner.
    pub fn visit(&mut self, messages: &[Message], terrain: &Terrain, send: impl FnMut([i32; 2], &[Message])) {
        let mut offers = self.rim.offers(messages, self.steps);
        if offers.is_empty() && (self.is_flooded || self.interior.is_none()) {
            return;
        }
        if !std::mem::replace(&mut self.is_flooded, true) {
            offers.extend(self.seeds.iter().copied().chain(self.rim.known()));
        }
        let wake = || Interior::new(self.origin, self.size, terrain);
        let interior = self.interior.get_or_insert_with(wake);
        let changes = interior.flood(terrain.level, &offers, self.steps);
        self.rim.update(changes, |cell| interior.path(cell), send);
    }

    pub fn sleep(&mut self) {
        let Some(interior) = self.interior.take() else { return };
        self.is_flooded = false;
        self.runs = Vec::with_capacity(3 * SIDE);
        for y in 0..self.size[1] {
            interior.read_row(y, self.size[0], |end, label| self.runs.push((self.origin[0] + end, label)));
            self.firsts[y + 1] = self.runs.len() as u16;
        }
    }

    /// Appends the labels of one of its rows. It must be asleep.
    pub fn read_row(&self, y: usize, row: &mut Row<u32>) {
        row.push(self.origin[0], 0);
        for &(end, label) in &self.runs[self.firsts[y].into()..self.firsts[y + 1].into()] {
            row.push(end, label);
        }
    }
}
