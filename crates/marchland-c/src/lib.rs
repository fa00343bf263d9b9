//! The runtime `marchland-map` as a C library, which the packages for C# and TypeScript are built on.
//!
//! `include/marchland.h` is the documentation, and `tests/header.rs` holds it to the declarations here.
//!
//! # Safety
//!
//! A pointer to one thing is taken as an `Option` of a reference or a box, which has the same layout, so that null is
//! `None`. Only arrays and strings arrive as raw pointers. A function that takes one is `unsafe`, and relies on the
//! header's rule: an array is as long as its count says, a string ends with NUL, and neither changes during the call.

// `no_mangle` is unsafe because names may clash. Each of these starts with `marchland_`.
#![allow(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod arguments;
mod board;
mod lookups;
mod network;
mod picker;
mod records;
mod search;
mod status;
#[cfg(target_family = "wasm")]
mod wasm;

/// Rises whenever a struct or a function changes, so that a program can refuse a library that it was not built for.
const INTERFACE: u32 = 1;

#[unsafe(no_mangle)]
extern "C" fn marchland_interface() -> u32 {
    INTERFACE
}
