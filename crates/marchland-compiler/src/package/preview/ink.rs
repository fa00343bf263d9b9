//! The preview's ink: coasts, borders and rivers, measured at full size so that they come out smooth.

use std::borrow::Cow;
use std::ops::Range;

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Runs, parallel};
use marchland_package::{Kind, Location, Map};
use marchland_recipe::values::Colour;
use marchland_render::{Blend, OwnerColours, owner_colours};
use rustc_hash::FxHashSet;

use crate::cut::Board;
use crate::digest::Digest;
use crate::layers::Layers;

/// How much of a pixel each sort of line covers, where it runs straight through.
const COAST: f32 = 0.42;
const COUNTRY: f32 = 0.8;
const CLOSED: f32 = 2.6;
const REGION: f32 = 0.6;
const PROVINCE: f32 = 0.36;
const LOCATION: f32 = 0.14;
const SEA_PROVINCE: f32 = 0.13;
const SEA_LOCATION: f32 = 0.06;
const RIVER_PER_SIZE: f32 = 0.27;
/// Where the canvas is the grid, a river counts as so many sizes more, or the borders along it would hide it.
const RIVER_AT_FULL_SIZE: f32 = 1.3;
/// A board of so few regions has its lines this many times as strong, and its rivers as many times as faint.
const SMALL_BOARD_REGIONS: usize = 120;
const SMALL_BOARD: f32 = 1.7;

const OUTSIDE_FADING: f32 = 0.85;
const UNCLAIMED_FADING: f32 = 0.42;

/// A staircase of pixels is longer than its line.
const LINE_PER_STAIRCASE: f32 = 0.8;
/// Lines get half a step bolder for each so many pixels of a mean location's width, but no darker than this.
const PIXELS_PER_BOLDER: f64 = 5.0;
const MOST_BOLDENED: f32 = 0.62;

/// What covers one pixel of the canvas, each from 0 to about 1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Marks {
    pub land: f32,
    pub lake: f32,
    pub impassable: f32,
    pub fading: f32,
    pub off_map: f32,
    pub coast: f32,
    pub borders: f32,
    pub sea_borders: f32,
    pub rivers: f32,
    /// The colours of the owners, each weighted by its share, and the sum of those shares.
    pub tint: (Blend, f32),
}

#[derive(Debug, Clone, Copy, Default)]
struct Tile {
    /// None off the map.
    kind: Option<Kind>,
    is_impassable: bool,
    /// How much of its colour gives way to the paper's.
    fading: f32,
    has_closed_border: bool,
    /// Hashes of keys and names, which unlike ids stay the same from build to build.
    key: u64,
    province: u64,
    owner: u64,
    tint: Option<Blend>,
}

pub(super) struct Ink<'a> {
    ids: Cow<'a, Runs<u32>>,
    canvas: &'a Grid,
    /// By id.
    tiles: Vec<Tile>,
    /// The ends of the closed borders.
    closed: FxHashSet<[u32; 2]>,
    /// A hash of each tile.
    looks: Vec<HashRng>,
    /// For each row of the canvas, the columns that rivers pass and their sizes.
    rivers: Vec<Vec<(u32, u8)>>,
    /// Pixels of the grid to one of the canvas.
    factor: u32,
    /// Whether each location is as large as a province of others.
    is_coarse: bool,
    is_small_board: bool,
    /// How many times as strong the lesser borders are drawn, where locations are large enough to bear it.
    boldness: f32,
}

impl<'a> Ink<'a> {
    /// Each owner's land is tinted from `palette`, unless that is empty.
    pub fn new(map: &Map, board: &'a Board, layers: &Layers, canvas: &'a Grid, palette: &[Colour]) -> Self {
        let number = |text: &str| HashRng::new(0, text).bits() >> 1;
        let is_coarse = !board.is_fine_grained();
        let palette: Vec<_> = palette.iter().map(|colour| colour.0).collect();
        let colours = (!palette.is_empty()).then(|| owner_colours(map, &palette));
        let mut tiles = vec![Tile::default()];
        tiles.extend(parallel::each(&map.locations, |location| {
            let province = if is_coarse { &location.key } else { &location.parent };
            Tile {
                kind: Some(location.kind),
                is_impassable: location.is_land() && !location.is_passable() && !location.is_outside(),
                has_closed_border: false,
                key: number(&location.key),
                province: number(province),
                owner: number(colours.as_ref().map_or(&location.owner, |colours| colours.holder(location))),
                tint: colours.as_ref().and_then(|colours| colours.tint(location, province)),
                fading: fading(location, colours.as_ref().filter(|_| map.manifest.is_political)),
            }
        }));
        let closed = map.edges.iter().filter(|edge| edge.is_closed()).map(|edge| [edge.a, edge.b]);
        for [a, b] in closed.clone().flat_map(|[a, b]| [[a, b], [b, a]]) {
            let other = number(&map.locations[b as usize - 1].key);
            let tile = &mut tiles[a as usize];
            // Its look must tell which of its borders are closed.
            (tile.has_closed_border, tile.key) = (true, tile.key.wrapping_add(other));
        }

        // A board may have no locations for the sea, and then none for land that it leaves out.
        let first_blank = tiles.len() as u32;
        tiles.extend([Kind::Land, Kind::Sea, Kind::Lake].map(|kind| Tile {
            kind: Some(kind),
            owner: u64::MAX,
            ..Tile::default()
        }));
        let with_blanks =
            |id: u32, kind: Option<Kind>| kind.filter(|_| id == 0).map_or(id, |kind| first_blank + kind as u32);
        let ids = match board.has_water_locations() {
            true => Cow::Borrowed(&**board.image()),
            false => Cow::Owned(board.image().zip(&layers.surface, with_blanks)),
        };
        let factor = layers.grid.width.div_ceil(canvas.width).max(layers.grid.height.div_ceil(canvas.height));
        let mut rivers = vec![Vec::new(); canvas.height as usize];
        for river in &layers.rivers {
            river.pixels.iter().for_each(|&[x, y]| rivers[(y / factor) as usize].push((x / factor, river.size)));
        }
        let land: Vec<_> = board.plots().ids().filter(|&id| board.plot(id).is_land()).collect();
        let pixels: f64 = land.iter().map(|&id| board.extent(id).pixels as f64).sum();
        let width = (pixels / land.len().max(1) as f64).sqrt() / f64::from(factor);
        let boldness = if is_coarse { 1.0 } else { ((width / PIXELS_PER_BOLDER).floor() as f32 / 2.0).clamp(1.0, 2.0) };
        Self {
            looks: tiles.iter().map(Tile::look).collect(),
            closed: closed.collect(),
            ids,
            canvas,
            tiles,
            rivers,
            factor,
            is_coarse,
            is_small_board: is_coarse && land.len() <= SMALL_BOARD_REGIONS,
            boldness,
        }
    }

    /// A digest of all that the marks of some rows depend on, apart from the layers.
    pub fn digest(&self, rows: Range<u32>) -> Digest {
        let mut words = vec![self.boldness.to_bits().into(), self.is_coarse.into(), self.is_small_board.into()];
        for y in rows.start * self.factor..(rows.end * self.factor + 1).min(self.ids.size()[1]) {
            words.extend(self.ids.row(y).iter().map(|(xs, id)| self.looks[id as usize].with(xs.end.into()).bits()));
        }
        Digest::of(&words)
    }

    pub fn row(&self, y: u32) -> Vec<Marks> {
        let (ids, factor) = (&self.ids, self.factor);
        let mut marks = vec![Marks::default(); self.canvas.width as usize];
        let (side, height) = (1.0 / factor as f32, ids.size()[1]);
        for y in (y * factor..(y + 1) * factor).map(|y| y.min(height - 1)) {
            let mut left = None;
            for (xs, id) in ids.row(y).iter() {
                let tile = self.tiles[id as usize];
                if tile.kind != Some(Kind::Sea) {
                    self.spread(&mut marks, xs.clone(), |marks, pixels| tile.cover(marks, pixels * side * side));
                }
                if let Some(left) = left.replace(id) {
                    self.line(&mut marks[(xs.start / factor) as usize], [left, id], side);
                }
            }
            for (xs, a, b) in ids.row(y).zip(ids.row((y + 1).min(height - 1))).filter(|(_, a, b)| a != b) {
                self.spread(&mut marks, xs, |marks, pixels| self.line(marks, [a, b], pixels * side));
            }
        }
        let river = if self.is_small_board { RIVER_PER_SIZE / SMALL_BOARD } else { RIVER_PER_SIZE };
        for &(x, size) in &self.rivers[y as usize] {
            let strength = f32::from(size) + if factor == 1 { RIVER_AT_FULL_SIZE } else { 0.0 };
            marks[x as usize].rivers += strength * river * side;
        }
        marks
    }

    /// Visits the canvas pixels under some columns of the grid, with how many columns each has.
    #[inline]
    fn spread(&self, marks: &mut [Marks], xs: Range<u32>, mut visit: impl FnMut(&mut Marks, f32)) {
        let (first, last) = (xs.start / self.factor, (xs.end - 1) / self.factor);
        match &mut marks[first as usize..=last as usize] {
            [left, between @ .., right] => {
                visit(left, ((first + 1) * self.factor - xs.start) as f32);
                between.iter_mut().for_each(|marks| visit(marks, self.factor as f32));
                visit(right, (xs.end - last * self.factor) as f32);
            }
            only => visit(&mut only[0], (xs.end - xs.start) as f32),
        }
    }

    #[inline]
    fn line(&self, marks: &mut Marks, ids: [u32; 2], length: f32) {
        let (a, b) = (&self.tiles[ids[0] as usize], &self.tiles[ids[1] as usize]);
        let (mark, weight) = match [a.kind == Some(Kind::Land), b.kind == Some(Kind::Land)] {
            [true, true] if a.owner.max(b.owner) == u64::MAX => (&mut marks.borders, PROVINCE),
            [true, true] if a.has_closed_border && self.closed.contains(&[ids[0].min(ids[1]), ids[0].max(ids[1])]) => {
                (&mut marks.borders, CLOSED)
            }
            [true, true] if a.owner != b.owner => (&mut marks.borders, COUNTRY),
            [true, true] if self.is_coarse => (&mut marks.borders, REGION),
            [true, true] if a.province != b.province || a.is_impassable != b.is_impassable => {
                (&mut marks.borders, PROVINCE)
            }
            [true, true] => (&mut marks.borders, LOCATION),
            [false, false] if a.province != b.province => (&mut marks.sea_borders, SEA_PROVINCE),
            [false, false] => (&mut marks.sea_borders, SEA_LOCATION),
            _ => (&mut marks.coast, COAST),
        };
        let weight = if self.is_small_board { weight * SMALL_BOARD } else { weight };
        *mark += LINE_PER_STAIRCASE * (weight * self.boldness).min(weight.max(MOST_BOLDENED)) * length;
    }
}

/// What is not played on fades, and so does nobody's land where factions are to stand out.
fn fading(location: &Location, colours: Option<&OwnerColours>) -> f32 {
    match colours.filter(|_| location.is_land()) {
        _ if location.is_outside() => OUTSIDE_FADING,
        Some(colours) if colours.of_location(location).is_none() => UNCLAIMED_FADING,
        _ => 0.0,
    }
}

impl Tile {
    fn look(&self) -> HashRng {
        let tint = self.tint.into_iter().flatten().map(|channel| channel.to_bits().into());
        let own = [
            self.kind.map_or(0, |kind| 1 + kind as u64),
            self.is_impassable.into(),
            self.fading.to_bits().into(),
            self.key,
            self.province,
            self.owner,
        ];
        own.into_iter().chain(tint).fold(HashRng::new(0, ""), HashRng::with)
    }

    #[inline]
    fn cover(&self, marks: &mut Marks, share: f32) {
        match self.kind {
            None => marks.off_map += share,
            Some(Kind::Land) => marks.land += share,
            Some(_) => marks.lake += share,
        }
        if let Some(tint) = self.tint {
            marks.tint = ([0, 1, 2].map(|channel| marks.tint.0[channel] + share * tint[channel]), marks.tint.1 + share);
        }
        marks.impassable += if self.is_impassable { share } else { 0.0 };
        marks.fading += self.fading * share;
    }
}
