//! The flood: each pixel goes to the seed that reaches it most cheaply without leaving its zone.
//!
//! A pixel's result is the least pair of path cost and label. That is unique, so every schedule, thread count and
//! instruction set gives the same answer as Dijkstra's algorithm. A queue would miss the cache at every step, so the
//! image is cut into tiles that fit it. A tile is swept until it is still, and then posts what changed on its rim to
//! its neighbours; the flood ends when no tile has mail.

mod interior;
mod mail;
mod rim;
mod sweep;
mod tile;

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;

use self::mail::Mailboxes;
use self::tile::Tile;
use crate::{Grid, Pixel, Row, Runs, parallel};

/// The side of a tile. [`Steps`] are constant within one.
pub const TILE: u32 = 64;
/// A pixel whose cheapest path costs this much or more is not reached.
pub const COST_LIMIT: u32 = sweep::UNREACHED >> sweep::LABEL_BITS;

/// Tiles fall asleep so many rows behind the one that is being flooded, and as far from a band's ends.
const WAKEFUL_ROWS: usize = 2;
/// For each thread, what is left to flood is divided by the first of these to give a band, and the whole by the second
/// to give the least band.
const BAND_PARTS: [usize; 2] = [2, 8];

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
    flood_over(&Terrain { level: instructions.0, grid, zones, costs: &costs }, seeds)
}

/// What every tile floods by.
struct Terrain<'a> {
    level: Level,
    grid: &'a Grid,
    zones: &'a Runs<u32>,
    costs: &'a (dyn Fn(Pixel, &mut [u8]) + Sync),
}

fn flood_over(terrain: &Terrain, seeds: &[Seed]) -> Runs<u32> {
    let grid = terrain.grid;
    let mail = &Mailboxes::new(grid, terrain.zones);
    let mut rows: Vec<TileRow> = (0..grid.height.div_ceil(TILE)).map(|row| TileRow::new(row, grid)).collect();
    for &seed in seeds {
        let [column, row] = seed.pixel.map(|axis| (axis / TILE) as usize);
        rows[row].seeds[column].push(seed);
    }

    // Most tiles are finished in one pass down a band, while they are still in the cache.
    let mut bands = bands(&mut rows, mail);
    parallel::each_mut_in_turn(&mut bands, &|band| {
        for front in 0..band.len() {
            for row in band[front.saturating_sub(WAKEFUL_ROWS)..=front].iter_mut().rev() {
                row.settle(terrain, mail);
            }
            if front >= 2 * WAKEFUL_ROWS {
                band[front - WAKEFUL_ROWS].sleep();
            }
        }
    });
    let had_news = AtomicBool::new(true);
    while had_news.swap(false, Ordering::AcqRel) {
        parallel::each_mut(&mut bands, &|band| {
            for row in (0..band.len()).chain((0..band.len()).rev()) {
                had_news.fetch_or(band[row].settle(terrain, mail), Ordering::AcqRel);
            }
        });
    }

    parallel::each_mut(&mut rows, &TileRow::sleep);
    let labels = parallel::each(&rows, |row| row.labels(grid));
    Runs::from_rows(grid.width, labels.into_iter().flatten().collect())
}

/// From the top down. The later ones have less to flood, so that the threads finish together.
fn bands<'a>(mut rows: &'a mut [TileRow], mail: &Mailboxes) -> Vec<&'a mut [TileRow]> {
    let tiles = |row: &TileRow| mail.count(row.number as usize);
    let [of_rest, of_all] = BAND_PARTS.map(|parts| parts * rayon::current_num_threads());
    let mut left: usize = rows.iter().map(tiles).sum();
    let (least, mut bands) = (left / of_all, Vec::new());
    while !rows.is_empty() {
        let goal = left.saturating_sub(least.max(left / of_rest));
        let last = rows.iter().position(|row| {
            left -= tiles(row);
            left <= goal
        });
        let (band, rest) = rows.split_at_mut(last.map_or(rows.len(), |last| last + 1));
        bands.push(band);
        rows = rest;
    }
    bands
}

struct TileRow {
    number: u32,
    /// By column. They go to their tile when that is made.
    seeds: Vec<Vec<Seed>>,
    /// Only those that the flood has come to.
    tiles: Vec<Option<Box<Tile>>>,
}

impl TileRow {
    fn new(number: u32, grid: &Grid) -> Self {
        let columns = grid.width.div_ceil(TILE) as usize;
        Self { number, seeds: vec![Vec::new(); columns], tiles: (0..columns).map(|_| None).collect() }
    }

    /// Visits the tiles that have seeds or mail, there and back. Says whether there was any news.
    fn settle(&mut self, terrain: &Terrain, mail: &Mailboxes) -> bool {
        if !mail.has_news(self.number as usize) {
            return false;
        }
        for column in (0..self.tiles.len()).chain((0..self.tiles.len()).rev()) {
            let origin = [column as u32 * TILE, self.number * TILE];
            let Some(messages) = mail.collect(origin) else { continue };
            let seeds = std::mem::take(&mut self.seeds[column]);
            if !messages.is_empty() || !seeds.is_empty() {
                let tile = self.tiles[column].get_or_insert_with(|| Box::new(Tile::new(origin, &seeds, terrain)));
                tile.visit(&messages, terrain, |side, news| mail.forward(origin, side, news));
            }
        }
        true
    }

    fn sleep(&mut self) {
        for tile in self.tiles.iter_mut().flatten() {
            tile.sleep();
        }
    }

    /// Its rows of pixels. It must be asleep.
    fn labels(&self, grid: &Grid) -> Vec<Row<u32>> {
        let tiles: Vec<&Tile> = self.tiles.iter().flatten().map(|tile| &**tile).collect();
        let mut row = Row::default();
        let read = |y: usize| {
            row.runs.clear();
            for tile in &tiles {
                tile.read_row(y, &mut row);
            }
            row.push(grid.width, 0);
            row.clone()
        };
        (0..TILE.min(grid.height - self.number * TILE) as usize).map(read).collect()
    }
}
