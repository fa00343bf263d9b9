//! Where buildings and units stand.

use marchland_geo::{Pixel, Raster};
use marchland_paradox::table;

use super::Theatre;
use crate::draft::Draft;
use crate::text::joined;

/// What each state needs a place for, and how many places.
const STATE_BUILDINGS: [(&str, usize); 10] = [
    ("arms_factory", 6),
    ("industrial_complex", 6),
    ("air_base", 1),
    ("anti_air_building", 3),
    ("fuel_silo", 1),
    ("radar_station", 1),
    ("synthetic_refinery", 1),
    ("nuclear_reactor_spawn", 1),
    ("rocket_site_spawn", 1),
    ("stronghold_network", 1),
];
const SEA_LEVEL: u8 = 95;
/// In `unitstacks.txt`, a unit at rest and a victory point.
const STACKS: [u32; 2] = [0, 38];

pub(super) fn write(theatre: &Theatre, heights: &Raster<u8>, draft: &mut Draft) {
    let world = theatre.world;
    let position = |pixel: Pixel| {
        let ([x, y], height) = (world.upward(pixel), heights[pixel].max(SEA_LEVEL));
        format!("{x}.50;{}.{}0;{y}.50", height / 10, height % 10)
    };
    let mut lines = Vec::new();
    for (id, state) in theatre.numbered_states() {
        let mut place = |building: &str, pixel: Pixel, last: u32| {
            lines.push(format!("{id};{building};{};0.00;{last}", position(pixel)));
        };
        let provinces = || state.provinces.iter().map(|&index| (theatre.ids[index], &world.provinces[index]));
        let buildings = STATE_BUILDINGS.into_iter().flat_map(|(building, count)| std::iter::repeat_n(building, count));
        let sites = provinces().flat_map(|(_, province)| [province.pixel, province.middle]).cycle();
        for (building, pixel) in buildings.zip(sites) {
            place(building, pixel, 0);
        }
        if let Some(shore) = provinces().find_map(|(_, province)| province.shore) {
            place("dockyard", shore.dry, 0);
        }
        for (province_id, province) in provinces() {
            place("bunker", province.middle, 0);
            place("supply_node", province.pixel, 0);
            place("special_project_facility_spawn", province.middle, 0);
            if let Some(shore) = province.shore {
                for building in ["coastal_bunker", "naval_supply_hub", "naval_headquarters"] {
                    place(building, shore.dry, 0);
                }
                place("naval_base_spawn", shore.dry, theatre.ids[shore.sea]);
                place("floating_harbor", shore.wet, province_id);
            }
        }
    }
    // The game reads a final newline as one more building.
    draft.add("map/buildings.txt", joined(lines, "\r\n"));

    let stacks = STACKS.into_iter().flat_map(|stack| {
        let provinces = world.provinces.iter().zip(&theatre.ids);
        provinces.map(move |(province, id)| format!("{id};{stack};{};0.00;0.30", position(province.pixel)))
    });
    draft.add("map/unitstacks.txt", joined(stacks, "\r\n"));
    let sites =
        table::write(theatre.numbered_states().map(|(id, state)| format!("{id}={{ {} }}", theatre.ids[state.head])));
    draft.add("map/airports.txt", sites.clone());
    draft.add("map/rocketsites.txt", sites);
}
