//! Looking things up on a board.

use marchland_map::{Board, Edge, Location, LocationRef, Map, Method, PackageWriter};

use crate::isles;

fn keys<'a>(locations: impl Iterator<Item = LocationRef<'a>>) -> Vec<&'a str> {
    locations.map(LocationRef::key).collect()
}

fn text(cell: Option<&str>) -> String {
    cell.unwrap_or_default().to_owned()
}

/// Reads every cell of a board back into records.
pub fn records(board: &Board) -> (Vec<Location>, Vec<Edge>) {
    let locations = board.locations().map(|it| Location {
        id: it.id(),
        key: it.key().into(),
        serial: it.serial(),
        name: it.name().into(),
        kind: it.kind(),
        class: it.class(),
        lon: it.point()[0],
        lat: it.point()[1],
        area_km2: it.area_km2(),
        terrain: text(it.terrain()),
        vegetation: text(it.vegetation()),
        climate: text(it.climate()),
        elevation_m: it.elevation_m(),
        coastal: it.is_coastal().then_some(true),
        population: it.population(),
        population_estimated: it.is_population_estimated().then_some(true),
        value: it.value(),
        country: text(it.country()),
        owner: text(it.owner()),
        parent: text(it.parent().map(|group| group.key())),
        extra: board.extra_columns().filter_map(|column| Some((column.into(), it.extra(column)?.into()))).collect(),
    });
    let edges = board.edges().map(|it| Edge {
        a: it.ends()[0].id(),
        b: it.ends()[1].id(),
        kind: it.kind(),
        length_km: it.length_km(),
        distance_km: it.distance_km(),
        via: it.via().map(LocationRef::id),
        river: it.river(),
        waterway: text(it.waterway()),
        name: text(it.name()),
    });
    (locations.collect(), edges.collect())
}

#[test]
fn a_written_package_opens_with_every_cell_as_it_was() {
    let (map, folder) = (isles::map(), tempfile::tempdir().unwrap());
    let writer = PackageWriter::new(folder.path()).unwrap();
    writer.add_tables(&map).unwrap();
    writer.commit(&map.manifest).unwrap();

    let board = Board::open(folder.path()).unwrap();
    assert_eq!(records(&board), (map.locations, map.edges));
    assert_eq!((board.name(), board.method(), board.year()), ("isles", Method::Painted, -44));
    assert_eq!(board.grid(), map.manifest.grid);
    assert_eq!(board.levels().collect::<Vec<_>>(), ["province", "area"]);
    assert_eq!(board.by_key("crail").unwrap().pixel(), [2, 2]);
}

#[test]
fn every_location_is_found_by_id_key_and_serial() {
    let board = isles::board();
    for location in board.locations() {
        assert_eq!(board.location(location.id()), Some(location));
        assert_eq!(board.by_key(location.key()), Some(location));
        assert_eq!(board.by_serial(location.serial()), Some(location));
    }
    assert_eq!([board.location(0), board.location(12), board.by_key("north"), board.by_serial(1)], [None; 4]);
}

#[test]
fn a_neighbour_by_border_and_by_strait_is_one_neighbour_and_two_steps() {
    let board = isles::board();
    let garth = board.by_key("garth").unwrap();
    assert_eq!(keys(garth.neighbours()), ["crail", "east_sea", "loch"]);
    assert_eq!(keys(garth.steps().map(|step| step.to())), ["crail", "crail", "east_sea", "loch"]);
    assert!(garth.steps().all(|step| step.from() == garth && board.edge(step.edge().index()) == Some(step.edge())));
}

#[test]
fn groups_are_walked_up_and_down() {
    let board = isles::board();
    let (inch, isles) = (board.by_key("inch").unwrap(), board.group("isles").unwrap());
    assert_eq!(inch.groups().map(|group| group.name()).collect::<Vec<_>>(), ["NORTH", "ISLES"]);
    assert_eq!((inch.group("area"), inch.group("realm")), (Some(isles), None));
    assert_eq!(isles.children().map(|group| group.key()).collect::<Vec<_>>(), ["south", "north"]);
    assert_eq!(keys(isles.locations()), ["crail", "fell", "garth", "mount", "aldby", "brae", "dunn", "inch"]);
    assert_eq!(keys(board.group("waters").unwrap().locations()), ["west_sea", "east_sea", "loch"]);
}

#[test]
fn a_map_with_nothing_on_it_is_an_empty_board() {
    let board = isles::board_of(&Map { manifest: isles::manifest(), locations: vec![], edges: vec![], groups: vec![] });
    assert_eq!((board.locations().len(), board.edges().len(), board.by_key("aldby")), (0, 0, None));
}

#[test]
fn tables_that_point_nowhere_are_not_written() {
    let error = |spoil: fn(&mut Map)| {
        let mut map = isles::map();
        spoil(&mut map);
        map.to_tables_bin().unwrap_err().to_string()
    };
    assert_eq!(error(|map| map.edges[0].b = 99), "tables.bin: the border from 1 to 99 has an unknown id");
    assert!(error(|map| map.groups[4].parent = "north".into()).contains("the parent of isles is not a group"));
    assert!(error(|map| map.locations[3].id = 9).contains("dunn has an id that is not the number of its row"));
    assert!(error(|map| map.locations[3].area_km2 = f64::INFINITY).contains("locations.area_km2 is too large"));
}
