//! A package's own picture, with hand work brought into it.
//!
//! A package does not hold the layers that its backdrop was painted from, so it cannot be painted anew. It is painted
//! roughly, before and after the hand work, and the difference is added to the picture.

use std::ops::Range;

use marchland_geo::Raster;
use marchland_package::image::{self, Layout};
use marchland_package::{File, Map, Package, Road};
use marchland_recipe::Result;
use marchland_recipe::tables::PreviewSettings;
use marchland_render::Blend;

use super::backdrop::Backdrop;
use super::colour;
use super::ink::Ink;
use super::overlay::Overlay;
use crate::cut::Board;
use crate::layers::Layers;
use crate::memo::Parts;
use crate::sources::package::damaged;

/// One of a package's pictures.
pub(crate) struct Original {
    file: File,
    pixels: Raster<[u8; 3]>,
    /// Pixels of the grid to one of the picture.
    factor: u32,
}

/// A map's tables and its board.
pub(crate) struct Edition<'a> {
    pub map: &'a Map,
    pub board: &'a Board,
    /// None for a package of version 0.1.0, whose pictures have no overlay.
    pub roads: Option<&'a [Road]>,
}

impl Original {
    pub fn read(package: &Package, name: &str) -> Result<Self> {
        let file = package.load(name).map_err(damaged)?;
        let pixels = image::decode_colours(file.bytes()).map_err(|cause| damaged(format!("{name}: {cause}")))?;
        let size = package.grid.size();
        let fits = |factor: &u32| size.map(|side| side.div_ceil(*factor)) == pixels.size();
        let factor = (1..=size[0].max(size[1])).find(fits);
        let factor = factor.ok_or_else(|| damaged(format!("{name} has another shape than the map")))?;
        Ok(Self { file, pixels, factor })
    }

    /// `is_political` is for each of the `editions`. `bands` must belong to this picture, the layers and the settings.
    pub fn retouched(
        &self,
        editions: [&Edition; 2],
        layers: &Layers,
        is_political: [bool; 2],
        settings: &PreviewSettings,
        bands: &Parts,
    ) -> File {
        let canvas = layers.grid.coarsened(self.factor);
        let [before, after] = [0, 1].map(|side| {
            let (Edition { map, board, roads }, is_political) = (editions[side], is_political[side]);
            let ink = Ink::new(map, board, layers, &canvas, if is_political { &settings.owners[..] } else { &[] });
            let overlay = |roads| Overlay::new(map, roads, board, &canvas, is_political, settings);
            (ink, roads.map_or_else(|| Overlay::blank(&canvas), overlay))
        });
        let digest =
            |(ink, overlay): &(Ink, Overlay), rows: Range<u32>| (ink.digest(rows.clone()), overlay.digest(rows));
        if digest(&before, 0..canvas.height) == digest(&after, 0..canvas.height) {
            return self.file.clone();
        }

        let backdrop = Backdrop::new(layers, &canvas, settings);
        let fill = |y: u32, bytes: &mut [u8]| {
            let pixels = bytes.as_chunks_mut().0;
            pixels.copy_from_slice(self.pixels.row(y));
            if digest(&before, y..y + 1) == digest(&after, y..y + 1) {
                return;
            }
            let row = backdrop.row(y);
            let [was, is] = [&before, &after].map(|(ink, overlay)| {
                let painted = (0..).zip(ink.row(y)).map(|(x, marks)| (colour(&row, [x, y], &marks), marks.land));
                let mut painted: Vec<(Blend, f32)> = painted.collect();
                for dab in overlay.row(y) {
                    painted[dab.x as usize].0 = dab.over(painted[dab.x as usize].0);
                }
                painted
            });
            for (pixel, (was, is)) in pixels.iter_mut().zip(was.into_iter().zip(is)).filter(|(_, (was, is))| was != is)
            {
                // The grain of land does not belong on new water, nor that of the sea on new land.
                let kept = (1.0 - (was.1 - is.1).abs()).max(0.0);
                *pixel = [0, 1, 2].map(|at| (is.0[at] + kept * (f32::from(pixel[at]) - was.0[at]) + 0.5) as u8);
            }
        };
        File::new(image::encode_reusing(canvas.size(), Layout::Rgb, fill, |rows, compress| {
            bands.keep(|| (rows.clone(), digest(&after, rows.clone())), compress)
        }))
    }
}
