//! Reading a mod's provinces, states, regions and countries.

use std::collections::BTreeMap;

use marchland_package::Kind;
use marchland_paradox::script::Node;

use super::owners::{HISTORY, state_of, tag_of};
use super::{HUBS, TERRAINS, hubs, id_of};
use crate::Result;
use crate::folder::Folder;
use crate::games::common::{self, MapFolder};
use crate::history::Date;
use crate::world::{Country, Place, Port, Province, World};

const USUAL_START: Date = Date(1836, 1, 1);
const USUAL_SEA_LEVEL: f32 = 1.74 / 24.0;

pub(super) fn read(folder: &Folder) -> Result<World> {
    let map = MapFolder::with_waters(folder, "map_data");
    let heights = map.packed_heights(folder, USUAL_SEA_LEVEL);
    let layout = map.layout(folder, "provinces.png", "rivers.png", heights, map.settings.word("wrap_x") != "no");
    let by_colour = |colour| Province { id: id_of(colour), colour, ..Province::default() };
    let mut world = common::lay_out(folder, &layout, Vec::new(), by_colour)?;
    map.mark(&mut world, "sea_starts", |it| it.kind = Kind::Sea);
    map.mark(&mut world, "lakes", |it| it.kind = Kind::Lake);
    for entry in &folder.script(TERRAINS).children {
        if let Some(province) = world.get_mut(&entry.key) {
            province.terrain.clone_from(&entry.value);
        }
    }
    world.start = Date::of_bookmarks(&folder.scripts("common/defines"), "START_DATE").unwrap_or(USUAL_START);
    let states = folder.scripts("map_data/state_regions");
    read_states(&mut world, folder, &states);
    read_countries(&mut world, folder, &states);
    Ok(world)
}

fn members(world: &World, state: &Node, key: &str) -> Vec<Place> {
    state.all(key).flat_map(|list| common::listed(world, list)).collect()
}

fn read_states(world: &mut World, folder: &Folder, states: &Node) {
    let sites = HUBS.map(|hub| common::locators(world, folder, &hubs::locators_of(hub)));
    let by_id: BTreeMap<&str, &Node> = states.blocks().map(|state| (state.word("id"), state)).collect();
    for state in states.blocks() {
        let group = world.add_group(0, &state.key, &state.at.file);
        for place in members(world, state, "provinces") {
            world[place].group = Some(group);
        }
        for place in members(world, state, "impassable") {
            world[place].is_impassable = true;
        }
        // A province that is several hubs is known as the first.
        for (hub, sites) in HUBS.into_iter().zip(&sites).rev() {
            let Some(place) = world.find(state.word(hub)) else { continue };
            let key = hubs::name_key(&state.key, hub);
            let site = sites.get(state.word("id")).copied();
            if world.names.has(&key) || world[place].name.is_empty() {
                (world[place].name, world[place].name_key) = (world.names.get(&key).unwrap_or_default(), key);
            }
            world[place].town = site.filter(|&site| world.ground.at(site) == place).or(world[place].town);
            if hub == "port" {
                let exit =
                    by_id.get(state.word("naval_exit_id")).and_then(|sea| members(world, sea, "provinces").pop());
                world[place].port = Some(Port { water: exit, pixel: site });
            }
        }
    }
    let groups = world.groups_by_id(0);
    for region in folder.scripts("common/strategic_regions").blocks() {
        let parent = world.add_group(1, &region.key, &region.at.file);
        for &it in region.items("states").filter_map(|it| groups.get(&it.value)) {
            world.groups[it].parent = Some(parent);
        }
    }
}

fn read_countries(world: &mut World, folder: &Folder, states: &Node) {
    let states: BTreeMap<&str, &Node> = states.blocks().map(|state| (state.key.as_str(), state)).collect();
    for history in folder.scripts(HISTORY).items("STATES") {
        for share in history.all("create_state") {
            let whole = states.get(state_of(history)).filter(|_| share.get("owned_provinces").is_none());
            let held =
                whole.map_or_else(|| members(world, share, "owned_provinces"), |it| members(world, it, "provinces"));
            for place in held {
                world[place].owner = tag_of(share);
            }
            let name = world.names.get(&tag_of(share)).unwrap_or_default();
            world.countries.entry(tag_of(share)).or_insert(Country { name, ..Country::default() });
        }
    }
    let named_colours = folder.scripts("common/named_colors");
    for definition in folder.scripts("common/country_definitions").blocks() {
        let country = Country {
            name: world.names.get(&definition.key).unwrap_or_default(),
            colour: common::colour_of(definition, &named_colours),
            capital: states.get(definition.word("capital")).and_then(|state| world.find(state.word("city"))),
            ..Country::default()
        };
        world.countries.insert(definition.key.to_uppercase(), country);
    }
}
