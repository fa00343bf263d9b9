//! How a painted image is to be read: what the recipe says, and a guess at the rest.

use std::collections::BTreeMap;

use marchland_recipe::tables::MAX_LOCATIONS;
use marchland_recipe::tables::{By, PaintedSettings, Pick};

use super::areas::Areas;
use super::picks::Marks;
use crate::sources::picture::colour::{Rgba, TRANSPARENT, is_blue, is_grey, opaque, unlikeness};
use crate::sources::picture::{Palette, outlines};

/// A colour with this share of the image's edge is its background.
const SURROUNDING_SHARE: f64 = 0.9;
/// Less will do for a colour or a grey that is far larger than a province.
const LARGE_COLOUR_SHARE: f64 = 0.6;
const LARGE_GREY_SHARE: f64 = 0.3;
/// That is this many times as large.
const FAR_LARGER: u64 = 4;
/// A blue with this share of the image, and far larger than a province, is the sea.
const BLUE_SEA_SHARE: f64 = 0.15;
/// On a blank map, an area with this share of the edge is the outside. So is one with the second, if it is far larger.
const OUTSIDE_SHARE: f64 = 0.6;
const LARGE_OUTSIDE_SHARE: f64 = 0.15;
/// An area at the edge with this many islands, each at least this share of a province, is open water too.
const LEAST_ISLANDS: usize = 3;
const ISLAND_SHARE: f64 = 0.01;
/// Greys this near are one paper.
const SAME_PAPER: u32 = 6 * 6;
/// A smaller area, against the largest of its colour, does not show that lines divide that colour.
const DIVISION_SHARE: f64 = 0.01;
/// Colours are used again if this share of the mainland is not in the largest area of its colour.
const REUSED_SHARE: f64 = 0.25;
/// With this many other colours, the provinces are coloured, and blank areas are not among them.
const MANY_COLOURS: usize = 5;

#[derive(Debug)]
pub(crate) struct Reading {
    pub outlines: Vec<Rgba>,
    pub by: By,
    /// What is open water, beside that which the recipe names.
    pub background: Vec<Pick>,
    /// The colours of a sea that outlines divide.
    pub sea: Vec<Pick>,
    pub(super) areas: Areas,
}

impl Reading {
    /// Nothing if the image is blurred. `is_defined` knows the colours in a table of definitions, and `is_told` says
    /// that such a table, or some other source, tells where the water is.
    pub fn of(
        palette: &Palette,
        settings: &PaintedSettings,
        is_defined: impl Fn(Rgba) -> bool,
        is_told: bool,
    ) -> Option<Self> {
        let is_defined = |colour: Rgba| colour != TRANSPARENT && is_defined(opaque(colour));
        let outlines = match &settings.outlines {
            Some(given) => given.iter().map(|paint| paint.0).collect(),
            None => outlines::find(palette, is_defined),
        };
        if outlines.is_empty() && palette.is_blurred(is_defined) {
            return None;
        }
        let in_pieces = !outlines.is_empty() || settings.by == Some(By::Area);
        let areas = Areas::of(palette, &outlines, in_pieces, is_defined)?;
        if areas.list.len() > MAX_LOCATIONS as usize {
            return None;
        }

        let mut reading = Self { outlines, by: By::Colour, background: Vec::new(), sea: Vec::new(), areas };
        let may_guess = settings.background.is_none() && settings.sea.is_empty() && !is_told;
        reading.find_water(palette, may_guess);
        let has_table = reading.areas.list.iter().any(|area| is_defined(area.colour));
        let guessed = if !has_table && reading.reuses_colours(settings) { By::Area } else { By::Colour };
        reading.by = settings.by.unwrap_or(guessed);
        Some(reading)
    }

    /// About how many provinces are land.
    pub fn land_count(&self) -> usize {
        let is_wet = self.picked(self.background.iter().chain(&self.sea));
        let dry = self.areas.indices().filter(|&index| !is_wet[index]);
        let mut colours: Vec<Rgba> = dry.map(|index| self.areas.list[index].colour).collect();
        if self.by == By::Colour {
            colours.sort_unstable();
            colours.dedup();
        }
        colours.len()
    }

    /// For each area, whether one of some colours or pixels means it.
    pub(super) fn picked<'a>(&self, picks: impl Iterator<Item = &'a Pick>) -> Vec<bool> {
        let marks = self.areas.list.iter().map(|area| Marks { colour: Some(area.colour), ..Marks::default() });
        let marks: Vec<Marks> = marks.collect();
        let mut is_picked = vec![false; marks.len()];
        for index in picks.flat_map(|pick| super::picks::picked(pick, &marks, &self.areas.ids)) {
            is_picked[index] = true;
        }
        is_picked
    }

    /// Transparency is the background whatever the recipe says, unless the lines are drawn on nothing.
    fn find_water(&mut self, palette: &Palette, may_guess: bool) {
        let fills = Fill::all(&self.areas);
        let is_clear = fills.len() > 1 && fills.contains_key(&TRANSPARENT);
        if is_clear {
            self.background.push(Pick::Colour(TRANSPARENT));
        }
        if !may_guess {
            return;
        }
        let mut blank = None;
        for (&colour, fill) in fills.iter().filter(|&(&colour, _)| !(is_clear && colour == TRANSPARENT)) {
            let edge_share = palette.edge_share(fill.on_edge);
            let is_far_larger =
                || fill.pixels >= FAR_LARGER * self.areas.usual_pixels(|index| self.areas.list[index].colour != colour);
            let is_blue_sea = is_blue(colour) && palette.share(fill.pixels) >= BLUE_SEA_SHARE && fills.len() > 1;
            let is_blue_sea = is_blue_sea && (!is_clear || fill.is_divided) && is_far_larger();
            let least_share = if is_grey(colour) { LARGE_GREY_SHARE } else { LARGE_COLOUR_SHARE };
            let surrounds = edge_share >= SURROUNDING_SHARE || edge_share >= least_share && is_far_larger();
            if !is_blue_sea && (!surrounds || is_clear) {
                continue;
            }
            if !fill.is_divided && fills.len() > 1 {
                self.background.push(Pick::Colour(colour));
            } else if is_blue_sea || fills.len() > MANY_COLOURS {
                self.sea.push(Pick::Colour(colour));
            } else {
                blank = Some(colour);
            }
        }
        if let Some(colour) = blank.filter(|_| self.background.is_empty() && self.sea.is_empty()) {
            self.background = self.open_water(colour, palette);
        }
        // A paint program leaves patches of all but the same white.
        if let [Pick::Colour(first)] = self.background[..] {
            let is_alike = |colour: Rgba| colour != first && is_grey(first) && unlikeness(colour, first) <= SAME_PAPER;
            let patches = fills.iter().filter(|&(&colour, fill)| is_alike(colour) && fill.on_edge > 0);
            self.background.extend(patches.map(|(&colour, _)| Pick::Colour(colour)));
        }
    }

    /// The areas of a blank map that are open water: that around the others, and any at the edge that has islands.
    fn open_water(&self, paper: Rgba, palette: &Palette) -> Vec<Pick> {
        let list = &self.areas.list;
        let mut neighbours = vec![Vec::new(); list.len()];
        for &[a, b] in &self.areas.borders {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        // The insides of letters are enclosed too, but they are all small.
        let least_pixels = ISLAND_SHARE * self.areas.usual_pixels(|index| neighbours[index].len() > 1) as f64;
        let is_island = |&&index: &&usize| {
            neighbours[index].len() == 1 && list[index].on_edge == 0 && list[index].pixels as f64 >= least_pixels
        };
        let has_islands = |index: usize| neighbours[index].iter().filter(is_island).count() >= LEAST_ISLANDS;
        let outside = self.outside(paper, palette);
        let is_open = |&index: &usize| {
            Some(index) == outside || list[index].colour == paper && list[index].on_edge > 0 && has_islands(index)
        };
        self.areas.indices().filter(is_open).map(|index| Pick::At(list[index].middle)).collect()
    }

    /// The area of a blank map that lies around the others.
    fn outside(&self, paper: Rgba, palette: &Palette) -> Option<usize> {
        let Areas { list, .. } = &self.areas;
        let blank = self.areas.indices().filter(|&index| list[index].colour == paper);
        let outside = blank.max_by_key(|&index| (list[index].on_edge, list[index].pixels))?;
        let others = self.areas.indices().filter(|&index| index != outside);
        let next_largest = others.map(|index| list[index].pixels).max()?;
        let usual = self.areas.usual_pixels(|index| index != outside);
        let is_far_larger = list[outside].pixels > next_largest && list[outside].pixels >= FAR_LARGER * usual;
        let least_share = if is_far_larger { LARGE_OUTSIDE_SHARE } else { OUTSIDE_SHARE };
        (palette.edge_share(list[outside].on_edge) >= least_share).then_some(outside)
    }

    fn reuses_colours(&self, settings: &PaintedSettings) -> bool {
        let given = settings.background.iter().flatten().chain(&settings.sea).chain(&settings.lakes);
        let is_wet = self.picked(given.map(|pick| pick.get_ref()).chain(&self.background).chain(&self.sea));
        let is_mainland = self.areas.have_neighbours(|a, b| !is_wet[a] && !is_wet[b]);
        let (mut total, mut largest) = (0, BTreeMap::<Rgba, u64>::new());
        let dry = || self.areas.indices().filter(|&index| !is_wet[index]);
        for area in dry().filter(|&index| is_mainland[index]).map(|index| self.areas.list[index]) {
            total += area.pixels;
            largest.entry(area.colour).and_modify(|most| *most = area.pixels.max(*most)).or_insert(area.pixels);
        }
        let reused = total - largest.values().sum::<u64>();
        let is_blank = self.areas.indices().all(|index| self.areas.list[index].colour == self.areas.list[1].colour);
        let shares_a_colour = dry().count() > 1 && largest.len() == 1;
        !self.outlines.is_empty() && (is_blank || shares_a_colour || reused as f64 > REUSED_SHARE * total as f64)
    }
}

/// All the areas of one colour.
#[derive(Default)]
struct Fill {
    pixels: u64,
    on_edge: u64,
    largest: u64,
    /// Whether two of some size lie side by side, with only a line between them.
    is_divided: bool,
}

impl Fill {
    fn all(areas: &Areas) -> BTreeMap<Rgba, Self> {
        let mut fills = BTreeMap::<Rgba, Self>::new();
        for area in areas.indices().map(|index| areas.list[index]) {
            let fill = fills.entry(area.colour).or_default();
            fill.pixels += area.pixels;
            fill.on_edge += area.on_edge;
            fill.largest = fill.largest.max(area.pixels);
        }
        for [a, b] in areas.borders.iter().map(|pair| pair.map(|index| areas.list[index])) {
            if let Some(fill) = fills.get_mut(&a.colour).filter(|_| a.colour == b.colour) {
                fill.is_divided |= a.pixels.min(b.pixels) as f64 >= DIVISION_SHARE * fill.largest as f64;
            }
        }
        fills
    }
}
