//! A land with one smooth range, painted as a user would, and no towns unless a test adds them.

use marchland_package::{Class, EdgeKind, Location};

use crate::sketch::{Outcome, Project, heightmap};

const ROW: &str = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";
/// The column of the crest, and the row of its one saddle.
const CREST: u32 = 128;
const SADDLE: u32 = 150;

/// 512 km square. The range runs from north to south, with so many metres on its crest.
fn land(metres: f64) -> Project {
    let bell = |pixels: f64, width: f64| libm::exp(-pixels * pixels / (2.0 * width * width));
    let height = |[x, y]: [u32; 2]| {
        let crest = metres * (1.0 - 0.25 * bell(f64::from(y) - f64::from(SADDLE), 6.0));
        100.0 + crest * bell(f64::from(x) - f64::from(CREST), 12.0)
    };
    Project::grown(&[ROW; 32], 70).with_source("elevation", "heights.png", heightmap([256, 256], height))
}

fn passes(map: &Outcome) -> Vec<&Location> {
    map.locations().iter().filter(|location| location.class == Some(Class::Corridor)).collect()
}

#[test]
fn a_high_range_is_a_narrow_wall_with_a_pass_at_its_saddle() {
    let map = land(3400.0).compile();
    let class = |pixel| map.at(pixel).class.unwrap();
    assert_eq!(
        [[CREST, 110], [CREST - 25, 110], [CREST + 25, 110]].map(class),
        [Class::Impassable, Class::Settled, Class::Settled]
    );
    assert!((SADDLE - 4..SADDLE + 4).any(|y| class([CREST, y]) == Class::Corridor));
    assert!((2..=4).contains(&passes(&map).len()));

    // Between its ends, only the passes lead from one side to the other.
    let row = |id: u32| map.package.map.location(id).unwrap();
    let is_west = |id: u32| row(id).lon < f64::from(CREST);
    let is_inland = |id: u32| row(id).class == Some(Class::Settled) && (50.0..206.0).contains(&row(id).lat);
    assert!(
        map.package.map.edges.iter().all(|it| !is_inland(it.a) || !is_inland(it.b) || is_west(it.a) == is_west(it.b))
    );
    assert_eq!([[CREST, 110], [10, 110]].map(|pixel| map.at(pixel).terrain.as_str()), ["mountains", "plains"]);
}

#[test]
fn lower_hills_and_a_recipe_that_wants_none_have_no_wall() {
    for project in [land(1200.0), land(3400.0).with("ranges.walls = false")] {
        assert!(project.compile().locations().iter().all(|location| location.class == Some(Class::Settled)));
    }
}

#[test]
fn a_named_pass_is_opened_and_names_the_ways_into_it() {
    let map = land(3400.0).with("passes = [{ key = 'stair', name = 'The Stair', at = [128, 80] }]").compile();
    let stair = map.by_key("stair");
    assert!(stair.class == Some(Class::Corridor) && (stair.lat - 80.0).abs() < 14.0, "{stair:?}");
    let named = map.package.map.edges.iter().filter(|edge| edge.name == "The Stair" && edge.kind == EdgeKind::Border);
    let ends: Vec<&Location> =
        named.map(|edge| map.package.map.location(edge.other(stair.id).unwrap()).unwrap()).collect();
    assert!(ends.iter().all(|end| end.is_passable()));
    assert!([true, false].iter().all(|&west| ends.iter().any(|end| (end.lon < stair.lon) == west)));
    assert!(passes(&map).iter().all(|pass| pass.key == "stair" || pass.name.ends_with(" Pass")));
}

#[test]
fn a_pass_on_the_plain_gets_a_warning() {
    let map = land(3400.0).with("passes = [{ key = 'flat', name = 'Flat', at = [20, 80] }]").compile();
    assert!(map.warnings.iter().any(|warning| warning.contains("no wall bars the way")), "{:?}", map.warnings);
}

#[test]
fn a_town_high_in_a_range_stays_settled() {
    let map = land(3400.0).with_towns(&[("Eyrie", [CREST - 2, 100], 20_000)]).compile();
    let eyrie = map.at([CREST - 2, 100]);
    assert_eq!((eyrie.name.as_str(), eyrie.class), ("Eyrie", Some(Class::Settled)));
}

#[test]
fn a_place_on_a_crest_does_not_breach_the_wall() {
    let map = land(3400.0).with("places = [{ key = 'hut', lon = 126, lat = 110 }]").compile();
    let (hut, rows) = (map.by_key("hut"), &map.package.map);
    let neighbours = rows.edges.iter().filter_map(|edge| rows.location(edge.other(hut.id)?));
    let open: Vec<&Location> = neighbours.filter(|other| other.is_passable()).collect();
    assert!(!open.is_empty() && open.iter().all(|other| other.lon < f64::from(CREST)), "{open:?}");
}

#[test]
fn a_peak_names_its_wall() {
    let map =
        land(3400.0).with_source("lands", "peaks.csv", "name,lon,lat,km,kind\nThe Horn,128,110,20,peak\n").compile();
    assert_eq!(map.at([CREST, 110]).name, "The Horn");
}
