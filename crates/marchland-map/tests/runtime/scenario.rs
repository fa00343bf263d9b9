//! The start of a game: factions, ports, shores and the playable area.

use marchland_map::{Board, LocationRef};

use crate::isles;

fn board() -> Board {
    isles::board_of(&isles::scenario())
}

#[test]
fn a_faction_is_found_by_its_key_and_from_each_of_its_holdings() {
    let board = board();
    let gunn = board.faction("gunn").unwrap();
    assert_eq!((gunn.short_name(), gunn.colour(), gunn.capital().key()), ("Gunn", [10, 128, 255], "dunn"));
    assert_eq!(gunn.holdings().map(LocationRef::key).collect::<Vec<_>>(), ["aldby", "brae", "dunn"]);
    assert!(board.factions().all(|faction| faction.holdings().all(|held| held.faction() == Some(faction))));
    assert_eq!([board.faction("dunn"), board.by_key("crail").unwrap().faction()], [None; 2]);
}

#[test]
fn ports_and_shores_have_their_pixels() {
    let board = board();
    let dunn = board.by_key("dunn").unwrap();
    let port = dunn.port().unwrap();
    assert_eq!((port.water(), port.pixel()), (board.by_key("east_sea"), [4, 0]));
    let crossings: Vec<_> = dunn.steps().filter_map(|step| step.edge().shores()).collect();
    assert_eq!(crossings.iter().map(|shores| shores.map(|it| it.pixel())).collect::<Vec<_>>(), [[[4, 0], [7, 0]]]);
}

#[test]
fn only_impassable_land_that_is_marked_is_outside() {
    let mut map = isles::scenario();
    map.locations[0].extra.insert("outside".into(), "true".into());
    let board = isles::board_of(&map);
    assert_eq!(board.locations().filter(|it| it.is_outside()).map(LocationRef::key).collect::<Vec<_>>(), ["mount"]);
}

#[test]
fn a_file_of_the_first_release_has_no_scenario() {
    let board = Board::open("../marchland/tests/releases/1/grow/package").unwrap();
    assert!(board.locations().any(|location| location.owner().is_some()));
    assert_eq!((board.factions().len(), board.faction_columns().len(), board.faction("turkey")), (0, 0, None));
    for location in board.locations() {
        assert_eq!((location.faction(), location.port(), location.town_population()), (None, None, None));
    }
    for edge in board.edges() {
        assert_eq!((edge.road(), edge.is_closed(), edge.shores()), (None, false, None));
    }
}
