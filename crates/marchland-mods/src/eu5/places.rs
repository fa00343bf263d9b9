//! Ports, straits and the places of models.

use marchland_geo::Pixel;

use super::MAP_DATA;
use crate::draft::Draft;
use crate::text::{ADJACENCY_COLUMNS, Locators, joined};
use crate::world::{Link, Province, Shore, World};

pub(super) fn write(world: &World, draft: &mut Draft) {
    let key = |index: usize| &world.provinces[index].key;
    let point = |pixel: Pixel| joined(world.upward(pixel), ";");
    // Neither table has a final newline.
    let mut add_table = |name: &str, header: String, rows: Vec<String>| {
        draft.add(format!("{MAP_DATA}/{name}"), joined([header].into_iter().chain(rows), "\r\n"));
    };
    let ports = ports(world);
    let port = |(land, shore): &(usize, Shore)| format!("{};{};{};x", key(*land), key(shore.sea), point(shore.wet));
    add_table("ports.csv", "LandProvince;SeaZone;x;y;".to_owned(), ports.iter().map(port).collect());
    let strait = |link: &Link| {
        let (ends, points) = (joined(link.ends.map(key), ";"), link.pixels.map(point).join(";"));
        format!("{ends};sea;{};{points};{}", key(link.via), link.key)
    };
    add_table("adjacencies.csv", format!("{ADJACENCY_COLUMNS};Comment"), world.straits.iter().map(strait).collect());
    draft.count("straits", world.straits.len());
    draft.count("ports", ports.len());

    let middles = |is_wanted: fn(&Province) -> bool| world.all(is_wanted).map(|(at, it)| (at, it.middle)).collect();
    let mut docks: Vec<_> = ports.iter().map(|(land, shore)| (*land, shore.wet)).collect();
    docks.dedup_by_key(|(land, _)| *land);
    let kinds: [(&str, Vec<(usize, Pixel)>); 6] = [
        ("city", world.all(|it| it.is_passable).map(|(at, it)| (at, it.pixel)).collect()),
        ("combat", middles(|it| it.is_passable || !it.is_land())),
        ("unit_stack", middles(|it| it.is_passable || !it.is_land())),
        ("vfx", middles(|_| true)),
        ("dock", docks),
        ("volcano_eruption", Vec::new()),
    ];
    for (name, places) in kinds {
        let places = places.into_iter().map(|(index, pixel)| (key(index), pixel));
        let locators = Locators { name, layer: "", floats: true }.file(world, places);
        draft.add(format!("in_game/gfx/map/map_objects/generated_map_object_locators_{name}.txt"), locators);
    }
}

/// A port for all coastal land, and one on every coastal sea. Land gets a second only if a sea has no other shore left.
fn ports(world: &World) -> Vec<(usize, Shore)> {
    let mut coasts = vec![Vec::new(); world.provinces.len()];
    for (land, province) in world.provinces.iter().enumerate() {
        province.shores.iter().enumerate().for_each(|(rank, &shore)| coasts[shore.sea].push((rank, land, shore)));
    }
    // The seas with least choice choose first.
    coasts.sort_by_key(Vec::len);
    let (mut ports, mut has_port) = (Vec::new(), vec![false; world.provinces.len()]);
    for coast in coasts {
        let price =
            |&(rank, land, _): &(usize, usize, Shore)| (has_port[land], !world.provinces[land].is_passable, rank);
        if let Some((_, land, shore)) = coast.into_iter().min_by_key(price) {
            has_port[land] = true;
            ports.push((land, shore));
        }
    }
    let rest = world.provinces.iter().enumerate().filter(|&(land, _)| !has_port[land]);
    ports.extend(rest.filter_map(|(land, province)| Some((land, *province.shores.first()?))));
    ports.sort();
    ports
}
