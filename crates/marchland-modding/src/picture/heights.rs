//! A mod's heights, in metres.

use marchland_geo::{Pixel, Raster};
use marchland_paradox::script::Node;

use super::{Palette, scan};
use crate::folder::Folder;

/// The games have no metres, so white is taken to be this high.
const WHITE_M: f32 = 6000.0;
/// Heights are smooth, and are kept no wider than this.
const WIDEST: u32 = 2048;

/// Where a game keeps its heights.
pub(crate) struct HeightFiles {
    /// The plain grey image.
    pub image: String,
    /// The script that describes the packed images, which the later games read in its place.
    pub packed: Option<String>,
    /// The grey of the sea's surface, from 0 to 1.
    pub sea_level: f32,
}

/// None if the mod has no heights of its own. `size` is that of its map.
pub(crate) fn read(folder: &Folder, files: &HeightFiles, size: [u32; 2]) -> Option<Raster<f32>> {
    let size = size.map(|side| side.div_ceil(size[0].div_ceil(WIDEST)).max(2));
    let plain = || {
        let warn = |cause| folder.warn(&folder.spot(&files.image), format_args!("{cause}, so the map is flat"));
        sample(&folder.read(&files.image)?, size).map_err(warn).ok()
    };
    let greys = files.packed.as_ref().and_then(|path| unpack(folder, &folder.script(path), size)).or_else(plain)?;
    Some(greys.map(|grey| (grey - files.sea_level) / (1.0 - files.sea_level) * WHITE_M))
}

/// The cell of a finer raster that lies under the middle of a coarser one's.
pub(crate) fn rescaled(cell: u32, from: u32, to: u32) -> u32 {
    ((2 * u64::from(cell) + 1) * u64::from(to) / (2 * u64::from(from))) as u32
}

fn sample(file: &[u8], [width, height]: [u32; 2]) -> Result<Raster<f32>, String> {
    let (mut greys, mut y) = (Raster::filled([width, height], 0.0), 0);
    scan(file, Palette::Indices, |line| {
        while y < height && rescaled(y, height, line.size[1]) == line.y {
            for x in 0..width {
                greys[[x, y]] = line.sample(rescaled(x, width, line.size[0]), 0);
            }
            y += 1;
        }
    })?;
    Ok(greys)
}

/// A whole image, with its rows from the bottom up, as the packed heights count them.
fn from_the_bottom<T>(file: &[u8], pixel: impl Fn(&super::Scanline, u32) -> T) -> Option<Vec<Vec<T>>> {
    let mut rows = Vec::new();
    scan(file, Palette::Indices, |line| rows.push((0..line.size[0]).map(|x| pixel(&line, x)).collect())).ok()?;
    rows.reverse();
    Some(rows)
}

/// The map is cut into cells. For each, one image tells where its tile lies in the other, and how coarse that is.
fn unpack(folder: &Folder, script: &Node, size: [u32; 2]) -> Option<Raster<f32>> {
    let number = |node: &Node| node.value.parse::<u32>().ok();
    let pair = |list: &Node| Some([number(list.children.first()?)?, number(list.children.get(1)?)?]);
    let whole = pair(script.get("original_heightmap_size")?)?;
    let side = number(script.get("tile_size")?)?;
    let side = side.checked_sub(1).filter(|side| (1..=4096).contains(side))?;
    let offsets: Vec<[u32; 2]> = script.items("level_offsets").map(pair).collect::<Option<_>>()?;
    let tiles = from_the_bottom(&folder.read(script.word("heightmap_file"))?, |line, x| line.sample(x, 0))?;
    let bytes =
        |line: &super::Scanline, x| [0, 1, 2, 3].map(|channel| (line.sample(x, channel) * 255.0).round() as u32);
    let cells = from_the_bottom(&folder.read(script.word("indirection_file"))?, bytes)?;
    let grey = |[x, y]: Pixel| {
        let [x, y] = [rescaled(x, size[0], whole[0]), rescaled(size[1] - 1 - y, size[1], whole[1])];
        let &[column, row, step, level] = cells.get((y / side) as usize)?.get((x / side) as usize)?;
        let (step, bottom) = (step.max(1), offsets.get(level as usize)?[1] as usize);
        let within = |tile: u32, axis: u32| (tile * (side / step + 1) + (axis % side + step / 2) / step) as usize;
        tiles.get(bottom + within(row, y))?.get(within(column, x)).copied()
    };
    Some(Raster::from_fn(size, |pixel| grey(pixel).unwrap_or(0.0)))
}
