//! `tables.bin`: named columns of packed integers, read where they lie. `docs/runtime.md` gives the layout.

mod column;
mod read;
mod schema;
#[cfg(feature = "tools")]
mod write;

pub use read::Tables;
pub use schema::Field;

/// The file's name in a package.
pub const FILE: &str = "tables.bin";

const MAGIC: &[u8; 8] = b"MARCHMAP";
/// Raised only by a change that an older reader would misread. A new column is not one.
const VERSION: u32 = 1;
/// The checksum follows the magic and the version, and covers all that follows it.
const CHECKED_FROM: usize = 16;

/// Degrees and values are held in millionths.
pub const MILLIONTHS: f64 = 1e6;
/// Lengths and areas are held in thousandths.
pub const THOUSANDTHS: f64 = 1e3;
