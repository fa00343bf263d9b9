//! The news that tiles send to one another.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::TILE;
use super::rim::Message;
use crate::{Grid, Pixel, Row, Runs, parallel};

/// A mailbox for each tile that has anything to flood.
pub(super) struct Mailboxes<'a> {
    grid: &'a Grid,
    rows: Vec<Street>,
}

/// The mailboxes of one row of tiles.
struct Street {
    has_mail: AtomicBool,
    boxes: Vec<Option<Mutex<Vec<Message>>>>,
}

impl<'a> Mailboxes<'a> {
    /// Every row counts as having mail at first, since it may have seeds.
    pub fn new(grid: &'a Grid, zones: &Runs<u32>) -> Self {
        let street = |rows: &&[Row<u32>]| {
            let mut is_wet = vec![false; grid.width.div_ceil(TILE) as usize];
            for row in *rows {
                for (xs, _) in row.iter().filter(|(_, zone)| *zone != 0) {
                    is_wet[(xs.start / TILE) as usize..xs.end.div_ceil(TILE) as usize].fill(true);
                }
            }
            let boxes = is_wet.into_iter().map(|is_wet| is_wet.then(Mutex::default)).collect();
            Street { has_mail: true.into(), boxes }
        };
        Self { grid, rows: parallel::each(&zones.rows().chunks(TILE as usize).collect::<Vec<_>>(), street) }
    }

    fn open(&self, [x, y]: Pixel) -> Option<MutexGuard<'_, Vec<Message>>> {
        let mailbox = self.rows[(y / TILE) as usize].boxes[(x / TILE) as usize].as_ref()?;
        Some(mailbox.lock().expect("nothing panics while it holds a mailbox"))
    }

    /// How many tiles of a row have a mailbox.
    pub fn count(&self, row: usize) -> usize {
        self.rows[row].boxes.iter().flatten().count()
    }

    /// Whether any tile of a row has got mail since this was last asked.
    pub fn has_news(&self, row: usize) -> bool {
        self.rows[row].has_mail.swap(false, Ordering::AcqRel)
    }

    /// The mail of the tile at `origin`, unless that has nothing to flood.
    pub fn collect(&self, origin: Pixel) -> Option<Vec<Message>> {
        self.open(origin).map(|mut messages| std::mem::take(&mut *messages))
    }

    /// Passes news from the rim of the tile at `origin` to its neighbour on one side or corner.
    pub fn forward(&self, origin: Pixel, side: [i32; 2], news: &[Message]) {
        let beyond = |axis: usize| match side[axis] {
            1 => TILE.min(self.grid.size()[axis] - origin[axis]) as i32,
            back_or_level => back_or_level,
        };
        let offset = [beyond(0), beyond(1)];
        let Some(entry) = self.grid.step(origin, offset[0], offset[1]) else { return };
        let Some(mut messages) = self.open(entry) else { return };
        let shift = [0, 1].map(|axis| (entry[axis] % TILE) as i32 - offset[axis]);
        messages.extend(news.iter().map(|message| message.shifted(shift)));
        self.rows[(entry[1] / TILE) as usize].has_mail.store(true, Ordering::Release);
    }
}
