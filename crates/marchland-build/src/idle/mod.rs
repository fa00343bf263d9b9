//! Entries of the user's own that have no effect.
//!
//! One that cannot have any, such as a misspelt type or a strait off the map, is refused. One that has less than it
//! asks for, or none on this cut alone, gets a warning. A preset's entries are for the whole Earth, and pass in silence.

mod conditions;
mod features;

use std::ops::Range;

use marchland_geo::Grid;
use marchland_map::Map;

use crate::describe::World;
use crate::error::{Error, Result};
use crate::layers::Layers;
use crate::recipe::Recipe;
use crate::recipe::values::Bounds;
use crate::sources::Sources;

/// What can be told before the cut. Returns warnings.
pub(crate) fn check_against_layers(recipe: &Recipe, sources: &Sources, layers: &Layers) -> Result<Vec<String>> {
    let mut findings = Findings { recipe, warnings: Vec::new() };
    conditions::check(sources, layers, &mut findings)?;
    features::check_places(layers, &mut findings)?;
    Ok(findings.warnings)
}

/// What only the finished map can tell. Returns warnings.
pub(crate) fn check_against_map(recipe: &Recipe, world: &World, map: &Map) -> Result<Vec<String>> {
    let mut findings = Findings { recipe, warnings: Vec::new() };
    features::check_results(world, map, &mut findings)?;
    Ok(findings.warnings)
}

fn is_on_map(bounds: &Bounds, survey: &Grid) -> bool {
    let [west, south, east, north] = bounds.0;
    // Bounds may be smaller than a cell.
    let has_corner = [[west, south], [east, north]].into_iter().any(|corner| survey.pixel_at(corner).is_some());
    has_corner || (0..survey.height).any(|y| survey.row_centres(y).into_iter().any(|point| bounds.contains(point)))
}

struct Findings<'a> {
    recipe: &'a Recipe,
    warnings: Vec<String>,
}

impl Findings<'_> {
    fn is_own(&self, span: Range<usize>) -> bool {
        self.recipe.texts.is_own(&span)
    }

    fn warn(&mut self, warning: Error) {
        self.warnings.push(self.recipe.texts.locate(warning).to_string());
    }
}
