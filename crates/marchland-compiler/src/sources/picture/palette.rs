//! An image's colours, numbered and measured.

use std::cmp::Reverse;

use marchland_formats::Image;
use marchland_geo::{Grid, Pieces, Runs};

use super::colour::Rgba;

/// Colours with no solid patch are stray pixels. Past the solid ones and this many more, they are blurred edges.
const MAX_STRAYS: usize = 8;
/// A colour lies in one place if its largest piece has this share of it.
const ONE_PLACE_SHARE: f64 = 0.7;

/// An image as the numbers of its colours.
#[derive(Debug)]
pub(crate) struct Palette {
    /// The number of each pixel's colour, from 1.
    pub ids: Runs<u32>,
    /// In order of their colours.
    pub swatches: Vec<Swatch>,
}

/// One colour of an image.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Swatch {
    pub id: u32,
    pub colour: Rgba,
    pub pixels: u64,
    /// The sides that its pixels share with other colours.
    pub perimeter: u64,
    /// The sides that they have on the image's edge.
    pub on_edge: u64,
    /// The side of the largest square that it fills, up to 3.
    block: u8,
}

impl Swatch {
    /// Whether it fills an area somewhere, unlike a thin line or a blend at an edge.
    pub fn is_solid(&self) -> bool {
        self.block >= 3
    }

    /// Whether it is where paint fades into a transparent background.
    pub fn is_fringe(&self) -> bool {
        (1..u8::MAX).contains(&self.colour[3]) && !self.is_solid()
    }

    /// How many pixels wide its parts are, on average.
    pub fn width(&self) -> f64 {
        2.0 * self.pixels as f64 / self.perimeter.max(1) as f64
    }
}

impl Palette {
    pub fn of_image(image: &Image) -> Self {
        let size = [image.width as u32, image.height as u32];
        Self::of(&Runs::from_fn(size, |y| image.row(y as usize).into_iter().collect()))
    }

    pub fn of(image: &Runs<Rgba>) -> Self {
        let (colours, ids) = image.numbered();
        let swatches = (1..).zip(colours).map(|(id, colour)| Swatch { id, colour, block: 1, ..Swatch::default() });
        let mut palette = Self { ids, swatches: swatches.collect() };
        palette.measure_rows();
        palette.measure_between_rows();
        palette
    }

    fn measure_rows(&mut self) {
        let [width, height] = self.ids.size();
        for (y, xs, id) in self.ids.iter() {
            let swatch = &mut self.swatches[id as usize - 1];
            let ends_on_edge = u64::from(xs.start == 0) + u64::from(xs.end == width);
            let faces_on_edge = u64::from(y == 0) + u64::from(y + 1 == height);
            swatch.pixels += xs.len() as u64;
            swatch.perimeter += 2 - ends_on_edge;
            swatch.on_edge += ends_on_edge + faces_on_edge * xs.len() as u64;
        }
    }

    fn measure_between_rows(&mut self) {
        let rows = self.ids.rows();
        for (y, pair) in rows.windows(2).enumerate() {
            for (xs, above, below) in pair[0].zip(&pair[1]) {
                if above != below {
                    self.swatches[above as usize - 1].perimeter += xs.len() as u64;
                    self.swatches[below as usize - 1].perimeter += xs.len() as u64;
                    continue;
                }
                let swatch = &mut self.swatches[above as usize - 1];
                if xs.len() >= 2 && !swatch.is_solid() {
                    let mut third = rows.get(y + 2).into_iter().flat_map(|row| row.within(xs.clone()));
                    swatch.block = if third.any(|(xs, id)| id == above && xs.len() >= 3) { 3 } else { 2 };
                }
            }
        }
    }

    pub fn swatch(&self, id: u32) -> &Swatch {
        &self.swatches[id as usize - 1]
    }

    pub fn find(&self, colour: Rgba) -> Option<&Swatch> {
        let index = self.swatches.binary_search_by_key(&colour, |swatch| swatch.colour).ok()?;
        Some(&self.swatches[index])
    }

    /// The colours from the commonest down.
    pub fn by_area(&self) -> Vec<Swatch> {
        let mut swatches = self.swatches.clone();
        swatches.sort_by_key(|swatch| Reverse(swatch.pixels));
        swatches
    }

    /// An image in which each colour has a value.
    pub fn painted<T: Copy + PartialEq + Send + Sync>(&self, value_of: impl FnMut(&Swatch) -> T) -> Runs<T> {
        let values: Vec<T> = self.swatches.iter().map(value_of).collect();
        self.ids.map(|id| values[id as usize - 1])
    }

    /// A grid of the image's own pixels, each a kilometre wide.
    pub fn grid(&self) -> Grid {
        Grid::flat(self.ids.size(), 1.0, false)
    }

    /// What share of the image some pixels are.
    pub fn share(&self, pixels: u64) -> f64 {
        let [width, height] = self.ids.size().map(f64::from);
        pixels as f64 / (width * height)
    }

    /// What share of the image's edge some sides of pixels are.
    pub fn edge_share(&self, sides: u64) -> f64 {
        let [width, height] = self.ids.size().map(f64::from);
        sides as f64 / (2.0 * (width + height))
    }

    /// Whether most colours have no block of two by two pixels anywhere, as after anti-aliasing or JPEG.
    pub fn is_blurred(&self, is_vouched_for: impl Fn(Rgba) -> bool) -> bool {
        let (mut patches, mut strays) = (0, 0);
        for swatch in self.swatches.iter().filter(|swatch| !swatch.is_fringe()) {
            if swatch.block >= 2 || is_vouched_for(swatch.colour) {
                patches += 1;
            } else {
                strays += 1;
            }
        }
        strays > patches + MAX_STRAYS
    }

    /// The share of the solid colours that lie in one place each, as provinces do and kinds of ground do not.
    pub fn share_in_one_place(&self) -> f64 {
        let solid = self.painted(|swatch| if swatch.is_solid() { swatch.id } else { 0 });
        let mut largest = vec![0; self.swatches.len() + 1];
        for piece in Pieces::of(&solid, &self.grid()).list {
            largest[piece.value as usize] = largest[piece.value as usize].max(piece.pixels);
        }
        let solid = || self.swatches.iter().filter(|swatch| swatch.is_solid());
        let is_in_one_place =
            |swatch: &&Swatch| largest[swatch.id as usize] as f64 >= ONE_PLACE_SHARE * swatch.pixels as f64;
        solid().filter(is_in_one_place).count() as f64 / solid().count().max(1) as f64
    }
}
