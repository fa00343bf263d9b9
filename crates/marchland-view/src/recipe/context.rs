//! What an edit is made on.

use marchland_geo::Grid;
use marchland_package::Package;

use crate::EntryValues;

pub(crate) struct Context<'a> {
    /// The latest map.
    pub shown: &'a Package,
    /// The grid of the image that the edit's positions are in.
    pub drawn_on: Option<&'a Grid>,
    /// Whether an earlier map had a key.
    pub was_used: &'a dyn Fn(&str) -> bool,
    /// What the entry of the faction with a key says, if there is one.
    pub faction_entry: &'a dyn Fn(&str) -> Option<EntryValues>,
}
