//! Shards: the flood breaks each rich unit along its rivers and ridges, so that regions can take a part of it.
//! Where all its shards end up together, no trace of them is left.

use marchland_geo::arcs::Topology;
use marchland_geo::draw::Window;
use marchland_geo::flood::Seed;
use marchland_geo::hash::Dice;
use marchland_geo::{Grid, Pieces, Point, Row, Runs};

use super::Parts;
use super::lattice::Lattice;
use crate::cut::scatter::Scatter;
use crate::cut::{Ground, Plot};
use crate::layers::Layers;
use crate::recipe::Settings;

/// What a shard is worth, as a share of a region.
const SHARD_VALUE: f64 = 0.09;
/// A shard has at least about this many pixels of the map.
const SHARD_PIXELS: f64 = 24.0;

/// The lattice with shards in place of the rich units, and the unit of each of its labels.
pub(super) fn shatter(parts: &Parts, layers: &Layers, ground: &Ground, recipe: &Settings) -> (Lattice, Vec<u32>) {
    let (grid, lattice, nodes) = (&layers.grid, parts.lattice(), &parts.nodes);
    let threshold = thresholds(parts, layers, recipe);
    let is_rich = |id: u32| id != 0 && nodes[id as usize - 1].value > threshold[id as usize - 1];
    let shard_km2 = |id: u32| {
        let node = &nodes[id as usize - 1];
        node.km2 / node.value * SHARD_VALUE * threshold[id as usize - 1] / recipe.merge.split_above.max(1e-9)
    };

    let pieces = Pieces::of(&parts.board.ids.map(|id| if is_rich(id) { id } else { 0 }), grid);
    let is_wanted = |piece: &marchland_geo::Piece<u32>| {
        piece.value != 0 && piece.km2 > shard_km2(piece.value) / 4.0 && piece.pixels as f64 > SHARD_PIXELS
    };
    let zones = pieces.painted(
        &(1..).zip(&pieces.list).map(|(zone, piece)| if is_wanted(piece) { zone } else { 0 }).collect::<Vec<_>>(),
    );
    let ids = std::iter::once(0).chain(pieces.list.iter().map(|piece| piece.value));
    let zone_plots: Vec<Plot> = ids.map(|atom| Plot { atom, ..Plot::default() }).collect();
    let wanted = || pieces.list.iter().filter(|piece| is_wanted(piece));
    let count: f64 =
        wanted().map(|piece| (piece.km2 / shard_km2(piece.value)).min(piece.pixels as f64 / SHARD_PIXELS).ceil()).sum();
    let mut scatter = Scatter::new(grid, &zones, &zone_plots, count as u32);
    let size_km2 =
        |pixel, zone: u32| shard_km2(zone_plots[zone as usize].atom).max(SHARD_PIXELS * grid.pixel_km2(pixel));
    let finest_km2 = wanted().map(|piece| piece.km2).sum::<f64>() / count.max(1.0) / 4.0;
    scatter.fill(
        count as u32,
        Dice::new(recipe.seed, "shards"),
        |_| true,
        size_km2,
        if count > 0.0 { finest_km2 } else { f64::MAX },
    );
    let plots = scatter.plots;
    let seeds: Vec<Seed> =
        (0..).zip(&plots).filter_map(|(label, plot)| Some(Seed { pixel: plot.seed?, label })).collect();
    let shards =
        ground.flood(&zones, &seeds).without_spurs(|from, to| plots[from as usize].atom == plots[to as usize].atom);

    let owners: Vec<u32> = plots.iter().map(|plot| plot.atom).collect();
    let ids = onto_lattice(&shards, &owners, lattice, grid);
    let units = parts.board.plots.iter().chain(owners.iter().map(|&id| parts.board.plot(id))).map(|plot| plot.atom);
    (lattice.with(ids, parts.board.plots.len() + owners.len()), units.collect())
}

/// The value above which each unit is split. It is lower in a country that the recipe gives more than its share.
fn thresholds(parts: &Parts, layers: &Layers, recipe: &Settings) -> Vec<f64> {
    let countries = &layers.politics.countries;
    let mut values = vec![0.0; countries.len()];
    parts.nodes.iter().for_each(|node| values[node.country as usize] += node.value);
    let region_value = |country: usize| {
        recipe.merge.regions.get(&countries[country].code).map_or(1.0, |count| values[country] / f64::from(**count))
    };
    parts.nodes.iter().map(|node| *recipe.merge.split_above * region_value(node.country as usize).max(1e-3)).collect()
}

/// Divides the lattice's units as `shards`, an image of the map, does. Shard `n` gets the label after the units' own plus `n`.
pub(super) fn onto_lattice(shards: &Runs<u32>, owners: &[u32], lattice: &Lattice, grid: &Grid) -> Runs<u32> {
    let topology = Topology::trace_closely(shards, owners.len());
    let to_points = |ring: &Vec<i32>| -> Vec<Point> {
        topology
            .vertices(ring)
            .into_iter()
            .map(|vertex| grid.to_unwrapped_point(vertex.map(|axis| f64::from(axis) / 2.0)))
            .collect()
    };
    let polygons: Vec<(Vec<Vec<Point>>, u32)> = (0..)
        .zip(&topology.shapes)
        .flat_map(|(shard, polygons)| polygons.iter().map(move |rings| (rings.iter().map(to_points).collect(), shard)))
        .collect();
    let drawn = Window::of(&lattice.grid)
        .fill(&polygons.iter().map(|(rings, shard)| (&rings[..], *shard)).collect::<Vec<_>>(), 0);

    let first = lattice.extents.len() as u32;
    let mut is_shattered = vec![false; lattice.extents.len()];
    owners[1..].iter().for_each(|&id| is_shattered[id as usize] = true);
    Runs::from_fn(lattice.grid.size(), |y| {
        let mut row = Row::default();
        for (xs, id, shard) in lattice.ids.row(y).zip(drawn.row(y)) {
            if !is_shattered[id as usize] || owners[shard as usize] == id {
                row.push(xs.end, if is_shattered[id as usize] { first + shard } else { id });
                continue;
            }
            // The image is coarser than the lattice, and leaves out a fringe and the islets. They go to the nearest shard.
            let nearest = grid.pixel_at(lattice.grid.centre([xs.start + xs.len() as u32 / 2, y])).and_then(|pixel| {
                [2, 16, 200]
                    .into_iter()
                    .find_map(|reach| shards.nearest(grid, pixel, reach, |shard| owners[shard as usize] == id))
            });
            row.push(xs.end, nearest.map_or(id, |pixel| first + shards.get(pixel)));
        }
        row
    })
}
