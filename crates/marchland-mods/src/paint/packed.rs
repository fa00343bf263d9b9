//! The packed heights of Crusader Kings and Victoria: a tile for each cell of the map, with no more samples than it
//! needs, and an image that says where each tile lies. Rows count from the bottom throughout.

use marchland_geo::{Pixel, Raster, parallel};
use marchland_paradox::script::Script;

use super::png;
use crate::draft::Draft;

const LEVELS: usize = 5;
/// A tile's column and row are a byte each.
const MOST_TILES: u32 = 256 * 255;
/// How far a coarser tile may stray from the heights.
const TOLERANCE: u32 = 1;

/// Adds `heightmap.png`, the two packed images and `heightmap.heightmap`. Land is all that is `beach` or higher.
pub(crate) fn write(heights: &Raster<u8>, least_cell: u32, beach: u8, wraps: bool, draft: &mut Draft) {
    let count = |cell: u32| heights.size().map(|side| side.div_ceil(cell));
    let mut sizes = std::iter::successors(Some(least_cell), |cell| Some(cell * 2));
    let cell = sizes.find(|&cell| count(cell).iter().product::<u32>() <= MOST_TILES).unwrap_or(least_cell);
    let source = Source { heights, cell, beach, wraps };
    let (plain, (atlas, indirection)) = parallel::join(
        || png::grey(heights.size(), |y, row| row.copy_from_slice(heights.row(y))),
        || Atlas::pack(&source, count(cell)),
    );
    let [columns, rows] = count(cell);
    draft.add("map_data/heightmap.png", plain);
    draft.add("map_data/packed_heightmap.png", atlas.draw(&source));
    draft.add(
        "map_data/indirection_heightmap.png",
        png::rgba([columns, rows], |[x, y]| indirection[((rows - 1 - y) * columns + x) as usize]),
    );
    let mut script = Script::new();
    script.text("heightmap_file", "map_data/packed_heightmap.png");
    script.text("indirection_file", "map_data/indirection_heightmap.png");
    script.list("original_heightmap_size", heights.size()).set("tile_size", cell + 1).flag("should_wrap_x", wraps);
    script.list("level_offsets", atlas.offsets[..LEVELS].iter().map(|y| format!("{{ 0 {y} }}")));
    script.set("max_compress_level", LEVELS - 1).list("empty_tile_offset", [0, 0]);
    draft.add("map_data/heightmap.heightmap", script.with_bom());
}

struct Source<'a> {
    heights: &'a Raster<u8>,
    cell: u32,
    beach: u8,
    wraps: bool,
}

impl Source<'_> {
    /// The samples along a side of a tile.
    fn samples(&self, level: usize) -> u32 {
        (self.cell >> level) + 1
    }

    /// The height so far right of and above a cell's corner.
    fn at(&self, cell: Pixel, [right, up]: Pixel) -> u8 {
        let [width, height] = self.heights.size();
        let x = cell[0] * self.cell + right;
        let x = if x < width {
            x
        } else if self.wraps {
            x % width
        } else {
            width - 1
        };
        self.heights[[x, (height - 1).saturating_sub(cell[1] * self.cell + up)]]
    }

    /// The coarsest level that a cell can bear, or none if it is all sea bed.
    fn level(&self, cell: Pixel) -> Option<usize> {
        let side = self.samples(0);
        let mut values = Vec::with_capacity((side * side) as usize);
        for y in 0..side {
            values.extend((0..side).map(|x| self.at(cell, [x, y])));
        }
        let (lowest, highest) =
            values.iter().fold((u8::MAX, 0), |(low, high), &value| (low.min(value), high.max(value)));
        // A coarser tile would move the coast.
        if lowest < self.beach && highest >= self.beach {
            return Some(0);
        }
        let value = |x: u32, y: u32| u32::from(values[(y.min(side - 1) * side + x.min(side - 1)) as usize]);
        let is_close = |&level: &usize| {
            let step = 1 << level;
            (0..side).flat_map(|y| (0..side).map(move |x| (x, y))).all(|(x, y)| {
                let (across, up) = (x & (step - 1), y & (step - 1));
                let along = |y: u32| value(x - across, y) * (step - across) + value(x - across + step, y) * across;
                let between = along(y - up) * (step - up) + along(y - up + step) * up;
                between.abs_diff(value(x, y) * step * step) <= TOLERANCE * step * step
            })
        };
        (highest > 0).then(|| (1..LEVELS).rev().find(is_close).unwrap_or(0))
    }
}

struct Atlas {
    /// The cell of each tile, by level. The first of the last level is the flat one that the sea bed shares.
    tiles: [Vec<Option<Pixel>>; LEVELS],
    /// Tiles in a row, at every level.
    columns: u32,
    /// The row at which each level starts, and then the height.
    offsets: [u32; LEVELS + 1],
}

impl Atlas {
    /// Also returns each cell's column, row, step and level.
    fn pack(source: &Source, [across, up]: [u32; 2]) -> (Self, Vec<[u8; 4]>) {
        let cells: Vec<Pixel> = (0..up).flat_map(|y| (0..across).map(move |x| [x, y])).collect();
        let levels: Vec<_> = parallel::each(&cells, |&cell| source.level(cell));
        let mut tiles: [Vec<_>; LEVELS] = Default::default();
        tiles[LEVELS - 1].push(None);
        let place = |(&cell, level): (&Pixel, Option<usize>)| {
            level.map_or((LEVELS - 1, 0), |level| {
                tiles[level].push(Some(cell));
                (level, tiles[level].len() as u32 - 1)
            })
        };
        let places: Vec<_> = cells.iter().zip(levels).map(place).collect();

        let columns = tiles.iter().map(|level| (level.len() as u32).isqrt() + 1).max().unwrap_or(1);
        let mut offsets = [0; LEVELS + 1];
        for level in 0..LEVELS {
            offsets[level + 1] = offsets[level] + (tiles[level].len() as u32).div_ceil(columns) * source.samples(level);
        }
        let entry =
            |(level, tile): (usize, u32)| [(tile % columns) as u8, (tile / columns) as u8, 1 << level, level as u8];
        (Self { tiles, columns, offsets }, places.into_iter().map(entry).collect())
    }

    fn draw(&self, source: &Source) -> Vec<u8> {
        let height = self.offsets[LEVELS];
        png::grey([self.columns * source.samples(0), height], |row, pixels| {
            let y = height - 1 - row;
            let level = self.offsets.partition_point(|&start| start <= y) - 1;
            let (samples, y) = (source.samples(level), y - self.offsets[level]);
            let cells =
                self.tiles[level].iter().skip((y / samples * self.columns) as usize).take(self.columns as usize);
            pixels.fill(0);
            for (cell, pixels) in cells.zip(pixels.chunks_mut(samples as usize)) {
                let Some(cell) = *cell else { continue };
                for (x, pixel) in (0..).zip(pixels) {
                    *pixel = source.at(cell, [x << level, (y % samples) << level]);
                }
            }
        })
    }
}
