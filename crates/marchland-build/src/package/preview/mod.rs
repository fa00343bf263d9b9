//! `preview.png`: the map as a poster. The ground is painted from the layers, and ink from the ids is laid over it.

mod ground;
mod ink;

use std::collections::BTreeMap;

use marchland_geo::hash::Dice;
use marchland_map::image::{self, Layout};
use marchland_map::{Location, Map};
use schemars::JsonSchema;
use serde::Deserialize;

use self::ground::Ground;
use self::ink::Ink;
use crate::cache::Cache;
use crate::describe::World;
use crate::recipe::Settings;
use crate::recipe::values::{Colour, Count, Number};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PreviewSettings {
    /// The most pixels along a side.
    side: Count<256, 4096>,
    /// For each type of vegetation.
    vegetation: BTreeMap<String, Colour>,
    /// For land whose vegetation has no colour.
    land: Colour,
    farmland: Colour,
    /// For the states on a political map.
    owners: Vec<Colour>,
    /// For bare heights.
    peaks: Colour,
    impassable: Colour,
    shallows: Colour,
    deeps: Colour,
    /// For lakes and rivers.
    fresh_water: Colour,
    borders: Colour,
    /// For what is off the map.
    paper: Colour,
    /// How much steeper than life the slopes are shaded.
    exaggeration: Number<0, 1000>,
}

type Rgb = [f32; 3];

#[inline]
fn rgb(Colour([red, green, blue]): Colour) -> Rgb {
    [red.into(), green.into(), blue.into()]
}

#[inline]
fn mix(base: Rgb, top: Rgb, share: f32) -> Rgb {
    if share <= 0.0 {
        return base;
    }
    let blend = |channel: usize| base[channel] + (top[channel] - base[channel]) * if share > 1.0 { 1.0 } else { share };
    [blend(0), blend(1), blend(2)]
}

/// A colour for each location: that of its owner, which differs from its neighbours' where the palette allows, a little
/// lighter or darker for each of the owner's parts.
fn owner_tints<'a>(map: &'a Map, palette: &[Colour], part: impl Fn(&'a Location) -> &'a str) -> Vec<Option<Rgb>> {
    if palette.is_empty() {
        return vec![None; map.locations.len()];
    }
    // On a map with no states, the groups of the second level stand in for them.
    let is_owned = map.locations.iter().any(|location| !location.owner.is_empty());
    let above: BTreeMap<&str, &str> =
        map.groups.iter().map(|group| (group.key.as_str(), group.parent.as_str())).collect();
    let holder = |location: &'a Location| match above.get(location.parent.as_str()) {
        Some(&group) if !is_owned && location.is_land() => group,
        _ => location.owner.as_str(),
    };
    let holders: Vec<&str> = map.locations.iter().map(holder).collect();
    let mut neighbours: BTreeMap<&str, Vec<&str>> = holders.iter().map(|&holder| (holder, Vec::new())).collect();
    for [a, b] in
        map.edges.iter().map(|edge| [edge.a, edge.b].map(|id| holders[id as usize - 1])).filter(|[a, b]| a != b)
    {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let mut choices: BTreeMap<&str, usize> = BTreeMap::new();
    for (&owner, others) in neighbours.iter().filter(|(owner, _)| !owner.is_empty()) {
        let clashes = |choice: usize| others.iter().filter(|other| choices.get(*other) == Some(&choice)).count();
        let best = (0..palette.len()).min_by_key(|&choice| (clashes(choice), Dice::new(choice as u64, owner)));
        choices.extend(best.map(|choice| (owner, choice)));
    }
    let tint = |location: &'a Location| {
        let shade = 0.9 + 0.18 * Dice::new(0, part(location)).unit() as f32;
        Some(rgb(palette[*choices.get(holders[location.id as usize - 1])?]).map(|channel| channel * shade))
    };
    map.locations.iter().map(tint).collect()
}

pub(super) fn paint(map: &Map, world: &World, is_political: bool, cache: &Cache, recipe: &Settings) -> Vec<u8> {
    let (grid, settings) = (&world.layers.grid, &recipe.preview);
    let canvas = grid.coarsened(grid.width.max(grid.height).div_ceil(*settings.side));
    let (ground, ink) = (
        Ground::new(world.layers, &canvas, settings),
        Ink::new(map, world, &canvas, if is_political { &settings.owners } else { &[] }),
    );
    let [fresh_water, borders, paper] = [settings.fresh_water, settings.borders, settings.paper].map(rgb);
    let fill = |y: u32, bytes: &mut [u8]| {
        let row = ground.row(y);
        for ((x, out), marks) in (0..).zip(bytes.as_chunks_mut().0).zip(&ink.row(y)) {
            let water = || mix(mix(row.sea(x), [255.0; 3], marks.sea_borders), fresh_water, marks.lake * 4.0);
            let land = || {
                // Impassable land is hatched, as on a paper map.
                let hatch = if (x + y).is_multiple_of(4) { 0.55 } else { 0.2 };
                let land = mix(row.land(x, marks.tint, marks.impassable * hatch), borders, marks.borders);
                mix(land, mix(fresh_water, borders, 0.15), marks.rivers)
            };
            let colour = match marks.land {
                ..=0.0 => water(),
                0.999.. => land(),
                share => mix(water(), land(), share),
            };
            let colour = mix(mix(colour, borders, marks.coast), paper, marks.off_map);
            *out = [colour[0] as u8, colour[1] as u8, colour[2] as u8];
        }
    };
    // A band whose ink is as it was is the same band, since the ground changes only with all else in the cache.
    image::encode_reusing(canvas.size(), Layout::Rgb, fill, |rows, compress| {
        let name = || format!("{} {rows:?} {}", recipe.digest_of("preview"), ink.digest(rows.clone()));
        if cache.is_on() { cache.keep_bytes(&name(), compress) } else { compress() }
    })
}
