//! `preview.png`: the map as a poster. The ground is painted from the layers, and ink from the ids is laid over it.

mod ground;
mod ink;

use std::collections::BTreeMap;

use marchland_geo::hash::Dice;
use marchland_map::image::{self, Layout};
use marchland_map::{Location, Map};
use serde::Deserialize;

use self::ground::Ground;
use self::ink::Ink;
use crate::describe::World;
use crate::recipe::Settings;
use crate::recipe::values::{Colour, Number};

const MAX_SIDE: u32 = 4096;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PreviewSettings {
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

fn rgb(colour: Colour) -> Rgb {
    colour.0.map(f32::from)
}

#[inline]
fn mix(base: Rgb, top: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    [0, 1, 2].map(|channel| base[channel] + (top[channel] - base[channel]) * share)
}

/// A colour for each location: that of its owner, which differs from its neighbours' where the palette allows, a little
/// lighter or darker for each of the owner's parts.
fn owner_tints<'a>(map: &'a Map, palette: &[Colour], part: impl Fn(&'a Location) -> &'a str) -> Vec<Option<Rgb>> {
    let mut neighbours: BTreeMap<&str, Vec<&str>> =
        map.locations.iter().map(|location| (location.owner.as_str(), Vec::new())).collect();
    for [a, b] in map
        .edges
        .iter()
        .map(|edge| [edge.a, edge.b].map(|id| map.locations[id as usize - 1].owner.as_str()))
        .filter(|[a, b]| a != b)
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
        Some(rgb(palette[*choices.get(location.owner.as_str())?]).map(|channel| channel * shade))
    };
    map.locations.iter().map(tint).collect()
}

pub(super) fn paint(map: &Map, world: &World, is_political: bool, recipe: &Settings) -> Vec<u8> {
    let (grid, settings) = (&world.layers.grid, &recipe.preview);
    let canvas = grid.coarsened(grid.width.max(grid.height).div_ceil(MAX_SIDE));
    let (ground, ink) = (
        Ground::new(world.layers, &canvas, settings),
        Ink::new(map, world, &canvas, if is_political { &settings.owners } else { &[] }),
    );
    let [fresh_water, borders, paper] = [settings.fresh_water, settings.borders, settings.paper].map(rgb);
    image::encode(canvas.size(), Layout::Rgb, |y, bytes| {
        let row = ground.row(y);
        for ((x, out), marks) in (0..).zip(bytes.as_chunks_mut().0).zip(ink.row(y)) {
            let mut colour = mix(mix(row.sea(x), [255.0; 3], marks.sea_borders), fresh_water, marks.lake * 4.0);
            if marks.land > 0.0 {
                // Impassable land is hatched, as on a paper map.
                let hatch = if (x + y).is_multiple_of(4) { 0.55 } else { 0.2 };
                let land = mix(row.land(x, marks.tint, marks.impassable * hatch), borders, marks.borders);
                colour = mix(colour, mix(land, mix(fresh_water, borders, 0.15), marks.rivers), marks.land);
            }
            *out = mix(mix(colour, borders, marks.coast), paper, marks.off_map).map(|channel| channel as u8);
        }
    })
}
