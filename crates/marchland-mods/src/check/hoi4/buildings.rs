//! The places of buildings and units.

use std::collections::{BTreeMap, BTreeSet};

use marchland_package::Kind;
use marchland_paradox::Spot;
use marchland_paradox::sheet::UNNAMED;

use super::states::States;
use crate::check::atlas::Atlas;
use crate::check::inspector::Inspector;

const FILE: &str = "map/buildings.txt";
/// Later versions end some of these in `_spawn`.
const IN_EVERY_STATE: &str = "arms_factory industrial_complex air_base anti_air_building fuel_silo radar_station \
     synthetic_refinery nuclear_reactor rocket_site";
/// Each with whether only a coast needs it.
const IN_EVERY_PROVINCE: [(&str, bool); 4] =
    [("bunker", false), ("supply_node", false), ("coastal_bunker", true), ("floating_harbor", true)];

pub(super) fn check(inspector: &mut Inspector, atlas: &Atlas, states: &States) -> Option<()> {
    let (rows, file) = (inspector.sheet(FILE, UNNAMED)?, Spot::of(FILE));
    if rows.is_empty() {
        inspector.report("buildings", &file, None, "the game crashes if it is empty").make_grave();
        return None;
    }
    let ends_well = !inspector.text(FILE, None)?.ends_with('\n');
    inspector.require(ends_well, "buildings", &file, "the game reads a final newline as one more building");
    let place_of: BTreeMap<&str, usize> = states.list.iter().map(|state| state.word("id")).zip(0..).collect();
    let (mut built, mut built_on) = (BTreeSet::new(), BTreeSet::new());
    for row in &rows {
        let state = place_of.get(row.cell(0)).copied();
        let building = row.cell(1).trim_end_matches("_spawn");
        let (pixel, province) = atlas.under(row.cell(2), row.cell(4)).unzip();
        built.insert((state, building));
        if state.is_none() || building != "floating_harbor" && province.flatten().and_then(|it| states.of[it]) != state
        {
            let message = format_args!("this is not in state {}", row.cell(0));
            inspector.fault_once("position", row.cell(0), &row.at, pixel, message, &row.at);
        }
        // A floating harbour lies at sea, and names its land.
        let is_afloat = building == "floating_harbor";
        let site = if is_afloat { atlas.find(inspector, row.cell(6), &row.at) } else { province.flatten() };
        built_on.extend(site.map(|site| (site, building)));
        if building == "naval_base" {
            let is_sea =
                atlas.find_vital(inspector, row.cell(6), &row.at).is_none_or(|it| atlas.entries[it].kind == Kind::Sea);
            inspector.require(is_sea, "port", &row.at, "a port's last field must be a sea province");
        }
    }
    let is_land = |index: usize| atlas.entries[index].kind == Kind::Land;
    let is_coastal = |index: usize| is_land(index) && atlas.is_coastal(&atlas.entries[index]);
    let on_coasts: BTreeSet<_> =
        (0..atlas.entries.len()).filter(|&it| is_coastal(it)).map(|it| states.of[it]).collect();
    for (id, state) in place_of {
        let needed = IN_EVERY_STATE.split(' ').chain(on_coasts.contains(&Some(state)).then_some("dockyard"));
        for building in needed.filter(|&building| !built.contains(&(Some(state), building))) {
            let message = format_args!("state {id} has no place for `{building}`");
            inspector.fault_once("buildings", id, &file, None, message, building);
        }
    }
    for (building, needs_coast) in IN_EVERY_PROVINCE {
        let what = format!("has no place for `{building}`");
        atlas.blame_each(inspector, "buildings", &file, &what, |index, _| {
            is_land(index) && (!needs_coast || is_coastal(index)) && !built_on.contains(&(index, building))
        });
    }
    atlas.blame_each(inspector, "no_port", &file, "is on a coast, but has no `naval_base_spawn`", |index, _| {
        is_coastal(index) && !built_on.contains(&(index, "naval_base"))
    });
    Some(())
}

/// `unitstacks.txt` may be empty, but must hide the base game's.
pub(super) fn check_sites(inspector: &mut Inspector, atlas: &Atlas) {
    for row in inspector.sheet("map/unitstacks.txt", UNNAMED).into_iter().flatten() {
        atlas.find(inspector, row.cell(0), &row.at);
    }
    // Later versions have neither of these.
    for file in ["map/airports.txt", "map/rocketsites.txt"] {
        let Some(root) = inspector.own_script(file) else { continue };
        atlas.find_all(inspector, root.blocks().flat_map(|state| &state.children));
    }
}
