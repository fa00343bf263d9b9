//! Marchland's recipes: TOML files that say what map to build.
//!
//! [`Recipe::load`] merges a file with the defaults and all that it extends, and checks it. The result is a
//! [`Settings`], whose [`tables`] hold [`values`] that are known to be in range. An [`Error`] points at a line.

mod error;
mod files;
mod inherit;
mod licence;
mod load;
mod presets;
mod recipe;
mod schema;
mod settings;
mod shipped;
mod starter;
pub mod tables;
mod texts;
pub mod values;
mod when;

pub use error::{Error, Excerpt, Result};
pub use files::{Disk, Files, is_recipe};
pub use load::in_plain_words;
pub use presets::Preset;
pub use recipe::Recipe;
pub use schema::schema;
pub use settings::{Dial, Settings};
pub use starter::{HOLD_COUNT, starter};
pub use toml::Spanned;
pub use when::{Fact, Facts, Limits, TypeRule, Weight, When};
