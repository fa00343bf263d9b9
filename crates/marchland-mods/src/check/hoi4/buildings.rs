//! The places of buildings, and the supply network.

use std::collections::{BTreeMap, BTreeSet};

use marchland_map::Kind;

use super::states::States;
use crate::check::atlas::Atlas;
use crate::check::inspector::{Inspector, Row, Spot};

const FILE: &str = "map/buildings.txt";
/// Later versions end some of these in `_spawn`.
const IN_EVERY_STATE: &str = "arms_factory industrial_complex air_base anti_air_building fuel_silo radar_station \
     synthetic_refinery nuclear_reactor rocket_site";

pub(super) fn check(inspector: &mut Inspector, atlas: &Atlas, states: &States) -> Option<()> {
    let (rows, file) = (inspector.rows(FILE, ';')?, Spot::of(FILE));
    let is_sound = !rows.is_empty() && !inspector.text(FILE, None)?.ends_with('\n');
    inspector.require(is_sound, "buildings", &file, "it must not be empty, nor end in a newline");
    let place_of: BTreeMap<&str, usize> = states.ids.iter().map(String::as_str).zip(0..).collect();
    let (mut built, mut has_port) = (BTreeSet::new(), vec![false; atlas.entries.len()]);
    for row in &rows {
        let (state, building) = (place_of.get(row.cell(0)).copied(), row.cell(1).trim_end_matches("_spawn"));
        let (pixel, province) = atlas.under(row.cell(2), row.cell(4)).unzip();
        built.insert((state, building));
        if state.is_none() || building != "floating_harbor" && province.flatten().and_then(|it| states.of[it]) != state
        {
            inspector.fault_at("position", &row.at, pixel, format_args!("this is not in state {}", row.cell(0)));
        }
        if let Some(province) = province.flatten().filter(|_| building == "naval_base") {
            let is_sea =
                atlas.find(inspector, row.cell(6), &row.at).is_none_or(|it| atlas.entries[it].kind == Kind::Sea);
            inspector.require(is_sea, "port", &row.at, "a port's last field must be a sea province");
            has_port[province] = true;
        }
    }
    for (state, id) in states.ids.iter().enumerate() {
        for building in IN_EVERY_STATE.split(' ').filter(|&building| !built.contains(&(Some(state), building))) {
            inspector.fault("buildings", &file, format_args!("state {id} has no place for `{building}`"));
        }
    }
    atlas.blame_each(inspector, "no_port", &file, "is on a coast, but has no `naval_base_spawn`", |index, entry| {
        entry.kind == Kind::Land && atlas.touches(entry, Kind::Sea) && !has_port[index]
    });
    Some(())
}

pub(super) fn check_supply(inspector: &mut Inspector, atlas: &Atlas, states: &States) {
    // A row starts with a level, and a railway's then with a count.
    for (file, first_province) in [("map/supply_nodes.txt", 1), ("map/railways.txt", 2)] {
        let Some(rows) = inspector.rows(file, ' ') else { continue };
        inspector.require(!rows.is_empty(), "supply", &Spot::of(file), "it must not be empty");
        for row @ Row { cells, at } in &rows {
            let names = cells.get(first_province..).unwrap_or_default();
            let count = if first_province == 1 { Ok(1) } else { row.cell(1).parse() };
            let is_sound = matches!(row.cell(0).parse(), Ok(1..=5)) && count == Ok(names.len());
            inspector.require(
                is_sound,
                "supply",
                at,
                "its level must be from 1 to 5, and its count that of its provinces",
            );
            for name in names {
                if let Some(index) = atlas.find(inspector, name, at).filter(|&index| states.of[index].is_none()) {
                    atlas.blame(inspector, "supply", index, at, "is in no state");
                }
            }
        }
    }
}
