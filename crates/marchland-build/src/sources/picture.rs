//! Sources that are plain images: masks, shades of grey, drawn lines and painted maps.

use marchland_formats::{Data, Image};
use marchland_geo::{Grid, Projection, Raster, Runs};
use rustc_hash::FxHashMap;

use super::Role;
use super::open::Opened;
use crate::error::{Error, Result};

/// Red, green, blue and opacity.
pub(crate) type Rgba = [u8; 4];

/// A pixel this near to a colour of the legend is that colour, and not a blend at an edge.
const SAME_COLOUR: u32 = 12 * 12;
/// A colour with this share of an image of lines is its paper.
const PAPER_SHARE: f64 = 0.08;

#[derive(Debug)]
pub(crate) struct Picture {
    pub role: Role,
    image: Image,
    /// Where it lies on the globe. Without this it is drawn in the map's own projection, from edge to edge.
    pub bounds: Option<[f64; 4]>,
    pub is_on_grid: bool,
    /// What each of some colours means.
    pub legend: Vec<(String, [u8; 3])>,
    /// What black and white stand for.
    range: [f32; 2],
    /// Blames the source, in a message that is to be finished.
    blame: Error,
}

impl Picture {
    pub(super) fn of(opened: Opened) -> Result<Self> {
        let (source, role, scale) = (opened.source, opened.role, opened.scale());
        let usual_range = match role {
            Role::Elevation => [0.0, 4000.0],
            Role::Depth => [-6000.0, 0.0],
            Role::Density => [0.0, 100.0],
            Role::LandUse | Role::Suitability => [0.0, 1.0],
            Role::Land | Role::Lakes | Role::Glaciers | Role::Rivers | Role::Borders | Role::Units => [0.0; 2],
            Role::Climate | Role::Vegetation | Role::Terrain => [0.0; 2],
            _ => return Err(opened.error("must be shapes or a table, not an image")),
        };
        let blame = opened.error("");
        let Data::Image(image) = opened.data else { return Err(opened.error("must be an image")) };
        let legend = source.colours.iter().flat_map(|(name, all)| all.iter().map(|colour| (name.clone(), colour.0)));
        let picture = Self {
            role,
            image,
            bounds: source.bounds.map(|bounds| bounds.0),
            is_on_grid: source.on_grid,
            legend: legend.collect(),
            range: source.range.map_or(usual_range, |range| range.map(|end| *end)).map(|end| (end * scale) as f32),
            blame,
        };
        picture.check().map(|()| picture)
    }

    fn check(&self) -> Result<()> {
        let is_surface = |name: &String| ["land", "sea", "lake"].contains(&name.as_str());
        if self.size().iter().any(|&side| side < 2) {
            Err(self.error("is less than two pixels wide or high"))
        } else if self.legend.is_empty() && matches!(self.role, Role::Climate | Role::Vegetation | Role::Terrain) {
            let common: Vec<_> = self.census().iter().take(8).map(|&(colour, _)| spelled(colour)).collect();
            let hint = format!("write `colours = {{ forest = \"{}\" }}`; it has {}", common[0], common.join(", "));
            Err(self.error("needs `colours` that say what its colours mean").hint(hint))
        } else if self.role == Role::Land && !self.legend.iter().all(|(name, _)| is_surface(name)) {
            Err(self.error("may have `colours` only for land, sea and lake"))
        } else {
            Ok(())
        }
    }

    pub fn error(&self, what: &str) -> Error {
        Error { message: self.blame.message.clone() + what, ..self.blame.clone() }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.image.width as u32, self.image.height as u32]
    }

    /// The grid of the image's own pixels.
    pub fn own_grid(&self, map: &Grid) -> Grid {
        let on_globe = |bounds| Grid::covering(Projection::Equirectangular, bounds, self.size());
        self.bounds.map_or_else(|| map.resized(self.size()), on_globe)
    }

    /// The image as runs of equal colour.
    pub fn colours(&self) -> Runs<Rgba> {
        colours_of(&self.image)
    }

    fn census(&self) -> Vec<(Rgba, u64)> {
        census(&self.colours())
    }

    /// Which pixels are light: above the middle of the image's tones, so that grey land on a black sea is land.
    pub fn mask(&self) -> Runs<bool> {
        let tones = self.colours().map(tone);
        let mut counts = [0; 256];
        tones.iter().for_each(|(_, xs, tone)| counts[usize::from(tone)] += xs.len());
        let specks = self.image.width * self.image.height / 2000;
        let first_common = |order: &mut dyn Iterator<Item = usize>| {
            let running = order.scan(0, |passed, tone| {
                *passed += counts[tone];
                Some((tone, *passed))
            });
            running.into_iter().find(|&(_, passed)| passed > specks).map_or(0, |(tone, _)| tone)
        };
        let (darkest, lightest) = (first_common(&mut (0..256)), first_common(&mut (0..256).rev()));
        let middle = if lightest < darkest + 40 { 127 } else { (darkest + lightest) / 2 };
        tones.map(|tone| usize::from(tone) > middle)
    }

    /// Which pixels are drawn on the paper, whatever the colours of the two.
    pub fn lines(&self) -> Runs<bool> {
        let colours = self.colours();
        let (all, least) = (census(&colours), PAPER_SHARE * (self.image.width * self.image.height) as f64);
        let papers = &all[..all.partition_point(|&(_, count)| count as f64 >= least).max(1)];
        let contrast = |colour: Rgba| papers.iter().map(|&(paper, _)| unlikeness(colour, paper)).min().unwrap_or(0);
        let strongest = all.iter().map(|&(colour, _)| contrast(colour)).max().unwrap_or(0);
        colours.map(|colour| contrast(colour) > (strongest / 8).max(SAME_COLOUR))
    }

    /// For each pixel, the number of its colour in the legend, from 1. A blend at an edge may resemble some third
    /// colour, so it chooses among those that are pure nearby.
    pub fn classes(&self) -> Runs<u32> {
        let entries = || (1..).zip(&self.legend).map(|(number, (_, [r, g, b]))| (number, [*r, *g, *b, u8::MAX]));
        let nearest = |[red, green, blue, _]: Rgba, is_offered: &dyn Fn(u32) -> bool| {
            let offered = entries().filter(|&(number, _)| is_offered(number));
            offered.map(|(number, own)| (unlikeness([red, green, blue, u8::MAX], own), number)).min()
        };
        let colours = self.colours();
        let pure =
            colours.map(|colour| nearest(colour, &|_| true).filter(|best| best.0 <= SAME_COLOUR).map(|best| best.1));
        Runs::from_fn(self.size(), |y| {
            let mut row = marchland_geo::Row::default();
            for (xs, colour, class) in colours.row(y).zip(pure.row(y)) {
                let blended = || {
                    let rows = &pure.rows()[y.saturating_sub(2) as usize..(y as usize + 3).min(self.image.height)];
                    let around = rows.iter().flat_map(|row| row.within(xs.start.saturating_sub(2)..xs.end + 2));
                    let near: Vec<u32> = around.filter_map(|(_, class)| class).collect();
                    let is_edge = xs.len() < 3 && !near.is_empty();
                    nearest(colour, &|number| !is_edge || near.contains(&number)).map_or(0, |best| best.1)
                };
                row.push(xs.end, class.unwrap_or_else(blended));
            }
            row
        })
    }

    /// What the shades of grey stand for, averaged down to at most `size`.
    pub fn measures(&self, size: [u32; 2]) -> Raster<f32> {
        let ([black, white], own) = (self.range, self.size());
        let size = [0, 1].map(|axis| size[axis].min(own[axis]));
        let covered = |axis: usize, i: u32| {
            let edge = |i: u32| (u64::from(i) * u64::from(own[axis]) / u64::from(size[axis])) as usize;
            edge(i)..edge(i + 1)
        };
        let columns: Vec<_> = (0..size[0]).map(|x| covered(0, x)).collect();
        Raster::from_rows(size, |y, row: &mut [f32]| {
            let (ys, mut sums) = (covered(1, y), vec![0.0; own[0] as usize]);
            ys.clone().for_each(|y| sums.iter_mut().zip(self.image.greys(y)).for_each(|(sum, grey)| *sum += grey));
            for (cell, xs) in row.iter_mut().zip(&columns) {
                *cell = black + (white - black) * sums[xs.clone()].iter().sum::<f32>() / (xs.len() * ys.len()) as f32;
            }
        })
    }
}

pub(crate) fn colours_of(image: &Image) -> Runs<Rgba> {
    Runs::from_fn([image.width as u32, image.height as u32], |y| image.row(y as usize).into_iter().collect())
}

/// Each colour and its number of pixels, from the commonest down.
pub(crate) fn census(colours: &Runs<Rgba>) -> Vec<(Rgba, u64)> {
    let mut counts = FxHashMap::<Rgba, u64>::default();
    colours.iter().for_each(|(_, xs, colour)| *counts.entry(colour).or_default() += xs.len() as u64);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    counts
}

/// A colour as a recipe writes it.
pub(crate) fn spelled([red, green, blue, _]: Rgba) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(crate) fn tone([red, green, blue, _]: Rgba) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000) as u8
}

fn unlikeness(a: Rgba, b: Rgba) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
