//! The text files of Paradox's maps. It touches no disk: bytes go in and values come out, or the other way round.
//!
//! - [`script`] is the games' own language, and [`localisation`] their lists of names.
//! - A [`sheet`] is their kind of CSV, and a [`table`] any other file of rows.
//! - [`definitions`] is `definition.csv`, which says what each colour is. [`default_map`] says which are water.
//! - A [`Layout`] tells which game a mod is for.
//! - All that is read knows its [`Span`] of bytes, and an [`Editor`] changes spans and keeps every other byte.

pub mod default_map;
pub mod definitions;
mod editor;
mod encoding;
mod layout;
pub mod localisation;
pub mod script;
pub mod sheet;
mod spot;
pub mod table;

pub use editor::Editor;
pub use encoding::{BOM, Encoding, decode, is_utf_16};
pub use layout::Layout;
pub use spot::{Span, Spot};
