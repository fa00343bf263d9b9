//! Reading a mod's provinces, states, regions, countries and railways.

use marchland_package::Kind;
use marchland_paradox::definitions::TYPED;
use marchland_paradox::script::Node;
use marchland_paradox::sheet::UNNAMED;
use marchland_paradox::table;

use super::{BUILDINGS, NAME_PREFIX, RAILWAYS, REGION, STATE};
use crate::Result;
use crate::folder::Folder;
use crate::games::common::{self, MapFolder};
use crate::history::{self, Date};
use crate::world::{Country, Place, Port, World, commonest};

const USUAL_START: Date = Date(1936, 1, 1);
const SEA_LEVEL: f32 = 95.0 / 255.0;

pub(super) fn read(folder: &Folder) -> Result<World> {
    let map = MapFolder::open(folder, "map");
    let continents = folder.script(&map.file("continent", "continent.txt"));
    let defined = common::definitions(folder, &map.definitions(), TYPED, |province, row| {
        province.kind = match &*row.cell(4).to_lowercase() {
            "sea" => Kind::Sea,
            "lake" => Kind::Lake,
            "land" => Kind::Land,
            other => {
                folder.warn(&row.at, format_args!("`{other}` is not land, sea or lake, so it is taken for land"));
                Kind::Land
            }
        };
        province.terrain = row.cell(6).into();
        province.name_key = format!("{NAME_PREFIX}{}", province.id);
        let continent = row
            .cell(7)
            .parse::<f64>()
            .ok()
            .and_then(|it| continents.items("continents").nth((it as usize).checked_sub(1)?));
        province.extra.extend(continent.map(|continent| ("continent", continent.value.clone())));
    })?;
    let layout = map.bitmaps(folder, SEA_LEVEL);
    let mut world = common::lay_out(folder, &layout, defined, common::wasteland)?;
    for province in &mut world.provinces {
        province.name = world.names.get(&province.name_key).unwrap_or_default();
    }
    world.start = Date::of_bookmarks(&folder.scripts("common/bookmarks"), "date").unwrap_or(USUAL_START);
    let worths = read_states(&mut world, folder);
    read_countries(&mut world, folder, &worths);
    read_network(&mut world, folder);
    Ok(world)
}

/// Returns its index and its provinces.
fn add_group(world: &mut World, level: usize, block: &Node) -> (usize, Vec<Place>) {
    let group = world.add_group(level, block.word("id"), &block.at.file);
    world.groups[group].name = world.names.or_key(block.word("name"));
    world.groups[group].name_key = block.word("name").into();
    (group, block.all("provinces").flat_map(|list| common::listed(world, list)).collect())
}

/// Returns the victory points of each place.
fn read_states(world: &mut World, folder: &Folder) -> Vec<u32> {
    for region in folder.scripts("map/strategicregions").all("strategic_region") {
        let (group, members) = add_group(world, REGION, region);
        for place in members {
            world[place].group = Some(group);
        }
    }
    let mut worths = vec![0; world.provinces.len()];
    for state in folder.scripts("history/states").all("state") {
        let (group, members) = add_group(world, STATE, state);
        world.groups[group].parent = commonest(members.iter().filter_map(|&it| Some((world.group_at(it, REGION)?, 1))));
        let (start, owner) = (world.start, history::on(state.all("history"), "owner", world.start));
        for place in members {
            (world[place].group, world[place].owner) = (Some(group), owner.to_uppercase());
            world[place].is_impassable = state.word("impassable") == "yes";
        }
        for points in history::until(state.all("history"), "victory_points", start) {
            for [province, worth] in points.children.as_chunks().0 {
                if let Some(it) = world.find(&province.value) {
                    worths[it] = worth.value.parse::<f32>().unwrap_or(0.0) as u32;
                }
            }
        }
        let buildings = history::until(state.all("history"), "buildings", start).into_iter().flat_map(Node::blocks);
        for base in buildings.filter(|it| !["", "0"].contains(&it.word("naval_base"))) {
            if let Some(province) = world.get_mut(&base.key) {
                province.port = Some(Port::default());
            }
        }
    }
    worths
}

fn read_countries(world: &mut World, folder: &Folder, worths: &[u32]) {
    let (mut files, histories) = (common::country_files(folder), common::country_histories(folder));
    let colours = folder.script("common/countries/colors.txt");
    let states = world.groups_by_id(STATE);
    for owner in world.provinces.iter().map(|province| &province.owner).filter(|owner| !owner.is_empty()) {
        files.entry(owner.clone()).or_insert_with(|| Node::block(Vec::new(), colours.at.clone()));
    }
    for (tag, file) in files {
        let state = states.get(history::on(histories.get(&tag), "capital", world.start));
        let country = Country {
            name: world.names.get(&tag).unwrap_or_default(),
            colour: colours.get(&tag).into_iter().chain([&file]).find_map(|it| common::colour_of(it, &colours)),
            capital: state.and_then(|&state| world.members(state).max_by_key(|&member| worths[member])),
            ..Country::default()
        };
        world.countries.insert(tag, country);
    }
}

/// Railways are the roads, and a naval base is a port.
fn read_network(world: &mut World, folder: &Folder) {
    for row in table::read(folder.text(RAILWAYS), ' ', &folder.spot(RAILWAYS)) {
        let size = row.cell(0).parse::<u8>().unwrap_or(1).clamp(1, 5).div_ceil(2);
        let stops: Vec<Place> = row.cells.iter().skip(2).filter_map(|cell| world.find(cell)).collect();
        world.roads.extend(stops.windows(2).map(|step| ([step[0], step[1]], size)));
    }
    for row in folder.sheet(BUILDINGS, UNNAMED).iter().filter(|row| row.cell(1).starts_with("naval_base")) {
        let Some(pixel) = world.ground.pixel_at(row.cell(2), row.cell(4)) else { continue };
        let (place, water) = (world.ground.at(pixel), world.find(row.cell(6)));
        world[place].port = world[place].port.map(|_| Port { water, pixel: Some(pixel) });
    }
}
