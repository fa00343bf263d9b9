//! Strategic regions, and their weather.

use marchland_package::Kind;
use marchland_paradox::script::Script;

use super::{Theatre, hollows, region_shapes};
use crate::draft::Draft;
use crate::text::{Localisation, joined};
use crate::world::{Cluster, Tiers, World};

/// The last day of each month, counted from 0.
const LAST_DAYS: [u32; 12] = [30, 27, 30, 29, 30, 29, 30, 30, 29, 30, 29, 30];
/// How far each month of the north is from the year's mean toward its summer.
const SEASONS: [f64; 12] = [-1.0, -0.9, -0.5, 0.0, 0.5, 0.9, 1.0, 0.9, 0.5, 0.0, -0.5, -0.9];
const SHELF_M: i32 = -200;

pub(super) fn write(
    theatre: &Theatre,
    mut regions: Vec<Cluster>,
    tiers: &mut Tiers,
    names: &mut Localisation,
    draft: &mut Draft,
) {
    let world = theatre.world;
    region_shapes::add_lakes(world, &mut regions);
    let seas = tiers.provinces(|province| province.kind == Kind::Sea);
    regions.extend(region_shapes::gather(world, &theatre.masses, tiers, "naval_region", &seas));
    let hollow = hollows::fill(world, &theatre.masses, &mut regions);
    draft.note_each("these strategic regions do not hold their own middle, and can join no other", &hollow);
    let ids = draft.number("strategic regions", regions.iter().map(|region| (&*region.key, None)));
    let mut clouds = Vec::new();
    for (region, id) in regions.iter().zip(ids) {
        let head = &world.provinces[region.head];
        let mut script = Script::new();
        script.block("strategic_region", |script| {
            script.set("id", id).text("name", format_args!("STRATEGICREGION_{id}"));
            script.list("provinces", theatre.ids_of(&region.provinces));
            if region.kind == Kind::Sea {
                let is_shallow = (SHELF_M..0).contains(&head.elevation_m);
                script.set("naval_terrain", if is_shallow { "water_shallow_sea" } else { "water_deep_ocean" });
            }
            script.block("weather", |weather| (0..12).for_each(|month| write_month(world, region, month, weather)));
        });
        draft.add(format!("map/strategicregions/{id}-{}.txt", region.key), script.plain());
        names.add(format_args!("STRATEGICREGION_{id}"), &region.name);
        let [x, y] = world.upward(head.middle);
        clouds.extend(["small", "big"].map(|size| format!("{id};{x}.50;10.00;{y}.50;{size}")));
    }
    draft.add("map/weatherpositions.txt", joined(clouds, "\r\n"));
}

/// Weather from latitude, height and the time of year.
fn write_month(world: &World, region: &Cluster, month: usize, weather: &mut Script) {
    let head = &world.provinces[region.head];
    let (latitude, is_sea) = (world.latitude(head.pixel), head.kind == Kind::Sea);
    let mean = 27.0 - 0.0075 * latitude * latitude - 0.005 * f64::from(head.elevation_m.clamp(0, 6000));
    let celsius = mean + SEASONS[month] * latitude * if is_sea { 0.1 } else { 0.25 };
    let (is_frozen, is_desert) = (celsius < 0.0, head.vegetation == "desert");
    let (wet, odds) = (if is_desert { 0.02 } else { 0.2 }, |holds: bool, odds: f64| if holds { odds } else { 0.0 });
    let chances = [
        ("rain_light", odds(!is_frozen, wet)),
        ("rain_heavy", odds(!is_frozen, wet / 2.0)),
        ("snow", odds(is_frozen, 0.3)),
        ("blizzard", odds(celsius < -10.0, 0.1)),
        ("sandstorm", odds(is_desert && !is_frozen, 0.1)),
    ];
    weather.block("period", |period| {
        period.list("between", [format!("0.{month}"), format!("{}.{month}", LAST_DAYS[month])]);
        period.list("temperature", [celsius - 6.0, celsius + 6.0].map(|bound| bound.round() as i32));
        period.set("no_phenomenon", format_args!("{:.2}", 1.0 - chances.iter().map(|chance| chance.1).sum::<f64>()));
        for (what, chance) in chances {
            period.set(what, chance);
        }
        period.set("arctic_water", odds(is_sea && is_frozen, 1.0));
        period.set("mud", odds(!is_sea && !is_frozen && !is_desert, 0.3));
        period.set("min_snow_level", odds(!is_sea && celsius < -10.0, 0.3));
    });
}
