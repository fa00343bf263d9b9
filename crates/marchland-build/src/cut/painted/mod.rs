//! Painted: the provinces of an image, or some shapes, are the locations just as they are.
//!
//! An image keeps its faults, unless the recipe asks for their repair. What no province covers is the *background*,
//! which is water.

mod areas;
mod background;
mod image;
mod kinds;
mod mend;
mod reading;
mod settings;
mod shapes;

use marchland_geo::{Grid, Pieces, extents};

pub(crate) use self::background::divide_background;
pub(crate) use self::reading::Reading;
use self::settings::Word;
pub(crate) use self::settings::{By, PaintedSettings};
use super::Board;
use crate::error::Result;
use crate::recipe::Settings;
use crate::sources::{Role, Sources};

/// Provinces on the grid, before anything is mended.
struct Provinces {
    board: Board,
    /// By id, what the recipe says of each.
    words: Vec<Word>,
    /// Whether the user chose each pixel, and Marchland had none to fill in.
    is_as_painted: bool,
    /// Whether a fault could only be Marchland's own, so that it is mended unasked.
    is_own_work: bool,
}

pub(crate) fn import(sources: &Sources, grid: &Grid, recipe: &Settings, warnings: &mut Vec<String>) -> Result<Board> {
    let Provinces { mut board, words, is_as_painted, is_own_work } = match sources.pictures(Role::Units).next() {
        Some(picture) => image::provinces(picture, sources, grid, &recipe.painted, warnings)?,
        None => shapes::provinces(&sources.units, grid, recipe)?,
    };
    let min_pixels = *recipe.cut.get_ref().min_pixels;
    kinds::set(&mut board, &words, sources, grid, recipe);
    background::find_bodies(&mut board, &words, grid, min_pixels.into());
    set_seeds(&mut board, grid);
    if recipe.painted.repair || is_own_work {
        mend::mend(&mut board, &sources.definitions, is_as_painted, grid, min_pixels, warnings);
    }
    Ok(board)
}

/// A province's seed is the middle of its largest piece.
fn set_seeds(board: &mut Board, grid: &Grid) {
    let pieces = Pieces::of(&board.ids, grid);
    let mut largest = vec![0; board.plots.len()];
    for (piece, extent) in pieces.list.iter().zip(extents(&pieces.image, pieces.list.len(), grid)) {
        let id = piece.value as usize;
        if piece.pixels > largest[id] {
            largest[id] = piece.pixels;
            board.plots[id].seed = Some(extent.middle);
        }
    }
}

fn first_few(places: &[String]) -> String {
    places[..places.len().min(5)].join(", ")
}
