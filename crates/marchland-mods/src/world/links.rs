//! Straits and canals, with the pixels at which they start and end.

use std::collections::BTreeSet;

use marchland_geo::{Pixel, parallel};
use marchland_package::{Edge, EdgeKind, Kind};
use marchland_scenario::shores::facing;

use super::keys::slug;
use super::{Limits, World};
use crate::draft::Draft;

/// A merged map's route over less water than this is a strait. Ships sail the longer ones.
const WIDEST_STRAIT_KM: f64 = 60.0;

#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub ends: [usize; 2],
    /// A pixel in each end.
    pub pixels: [Pixel; 2],
    /// The water that a strait crosses, or the land that a canal does.
    pub via: usize,
    pub key: String,
    pub name: String,
}

/// The straits and the canals.
pub(super) fn find(world: &World, limits: &Limits, draft: &mut Draft) -> (Vec<Link>, Vec<Link>) {
    let edges: Vec<&Edge> = world.package.map.edges.iter().filter(|edge| edge.kind != EdgeKind::Border).collect();
    let placed: Vec<_> = parallel::each(&edges, |edge| place(world, limits, edge));
    let mut straits = Vec::new();
    let mut canals = Vec::new();
    let mut sailed = Vec::new();
    let mut lost = Vec::new();
    let mut linked = BTreeSet::new();
    for (edge, link) in edges.into_iter().zip(placed) {
        let ends = [edge.a, edge.b].map(|id| id as usize - 1);
        let [a, b] = ends.map(|end| &world.provinces[end].key);
        // A link between provinces that touch adds nothing, and Hearts of Iron rejects it.
        let [from, to] = link.as_ref().map_or(ends, |link| link.ends);
        if world.provinces[from].neighbours.contains(&to) || link.is_some() && !linked.insert((from, to)) {
            continue;
        }
        match (link, edge.kind) {
            (None, EdgeKind::Route) => sailed.push(format!("{a} to {b}")),
            (None, _) => lost.push(format!("{a} to {b}")),
            (Some(link), EdgeKind::Canal) => canals.push(link),
            (Some(link), _) => straits.push(link),
        }
    }
    draft.note_each("routes too long to be straits are left to ships", &sailed);
    draft.note_each("links are left out whose ends are not both land or both sea, with the other between", &lost);
    (straits, canals)
}

fn place(world: &World, limits: &Limits, edge: &Edge) -> Option<Link> {
    let (grid, province) = (&world.grid, |index: u32| &world.provinces[index as usize]);
    let [a, b] = [edge.a, edge.b].map(|id| province(id - 1));
    let is_canal = edge.kind == EdgeKind::Canal;
    if [a.kind, b.kind] != [if is_canal { Kind::Sea } else { Kind::Land }; 2] {
        return None;
    }
    let origin_at = |pixel: Pixel| province(world.image.get(pixel)).origin;
    let shores = edge.shores().and_then(|[from, to]| Some([grid.pixel_at(from)?, grid.pixel_at(to)?]));
    let pixels = shores.filter(|shores| shores.map(origin_at) == [edge.a, edge.b]).or_else(|| {
        let from = edge.via.filter(|_| is_canal).map_or(a.pixel, |via| province(via - 1).pixel);
        facing(&world.image, grid, from, |it| province(it).origin == edge.a, |it| province(it).origin == edge.b)
    })?;

    let gap_km = grid.distance_km(grid.centre(pixels[0]), grid.centre(pixels[1]));
    let is_kept = limits.keeps_named_routes && !edge.name.is_empty();
    if edge.kind == EdgeKind::Route && gap_km > WIDEST_STRAIT_KM && !is_kept {
        return None;
    }
    let crossed = grid.between(pixels[0], pixels[1]).into_iter().map(|pixel| world.image.get(pixel));
    let via = edge.via.map(|id| id - 1).into_iter().chain(crossed).find(|&it| province(it).is_land() == is_canal)?;
    let name = if edge.name.is_empty() { format!("{} to {}", a.name, b.name) } else { edge.name.clone() };
    let ends = pixels.map(|pixel| world.image.get(pixel) as usize);
    Some(Link { ends, pixels, via: via as usize, key: slug(&name), name })
}
