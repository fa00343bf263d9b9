//! The outermost pixels of a tile, which are all that its neighbours deal with.

use super::sweep::{Changes, SIDE};
use super::{COST_LIMIT, Steps};

const TOP: usize = 0;
const BOTTOM: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

/// A cost above a label, so that one comparison orders both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path(u64);

impl Path {
    pub const NONE: Self = Self::new(COST_LIMIT, 0);

    pub const fn new(cost: u32, label: u32) -> Self {
        Self((cost as u64) << 32 | label as u64)
    }

    pub fn cost(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn label(self) -> u32 {
        self.0 as u32
    }

    fn longer_by(self, cost: u32) -> Self {
        Self(self.0 + (u64::from(cost) << 32))
    }
}

/// A path to a cell of a tile.
pub(super) type Offer = (usize, Path);

/// News that a path has reached a pixel on the rim of a tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Message {
    /// Column and row, counted from the corner of the tile that has the message.
    at: [i16; 2],
    zone: u32,
    path: Path,
}

impl Message {
    pub fn shifted(self, by: [i32; 2]) -> Self {
        Self { at: [self.at[0] + by[0] as i16, self.at[1] + by[1] as i16], ..self }
    }
}

/// A copy of the four edges. A corner is in two of them.
pub(super) struct Rim {
    size: [usize; 2],
    /// Each pixel's zone, above a byte of its cost.
    ground: [[u32; SIDE]; 4],
    paths: [[Path; SIDE]; 4],
}

impl Rim {
    pub fn new(size: [usize; 2], ground: &[u32]) -> Self {
        let mut rim = Self { size, ground: [[0; SIDE]; 4], paths: [[Path::NONE; SIDE]; 4] };
        for edge in 0..4 {
            for (along, cell) in rim.cells(edge).enumerate() {
                rim.ground[edge][along] = ground[cell];
            }
        }
        rim
    }

    fn cells(&self, edge: usize) -> impl Iterator<Item = usize> + use<> {
        let [width, height] = self.size;
        let (first, stride, count) = match edge {
            TOP => (0, 1, width),
            BOTTOM => ((height - 1) * SIDE, 1, width),
            LEFT => (0, SIDE, height),
            _ => (width - 1, SIDE, height),
        };
        (0..count).map(move |along| first + along * stride)
    }

    /// The paths that it has.
    pub fn known(&self) -> impl Iterator<Item = Offer> {
        let all = (0..4).flat_map(|edge| self.cells(edge).zip(self.paths[edge]));
        all.filter(|&(_, path)| path != Path::NONE)
    }

    /// The paths that are one step on from the messages, and beat those that it has.
    pub fn offers(&self, messages: &[Message], steps: Steps) -> Vec<Offer> {
        let mut best = self.paths;
        for &Message { at: [x, y], zone, path } in messages {
            let (edge, along, straight, count) = match y {
                ..0 => (TOP, x, steps.down, self.size[0]),
                _ if y as usize >= self.size[1] => (BOTTOM, x, steps.down, self.size[0]),
                _ => (if x < 0 { LEFT } else { RIGHT }, y, steps.across, self.size[1]),
            };
            for (along, length) in [(along - 1, steps.diagonal), (along, straight), (along + 1, steps.diagonal)] {
                let Some(&ground) = self.ground[edge][..count].get(along as usize) else { continue };
                let offered = if ground >> 8 == zone { path.longer_by(length * (ground & 0xff)) } else { Path::NONE };
                best[edge][along as usize] = offered.min(best[edge][along as usize]);
            }
        }
        let mut offers = Vec::new();
        for (edge, (best, known)) in best.iter().zip(&self.paths).enumerate() {
            let compared = self.cells(edge).zip(best.iter().zip(known));
            offers.extend(compared.filter(|(_, (best, known))| best < known).map(|(cell, (&best, _))| (cell, best)));
        }
        offers
    }

    /// Reads the paths anew where there may be changes, and gives `send` the news for each side and corner.
    pub fn update(
        &mut self,
        Changes { rows, columns }: Changes,
        path_at: impl Fn(usize) -> Path,
        mut send: impl FnMut([i32; 2], &[Message]),
    ) {
        let [right, bottom] = [self.size[0] - 1, self.size[1] - 1];
        let mut news = Vec::with_capacity(SIDE);
        for (edge, side) in [(TOP, [0, -1]), (BOTTOM, [0, 1]), (LEFT, [-1, 0]), (RIGHT, [1, 0])] {
            let line = [0, bottom, 0, right][edge];
            let (lines, alongs) = if side[0] == 0 { (rows, columns) } else { (columns, rows) };
            let mut alongs = if lines >> line & 1 == 0 { 0 } else { alongs };
            news.clear();
            while alongs != 0 {
                let along = alongs.trailing_zeros() as usize;
                alongs &= alongs - 1;
                let [x, y] = if side[0] == 0 { [along, line] } else { [line, along] };
                let path = path_at(y * SIDE + x);
                if std::mem::replace(&mut self.paths[edge][along], path) != path {
                    news.push(Message { at: [x as i16, y as i16], zone: self.ground[edge][along] >> 8, path });
                }
            }
            let Some((first, last)) = news.first().zip(news.last()) else { continue };
            send(side, &news);
            if side[0] == 0 && first.at[0] == 0 {
                send([-1, side[1]], &[*first]);
            }
            if side[0] == 0 && last.at[0] as usize == right {
                send([1, side[1]], &[*last]);
            }
        }
    }
}
