//! State regions with their hubs, and the strategic regions that hold them.

use std::cmp::Reverse;

use marchland_geo::Pixel;
use marchland_package::Kind;
use marchland_paradox::script::Script;

use super::{id, state_key};
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::{Localisation, Locators};
use crate::world::{Cluster, Colour, Province, Tiers, World};

const HUBS: [&str; 5] = ["city", "farm", "mine", "wood", "port"];
/// The ids of seas start at a multiple of this, above those of all land.
const SEA_IDS: u32 = 3000;
/// A unit of arable land employs about this many, with their families.
const PEOPLE_PER_ARABLE: u64 = 20_000;

/// Returns the states on land.
pub(super) fn write(world: &World, mappings: &Mappings, names: &mut Localisation, draft: &mut Draft) -> Vec<Cluster> {
    let mut tiers = Tiers::new(world, mappings);
    let states = tiers.gather("state_region", &tiers.provinces(Province::is_land));
    let seas = tiers.provinces(|province| province.kind == Kind::Sea);
    let state_ids = draft.series("state regions").for_ever(states.iter().map(|state| &*state.key));
    let first_sea = (state_ids.iter().max().unwrap_or(&0) + 1).next_multiple_of(SEA_IDS);
    let mut sea_ids = vec![0; world.provinces.len()];
    let mut script = Script::new();
    for (sea, number) in seas.iter().zip(draft.series("seas").for_ever(seas.iter().map(|sea| &*sea.key))) {
        sea_ids[sea.head] = first_sea + number - 1;
        script.block(state_key(sea), |state| {
            state.set("id", sea_ids[sea.head]).list("provinces", [quoted(&world.provinces[sea.head])]);
        });
    }
    draft.add("map_data/state_regions/99_seas.txt", script.with_bom());

    let mut script = Script::new();
    let mut sites: [Vec<(u32, Pixel)>; HUBS.len()] = Default::default();
    for (state, &state_id) in states.iter().zip(&state_ids) {
        let provinces = || state.provinces.iter().map(|&index| &world.provinces[index]);
        let hubs = hubs(provinces().collect());
        script.block(state_key(state), |script| {
            script.set("id", state_id).text("subsistence_building", mappings.word("subsistence_building"));
            script.list("provinces", provinces().map(quoted));
            if provinces().any(|province| !province.is_passable) {
                script.list("impassable", provinces().filter(|province| !province.is_passable).map(quoted));
            }
            for ((hub, sites), (province, pixel)) in HUBS.iter().zip(&mut sites).zip(&hubs) {
                script.text(hub, id(province));
                names.add(format_args!("HUB_NAME_{}_{hub}", state_key(state)), &province.name);
                sites.push((state_id, *pixel));
            }
            script.set("arable_land", (world.population(&state.provinces) / PEOPLE_PER_ARABLE).clamp(5, 5000));
            if let Some(shore) = hubs.get(HUBS.len() - 1).and_then(|(port, _)| port.shore) {
                script.set("naval_exit_id", sea_ids[shore.sea]);
            }
        });
    }
    draft.add(format!("map_data/state_regions/00_{}.txt", world.slug), script.with_bom());
    for (name, sites) in HUBS.into_iter().zip(sites) {
        let locators = Locators { name, layer: "locators", floats: name == "port" }.file(world, sites);
        draft.add(format!("gfx/map/map_object_data/generated_map_object_locators_{name}.txt"), locators);
    }
    draft.count("state regions", states.len());
    write_strategic_regions(world, &[states.as_slice(), &seas].concat(), &mut tiers, names, draft);
    states
}

fn quoted(province: &Province) -> String {
    format!("\"{}\"", id(province))
}

/// The province and pixel of each hub, in a capital and the most populous provinces. The port is last, and only on a coast.
fn hubs(mut provinces: Vec<&Province>) -> Vec<(&Province, Pixel)> {
    provinces.sort_by_key(|province| (!province.is_passable, !province.is_capital, Reverse(province.population)));
    let open = &provinces[..provinces.iter().filter(|province| province.is_passable).count().max(1)];
    let sites = open.iter().map(|&it| (it, it.pixel)).chain(open.iter().map(|&it| (it, it.middle)));
    // A state on a coast needs a port, even where the map has none.
    let mut ports_first = provinces.iter().filter(|province| province.is_port).chain(&provinces);
    let port = ports_first.find_map(|&province| Some((province, province.shore?.dry)));
    sites.cycle().take(HUBS.len() - 1).chain(port).collect()
}

fn write_strategic_regions(
    world: &World,
    states: &[Cluster],
    tiers: &mut Tiers,
    names: &mut Localisation,
    draft: &mut Draft,
) {
    let (regions, mut script) = (tiers.gather("strategic_region", states), Script::new());
    for region in &regions {
        script.block(format_args!("region_{}", region.key), |script| {
            if region.kind == Kind::Land {
                script.set("capital_province", id(&world.provinces[region.head]));
                script.set("map_color", format_args!("rgb {}", Colour::of_name(&region.key).braced()));
            }
            script.list("states", region.members.iter().map(|&member| state_key(&states[member])));
        });
        names.add(format_args!("region_{}", region.key), &region.name);
    }
    for state in states {
        names.add(state_key(state), &state.name);
    }
    draft.add(format!("common/strategic_regions/{}.txt", world.slug), script.with_bom());
    draft.count("strategic regions", regions.len());
}
