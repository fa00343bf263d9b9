//! Merge: real units are joined, and if need be split, into regions of equal worth.

mod anneal;
mod blocs;
pub(crate) mod lattice;
mod nodes;
mod regions;
mod sea;
mod shards;
mod units;
mod value;

use std::collections::BTreeMap;
use std::sync::Arc;

use marchland_geo::{Contact, Grid};
use marchland_map::{Class, Kind, Location, SPECK_CELLS};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

use self::lattice::Lattice;
use self::nodes::Node;
pub(crate) use self::regions::Regions;
pub(crate) use self::sea::Sea;
pub(crate) use self::value::ValueSettings;
use super::{Board, Ground, Plot};
use crate::describe::{self, Site, World};
use crate::error::{Error, Result};
use crate::layers::Layers;
use crate::name;
use crate::progress::Progress;
use crate::recipe::Settings;
use crate::recipe::values::{Amount, Count, Km, Share};
use crate::sources::Sources;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MergeSettings {
    /// About how many cells of the lattice span the map. Shapes follow their source to within one.
    cells: Count<3600, 360_000>,
    /// Narrower gaps between units are closed. Without this, the width is judged from how well the units fit.
    gap_km: Option<Km>,
    /// A smaller unit with no neighbour is left out.
    island_km2: Amount,
    /// A country under both of these, in its share of all value and in area, joins another.
    small_country_share: Share,
    small_country_km2: Amount,
    /// A part of a country that is farther than this from the rest, and at least this large, stands alone.
    reach_km: Km,
    alone_km2: Amount,
    /// How many regions these countries get, whatever their value.
    regions: BTreeMap<String, Count<1, 1_000_000>>,
    /// With `split_oversized`, a unit worth this share of a region may be split.
    split_above: Amount,
    /// What it costs to divide a unit, a parent region or a country, against the square of a region's excess value.
    unit_cost: Amount,
    region_cost: Amount,
    country_cost: Amount,
    /// What a border as long as a region is wide costs, which makes regions compact.
    border_cost: Amount,
}

/// The board, and warnings about it.
pub(crate) fn merge(
    sources: &Sources,
    layers: &Layers,
    ground: &Ground,
    recipe: &Settings,
    progress: &mut Progress,
) -> Result<(Board, Vec<String>)> {
    let (cut, grid) = (recipe.cut.get_ref(), &layers.grid);
    progress.stage("topology");
    let mut warnings = Vec::new();
    let mut lattice = units::draw(sources, grid, &recipe.merge, &mut warnings)?;
    lattice.drop_islands(*recipe.merge.island_km2);
    let units = (0..=sources.units.len() as u32).collect();
    let needs_people = !cut.split_oversized || recipe.value.counts_people();
    let mut parts = Parts::describe(lattice, units, needs_people, sources, layers, recipe)?;
    if cut.split_oversized {
        progress.stage("shards");
        let (lattice, units) = shards::shatter(&parts, layers, ground, recipe);
        parts = Parts::describe(lattice, units, true, sources, layers, recipe)?;
    }

    progress.stage("merge");
    let blocs = blocs::form(&parts.nodes, layers, recipe, &mut warnings);
    let regions: Vec<Vec<u32>> =
        blocs.par_iter().with_max_len(1).flat_map_iter(|bloc| anneal::divide(bloc, &parts.nodes, recipe)).collect();
    let world = World::with_contacts(sources, layers, &parts.board, parts.contacts.clone());
    let names = name::name_regions(&world, &parts.locations, &parts.sites, &regions, recipe);
    let mut board = parts.dissolve(&regions, names, grid);
    if let Some(regions) = &mut board.regions {
        regions.sea = Some(Arc::new(Sea::around(&board.ids, layers, recipe)));
        warnings.extend(specks(regions, grid).map_err(|error| error.at(recipe.grid.span()))?);
    }
    Ok((board, warnings))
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

/// The units or their shards, described as if they were locations so that value and names can be read from them.
struct Parts {
    board: Board,
    locations: Vec<Location>,
    sites: Vec<Site>,
    nodes: Vec<Node>,
    contacts: Vec<Contact>,
}

impl Parts {
    /// `units` gives the unit of each label of the lattice. Labels with no cells are dropped.
    fn describe(
        mut lattice: Lattice,
        units: Vec<u32>,
        needs_people: bool,
        sources: &Sources,
        layers: &Layers,
        recipe: &Settings,
    ) -> Result<Self> {
        let kept = lattice.compact();
        if kept.len() == 1 {
            return Err(Error::new("there are no units on the map")
                .at(recipe.grid.span())
                .hint("check `grid.bounds` and `merge.island_km2`"));
        }
        let plots = kept.iter().map(|&old| plot(units[old])).collect();
        let board = board(Regions { lattice, values: Vec::new(), names: Vec::new(), sea: None }, plots, &layers.grid);
        let world = World::new(sources, layers, &board);
        let (locations, sites) =
            if needs_people { describe::describe(&world, recipe) } else { describe::land(&world, recipe) };
        let values = value::appraise(&world, &locations, &sites, recipe)?;
        let nodes = nodes::link(&world, &locations, &sites, &values);
        let contacts = world.contacts;
        Ok(Self { board, locations, sites, nodes, contacts })
    }

    fn lattice(&self) -> &Lattice {
        &self.board.regions.as_ref().expect("parts are always on a lattice").lattice
    }

    fn dissolve(&self, regions: &[Vec<u32>], names: Vec<String>, grid: &Grid) -> Board {
        let largest = |region: &[u32]| {
            region.iter().copied().max_by_key(|&node| self.nodes[node as usize].km2.to_bits()).unwrap_or(0)
        };
        let mut order: Vec<usize> = (0..regions.len()).collect();
        order.sort_by_key(|&region| {
            grid.pixel_at(self.locations[largest(&regions[region]) as usize].point()).map(super::board::hilbert)
        });
        let mut ids = vec![0; self.nodes.len() + 1];
        (1..)
            .zip(&order)
            .for_each(|(id, &region)| regions[region].iter().for_each(|&node| ids[node as usize + 1] = id));

        let mean = self.nodes.iter().map(|node| node.value).sum::<f64>() / regions.len() as f64;
        let value =
            |&region: &usize| regions[region].iter().map(|&node| self.nodes[node as usize].value).sum::<f64>() / mean;
        let values = [0.0].into_iter().chain(order.iter().map(value)).collect();
        let names = [String::new()].into_iter().chain(order.iter().map(|&region| names[region].clone())).collect();
        let lattice = self.lattice().relabelled(&ids, regions.len() + 1);
        board(Regions { lattice, values, names, sea: None }, vec![plot(0); regions.len() + 1], grid)
    }
}

fn plot(unit: u32) -> Plot {
    Plot { kind: Kind::Land, class: Some(Class::Settled), atom: unit, ..Plot::default() }
}

fn board(regions: Regions, mut plots: Vec<Plot>, grid: &Grid) -> Board {
    plots[0] = Plot { kind: Kind::Sea, ..Plot::default() };
    Board { ids: regions.lattice.picture(grid), plots, regions: Some(Box::new(regions)), pins: Vec::new() }
}
