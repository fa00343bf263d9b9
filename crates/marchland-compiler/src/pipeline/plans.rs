//! Each stage's plan: just those of the recipe's settings that the stage may see, and so that it is remembered by.

use marchland_package::{Method, Package};
use marchland_recipe::tables::{Edit, GenerateSettings, Role, Source};
use marchland_recipe::values::LonLat;
use marchland_recipe::{Settings, Spanned};

use crate::cut::PlacePlan;
use crate::cut::grow::GrowPlan;
use crate::cut::merge::{LotPlan, MergePlan};
use crate::cut::painted::PaintedPlan;
use crate::group::GroupPlan;
use crate::ids::ByLocation;
use crate::layers::{CanvasPlan, DetailPlan, LayerPlan, NaturePlan, RealmPlan, UnitsAre, WaterPlan};
use crate::link::LinkPlan;
use crate::measure::{Site, TypePlan};
use crate::name::{KeyPlan, Lenders, NamePlan};
use crate::record::{Inheritance, RecordPlan};
use crate::scenario::ScenarioPlan;
use crate::sources::DatePlan;
use crate::tongues::TonguePlan;

pub(super) fn canvas(settings: &Settings) -> CanvasPlan<'_> {
    let is_heightmap = settings.sources.values().any(|source| source.sea_level.is_some());
    CanvasPlan {
        grid: settings.grid.get_ref(),
        cut: settings.cut.get_ref().role(),
        cells: *settings.relief.cells,
        has_heights: is_heightmap || settings.has_layer(Role::Elevation),
        is_invented: settings.computes(Role::Land),
    }
}

fn waters(settings: &Settings) -> WaterPlan<'_> {
    WaterPlan {
        waters: &settings.waters,
        channels: &settings.channels,
        isthmuses: &settings.isthmuses,
        min_pixels: min_pixels(settings),
        most_lakes: settings.cut.get_ref().most_lakes(),
    }
}

pub(super) fn layers(settings: &Settings) -> LayerPlan<'_> {
    let mut own_sources = settings.sources.iter().filter(|(_, source)| !source.is_embedded());
    let may_draw_countries = own_sources.any(|(name, it)| matches!(it.role(name), Ok(Role::Borders | Role::Units)));
    let realms = || RealmPlan {
        years: settings.years(),
        bend_km: settings.atoms.bend_km,
        shore_km: settings.atoms.shore_km,
        borders: &settings.borders,
        seed: settings.seed,
    };
    LayerPlan {
        waters: waters(settings),
        relief: &settings.relief,
        farmland: &settings.farmland,
        rivers: &settings.rivers,
        vegetation: &settings.vegetation,
        units: match settings.cut.get_ref().method {
            Method::Merge => UnitsAre::Parts,
            Method::Painted => UnitsAre::Locations,
            _ => UnitsAre::States,
        },
        realms: settings.has_source(Role::Polities).then(realms),
        seed: may_draw_countries.then_some(settings.seed),
        nature: nature(settings),
        detail: detail(settings),
        tongues: tongues(settings),
    }
}

fn nature(settings: &Settings) -> Option<NaturePlan<'_>> {
    let generate = &settings.generate;
    let roles: Vec<Role> = GenerateSettings::ROLES.into_iter().filter(|&role| settings.computes(role)).collect();
    let roughness = settings.roughens_coast().then(|| *generate.coast.get_ref());
    let (seed, river_sizes) = (nature_seed(settings), settings.rivers.ranks.len() as u8);
    (!roles.is_empty() || roughness.is_some()).then_some(NaturePlan { generate, roles, roughness, river_sizes, seed })
}

fn nature_seed(settings: &Settings) -> u64 {
    settings.generate.seed.unwrap_or(settings.seed)
}

/// Whether the map is about its computed ground, and not about factions that nobody has stated.
pub(super) fn shows_nature(settings: &Settings) -> bool {
    settings.computes(Role::Vegetation) && settings.factions.is_empty() && *settings.starts.get_ref().players == 0
}

/// What tells an invented planet from the others in a ledger. Any other map has no such mark.
fn planet(settings: &Settings) -> String {
    let (seed, continents) = (nature_seed(settings), **settings.generate.continents.get_ref());
    if settings.computes(Role::Land) { format!("p{seed}_{continents}") } else { String::new() }
}

fn detail(settings: &Settings) -> DetailPlan {
    let generate = &settings.generate;
    let all = |role: Role, is_such: fn(&Source) -> bool| {
        let mut sources = settings.sources.iter().filter(|(name, source)| source.role(name) == Ok(role));
        generate.detail.unwrap_or_else(|| sources.all(|(_, source)| is_such(source))) && settings.has_source(role)
    };
    let smoothed = [Role::Depth, Role::Climate, Role::Vegetation, Role::LandUse].into_iter();
    let has_tributaries = all(Role::Rivers, Source::is_embedded) && !settings.rivers.ranks.is_empty();
    DetailPlan {
        heights: generate.detail,
        roles: smoothed.filter(|&role| all(role, |source| !source.is_own())).collect(),
        tributaries: has_tributaries.then(|| *generate.rivers.get_ref()),
        // The recipe's own seed draws other borders on the same ground.
        seed: generate.seed.unwrap_or_default(),
    }
}

fn tongues(settings: &Settings) -> Option<TonguePlan> {
    let (names, generate) = (&settings.names, &settings.generate);
    let has_nature =
        generate.missing || [Role::Land, Role::Rivers, Role::Cities].into_iter().any(|it| generate.lists(it));
    // On a given coast the names outlast another seed, so their tongues must too.
    let seed = generate.seed.unwrap_or(if settings.computes(Role::Land) { settings.seed } else { 0 });
    let plan = TonguePlan { count: names.tongues.map(|count| *count), seed };
    (has_nature || names.tongues.is_some() || names.imitate).then_some(plan)
}

pub(super) fn grow(settings: &Settings) -> GrowPlan<'_> {
    let cut = settings.cut.get_ref();
    GrowPlan {
        land: cut.land(),
        water: cut.water.map(|water| *water),
        has_computed_lakes: settings.computes(Role::Lakes),
        hold_count: cut.hold_count,
        min_pixels: min_pixels(settings),
        seed: settings.seed,
        atoms: &settings.atoms,
        wastes: &settings.wastes,
        corridors: &settings.corridors,
        ranges: &settings.ranges,
        passes: &settings.passes,
        sizes: &settings.sizes,
        borders: &settings.borders,
        play: settings.play.scope(),
        quotas: &settings.quotas,
        offshore_km: settings.people.offshore_km,
    }
}

pub(super) fn merge(settings: &Settings) -> MergePlan<'_> {
    let cut = settings.cut.get_ref();
    MergePlan {
        regions: cut.land(),
        join_small_countries: cut.join_small_countries,
        merge: &settings.merge,
        lots: LotPlan { play: settings.play.scope(), quotas: &settings.quotas, territories: &settings.territories },
        seed: settings.seed,
    }
}

pub(super) fn painted(settings: &Settings) -> PaintedPlan<'_> {
    PaintedPlan { painted: &settings.painted, waters: waters(settings), min_pixels: min_pixels(settings) }
}

pub(super) fn places(settings: &Settings) -> PlacePlan {
    PlacePlan {
        offshore_km: settings.people.offshore_km,
        oasis_km: settings.wastes.oasis_km,
        min_pixels: min_pixels(settings),
    }
}

pub(super) fn min_pixels(settings: &Settings) -> u32 {
    *settings.cut.get_ref().min_pixels
}

pub(super) fn types(settings: &Settings) -> TypePlan<'_> {
    TypePlan { terrain: &settings.terrain, land_use: &settings.land_use }
}

pub(super) fn names(settings: &Settings) -> NamePlan<'_> {
    let names = &settings.names;
    let is_own = |role| settings.sources.iter().any(|(name, source)| source.role(name) == Ok(role) && source.is_own());
    let are_units_of_the_time = names.units_from.is_none_or(|from| settings.year >= from);
    let lenders = Lenders {
        units: is_own(Role::Units) || are_units_of_the_time && !names.only_own,
        districts: is_own(Role::Districts) || !names.only_own,
        polities: is_own(Role::Polities) || !names.only_own,
        rivers: is_own(Role::Rivers) || !names.only_own,
    };
    // The presets' entries are the optional ones.
    let places = settings.places.iter().map(Spanned::get_ref).map(|it| (&*it.key, it.optional));
    let passes = settings.passes.iter().map(Spanned::get_ref).map(|it| (&*it.key, it.optional));
    let anchors = settings.anchors.iter().map(Spanned::get_ref).map(|it| (&*it.key, it.optional));
    let muted = places.chain(passes).chain(anchors).filter(|&(_, is_optional)| is_optional && names.only_own);
    NamePlan { names, year: settings.year, seed: settings.seed, lenders, muted: muted.map(|(key, _)| key).collect() }
}

pub(super) fn dates(settings: &Settings) -> DatePlan<'_> {
    DatePlan { year: settings.year, founded: &settings.names.founded, only_own: settings.names.only_own }
}

pub(super) fn keys(settings: &Settings) -> KeyPlan<'_> {
    let anchors: Vec<&str> = groups(settings).anchors.iter().map(|anchor| &*anchor.key).collect();
    let formed = settings.edits.iter().filter_map(|edit| match edit.get_ref() {
        Edit::Form(key, ..) => Some(&**key),
        _ => None,
    });
    let territories = settings.territories.iter().map(|territory| &*territory.get_ref().key);
    let groups = anchors.iter().copied().chain(formed).chain(territories).map(|key| (key, None));
    let places = settings.places.iter().map(|place| place.get_ref());
    // An optional place has its location before any key is given.
    let places = places.map(|place| (&*place.key, Some(LonLat(place.point())).filter(|_| !place.optional)));
    KeyPlan {
        own_keys: groups.chain(places).collect(),
        anchors,
        levels: settings.levels().iter().map(|level| &*level.key).collect(),
        great_city_people: settings.sizes.great_city_people,
        planet: planet(settings),
    }
}

pub(super) fn records<'a>(
    settings: &'a Settings,
    sites: &'a ByLocation<Site>,
    inheritance: Option<Inheritance<'a>>,
) -> RecordPlan<'a> {
    RecordPlan { resources: &settings.resources, seed: settings.seed, sites, inheritance }
}

pub(super) fn links(settings: &Settings) -> LinkPlan<'_> {
    LinkPlan { links: &settings.links, crossings: settings.crossings(), waterways: &settings.waterways }
}

pub(super) fn groups(settings: &Settings) -> GroupPlan<'_> {
    let all = || settings.anchors.iter().map(Spanned::get_ref);
    let is_overruled = |level: &str| all().any(|it| it.level == level && !it.standard && it.reach_km.is_none());
    GroupPlan {
        levels: settings.levels(),
        anchors: all().filter(|it| !it.standard || !is_overruled(&it.level)).collect(),
    }
}

pub(super) fn scenario<'a>(settings: &'a Settings, shipped: Option<&'a Package>) -> ScenarioPlan<'a> {
    let Settings { realms, starts, network, preview, seed, .. } = settings;
    ScenarioPlan { realms, starts, network, palette: &preview.owners, seed: *seed, shipped }
}
