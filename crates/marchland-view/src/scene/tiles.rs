//! The image of ids in small tiles, at full size and at each half of it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use marchland_geo::{Row, Runs};

/// A tile's width and height, except at the image's right and lower edges.
pub(super) const SIDE: u32 = 512;
const LONGEST_RUN: u32 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tile {
    /// How often the image has been halved.
    pub level: usize,
    pub column: u32,
    pub row: u32,
}

impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}-{}", self.level, self.column, self.row)
    }
}

/// By a tile's name, stretches of its rows to paint, in threes: the first texel in reading order, the length and the id.
pub(super) type Strokes = BTreeMap<String, Vec<u32>>;

pub(super) struct Pyramid {
    finest: Arc<Runs<u32>>,
    /// From level 1 to the first that fits in a tile.
    coarser: Vec<OnceLock<Runs<u32>>>,
}

impl Pyramid {
    pub fn new(finest: Arc<Runs<u32>>) -> Self {
        let [width, height] = finest.size();
        let halvings = width.max(height).div_ceil(SIDE).next_power_of_two().ilog2();
        Self { finest, coarser: (0..halvings).map(|_| OnceLock::new()).collect() }
    }

    pub fn finest(&self) -> &Runs<u32> {
        &self.finest
    }

    /// The width and height of each level.
    pub fn sizes(&self) -> Vec<[u32; 2]> {
        (0..=self.coarser.len()).map(|level| self.finest.size().map(|side| side.div_ceil(1 << level))).collect()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.sizes().into_iter().enumerate().flat_map(|(level, size)| {
            let [columns, rows] = size.map(|side| side.div_ceil(SIDE));
            (0..rows).flat_map(move |row| (0..columns).map(move |column| Tile { level, column, row }))
        })
    }

    /// The finest level with only some ids, and 0 in place of the others.
    pub fn only(&self, is_wanted: &[bool]) -> Runs<u32> {
        Runs::from_fn(self.finest.size(), |y| {
            let mut row = Row::default();
            for (xs, id) in self.finest.row(y).iter().filter(|&(_, id)| is_wanted[id as usize]) {
                row.push(xs.start, 0);
                row.push(xs.end, id);
            }
            row.push(self.finest.size()[0], 0);
            row
        })
    }

    /// What some new pixels of the finest level come to in the tiles of every level.
    pub fn strokes(&self, repainted: &Runs<Option<u32>>) -> Strokes {
        let mut strokes = Strokes::new();
        for (level, size) in self.sizes().into_iter().enumerate() {
            for (y, xs, id) in repainted.resized(size).iter() {
                let Some(id) = id else { continue };
                for column in xs.start / SIDE..xs.end.div_ceil(SIDE) {
                    let left = column * SIDE;
                    let width = SIDE.min(size[0] - left);
                    let [start, end] = [xs.start.max(left) - left, xs.end.min(left + width) - left];
                    let tile = Tile { level, column, row: y / SIDE };
                    strokes.entry(tile.to_string()).or_default().extend([y % SIDE * width + start, end - start, id]);
                }
            }
        }
        strokes
    }

    fn level(&self, level: usize) -> &Runs<u32> {
        let Some(index) = level.checked_sub(1) else { return &self.finest };
        if let Some(known) = self.coarser[index].get() {
            return known;
        }
        // Not inside `get_or_init`: a thread that waits for rayon may take up another tile of this level.
        let resized = self.finest.resized(self.sizes()[level]);
        self.coarser[index].get_or_init(|| resized)
    }

    /// A tile's runs in reading order, in zlib's format. A run is a little-endian `id << 8 | length - 1`.
    ///
    /// A PNG would have to pass through a canvas, whose pixels some browsers alter against tracking.
    pub fn encode(&self, tile: Tile) -> Vec<u8> {
        let ids = self.level(tile.level);
        let span = |index: u32, end: u32| index * SIDE..end.min(index * SIDE + SIDE);
        let [width, height] = ids.size();
        let mut bytes = Vec::new();
        for (xs, id) in span(tile.row, height).flat_map(|y| ids.row(y).within(span(tile.column, width))) {
            for start in xs.clone().step_by(LONGEST_RUN as usize) {
                bytes.extend((id << 8 | ((xs.end - start).min(LONGEST_RUN) - 1)).to_le_bytes());
            }
        }
        miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 1)
    }
}
