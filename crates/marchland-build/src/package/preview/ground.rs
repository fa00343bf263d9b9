//! The preview's ground: vegetation under shaded relief, and the sea by its depth.

use marchland_geo::{Grid, Raster};

use super::{PreviewSettings, Rgb, mix, rgb};
use crate::layers::Layers;

/// The depth at which the sea has its darkest colour.
const DEEPEST_M: f32 = 6000.0;
/// The heights between which the ground turns bare.
const BARE_M: [f32; 2] = [1800.0, 7000.0];

/// How much of the ground an owner's colour hides.
const TINT: f32 = 0.78;

pub(super) struct Ground<'a> {
    layers: &'a Layers,
    canvas: &'a Grid,
    settings: &'a PreviewSettings,
    /// By class of vegetation.
    colours: Vec<Rgb>,
}

/// The layers along one row of the canvas.
pub(super) struct Row<'a> {
    ground: &'a Ground<'a>,
    y: u32,
    /// In the rows above, at and below.
    heights: [Vec<f32>; 3],
    ridges: Vec<f32>,
    depths: Vec<f32>,
    farmland: Vec<f32>,
}

impl<'a> Ground<'a> {
    pub fn new(layers: &'a Layers, canvas: &'a Grid, settings: &'a PreviewSettings) -> Self {
        let colours = layers
            .vegetation
            .names
            .iter()
            .map(|name| rgb(*settings.vegetation.get(name).unwrap_or(&settings.land)))
            .collect();
        Self { layers, canvas, settings, colours }
    }

    pub fn row(&self, y: u32) -> Row<'_> {
        let read = |layer: &Option<Raster<f32>>, y: u32, blank: f32| {
            let mut values = vec![blank; self.canvas.width as usize];
            match layer {
                Some(layer) if layer.size() == self.canvas.size() => values.copy_from_slice(layer.row(y)),
                Some(layer) => layer.interpolate_row(self.canvas, [0, y], &mut values),
                None => {}
            }
            values.iter_mut().for_each(|value| *value = if value.is_nan() { 0.0 } else { *value });
            values
        };
        let layers = self.layers;
        Row {
            ground: self,
            y,
            heights: [y.saturating_sub(1), y, (y + 1).min(self.canvas.height - 1)]
                .map(|y| read(&layers.heights, y, 0.0)),
            ridges: read(&layers.ridges, y, 0.0),
            depths: read(&layers.depths, y, -DEEPEST_M / 6.0),
            farmland: read(&layers.farmland, y, 0.0),
        }
    }
}

impl Row<'_> {
    #[inline]
    pub fn sea(&self, x: u32) -> Rgb {
        let settings = self.ground.settings;
        mix(rgb(settings.shallows), rgb(settings.deeps), (-self.depths[x as usize] / DEEPEST_M).max(0.0).sqrt())
    }

    /// The colour of the land, under its owners' tint and a share of that for what is impassable.
    pub fn land(&self, x: u32, (tint, owned): (Rgb, f32), impassable: f32) -> Rgb {
        let Ground { layers, canvas, settings, colours } = self.ground;
        // Averaging the cells around softens the edges between classes.
        let cell = layers.survey.pixel_from(canvas, [x, self.y]);
        let mut colour = colours[usize::from(layers.vegetation.cells[cell])];
        let known = layers.survey.sides(cell).map(|side| layers.vegetation.cells[side]).filter(|&class| class != 0);
        for (class, count) in known.zip(2..) {
            colour = mix(colour, colours[usize::from(class)], 1.0 / count as f32);
        }

        let ([above, here, below], at) = (&self.heights, x as usize);
        let colour = mix(colour, rgb(settings.farmland), 0.8 * self.farmland[at]);
        let colour = mix(colour, rgb(settings.peaks), (here[at] - BARE_M[0]) / (BARE_M[1] - BARE_M[0]));
        let colour = mix(colour, tint.map(|channel| channel / owned.max(1e-6)), TINT * (3.0 * owned).min(1.0));
        let colour = mix(colour, rgb(settings.impassable), impassable);

        // The light is from the north-west. Exaggeration grows with the size of a pixel, in which slopes average out.
        let [wide, high] = canvas.pixel_km([x, self.y]).map(|km| km as f32);
        let rise =
            (here[(at + 1).min(here.len() - 1)] - here[at.saturating_sub(1)]) / wide + (below[at] - above[at]) / high;
        let light =
            (rise + self.ridges[at] / high) / 2000.0 * *settings.exaggeration as f32 * (wide * high).sqrt().sqrt()
                / 3.0;
        let light = light / (1.0 + light.abs());
        if light > 0.0 {
            mix(colour, [255.0, 250.0, 232.0], 0.55 * light)
        } else {
            mix(colour, [38.0, 42.0, 62.0], -0.7 * light)
        }
    }
}
