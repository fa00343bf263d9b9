//! The preview's backdrop: vegetation under shaded relief, and the sea by its depth.

use marchland_geo::{Grid, Raster};
use marchland_package::Kind;
use marchland_recipe::tables::PreviewSettings;
use marchland_render::{Blend, hillshade, mix};

use super::palette::{Palette, blend};
use crate::layers::{ClassId, Layers};

/// The depth at which the sea has its darkest colour.
const DEEPEST_M: f32 = 6000.0;
/// The heights between which the ground turns bare.
const BARE_M: [f32; 2] = [1800.0, 7000.0];

/// How much of the ground an owner's colour hides.
const TINT: f32 = 0.78;
/// Without depths, the sea gets a shelf. So many would span the map, and it ends where one part in the second is land.
const SHELVES_PER_MAP: f64 = 70.0;
const SHELF_STEEPNESS: f32 = 1.8;
/// A ridge is lit, and a valley shaded, as a slope of its height over a pixel would be, or over this distance at least.
const RIDGE_GLOW_KM: f32 = 4.0;
/// How much of the vegetation's colour farmland hides.
const FARMLAND_COVER: f32 = 0.8;

pub(super) struct Backdrop<'a> {
    layers: &'a Layers,
    canvas: &'a Grid,
    palette: Palette,
    exaggeration: f32,
    /// By class of vegetation.
    colours: Vec<Blend>,
    /// For each column of the canvas, that of the survey.
    columns: Vec<usize>,
    /// Without a source of depths, the sea deepens away from the land.
    shelf: Option<Raster<f32>>,
}

/// The layers along one row of the canvas.
pub(super) struct Row<'a> {
    backdrop: &'a Backdrop<'a>,
    y: u32,
    /// In the rows above, at and below.
    heights: [Vec<f32>; 3],
    vegetation: [&'a [ClassId]; 3],
    ridges: Vec<f32>,
    depths: Vec<f32>,
    farmland: Vec<f32>,
}

impl<'a> Backdrop<'a> {
    pub fn new(layers: &'a Layers, canvas: &'a Grid, settings: &PreviewSettings) -> Self {
        let colours = layers
            .vegetation
            .names
            .iter()
            .map(|name| blend(*settings.vegetation.get(name).unwrap_or(&settings.land)))
            .collect();
        let columns = (0..canvas.width).map(|x| layers.survey.pixel_from(canvas, [x, 0])[0] as usize).collect();
        let shelf = layers.depths.is_none().then(|| {
            let coarse = canvas.coarsened(4);
            let land =
                layers.surface.resized(coarse.size()).map(|kind| f32::from(kind == Some(Kind::Land))).to_raster();
            let depth = |share: f32| (1.0 - SHELF_STEEPNESS * share).max(0.0);
            land.blurred(&coarse, coarse.km2().sqrt() / SHELVES_PER_MAP)
                .map(|share| -DEEPEST_M / 3.0 * depth(share) * depth(share) * depth(share))
        });
        let (palette, exaggeration) = (Palette::of(settings), *settings.exaggeration as f32);
        Self { layers, canvas, palette, exaggeration, colours, columns, shelf }
    }

    pub fn row(&self, y: u32) -> Row<'_> {
        let read = |layer: &Option<Raster<f32>>, y: u32, blank: f32| {
            let mut values = vec![blank; self.canvas.width as usize];
            if let Some(layer) = layer {
                layer.interpolate_row(self.canvas, [0, y], &mut values);
            }
            values.iter_mut().for_each(|value| *value = if value.is_nan() { 0.0 } else { *value });
            values
        };
        let (layers, [_, middle]) = (self.layers, self.layers.survey.pixel_from(self.canvas, [0, y]));
        Row {
            backdrop: self,
            y,
            vegetation: [middle.saturating_sub(1), middle, (middle + 1).min(layers.survey.height - 1)]
                .map(|y| layers.vegetation.cells.row(y)),
            heights: [y.saturating_sub(1), y, (y + 1).min(self.canvas.height - 1)]
                .map(|y| read(&layers.heights, y, 0.0)),
            ridges: read(&layers.ridges, y, 0.0),
            depths: read(if self.shelf.is_some() { &self.shelf } else { &layers.depths }, y, 0.0),
            farmland: read(&layers.farmland, y, 0.0),
        }
    }
}

impl Row<'_> {
    #[inline]
    pub fn palette(&self) -> &Palette {
        &self.backdrop.palette
    }

    #[inline(always)]
    pub fn sea(&self, x: u32) -> Blend {
        let Palette { shallows, deeps, .. } = *self.palette();
        mix(shallows, deeps, (-self.depths[x as usize] / DEEPEST_M).max(0.0).sqrt())
    }

    /// The colour of the land, under its owners' tint and a share of that for what is impassable.
    #[inline(always)]
    pub fn land(&self, x: u32, (tint, owned): (Blend, f32), impassable: f32) -> Blend {
        let Backdrop { canvas, palette, exaggeration, colours, columns, .. } = self.backdrop;
        // Averaging the cells around softens the edges between classes.
        let ([above, here, below], cell) = (self.vegetation, columns[x as usize]);
        let sides = [here[(cell + 1).min(here.len() - 1)], below[cell], here[cell.saturating_sub(1)], above[cell]];
        let mut colour = colours[usize::from(here[cell])];
        if sides != [here[cell]; 4] {
            let mut mixed = 1.0;
            for class in sides {
                if class != 0 {
                    mixed += 1.0;
                    colour = mix(colour, colours[usize::from(class)], 1.0 / mixed);
                }
            }
        }

        let ([above, here, below], at) = (&self.heights, x as usize);
        let each = 1.0 / owned.max(1e-6);
        let colour = mix(colour, palette.farmland, FARMLAND_COVER * self.farmland[at]);
        let colour = mix(colour, palette.peaks, (here[at] - BARE_M[0]) / (BARE_M[1] - BARE_M[0]));
        let colour = mix(colour, [tint[0] * each, tint[1] * each, tint[2] * each], TINT * (3.0 * owned).min(1.0));
        let colour = mix(colour, palette.impassable, impassable);

        let [wide, high] = canvas.pixel_km([x, self.y]).map(|km| km as f32);
        let rise =
            (here[(at + 1).min(here.len() - 1)] - here[at.saturating_sub(1)]) / wide + (below[at] - above[at]) / high;
        let rise = rise + self.ridges[at] / high.max(RIDGE_GLOW_KM);
        hillshade::lit(colour, hillshade::exaggerated_light(rise, [wide, high], *exaggeration))
    }
}
