//! The start of play. Every one of the base game's files names its own places, so every one is overridden.

use marchland_package::EdgeKind;
use marchland_paradox::script::Script;

use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::Localisation;
use crate::world::{Realm, Realms, World, ends};

/// The files that are emptied, each with the block that the game looks for in it. Those with `d009` are an add-on's.
const EMPTIED: [(&str, &str); 23] = [
    ("02_core", "institution_manager"),
    ("04_dynasties", "dynasty_manager"),
    ("04_religious_orders", "religious_order_manager"),
    ("05_characters", "character_db"),
    ("08_institutions", "locations"),
    ("11_art", "work_of_art_manager"),
    ("12_diplomacy", "diplomacy_manager"),
    ("13_religion", "religion_manager"),
    ("14_development", "development"),
    ("15_international_organizations", "international_organization_manager"),
    ("16_wars", "war_manager"),
    ("18_opinions", "diplomacy_manager"),
    ("19_diseases", "disease_outbreak_manager"),
    ("20_rivals", "diplomacy_manager"),
    ("21_locations", "locations"),
    ("22_situations", "situation_manager"),
    ("23_colonies", "colony_manager"),
    ("24_town_rights", "townrights_manager"),
    ("25_area_preferences", "countries"),
    ("25_d009_town_rights", "townrights_manager"),
    ("26_ai_personalities", "countries"),
    ("27_armies", "unit_manager"),
    ("27_d009_cities_and_buildings", "locations"),
];
/// The game takes a smaller pop for none.
const FEWEST_PEOPLE: u64 = 10;
/// The capitals of this many of the largest countries have markets.
const MARKETS: usize = 60;

pub(super) fn write(
    world: &World,
    mappings: &Mappings,
    names: &mut Localisation,
    draft: &mut Draft,
) -> Result<(), Error> {
    let mut realms = Realms::new(world, |province| province.is_passable, draft)?.list;
    // Land needs no owner here, but a game needs a country.
    if realms.len() > 1 {
        realms.retain(|realm| !realm.is_unclaimed);
    }
    let (culture, religion) = (mappings.word("culture"), mappings.word("religion"));
    let capital = |realm: &Realm| &world.provinces[realm.capital].key;
    let mut add = |file: &str, preamble: &str, root: &str, fill: &dyn Fn(&mut Script)| {
        let mut script = Script::new();
        script.block(root, fill);
        draft.add(
            format!("main_menu/setup/{}/{file}.txt", mappings.word("setup")),
            preamble.to_owned() + &script.plain(),
        );
    };
    for (file, root) in EMPTIED {
        add(file, "", root, &|_| ());
    }
    add("03_markets", "", "market_manager", &|markets| {
        for realm in realms.iter().take(MARKETS) {
            markets.set("add_market", capital(realm));
        }
    });
    add("06_pops", "", "locations", &|locations| {
        for (_, province) in world.all(|province| province.is_passable && province.population > 0) {
            let people = province.population.max(FEWEST_PEOPLE);
            let size = format!("{}.{:03}", people / 1000, people % 1000);
            let pop = format!("type = peasants size = {size} culture = {culture} religion = {religion}");
            locations.set(&province.key, format_args!("{{ define_pop = {{ {pop} }} }}"));
        }
    });
    add("07_cities_and_buildings", "", "locations", &|locations| {
        for realm in &realms {
            locations.set(capital(realm), "{ rank = town }");
        }
    });
    let map = world.road_map();
    add("09_roads", "", "road_network", &|roads| {
        for edge in map.edges.iter().filter(|edge| edge.road.is_some() && edge.kind == EdgeKind::Border) {
            let [from, to] = ends(edge).map(|end| &world.provinces[end].key);
            roads.set(from, to);
        }
    });
    add("10_countries", "current_age = age_1_traditions\n", "countries", &|outer| {
        outer.block("countries", |countries| {
            for realm in &realms {
                countries.block(&realm.tag, |country| {
                    country.list("own_control_core", realm.provinces.iter().map(|&index| &world.provinces[index].key));
                    country.text("include", mappings.word("government")).set("capital", capital(realm));
                });
            }
        });
    });

    let mut definitions = Script::new();
    for realm in &realms {
        definitions.block(&realm.tag, |country| {
            country.set("color", format_args!("rgb {}", realm.colour.braced()));
            country.set("culture_definition", culture).set("religion_definition", religion);
        });
        names.add_with_adjective(&realm.tag, "ADJ", &realm.name);
    }
    draft.add(format!("in_game/setup/countries/zz_{}.txt", world.slug), definitions.with_bom());
    draft.count("countries", realms.len());
    Ok(())
}
