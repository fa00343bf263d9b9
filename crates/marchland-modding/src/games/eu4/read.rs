//! Reading a mod's provinces, areas, terrain and countries.

use std::collections::BTreeMap;

use marchland_package::Kind;
use marchland_paradox::definitions::NAMED;
use marchland_paradox::script::Node;

use super::{HISTORY, LISTS, number_of};
use crate::folder::Folder;
use crate::games::common::{self, MapFolder};
use crate::history::{self, Date};
use crate::world::{Country, Place, World, commonest};
use crate::{Result, picture};

const USUAL_START: Date = Date(1444, 11, 11);
const SEA_LEVEL: f32 = 94.5 / 255.0;
const CLIMATES: [&str; 3] = ["tropical", "arid", "arctic"];

pub(super) fn read(folder: &Folder) -> Result<World> {
    let map = MapFolder::with_waters(folder, "map");
    let defined = common::definitions(folder, &map.definitions(), NAMED, |province, row| {
        province.name = if row.cell(4) == "x" { "" } else { row.cell(4).trim() }.replace(char::is_control, "");
        province.name_key = format!("PROV{}", province.id);
    })?;
    let layout = map.bitmaps(folder, SEA_LEVEL);
    let mut world = common::lay_out(folder, &layout, defined, common::wasteland)?;
    for province in &mut world.provinces {
        province.name = world.names.get(&province.name_key).unwrap_or_else(|| province.name.clone());
    }
    map.mark(&mut world, "sea_starts", |it| it.kind = Kind::Sea);
    map.mark(&mut world, "lakes", |it| it.kind = Kind::Lake);
    for record in &folder.script(&map.file("positions", "positions.txt")).children {
        let Some([x, y]) = record.get("position").and_then(|position| position.children.first_chunk()) else {
            continue;
        };
        let town = world.ground.pixel_at(&x.value, &y.value);
        if let Some(province) = world.get_mut(&record.key) {
            province.town = town;
        }
    }
    read_lists(&mut world, folder, &map);
    read_terrain(&mut world, folder, &map);
    read_groups(&mut world, folder, &map);
    world.start = Date::of_bookmarks(&folder.scripts("common/bookmarks"), "date").unwrap_or(USUAL_START);
    read_countries(&mut world, folder);
    Ok(world)
}

fn read_lists(world: &mut World, folder: &Folder, map: &MapFolder) {
    for list in folder.script(&map.file("climate", "climate.txt")).blocks() {
        for place in common::listed(world, list) {
            world[place].is_impassable |= list.key == "impassable";
            if CLIMATES.contains(&&*list.key) {
                world[place].climate.clone_from(&list.key);
            }
        }
    }
    for list in folder.script(&map.file("continent", "continent.txt")).blocks() {
        for place in common::listed(world, list) {
            world[place].extra.entry("continent").or_insert_with(|| list.key.clone());
        }
    }
}

/// A province has the terrain that lists it, or else the one that most of its pixels are painted as.
fn read_terrain(world: &mut World, folder: &Folder, map: &MapFolder) {
    let definitions = folder.script(&map.file("terrain_definition", "terrain.txt"));
    let image = folder.read(&map.file("terrain", "terrain.bmp")).and_then(|file| picture::indices(&file).ok());
    if let Some(image) = image.filter(|image| image.size() == world.ground.grid.size()) {
        let mut types = [""; 256];
        for look in definitions.items("terrain") {
            for it in look.items("color").filter_map(|index| index.value.parse::<u8>().ok()) {
                types[usize::from(it)] = look.word("type");
            }
        }
        let mut covers = vec![Vec::new(); world.provinces.len()];
        for (_, xs, (place, index)) in world.ground.image.zip(&image, |place, index| (place, index)).iter() {
            covers[place as Place].push((types[usize::from(index)], xs.len() as u64));
        }
        for (province, cover) in world.provinces.iter_mut().zip(covers) {
            province.terrain = commonest(cover).unwrap_or_default().into();
        }
    }
    for category in definitions.items("categories") {
        for list in category.all("terrain_override") {
            for place in common::listed(world, list) {
                world[place].terrain.clone_from(&category.key);
            }
        }
    }
}

fn read_groups(world: &mut World, folder: &Folder, map: &MapFolder) {
    for (level, key) in ["area", "region", "superregion"].into_iter().enumerate() {
        let below = world.groups_by_id(level.wrapping_sub(1));
        for block in folder.script(&map.file(key, &format!("{key}.txt"))).blocks() {
            let group = Some(world.add_group(level, &block.key, &block.at.file));
            let Some(list) = (if LISTS[level].is_empty() { Some(block) } else { block.get(LISTS[level]) }) else {
                continue;
            };
            if level == 0 {
                for place in common::listed(world, list) {
                    world[place].group = group;
                }
            } else {
                for &member in list.children.iter().filter_map(|item| below.get(&item.value)) {
                    world.groups[member].parent = group;
                }
            }
        }
    }
}

fn read_countries(world: &mut World, folder: &Folder) {
    let (files, start) = (folder.each_script(HISTORY), world.start);
    let mut histories: BTreeMap<Place, Vec<&Node>> = BTreeMap::new();
    for (place, file) in files.iter().filter_map(|file| Some((world.find(number_of(&file.at.file))?, file))) {
        histories.entry(place).or_default().push(file);
    }
    let mut countries = common::country_files(folder);
    let country_histories = common::country_histories(folder);
    for (place, histories) in histories {
        let owner = history::on(histories.iter().copied(), "owner", start).to_uppercase();
        if !["", "---"].contains(&&*owner) {
            countries.entry(owner.clone()).or_insert_with(|| Node::block(Vec::new(), histories[0].at.clone()));
            world[place].owner = owner;
        }
    }
    for (tag, file) in countries {
        let country = Country {
            name: world.names.get(&tag).unwrap_or_default(),
            colour: common::colour_of(&file, &file),
            capital: world.find(history::on(country_histories.get(&tag), "capital", start)),
            ..Country::default()
        };
        world.countries.insert(tag, country);
    }
}
