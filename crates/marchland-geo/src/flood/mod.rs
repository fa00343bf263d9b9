//! The flood: each pixel goes to the seed that reaches it most cheaply without leaving its zone.
//!
//! A pixel's result is the least pair of path cost and label. That is unique, so every schedule, thread count and
//! instruction set gives the same answer as Dijkstra's algorithm. A queue would miss the cache at every step, so the
//! image is cut into tiles that fit it. A tile is swept until it is still, and then posts what changed on its rim to
//! its neighbours; the flood ends when no tile has mail.

mod sweep;
mod tile;

use std::sync::Mutex;

use fearless_simd::Level;
use rayon::prelude::*;

use self::tile::{Message, Tile};
use crate::{Grid, Pixel, Row, Runs};

/// The side of a tile. [`Steps`] are constant within one.
pub const TILE: u32 = 64;
/// A pixel whose cheapest path costs this much or more is not reached.
pub const COST_LIMIT: u32 = sweep::UNREACHED >> sweep::LABEL_BITS;

/// Where a label starts. Several seeds may share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed {
    /// Its pixel.
    pub pixel: Pixel,
    /// 1 or more. The lesser label wins a tie.
    pub label: u32,
}

/// The lengths of the three kinds of step into a pixel. A step costs its length times the pixel's cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Steps {
    /// Along a row.
    pub across: u32,
    /// Along a column.
    pub down: u32,
    /// From corner to corner.
    pub diagonal: u32,
}

impl Steps {
    /// The steps in the tile that holds a pixel: in the proportions of the ground, and about 12 for a side.
    pub fn at(grid: &Grid, pixel: Pixel) -> Self {
        let centre = [0, 1].map(|axis| (pixel[axis] / TILE * TILE + TILE / 2).min(grid.size()[axis] - 1));
        let [wide, high] = grid.pixel_km(centre);
        let stretch = (wide / high).sqrt().clamp(0.25, 4.0);
        let (across, down) = (12.0 * stretch, 12.0 / stretch);
        let diagonal = (across * across + down * down).sqrt();
        Self { across: across.round() as u32, down: down.round() as u32, diagonal: diagonal.round() as u32 }
    }
}

/// An instruction set that this processor has.
#[derive(Debug, Clone, Copy)]
pub struct InstructionSet(Level);

impl InstructionSet {
    /// The fastest, unless `MARCHLAND_INSTRUCTIONS` has the [`name`](Self::name) of another.
    pub fn best() -> Self {
        let (all, wanted) = (Self::all(), std::env::var("MARCHLAND_INSTRUCTIONS").ok());
        *all.iter().find(|set| Some(set.name()) == wanted).unwrap_or(&all[0])
    }

    /// Such as `avx2` or `neon`.
    pub fn name(self) -> String {
        format!("{:?}", self.0).chars().take_while(|&letter| letter != '(').collect::<String>().to_lowercase()
    }

    /// The fastest, and every lesser one.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lesser: [Option<Level>; 0] = [];
        [best, Level::baseline()].into_iter().chain(lesser.into_iter().flatten()).map(Self).collect()
    }
}

/// Floods `zones` from `seeds`, across the seam too. Zones are below 2²⁴, and zone 0 is left dry.
///
/// `costs` writes the costs, from 1 up, of the pixels along a row from the one it is given.
/// The result holds labels, and 0 where no seed reaches.
pub fn flood(grid: &Grid, zones: &Runs<u32>, seeds: &[Seed], costs: impl Fn(Pixel, &mut [u8]) + Sync) -> Runs<u32> {
    flood_with(InstructionSet::best(), grid, zones, seeds, costs)
}

/// As [`flood`], on a chosen instruction set.
pub fn flood_with(
    instructions: InstructionSet,
    grid: &Grid,
    zones: &Runs<u32>,
    seeds: &[Seed],
    costs: impl Fn(Pixel, &mut [u8]) + Sync,
) -> Runs<u32> {
    let mailboxes = Mailboxes::new(grid, zones);
    for seed in seeds {
        mailboxes.send(seed.pixel, Message::seed(seed.pixel.map(|axis| axis % TILE), seed.label));
    }
    let mut tiles: Vec<Option<Tile>> = mailboxes.boxes.iter().map(|_| None).collect();
    let visit = |(index, tile): (usize, &mut Option<Tile>)| {
        let messages = mailboxes.collect(index);
        if messages.is_empty() {
            return false;
        }
        let origin = [index as u32 % mailboxes.columns * TILE, index as u32 / mailboxes.columns * TILE];
        let tile = tile.get_or_insert_with(|| Tile::new(grid, origin, zones, &costs));
        tile.visit(instructions.0, &messages, |side, news| mailboxes.forward(origin, side, news));
        true
    };
    // A row of tiles is finished before the next, while it is still in the cache.
    let settle = |(row, tiles): (usize, &mut [Option<Tile>])| {
        let first = row * mailboxes.columns as usize;
        let forth = tiles.iter_mut().enumerate().fold(false, |any, (i, tile)| visit((first + i, tile)) | any);
        tiles.iter_mut().enumerate().rev().fold(forth, |any, (i, tile)| visit((first + i, tile)) | any)
    };
    let columns = mailboxes.columns as usize;
    while tiles.par_chunks_mut(columns).enumerate().map(settle).reduce(|| false, |a, b| a | b) {
        tiles.par_chunks_mut(columns).enumerate().rev().for_each(|row| _ = settle(row));
    }

    Runs::from_fn(grid.size(), |y| {
        let mut row = Row::default();
        for (column, tile) in (0..).zip(&tiles[(y / TILE) as usize * columns..][..columns]) {
            match tile {
                Some(tile) => tile.read_row(y % TILE, column * TILE, &mut row),
                None => row.push((column * TILE + TILE).min(grid.width), 0),
            }
        }
        row
    })
}

/// A mailbox for each tile that has anything to flood.
struct Mailboxes<'a> {
    grid: &'a Grid,
    columns: u32,
    boxes: Vec<Option<Mutex<Vec<Message>>>>,
}

impl<'a> Mailboxes<'a> {
    fn new(grid: &'a Grid, zones: &Runs<u32>) -> Self {
        let columns = grid.width.div_ceil(TILE);
        let boxes_of = |rows: &[Row<u32>]| {
            let mut is_wet = vec![false; columns as usize];
            for (xs, _) in rows.iter().flat_map(Row::iter).filter(|(_, zone)| *zone != 0) {
                is_wet[(xs.start / TILE) as usize..xs.end.div_ceil(TILE) as usize].fill(true);
            }
            is_wet.into_iter().map(|is_wet| is_wet.then(Mutex::default))
        };
        Self { grid, columns, boxes: zones.rows().par_chunks(TILE as usize).flat_map_iter(boxes_of).collect() }
    }

    fn with_box(&self, index: usize, change: impl FnOnce(&mut Vec<Message>)) {
        if let Some(mailbox) = &self.boxes[index] {
            change(&mut mailbox.lock().expect("nothing panics while it holds a mailbox"));
        }
    }

    fn index(&self, [x, y]: Pixel) -> usize {
        (y / TILE * self.columns + x / TILE) as usize
    }

    fn send(&self, to: Pixel, message: Message) {
        self.with_box(self.index(to), |messages| messages.push(message));
    }

    fn collect(&self, index: usize) -> Vec<Message> {
        let mut found = Vec::new();
        self.with_box(index, |messages| found = std::mem::take(messages));
        found
    }

    /// Passes news from the rim of the tile at `origin` to its neighbour on one side or corner.
    fn forward(&self, origin: Pixel, side: [i32; 2], news: &[Message]) {
        let beyond = |axis: usize| match side[axis] {
            1 => TILE.min(self.grid.size()[axis] - origin[axis]) as i32,
            back_or_level => back_or_level,
        };
        let offset = [beyond(0), beyond(1)];
        if let Some(entry) = self.grid.step(origin, offset[0], offset[1]) {
            let shift = [0, 1].map(|axis| (entry[axis] % TILE) as i32 - offset[axis]);
            self.with_box(self.index(entry), |messages| {
                messages.extend(news.iter().map(|message| message.shifted(shift)))
            });
        }
    }
}
