//! One tile of the flood: reading its mail, and reporting what changed on its rim.

use fearless_simd::Level;

use super::sweep::{self, Changes, LABEL_BITS, SIDE, Square, UNREACHED};
use super::{Steps, TILE};
use crate::{Grid, Pixel, Row, Runs};

const LABEL_MASK: u32 = (1 << LABEL_BITS) - 1;
/// Stands in a message for the zone of a seed, which is not a step away but on the pixel itself.
const SEED: u32 = u32::MAX;

/// News that a label has reached a pixel just outside a tile, or starts inside it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Message {
    /// Column and row, counted from the tile's corner.
    at: [i16; 2],
    zone: u32,
    cost: u32,
    label: u32,
}

impl Message {
    pub fn seed(at: Pixel, label: u32) -> Self {
        Self { at: at.map(|axis| axis as i16), zone: SEED, cost: 0, label }
    }

    pub fn shifted(self, by: [i32; 2]) -> Self {
        Self { at: [0, 1].map(|axis| self.at[axis] + by[axis] as i16), ..self }
    }
}

pub(super) struct Tile {
    size: [usize; 2],
    steps: Steps,
    /// Each pixel's zone, above a byte of its cost.
    ground: Box<Square>,
    /// Each pixel's path cost, above the rank of its label in `labels`. One unsigned minimum compares both.
    paths: Box<Square>,
    /// The labels that have come here, in order.
    labels: Vec<u32>,
}

impl Tile {
    pub fn new(grid: &Grid, origin: Pixel, zones: &Runs<u32>, costs: impl Fn(Pixel, &mut [u8])) -> Self {
        let [width, height] = [0, 1].map(|axis| TILE.min(grid.size()[axis] - origin[axis]));
        let mut ground = Box::new(Square::filled(0));
        let mut row_costs = [0; SIDE];
        for (y, row) in (origin[1]..origin[1] + height).zip(ground.cells_mut().chunks_mut(SIDE)) {
            let mut wet = zones.row(y).within(origin[0]..origin[0] + width).filter(|(_, zone)| *zone != 0).peekable();
            if wet.peek().is_some() {
                costs([origin[0], y], &mut row_costs[..width as usize]);
            }
            for (xs, zone) in wet {
                let xs = (xs.start - origin[0]) as usize..(xs.end - origin[0]) as usize;
                row[xs.clone()]
                    .iter_mut()
                    .zip(&row_costs[xs])
                    .for_each(|(cell, &cost)| *cell = zone << 8 | u32::from(cost));
            }
        }
        let paths = Box::new(Square::filled(UNREACHED));
        Self {
            size: [width as usize, height as usize],
            steps: Steps::at(grid, origin),
            ground,
            paths,
            labels: Vec::new(),
        }
    }

    /// Takes in the messages, floods until still, and gives `send` the news for each side and corner.
    pub fn visit(&mut self, level: Level, messages: &[Message], mut send: impl FnMut([i32; 2], &[Message])) {
        let offers = self.offers(messages);
        if offers.is_empty() {
            return;
        }
        self.admit(offers.iter().map(|&(_, _, label)| label));
        let before = self.paths.clone();
        let mut changes = Changes::default();
        for (cell, cost, label) in offers {
            let path = &mut self.paths.cells_mut()[cell];
            *path = (*path).min(cost << LABEL_BITS | self.labels.partition_point(|&other| other < label) as u32);
            changes.add(cell % SIDE, cell / SIDE);
        }
        sweep::until_still(level, &self.ground, &mut self.paths, self.steps, changes);

        let mut news = Vec::new();
        for side in [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]] {
            let [xs, ys] = [0, 1].map(|axis| match side[axis] {
                -1 => 0..1,
                0 => 0..self.size[axis],
                _ => self.size[axis] - 1..self.size[axis],
            });
            news.clear();
            for cell in ys.flat_map(|y| xs.clone().map(move |x| y * SIDE + x)) {
                if self.paths.cells()[cell] != before.cells()[cell] {
                    let (cost, label) = self.path(cell);
                    let at = [(cell % SIDE) as i16, (cell / SIDE) as i16];
                    news.push(Message { at, zone: self.ground.cells()[cell] >> 8, cost, label });
                }
            }
            if !news.is_empty() {
                send(side, &news);
            }
        }
    }

    /// A cell's cost and label; the label is 0 if it has not been reached.
    fn path(&self, cell: usize) -> (u32, u32) {
        let path = self.paths.cells()[cell];
        (path >> LABEL_BITS, if path == UNREACHED { 0 } else { self.labels[(path & LABEL_MASK) as usize] })
    }

    /// The cell, cost and label of each path in the messages that beats the one known.
    fn offers(&self, messages: &[Message]) -> Vec<(usize, u32, u32)> {
        let mut offers = Vec::new();
        for message in messages {
            let reach = i16::from(message.zone != SEED);
            let [xs, ys] = [0, 1].map(|axis| {
                (message.at[axis] - reach).max(0)..(message.at[axis] + reach + 1).min(self.size[axis] as i16)
            });
            for y in ys {
                for x in xs.clone() {
                    let cell = y as usize * SIDE + x as usize;
                    let ground = self.ground.cells()[cell];
                    let length = match (x != message.at[0], y != message.at[1]) {
                        (false, false) => 0,
                        (true, false) => self.steps.across,
                        (false, true) => self.steps.down,
                        (true, true) => self.steps.diagonal,
                    };
                    let cost = message.cost + length * (ground & 0xff);
                    let is_open = if message.zone == SEED { ground != 0 } else { ground >> 8 == message.zone };
                    let is_near = cost <= self.paths.cells()[cell] >> LABEL_BITS;
                    if is_open && is_near && (cost, message.label) < self.path(cell) {
                        offers.push((cell, cost, message.label));
                    }
                }
            }
        }
        offers
    }

    /// Gives new labels their ranks, which moves those of the labels after them.
    fn admit(&mut self, arrivals: impl Iterator<Item = u32>) {
        let mut labels: Vec<u32> = arrivals.collect();
        labels.dedup();
        if labels.iter().all(|label| self.labels.binary_search(label).is_ok()) {
            return;
        }
        // Labels that have lost all their pixels stay listed, unless that would outgrow the bits of a rank.
        if labels.len() + self.labels.len() <= LABEL_MASK as usize {
            labels.extend(&self.labels);
        } else {
            labels.extend((0..SIDE * SIDE).map(|cell| self.path(cell).1));
        }
        labels.sort_unstable();
        labels.dedup();
        let ranks: Vec<u32> = self.labels.iter().map(|old| labels.partition_point(|new| new < old) as u32).collect();
        if (0..).zip(&ranks).any(|(old, &new)| old != new) {
            for path in self.paths.cells_mut().iter_mut().filter(|path| **path != UNREACHED) {
                *path = *path & !LABEL_MASK | ranks[(*path & LABEL_MASK) as usize];
            }
        }
        self.labels = labels;
    }

    /// Appends the labels of one row of the tile, whose first column is `start`.
    pub fn read_row(&self, y: u32, start: u32, row: &mut Row<u32>) {
        let first = y as usize * SIDE;
        let cells = &self.paths.cells()[first..first + self.size[0]];
        // The ends of the runs are flagged first, which the compiler does with vectors, and then read eight at a time.
        let rank = |path: u32| path & LABEL_MASK | u32::from(path == UNREACHED) << LABEL_BITS;
        let mut differs = [0_u8; SIDE];
        differs
            .iter_mut()
            .zip(cells.iter().zip(&cells[1..]))
            .for_each(|(flag, (&a, &b))| *flag = u8::from(rank(a) != rank(b)));
        differs[cells.len() - 1] = 1;
        for (word, flags) in differs.as_chunks().0.iter().enumerate() {
            let mut ends = u64::from_le_bytes(*flags);
            while ends != 0 {
                let last = word * 8 + ends.trailing_zeros() as usize / 8;
                row.push(start + last as u32 + 1, self.path(first + last).1);
                ends &= ends - 1;
            }
        }
    }
}
