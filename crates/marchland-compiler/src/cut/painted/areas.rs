//! The areas of a painted image, once its outlines and faded edges have gone to the nearest.

use marchland_geo::{Pieces, Pixel, Runs, contacts, extents};

use crate::layers::pictures::filled;
use crate::sources::picture::colour::Rgba;
use crate::sources::picture::{Palette, outlines};

/// A smaller area between outlines is a pocket where they meet, or a chance blend.
const LEAST_PIXELS: u64 = 12;
/// With less of the image in areas than this, it is no painted map.
const LEAST_SHARE: f64 = 0.25;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Area {
    pub colour: Rgba,
    pub pixels: u64,
    /// The sides that its pixels have on the image's edge.
    pub on_edge: u64,
    pub middle: Pixel,
}

#[derive(Debug)]
pub(super) struct Areas {
    /// Each pixel's index in the list.
    pub ids: Runs<u32>,
    /// The first is a blank.
    pub list: Vec<Area>,
    /// The areas that touch.
    pub borders: Vec<[usize; 2]>,
}

impl Areas {
    /// An area for each colour or, `in_pieces`, for each connected part of one. Nothing if little is left of the image.
    pub fn of(palette: &Palette, lines: &[Rgba], in_pieces: bool, is_province: impl Fn(Rgba) -> bool) -> Option<Self> {
        let grid = palette.grid();
        let mut labels = match lines {
            [] => palette.painted(|swatch| if swatch.is_fringe() { 0 } else { swatch.id }),
            _ => outlines::without(palette, lines, &is_province),
        };
        let mut colours = vec![Rgba::default()];
        if in_pieces {
            let pieces = Pieces::of(&labels, &grid);
            let mut numbers = vec![0; pieces.list.len()];
            for (number, piece) in numbers.iter_mut().zip(&pieces.list).filter(|(_, piece)| piece.value != 0) {
                let swatch = palette.swatch(piece.value);
                let is_meant = is_province(swatch.colour) && 2 * piece.pixels > swatch.pixels;
                if piece.pixels >= LEAST_PIXELS || is_meant {
                    *number = colours.len() as u32;
                    colours.push(swatch.colour);
                }
            }
            labels = pieces.painted(&numbers);
        } else {
            colours.extend(palette.swatches.iter().map(|swatch| swatch.colour));
        }
        let covered: usize = labels.iter().filter(|&(_, _, label)| label != 0).map(|(_, xs, _)| xs.len()).sum();
        if palette.share(covered as u64) < LEAST_SHARE {
            return None;
        }

        let ids = filled(&labels, &Runs::filled(grid.size(), true), grid.width.max(grid.height), &grid);
        let mut list = Vec::with_capacity(colours.len());
        for (extent, colour) in extents(&ids, colours.len(), &grid).into_iter().zip(colours) {
            list.push(Area { colour, pixels: extent.pixels, on_edge: 0, middle: extent.middle });
        }
        for (y, xs, id) in ids.iter() {
            let faces = u64::from(y == 0) + u64::from(y + 1 == grid.height);
            let ends = u64::from(xs.start == 0) + u64::from(xs.end == grid.width);
            list[id as usize].on_edge += faces * xs.len() as u64 + ends;
        }
        let borders = contacts(&ids, &grid).iter().map(|contact| [contact.a as usize, contact.b as usize]).collect();
        Some(Self { ids, list, borders })
    }

    /// The indices of those that have pixels.
    pub fn indices(&self) -> impl Iterator<Item = usize> + Clone {
        (1..self.list.len()).filter(|&index| self.list[index].pixels > 0)
    }

    /// For each area, whether it touches another that is `alike`.
    pub fn have_neighbours(&self, are_alike: impl Fn(usize, usize) -> bool) -> Vec<bool> {
        let mut has_neighbour = vec![false; self.list.len()];
        for &[a, b] in self.borders.iter().filter(|&&[a, b]| are_alike(a, b)) {
            has_neighbour[a] = true;
            has_neighbour[b] = true;
        }
        has_neighbour
    }

    /// The pixels of a usual one among some areas. Islands, which may be many and tiny, count only if all are such.
    pub fn usual_pixels(&self, is_counted: impl Fn(usize) -> bool) -> u64 {
        let has_neighbour = self.have_neighbours(|a, b| is_counted(a) && is_counted(b));
        let are_all_islands = !has_neighbour.contains(&true);
        let counted = self.indices().filter(|&index| is_counted(index) && (has_neighbour[index] || are_all_islands));
        let mut sizes: Vec<u64> = counted.map(|index| self.list[index].pixels).collect();
        sizes.sort_unstable();
        sizes.get(sizes.len() / 2).copied().unwrap_or(0)
    }
}
