//! Europa Universalis V.

mod locations;
mod passes;
mod places;
mod start;

use marchland_map::Package;
use marchland_map::image::{self, Layout};

use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::paint::rivers::{self, DeadEnds};
use crate::paint::{Heights, Scale, png};
use crate::text::{self, Localisation, Script, descriptor};
use crate::world::{Limits, World};

/// A location in every column eats all memory, and a larger image would not fit in a texture.
const LIMITS: Limits = Limits { most_side: 16_384, cuts_belts: true, hashes_keys: true, ..Limits::NONE };
/// Sea level is 5,466.
const SCALE: Scale = Scale { floor: 0.0, shallows: 5000.0, beach: 5600.0, peak: 50_000.0 };
const MAP_DATA: &str = "in_game/map_data";

pub(crate) fn write(package: &Package, mappings: &Mappings, draft: &mut Draft) -> Result<(), Error> {
    let mut world = World::new(package, &LIMITS, draft)?;
    if world.provinces.iter().all(|province| province.shores.is_empty()) {
        let cause = "this map has no coast, and Europa Universalis V crashes without a port; make some of it sea";
        return Err(Error::file(&package.folder, cause));
    }
    passes::open(&mut world, draft);
    let world = &world;
    let mut names = Localisation::default();
    write_images(world, mappings, draft)?;
    locations::write(world, mappings, &mut names, draft);
    places::write(world, draft);
    start::write(world, mappings, &mut names, draft)?;
    names.write("main_menu/localization", world, draft);
    ["topography", "vegetation"].into_iter().for_each(|table| text::note_unmapped(world, mappings, table, draft));
    text::note_lost_canals(world, draft);
    descriptor::write_metadata(world, mappings, draft);
    draft.next_step("make in_game/gfx/terrain2/terrain_cache, or the base game's relief and trees show when close up");
    Ok(())
}

fn write_images(world: &World, mappings: &Mappings, draft: &mut Draft) -> Result<(), Error> {
    let heights = Heights::of(world)?;
    let relief = || {
        let levels =
            heights.draw(world.grid.size().map(|side| side.div_ceil(2)), SCALE, |value| (value as u16).to_be_bytes());
        image::encode(levels.size(), Layout::Grey16, |y, row| row.copy_from_slice(levels.row(y).as_flattened()))
    };
    let rivers = || {
        let indices = rivers::draw(world, &heights, mappings, DeadEnds::Dropped, draft);
        indices.map(|indices| png::indexed(&indices, &rivers::palette()))
    };
    let (rivers, (locations, relief)) = rayon::join(rivers, || (png::provinces(world), relief()));
    draft.add(format!("{MAP_DATA}/rivers.png"), rivers?);
    draft.add(format!("{MAP_DATA}/locations.png"), locations);
    draft.add("in_game/gfx/terrain2/heightmap.png", relief);
    // The game's own extents are those of its own map.
    if world.grid.size() != [16_384, 8192] {
        let mut defines = Script::new();
        defines.block("NJominiMap", |map| {
            map.set("WORLD_EXTENTS_X", world.grid.width).set("WORLD_EXTENTS_Z", world.grid.height);
        });
        draft.add(format!("loading_screen/common/defines/zz_{}_map.txt", world.slug), defines.with_bom());
    }
    Ok(())
}
