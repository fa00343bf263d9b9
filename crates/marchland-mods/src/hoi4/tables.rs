//! What each province is, and how provinces that do not touch are joined.

use std::collections::BTreeMap;

use marchland_package::Kind;
use marchland_paradox::definitions::{self, Typed};
use marchland_paradox::script::Script;
use marchland_paradox::table;

use super::Theatre;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::{ADJACENCY_COLUMNS, Localisation};
use crate::world::{Cluster, Keys, Link};

pub(super) fn write_definitions(
    theatre: &Theatre,
    continents: &[Cluster],
    mappings: &Mappings,
    names: &mut Localisation,
    draft: &mut Draft,
) {
    let world = theatre.world;
    let numbers = draft.number("continents", continents.iter().map(|continent| (&*continent.key, None)));
    let continents: BTreeMap<u32, &Cluster> = numbers.into_iter().zip(continents).collect();
    let mut continent_of = vec![0; world.provinces.len()];
    for (&number, continent) in &continents {
        for &index in &continent.provinces {
            continent_of[index] = number;
        }
        names.add_with_adjective(&continent.key, "adj", &continent.name);
    }
    let mut script = Script::new();
    script.list("continents", continents.values().map(|continent| &continent.key));
    draft.add("map/continent.txt", script.plain());

    let mut rows = Vec::new();
    for ((province, &id), continent) in world.provinces.iter().zip(&theatre.ids).zip(continent_of) {
        let terrain = match province.kind {
            Kind::Land => mappings.pick("terrain", province),
            Kind::Sea => "ocean",
            Kind::Lake => "lakes",
        };
        let is_coastal = world.is_coastal(province);
        rows.push(Typed { number: id, colour: province.colour.0, kind: province.kind, is_coastal, terrain, continent });
    }
    rows.sort_by_key(|row| row.number);
    draft.add("map/definition.csv", definitions::write_typed(rows));
}

pub(super) fn write_adjacencies(theatre: &Theatre, names: &mut Localisation, draft: &mut Draft) {
    let (world, ids) = (theatre.world, &theatre.ids);
    let row = |Link { ends: [from, to], via, key, .. }: &Link, rule: &str| {
        format!("{};{};sea;{};-1;-1;-1;-1;{rule};{key}", ids[*from], ids[*to], ids[*via])
    };
    let mut rows = vec![format!("{ADJACENCY_COLUMNS};adjacency_rule_name;Comment")];
    rows.extend(world.straits.iter().map(|strait| row(strait, "")));
    rows.extend(
        world.closed_borders().map(|[a, b]| format!("{};{};impassable;-1;-1;-1;-1;-1;;closed", ids[a], ids[b])),
    );
    let (mut rules, mut keys) = (Script::new(), Keys::new());
    for canal in &world.canals {
        let name = keys.claim(&format!("rule_{}", canal.key)).to_uppercase();
        rows.push(row(canal, &name));
        names.add(&name, &canal.name);
        rules.block("adjacency_rule", |rule| {
            rule.text("name", name);
            for (holder, may_pass) in [("contested", false), ("enemy", false), ("friend", true), ("neutral", true)] {
                rule.block(holder, |passage| {
                    for who in ["army", "navy", "submarine", "trade"] {
                        passage.flag(who, may_pass);
                    }
                });
            }
            rule.list("required_provinces", [ids[canal.via]]).set("icon", ids[canal.via]).list("offset", [0, 0, 0]);
        });
    }
    // Without this row the game never finishes loading.
    rows.push("-1;-1;;-1;-1;-1;-1;-1;-1".to_owned());
    draft.add("map/adjacencies.csv", table::write(rows));
    draft.add("map/adjacency_rules.txt", rules.plain());
    draft.count("straits", world.straits.len());
    draft.count("canals", world.canals.len());
}
