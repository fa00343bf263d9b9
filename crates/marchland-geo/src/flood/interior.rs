//! All the pixels of a tile, in the form that the vector kernel works on.

use fearless_simd::Level;

use super::rim::{Offer, Path};
use super::sweep::{self, Changes, Ground, LABEL_BITS, SIDE, Square, UNREACHED};
use super::{Steps, Terrain};
use crate::Pixel;

const RANK_MASK: u32 = (1 << LABEL_BITS) - 1;

pub(super) struct Interior {
    /// As it lies, and transposed.
    grounds: Box<[Ground; 2]>,
    /// Each pixel's path cost, above the rank of its label in `labels`. One unsigned minimum compares both.
    paths: Box<Square>,
    /// The labels that have come here, in order.
    labels: Vec<u32>,
}

impl Interior {
    /// With no pixel reached.
    pub fn new([left, top]: Pixel, [width, height]: [usize; 2], terrain: &Terrain) -> Self {
        let &Terrain { level, zones, costs, .. } = terrain;
        let mut grounds = Box::new([Ground::DRY; 2]);
        let mut row_costs = [0; SIDE];
        for (y, row) in (top..top + height as u32).zip(grounds[0].square.cells_mut().chunks_mut(SIDE)) {
            let mut has_costs = false;
            for (xs, zone) in zones.row(y).within(left..left + width as u32).filter(|(_, zone)| *zone != 0) {
                if !std::mem::replace(&mut has_costs, true) {
                    costs([left, y], &mut row_costs[..width]);
                }
                let xs = (xs.start - left) as usize..(xs.end - left) as usize;
                for (cell, &cost) in row[xs.clone()].iter_mut().zip(&row_costs[xs]) {
                    *cell = zone << 8 | u32::from(cost);
                }
            }
        }
        sweep::survey(level, &mut grounds);
        Self { grounds, paths: Box::new(Square::filled(UNREACHED)), labels: Vec::new() }
    }

    /// Each pixel's zone, above a byte of its cost.
    pub fn ground(&self) -> &[u32] {
        self.grounds[0].square.cells()
    }

    /// Floods from some more paths, until all is still.
    pub fn flood(&mut self, level: Level, offers: &[Offer], steps: Steps) -> Changes {
        let by_label = || offers.chunk_by(|a, b| a.1.label() == b.1.label());
        self.admit(by_label().map(|offers| offers[0].1.label()).collect());
        let mut changes = Changes::default();
        for offers in by_label() {
            let rank = self.labels.partition_point(|&other| other < offers[0].1.label()) as u32;
            for &(cell, offered) in offers {
                let path = &mut self.paths.cells_mut()[cell];
                *path = (*path).min(offered.cost() << LABEL_BITS | rank);
                changes.add(cell % SIDE, cell / SIDE);
            }
        }
        sweep::until_still(level, &self.grounds, &mut self.paths, steps, changes)
    }

    #[inline]
    pub fn path(&self, cell: usize) -> Path {
        match self.paths.cells()[cell] {
            UNREACHED => Path::NONE,
            path => Path::new(path >> LABEL_BITS, self.labels[(path & RANK_MASK) as usize]),
        }
    }

    /// Gives new labels their ranks, which moves those of the labels after them.
    fn admit(&mut self, mut labels: Vec<u32>) {
        if labels.iter().all(|label| self.labels.binary_search(label).is_ok()) {
            return;
        }
        // Labels that have lost all their pixels stay listed, unless that would outgrow the bits of a rank.
        if labels.len() + self.labels.len() <= RANK_MASK as usize {
            labels.extend(&self.labels);
        } else {
            labels.extend((0..SIDE * SIDE).map(|cell| self.path(cell).label()));
        }
        labels.sort_unstable();
        labels.dedup();
        let ranks: Vec<u32> = self.labels.iter().map(|old| labels.partition_point(|new| new < old) as u32).collect();
        if (0..).zip(&ranks).any(|(old, &new)| old != new) {
            self.rerank(&ranks);
        }
        self.labels = labels;
    }

    /// `ranks` has the new rank for each old one.
    fn rerank(&mut self, ranks: &[u32]) {
        let paths = self.paths.cells_mut();
        if let [first, .., last] = *ranks
            && last - first == ranks.len() as u32 - 1
        {
            // Mostly all move alike, which is done with vectors.
            return paths.iter_mut().for_each(|path| *path += if *path == UNREACHED { 0 } else { first });
        }
        for path in paths.iter_mut().filter(|path| **path != UNREACHED) {
            *path = *path & !RANK_MASK | ranks[(*path & RANK_MASK) as usize];
        }
    }

    /// Visits the end and the label of each run in the first `width` pixels of a row.
    pub fn read_row(&self, y: usize, width: usize, mut visit: impl FnMut(u32, u32)) {
        let cells = &self.paths.cells()[y * SIDE..][..width];
        // The ends of the runs are flagged first, which the compiler does with vectors, and then read eight at a time.
        let rank = |path: u32| path & RANK_MASK | u32::from(path == UNREACHED) << LABEL_BITS;
        let mut differs = [0_u8; SIDE];
        for (flag, (&a, &b)) in differs.iter_mut().zip(cells.iter().zip(&cells[1..])) {
            *flag = u8::from(rank(a) != rank(b));
        }
        differs[width - 1] = 1;
        for (word, flags) in differs.as_chunks().0.iter().enumerate() {
            let mut ends = u64::from_le_bytes(*flags);
            while ends != 0 {
                let last = word * 8 + ends.trailing_zeros() as usize / 8;
                visit(last as u32 + 1, self.path(y * SIDE + last).label());
                ends &= ends - 1;
            }
        }
    }
}
