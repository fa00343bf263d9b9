//! Sources that are plain images: masks, shades of grey, drawn lines and painted maps.

mod coast;
pub(crate) mod colour;
mod heightmap;
pub(crate) mod outlines;
mod palette;

use std::sync::OnceLock;

use marchland_formats::{Data, Image};
use marchland_geo::{Grid, Projection, Raster, Row, Runs};
use marchland_package::Kind;
use marchland_recipe::tables::Role;
use marchland_recipe::{Error, Result};

pub(crate) use self::coast::Coast;
pub(crate) use self::colour::{Rgba, spelled};
use self::colour::{TRANSPARENT, opaque, paint_of, tone, unlikeness};
pub(crate) use self::heightmap::Heightmap;
pub(crate) use self::palette::{Palette, Swatch};
use super::open::Opened;

/// A pixel this near to a colour of the legend is that colour, and not a blend at an edge.
const SAME_COLOUR: u32 = 12 * 12;
/// A colour with this share of an image of lines is its paper.
const PAPER_SHARE: f64 = 0.08;
/// A colour this far from all in a legend is not a shade of any.
const OTHER_COLOUR: u32 = 60 * 60;
/// One pixel in this many may be a speck, which does not count towards a mask's range of tones.
const SPECK_RARITY: u64 = 2000;
/// A mask with a narrower range has one side only, which is light or dark.
const LEAST_CONTRAST: u8 = 40;
/// The metres at black and at white in a heightmap that has a sea level.
const HEIGHTMAP_RANGE: [f64; 2] = [-4000.0, 4000.0];
/// A shade must pass the sea level by this much, which is more than rounding and less than a step of 16 bits.
const SHADE_ROUNDING: f32 = 0.001;

#[derive(Debug)]
pub(crate) struct Picture {
    pub role: Role,
    image: Image,
    palette: OnceLock<Palette>,
    /// Where it lies on the globe. Without this it is drawn in the map's own projection, from edge to edge.
    pub bounds: Option<[f64; 4]>,
    pub is_on_grid: bool,
    /// Whether it shows only the lines round what it marks.
    is_outline: bool,
    /// What each of some colours means.
    pub legend: Vec<(String, [u8; 3])>,
    /// What black and white stand for.
    range: [f32; 2],
    /// In a heightmap, the lightest shade that is sea, from 0 to 255.
    sea_level: Option<f32>,
    /// Whether it is a source of `land` that gives the heights and depths too.
    pub has_relief: bool,
    /// Blames the source, in a message that is to be finished.
    blame: Error,
}

impl Picture {
    pub(super) fn of(opened: Opened, warnings: &mut Vec<String>) -> Result<Self> {
        let (source, role, scale) = (opened.source, opened.role, opened.scale());
        let usual_range = match role {
            Role::Land | Role::Elevation | Role::Depth if source.sea_level.is_some() => HEIGHTMAP_RANGE,
            _ if source.sea_level.is_some() => {
                return Err(opened.error("has a `sea_level`, which is for `land`, `elevation` and `depth`"));
            }
            Role::Elevation => [0.0, 4000.0],
            Role::Depth => [-6000.0, 0.0],
            Role::Density => [0.0, 100.0],
            Role::LandUse | Role::Suitability => [0.0, 1.0],
            Role::Land | Role::Lakes | Role::Glaciers | Role::Rivers | Role::Borders | Role::Units => [0.0; 2],
            Role::Climate | Role::Vegetation | Role::Terrain | Role::Ranges => [0.0; 2],
            _ => return Err(opened.error("must be shapes or a table, not an image")),
        };
        let blame = opened.error("");
        let Data::Image(image) = opened.data else { return Err(opened.error("must be an image")) };
        // A file of measurements knows its own range.
        let own_range = image.value_range().map(|ends| {
            let [black, white] = ends.map(f64::from);
            let zero = source.sea_level.map_or(0.0, |level| black + (white - black) * *level / 255.0);
            [black - zero, white - zero]
        });
        let legend = source.colours.iter().flat_map(|(name, all)| all.iter().map(|colour| (name.clone(), colour.0)));
        let mut picture = Self {
            role,
            image,
            palette: OnceLock::new(),
            bounds: source.bounds.map(|bounds| bounds.0),
            is_on_grid: source.on_grid,
            is_outline: source.outline,
            legend: legend.collect(),
            range: source
                .range
                .map_or(own_range.unwrap_or(usual_range), |range| range.map(|end| *end))
                .map(|end| (end * scale) as f32),
            sea_level: source.sea_level.map(|level| *level as f32),
            has_relief: role == Role::Land && source.sea_level.is_some(),
            blame,
        };
        picture.check()?;
        if role == Role::Land && picture.legend.is_empty() && picture.sea_level.is_none() && !source.outline {
            warnings.extend(picture.examine_land().map(|doubt| format!("{}: {doubt}", opened.name)));
        }
        picture.complete_legend();
        Ok(picture)
    }

    fn check(&self) -> Result<()> {
        let is_surface = |name: &String| ["land", "sea", "lake"].contains(&name.as_str());
        if self.size().iter().any(|&side| side < 2) {
            Err(self.error("is less than two pixels wide or high"))
        } else if self.legend.is_empty() && matches!(self.role, Role::Climate | Role::Vegetation | Role::Terrain) {
            let common: Vec<_> = self.palette().by_area().iter().take(8).map(|swatch| spelled(swatch.colour)).collect();
            let hint = format!("write `colours = {{ forest = \"{}\" }}`; it has {}", common[0], common.join(", "));
            Err(self.error("needs `colours` that say what its colours mean").hint(hint))
        } else if self.role == Role::Land && !self.legend.iter().all(|(name, _)| is_surface(name)) {
            Err(self.error("may have `colours` only for land, sea and lake"))
        } else if self.role == Role::Ranges
            && !self.legend.is_empty()
            && self.legend.iter().all(|(name, _)| name != "range")
        {
            Err(self.error("has `colours` without one for `range`").hint("write `colours = { range = \"#8b4513\" }`"))
        } else if self.is_outline && (self.sea_level.is_some() || !self.legend.is_empty()) {
            Err(self.error("is an `outline`, which takes no `colours` or `sea_level`"))
        } else if self.sea_level.is_some() && !self.legend.is_empty() {
            Err(self.error("has both `colours` and a `sea_level`").hint("keep the first for a mask, or the second"))
        } else if self.sea_level.is_some() && !(self.range[0] <= 0.0 && self.range[1] >= 0.0) {
            Err(self.error("has a `sea_level`, so its `range` must run from a depth to a height, as in [-4000, 4000]"))
        } else {
            Ok(())
        }
    }

    /// Finds the sea level of a heightmap, and says so. Of a mask, says if its light parts do not look like the land.
    fn examine_land(&mut self) -> Option<String> {
        if let Some(Heightmap { sea_level, .. }) = Heightmap::of(&self.image, self.palette()) {
            self.sea_level = Some(sea_level as f32);
            return Some(format!(
                "it is taken for a heightmap with its sea level at shade {sea_level} of 255; \
                 write `sea_level = {sea_level}`, or another, to have its heights too"
            ));
        }
        let (coast, middle) = (Coast::guess(self.palette()), self.middle_tone());
        let is_light = |swatch: &Swatch| tone(swatch.colour) > middle;
        let (swatch, kind) = coast.kinds.iter().find(|(swatch, kind)| is_light(swatch) != (*kind == Kind::Land))?;
        let (colour, legend) = (spelled(swatch.colour), coast.legend());
        let reading = if is_light(swatch) { "land, since it is light" } else { "water, since it is dark" };
        Some(format!("{colour} is read as {reading}, but looks like {kind}; if it is, write `colours = {legend}`"))
    }

    /// A mask's legend may name one side only. The colours that are clearly not of that side are then the other.
    fn complete_legend(&mut self) {
        let names = |wanted: &str| self.legend.iter().filter(|(name, _)| name == wanted).count();
        let other_side = match self.role {
            _ if self.legend.is_empty() => return,
            Role::Land if names("land") == 0 => "land",
            Role::Land if names("sea") == 0 => "sea",
            Role::Lakes if names("lake") == self.legend.len() => "",
            Role::Ranges if names("range") == self.legend.len() => "",
            Role::Glaciers if names("glacier") == self.legend.len() => "",
            _ => return,
        };
        let mut others = Vec::new();
        for Swatch { colour, .. } in coast::main_colours(self.palette()).swatches {
            if colour != TRANSPARENT && self.nearest(colour, |_| true).is_some_and(|(far, _)| far > OTHER_COLOUR) {
                others.push((other_side.to_owned(), [colour[0], colour[1], colour[2]]));
            }
        }
        self.legend.append(&mut others);
    }

    pub fn error(&self, what: &str) -> Error {
        let mut error = self.blame.clone();
        error.message += what;
        error
    }

    pub fn size(&self) -> [u32; 2] {
        [self.image.width as u32, self.image.height as u32]
    }

    /// The grid of the image's own pixels.
    pub fn own_grid(&self, map: &Grid) -> Grid {
        let on_globe = |bounds| Grid::covering(Projection::Equirectangular, bounds, self.size());
        self.bounds.map_or_else(|| map.resized(self.size()), on_globe)
    }

    pub fn palette(&self) -> &Palette {
        self.palette.get_or_init(|| Palette::of_image(&self.image))
    }

    /// Which pixels are light: above the sea level, or else above the middle of the image's tones, so that grey land
    /// on a black sea is land. Of an outline, which are within it.
    pub fn mask(&self) -> Runs<bool> {
        if self.is_outline {
            return outlines::enclosed(&self.lines());
        }
        if let Some(level) = self.sea_level {
            let is_dry = |grey: f32| 255.0 * grey > level + SHADE_ROUNDING;
            return Runs::from_fn(self.size(), |y| self.image.greys(y as usize).into_iter().map(is_dry).collect());
        }
        let middle = self.middle_tone();
        self.palette().painted(|swatch| tone(swatch.colour) > middle)
    }

    fn middle_tone(&self) -> u8 {
        let mut counts = [0; 256];
        for swatch in &self.palette().swatches {
            counts[usize::from(tone(swatch.colour))] += swatch.pixels;
        }
        let specks = counts.iter().sum::<u64>() / SPECK_RARITY;
        let is_past_specks = |counts: &[u64]| counts.iter().sum::<u64>() > specks;
        let darkest = (0..=u8::MAX).find(|&tone| is_past_specks(&counts[..=tone.into()])).unwrap_or(0);
        let lightest = (0..=u8::MAX).rfind(|&tone| is_past_specks(&counts[tone.into()..])).unwrap_or(0);
        if lightest.saturating_sub(darkest) < LEAST_CONTRAST { 127 } else { darkest.midpoint(lightest) }
    }

    /// Which pixels are drawn on the paper, whatever the colours of the two.
    pub fn lines(&self) -> Runs<bool> {
        let (palette, all) = (self.palette(), self.palette().by_area());
        let papers = &all[..all.partition_point(|swatch| palette.share(swatch.pixels) >= PAPER_SHARE).max(1)];
        let contrast = |swatch: &Swatch| papers.iter().map(|paper| unlikeness(swatch.colour, paper.colour)).min();
        let strongest = all.iter().filter_map(contrast).max().unwrap_or(0);
        palette.painted(|swatch| contrast(swatch) > Some((strongest / 8).max(SAME_COLOUR)))
    }

    /// Of the offered entries of the legend, how unlike a colour the nearest is, and its number from 1.
    fn nearest(&self, colour: Rgba, is_offered: impl Fn(u32) -> bool) -> Option<(u32, u32)> {
        let offered = (1..).zip(&self.legend).filter(|&(number, _)| is_offered(number));
        offered.map(|(number, (_, [r, g, b]))| (unlikeness(opaque(colour), [*r, *g, *b, u8::MAX]), number)).min()
    }

    /// For each pixel, the number of its colour in the legend, from 1, or 0 where it is transparent. A blend at an edge
    /// may resemble some third colour, so it chooses among those that are pure nearby.
    pub fn classes(&self) -> Runs<u32> {
        let palette = self.palette();
        let pure = palette.painted(|swatch| {
            let paint = paint_of(swatch.colour);
            let same = self.nearest(paint, |_| true).filter(|best| best.0 <= SAME_COLOUR).map(|best| best.1);
            match same {
                // Transparency counts as black, but black land is land.
                _ if paint == TRANSPARENT && self.role == Role::Land => Some(0),
                None if paint == TRANSPARENT => Some(0),
                same => same,
            }
        });
        Runs::from_fn(self.size(), |y| {
            let mut row = Row::default();
            for (xs, id, class) in palette.ids.row(y).zip(pure.row(y)) {
                let blended = || {
                    let rows = &pure.rows()[y.saturating_sub(2) as usize..(y as usize + 3).min(self.image.height)];
                    let around = rows.iter().flat_map(|row| row.within(xs.start.saturating_sub(2)..xs.end + 2));
                    let near: Vec<u32> = around.filter_map(|(_, class)| class).filter(|&class| class != 0).collect();
                    let is_edge = xs.len() < 3 && !near.is_empty();
                    let paint = paint_of(palette.swatch(id).colour);
                    self.nearest(paint, |number| !is_edge || near.contains(&number)).map_or(0, |best| best.1)
                };
                row.push(xs.end, class.unwrap_or_else(blended));
            }
            row
        })
    }

    /// What the mean of some shades, each from 0 to 1, stands for.
    fn measure(&self, sum: f32, count: f32) -> f32 {
        let [black, white] = self.range;
        let Some(level) = self.sea_level else { return black + (white - black) * sum / count };
        let shade = 255.0 * sum / count;
        if shade > level {
            white * (shade - level) / (255.0 - level)
        } else {
            black * (level - shade) / level.max(1e-3)
        }
    }

    /// What the shades of grey stand for, averaged down to at most `size`.
    pub fn measures(&self, size: [u32; 2]) -> Raster<f32> {
        let own = self.size();
        let size = [0, 1].map(|axis| size[axis].min(own[axis]));
        let covered = |axis: usize, i: u32| {
            let edge = |i: u32| (u64::from(i) * u64::from(own[axis]) / u64::from(size[axis])) as usize;
            edge(i)..edge(i + 1)
        };
        let columns: Vec<_> = (0..size[0]).map(|x| covered(0, x)).collect();
        Raster::from_rows(size, |y, row: &mut [f32]| {
            let (ys, mut sums) = (covered(1, y), vec![0.0; own[0] as usize]);
            for y in ys.clone() {
                for (sum, grey) in sums.iter_mut().zip(self.image.greys(y)) {
                    *sum += grey;
                }
            }
            for (cell, xs) in row.iter_mut().zip(&columns) {
                *cell = self.measure(sums[xs.clone()].iter().sum(), (xs.len() * ys.len()) as f32);
            }
        })
    }

    /// Whether its sea has a floor, unlike one that is plain black.
    pub fn has_depths(&self) -> bool {
        self.has_relief && self.sea_level > Some(0.0) && self.range[0] < 0.0
    }
}
