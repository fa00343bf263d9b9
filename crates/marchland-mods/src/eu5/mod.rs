//! Europa Universalis V.

mod locations;
mod passes;
mod places;
mod start;

use marchland_geo::parallel;
use marchland_package::Package;
use marchland_package::image::{self, Layout};
use marchland_paradox::script::Script;

use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::paint::rivers::{self, DeadEnds};
use crate::paint::{Heights, Scale, png};
use crate::text::{self, Localisation, descriptor};
use crate::world::{Limits, World};

/// A location in every column eats all memory, and a larger image would not fit in a texture.
const LIMITS: Limits = Limits { most_side: 16_384, cuts_belts: true, hashes_keys: true, ..Limits::NONE };
/// Sea level is 5,466.
const SCALE: Scale = Scale { floor: 0.0, shallows: 5000.0, beach: 5600.0, peak: 50_000.0 };
const MAP_DATA: &str = "in_game/map_data";

pub(crate) fn write(package: &Package, mappings: &Mappings, draft: &mut Draft) -> Result<(), Error> {
    let (world, metres) = parallel::join(|| World::new(package, &LIMITS, draft), || package.heights());
    let (mut world, metres) = (world?, metres?);
    if world.provinces.iter().all(|province| province.shore.is_none()) {
        let cause = "this map has no coast, and Europa Universalis V crashes without a port; make some of it sea";
        return Err(Error::file(package.label(), cause));
    }
    passes::open(&mut world, draft);
    let (world, mut notes) = (&world, Vec::new());
    let heights = Heights::with(world, metres);
    let (images, scripts) =
        parallel::join(|| images(world, &heights, mappings, &mut notes), || write_scripts(world, mappings, draft));
    scripts?;
    for (path, image) in images? {
        draft.add(path, image);
    }
    draft.notes().extend(notes);
    descriptor::write_metadata(world, mappings, draft);
    draft.next_step("make in_game/gfx/terrain2/terrain_cache, or the base game's relief and trees show when close up");
    Ok(())
}

/// Each image, with its path.
fn images(
    world: &World,
    heights: &Heights,
    mappings: &Mappings,
    notes: &mut Vec<String>,
) -> Result<[(String, Vec<u8>); 3], Error> {
    let relief = || {
        let size = world.grid.size().map(|side| side.div_ceil(2));
        let fill = heights.rows(size, SCALE, |value| (value as u16).to_be_bytes());
        image::encode(size, Layout::Grey16, |y, row| fill(y, row.as_chunks_mut().0))
    };
    let rivers = || {
        let indices = rivers::draw(world, heights, mappings, DeadEnds::Dropped, notes);
        indices.map(|indices| png::indexed(&indices, &rivers::palette()))
    };
    let (rivers, (locations, relief)) = parallel::join(rivers, || parallel::join(|| png::provinces(world), relief));
    Ok([
        (format!("{MAP_DATA}/rivers.png"), rivers?),
        (format!("{MAP_DATA}/locations.png"), locations),
        ("in_game/gfx/terrain2/heightmap.png".to_owned(), relief),
    ])
}

fn write_scripts(world: &World, mappings: &Mappings, draft: &mut Draft) -> Result<(), Error> {
    let mut names = Localisation::default();
    locations::write(world, mappings, &mut names, draft);
    places::write(world, draft);
    start::write(world, mappings, &mut names, draft)?;
    names.write("main_menu/localization", world, draft);
    for table in ["topography", "vegetation"] {
        text::note_unmapped(world, mappings, table, draft);
    }
    text::note_lost_links(world, draft);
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
