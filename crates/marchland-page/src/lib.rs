//! What the viewer's page runs as WebAssembly, so that its routes and its reading of tables are the command line's.
//!
//! `scripts/renew-page-wasm` makes `marchland-view/page/viewer/data/page.wasm` of it, and `rust.js` beside that calls it.
//! The two share one buffer. The page fills it with a file, and each function leaves its answer there as JSON:
//! `{"Ok": …}` or `{"Err": "why"}`.

// For `no_mangle` alone: the module is linked with nothing that a name could clash with.
#![allow(unsafe_code)]

mod route;
mod sheet;

use std::cell::RefCell;

use marchland_map::Board;
use serde::Serialize;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static BOARD: RefCell<Option<Board>> = RefCell::default();
}

/// Gives the buffer a length, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn page_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Keeps the `tables.bin` that is in the buffer.
#[unsafe(no_mangle)]
extern "C" fn page_open_board() -> usize {
    answer(Board::from_bytes(BUFFER.take()).map(|board| BOARD.set(Some(board))).map_err(|error| error.to_string()))
}

/// `way` is an index in the page's `WAYS`.
#[unsafe(no_mangle)]
extern "C" fn page_find_route(from: u32, to: u32, way: usize) -> usize {
    answer(BOARD.with_borrow(|board| route::find(board.as_ref().ok_or("no map is open")?, [from, to], way)))
}

/// Reads the table that is in the buffer.
#[unsafe(no_mangle)]
extern "C" fn page_read_sheet() -> usize {
    answer(sheet::read(&BUFFER.take()))
}

/// Gives the answer's length.
fn answer(result: Result<impl Serialize, String>) -> usize {
    BUFFER.set(serde_json::to_vec(&result).expect("every key is a string"));
    BUFFER.with_borrow(Vec::len)
}
