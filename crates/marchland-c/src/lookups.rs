//! Reading a board: records by number, numbers by key, lists, and the recipe's own columns.

use std::ffi::c_char;

use marchland_map::LocationRef;

use crate::arguments::{fill, item, required, string};
use crate::board::Board;
use crate::records::{Edge, Faction, Group, Info, Location, Step, Text, faction_index, group_index, id_of};
use crate::status::{Out, Status, answer};

#[unsafe(no_mangle)]
extern "C" fn marchland_board_info(board: Option<&Board>, out: Out<Info>) -> Status {
    answer(out, || Ok(required(board, "board")?.into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_location(board: Option<&Board>, id: u32, out: Out<Location>) -> Status {
    answer(out, || Ok(required(board, "board")?.location(id)?.into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_edge(board: Option<&Board>, index: u32, out: Out<Edge>) -> Status {
    answer(out, || Ok(required(board, "board")?.edge(index)?.into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_step(board: Option<&Board>, index: u32, out: Out<Step>) -> Status {
    answer(out, || Ok(required(board, "board")?.step(index)?.into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_group(board: Option<&Board>, index: u32, out: Out<Group>) -> Status {
    answer(out, || Ok(required(board, "board")?.group(index)?.into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_faction(board: Option<&Board>, index: u32, out: Out<Faction>) -> Status {
    answer(out, || Ok(required(board, "board")?.faction(index)?.into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_level(board: Option<&Board>, index: u32, out: Out<Text>) -> Status {
    answer(out, || item(required(board, "board")?.map.levels(), index, "level").map(Text::of))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_location_column(board: Option<&Board>, index: u32, out: Out<Text>) -> Status {
    answer(out, || item(required(board, "board")?.map.extra_columns(), index, "column").map(Text::of))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_board_faction_column(board: Option<&Board>, index: u32, out: Out<Text>) -> Status {
    answer(out, || item(required(board, "board")?.map.faction_columns(), index, "column").map(Text::of))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_location_by_serial(board: Option<&Board>, serial: u32, out: Out<u32>) -> Status {
    answer(out, || Ok(id_of(required(board, "board")?.map.by_serial(serial))))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_location_by_key(board: Option<&Board>, key: *const c_char, out: Out<u32>) -> Status {
    answer(out, || {
        // SAFETY: the header's rule for strings.
        let key = unsafe { string(key, "key") }?;
        Ok(id_of(required(board, "board")?.map.by_key(key)))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_group_by_key(board: Option<&Board>, key: *const c_char, out: Out<u32>) -> Status {
    answer(out, || {
        // SAFETY: the header's rule for strings.
        let key = unsafe { string(key, "key") }?;
        Ok(group_index(required(board, "board")?.map.group(key)))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_faction_by_key(board: Option<&Board>, key: *const c_char, out: Out<u32>) -> Status {
    answer(out, || {
        // SAFETY: the header's rule for strings.
        let key = unsafe { string(key, "key") }?;
        Ok(faction_index(required(board, "board")?.map.faction(key)))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_location_extra(
    board: Option<&Board>,
    id: u32,
    column: *const c_char,
    out: Out<Text>,
) -> Status {
    answer(out, || {
        // SAFETY: the header's rule for strings.
        let column = unsafe { string(column, "column") }?;
        Ok(Text::of(required(board, "board")?.location(id)?.extra(column)))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_faction_extra(
    board: Option<&Board>,
    index: u32,
    column: *const c_char,
    out: Out<Text>,
) -> Status {
    answer(out, || {
        // SAFETY: the header's rule for strings.
        let column = unsafe { string(column, "column") }?;
        Ok(Text::of(required(board, "board")?.faction(index)?.extra(column)))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_location_steps(
    board: Option<&Board>,
    id: u32,
    items: *mut u32,
    capacity: usize,
    out: Out<usize>,
) -> Status {
    answer(out, || {
        let steps = required(board, "board")?.location(id)?.steps();
        // SAFETY: the header's rule for arrays.
        unsafe { fill(items, capacity, steps.map(|step| step.index() as u32)) }
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_location_neighbours(
    board: Option<&Board>,
    id: u32,
    items: *mut u32,
    capacity: usize,
    out: Out<usize>,
) -> Status {
    answer(out, || {
        let neighbours = required(board, "board")?.location(id)?.neighbours();
        // SAFETY: the header's rule for arrays.
        unsafe { fill(items, capacity, neighbours.map(LocationRef::id)) }
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_group_children(
    board: Option<&Board>,
    index: u32,
    items: *mut u32,
    capacity: usize,
    out: Out<usize>,
) -> Status {
    answer(out, || {
        let children = required(board, "board")?.group(index)?.children();
        // SAFETY: the header's rule for arrays.
        unsafe { fill(items, capacity, children.map(|child| child.index() as u32)) }
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_group_locations(
    board: Option<&Board>,
    index: u32,
    items: *mut u32,
    capacity: usize,
    out: Out<usize>,
) -> Status {
    answer(out, || {
        let locations = required(board, "board")?.group(index)?.locations();
        // SAFETY: the header's rule for arrays.
        unsafe { fill(items, capacity, locations.map(LocationRef::id)) }
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_faction_holdings(
    board: Option<&Board>,
    index: u32,
    items: *mut u32,
    capacity: usize,
    out: Out<usize>,
) -> Status {
    answer(out, || {
        let holdings = required(board, "board")?.faction(index)?.holdings();
        // SAFETY: the header's rule for arrays.
        unsafe { fill(items, capacity, holdings.map(LocationRef::id)) }
    })
}
