//! Strategic regions, and their weather.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::DisjointSets;
use marchland_package::Kind;
use marchland_paradox::Spot;
use marchland_paradox::script::Node;
use marchland_paradox::sheet::UNNAMED;

use super::states::{States, check_members};
use crate::check::atlas::Atlas;
use crate::check::inspector::Inspector;
use crate::world::{Mass, masses};

pub(super) fn check(inspector: &mut Inspector, atlas: &Atlas, states: &States, names: &BTreeSet<String>) {
    let files = inspector.scripts("map/strategicregions");
    let regions: Vec<_> = files.all("strategic_region").collect();
    let region_of = check_members(inspector, atlas, "strategic region", &regions);
    let mut first_region = BTreeMap::new();
    for (index, (state, region)) in states.of.iter().zip(&region_of).enumerate() {
        let Some((state, region)) = state.zip(*region) else { continue };
        if *first_region.entry(state).or_insert(region) != region {
            let what = "is in another strategic region than the rest of its state";
            atlas.blame_once(
                inspector,
                "state_in_two_regions",
                &state.to_string(),
                index,
                &states.list[state].at,
                what,
            );
        }
    }
    check_seas(inspector, atlas, &regions, &region_of);
    check_middles(inspector, atlas, &regions, &region_of);
    for region in &regions {
        inspector.require_name(names, region.word("name"), &region.at);
        for period in region.items("weather") {
            check_period(inspector, period);
        }
    }
    if inspector.is_whole {
        let what = "is in no strategic region";
        atlas.blame_each(inspector, "no_region", &files.at, what, |index, _| region_of[index].is_none());
        check_weather_positions(inspector, &regions);
    }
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
    for (region, _) in regions.iter().zip(has_body).filter(|&(_, has_body)| has_body) {
        let has_terrain = region.get("naval_terrain").is_some();
        inspector.require(has_terrain, "naval_terrain", &region.at, "a region with seas needs a `naval_terrain`");
    }
}

fn check_middles(inspector: &mut Inspector, atlas: &Atlas, regions: &[&Node], region_of: &[Option<usize>]) {
    let nowhere = regions.len();
    let place_of = |id: u32| (id as usize).checked_sub(1).and_then(|index| region_of[index]).unwrap_or(nowhere);
    let places = atlas.image.map(|id| place_of(id) as u32);
    let middles = masses(&places, nowhere + 1).into_iter().map(Mass::middle);
    for ((place, region), middle) in (0..).zip(regions).zip(middles) {
        if middle.is_some_and(|middle| places.get(middle) != place) {
            let message = "this region's mean position lies outside it, which at times crashes the game";
            inspector.fault_at("hollow_region", &region.at, middle, message);
        }
    }
}

fn check_period(inspector: &mut Inspector, period: &Node) {
    let is_date = |date: &Node| {
        date.value
            .split_once('.')
            .is_some_and(|(day, month)| matches!((day.parse::<u32>(), month.parse::<u32>()), (Ok(..31), Ok(..12))))
    };
    let is_sound = period.items("between").map(is_date).eq([true; 2]) && period.items("temperature").count() == 2;
    let message = "a period needs two temperatures, and two dates as `day.month`, counted from 0";
    inspector.require(is_sound, "weather", &period.at, message);
}

fn check_weather_positions(inspector: &mut Inspector, regions: &[&Node]) {
    let file = "map/weatherpositions.txt";
    let Some(rows) = inspector.sheet(file, UNNAMED) else { return };
    let placed: BTreeSet<&str> = rows.iter().map(|row| row.cell(0)).collect();
    for id in regions.iter().map(|region| region.word("id")).filter(|id| !placed.contains(id)) {
        inspector.fault("weather", &Spot::of(file), format_args!("strategic region {id} has no position"));
    }
    for row in rows.iter().filter(|row| !["small", "big"].contains(&row.cell(4))) {
        inspector.fault("weather", &row.at, "this is not `region;x;height;y;small` or `big`");
    }
}
