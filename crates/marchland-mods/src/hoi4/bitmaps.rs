//! The bitmaps and textures in `map/`.

use marchland_geo::{Raster, Runs};
use marchland_package::Kind;

use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::paint::rivers::{self, DeadEnds};
use crate::paint::{Ground, Heights, Scale, Scenery, bmp, dds};
use crate::world::{Colour, Province, World};

/// Sea level is 95.
const SCALE: Scale = Scale { floor: 70.0, shallows: 92.0, beach: 97.0, peak: 240.0 };
const OCEAN: u8 = 15;
const LAKE: u8 = 14;
/// The base game's map is this high, and so is the frame around it.
const BASE_HEIGHT: u32 = 2048;
/// By the indices of the built-in mappings.
const TERRAIN_COLOURS: [(u8, [u8; 3]); 13] = [
    (0, [169, 190, 120]),
    (1, [52, 110, 60]),
    (3, [226, 205, 150]),
    (4, [110, 150, 80]),
    (5, [205, 195, 95]),
    (6, [115, 95, 80]),
    (9, [85, 140, 125]),
    (13, [190, 70, 60]),
    (LAKE, [110, 170, 215]),
    (OCEAN, [50, 90, 150]),
    (16, [240, 244, 246]),
    (17, [175, 145, 95]),
    (21, [15, 130, 70]),
];
const TREE_COLOURS: [(u8, [u8; 3]); 3] = [(5, [130, 180, 80]), (6, [50, 125, 60]), (28, [20, 160, 110])];

/// Returns the height map.
pub(super) fn write(world: &World, mappings: &Mappings, draft: &mut Draft) -> Result<Raster<u8>, Error> {
    let size = world.grid.size();
    let shrunk = |divisor: u32| size.map(|side| side / divisor);
    let indexed = |runs: &Runs<u8>, palette: &_| bmp::indexed(runs.size(), palette, runs.mapped(|index| index));

    let colours = world.painted(|province| province.colour.0);
    draft.add("map/provinces.bmp", bmp::rgb(size, colours.mapped(|colour| colour)));

    let relief = Heights::of(world)?;
    let heights = relief.draw(size, SCALE, |value| value as u8);
    let greys = std::array::from_fn(|index| [index as u8; 3]);
    draft.add("map/heightmap.bmp", bmp::indexed(size, &greys, |y, row| row.copy_from_slice(heights.row(y))));
    draft.add("map/world_normal.bmp", normals(&heights));
    let rivers = rivers::draw(world, &relief, mappings, DeadEnds::Kept, draft.notes())?;
    let river_palette = rivers::palette();
    draft.add("map/rivers.bmp", indexed(&rivers, &river_palette));

    let look = |province: &Province| match province.kind {
        Kind::Land => mappings.pick_index("look", province),
        Kind::Sea => OCEAN,
        Kind::Lake => LAKE,
    };
    let looks = Scenery::of(world, size).painted(&Vec::from_iter(world.provinces.iter().map(look)));
    let terrain_palette = palette(&TERRAIN_COLOURS);
    draft.add("map/terrain.bmp", bmp::indexed(size, &terrain_palette, |y, row| row.copy_from_slice(looks.row(y))));
    draft.add("map/trees.bmp", trees(world, shrunk(4), mappings));
    draft.add("map/cities.bmp", indexed(&Runs::filled(size, 0), &terrain_palette));

    // In the first texture alpha is the glow of cities, and in the second the shine of water.
    let ground = Ground::of(world, mappings);
    draft.add("map/terrain/colormap_rgb_cityemissivemask_a.dds", dds::of_picture(&ground.picture(shrunk(2)), 0));
    let land = world.land.resized(shrunk(2)).to_raster();
    let fog = dds::encode(shrunk(2), |pixel| if land[pixel] { [150, 150, 150, 0] } else { [90, 90, 90, 128] });
    draft.add("map/terrain/fow_rgb_waterspec_a.dds", fog);
    for level in 0..3 {
        let water = dds::of_picture(&ground.water(shrunk(2 << level)), 255);
        draft.add(format!("map/terrain/colormap_water_{level}.dds"), water);
    }
    if size[1] != BASE_HEIGHT {
        draft.add("map/ambient_object.txt", "# The base game's frame would lie across a map of this height.\n");
    }
    Ok(heights)
}

fn trees(world: &World, size: [u32; 2], mappings: &Mappings) -> Vec<u8> {
    let kind = |province: &Province| if province.is_land() { mappings.pick_index("trees", province) } else { 0 };
    let scenery = Scenery::of(world, size);
    let kinds = scenery.painted(&Vec::from_iter(world.provinces.iter().map(kind)));
    bmp::indexed(size, &palette(&TREE_COLOURS), |y, row| {
        for (x, index) in (0..).zip(row) {
            *index = if scenery.has_tree([x, y]) { kinds[[x, y]] } else { 0 };
        }
    })
}

/// The game reads only the indices. The colours are for whoever paints on, and must not be a ramp of greys.
fn palette(chosen: &[(u8, [u8; 3])]) -> [[u8; 3]; 256] {
    let mut palette = std::array::from_fn(|index| Colour::of_serial(index as u32).0);
    for &(index, colour) in chosen {
        palette[usize::from(index)] = colour;
    }
    palette
}

/// Which way the ground faces, at half size: red is east, green is north and blue is up.
fn normals(heights: &Raster<u8>) -> Vec<u8> {
    let [width, height] = heights.size();
    bmp::rgb([width / 2, height / 2], |y, row| {
        // Coasts are steps, which would otherwise be lit as cliffs.
        let at = |x: u32, y: u32| f32::from(heights[[x % width, y.min(height - 1)]]).max(SCALE.beach);
        for (x, pixel) in (0..).zip(row) {
            let (x, y) = (2 * x + width, 2 * y);
            let normal = [at(x - 1, y) - at(x + 2, y), at(x, y + 2) - at(x, y.saturating_sub(1)), 30.0];
            let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
            *pixel = normal.map(|part| (128.0 + 127.0 * part / length).round() as u8);
        }
    })
}
