//! Shards: the flood breaks each rich unit along its rivers and ridges, so that regions can take a part of it.
//! Where all its shards end up together, no trace of them is left.

use marchland_geo::arcs::Topology;
use marchland_geo::draw::Window;
use marchland_geo::flood::Seed;
use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pieces, Pixel, Point, Row, Runs, parallel};
use marchland_recipe::Result;
use rustc_hash::FxHashMap;

use super::lattice::Lattice;
use super::{MergePlan, Node, board_of_parts, regions_of};
use crate::cut::scatter::Scatter;
use crate::cut::{Board, Plot};
use crate::ids::{ByLocation, LocationId};
use crate::layers::{CostSurface, Layers};

/// What a shard is worth, as a share of a region.
const SHARD_VALUE: f64 = 0.09;
/// A shard has at least about this many pixels of the map.
const SHARD_PIXELS: f64 = 24.0;
/// The nearest shard is looked for within each of these numbers of pixels in turn.
const REACHES: [u32; 3] = [2, 16, 200];
/// Several rows of the lattice lie under one of the image, so this many share what they have found.
const BAND: usize = 64;

/// A board with shards in place of the rich units.
pub(crate) fn shatter(
    units: &Board,
    nodes: &ByLocation<Node>,
    layers: &Layers,
    costs: &CostSurface,
    plan: &MergePlan,
) -> Result<Board> {
    let (grid, regions) = (&layers.grid, regions_of(units));
    let threshold = thresholds(nodes, layers, plan);
    let is_rich = |label: u32| {
        LocationId::of_label(label).is_some_and(|id| nodes[id].lot.is_free() && nodes[id].value > threshold[id])
    };
    let shard_km2 = |label: u32| {
        let of_unit =
            |id| nodes[id].km2 / nodes[id].value * SHARD_VALUE * threshold[id] / plan.merge.split_above.max(1e-9);
        LocationId::of_label(label).map_or(f64::MAX, of_unit)
    };

    let pieces = Pieces::of(&units.image().map(|label| if is_rich(label) { label } else { 0 }), grid);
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
        HashRng::new(plan.seed, "shards"),
        |_| true,
        size_km2,
        if count > 0.0 { finest_km2 } else { f64::MAX },
    );
    let plots = scatter.plots;
    let seeds: Vec<Seed> =
        (0..).zip(&plots).filter_map(|(label, plot)| Some(Seed { pixel: plot.seed?, label })).collect();
    let shards =
        costs.flood(&zones, &seeds).without_spurs(|from, to| plots[from as usize].atom == plots[to as usize].atom);

    let owners: Vec<u32> = plots.iter().map(|plot| plot.atom).collect();
    let ids = onto_lattice(&shards, &owners, &regions.lattice, grid);
    let labels = (0..=nodes.len() as u32).chain(owners.iter().copied());
    let of_labels: Vec<u32> = labels.map(|label| LocationId::of_label(label).map_or(0, |id| nodes[id].unit)).collect();
    board_of_parts(regions.lattice.with(ids, of_labels.len()), &of_labels, regions.unit_values.clone(), grid)
}

/// The value above which each unit is split. It is lower in a country that the recipe gives more than its share.
fn thresholds(nodes: &ByLocation<Node>, layers: &Layers, plan: &MergePlan) -> ByLocation<f64> {
    let countries = &layers.politics.countries;
    let mut values = vec![0.0; countries.len()];
    for node in nodes.values() {
        values[node.country as usize] += node.value;
    }
    let region_value = |country: usize| {
        plan.merge.regions.get(&countries[country].code).map_or(1.0, |count| values[country] / f64::from(**count))
    };
    nodes.values().iter().map(|node| *plan.merge.split_above * region_value(node.country as usize).max(1e-3)).collect()
}

/// Divides the lattice's units as `shards`, an image of the map, does. Shard `n` gets the label after the units' own plus `n`.
pub(super) fn onto_lattice(shards: &Runs<u32>, owners: &[u32], lattice: &Lattice, grid: &Grid) -> Runs<u32> {
    let topology = Topology::trace_closely(shards, owners.len());
    let to_points = |ring: &Vec<i32>| -> Vec<Point> {
        let corners = topology.vertices(ring).into_iter().map(|vertex| vertex.map(|axis| f64::from(axis) / 2.0));
        corners.map(|corner| grid.to_unwrapped_point(corner)).collect()
    };
    let shapes = (0..).zip(&topology.shapes);
    let outlines: Vec<_> = shapes.flat_map(|(shard, shape)| shape.iter().map(move |rings| (rings, shard))).collect();
    let polygons: Vec<(Vec<Vec<Point>>, u32)> =
        parallel::each(&outlines, |&(rings, shard)| (rings.iter().map(to_points).collect(), shard));
    let drawn = Window::of(&lattice.grid)
        .fill(&polygons.iter().map(|(rings, shard)| (&rings[..], *shard)).collect::<Vec<_>>(), 0);

    let first = lattice.extents.len() as u32;
    let mut is_shattered = vec![false; lattice.extents.len()];
    owners[1..].iter().for_each(|&id| is_shattered[id as usize] = true);
    // The image is coarser than the lattice, and leaves out a fringe and the islets. They go to the nearest shard.
    let nearest = |pixel: Pixel, id: u32| {
        let within = |reach| shards.nearest(grid, pixel, reach, |shard| owners[shard as usize] == id);
        REACHES.into_iter().find_map(within).map_or(id, |pixel| first + shards.get(pixel))
    };
    let rows: Vec<u32> = (0..lattice.grid.height).collect();
    let bands: Vec<&[u32]> = rows.chunks(BAND).collect();
    let in_band = |ys: &&[u32]| {
        let mut found = FxHashMap::default();
        let mut in_row = |y: u32| {
            let mut row = Row::default();
            for (xs, id, shard) in lattice.ids.row(y).zip(drawn.row(y)) {
                let label = match () {
                    () if !is_shattered[id as usize] => id,
                    () if owners[shard as usize] == id => first + shard,
                    () => match grid.pixel_near(lattice.grid.centre([xs.start + xs.len() as u32 / 2, y])) {
                        Some(pixel) => *found.entry((pixel, id)).or_insert_with(|| nearest(pixel, id)),
                        None => id,
                    },
                };
                row.push(xs.end, label);
            }
            row
        };
        ys.iter().map(|&y| in_row(y)).collect::<Vec<_>>()
    };
    Runs::from_rows(lattice.grid.width, parallel::each(&bands, in_band).into_iter().flatten().collect())
}
