//! The picture of the map, and the players' flags and units.

use jpeg_encoder::{ColorType, Encoder};
use marchland_geo::{Raster, parallel};
use marchland_package::image::{self, Layout};

use super::units::{UNITS, Unit};
use super::{Territories, UNIT_PIXELS};
use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::paint::{Ground, png};
use crate::world::{Colour, World};

const TILE: u32 = 256;
const SMALL_MAP: u32 = 250;
const INK: [u8; 3] = [30, 36, 44];
const CHALK: [u8; 3] = [250, 246, 232];
/// The emblem of a unit that has taken a hit.
const DAMAGED: [u8; 3] = [120, 10, 10];
/// The suffix of each of a player's flags, its size and its opacity.
const FLAGS: [(&str, [u32; 2], u8); 4] =
    [("", [32, 20], 255), ("_small", [12, 8], 255), ("_large", [48, 30], 255), ("_fade", [32, 20], 110)];

pub(super) fn write(board: &Territories, mappings: &Mappings, draft: &mut Draft) -> Result<(), Error> {
    let (ground, size) = (Ground::of(board.world, mappings), board.world.grid.size());
    let mut picture = ground.picture(size);
    picture.update(|y, row| {
        let here = board.world.image.row(y);
        let below = board.world.image.row((y + 1).min(size[1] - 1));
        for (xs, _) in here.iter().skip(1) {
            row[xs.start as usize] = INK;
        }
        for (xs, ..) in here.zip(below).filter(|(_, here, below)| here != below) {
            row[xs.start as usize..xs.end as usize].fill(INK);
        }
    });
    draw_links(board.world, &mut picture);
    for (path, tile) in tiles(&picture) {
        draft.add(path, tile);
    }

    let small = ground.picture(size.map(|side| (side * SMALL_MAP).div_ceil(size[0].max(size[1])).max(2)));
    let ([width, height], mut jpeg) = (small.size().map(|side| side as u16), Vec::new());
    let encoded = Encoder::new(&mut jpeg, 90).encode(small.cells().as_flattened(), width, height, ColorType::Rgb);
    encoded.map_err(|error| Error::file("smallMap.jpeg", error))?;
    draft.add("map/smallMap.jpeg", jpeg);

    let players = board.players.iter().map(|player| (player.name.as_str(), player.colour));
    for (name, colour) in players.chain([("Neutral", Colour::UNOWNED)]) {
        for (suffix, size, alpha) in FLAGS {
            draft.add(format!("map/flags/{name}{suffix}.png"), flag(colour, size, alpha));
        }
        for unit in &UNITS {
            draft.add(format!("map/units/{name}/{}.png", unit.name), counter(unit, colour, [255; 3]));
            if unit.options.contains("hitPoints") {
                draft.add(format!("map/units/{name}/{}_hit.png", unit.name), counter(unit, colour, DAMAGED));
            }
        }
    }
    Ok(())
}

/// A dashed line for each strait and route, since a player cannot otherwise tell that its ends are neighbours.
fn draw_links(world: &World, picture: &mut Raster<[u8; 3]>) {
    const DASH: usize = 12;
    for link in &world.straits {
        let line = world.grid.between(link.pixels[0], link.pixels[1]);
        for &pixel in line.chunks(DASH).step_by(2).flatten() {
            for dot in world.grid.sides(pixel).flat_map(|side| world.grid.sides(side).chain([side])) {
                picture[dot] = CHALK;
            }
        }
    }
}

fn tiles(picture: &Raster<[u8; 3]>) -> Vec<(String, Vec<u8>)> {
    let [width, height] = picture.size();
    let tile = |number: u32| {
        let (column, row) = (number % width.div_ceil(TILE), number / width.div_ceil(TILE));
        let [left, top] = [column * TILE, row * TILE];
        let image = image::encode([TILE.min(width - left), TILE.min(height - top)], Layout::Rgb, |y, bytes| {
            bytes.copy_from_slice(&picture.row(top + y)[left as usize..].as_flattened()[..bytes.len()]);
        });
        (format!("map/baseTiles/{column}_{row}.png"), image)
    };
    parallel::map((width.div_ceil(TILE) * height.div_ceil(TILE)) as usize, |index| tile(index as u32))
        .into_iter()
        .collect()
}

fn with_alpha([red, green, blue]: [u8; 3], alpha: u8) -> [u8; 4] {
    [red, green, blue, alpha]
}

/// The player's colour with a white band, in a dark frame.
fn flag(colour: Colour, [width, height]: [u32; 2], alpha: u8) -> Vec<u8> {
    png::rgba([width, height], |[x, y]| {
        let is_frame = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        with_alpha(
            if is_frame {
                INK
            } else if y * 5 / height == 2 {
                [255; 3]
            } else {
                colour.0
            },
            alpha,
        )
    })
}

/// A disc in the player's colour, with the unit's emblem on it.
fn counter(unit: &Unit, colour: Colour, emblem: [u8; 3]) -> Vec<u8> {
    const DOT: u32 = 4;
    let rows: Vec<&[u8]> = unit.emblem.split(' ').map(str::as_bytes).collect();
    let margins = [rows[0].len(), rows.len()].map(|dots| (UNIT_PIXELS - DOT * dots as u32) / 2);
    png::rgba([UNIT_PIXELS; 2], |pixel| {
        let [column, row] = [0, 1].map(|axis| (pixel[axis].wrapping_sub(margins[axis]) / DOT) as usize);
        let from_centre = pixel.map(|at| (2 * at + 1).abs_diff(UNIT_PIXELS).pow(2)).iter().sum::<u32>().isqrt();
        match UNIT_PIXELS.checked_sub(from_centre) {
            None | Some(0) => [0; 4],
            Some(1..=5) => with_alpha(INK, 255),
            _ if rows.get(row).and_then(|row| row.get(column)) == Some(&b'#') => with_alpha(emblem, 255),
            _ => with_alpha(colour.0.map(|channel| channel - channel / 5), 255),
        }
    })
}
