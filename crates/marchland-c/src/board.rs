//! Opening a board, and finding its rows by the numbers that C knows them by.

use marchland_map::{EdgeRef, FactionRef, GridInfo, GroupRef, LocationRef, Step};

use crate::arguments::{array, no_such};
use crate::status::{Failure, Out, Owned, Status, create};

pub struct Board {
    pub map: marchland_map::Board,
    /// Kept so that its text can be lent.
    pub grid: GridInfo,
}

impl Board {
    fn new(map: marchland_map::Board) -> Self {
        Self { grid: map.grid(), map }
    }

    pub fn location(&self, id: u32) -> Result<LocationRef<'_>, Failure> {
        location(&self.map, id)
    }

    pub fn edge(&self, index: u32) -> Result<EdgeRef<'_>, Failure> {
        self.map.edge(index as usize).ok_or_else(|| no_such("edge", index, self.map.edges().len()))
    }

    pub fn step(&self, index: u32) -> Result<Step<'_>, Failure> {
        step(&self.map, index)
    }

    pub fn group(&self, index: u32) -> Result<GroupRef<'_>, Failure> {
        self.map.group_at(index as usize).ok_or_else(|| no_such("group", index, self.map.groups().len()))
    }

    pub fn faction(&self, index: u32) -> Result<FactionRef<'_>, Failure> {
        self.map.faction_at(index as usize).ok_or_else(|| no_such("faction", index, self.map.factions().len()))
    }
}

pub fn location(map: &marchland_map::Board, id: u32) -> Result<LocationRef<'_>, Failure> {
    let last = map.locations().len();
    map.location(id).ok_or_else(|| Failure::argument(format!("no location has the id {id}; ids run from 1 to {last}")))
}

pub fn step(map: &marchland_map::Board, index: u32) -> Result<Step<'_>, Failure> {
    let edge = map.edge(index as usize / 2).ok_or_else(|| no_such("step", index, step_count(map)))?;
    Ok(edge.steps()[index as usize % 2])
}

pub fn step_count(map: &marchland_map::Board) -> usize {
    2 * map.edges().len()
}

#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_board_open(folder: *const std::ffi::c_char, out: Out<Owned<Board>>) -> Status {
    create(out, || {
        // SAFETY: the header's rule for strings.
        let folder = unsafe { crate::arguments::string(folder, "folder") }?;
        Ok(Board::new(marchland_map::Board::open(folder)?))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_board_from_bytes(bytes: *const u8, count: usize, out: Out<Owned<Board>>) -> Status {
    create(out, || {
        // SAFETY: the header's rule for arrays.
        let bytes = unsafe { array(bytes, count, "bytes") }?;
        Ok(Board::new(marchland_map::Board::from_bytes(bytes.to_vec())?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_free(board: Owned<Board>) {
    drop(board);
}
