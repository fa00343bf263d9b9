//! The lines between the provinces of a painted map.
//!
//! A line is thin, has different areas on its two sides, and has a colour that no blend of those could give. That tells
//! it from a thin province, from a river, and from the anti-aliased edge between two fills.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use marchland_geo::{Grid, Pieces, Row, Runs};
use marchland_nature::land::without_holes;

use super::colour::{Rgba, TRANSPARENT};
use super::{Palette, Swatch};

/// Lines may have this many solid colours, each with at least this share of the length of all other colours' borders.
const MAX_COLOURS: usize = 3;
const LEAST_BORDER_SHARE: f64 = 0.1;
/// The widest line, as a share of the image's longer side; and the widest gap that shows the background.
const WIDEST_LINE: f64 = 0.06;
const WIDEST_GAP: f64 = 0.01;
/// Neither limit is less than this many pixels.
const ALWAYS_THIN: u32 = 6;
/// Areas are at least this many times as wide as the lines between them.
const AREA_WIDTHS: u32 = 3;
/// A colour of lines is also the background if its wide parts cover this share of the image.
const BACKGROUND_SHARE: f64 = 0.08;
/// Ink lies this far, in some channel, beyond both colours beside it.
const INK_CONTRAST: u8 = 24;
/// Lines run along this share of the borders between provinces, and this share of all borders.
const INLAND_SHARE: f64 = 0.5;
const OVERALL_SHARE: f64 = 0.2;
/// Areas cover at least this share of a map.
const AREA_SHARE: f64 = 0.4;

/// Some lines, and all that they cut off from the image's edge.
pub(crate) fn enclosed(lines: &Runs<bool>) -> Runs<bool> {
    without_holes(lines, f64::INFINITY, &Grid::flat(lines.size(), 1.0, false))
}

/// The colours of an image's outlines, if it has any. `is_province` knows colours that are not among them.
pub(crate) fn find(palette: &Palette, is_province: impl Fn(Rgba) -> bool) -> Vec<Rgba> {
    let thin = thin_colours(palette, &is_province);
    let crossings = Crossings::count(palette, &without(palette, &thin, &is_province));
    if !crossings.show_lines(palette) {
        return Vec::new();
    }
    // A fine, anti-aliased line has no solid colour.
    let commonest_ink = crossings.inks.iter().max_by_key(|&(_, count)| count).map(|(&ink, _)| ink);
    if thin.is_empty() { commonest_ink.into_iter().collect() } else { thin }
}

/// The palette's ids, with 0 on lines of some colours and on every blend.
pub(crate) fn without(palette: &Palette, lines: &[Rgba], is_province: impl Fn(Rgba) -> bool) -> Runs<u32> {
    let is_area =
        |swatch: &Swatch| (swatch.is_solid() || is_province(swatch.colour)) && !lines.contains(&swatch.colour);
    let mut areas = palette.painted(|swatch| if is_area(swatch) { swatch.id } else { 0 });
    for swatch in lines.iter().filter_map(|&colour| palette.find(colour)) {
        if let Some(background) = background_of(palette, swatch) {
            areas = areas.zip(&background, |id, is_background| if is_background { swatch.id } else { id });
        }
    }
    areas
}

/// The parts of a mask that a square of `side` pixels fits into.
pub(crate) fn wide_parts(mask: &Runs<bool>, side: u32) -> Runs<bool> {
    let ([width, height], mut squares) = (mask.size(), Vec::new());
    for top in 0..(height + 1).saturating_sub(side) {
        let mut spans: Vec<_> = std::iter::once(0..width).collect();
        for y in top..top + side {
            let within = spans.into_iter().flat_map(|xs| mask.row(y).within(xs));
            spans = within.filter(|(xs, is_in)| *is_in && xs.len() >= side as usize).map(|(xs, _)| xs).collect();
        }
        squares.push(spans);
    }
    Runs::from_fn(mask.size(), |y| {
        let mut row = Row::default();
        row.push(width, false);
        let over = (y + 1).saturating_sub(side) as usize..(y as usize + 1).min(squares.len());
        for xs in squares.get(over).into_iter().flatten().flatten() {
            row.paint(xs.clone(), true);
        }
        row
    })
}

fn widest(palette: &Palette, share: f64) -> u32 {
    let [width, height] = palette.ids.size();
    ((share * f64::from(width.max(height))) as u32).max(ALWAYS_THIN)
}

/// Where gaps between provinces show the background, its colour is that of the lines too. This is the rest of it.
fn background_of(palette: &Palette, swatch: &Swatch) -> Option<Runs<bool>> {
    let gap = run_length(palette, |other| other.id == swatch.id, 0.5).min(widest(palette, WIDEST_LINE));
    let wide = wide_parts(&palette.ids.map(|id| id == swatch.id), 2 * gap + 1);
    let pixels: usize = wide.iter().filter(|(_, _, is_wide)| *is_wide).map(|(_, xs, _)| xs.len()).sum();
    let is_background = palette.share(pixels as u64) >= BACKGROUND_SHARE || swatch.colour == TRANSPARENT;
    is_background.then_some(wide)
}

/// The length that a share of the runs of some colours do not pass.
fn run_length(palette: &Palette, is_counted: impl Fn(&Swatch) -> bool, share: f64) -> u32 {
    let runs = palette.ids.iter().filter(|&(_, _, id)| is_counted(palette.swatch(id)));
    let mut lengths: Vec<u32> = runs.map(|(_, xs, _)| xs.end - xs.start).collect();
    let rank = (lengths.len() as f64 * share) as usize;
    if lengths.is_empty() { 0 } else { *lengths.select_nth_unstable(rank).1 }
}

/// The colours that are long and thin enough to be lines.
fn thin_colours(palette: &Palette, is_province: impl Fn(Rgba) -> bool) -> Vec<Rgba> {
    let solid = || palette.swatches.iter().filter(|swatch| swatch.is_solid());
    let all_borders: u64 = solid().map(|swatch| swatch.perimeter).sum();
    let is_long =
        |swatch: &&Swatch| swatch.perimeter as f64 >= LEAST_BORDER_SHARE * (all_borders - swatch.perimeter) as f64;
    let mut long: Vec<&Swatch> = solid().filter(is_long).filter(|swatch| !is_province(swatch.colour)).collect();
    long.sort_by_key(|swatch| Reverse(swatch.perimeter));
    long.truncate(MAX_COLOURS);
    let mut by_width: Vec<(u32, &Swatch)> =
        long.into_iter().map(|swatch| (run_length(palette, |other| other.id == swatch.id, 0.5), swatch)).collect();
    by_width.sort_by_key(|&(width, _)| width);

    let mut colours = Vec::new();
    for &(width, swatch) in &by_width {
        let is_area = |other: &Swatch| other.is_solid() && other.id != swatch.id && !colours.contains(&other.colour);
        let is_thin =
            width <= widest(palette, WIDEST_LINE) && width * AREA_WIDTHS <= run_length(palette, is_area, 0.75);
        let is_like_the_thinnest = width <= AREA_WIDTHS * by_width[0].0 + 2;
        let is_wide_gap = || width > widest(palette, WIDEST_GAP) && background_of(palette, swatch).is_some();
        if is_thin && is_like_the_thinnest && !is_wide_gap() {
            colours.push(swatch.colour);
        }
    }
    colours
}

/// What the rows of an image meet between one area and the next.
#[derive(Default)]
struct Crossings {
    /// How often each colour is the ink between two different areas.
    inks: BTreeMap<Rgba, u64>,
    /// How often two areas meet with no ink, where neither has the colour that surrounds the map.
    bare_inland: u64,
    all: u64,
    area_pixels: u64,
}

impl Crossings {
    fn count(palette: &Palette, areas: &Runs<u32>) -> Self {
        let pieces = Pieces::of(areas, &palette.grid());
        let solid = palette.swatches.iter().filter(|swatch| swatch.is_solid());
        let surrounding = solid.max_by_key(|swatch| swatch.on_edge).map_or(0, |swatch| swatch.id);
        let longest_crossing = 2 * widest(palette, WIDEST_LINE);
        let mut crossings = Self::default();
        for (y, row) in (0..).zip(pieces.image.rows()) {
            let mut last = None;
            for (xs, piece) in row.iter() {
                let id = pieces.list[piece as usize].value;
                if id == 0 {
                    continue;
                }
                crossings.area_pixels += xs.len() as u64;
                let Some((end, last_piece, last_id)) = last.replace((xs.end, piece, id)) else { continue };
                crossings.all += 1;
                if last_piece == piece {
                    continue;
                }
                let sides = [last_id, id].map(|id| palette.swatch(id).colour);
                let between = palette.ids.row(y).within(end..xs.start).map(|(_, id)| palette.swatch(id).colour);
                match ink(between, sides).filter(|_| xs.start - end <= longest_crossing) {
                    Some(ink) => *crossings.inks.entry(ink).or_default() += 1,
                    None => crossings.bare_inland += u64::from(last_id != surrounding && id != surrounding),
                }
            }
        }
        crossings
    }

    fn show_lines(&self, palette: &Palette) -> bool {
        let inked = self.inks.values().sum::<u64>() as f64;
        inked > 0.0
            && inked >= INLAND_SHARE * (inked + self.bare_inland as f64)
            && inked >= OVERALL_SHARE * self.all as f64
            && palette.share(self.area_pixels) >= AREA_SHARE
    }
}

/// The colour that is least like any blend of two others, if it is clearly none.
fn ink(colours: impl Iterator<Item = Rgba>, [left, right]: [Rgba; 2]) -> Option<Rgba> {
    let contrast = |colour: Rgba| {
        let beyond = |i: usize| colour[i].abs_diff(colour[i].clamp(left[i].min(right[i]), left[i].max(right[i])));
        (0..4).map(beyond).max().unwrap_or(0)
    };
    colours.max_by_key(|&colour| contrast(colour)).filter(|&colour| contrast(colour) >= INK_CONTRAST)
}
