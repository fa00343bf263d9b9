//! Which location is where.

use marchland_map::Picker;

use crate::arguments::{array, required};
use crate::board::Board;
use crate::records::id_of;
use crate::status::{Failure, Out, Owned, Status, answer, create};

#[repr(C)]
pub struct Position {
    x: f64,
    y: f64,
}

impl From<[f64; 2]> for Position {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_picker_open(
    board: Option<&Board>,
    folder: *const std::ffi::c_char,
    out: Out<Owned<Picker>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for strings.
        let folder = unsafe { crate::arguments::string(folder, "folder") }?;
        Ok(Picker::open(&required(board, "board")?.map, folder)?)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_picker_from_bytes(
    board: Option<&Board>,
    bytes: *const u8,
    count: usize,
    out: Out<Owned<Picker>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for arrays.
        let png = unsafe { array(bytes, count, "bytes") }?;
        Ok(Picker::from_bytes(&required(board, "board")?.map, png)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn marchland_picker_free(picker: Owned<Picker>) {
    drop(picker);
}

#[unsafe(no_mangle)]
extern "C" fn marchland_picker_at_pixel(picker: Option<&Picker>, x: i32, y: i32, out: Out<u32>) -> Status {
    answer(out, || Ok(id_of(required(picker, "picker")?.at_pixel([x.into(), y.into()]))))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_picker_at_point(picker: Option<&Picker>, lon: f64, lat: f64, out: Out<u32>) -> Status {
    answer(out, || Ok(id_of(required(picker, "picker")?.at_point(finite(lon, lat)?))))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_picker_to_image(picker: Option<&Picker>, lon: f64, lat: f64, out: Out<Position>) -> Status {
    answer(out, || Ok(required(picker, "picker")?.to_image(finite(lon, lat)?).into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_picker_to_point(picker: Option<&Picker>, x: f64, y: f64, out: Out<Position>) -> Status {
    answer(out, || Ok(required(picker, "picker")?.to_point(finite(x, y)?).into()))
}

fn finite(x: f64, y: f64) -> Result<[f64; 2], Failure> {
    if x.is_finite() && y.is_finite() {
        Ok([x, y])
    } else {
        Err(Failure::argument(format!("{x}, {y} is no place; both numbers must be finite")))
    }
}
