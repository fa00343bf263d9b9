//! The image of ids, cut into tiles of one size: the layers of one texture.

use marchland_geo::{Runs, parallel};
use marchland_package::image::{Layout, encode};

use crate::File;

pub(crate) const FOLDER: &str = "ids";
/// The largest texture that every graphics card must take.
const MAX_SIDE: u32 = 2048;

/// Each tile as `ids/COLUMN_ROW.png`. An id's lowest byte is red, and what lies past the map's edge is 0.
pub(crate) fn cut(ids: &Runs<u32>) -> Vec<File> {
    let [columns, rows] = ids.size().map(|side| side.div_ceil(MAX_SIDE));
    let [width, height] = [ids.size()[0].div_ceil(columns), ids.size()[1].div_ceil(rows)];
    let tile = |index: usize| {
        let (column, row) = (index as u32 % columns, index as u32 / columns);
        let left = column * width;
        let image = encode([width, height], Layout::Rgb, |y, bytes| {
            bytes.fill(0);
            let Some(line) = ids.rows().get((row * height + y) as usize) else { return };
            for (xs, id) in line.within(left..left + width) {
                let [red, green, blue, _] = id.to_le_bytes();
                bytes.as_chunks_mut().0[(xs.start - left) as usize..(xs.end - left) as usize].fill([red, green, blue]);
            }
        });
        (format!("{FOLDER}/{column}_{row}.png"), image)
    };
    parallel::map((columns * rows) as usize, tile)
}

/// Whether a path ends in the name of a tile, or of the file that tells Godot how to import one.
pub(crate) fn is_tile(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".import");
    let place = name.strip_suffix(".png").and_then(|place| place.split_once('_'));
    place.is_some_and(|(column, row)| column.parse::<u32>().is_ok() && row.parse::<u32>().is_ok())
}
