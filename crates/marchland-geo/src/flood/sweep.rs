//! The vector kernel: relaxes a tile eight pixels at a time until nothing changes.
//!
//! A sweep carries paths from each row into the next. Sweeps go down and up the tile, and then down and up its
//! transpose. Only rows that changed since a direction last passed them are carried again.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::Steps;

pub(super) const SIDE: usize = super::TILE as usize;
/// Enough for a label in every pixel of a tile, and those that arrive on its rim.
pub(super) const LABEL_BITS: u32 = 13;
/// Leaves room to add the dearest step without overflow.
pub(super) const UNREACHED: u32 = 0xf000_0000;
const LANES: usize = 8;
const VECTORS: usize = SIDE / LANES;

/// The cells of a tile, with a vector's padding at each end so that a load may start one cell outside.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Square([u32; SIDE * SIDE + 2 * LANES]);

impl Square {
    pub const fn filled(value: u32) -> Self {
        Self([value; SIDE * SIDE + 2 * LANES])
    }

    #[inline]
    pub fn cells(&self) -> &[u32] {
        &self.0[LANES..LANES + SIDE * SIDE]
    }

    #[inline]
    pub fn cells_mut(&mut self) -> &mut [u32] {
        &mut self.0[LANES..LANES + SIDE * SIDE]
    }

    /// The vector that starts `shift` cells after the given one.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, y: usize, vector: usize, shift: isize) -> u32x8<S> {
        let start = (LANES + y % SIDE * SIDE + vector % VECTORS * LANES).wrapping_add_signed(shift);
        u32x8::from_slice(simd, &self.0[start..start + LANES])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, y: usize, vector: usize, values: u32x8<S>) {
        let start = LANES + y % SIDE * SIDE + vector % VECTORS * LANES;
        values.store_slice(&mut self.0[start..start + LANES]);
    }
}

/// The rows and the columns in which something changed, a bit each.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Changes {
    pub rows: u64,
    pub columns: u64,
}

impl Changes {
    const ALL: Self = Self { rows: u64::MAX, columns: u64::MAX };

    pub fn add(&mut self, x: usize, y: usize) {
        self.columns |= 1 << x;
        self.rows |= 1 << y;
    }
}

/// The zones and costs of a tile, as it lies or transposed.
pub(super) struct Ground {
    /// Each pixel's zone, above a byte of its cost.
    pub square: Square,
    /// A bit for each row that is all of one zone with the next. Between such rows no step need be checked.
    open_rows: u64,
}

impl Ground {
    pub const DRY: Self = Self { square: Square::filled(0), open_rows: 0 };
}

/// Completes the ground as it lies, and makes its transpose.
pub(super) fn survey(level: Level, grounds: &mut [Ground; 2]) {
    dispatch!(level, simd => survey_with(simd, grounds));
}

#[inline(always)]
fn survey_with<S: Simd>(simd: S, [upright, turned]: &mut [Ground; 2]) {
    transpose(simd, &upright.square, &mut turned.square, Changes::ALL);
    for ground in [upright, turned] {
        let mut above = None;
        for (y, row) in ground.square.cells().as_chunks::<SIDE>().0.iter().enumerate() {
            let differences = row.iter().fold(0, |differences, cell| differences | (cell ^ row[0]));
            let zone = Some(row[0] >> 8).filter(|&zone| zone != 0 && differences >> 8 == 0);
            if zone.is_some() && zone == above {
                ground.open_rows |= 1 << (y - 1);
            }
            above = zone;
        }
    }
}

/// Returns all the changes, those that it was given too.
pub(super) fn until_still(
    level: Level,
    grounds: &[Ground; 2],
    paths: &mut Square,
    steps: Steps,
    changes: Changes,
) -> Changes {
    dispatch!(level, simd => relax(simd, grounds, paths, steps, changes))
}

#[inline(always)]
fn relax<S: Simd>(
    simd: S,
    [ground, turned_ground]: &[Ground; 2],
    paths: &mut Square,
    steps: Steps,
    mut all: Changes,
) -> Changes {
    let mut turned_paths = Square::filled(0);
    // The rows that each direction has yet to carry: down and up, then the same in the transpose.
    let (mut upright, mut turned) = ([all.rows; 2], [all.columns; 2]);
    let mut stale = Some(Changes::ALL);
    while upright != [0; 2] || turned != [0; 2] {
        let changed = there_and_back(simd, ground, paths, [steps.down, steps.diagonal], &mut upright);
        transpose(simd, paths, &mut turned_paths, stale.take().unwrap_or(changed));
        turned = turned.map(|rows| rows | changed.columns);
        all = Changes { rows: all.rows | changed.rows, columns: all.columns | changed.columns };

        let changed =
            there_and_back(simd, turned_ground, &mut turned_paths, [steps.across, steps.diagonal], &mut turned);
        transpose(simd, &turned_paths, paths, changed);
        upright = upright.map(|rows| rows | changed.columns);
        all = Changes { rows: all.rows | changed.columns, columns: all.columns | changed.rows };
    }
    all
}

/// One sweep down and one up. `pending` holds the rows that each has yet to carry.
#[inline(always)]
fn there_and_back<S: Simd>(
    simd: S,
    ground: &Ground,
    paths: &mut Square,
    lengths: [u32; 2],
    pending: &mut [u64; 2],
) -> Changes {
    let mut differences = [u32x8::splat(simd, 0); VECTORS];
    let mut rows = 0;
    for direction in 0..2 {
        for step in 0..SIDE - 1 {
            let (from, to) = if direction == 0 { (step, step + 1) } else { (SIDE - 1 - step, SIDE - 2 - step) };
            if pending[direction] >> from & 1 == 0 {
                continue;
            }
            let is_improved = match ground.open_rows >> from.min(to) & 1 {
                0 => carry::<S, false>(simd, &ground.square, paths, lengths, [from, to], &mut differences),
                _ => carry::<S, true>(simd, &ground.square, paths, lengths, [from, to], &mut differences),
            };
            if is_improved {
                rows |= 1 << to;
                *pending = pending.map(|rows| rows | 1 << to);
            }
        }
        pending[direction] = 0;
    }
    let mut columns = 0;
    for (vector, difference) in differences.into_iter().enumerate() {
        columns |= difference.simd_ne(0).to_bitmask() << (vector * LANES);
    }
    Changes { rows, columns }
}

/// Extends the paths of one row by a step into the next, and says whether any was an improvement.
#[inline(always)]
fn carry<S: Simd, const IS_OPEN: bool>(
    simd: S,
    ground: &Square,
    paths: &mut Square,
    [straight, diagonal]: [u32; 2],
    [from, to]: [usize; 2],
    differences: &mut [u32x8<S>; VECTORS],
) -> bool {
    let unreached = u32x8::splat(simd, UNREACHED);
    // The row that is carried, between two vectors that are never reached.
    let mut row = [unreached; VECTORS + 2];
    for vector in 0..VECTORS {
        row[vector + 1] = paths.load(simd, from, vector, 0);
    }
    let mut any = u32x8::splat(simd, 0);
    for (vector, difference) in differences.iter_mut().enumerate() {
        let [before, here, after] = [row[vector], row[vector + 1], row[vector + 2]];
        let target = ground.load(simd, to, vector, 0);
        let (mut left, mut ahead, mut right) = (before.slide::<7>(here), here, here.slide::<1>(after));
        if !IS_OPEN {
            let zone = target | 0xff;
            left = (ground.load(simd, from, vector, -1) | 0xff).simd_eq(zone).select(left, unreached);
            ahead = (ground.load(simd, from, vector, 0) | 0xff).simd_eq(zone).select(ahead, unreached);
            right = (ground.load(simd, from, vector, 1) | 0xff).simd_eq(zone).select(right, unreached);
        }

        let (old, cost) = (paths.load(simd, to, vector, 0), target & 0xff);
        let new =
            old.min(ahead + cost * (straight << LABEL_BITS)).min(left.min(right) + cost * (diagonal << LABEL_BITS));
        paths.store(to, vector, new);
        *difference |= old ^ new;
        any |= old ^ new;
    }
    any.simd_ne(0).any_true()
}

/// Copies the blocks of eight by eight that may hold a change, mirrored in the diagonal.
#[inline(always)]
fn transpose<S: Simd>(simd: S, source: &Square, target: &mut Square, changes: Changes) {
    let is_changed = |bits: u64, block: usize| bits >> (block * LANES) & 0xff != 0;
    for down in 0..VECTORS {
        for across in 0..VECTORS {
            if !is_changed(changes.rows, down) || !is_changed(changes.columns, across) {
                continue;
            }
            let mut block = [u32x8::splat(simd, 0); LANES];
            for (i, row) in block.iter_mut().enumerate() {
                *row = source.load(simd, down * LANES + i, across, 0);
            }
            // Three perfect shuffles of eight rows transpose them.
            for _ in 0..3 {
                let old = block;
                for i in 0..LANES / 2 {
                    (block[2 * i], block[2 * i + 1]) = old[i].interleave(old[i + LANES / 2]);
                }
            }
            for (i, row) in block.into_iter().enumerate() {
                target.store(across * LANES + i, down, row);
            }
        }
    }
}
