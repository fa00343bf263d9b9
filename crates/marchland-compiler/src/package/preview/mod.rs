//! `preview.png`: the map as a poster. A backdrop is painted from the layers, ink from the ids is laid over it,
//! and over that the roads, towns and names.

mod backdrop;
mod ink;
mod lettering;
mod overlay;
mod palette;
mod pen;
mod retouch;

use marchland_geo::Pixel;
use marchland_package::image::{self, Layout};
use marchland_package::{File, Map, Road};
use marchland_recipe::tables::PreviewSettings;
use marchland_render::{Blend, mix};

use self::backdrop::{Backdrop, Row};
use self::ink::{Ink, Marks};
use self::overlay::Overlay;
pub(crate) use self::retouch::{Edition, Original};
use crate::measure::World;
use crate::memo::Parts;

/// A pixel that is one part in this many lake has a lake's colour in full.
const LAKE_BOOST: f32 = 4.0;
/// How much of its own colour impassable land has, on the lines of its hatching and between them.
const ON_HATCH: f32 = 0.55;
const OFF_HATCH: f32 = 0.2;

/// `bands` must belong to the world's layers and to the settings.
pub(crate) fn paint(
    map: &Map,
    roads: &[Road],
    world: &World,
    is_political: bool,
    settings: &PreviewSettings,
    bands: &Parts,
) -> File {
    let grid = &world.board.grid;
    let canvas = grid.coarsened(grid.width.max(grid.height).div_ceil(*settings.side));
    let backdrop = Backdrop::new(&world.layers, &canvas, settings);
    let (ink, overlay) = marchland_geo::parallel::join(
        || Ink::new(map, &world.board, &world.layers, &canvas, if is_political { &settings.owners } else { &[] }),
        || Overlay::new(map, roads, &world.board, &canvas, is_political, settings),
    );
    let fill = |y: u32, bytes: &mut [u8]| {
        let row = backdrop.row(y);
        for ((x, out), marks) in (0..).zip(bytes.as_chunks_mut().0).zip(&ink.row(y)) {
            let colour = colour(&row, [x, y], marks);
            *out = [colour[0] as u8, colour[1] as u8, colour[2] as u8];
        }
        for dab in overlay.row(y) {
            let out = &mut bytes.as_chunks_mut::<3>().0[dab.x as usize];
            *out = dab.over(out.map(f32::from)).map(|channel| channel as u8);
        }
    };
    // A band whose ink is as it was is the same band.
    File::new(image::encode_reusing(canvas.size(), Layout::Rgb, fill, |rows, compress| {
        bands.keep(|| (rows.clone(), ink.digest(rows.clone()), overlay.digest(rows.clone())), compress)
    }))
}

/// A pixel's marks over its backdrop.
#[inline(always)]
fn colour(row: &Row, [x, y]: Pixel, marks: &Marks) -> Blend {
    let palette = row.palette();
    let colour = if marks.land <= 0.0 {
        water(row, x, marks)
    } else {
        // Impassable land is hatched, as on a paper map.
        let hatch = if (x + y).is_multiple_of(4) { ON_HATCH } else { OFF_HATCH };
        let land = row.land(x, marks.tint, marks.impassable * hatch);
        let land = mix(mix(land, palette.faded, marks.fading), palette.borders, marks.borders);
        let land = mix(land, palette.rivers, marks.rivers);
        if marks.land >= 0.999 { land } else { mix(water(row, x, marks), land, marks.land) }
    };
    mix(mix(colour, palette.borders, marks.coast), palette.paper, marks.off_map)
}

#[inline(always)]
fn water(row: &Row, x: u32, marks: &Marks) -> Blend {
    mix(mix(row.sea(x), [255.0; 3], marks.sea_borders), row.palette().fresh_water, marks.lake * LAKE_BOOST)
}
