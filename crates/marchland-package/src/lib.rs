//! A Marchland map package, for tools: reading, checking, comparing and writing it.
//!
//! - A [`Package`] is a map with its files, in a folder or held in memory. A [`Map`] is its tables as records.
//! - [`encode_tables`] and [`image`] make the files, [`check`] lists a map's faults, and [`diff`] compares two.
//! - [`PackageWriter`] and [`FolderWriter`] are the only ways to the disk, and never destroy someone's work.

pub mod cell;
mod check;
mod diff;
mod file;
pub mod image;
mod package;
mod shapes;
mod tables;
mod writer;

pub use check::{Fault, FaultKind, SPECK_CELLS, Severity, check};
pub use diff::{
    Changes, FactionChanges, GroupChange, GroupSize, Handover, LevelChanges, NetworkChanges, Turnover, diff,
};
pub use file::{File, sha256};
pub use marchland_tables::*;
pub use package::Package;
pub use shapes::Shapes;
pub use tables::encode_tables;
pub use writer::{
    Digests, FileLock, FolderWriter, Guard, PackageWriter, PendingFile, Record, move_patiently, read_if_there,
    refuse_if_read_only, replace_file, resolved, with_record,
};
