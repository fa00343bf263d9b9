//! The text files that say what each province is.

use std::collections::BTreeMap;

use marchland_package::Kind;
use marchland_paradox::default_map::{self, Listing};
use marchland_paradox::definitions::{self, Named};
use marchland_paradox::script::Script;
use marchland_paradox::{BOM, table};

use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::{ADJACENCY_COLUMNS, Localisation};
use crate::world::{Link, Province, World};

const FILES: [(&str, &str); 7] = [
    ("definitions", "definition.csv"),
    ("provinces", "provinces.png"),
    ("rivers", "rivers.png"),
    ("topology", "heightmap.heightmap"),
    ("adjacencies", "adjacencies.csv"),
    ("island_region", "island_region.txt"),
    ("seasons", "seasons.txt"),
];
/// The lists of water that is no plain sea, each with the column that marks its locations.
const SPECIAL_WATERS: [(&str, &str); 2] =
    [("impassable_seas", "impassable_sea"), ("river_provinces", "navigable_river")];
/// The days that each stage of the year starts and ends on.
const SEASONS: [(&str, &str, &str); 12] = [
    ("winter", "12.01", "02.28"),
    ("spring", "03.01", "05.31"),
    ("summer", "06.01", "08.31"),
    ("autumn", "09.01", "11.30"),
    ("tree_winter", "11.15", "12.01"),
    ("tree_winter2", "12.20", "01.20"),
    ("tree_spring", "02.20", "03.01"),
    ("tree_spring2", "03.20", "04.20"),
    ("tree_summer", "05.20", "06.01"),
    ("tree_summer2", "06.20", "09.10"),
    ("tree_autumn", "10.01", "10.10"),
    ("tree_autumn2", "10.25", "11.01"),
];

pub(super) fn write(world: &World, ids: &[u32], mappings: &Mappings, names: &mut Localisation, draft: &mut Draft) {
    let provinces: BTreeMap<u32, &Province> = ids.iter().copied().zip(&world.provinces).collect();
    let those =
        |is_wanted: fn(&Province) -> bool| provinces.iter().filter(move |(_, it)| is_wanted(it)).map(|it| *it.0);

    let rows = provinces.iter().map(|(&number, it)| Named { number, colour: it.colour.0, name: &it.key });
    draft.add("map_data/definition.csv", definitions::write_named(rows));
    // A barony has its title's name, and any other province that of its key.
    for it in provinces.values().filter(|it| !it.is_passable) {
        names.add(&it.key, &it.name);
    }

    let mut map = Script::new();
    for (key, file) in FILES {
        map.text(key, file);
    }
    let mut seas: Vec<u32> = those(|it| it.kind == Kind::Sea).collect();
    for (list, column) in SPECIAL_WATERS {
        let cell = |id: &u32| world.package.map.location(provinces[id].origin)?.extra.get(column);
        let marked: Vec<u32> = seas.extract_if(.., |id| cell(id).is_some_and(|cell| cell == "true")).collect();
        if !marked.is_empty() {
            map.marked_list(list, "LIST", &marked);
        }
    }
    default_map::write(&mut map, Listing::Sea, &seas);
    let mut list = |listing, is_listed| default_map::write(&mut map, listing, &Vec::from_iter(those(is_listed)));
    list(Listing::Lake, |it| it.kind == Kind::Lake);
    list(Listing::Impassable, |it| it.is_land() && !it.is_passable);
    draft.add("map_data/default.map", map.plain());

    let strait = |Link { ends: [from, to], via, key, .. }: &Link| {
        format!("{};{};sea;{};-1;-1;-1;-1;{key}", ids[*from], ids[*to], ids[*via])
    };
    let rows = [format!("{ADJACENCY_COLUMNS};Comment")].into_iter().chain(world.straits.iter().map(strait));
    draft.add("map_data/adjacencies.csv", table::write(rows.chain(["-1;-1;;-1;-1;-1;-1;-1;".to_owned()])));
    draft.count("straits", world.straits.len());

    // `map_data` is replaced as a whole, so nothing in it is inherited.
    let mut seasons = Script::new();
    for (season, start, end) in SEASONS {
        seasons.block(season, |dates| {
            _ = dates.set("start_date", format!("00.{start}")).set("end_date", format!("00.{end}"))
        });
    }
    draft.add("map_data/seasons.txt", seasons.with_bom());
    draft.add("map_data/island_region.txt", BOM);
    let mut regions = Script::new();
    regions.block("graphical_western", |region| {
        region.flag("graphical", true).list("color", [90, 0, 0]).list("provinces", those(Province::is_land));
    });
    draft.add(format!("map_data/geographical_regions/{}.txt", world.slug), regions.with_bom());

    let mut terrain = Script::new();
    terrain.set("default_land", "plains").set("default_sea", "sea").set("default_coastal_sea", "coastal_sea");
    for (id, province) in provinces.iter().filter(|(_, province)| province.is_land()) {
        terrain.set(id, mappings.pick("terrain", province));
    }
    draft.add("common/province_terrain/00_province_terrain.txt", terrain.with_bom());
}
