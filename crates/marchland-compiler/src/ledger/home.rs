//! The point that a key belongs to.

use std::fmt;
use std::hash::{Hash, Hasher};

use marchland_geo::{Grid, Pixel, Point, Runs};
use marchland_recipe::values::hash_bits;

use crate::tally::rounded;

/// On another grid, a home on a shore may lie this many pixels out in the water.
const SHORE_PIXELS: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Home {
    pub(super) point: Point,
    /// On a flat grid, the width of the image in which the point lies.
    pub(super) width: Option<u32>,
}

impl Home {
    /// At a pixel of `raster`, which is `image` or a finer grid of the same map, with no more digits than it takes.
    pub fn at(pixel: Pixel, raster: &Grid, image: &Grid) -> Self {
        let centre = raster.centre(pixel);
        let mut roundings = (2..12).map(|digits| centre.map(|axis| rounded(axis, digits)));
        let point = roundings.find(|&point| raster.pixel_at(point) == Some(pixel)).unwrap_or(centre);
        Self { point, width: Self::width_of(image) }
    }

    /// The width that a flat grid's points go by.
    pub fn width_of(image: &Grid) -> Option<u32> {
        image.projection().is_none().then_some(image.width)
    }

    /// None if one of the two is flat and the other is not.
    pub fn point(self, image: &Grid) -> Option<Point> {
        match (self.width, Self::width_of(image)) {
            (None, None) => Some(self.point),
            (Some(old), Some(new)) => Some(self.point.map(|axis| axis * (f64::from(new) / f64::from(old)))),
            _ => None,
        }
    }

    pub fn pixel(self, image: &Grid) -> Option<Pixel> {
        image.pixel_at(self.point(image)?)
    }

    /// Its pixel of a raster of labels, or one beside that, if it has a label that `suits`.
    pub fn pixel_among(
        self,
        (raster, labels): (&Grid, &Runs<u32>),
        image: &Grid,
        suits: impl Fn(u32) -> bool,
    ) -> Option<Pixel> {
        let pixel = raster.pixel_at(self.point(image)?)?;
        labels.nearest(raster, pixel, SHORE_PIXELS, |label| label != 0 && suits(label))
    }

    /// Reads what `Display` writes, or two plain numbers.
    pub(super) fn parse(text: &str, width: Option<u32>) -> Option<Self> {
        let number = |word: &str| {
            let sign = if word.ends_with(['W', 'S']) { -1.0 } else { 1.0 };
            let size: f64 = word.trim_end_matches(['E', 'W', 'N', 'S']).parse().ok()?;
            size.is_finite().then_some(sign * size + 0.0)
        };
        let (x, y) = text.trim().split_once(' ')?;
        Some(Self { point: [number(x)?, number(y.trim())?], width })
    }
}

/// On the globe it has letters for signs, since a spreadsheet takes a cell that starts with a minus for a formula.
impl fmt::Display for Home {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [x, y] = self.point;
        if self.width.is_some() {
            return write!(formatter, "{x} {y}");
        }
        let (east, north) = (if x < 0.0 { 'W' } else { 'E' }, if y < 0.0 { 'S' } else { 'N' });
        write!(formatter, "{}{east} {}{north}", x.abs(), y.abs())
    }
}

impl Hash for Home {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_bits(self.point, state);
        self.width.hash(state);
    }
}
