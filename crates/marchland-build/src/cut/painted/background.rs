//! What no province covers: seas and lakes, which are divided as on a grown map.

use marchland_geo::{Grid, Pieces, contacts};
use marchland_map::Kind;

use super::settings::Word;
use crate::cut::{Board, Ground, Plot, grow, repair_changes};
use crate::error::Result;
use crate::layers::Layers;
use crate::layers::pictures::filled;
use crate::progress::Progress;
use crate::recipe::Settings;
use crate::recipe::values::Count;
use crate::sources::Sources;

/// The atom of the background's plots until they are divided. That of every province is 0.
const BACKGROUND: u32 = 1;
/// A body of water with this share of the map is a sea, even if land surrounds it.
const INLAND_SEA_SHARE: f64 = 0.1;

/// Makes a plot of each body of the background: a sea if it is open, and else a lake. A pinhole joins a province.
pub(super) fn find_bodies(board: &mut Board, words: &[Word], grid: &Grid, min_pixels: u64) {
    if !words.iter().any(|word| word.is_background) {
        return;
    }
    let bodies = Pieces::of(&board.ids.map(|id| words[id as usize].is_background), grid);
    let mut ids = Vec::new();
    for body in &bodies.list {
        let is_vast = body.pixels as f64 >= INLAND_SEA_SHARE * grid.pixel_count() as f64;
        let plot = Plot { kind: if is_vast { Kind::Sea } else { Kind::Lake }, atom: BACKGROUND, ..Plot::default() };
        ids.push(body.value.then(|| if body.pixels < min_pixels { 0 } else { board.add(plot) }));
    }
    let ids = bodies.painted(&ids);
    let with_pinholes = board.ids.zip(&ids, |province, body| body.unwrap_or(province));
    board.ids = filled(&with_pinholes, &ids.map(|body| body == Some(0)), min_pixels as u32, grid);

    let mut open = Vec::new();
    for (y, xs, id) in board.ids.iter() {
        if y == 0 || y + 1 == grid.height || !grid.wraps && (xs.start == 0 || xs.end == grid.width) {
            open.push(id);
        }
    }
    for contact in contacts(&board.ids, grid) {
        for (own, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
            if other == 0 || board.plot(other).kind == Kind::Sea {
                open.push(own);
            }
        }
    }
    for id in open {
        if board.plot(id).atom == BACKGROUND {
            board.plots[id as usize].kind = Kind::Sea;
        }
    }
}

/// Divides the background into as many locations as `cut.water` says, or as suit the provinces.
pub(crate) fn divide_background(
    board: &mut Board,
    sources: &Sources,
    layers: &Layers,
    recipe: &Settings,
    progress: &mut Progress,
) -> Result<()> {
    let on_land = board.plots[1..].iter().filter(|plot| plot.is_land() && plot.seed.is_some()).count();
    if on_land > 0 && board.plots.iter().any(|plot| plot.atom == BACKGROUND) {
        // The water is taken from a map that is grown with as many locations on land.
        let mut recipe = recipe.clone();
        recipe.cut.get_mut().land = Count::try_from(on_land as i64).ok();
        let grown = grow::grow(sources, layers, &Ground::new(layers, &recipe.borders, recipe.seed), &recipe, progress)?;

        let first = board.plots.len() as u32;
        let divided = board.ids.zip(&grown.ids, |own, other| {
            let is_water = other != 0 && !grown.plot(other).is_land();
            if board.plot(own).atom == BACKGROUND && is_water { first + other } else { own }
        });
        let before = std::mem::replace(&mut board.ids, divided);
        board.plots.extend(grown.plots.iter().map(|plot| Plot { atom: 0, ..*plot }));
        repair_changes(board, &before, &layers.grid, *recipe.cut.get_ref().min_pixels);
    }
    for plot in &mut board.plots {
        plot.atom = 0;
    }
    Ok(())
}
