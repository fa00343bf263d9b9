//! A guess at which colours of a map are land, sea and lake.

use std::collections::BTreeMap;

use marchland_geo::{Pieces, contacts};
use marchland_package::Kind;

use super::colour::{Rgba, TRANSPARENT, chroma, is_blue, is_grey, paint_of, spelled, tone, unlikeness};
use super::{Palette, Swatch};

/// Colours this near are shades of one.
const SHADE_DISTANCE: u32 = 40;
/// Unless each has this share of the image, as white land and a pale sea do.
const PROMINENT_SHARE: f64 = 0.05;
const PROMINENT_DISTANCE: u32 = 14;
/// The most main colours that are told apart.
const MAX_COLOURS: usize = 48;
/// A narrower colour is a line, or a blend at an edge.
const LEAST_WIDTH: f64 = 2.5;
/// With less of the image than this, a colour is not its sea.
const LEAST_SEA_SHARE: f64 = 0.03;
/// Light paper with this share of the edge is sea. So it is with the second, if the dark lies in more pieces.
const SURROUNDING_SHARES: [f64; 2] = [0.9, 0.6];
/// A colour is inland if less of its border than this is with the sea.
const INLAND_SHARE: f64 = 0.25;
/// Lakes cover less than this share of what the main land does.
const LAKE_SHARE: f64 = 0.25;
/// So pure a colour is a key, and not a likeness of the ground.
const KEY_CHROMA: u8 = 200;

/// An image in its few main colours, and what each is taken for.
#[derive(Debug)]
pub(crate) struct Coast {
    pub main: Palette,
    /// From the commonest down.
    pub kinds: Vec<(Swatch, Kind)>,
    /// Why the sea is taken to be the sea, unless that is plain.
    pub evidence: Option<&'static str>,
}

impl Coast {
    pub fn guess(palette: &Palette) -> Self {
        let main = main_colours(palette);
        let swatches = main.by_area();
        let (sea, evidence) = choose_sea(&main, &swatches);
        let is_sea = |swatch: &Swatch| Some(swatch.id) == sea;

        // Where every colour is blue, that says nothing.
        let has_dry_colour = swatches.iter().any(|swatch| !is_sea(swatch) && !is_blue(swatch.colour));
        let is_wet = |swatch: &Swatch| {
            is_sea(swatch) || swatch.colour == TRANSPARENT || has_dry_colour && is_blue(swatch.colour)
        };
        let mut by_the_sea = vec![0.0; swatches.len() + 1];
        let mut border = vec![0.0; swatches.len() + 1];
        for contact in contacts(&main.ids, &main.grid()) {
            for (own, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
                border[own as usize] += contact.km;
                by_the_sea[own as usize] += if is_wet(main.swatch(other)) { contact.km } else { 0.0 };
            }
        }

        let land = swatches.iter().find(|swatch| !is_wet(swatch));
        let dry_colours = swatches.iter().filter(|swatch| !is_wet(swatch)).count();
        let kind_of = |swatch: &Swatch| {
            let is_inland = by_the_sea[swatch.id as usize] < INLAND_SHARE * border[swatch.id as usize];
            let is_small = land.is_some_and(|land| (swatch.pixels as f64) < LAKE_SHARE * land.pixels as f64);
            let stands_out = chroma(swatch.colour) >= KEY_CHROMA || land.is_some_and(|land| is_grey(land.colour));
            if is_sea(swatch) || swatch.colour == TRANSPARENT {
                Kind::Sea
            } else if is_wet(swatch) {
                if is_inland && is_small { Kind::Lake } else { Kind::Sea }
            } else if dry_colours == 2 && is_inland && is_small && stands_out {
                Kind::Lake
            } else {
                Kind::Land
            }
        };
        let kinds = swatches.iter().map(|swatch| (*swatch, kind_of(swatch))).collect();
        Self { main, kinds, evidence }
    }

    pub fn colours(&self, wanted: Kind) -> Vec<Rgba> {
        self.kinds.iter().filter(|(_, kind)| *kind == wanted).map(|(swatch, _)| swatch.colour).collect()
    }

    pub fn pixels(&self, wanted: Kind) -> u64 {
        self.kinds.iter().filter(|(_, kind)| *kind == wanted).map(|(swatch, _)| swatch.pixels).sum()
    }

    /// The value of `colours` that says so. What is transparent is always sea.
    pub fn legend(&self) -> String {
        let mut entries = Vec::new();
        for kind in [Kind::Land, Kind::Sea, Kind::Lake] {
            let colours = self.colours(kind).into_iter().filter(|&colour| colour != TRANSPARENT);
            let quoted: Vec<String> = colours.map(|colour| format!("\"{}\"", spelled(colour))).collect();
            match &quoted[..] {
                [] => {}
                [one] => entries.push(format!("{kind} = {one}")),
                several => entries.push(format!("{kind} = [{}]", several.join(", "))),
            }
        }
        format!("{{ {} }}", entries.join(", "))
    }
}

/// The image with each pixel in the nearest of a few colours that cover areas.
pub(super) fn main_colours(palette: &Palette) -> Palette {
    let mut paints = BTreeMap::<Rgba, u64>::new();
    for swatch in &palette.swatches {
        *paints.entry(paint_of(swatch.colour)).or_default() += swatch.pixels;
    }
    let mut paints: Vec<(Rgba, u64)> = paints.into_iter().collect();
    paints.sort_by_key(|&(_, pixels)| std::cmp::Reverse(pixels));

    let mut colours: Vec<Rgba> = Vec::new();
    for (paint, pixels) in paints {
        let distance = if palette.share(pixels) >= PROMINENT_SHARE { PROMINENT_DISTANCE } else { SHADE_DISTANCE };
        if colours.len() < MAX_COLOURS && colours.iter().all(|&known| unlikeness(known, paint) > distance * distance) {
            colours.push(paint);
        }
    }
    let rough = in_colours(palette, &colours);
    let areas = rough.swatches.iter().filter(|swatch| swatch.is_solid() && swatch.width() >= LEAST_WIDTH);
    let areas: Vec<Rgba> = areas.map(|swatch| swatch.colour).collect();
    if areas.len() < 2 || areas.len() == colours.len() { rough } else { in_colours(palette, &areas) }
}

fn in_colours(palette: &Palette, colours: &[Rgba]) -> Palette {
    let nearest = |paint: Rgba| colours.iter().copied().min_by_key(|&colour| unlikeness(colour, paint));
    Palette::of(&palette.painted(|swatch| nearest(paint_of(swatch.colour)).unwrap_or(TRANSPARENT)))
}

/// The id of the sea's main colour, and why it is that. `swatches` are from the commonest down.
fn choose_sea(main: &Palette, swatches: &[Swatch]) -> (Option<u32>, Option<&'static str>) {
    let [first, second, ..] = swatches else { return (None, None) };
    let wide = || swatches.iter().filter(|swatch| main.share(swatch.pixels) >= LEAST_SEA_SHARE);
    if let Some(clear) = wide().find(|swatch| swatch.colour == TRANSPARENT) {
        return (Some(clear.id), None);
    }
    if let Some(blue) = wide().find(|swatch| is_blue(swatch.colour))
        && swatches.iter().any(|swatch| !is_blue(swatch.colour))
    {
        return (Some(blue.id), Some("it is blue"));
    }

    let (dark, light) = if tone(first.colour) < tone(second.colour) { (first, second) } else { (second, first) };
    let pieces = Pieces::of(&main.ids, &main.grid()).list;
    let count = |swatch: &Swatch| pieces.iter().filter(|piece| piece.value == swatch.id).count();
    let edge_share = main.edge_share(light.on_edge);
    let has_islands = light.pixels > dark.pixels && count(dark) > count(light);
    if edge_share >= SURROUNDING_SHARES[0] || edge_share >= SURROUNDING_SHARES[1] && has_islands {
        (Some(light.id), Some("it surrounds the rest"))
    } else if is_grey(light.colour) && chroma(dark.colour) > 3 * chroma(light.colour).max(12) && !is_blue(dark.colour) {
        (Some(light.id), Some("it is blank, and the rest is coloured"))
    } else {
        (Some(dark.id), Some("it is the darker"))
    }
}
