//! Checks what the caller passes, and turns it into Rust's types.

use std::ffi::{CStr, c_char};
use std::fmt::Display;

use crate::status::Failure;

pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure::null(name))
}

/// An empty array may be null.
///
/// # Safety
///
/// Unless it is null, `first` must point to `count` items that last, unchanged, for `'a`.
pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(first, count, name)?;
    // SAFETY: it is not null, aligned and of a possible size; the caller vouches for the items.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// An array with an item for each of something. A wrong count is refused before anything is read.
///
/// # Safety
///
/// As for [`array`].
pub unsafe fn array_of<'a, T>(due: usize, first: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count != due {
        return Err(Failure::argument(format!("`{name}` has {count} items, and this board needs {due}")));
    }
    // SAFETY: the caller's promise is the same.
    unsafe { array(first, count, name) }
}

/// Writes as many items as there is room for, and gives the number of them all.
///
/// # Safety
///
/// Unless it is null, `first` must point to room for `capacity` items.
pub unsafe fn fill(first: *mut u32, capacity: usize, items: impl Iterator<Item = u32>) -> Result<usize, Failure> {
    if capacity > 0 {
        check_array(first, capacity, "items")?;
    }
    let mut count = 0;
    for item in items {
        if count < capacity {
            // SAFETY: it is not null, aligned, and within the room that the caller vouches for.
            unsafe { first.add(count).write(item) };
        }
        count += 1;
    }
    Ok(count)
}

fn check_array<T>(first: *const T, count: usize, name: &str) -> Result<(), Failure> {
    if first.is_null() {
        Err(Failure::null(name))
    } else if !first.is_aligned() {
        Err(Failure::argument(format!("`{name}` is not aligned for its type")))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Failure::argument(format!("`{name}` cannot have {count} items")))
    } else {
        Ok(())
    }
}

/// # Safety
///
/// Unless it is null, `first` must point to a string that ends with NUL and lasts, unchanged, for `'a`.
pub unsafe fn string<'a>(first: *const c_char, name: &str) -> Result<&'a str, Failure> {
    if first.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: it is not null; the caller vouches for the rest.
    unsafe { CStr::from_ptr(first) }.to_str().map_err(|_| Failure::argument(format!("`{name}` is not UTF-8")))
}

/// A cost, a budget or a strength, with `None` for infinity. They arrive as doubles so that a negative number, a NaN
/// or an overflow is seen here, and not hidden by the caller's cast.
pub fn amount(number: f64, name: impl Display) -> Result<Option<u32>, Failure> {
    let whole = number as u32;
    if number == f64::INFINITY {
        Ok(None)
    } else if f64::from(whole) == number {
        Ok(Some(whole))
    } else {
        Err(Failure::argument(format!("{name} is {number}; it must be a whole number from 0 to {}", u32::MAX)))
    }
}

/// The item at an index, of the board's `what`.
pub fn item<T>(mut items: impl ExactSizeIterator<Item = T>, index: u32, what: &str) -> Result<T, Failure> {
    let count = items.len();
    items.nth(index as usize).ok_or_else(|| no_such(what, index, count))
}

pub fn no_such(what: &str, index: u32, count: usize) -> Failure {
    Failure::argument(format!("no {what} has the index {index}; this board has {count}, counted from 0"))
}
