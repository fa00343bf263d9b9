//! Merge: real units are joined, and if need be split, into regions of equal worth.
//!
//! The units, and then their shards, are the *parts*. Each time they make a board of their own, so that the stages
//! that measure any board can appraise them. [`form_regions`] groups the appraised parts, and [`dissolve`] makes a
//! location of each group.

mod anneal;
mod blocs;
mod contacts;
pub(crate) mod lattice;
mod lots;
pub(super) mod points;
mod regions;
mod sea;
mod shards;
mod shipped;
mod units;

use std::sync::Arc;

use marchland_geo::{Grid, Point, Position, parallel};
use marchland_package::{Class, Kind, SPECK_CELLS};
use marchland_recipe::tables::MergeSettings;
use marchland_recipe::{Error, Result};

use self::lattice::Lattice;
pub(crate) use self::lots::{Lot, LotPlan, Surveyor};
pub(crate) use self::regions::Regions;
pub(crate) use self::sea::Sea;
pub(crate) use self::shards::shatter;
pub(super) use self::shipped::regions_of_package;
use super::partition::hilbert;
use super::{Board, Partition, Plot};
use crate::host::Blob;
use crate::ids::{ByLocation, LocationId};
use crate::layers::{Canvas, Layers};
use crate::memo::Log;
use crate::sources::Contents;

#[derive(Debug, Clone, Copy, Hash)]
pub(crate) struct MergePlan<'a> {
    /// How many regions to aim for.
    pub regions: u32,
    pub join_small_countries: bool,
    pub merge: &'a MergeSettings,
    pub lots: LotPlan<'a>,
    pub seed: u64,
}

/// An appraised part, in the graph that regions are formed on.
#[derive(Debug, Clone)]
pub(crate) struct Node {
    /// As a share of a region's.
    pub value: f64,
    pub km2: f64,
    pub centre: Position,
    pub point: Point,
    pub unit: u32,
    /// A number for its parent region; 0 if it has none.
    pub parent: u32,
    pub country: u32,
    pub lot: Lot,
    /// Its neighbours, and the length of each border.
    pub links: Vec<(u32, f64)>,
}

/// The parts of each region, and the name of each.
pub(crate) type Members = Vec<Vec<LocationId>>;
pub(crate) type RegionNames = Vec<String>;

/// A board of the units.
pub(crate) fn draw_units(
    sources: Vec<&Contents>,
    canvas: &Canvas,
    settings: &MergeSettings,
    log: Log,
) -> Result<Board> {
    let sources = Contents::gather(&sources);
    if let Some(picture) = sources.pictures.first() {
        return Err(picture.error("is an image, and the method `merge` needs shapes").hint("use the method `painted`"));
    }
    let mut warnings = Vec::new();
    let mut lattice = units::draw(&sources, &canvas.grid, settings, &mut warnings)?;
    log.warn_all(warnings);
    lattice.drop_islands(*settings.island_km2);
    let numbers: Vec<u32> = (0..=sources.units.len() as u32).collect();
    let values = sources.units.iter().map(|unit| unit.value).collect();
    board_of_parts(lattice, &numbers, Arc::new(values), &canvas.grid)
}

/// `units` gives the unit of each label of the lattice. Labels with no cells are dropped.
fn board_of_parts(mut lattice: Lattice, units: &[u32], unit_values: Arc<Vec<f64>>, grid: &Grid) -> Result<Board> {
    let kept = lattice.compact();
    if kept.len() == 1 {
        let error = Error::new("there are no units on the map").at_grid();
        return Err(error.hint("check `grid.bounds` and `merge.island_km2`"));
    }
    let regions = Regions { lattice, unit_values, values: Vec::new(), names: Vec::new(), sea: None };
    Ok(Board::new(&partition(regions, kept[1..].iter().map(|&old| units[old]), grid), grid))
}

fn partition(regions: Regions, units: impl Iterator<Item = u32>, grid: &Grid) -> Partition {
    let plot = |unit| Plot { kind: Kind::Land, class: Some(Class::Settled), atom: unit, ..Plot::default() };
    let plots = [Plot::BACKGROUND].into_iter().chain(units.map(plot)).collect();
    let unmerged = Partition::new(regions.lattice.picture(grid), plots);
    Partition { regions: Some(Box::new(regions)), ..unmerged }
}

fn regions_of(parts: &Board) -> &Regions {
    parts.regions().expect("parts are always on a lattice")
}

/// The unit of a part, and what that is worth by its source's own measure.
pub(crate) fn unit_of(parts: &Board, id: LocationId) -> (u32, f64) {
    let unit = parts.plot(id).atom;
    (unit, regions_of(parts).unit_values[unit as usize - 1])
}

pub(crate) fn form_regions(nodes: &ByLocation<Node>, layers: &Layers, plan: &MergePlan, log: Log) -> Result<Members> {
    let lots::Lots { given, free, regions } = lots::set_apart(nodes.values(), plan.regions)?;
    let (mut free_nodes, plan) = (lots::among(&free, nodes.values()), &MergePlan { regions, ..*plan });
    let mut warnings = Vec::new();
    let blocs = match free.is_empty() {
        true => Vec::new(),
        false => lots::form_blocs(&mut free_nodes, layers, plan, &mut warnings),
    };
    log.warn_all(warnings);

    let divided =
        parallel::largest_first(&blocs, |bloc| bloc.nodes.len(), &|bloc| anneal::divide(bloc, &free_nodes, plan));
    let divided = divided.into_iter().flatten().map(|region| region.into_iter().map(|it| free[it as usize]).collect());
    let as_parts = |nodes: Vec<u32>| nodes.into_iter().map(|node| LocationId::of_index(node as usize)).collect();
    Ok(divided.chain(given).map(as_parts).collect())
}

/// Gives the regions that the recipe has set apart their keys, names and classes.
pub(crate) fn mark_lots(
    merged: &Partition,
    nodes: &ByLocation<Node>,
    members: &Members,
    layers: &Layers,
    plan: &LotPlan,
) -> Result<Partition> {
    let (mut marked, surveyor) = (merged.clone(), Surveyor::new(plan, layers));
    for (label, region) in (1..).zip(along_curve(nodes, members, &layers.grid)) {
        match nodes[members[region][0]].lot {
            Lot::Free(_) => {}
            Lot::Outside => marked.plots[label] = Plot::outside(None),
            Lot::Territory(territory) => surveyor.mark(territory, label, &mut marked),
        }
    }
    Ok(marked)
}

/// The regions, in the order of their labels.
fn along_curve(nodes: &ByLocation<Node>, members: &Members, grid: &Grid) -> Vec<usize> {
    let place_on_curve = |&region: &usize| {
        let largest = members[region].iter().map(|&part| &nodes[part]).max_by_key(|node| node.km2.to_bits())?;
        grid.pixel_at(largest.point).map(hilbert)
    };
    let mut order: Vec<usize> = (0..members.len()).collect();
    order.sort_by_key(place_on_curve);
    order
}

/// Makes one location of each region. `earth` is the Earth's land, by which the sea is found where the recipe has no
/// source of `land`.
pub(crate) fn dissolve(
    parts: &Board,
    nodes: &ByLocation<Node>,
    members: &Members,
    names: &RegionNames,
    layers: &Layers,
    earth: Option<&Blob>,
    log: Log,
) -> Result<Partition> {
    let grid = &layers.grid;
    let order = along_curve(nodes, members, grid);

    let mean = nodes.values().iter().map(|node| node.value).sum::<f64>() / members.len() as f64;
    let mut labels = vec![0; nodes.len() + 1];
    let (mut values, mut ordered_names) = (vec![0.0], vec![String::new()]);
    for (label, &region) in (1..).zip(&order) {
        for part in &members[region] {
            labels[part.label() as usize] = label;
        }
        values.push(members[region].iter().map(|&part| nodes[part].value).sum::<f64>() / mean);
        ordered_names.push(names[region].clone());
    }
    let lattice = regions_of(parts).lattice.relabelled(&labels, members.len() + 1);
    let regions = Regions { lattice, unit_values: Arc::default(), values, names: ordered_names, sea: None };
    log.warn_all(specks(&regions, grid).map_err(Error::at_grid)?);

    let mut merged = partition(regions, std::iter::repeat_n(0, members.len()), grid);
    let sea = Arc::new(Sea::around(&merged.ids, layers, earth));
    if let Some(regions) = &mut merged.regions {
        regions.sea = Some(sea);
    }
    Ok(merged)
}

/// A warning of the regions that the image is too coarse for, or an error if even the lattice is for most of them.
fn specks(regions: &Regions, grid: &Grid) -> Result<Option<String>> {
    let (lattice, extents) = (&regions.lattice.grid, &regions.lattice.extents[1..]);
    let shapeless = extents.iter().filter(|extent| extent.pixels <= SPECK_CELLS.into()).count();
    if 2 * shapeless > extents.len() {
        let error = Error::new(format!("{shapeless} of the {} regions would be only specks", extents.len()));
        return Err(error.hint("show less with `grid.bounds`, or raise `merge.cells`"));
    }
    let mut names = Vec::new();
    for (extent, name) in extents.iter().zip(&regions.names[1..]) {
        let pixel = grid.pixel_at(lattice.centre(extent.middle)).unwrap_or_default();
        if extent.km2 < grid.pixel_km2(pixel) {
            names.push(name.clone());
        }
    }
    let (count, first) = (names.len(), units::first_few(names));
    Ok((count > 0)
        .then(|| format!("regions smaller than a pixel: {count}, first {first}; raise `grid.width` to show them")))
}

#[cfg(test)]
mod tests {
    use crate::sketch::Project;

    #[test]
    fn units_are_joined_into_regions_of_equal_worth() {
        let map = Project::merged(&["aabcdeff", "aabcdeff"], 2).compile();
        assert_eq!(map.locations().iter().map(|region| region.value).collect::<Vec<_>>(), [Some(1.0); 2]);
        assert_eq!(map.at([4, 4]).id, map.at([28, 4]).id);
        assert_ne!(map.at([28, 4]).id, map.at([36, 4]).id);
    }

    #[test]
    fn a_part_that_could_be_a_region_keeps_to_its_side_of_the_sea() {
        let map = Project::merged(&["ab~~~~~~cdefgh", "ab~~~~~~cdefgh"], 3).compile();
        assert_eq!(map.at([4, 4]).id, map.at([12, 4]).id);
        assert!((0..6).all(|unit| map.at([68 + 8 * unit, 4]).id != map.at([4, 4]).id));
    }

    #[test]
    fn regions_that_the_sea_parts_get_a_route() {
        let map = Project::merged(&["aa~~bb", "aa~~bb"], 2).compile();
        assert_eq!(map.links(), ["a-b route"]);
    }
}
