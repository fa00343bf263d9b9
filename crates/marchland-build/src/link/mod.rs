//! Link: the edges of the graph on which a game moves.

mod crossings;
mod reach;
mod rivers;
mod routes;
mod straits;

use marchland_map::{Edge, EdgeKind, Location};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::crossings::Crossing;
pub(crate) use self::rivers::Waterway;
use crate::cache::Cache;
use crate::describe::{World, rounded};
use crate::recipe::values::{Km, Number, Share};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    /// Landmasses closer than this get a strait.
    strait_km: Number<0, 500>,
    /// A border is a river crossing if this share of it runs along a river.
    river_share: Share,
    /// A border is a waterway if this share of it runs along a navigable river.
    waterway_share: Share,
    /// A merged region has sea routes to this many of its nearest, within `route_km`.
    routes: u32,
    route_km: Km,
}

/// The edges that follow from the board alone.
pub(crate) fn find(world: &World, cache: &Cache, recipe: &crate::recipe::Settings) -> Vec<Edge> {
    let border = |(a, b, km): (usize, usize, f64)| Edge {
        length_km: Some(km),
        ..edge(EdgeKind::Border, a as u32 + 1, b as u32 + 1)
    };
    let mut edges: Vec<Edge> = world.borders().map(border).collect();
    rivers::mark(&mut edges, world, recipe);
    for (kind, crossings) in recipe.crossings() {
        edges.extend(crossings.iter().filter_map(|crossing| crossing.get_ref().edge(kind, world)));
    }
    if world.board.regions.is_none() {
        edges.extend(straits::find(world, world.layers.scale.km(*recipe.links.strait_km), cache));
    }
    edges
}

/// All the edges, in order and measured. Impassable locations that cut others off become corridors.
pub(crate) fn complete(
    mut edges: Vec<Edge>,
    world: &World,
    locations: &mut [Location],
    recipe: &crate::recipe::Settings,
) -> Vec<Edge> {
    let overseas = if world.board.regions.is_some() { EdgeKind::Route } else { EdgeKind::Strait };
    if overseas == EdgeKind::Route {
        edges.extend(routes::find(world, locations, &edges, &recipe.links));
    }
    reach::connect(locations, &mut edges, overseas, &world.layers.grid);

    // The sort is stable, so a named strait outlasts a found one between the same locations.
    edges.sort_by_key(|edge| (edge.a, edge.b, edge.kind));
    edges.dedup_by_key(|edge| (edge.a, edge.b, edge.kind));
    let in_km = |km: f64| rounded(km, if km < 10.0 { 3 } else { 1 });
    edges.par_iter_mut().for_each(|edge| {
        let [a, b] = [edge.a, edge.b].map(|id| locations[id as usize - 1].point());
        (edge.distance_km, edge.length_km) = (in_km(world.layers.grid.distance_km(a, b)), edge.length_km.map(in_km));
    });
    edges
}

fn edge(kind: EdgeKind, a: u32, b: u32) -> Edge {
    Edge { a: a.min(b), b: a.max(b), kind, ..Edge::default() }
}
