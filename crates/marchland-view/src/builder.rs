//! What builds a recipe for the page, and what it tells as it goes.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use marchland_package::Package;
use serde::{Deserialize, Serialize};

/// Builds a recipe into its package. It lives as long as the server, so it can keep its work between builds.
pub trait Builder: Send {
    /// Builds `text` as if the recipe's file held it, tells [`News::Mapped`], and then writes the package.
    ///
    /// A failure must leave the old package as it was. If no map is told, the one in the folder is shown.
    fn build(&mut self, text: &str, tell: &(dyn Fn(News) + Sync)) -> Result<(), Failure>;

    /// Whether a location or a group of this recipe has ever had a key, or a road has it.
    fn has_key(&self, key: &str) -> bool;

    /// What the entry in `[[factions]]` with a key says beside that, in this recipe or in one that it extends.
    fn faction_entry(&self, _key: &str) -> Option<EntryValues> {
        None
    }

    /// Works on the mod that the saved recipe starts from, and returns what `marchland apply --json` would.
    fn apply(&mut self, _step: ModStep) -> Result<serde_json::Value, Failure> {
        Err(Failure::new("this recipe does not start from a mod"))
    }
}

/// What the page can ask for the mod that a recipe starts from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModStep {
    /// The change that the edits would make.
    Preview,
    /// To make it.
    Write,
    /// To take the last one back.
    Undo,
}

/// The keys of a recipe's entry, each with its value. A null is left out.
pub type EntryValues = Vec<(String, serde_json::Value)>;

/// What a [`Builder`] tells as it goes.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum News<'a> {
    /// The build depends on these files, besides the recipe's own. A change to one of them leads to another.
    Reads(&'a [PathBuf]),
    /// Whether the recipe starts from a package, and so cannot be cut anew.
    FromPackage(bool),
    /// Whether it starts from a game's mod, which its edits can be written into.
    FromMod(bool),
    /// What of nature the recipe can set.
    Nature(&'a Nature),
    /// A stage has begun.
    Stage(&'a str),
    /// An entry no longer applies, and the build goes on without it.
    Unmet(&'a Problem),
    /// The map is ready in memory. Of its files it needs only `heights.png`, `rivers.json` and `CREDITS.md`.
    ///
    /// Telling this returns when an open page has the map on screen or another edit waits, and after 400 ms at most.
    Mapped(&'a Arc<Package>),
}

/// The settings of computed layers, as a recipe has them with all that it extends.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Nature {
    /// The key of the seed that draws another world, and its value. Nothing if no layer is computed.
    pub seed: Option<(&'static str, u64)>,
    /// Whether all that no source gives is computed.
    pub missing: bool,
    /// The keys of `[generate]` that have an effect, each with its numbers if it has any.
    pub dials: Vec<(&'static str, Vec<f64>)>,
}

/// Why a recipe could not be built.
#[derive(Debug, Clone, PartialEq)]
pub struct Failure {
    /// All of it, as a terminal would show it.
    pub message: String,
    /// Each thing that is wrong.
    pub problems: Vec<Problem>,
}

impl Failure {
    /// One that is about no part of the recipe.
    pub fn new(cause: impl Display) -> Self {
        let message = cause.to_string();
        Self { problems: vec![Problem { reason: message.clone(), spot: None }], message }
    }
}

/// One thing that a build cannot honour.
#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    /// Why not, and what to try.
    pub reason: String,
    /// Where it stands, if that is in the text that was built.
    pub spot: Option<Spot>,
}

/// A character of a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}
