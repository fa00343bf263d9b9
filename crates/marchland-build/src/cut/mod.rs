//! The cut: dividing the map into locations. It is the only stage that knows the method, and hands over a [`Board`].

mod absorb;
mod board;
mod corners;
mod ground;
pub(crate) mod grow;
pub(crate) mod merge;
pub(crate) mod painted;
mod repair;
mod scatter;
pub(crate) mod split;

use marchland_geo::Grid;
use marchland_map::{MIN_PIXELS, Method};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::board::{Board, Plot};
pub(crate) use self::ground::{BorderSettings, Ground};
pub(crate) use self::repair::{repair, repair_changes};
use crate::error::{Error, Result};
use crate::recipe::{self, values::Count};
use crate::sources::Role;

/// Of each kind. With what splits and islands add, ids must still fit the image's 24 bits.
const MAX_LOCATIONS: u32 = 2_000_000;
/// The shares by which a count may be missed without a word.
const SHORTFALL: f64 = 0.05;
const EXCESS: f64 = 0.1;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub method: Method,
    /// How many land locations, or regions, to aim for.
    pub land: Option<Count<1, MAX_LOCATIONS>>,
    /// How many locations of sea and lake to aim for. Without this, they follow the size of those on land.
    pub water: Option<Count<0, MAX_LOCATIONS>>,
    pub min_pixels: Count<MIN_PIXELS, 10_000>,
    /// Whether land with too many locations is grown again from fewer seeds. That redraws a map that has been built.
    pub hold_count: bool,
    pub split_oversized: bool,
    pub join_small_countries: bool,
}

impl Settings {
    pub fn land(&self) -> u32 {
        self.land.map_or(0, |land| *land)
    }

    /// A warning, if a board has clearly fewer or more locations on land than were asked for. Each of the recipe's
    /// own `places` may add one.
    pub fn miscount(&self, board: &Board, grid: &Grid, places: usize) -> Option<String> {
        let (made, wanted) = (board.land_count(grid), self.land() as usize);
        if self.method == Method::Painted {
            None
        } else if (made as f64) < wanted as f64 * (1.0 - SHORTFALL) {
            let can_split = self.method == Method::Merge && !self.split_oversized;
            let remedy = if can_split { "set `cut.split_oversized`" } else { "raise `grid.width`" };
            Some(format!("there is room for only {made} of the {wanted} land locations; {remedy} for more"))
        } else if made.saturating_sub(places) as f64 > wanted as f64 * (1.0 + EXCESS) {
            let cause = match self.method {
                Method::Grow if !self.hold_count => {
                    "cities and islands have taken more; `cut.hold_count = true` redraws the map with fewer"
                }
                Method::Grow => {
                    "every country, waste and island needs one of its own; to join more of them, raise \
                     `atoms.sliver_km2`, `wastes.speck_km2` and `sizes.islet_km2`"
                }
                _ => "each of `places` and `merge.regions` must be met",
            };
            Some(format!("there are {made} land locations, and not the {wanted} of `cut.land`, since {cause}"))
        } else {
            None
        }
    }

    /// The role of the source that the method cuts.
    pub fn role(&self) -> Role {
        if self.method == Method::Grow { Role::Land } else { Role::Units }
    }
}

/// Checks that the method has what it needs.
pub(crate) fn check(recipe: &recipe::Settings) -> Result<()> {
    let (cut, span) = (recipe.cut.get_ref(), recipe.cut.span());
    if cut.land.is_none() && cut.method != Method::Painted {
        return Err(Error::new("the key `cut.land` is missing")
            .at(span)
            .hint("say how many land locations to aim for"));
    }
    if !recipe.has_source(cut.role()) {
        let role = cut.role();
        let error = Error::new(format!("the method `{}` needs a source of `{role}`", cut.method)).at(span);
        return Err(error.hint(format!("add a table [sources.{role}], or start from a preset with `extends`")));
    }
    Ok(())
}
