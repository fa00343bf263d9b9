//! Painted: each colour of an image is a location. Its faults are kept, unless the recipe asks for their repair.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use marchland_geo::{Grid, Pieces, Runs, contacts, extents};
use marchland_map::{Class, Kind};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Board, Plot, repair};
use crate::describe::{commonest, tally};
use crate::error::{Error, Result};
use crate::layers;
use crate::progress::Progress;
use crate::recipe::Settings;
use crate::sources::picture::{Rgba, census};
use crate::sources::{Definitions, Picture, Role, Sources};

/// Colours with no solid patch are stray pixels. Past the solid ones and this many more, they are blurred edges.
const MAX_STRAYS: usize = 8;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PaintedSettings {
    /// Whether to mend stray pixels, provinces in pieces and four-way corners.
    pub repair: bool,
    /// The numbers of the provinces that are sea, whatever the table says.
    sea: Vec<Numbers>,
    lakes: Vec<Numbers>,
    impassable: Vec<Numbers>,
}

/// A province's number, or several as `"FIRST-LAST"`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(try_from = "serde_json::Value")]
struct Numbers(RangeInclusive<u32>);

impl TryFrom<serde_json::Value> for Numbers {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, &'static str> {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let (first, last) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        match [first, last].map(|number| number.trim().parse()) {
            [Ok(first), Ok(last)] if first <= last => Ok(Self(first..=last)),
            _ => Err("this must be a province's number, or several as in \"120-145\""),
        }
    }
}

pub(crate) fn import(sources: &Sources, grid: &Grid, recipe: &Settings, progress: &mut Progress) -> Result<Board> {
    let Some(picture) = sources.pictures(Role::Units).next() else {
        return Err(Error::new("the method `painted` needs an image as its source of `units`").at(recipe.cut.span()));
    };
    let opaque = picture.colours().map(|[red, green, blue, _]| [red, green, blue, u8::MAX]);
    let mut colours: Vec<Rgba> = census(&opaque).into_iter().map(|(colour, _)| colour).collect();
    colours.sort_unstable();
    let own_ids = opaque.map(|colour| colours.partition_point(|&other| other <= colour) as u32);
    refuse_if_blurred(picture, &own_ids, &colours, &sources.definitions)?;
    let ids = match picture.bounds {
        Some(_) => own_ids.reprojected(&picture.own_grid(grid), grid),
        None => own_ids.resized(grid.size()),
    };
    let plots = colours.iter().map(|&colour| Plot { colour: Some(colour), ..Plot::default() });
    let mut board = Board::new(ids, [Plot::default()].into_iter().chain(plots).collect());
    set_seeds(&mut board, grid);
    set_kinds(&mut board, sources, grid, recipe);

    let unused = sources.definitions.iter().filter(|(colour, _)| colours.binary_search(colour).is_err());
    let unused: Vec<&str> = unused.map(|(_, row)| row.place.as_str()).collect();
    if unused.len() == sources.definitions.len() && !unused.is_empty() {
        return Err(picture.error("has none of the colours in the definitions").hint("are they of the same map?"));
    } else if !unused.is_empty() {
        let (count, first) = (unused.len(), unused[..unused.len().min(5)].join(", "));
        progress.warn(format!("the image lacks the colours of {count} definitions, first in {first}"));
    }
    if recipe.painted.repair {
        let (before, min_pixels) = (board.ids.clone(), *recipe.cut.get_ref().min_pixels);
        enlarge_specks(&mut board, &sources.definitions, grid, min_pixels.into());
        repair(&mut board, grid, min_pixels);
        let (left, plots) = (board.ids.values(), board.plots.iter().enumerate());
        let lost = plots.filter(|(id, _)| left.binary_search(&(*id as u32)).is_err());
        let lost: Vec<_> =
            lost.filter_map(|(_, plot)| Some(sources.definitions.get(&plot.colour?)?.number.to_string())).collect();
        if !lost.is_empty() {
            progress.warn(format!("repair found no room for the provinces {}", lost.join(", ")));
        }
        let changes = before.zip(&board.ids, |old, new| old != new);
        let changed = || changes.iter().filter(|&(_, _, is_changed)| is_changed);
        if let Some((y, xs, _)) = changed().next() {
            let count: usize = changed().map(|(_, xs, _)| xs.len()).sum();
            progress.warn(format!("repair has changed {count} pixels, first at {},{y}", xs.start));
        }
    }
    Ok(board)
}

/// Whether most of an image's colours, numbered from 1, have no block of two by two pixels anywhere.
pub(crate) fn is_blurred(ids: &Runs<u32>, count: usize, is_vouched_for: impl Fn(usize) -> bool) -> bool {
    let mut is_solid: Vec<bool> = (0..count).map(is_vouched_for).collect();
    for pair in ids.rows().windows(2) {
        let blocks = pair[0].zip(&pair[1]).filter(|(xs, above, below)| above == below && xs.len() > 1);
        blocks.for_each(|(_, id, _)| is_solid[id as usize - 1] = true);
    }
    let solid = is_solid.into_iter().filter(|&is_solid| is_solid).count();
    count - solid > solid + MAX_STRAYS
}

fn refuse_if_blurred(picture: &Picture, ids: &Runs<u32>, colours: &[Rgba], definitions: &Definitions) -> Result<()> {
    if colours.len() > super::MAX_LOCATIONS as usize
        || is_blurred(ids, colours.len(), |index| definitions.contains_key(&colours[index]))
    {
        let error = picture.error(&format!("has far too many colours for a painted map: {}", colours.len()));
        return Err(error.hint("it looks anti-aliased, or was once a JPEG; paint with a hard pencil, and save as PNG"));
    }
    Ok(())
}

/// A province's seed is the middle of its largest piece.
fn set_seeds(board: &mut Board, grid: &Grid) {
    let pieces = Pieces::of(&board.ids, grid);
    let mut largest = vec![0; board.plots.len()];
    for (piece, extent) in pieces.list.iter().zip(extents(&pieces.image, pieces.list.len(), grid)) {
        if piece.pixels > largest[piece.value as usize] {
            (largest[piece.value as usize], board.plots[piece.value as usize].seed) =
                (piece.pixels, Some(extent.middle));
        }
    }
}

/// The recipe's word comes first, then the table's, and then that of a source of `land`. A colour that the table lacks
/// takes after its surroundings, and the rest are land.
fn set_kinds(board: &mut Board, sources: &Sources, grid: &Grid, recipe: &Settings) {
    let mut covers = vec![Vec::new(); board.plots.len()];
    if !sources.land.is_empty() || sources.pictures(Role::Land).next().is_some() {
        let both = board.ids.zip(&layers::surface(sources, grid, recipe), |id, kind| (id, kind));
        both.iter().for_each(|(_, xs, (id, kind))| tally(&mut covers[id as usize], kind, xs.len() as f64));
    }
    let rows: Vec<_> = board.plots.iter().map(|plot| sources.definitions.get(&plot.colour?)).collect();
    let is_listed = |list: &[Numbers], id: usize| {
        rows[id].is_some_and(|row| list.iter().any(|numbers| numbers.0.contains(&row.number)))
    };
    let stated = |(id, cover): (usize, Vec<(Option<Kind>, f64)>)| {
        let listed = [(&recipe.painted.sea, Kind::Sea), (&recipe.painted.lakes, Kind::Lake)];
        let listed = listed.into_iter().find(|(list, _)| is_listed(list, id)).map(|(_, kind)| kind);
        listed.or(rows[id].and_then(|row| row.kind)).or(commonest(cover).flatten()).or(rows[id].map(|_| Kind::Land))
    };
    let kinds: Vec<Option<Kind>> = covers.into_iter().enumerate().map(stated).collect();
    let mut surroundings = vec![Vec::new(); kinds.len()];
    for contact in contacts(&board.ids, grid) {
        for [own, other] in [[contact.a, contact.b], [contact.b, contact.a]].map(|pair| pair.map(|id| id as usize)) {
            surroundings[own].extend(kinds[other].filter(|_| kinds[own].is_none()).map(|kind| (kind, contact.km)));
        }
    }
    for (id, (plot, around)) in board.plots.iter_mut().zip(surroundings).enumerate().skip(1) {
        plot.kind = kinds[id].or(commonest(around)).unwrap_or(Kind::Land);
        let class = if is_listed(&recipe.painted.impassable, id) { Class::Impassable } else { Class::Settled };
        plot.class = plot.is_land().then_some(class);
    }
}

/// A province that the table names is meant, however small, and so is one with no neighbour to join. They grow.
fn enlarge_specks(board: &mut Board, definitions: &Definitions, grid: &Grid, min_pixels: u64) {
    let pieces = Pieces::of(&board.ids, grid);
    let mut pixels: Vec<u64> = board.extents(grid).iter().map(|extent| extent.pixels).collect();
    let mut has_host = vec![false; pixels.len()];
    for contact in contacts(&board.ids, grid).iter().filter(|contact| contact.a != 0) {
        if board.plot(contact.a).is_land() == board.plot(contact.b).is_land() {
            (has_host[contact.a as usize], has_host[contact.b as usize]) = (true, true);
        }
    }
    let mut grown = FxHashSet::default();
    for id in 1..board.plots.len() as u32 {
        let plot = *board.plot(id);
        let is_meant = !has_host[id as usize] || plot.colour.is_some_and(|colour| definitions.contains_key(&colour));
        let Some(seed) = plot.seed.filter(|&seed| is_meant && pieces.at(seed).pixels < min_pixels) else { continue };
        let (mut front, mut reached) = (VecDeque::from([seed]), FxHashSet::default());
        while let Some(pixel) = front.pop_front().filter(|_| (reached.len() as u64) < min_pixels + 2) {
            let holder = board.ids.get(pixel);
            let can_spare = holder != 0
                && pixels[holder as usize] > 2 * min_pixels
                && !grown.contains(&pixel)
                && board.plot(holder).seed != Some(pixel);
            if (holder == id || can_spare) && reached.insert(pixel) {
                pixels[holder as usize] -= u64::from(holder != id);
                board.ids.set(pixel, id);
                front.extend(grid.sides(pixel));
            }
        }
        grown.extend(reached);
    }
}
