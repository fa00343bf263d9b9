//! Heights: that the game will draw land as land, and can unpack them.

use marchland_package::Kind;
use marchland_paradox::script::Node;

use super::atlas::Atlas;
use super::images::{Image, Layout};
use super::inspector::Inspector;

/// Blames land that lies mostly under the sea, and seas that lie mostly above it. A painter's coasts are never exact,
/// and lakes may have water of their own. `sea_level` is from 0 to 1.
pub(super) fn check_sea_level(inspector: &mut Inspector, atlas: &Atlas, heights: &Image, sea_level: f64) {
    let scaled = |at: u32, axis: usize| {
        ((2 * u64::from(at) + 1) * u64::from(heights.size[axis]) / (2 * u64::from(atlas.grid.size()[axis]))) as u32
    };
    let columns: Vec<u32> = (0..atlas.grid.width).map(|x| scaled(x, 0)).collect();
    let mut dry = vec![0; atlas.entries.len() + 1];
    for (y, xs, id) in atlas.image.iter() {
        let row = scaled(y, 1);
        dry[id as usize] += xs.filter(|&x| heights.brightness([columns[x as usize], row]) > sea_level).count() as u64;
    }
    // A few pixels say little where the heights are coarser than the map.
    let fewest = if heights.size[0] < atlas.grid.width { 64 } else { 0 };
    atlas.blame_each(inspector, "sea_level", &heights.at, "lies on the wrong side of sea level", |index, entry| {
        let is_dry = 2 * dry[index + 1] > entry.pixels;
        entry.pixels >= fewest && entry.kind != Kind::Lake && is_dry != (entry.kind == Kind::Land)
    });
}

/// Checks that every cell of the map has a tile within the packed image.
pub(super) fn check_packed(inspector: &mut Inspector, file: &str) -> Option<()> {
    let root = inspector.script(file)?;
    let Some((size, cell)) = pair(root.get("original_heightmap_size")).zip(cell_size(&root)) else {
        inspector.fault("packed_heights", &root.at, "it needs `original_heightmap_size` and `tile_size`");
        return None;
    };
    let offsets: Vec<_> = root.items("level_offsets").map(|offset| pair(Some(offset))).collect();
    let packed = Image::read(inspector, root.word("heightmap_file"), Layout::Grey, None)?;
    let cells = size.map(|side| side.div_ceil(cell));
    let indirection = Image::read(inspector, root.word("indirection_file"), Layout::Rgba, Some(cells))?;
    let is_sound = |pixel: &[u32; 2]| {
        let [column, row, step, level] = std::array::from_fn(|at| u64::from(indirection.pixel(*pixel)[at]));
        let Some(&Some([_, offset])) = offsets.get(level as usize).filter(|_| level < 8 && step == 1 << level) else {
            return false;
        };
        let samples = u64::from(cell) / step + 1;
        (column + 1) * samples <= packed.size[0].into()
            && u64::from(offset) + (row + 1) * samples <= packed.size[1].into()
    };
    let lost = (0..cells[1]).flat_map(|y| (0..cells[0]).map(move |x| [x, y])).find(|pixel| !is_sound(pixel))?;
    inspector.fault_at("packed_heights", &indirection.at, Some(lost), "this cell has no tile in the packed heights");
    Some(())
}

fn cell_size(root: &Node) -> Option<u32> {
    root.word("tile_size").parse::<u32>().ok()?.checked_sub(1).filter(|&cell| cell > 0)
}

fn pair(list: Option<&Node>) -> Option<[u32; 2]> {
    let [a, b] = &list?.children[..] else { return None };
    Some([a.value.parse().ok()?, b.value.parse().ok()?])
}
