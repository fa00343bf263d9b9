//! States, strategic regions and countries.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::DisjointSets;
use marchland_map::Kind;

use crate::check::atlas::Atlas;
use crate::check::inspector::{Inspector, Spot};
use crate::check::script::Node;

pub(super) struct States {
    /// Each state's id, as its file spells it.
    pub ids: Vec<String>,
    /// Each province's place among them.
    pub of: Vec<Option<usize>>,
}

pub(super) fn check(inspector: &mut Inspector, atlas: &Atlas) -> States {
    let (state_files, region_files) = (inspector.scripts("history/states"), inspector.scripts("map/strategicregions"));
    let (states, regions): (Vec<_>, Vec<_>) =
        (state_files.all("state").collect(), region_files.all("strategic_region").collect());
    let state_of = check_members(inspector, atlas, "state", &states);
    let region_of = check_members(inspector, atlas, "strategic region", &regions);

    let mut first_region = BTreeMap::new();
    for (index, (state, region)) in state_of.iter().zip(&region_of).enumerate() {
        let Some((state, region)) = state.zip(*region) else { continue };
        if *first_region.entry(state).or_insert(region) != region {
            let what = "is in another strategic region than the rest of its state";
            atlas.blame(inspector, "state_in_two_regions", index, &states[state].at, what);
        }
    }
    check_seas(inspector, atlas, &regions, &region_of);
    if inspector.is_whole {
        atlas.blame_each(inspector, "no_state", &state_files.at, "is land in no state", |index, entry| {
            entry.kind == Kind::Land && state_of[index].is_none()
        });
        let what = "is in no strategic region";
        atlas.blame_each(inspector, "no_region", &region_files.at, what, |index, _| region_of[index].is_none());
        check_weather(inspector, &regions);
    }
    check_countries(inspector, &states);
    States { ids: states.iter().map(|state| state.word("id").to_owned()).collect(), of: state_of }
}

fn check_members(inspector: &mut Inspector, atlas: &Atlas, what: &str, groups: &[&Node]) -> Vec<Option<usize>> {
    if inspector.is_whole {
        let numbers = groups.iter().map(|group| (group.word("id").parse().unwrap_or(0), group.at.clone()));
        inspector.require_sequence(what, numbers.collect());
    }
    let members: Vec<_> = groups.iter().map(|it| (&it.at, atlas.find_all(inspector, it.items("provinces")))).collect();
    atlas.partition(inspector, what, &members)
}

fn check_seas(inspector: &mut Inspector, atlas: &Atlas, regions: &[&Node], region_of: &[Option<usize>]) {
    let sea_region = |index: usize| region_of[index].filter(|_| atlas.entries[index].kind == Kind::Sea);
    let seas: Vec<_> = (0..region_of.len()).filter_map(|index| Some((index, sea_region(index)?))).collect();
    let mut joined = DisjointSets::new(region_of.len());
    for &(index, region) in &seas {
        for &other in atlas.entries[index].neighbours.iter().filter(|&&other| sea_region(other) == Some(region)) {
            joined.join(index as u32, other as u32);
        }
    }
    let mut has_body = vec![false; regions.len()];
    for (index, region) in seas.into_iter().filter(|&(index, _)| joined.find(index as u32) == index as u32) {
        if std::mem::replace(&mut has_body[region], true) {
            let what = "is cut off from the other seas of its region (fractioned)";
            atlas.blame(inspector, "fractioned_region", index, &regions[region].at, what);
        }
    }
}

fn check_weather(inspector: &mut Inspector, regions: &[&Node]) {
    let file = "map/weatherpositions.txt";
    let Some(rows) = inspector.rows(file, ';') else { return };
    let placed: BTreeSet<&str> = rows.iter().map(|row| row.cell(0)).collect();
    for id in regions.iter().map(|region| region.word("id")).filter(|id| !placed.contains(id)) {
        inspector.fault("weather", &Spot::of(file), format_args!("strategic region {id} has no position"));
    }
}

fn check_countries(inspector: &mut Inspector, states: &[&Node]) {
    let mut owners = BTreeSet::new();
    for state in states {
        let owner = state.get("history").map_or("", |history| history.word("owner"));
        inspector.require(!owner.is_empty(), "no_owner", &state.at, "this state has no owner");
        owners.insert(owner);
    }
    if !inspector.is_whole {
        return;
    }
    // A history's file starts with its tag. An owner with none may have the base game's, unless the tag is the mod's.
    let (tags, histories) = (inspector.scripts("common/country_tags"), inspector.files("history/countries", ".txt"));
    for owner in owners.into_iter().filter(|owner| !owner.is_empty()) {
        let file = histories.iter().find(|file| file.rsplit('/').next().is_some_and(|name| name.starts_with(owner)));
        let history = file.and_then(|file| inspector.script(file));
        if let Some(at) = history.as_ref().or(tags.get(owner)).map(|found| &found.at) {
            let capital = history.as_ref().map(|history| history.word("capital"));
            let has_capital = states.iter().any(|state| Some(state.word("id")) == capital);
            inspector.require(has_capital, "no_capital", at, format_args!("{owner} has no state for its capital"));
        }
    }
}
