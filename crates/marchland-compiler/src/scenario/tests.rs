//! The scenario on maps drawn in rows of text.

use marchland_package::{Edge, Package};

use crate::Ledger;
use crate::sketch::{Outcome, Project};

const STRIP: [&str; 3] = ["~~~~~~~~", "~abcdef~", "~~~~~~~~"];
const SQUARE: [&str; 5] = ["~~~~~~~", "~abc~g~", "~dxe~~~", "~hij~~~", "~~~~~~~"];

/// The first letter of each location's faction, in order of their keys.
fn held(outcome: &Outcome) -> String {
    let mut land: Vec<_> = outcome.locations().iter().filter(|location| location.is_land()).collect();
    land.sort_by_key(|location| &location.key);
    land.iter().map(|location| location.faction.chars().next().unwrap_or('.')).collect()
}

fn keys(outcome: &Outcome) -> Vec<&str> {
    outcome.package.map.factions.iter().map(|faction| faction.key.as_str()).collect()
}

/// The edges that are wanted, such as `a-b`.
fn edges(outcome: &Outcome, is_wanted: fn(&Edge) -> bool) -> Vec<String> {
    let map = &outcome.package.map;
    let spelled = |edge: &Edge| {
        let mut keys = [edge.a, edge.b].map(|id| map.location(id).unwrap().key.as_str());
        keys.sort_unstable();
        keys.join("-")
    };
    let mut edges: Vec<String> = map.edges.iter().filter(|edge| is_wanted(edge)).map(spelled).collect();
    edges.sort();
    edges
}

fn strip(lines: &str) -> Project {
    Project::painted(&STRIP).with(lines)
}

#[test]
fn claims_win_in_their_order() {
    // A location is 16 km wide.
    let factions =
        "factions = [{ key = 'north', capital = 'a', reach_km = 70 }, { key = 'south', capital = 'f', holds = 'e' }]";
    assert_eq!(held(&strip(factions).compile()), "nnnnss");
    let brushed = strip(factions)
        .with("overrides = [{ place = 'c', faction = 'South' }, { place = 'e', faction = '' }]")
        .compile();
    assert_eq!(held(&brushed), "nns..s");
    assert_eq!(brushed.by_key("c").owner, "South");
}

#[test]
fn a_faction_has_its_colour_capital_and_columns() {
    let outcome =
        strip("factions = [{ key = 'oda', name = '=Oda', color = '#C9A227', holds = ['b', 'c'], koku = 5 }]").compile();
    let table = String::from_utf8(outcome.package.file("factions.csv").unwrap().unwrap()).unwrap();
    assert_eq!(table, "key,name,colour,capital,short_name,koku\noda,'=Oda,#c9a227,b,'=Oda,5\n");
    let map = &outcome.package.map;
    assert_eq!(map.faction_record(&map.factions[0])["koku"], 5);
}

#[test]
fn a_faulty_faction_or_road_is_refused_at_its_line() {
    for (lines, cause, marked) in [
        ("factions = [{ key = 'x', capital = '3,3' }]", "is at sea", "'3,3'"),
        ("factions = [{ key = 'x', capital = 'a' }, { key = 'y', capital = 'A' }]", "the capital of X", "'A'"),
        ("factions = [{ key = 'x', capital = 'b' }, { key = 'y', holds = 'b' }]", "which Y holds", "'b'"),
        ("factions = [{ key = 'x', capital = 'b' }]\noverrides = [{ place = 'b', owner = 'Z' }]", "gives to Z", "'b'"),
        ("factions = [{ key = 'x' }]", "X holds no land", "{ key = 'x' }"),
        ("factions = [{ key = 'x', capitol = 'a' }]", "did you mean `capital`", "capitol"),
        ("factions = [{ key = 'x', capital = 'a', reach = 5 }]", "did you mean `reach_km`", "reach"),
        ("factions = [{ key = 'x', countries = 'Atlantis' }]", "no country or state", "'Atlantis'"),
        ("roads = [{ key = 'x', through = ['a', 'sea'] }]", "which is water", "'sea'"),
        ("roads = [{ key = 'x', through = ['a', 'f'] }]\nedits = [{ close = ['c', 'd'] }]", "no way over land", "'f'"),
        ("factions = [{ key = 'x', remove = true }]", "to take its land", "remove"),
        ("factions = [{ key = 'x', capital = 'a', country = 'A' }]", "did you mean `countries`", "country"),
        ("factions = [{ key = 'alnad' }]\noverrides = [{ place = 'b', owner = 'Aland' }]", "mean Aland", "{ key"),
        ("starts.players = 7", "too little free land", "starts"),
        ("edits = [{ close = ['a', 'f'] }]", "no border to close", "{ close = ['a', 'f'] }"),
    ] {
        let error = strip(lines).try_with(&mut crate::Compiler::transient(), &Ledger::default()).err().expect(lines);
        let excerpt = error.excerpt.as_ref().expect(lines);
        let under: String = excerpt.text.chars().skip(excerpt.column - 1).take(excerpt.length).collect();
        assert!(error.to_string().contains(cause) && under.starts_with(marked), "{lines}: {error}");
    }
}

#[test]
fn an_entry_takes_over_the_state_with_its_key_or_name() {
    let states =
        "overrides = [{ places = ['a', 'b'], owner = 'Kingdom of Aland' }, { places = ['e', 'f'], owner = 'Eland' }]";
    let plain = strip(states).compile();
    assert_eq!((keys(&plain), &*plain.package.map.factions[0].short_name), (vec!["aland", "eland"], "Aland"));

    let entries = "factions = [{ key = 'aland', name = 'Free Aland' }, { key = 'east', name = 'Eland', holds = 'd' }]";
    let restated = strip(states).with(entries).compile();
    assert_eq!((keys(&restated), held(&restated)), (vec!["aland", "east"], "aa.eee".into()));
    assert_eq!(restated.by_key("a").owner, "Free Aland");
}

#[test]
fn an_override_can_ask_for_a_faction() {
    let factions = "factions = [{ key = 'oda', name = 'House Oda', capital = 'a', reach_km = 20 }]";
    for when in ["faction = 'oda'", "owner = 'House Oda'"] {
        let outcome = strip(factions).with(&format!("overrides = [{{ when = {{ {when} }}, loyal = true }}]")).compile();
        assert_eq!(outcome.locations().iter().filter(|it| it.extra.contains_key("loyal")).count(), 2, "{when}");
    }
}

#[test]
fn the_ledger_keeps_a_states_key_when_a_namesake_comes() {
    let lesser = "{ place = 'a', owner = 'Duchy of Aland' }";
    let both = strip(&format!("overrides = [{lesser}, {{ places = ['c', 'd'], owner = 'Kingdom of Aland' }}]"));
    assert_eq!(both.compile().by_key("c").faction, "aland");

    let ledger = Ledger::from_csv(&strip(&format!("overrides = [{lesser}]")).compile().ledger.to_csv()).unwrap();
    let later = both.compile_on(&ledger);
    assert_eq!([&later.by_key("a").faction, &later.by_key("c").faction], ["aland", "kingdom_of_aland"]);
    assert_eq!(both.compile_on(&later.ledger).ledger, later.ledger);
}

#[test]
fn grown_factions_share_all_the_land_and_come_back_with_their_keys() {
    let land = Project::grown(&["~~~~~~~~~~~~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~~~~~~~~~~~~"], 40);
    let first = land.clone().with("realms.count = 3").compile();
    assert_eq!(keys(&first).len(), 3);
    assert!(!held(&first).contains('.'));

    let more = land.clone().with("realms.count = 5\nseed = 2").compile_on(&first.ledger);
    assert!(keys(&more).len() == 5 && keys(&more).iter().any(|key| keys(&first).contains(key)));
    let again = land.with("realms.count = 3").compile_on(&more.ledger);
    assert_eq!(again.package.map.factions, first.package.map.factions);
}

#[test]
fn no_hand_work_moves_the_capitals_of_grown_factions() {
    let rows = ["~~~~~~~~~~~~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~~~~~~~~~~~~"];
    let land = Project::grown(&rows, 40).with("realms.count = 5");
    let capitals = |outcome: &Outcome| -> Vec<[String; 2]> {
        outcome.package.map.factions.iter().map(|it| [it.key.clone(), it.capital.clone()]).collect()
    };
    let plain = land.compile();
    let is_capital = |key: &str| plain.package.map.factions.iter().any(|it| it.capital == key);
    let others = plain.locations().iter().filter(|it| it.is_land() && !is_capital(&it.key));
    let others: Vec<&str> = others.map(|it| it.key.as_str()).collect();
    let (first, last) = (others[0], others[others.len() - 1]);
    let splits = others.iter().step_by(7).map(|key| format!("edits = [{{ split = '{key}' }}]"));
    let rest = [
        format!("edits = [{{ link = ['{first}', '{last}'], kind = 'strait' }}]"),
        format!("overrides = [{{ place = '{last}', population = 9000000 }}]"),
    ];
    for work in splits.chain(rest) {
        assert_eq!(capitals(&land.clone().with(&work).compile_on(&plain.ledger)), capitals(&plain), "{work}");
    }
}

#[test]
fn players_start_apart_and_an_entry_may_name_or_seat_one() {
    let outcome = strip("starts.players = 2\nfactions = [{ key = 'player_2', name = 'Red', capital = 'b' }]").compile();
    assert_eq!((keys(&outcome), held(&outcome)), (vec!["player_1", "player_2"], ".p..p.".into()));
    assert_eq!([&outcome.by_key("b").owner, &outcome.by_key("e").owner], ["Red", "Player 1"]);
}

#[test]
fn a_stated_road_goes_round_what_is_impassable_or_closed_and_has_a_line() {
    let road = "network.roads = false\nroads = [{ key = 'high', name = 'High Road', through = ['d', 'e'], size = 2 }]";
    let detours = "overrides = [{ place = 'x', class = 'impassable' }]\nedits = [{ close = ['i', 'j'] }]";
    let outcome = Project::painted(&SQUARE).with(road).with(detours).compile();
    assert_eq!(edges(&outcome, |edge| edge.road == Some(2) && edge.name == "High Road"), ["a-b", "a-d", "b-c", "c-e"]);
    assert_eq!(edges(&outcome, Edge::is_closed), ["i-j"]);

    let Outcome { package, .. } = &outcome;
    let roads = package.roads().unwrap();
    assert_eq!(roads.len(), 4);
    for road in roads {
        let ids: Vec<u32> = road.points.iter().map(|point| at(package, point.map(f64::from))).collect();
        assert_eq!([ids[0], ids[ids.len() - 1]], [road.a, road.b]);
        assert!(road.key == "high" && ids.iter().all(|id| [road.a, road.b].contains(id)), "{road:?}");
    }
}

fn at(package: &Package, point: [f64; 2]) -> u32 {
    package.image().unwrap().get(package.grid.pixel_at(point).unwrap())
}

#[test]
fn ports_and_straits_have_their_points_on_the_shore() {
    let wishes = "network.ports = false\nlinks.strait_km = 500\nedits = [{ link = ['c', 'g'] }]\n\
                  overrides = [{ places = ['a', 'x'], port = true }, { place = 'j', port = 'sea' }, { place = 'g', port = 3 }]";
    let outcome = Project::painted(&SQUARE).with(wishes).compile();
    let ports: Vec<_> = outcome.locations().iter().filter(|it| it.harbour().is_some()).collect();
    assert_eq!(ports.len(), 2);
    assert!(ports.iter().all(|it| it.port == "sea" && at(&outcome.package, it.harbour().unwrap()) == it.id));

    // Neither fits the column, and neither is lost.
    assert_eq!([&outcome.by_key("x").extra["own_port"], &outcome.by_key("g").extra["own_port"]], ["true", "3"]);
    assert!(outcome.warnings.iter().any(|warning| warning.contains("own_port")));

    let strait = outcome.package.map.edges.iter().find(|edge| edge.shores().is_some()).unwrap();
    assert_eq!(strait.shores().unwrap().map(|shore| at(&outcome.package, shore)), [strait.a, strait.b]);
}

#[test]
fn every_method_has_one_location_beyond_the_playable_area() {
    let rows = ["~~~~~~~~~~~~", "~aabbccddee~", "~aabbccddee~", "~ffgghhiijj~", "~~~~~~~~~~~~"];
    let play = "play.area = [[0, 0], [40, 0], [40, 40], [0, 40]]";
    for (project, count) in
        [(Project::grown(&rows, 8), 8), (Project::merged(&rows, 2), 2), (Project::painted(&rows), 4)]
    {
        let outcome = project.with(play).compile();
        let land = outcome.locations().iter().filter(|location| location.is_land());
        assert_eq!(land.clone().filter(|location| location.is_outside()).count(), 1);
        assert_eq!(land.filter(|location| location.is_passable()).count(), count);
        assert!(outcome.at([80, 20]).is_outside() && outcome.at([12, 20]).is_passable());
    }
    assert!(Project::grown(&rows, 8).with("play.area = [[0, 0], [4, 0], [4, 4]]").refusal().contains("leaves no land"));
}

#[test]
fn a_quota_gets_its_count_and_the_rest_what_is_left() {
    let row = "a".repeat(32);
    let rows = [row.as_str(); 16];
    for (asked, wanted) in [("count = 45", 45.0), ("weight = 0.25", 12.0)] {
        let quota = format!("quotas = [{{ key = 'west', area = [[0, 0], [128, 0], [128, 128], [0, 128]], {asked} }}]");
        let outcome = Project::grown(&rows, 60).with(&quota).compile();
        let west = outcome.locations().iter().filter(|location| location.lon < 128.0).count() as f64;
        assert!((west - wanted).abs() <= 3.0 && outcome.count() == 60, "{asked}: {west} of {}", outcome.count());
    }
}

#[test]
fn territories_take_their_units_and_the_rest_is_merged_or_annexed() {
    let rows = ["aabbccddeeff", "aabbccddeeff"];
    let territories =
        "territories = [{ key = 'west', name = 'The West', units = ['A', 'b', 'C'] }, { key = 'mid', units = 'C' }]";
    let keys_along = |outcome: &Outcome| [8, 24, 40, 56, 88].map(|x| outcome.at([x, 8]).key.clone());

    let annexed = Project::merged(&rows, 2).with(territories).compile();
    assert_eq!(keys_along(&annexed), ["west", "west", "mid", "mid", "mid"]);
    assert_eq!(annexed.by_key("west").name, "The West");
    let merged = Project::merged(&rows, 3).with(territories).compile();
    let along = keys_along(&merged);
    assert!(along[..3] == ["west", "west", "mid"] && along[3] == along[4] && merged.count() == 3, "{along:?}");

    let misspelt = Project::merged(&rows, 2).with("territories = [{ key = 'west', units = 'Q' }]").refusal();
    assert!(misspelt.contains("no unit `Q`"), "{misspelt}");
}

#[test]
fn an_entry_with_no_land_dresses_the_grown_faction_of_its_key() {
    let plain = strip("realms.count = 2").compile();
    let entry = format!("factions = [{{ key = '{}', name = 'Mine', colour = '#000000' }}]", keys(&plain)[0]);
    for ledger in [&Ledger::default(), &plain.ledger] {
        let dressed = strip("realms.count = 2").with(&entry).compile_on(ledger);
        assert_eq!((keys(&dressed), held(&dressed)), (keys(&plain), held(&plain)));
        let faction = &dressed.package.map.factions[0];
        assert_eq!([&faction.name, &faction.colour], ["Mine", "#000000"]);
    }
}

#[test]
fn a_state_is_found_by_its_name_whatever_key_the_ledger_has() {
    let state = strip("overrides = [{ place = 'a', owner = 'Spain' }]");
    let first = state.clone().with("realms.short_names = { Spain = 'Castile' }").compile();
    let later = state.with("factions = [{ key = 'spain', colour = '#000000' }]").compile_on(&first.ledger);
    assert_eq!((keys(&first), keys(&later)), (vec!["castile"], vec!["spain"]));
}

#[test]
fn a_faction_is_removed_by_an_override_and_a_misspelt_state_is_warned_of() {
    let outcome = strip("realms.short_names = { Spian = 'Castile' }\nrealms.capitals = { Spain = [100, 20] }")
        .with(
            "overrides = [{ place = 'a', owner = 'Spain' }, { place = 'b', owner = 'Gaul' }, \
             { when = { faction = 'gaul' }, faction = '' }]",
        )
        .compile();
    assert_eq!(keys(&outcome), ["spain"]);
    for cause in ["did you mean `Spain`", "no passable land at this capital"] {
        assert!(outcome.warnings.iter().any(|warning| warning.contains(cause)), "{:?}", outcome.warnings);
    }
}

#[test]
fn a_player_that_is_given_land_has_its_capital_there() {
    let outcome = strip("starts.players = 2\nfactions = [{ key = 'player_2', holds = 'c' }]").compile();
    assert_eq!(outcome.package.map.factions[1].capital, "c");
}

#[test]
fn no_place_is_carved_out_of_the_land_outside() {
    let play = "play.area = [[0, 0], [40, 0], [40, 40], [0, 40]]\nplaces = [{ key = 'far', lon = 80, lat = 20 }]";
    let rows = ["~~~~~~~~~~~~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~~~~~~~~~~~~"];
    assert!(Project::grown(&rows, 8).with(play).refusal().contains("outside the playable area"));
}

#[test]
fn an_enclave_joins_the_territory_around_it() {
    let rows = ["aaabbbcccccddddd", "azabbbcccccddddd", "aaabbbcccccddddd"];
    let territories = "territories = [{ key = 'far_west', units = 'A' }, { key = 'west', units = 'B' }]";
    let outcome = Project::merged(&rows, 3).with(territories).compile();
    assert_eq!((&*outcome.at([12, 12]).name, outcome.count()), ("Far West", 3));
}
