//! What a player knows of the Earth, on small maps of the embedded data.

use marchland_package::{Class, Kind, Package};

use crate::desk::{Desk, at};

fn recipe(extends: &str, bounds: &str, width: u32, land: u32) -> String {
    format!(
        "format = 1\nextends = {extends}\ngrid = {{ bounds = {bounds}, width = {width} }}\ncut = {{ land = {land}, water = 20 }}\n"
    )
}

fn group_at<'a>(package: &'a Package, level: &str, point: [f64; 2]) -> &'a str {
    &package.map.groups_of(at(package, point)).find(|group| group.level == level).unwrap().name
}

#[test]
fn an_islet_that_the_heights_have_missed_is_not_under_the_sea() {
    let map = Desk::new().build("isles", &recipe("'world'", "[11.5, 36, 19, 41]", 192, 24));
    assert_eq!(map.map.find("ustica").unwrap().elevation_m, Some(0));
}

#[test]
fn the_alps_are_a_wall_and_the_plain_below_them_is_level() {
    let desk = Desk::new();
    // With none of the preset's passes, so that the heights alone find them.
    let map = desk.build("alps", &(recipe("'world'", "[3, 42, 18, 50]", 704, 200) + "passes = []"));
    let [mont_blanc, jungfrau, innsbruck, aosta] = [[6.87, 45.83], [8.0, 46.53], [11.4, 47.27], [7.32, 45.74]];
    assert_eq!([mont_blanc, jungfrau].map(|point| at(&map, point).class), [Some(Class::Impassable); 2]);
    assert_eq!([innsbruck, aosta].map(|point| at(&map, point).class), [Some(Class::Settled); 2]);
    assert_eq!([[9.19, 45.46], innsbruck].map(|point| at(&map, point).terrain.as_str()), ["plains", "mountains"]);

    let passes = map.map.locations.iter().filter(|it| it.class == Some(Class::Corridor));
    assert!((4..=16).contains(&passes.clone().count()));
    assert!(passes.clone().any(|pass| map.grid.distance_km(pass.point(), [11.51, 47.0]) < 40.0), "no Brenner");
    assert!(desk.ok(&["route", "out/alps", "Verona", "Innsbruck"]).contains("a pass"));

    desk.ok(&["init", "--from", "out/alps", "--out", "again.toml"]);
    assert_eq!(desk.build("again", &desk.read("again.toml")).map.edges, map.map.edges);
}

#[test]
fn holes_in_the_heights_are_filled_and_wetland_is_marsh() {
    let desk = Desk::new();
    let balkans = desk.build("balkans", &recipe("'world'", "[17, 40, 25, 45]", 384, 70));
    assert!(at(&balkans, [20.9, 42.6]).elevation_m > Some(400));
    let taiwan = desk.build("taiwan", &recipe("'world'", "[119, 21, 123, 26]", 192, 25));
    assert_eq!(at(&taiwan, [120.96, 23.47]).terrain, "mountains");
    let bengal = desk.build("bengal", &recipe("'world'", "[87, 21, 92, 25]", 256, 60));
    assert_eq!(at(&bengal, [89.3, 21.95]).vegetation, "marsh");
}

#[test]
fn a_town_lends_its_name_only_once_it_stands() {
    let desk = Desk::new();
    let in_year = |year: i32, bounds: &str| {
        let name = format!("in_{year}");
        desk.build(&name, &format!("{}year = {year}", recipe("['world', 'old-names']", bounds, 256, 80)))
    };
    let gaul = in_year(117, "[-2, 44, 8, 51]");
    assert_eq!([[2.35, 48.85], [4.84, 45.76]].map(|point| at(&gaul, point).name.as_str()), ["Lutetia", "Lugdunum"]);
    let lakes = in_year(1337, "[-93, 38, -80, 46]");
    let names = lakes.map.locations.iter().map(|it| &it.name).chain(lakes.map.groups.iter().map(|it| &it.name));
    for name in names {
        assert!(["Chicago", "Detroit", "Indiana", "United States"].iter().all(|young| !name.contains(young)), "{name}");
    }
}

#[test]
fn with_only_its_own_names_a_map_has_none_of_the_presets() {
    let desk = Desk::new();
    desk.write("towns.csv", "name,lon,lat,population\nMinas,12.5,41.9,9000000\nPelar,15.1,37.6,8000000\n");
    let own = "names.only_own = true\nsources.mine = { role = 'cities', path = 'towns.csv', licence = 'own' }";
    let italy = recipe("'world'", "[10, 36, 19, 44]", 256, 40);
    let [theirs, mine] = [("theirs", italy.clone()), ("mine", italy + own)].map(|(name, text)| desk.build(name, &text));
    assert_eq!(at(&mine, [12.5, 41.9]).name, "Minas");
    let names = |map: &Package| -> Vec<String> {
        map.map
            .locations
            .iter()
            .map(|it| it.name.clone())
            .chain(map.map.groups.iter().map(|it| it.name.clone()))
            .collect()
    };
    let (theirs, mine) = (names(&theirs), names(&mine));
    assert_eq!(mine.iter().find(|name| theirs.contains(name)), None);
}

#[test]
fn regions_are_those_that_a_player_knows_and_seas_have_words() {
    let desk = Desk::new();
    let map =
        desk.build("west", &recipe("'world'", "[-40, 28, 12, 51]", 1024, 500).replace("water = 20", "water = 200"));
    let regions =
        [[-3.7, 40.4], [2.17, 41.39], [1.44, 43.6], [-5.0, 34.0]].map(|point| group_at(&map, "region", point));
    assert_eq!(regions, ["Iberia", "Iberia", "France", "Maghreb"]);
    assert!(map.map.locations.iter().filter(|it| it.kind == Kind::Sea).all(|sea| !sea.name.contains('°')));

    // A game's own list takes the place of the preset's.
    let own = "anchors = [{ key = 'west', name = 'West', level = 'region', points = [[-3.7, 40.4]] }]";
    let map = desk.build("own", &(recipe("'world'", "[-10, 36, 8, 50]", 256, 120) + own));
    assert_eq!(group_at(&map, "region", [2.35, 48.86]), "West");
    assert!(map.map.groups.iter().any(|group| group.key == "west"));
}

#[test]
fn a_city_is_not_lost_to_its_suburb_on_a_coarse_map() {
    let desk = Desk::new();
    let map = desk.build("coarse", &recipe("'world'", "[8, 34, 44, 50]", 384, 200));
    assert_eq!(at(&map, [28.9, 41.05]).name, "Istanbul");
    assert_eq!(map.map.find("venice").unwrap().name, "Venice");
}
