//! The studio's half that runs in a browser's worker: the compiler's host there, and the exports.
//!
//! The page in `marchland-view/page/studio` sends a [`Studio`] requests, each some JSON and some bytes, and is posted
//! messages of the same form. `scripts/build-studio` compiles this to WebAssembly, where `worker` carries them.

mod archive;
mod builder;
mod export;
mod library;
mod project;
mod start;
mod studio;
#[cfg(target_family = "wasm")]
mod worker;
mod workspace;

pub use studio::Studio;
