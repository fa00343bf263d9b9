//! Reading the layers under each location. What is read depends on the location's own pixels alone, so an edit has
//! only those that it changed measured again.

use std::ops::Range;
use std::sync::Arc;

use marchland_geo::{Pixel, Point, Position, Raster, Runs, overlay, parallel};
use marchland_package::{Kind, River};
use marchland_recipe::Result;
use serde::{Deserialize, Serialize};

use super::relief::relief_m;
use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::layers::{ClassId, Classes, Layers, STATELESS_KM, middle_row};
use crate::sources::Towns;
use crate::tally::{commonest, rounded, tally};

/// A smaller area is given to four decimals, and a larger to one.
const SMALL_KM2: f64 = 100.0;
const MOST_SAMPLES: usize = 400;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Measures {
    /// A point inside it: its settlement, if it has one.
    pub point: Point,
    pub area_km2: f64,
    /// The position of its middle.
    pub centre: Position,
    /// The numbers of the state and the country that hold most of it.
    pub state: u32,
    pub country: u32,
    /// The states that hold any of it, with the area of each.
    pub states: Vec<(u32, f64)>,
    /// With historical states: the number of its owner in each of the map's years.
    pub owners: Vec<u32>,
    /// The numbers of the rivers that run through it or along it, with their pixels there.
    pub rivers: Vec<(u32, u32)>,
    pub elevation_m: Option<i32>,
    pub relief_m: Option<f64>,
    pub farmland: f64,
    /// People per km², by the `density` source.
    pub density: Option<f64>,
    /// The commonest class of each layer.
    pub classes: ClassIds,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct ClassIds {
    pub terrain: ClassId,
    pub cover: ClassId,
    pub vegetation: ClassId,
    pub climate: ClassId,
}

/// The area that a location has of each label of another raster.
type Areas = Vec<(u32, f64)>;

/// `earlier` are the measures of the board before its edits.
pub(crate) fn measure(
    board: &Board,
    layers: &Layers,
    towns: &Towns,
    earlier: Option<&ByLocation<Arc<Measures>>>,
) -> Result<ByLocation<Arc<Measures>>> {
    let count = board.plots().len();
    let image = &*board.without_carried(board.image(), earlier);
    let areas = |labels, others, grid| ByLocation::from(overlay(labels, count + 1, others, grid).split_off(1));
    let politics = || {
        let states = match board.units() {
            Some(units) => areas(board.exact().1, units, board.exact().0),
            None => areas(image, &layers.politics.image, &board.grid),
        };
        let realms = layers.realms.as_ref().map(|realms| areas(image, &realms.image, &board.grid));
        let districts = layers.politics.districts.as_ref().map(|districts| areas(image, districts, &board.grid));
        (states, realms, districts)
    };
    let nature = || (rivers(image, count, layers), stretches(&image.resized(layers.survey.size()), count));
    let ((states, realms, districts), (rivers, cells)) = parallel::join(politics, nature);

    Ok(board.plots().map(|id, plot| {
        if let Some(measures) = board.carried(id, earlier) {
            return measures.clone();
        }
        let mut measures = Measures { rivers: rivers[id].clone(), ..outline(id, board, towns) };
        if plot.is_land() {
            measures.place_in_states(&states[id], board, layers);
            measures.place_in_history(realms.as_ref().map(|it| &it[id]), districts.as_ref().map(|it| &it[id]), layers);
        }
        // A location that is too small to cover a cell takes that of its middle.
        let [x, y] = layers.survey.pixel_from(&board.grid, middle_pixel(id, board));
        let middle = [(y, x..x + 1)];
        let cells = Cells(if cells[id].is_empty() { &middle } else { &cells[id] });
        measures.survey(plot.kind, &cells, layers);
        if plot.is_land() {
            let city = layers.survey.pixel_at(measures.point).filter(|_| plot.is_fixed());
            measures.relief_m = relief_m(cells.samples(), city, layers);
        }
        Arc::new(measures)
    }))
}

fn outline(id: LocationId, board: &Board, towns: &Towns) -> Measures {
    let (grid, extent) = (board.exact().0, board.extent(id));
    let city = || board.plot(id).city.map(|city| towns[city].point);
    Measures {
        point: board.point(id, board.place(id).map(|&(_, point)| point).or_else(city)),
        area_km2: rounded(extent.km2, if extent.km2 < SMALL_KM2 { 4 } else { 1 }),
        centre: grid.position(grid.centre(extent.middle)),
        ..Measures::default()
    }
}

fn middle_pixel(id: LocationId, board: &Board) -> Pixel {
    board.grid.pixel_at(board.exact().0.centre(board.extent(id).middle)).unwrap_or_default()
}

impl Measures {
    /// Land that lies outside every state, as on a coast that two sources draw differently, is the nearest's.
    fn place_in_states(&mut self, areas: &Areas, board: &Board, layers: &Layers) {
        let politics = &layers.politics;
        self.states = areas.iter().copied().filter(|&(state, _)| state != 0).collect();
        if self.states.is_empty() && politics.states.len() > 1 {
            let (grid, states) = (board.exact().0, board.units().unwrap_or(&politics.image));
            let cell = grid.pixel_at(self.point).unwrap_or_default();
            let reach = grid.reach(cell, layers.scale.km(STATELESS_KM));
            let nearest = states.nearest(grid, cell, reach, |state| state != 0);
            self.states.extend(nearest.map(|cell| (states.get(cell), self.area_km2)));
        }
        let states = || self.states.iter().copied();
        let country = commonest(states().map(|(state, km2)| (politics.country_of(state), km2))).unwrap_or(0);
        self.state = commonest(states().filter(|&(state, _)| politics.country_of(state) == country)).unwrap_or(0);
        self.country = country;
    }

    /// Owners in each of the map's years, and a district in place of today's unit.
    fn place_in_history(&mut self, realms: Option<&Areas>, districts: Option<&Areas>, layers: &Layers) {
        if let Some((areas, realms)) = realms.zip(layers.realms.as_ref()) {
            let owner = |year: usize| commonest(areas.iter().map(|&(it, km2)| (realms.owners[it as usize][year], km2)));
            self.owners = (0..realms.years.len()).map(|year| owner(year).unwrap_or(0)).collect();
        }
        if let Some(areas) = districts.filter(|_| self.state != 0) {
            self.state = commonest(areas.iter().copied()).filter(|&district| district != 0).unwrap_or(self.state);
        }
    }

    fn survey(&mut self, kind: Kind, cells: &Cells, layers: &Layers) {
        let height = match kind {
            Kind::Land => cells.mean(&layers.heights, |metres| metres).or(layers.heights.as_ref().map(|_| 0.0)),
            Kind::Sea => cells.mean(&layers.depths, |metres| metres.min(0.0)),
            Kind::Lake => None,
        };
        self.elevation_m = height.map(|metres| metres.round() as i32);
        if kind == Kind::Land {
            self.classes = ClassIds {
                terrain: cells.class(&layers.terrain),
                cover: cells.class(&layers.cover),
                vegetation: cells.class(&layers.vegetation),
                climate: cells.class(&layers.climate),
            };
            self.density = cells.mean(&layers.density, |people| people);
            self.farmland = cells.mean(&layers.farmland, |share| share).unwrap_or(0.0);
        }
    }
}

fn rivers(image: &Runs<u32>, count: usize, layers: &Layers) -> ByLocation<Vec<(u32, u32)>> {
    let banks = |river: &River| {
        let mut banks = Vec::new();
        for &pixel in river.pixels.iter().step_by(2) {
            // Two opposite corners are enough to see both banks, whichever way the river runs.
            for corner in [1, -1].into_iter().filter_map(|step| layers.grid.step(pixel, step, step)) {
                if let Some(id) = LocationId::of_label(image.get(corner)) {
                    tally(&mut banks, id, 1);
                }
            }
        }
        banks
    };
    let mut rivers = ByLocation::from(vec![Vec::new(); count]);
    for (river, banks) in (0..).zip(parallel::each_in_order_of(&layers.rivers, middle_row, banks)) {
        for (id, pixels) in banks {
            rivers[id].push((river, pixels));
        }
    }
    rivers
}

/// A row, and some of its columns.
type Stretch = (u32, Range<u32>);

/// The runs of each of `count` locations in a raster of their labels, in reading order.
fn stretches(labels: &Runs<u32>, count: usize) -> ByLocation<Vec<Stretch>> {
    let mut all = ByLocation::from(vec![Vec::new(); count]);
    for (label, mut batch) in labels.by_band(|batch: &mut Vec<Stretch>, y, xs, _| batch.push((y, xs))) {
        match LocationId::of_label(label) {
            Some(id) if all[id].is_empty() => all[id] = batch,
            Some(id) => all[id].append(&mut batch),
            None => {}
        }
    }
    all
}

/// The cells of the survey that a location covers.
struct Cells<'a>(&'a [Stretch]);

impl Cells<'_> {
    fn of<'a, T: Copy + Default + Send + Sync>(&'a self, raster: &'a Raster<T>) -> impl Iterator<Item = &'a T> {
        self.0.iter().flat_map(|(y, xs)| &raster.row(*y)[xs.start as usize..xs.end as usize])
    }

    /// All of them, or of a large location enough.
    fn samples(&self) -> impl Iterator<Item = Pixel> {
        let count: usize = self.0.iter().map(|(_, xs)| xs.len()).sum();
        self.0.iter().flat_map(|(y, xs)| xs.clone().map(|x| [x, *y])).step_by(count.div_ceil(MOST_SAMPLES).max(1))
    }

    /// The mean of some function of the known values.
    fn mean(&self, layer: &Option<Raster<f32>>, of: impl Fn(f32) -> f32) -> Option<f64> {
        let known = self.of(layer.as_ref()?).filter(|value| !value.is_nan());
        let (sum, count) = known.fold((0.0, 0_u32), |(sum, count), &value| (sum + f64::from(of(value)), count + 1));
        (count > 0).then(|| sum / f64::from(count))
    }

    /// The commonest class that is known.
    fn class(&self, layer: &Classes) -> ClassId {
        if layer.names.len() < 2 {
            return 0;
        }
        // One counter that is raised again and again would have to wait for itself.
        let mut lanes = vec![[0_u32; 4]; layer.names.len()];
        self.of(&layer.cells).enumerate().for_each(|(index, &class)| lanes[usize::from(class)][index % 4] += 1);
        let counts: Vec<u32> = lanes.into_iter().map(|lanes| lanes.iter().sum()).collect();
        (1..counts.len()).filter(|&class| counts[class] > 0).max_by_key(|&class| counts[class]).unwrap_or(0) as ClassId
    }
}
