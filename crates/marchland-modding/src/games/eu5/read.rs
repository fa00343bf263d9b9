//! Reading a mod's locations, their hierarchy, and the start of the game.

use marchland_package::Kind;
use marchland_paradox::script::Node;
use marchland_paradox::sheet::PORTS;

use super::{COLOURS, MAP, SETUP, countries, holdings};
use crate::Result;
use crate::folder::Folder;
use crate::games::common::{self, MapFolder};
use crate::history::Date;
use crate::picture::heights::HeightFiles;
use crate::world::{Country, Port, Province, World};

const USUAL_START: Date = Date(1337, 4, 1);
const SEA_LEVEL: f32 = 5466.0 / 65_535.0;
const HIGHEST_LEVEL: usize = 4;

pub(super) fn read(folder: &Folder) -> Result<World> {
    let map = MapFolder::with_waters(folder, MAP);
    let define = |entry: &Node| {
        let colour = u32::from_str_radix(&entry.value, 16).ok().filter(|&colour| colour <= 0xff_ffff)?;
        Some(Province { id: entry.key.clone(), name_key: entry.key.clone(), colour, ..Province::default() })
    };
    let defined: Vec<Province> = folder.scripts(COLOURS).children.iter().filter_map(define).collect();
    if defined.is_empty() {
        return Err(folder.error(COLOURS, "it names no location; if the mod uses the game's own, copy those here"));
    }
    let heights =
        HeightFiles { image: "in_game/gfx/terrain2/heightmap.png".into(), packed: None, sea_level: SEA_LEVEL };
    let layout = map.layout(folder, "locations.png", "rivers.png", heights, map.settings.word("wrap_x") != "no");
    let mut world = common::lay_out(folder, &layout, defined, common::wasteland)?;
    world.start = USUAL_START;
    for province in &mut world.provinces {
        province.name = world.names.or_key(&province.id);
    }
    map.mark(&mut world, "sea_zones", |it| it.kind = Kind::Sea);
    map.mark(&mut world, "lakes", |it| it.kind = Kind::Lake);
    map.mark(&mut world, "impassable_mountains", |it| it.is_impassable = true);
    for template in folder.script(&map.file("location_templates", "location_templates.txt")).blocks() {
        let Some(province) = world.get_mut(&template.key) else { continue };
        [province.terrain, province.vegetation, province.climate] =
            super::write::TYPES.map(|key| template.word(key).into());
    }
    for row in folder.sheet(&map.file("ports", "ports.csv"), PORTS) {
        let port = Port { water: world.find(row.cell(1)), pixel: world.ground.pixel_at(row.cell(2), row.cell(3)) };
        if let Some(province) = world.get_mut(row.cell(0)) {
            province.port = Some(port);
        }
    }
    common::read_towns(&mut world, folder, "in_game/gfx/map/map_objects/generated_map_object_locators_city.txt");
    read_groups(&mut world, &folder.script(&map.file("setup", "definitions.txt")), None);
    read_start(&mut world, folder);
    Ok(world)
}

fn read_groups(world: &mut World, block: &Node, parent: Option<usize>) {
    for place in common::listed(world, block) {
        world[place].group = parent;
    }
    let Some(level) = parent.map_or(Some(HIGHEST_LEVEL), |parent| world.groups[parent].level.checked_sub(1)) else {
        return;
    };
    for inner in block.blocks().filter(|inner| !inner.key.is_empty()) {
        let group = world.add_group(level, &inner.key, &inner.at.file);
        world.groups[group].parent = parent;
        read_groups(world, inner, Some(group));
    }
}

fn read_start(world: &mut World, folder: &Folder) {
    let (start, definitions) = (folder.scripts(SETUP), folder.scripts("in_game/setup/countries"));
    let named_colours = folder.scripts("main_menu/common/named_colors");
    for country in countries(&start) {
        let held: Vec<_> = holdings(country).flat_map(|list| common::listed(world, list)).collect();
        for place in held {
            world[place].owner.clone_from(&country.key);
        }
        let entry = Country {
            name: world.names.get(&country.key).unwrap_or_default(),
            colour: definitions.get(&country.key).and_then(|it| common::colour_of(it, &named_colours)),
            capital: world.find(country.word("capital")),
            ..Country::default()
        };
        world.countries.insert(country.key.clone(), entry);
    }
    for road in start.items("road_network") {
        world.roads.extend(world.find(&road.key).zip(world.find(&road.value)).map(|ends| (ends.into(), 1)));
    }
}
