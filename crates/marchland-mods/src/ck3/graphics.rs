//! The images, and the places of models.

use std::collections::BTreeSet;

use marchland_geo::parallel;

use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::paint::rivers::{self, DeadEnds};
use crate::paint::{Ground, Heights, Scale, dds, packed, png};
use crate::text::{self, Locators};
use crate::world::{Province, World};

/// White is 51 high and the sea 3.8, which is 19 in 255.
const SCALE: Scale = Scale { floor: 0.0, shallows: 15.0, beach: 21.0, peak: 200.0 };
const SEA_BED: &str = "beach_02";
/// Each file of locators, the name and layer within it, and whether it covers the seas.
const LOCATORS: [(&str, &str, &str, bool); 7] = [
    ("building", "buildings", "building_layer", false),
    ("special_building", "special_building", "building_layer", false),
    ("siege", "siege", "unit_layer", false),
    ("activities", "activities", "activities_layer", false),
    ("combat", "combat", "unit_layer", true),
    ("player_stack", "unit_stack_player_owned", "unit_layer", true),
    ("other_stack", "unit_stack_other_owner", "unit_layer", true),
];

pub(super) fn write(world: &World, ids: &[u32], mappings: &Mappings, draft: &mut Draft) -> Result<(), Error> {
    let size = world.grid.size();
    let heights = Heights::of(world)?;
    draft.add("map_data/provinces.png", png::provinces(world));
    let rivers = rivers::draw(world, &heights, mappings, DeadEnds::Kept, draft.notes())?;
    draft.add("map_data/rivers.png", png::indexed(&rivers, &rivers::palette()));
    packed::write(&heights.draw(size, SCALE, |value| value as u8), 32, SCALE.beach as u8, false, draft);
    draft.add(format!("common/defines/zz_{}_map.txt", world.slug), text::extents(world, 51.0, 3.8));

    let ground = Ground::of(world, mappings);
    for (name, divisor) in [("flatmap", 2), ("colormap", 4)] {
        let picture = ground.picture(size.map(|side| side.div_ceil(divisor)));
        draft.add(format!("gfx/map/terrain/{name}.dds"), dds::of_picture(&picture, 255));
    }
    // The bookmark's background, its button, and the highlight of its ruler, which is clear.
    let picture = |size| dds::of_picture(&ground.picture(size), 255);
    draft.add("gfx/interface/bookmarks/bm_map.dds", picture([960, 540]));
    draft.add("gfx/interface/icons/bookmark_buttons/bm_map.dds", picture([128, 64]));
    draft.add("gfx/interface/bookmarks/bm_map_bookmark_map_ruler.dds", dds::encode([4, 4], |_| [0; 4]));
    write_masks(world, mappings, draft);

    for (file, name, layer, floats) in LOCATORS {
        let site = |province: &Province| if name == "buildings" { province.pixel } else { province.middle };
        let places = world.all(|it| it.is_passable || floats && !it.is_land()).map(|(at, it)| (ids[at], site(it)));
        let locators = Locators { name, layer, floats }.file(world, [(0, [0, size[1] - 1])].into_iter().chain(places));
        draft.add(format!("gfx/map/map_object_data/{file}_locators.txt"), locators);
    }
    Ok(())
}

/// A mask for each material, white where it lies.
fn write_masks(world: &World, mappings: &Mappings, draft: &mut Draft) {
    let material = |province| if Province::is_land(province) { mappings.pick("material", province) } else { SEA_BED };
    let materials: Vec<&str> = world.provinces.iter().map(material).collect();
    let mask = |name: &str| {
        let whites: Vec<u8> = materials.iter().map(|&material| if material == name { 255 } else { 0 }).collect();
        let mask = world.image.map(|index| whites[index as usize]);
        (format!("gfx/map/terrain/{name}_mask.png"), png::grey(mask.size(), |y, row| mask.row(y).decode(0, row)))
    };
    let masks: Vec<_> =
        parallel::each(&Vec::from_iter(materials.iter().copied().collect::<BTreeSet<_>>()), |&it| mask(it));
    masks.into_iter().for_each(|(path, image)| draft.add(path, image));
}
