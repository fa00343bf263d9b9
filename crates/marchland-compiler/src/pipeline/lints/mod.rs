//! Entries of the user's own that have no effect.
//!
//! One that cannot have any, such as a misspelt type or a strait off the map, is refused. One that has less than it
//! asks for, or none on this cut alone, gets a warning. A preset's entries are for the whole Earth, and pass in silence.

mod conditions;
mod features;
mod nature;
mod realms;
mod scopes;

use std::collections::BTreeSet;
use std::ops::Range;

use marchland_geo::Grid;
use marchland_package::Map;
use marchland_package::words::counted;
use marchland_recipe::values::Bounds;
use marchland_recipe::{Error, Recipe, Result};

use super::groundwork::Groundwork;
use crate::ids::LocationId;
use crate::ledger::Ledger;
use crate::measure::World;
use crate::memo::Memo;
use crate::sources::KeyedNames;
use crate::tally::first_few;

/// What the layers can tell.
pub(super) fn before_the_cut(recipe: &Recipe, ground: &Groundwork, memo: &Memo) -> Result<()> {
    let findings = Findings { recipe, memo };
    conditions::check(ground, &findings)?;
    nature::check(&ground.layers, &findings)?;
    scopes::check_names(&ground.layers, &findings)?;
    features::check_places(&ground.layers, &findings)
}

/// What only the finished map can tell. `links` are the ends of those that edits have added, with the edits' spans.
pub(super) fn on_the_map(
    recipe: &Recipe,
    map: &Map,
    world: &World,
    links: &[(Range<usize>, [LocationId; 2])],
    memo: &Memo,
) -> Result<()> {
    let findings = Findings { recipe, memo };
    for (span, ends) in links.iter().filter(|(span, _)| recipe.is_own(span.clone())) {
        features::check_link(span.clone(), *ends, map, &findings);
    }
    realms::check(map, world, &findings);
    scopes::check_results(map, world, &findings)?;
    features::check_results(&world.board, map, &findings)
}

/// A key that the ledger has may be of another cut, and one that it lacks is a slip.
pub(super) fn on_keyed_names(names: &KeyedNames, map: &Map, ledger: &Ledger, memo: &Memo) {
    if names.is_empty() {
        return;
    }
    let keys = map.locations.iter().map(|it| it.key.as_str()).chain(map.groups.iter().map(|it| it.key.as_str()));
    let keys: BTreeSet<&str> = keys.collect();
    let unknown = names.keys().map(String::as_str).filter(|key| !keys.contains(key) && !ledger.has_key(key));
    let unknown: Vec<&str> = unknown.collect();
    if !unknown.is_empty() {
        let (count, first) = (counted(unknown.len(), "key"), first_few(&unknown));
        memo.warn(&format!("the table of names has {count} that the map does not, first {first}"));
    }
}

fn is_on_map(bounds: &Bounds, survey: &Grid) -> bool {
    let [west, south, east, north] = bounds.0;
    // Bounds may be smaller than a cell.
    let has_corner = [[west, south], [east, north]].into_iter().any(|corner| survey.pixel_at(corner).is_some());
    has_corner || (0..survey.height).any(|y| survey.row_centres(y).into_iter().any(|point| bounds.contains(point)))
}

struct Findings<'a> {
    recipe: &'a Recipe,
    memo: &'a Memo<'a>,
}

impl Findings<'_> {
    fn is_own(&self, span: Range<usize>) -> bool {
        self.recipe.is_own(span)
    }

    fn warn(&self, warning: Error) {
        self.memo.warn(&self.recipe.locate(warning).to_string());
    }
}
