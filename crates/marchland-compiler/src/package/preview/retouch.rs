//! A package's own picture, with hand work brought into it.
//!
//! A package does not hold the layers that its backdrop was painted from, so it cannot be painted anew. It is painted
//! roughly, before and after the hand work, and the difference is added to the picture.

use marchland_geo::Raster;
use marchland_package::image::{self, Layout};
use marchland_package::{File, Map, Package};
use marchland_recipe::Result;
use marchland_recipe::tables::PreviewSettings;

use super::backdrop::Backdrop;
use super::colour;
use super::ink::Ink;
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

    /// `bands` must belong to this picture, the layers and the settings.
    pub fn retouched(
        &self,
        editions: [&Edition; 2],
        layers: &Layers,
        is_political: bool,
        settings: &PreviewSettings,
        bands: &Parts,
    ) -> File {
        let canvas = layers.grid.coarsened(self.factor);
        let palette = if is_political { &settings.owners[..] } else { &[] };
        let [before, after] = editions.map(|it| Ink::new(it.map, it.board, layers, &canvas, palette));
        if before.digest(0..canvas.height) == after.digest(0..canvas.height) {
            return self.file.clone();
        }
        let backdrop = Backdrop::new(layers, &canvas, settings);
        let fill = |y: u32, bytes: &mut [u8]| {
            let pixels = bytes.as_chunks_mut().0;
            pixels.copy_from_slice(self.pixels.row(y));
            if before.digest(y..y + 1) == after.digest(y..y + 1) {
                return;
            }
            let (row, marks) = (backdrop.row(y), before.row(y).into_iter().zip(after.row(y)));
            for ((x, pixel), (old, new)) in (0..).zip(pixels).zip(marks).filter(|(_, (old, new))| old != new) {
                let [was, is] = [&old, &new].map(|marks| colour(&row, [x, y], marks, settings));
                // The grain of land does not belong on new water, nor that of the sea on new land.
                let kept = (1.0 - (old.land - new.land).abs()).max(0.0);
                *pixel = [0, 1, 2].map(|at| (is[at] + kept * (f32::from(pixel[at]) - was[at]) + 0.5) as u8);
            }
        };
        File::new(image::encode_reusing(canvas.size(), Layout::Rgb, fill, |rows, compress| {
            bands.keep(|| (rows.clone(), after.digest(rows.clone())), compress)
        }))
    }
}
