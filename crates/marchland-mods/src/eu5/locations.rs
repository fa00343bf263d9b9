//! What each location is, and the five tiers above it.

use marchland_package::Kind;
use marchland_paradox::script::Script;

use super::MAP_DATA;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::Localisation;
use crate::world::{Cluster, Province, Tiers, World};

/// From the lowest up.
const TIERS: [&str; 5] = ["province", "area", "region", "subcontinent", "continent"];
const FILES: [(&str, &str); 7] = [
    ("provinces", "locations.png"),
    ("rivers", "rivers.png"),
    ("topology", "heightmap.heightmap"),
    ("adjacencies", "adjacencies.csv"),
    ("setup", "definitions.txt"),
    ("ports", "ports.csv"),
    ("location_templates", "location_templates.txt"),
];

pub(super) fn write(world: &World, mappings: &Mappings, names: &mut Localisation, draft: &mut Draft) {
    let (mut colours, mut templates) = (Script::new(), Script::new());
    let mut is_narrows = vec![false; world.provinces.len()];
    for strait in &world.straits {
        is_narrows[strait.via] = true;
    }
    for (province, is_narrows) in world.provinces.iter().zip(is_narrows) {
        let template = match province.kind {
            Kind::Land => land_template(province, mappings),
            _ => water_template(world, province, is_narrows, mappings),
        };
        colours.set(&province.key, province.colour);
        templates.set(&province.key, format_args!("{{ {template} }}"));
    }
    draft.add(format!("{MAP_DATA}/named_locations/00_default.txt"), colours.with_bom());
    draft.add(format!("{MAP_DATA}/location_templates.txt"), templates.with_bom());
    draft.add(format!("{MAP_DATA}/default.map"), default_map(world));

    let mut ladder = Tiers::new(world, mappings);
    let mut tiers = vec![ladder.provinces(|_| true)];
    for tier in &TIERS {
        tiers.push(ladder.gather(tier, &tiers[tiers.len() - 1]));
    }
    let mut definitions = Script::new();
    for continent in &tiers[TIERS.len()] {
        define(continent, &tiers[..TIERS.len()], &mut definitions);
    }
    draft.add(format!("{MAP_DATA}/definitions.txt"), definitions.with_bom());
    for (clusters, tier) in tiers.iter().zip(["location"].into_iter().chain(TIERS)) {
        for cluster in clusters {
            names.add(&cluster.key, &cluster.name);
        }
        draft.count(&format!("{tier}s"), clusters.len());
    }
}

fn define(cluster: &Cluster, tiers_below: &[Vec<Cluster>], script: &mut Script) {
    let Some((below, rest)) = tiers_below.split_last() else { return };
    let members = cluster.members.iter().map(|&member| &below[member]);
    if rest.is_empty() {
        script.list(&cluster.key, members.map(|location| &location.key));
    } else {
        script.block(&cluster.key, |script| members.for_each(|member| define(member, rest, script)));
    }
}

fn land_template(province: &Province, mappings: &Mappings) -> String {
    let pick = |table: &str| format!("{table} = {}", mappings.pick(table, province));
    let mut template = ["topography", "vegetation", "climate"].map(pick).join(" ");
    if province.is_passable {
        let (religion, culture) = (mappings.word("religion"), mappings.word("culture"));
        template += &format!(" religion = {religion} culture = {culture} {}", pick("raw_material"));
        if province.shore.is_some() {
            template += &format!(" natural_harbor_suitability = {}", if province.is_port { "0.50" } else { "0.00" });
        }
    }
    template
}

fn water_template(world: &World, water: &Province, is_narrows: bool, mappings: &Mappings) -> String {
    let shore = world.neighbours(water).find(|other| other.is_land());
    let topography = match water.kind {
        Kind::Lake => "lakes",
        _ if world.neighbours(water).all(|other| other.kind != Kind::Sea) => "inland_sea",
        _ if is_narrows => "narrows",
        _ if shore.is_some() => "coastal_ocean",
        _ => "deep_ocean",
    };
    let climate = match (shore, world.latitude(water.middle).abs()) {
        (Some(shore), _) => mappings.pick("climate", shore),
        (_, ..23.5) => "tropical",
        (_, ..35.0) => "subtropical",
        (_, ..60.0) => "oceanic",
        _ => "arctic",
    };
    format!("topography = {topography} climate = {climate}")
}

fn default_map(world: &World) -> String {
    let (grid, mut map) = (&world.grid, Script::new());
    for (key, file) in FILES {
        map.text(key, file);
    }
    let from_equator = |row: &u32| (world.latitude([grid.width / 2, *row]).abs() * 1e6) as u64;
    // On a flat map every row is as far from it, and the last is taken: all of the map is then northern.
    let equator = (0..grid.height).rev().min_by_key(from_equator).unwrap_or(0);
    map.set("equator_y", world.upward([0, equator])[1]).flag("wrap_x", grid.wraps);
    let keys = |is_wanted: fn(&Province) -> bool| world.all(is_wanted).map(|(_, province)| &province.key);
    map.list("sea_zones", keys(|it| it.kind == Kind::Sea)).list("lakes", keys(|it| it.kind == Kind::Lake));
    map.list("impassable_mountains", keys(|it| it.is_land() && !it.is_passable));
    for key in ["non_ownable", "volcanoes", "earthquakes", "sound_toll"] {
        map.set(key, "{ }");
    }
    map.plain()
}
