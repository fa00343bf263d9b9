//! Layers of named classes: climate, cover, vegetation and terrain.

use std::collections::BTreeMap;

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Point, Raster, Runs};
use marchland_recipe::tables::Role;
use serde::{Deserialize, Serialize};

use super::pictures;
use super::resample::Lookup;
use crate::sources::{ClassNumbers, Classed, Contents};

/// The number of a class in its layer. 0 is "unknown".
pub(crate) type ClassId = u16;

/// A class per cell, and the names of the classes. The name of class 0 is empty.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Classes {
    pub names: Vec<String>,
    pub cells: Raster<ClassId>,
    ids: BTreeMap<String, ClassId>,
}

impl Classes {
    pub fn unknown(grid: &Grid) -> Self {
        let ids = BTreeMap::from([(String::new(), 0)]);
        Self { names: vec![String::new()], cells: Raster::filled(grid.size(), 0), ids }
    }

    /// From each cell's place among some names.
    pub fn computed(names: &[&str], places: Raster<Option<u8>>, grid: &Grid) -> Self {
        let mut classes = Self::unknown(grid);
        let ids: Vec<ClassId> = names.iter().map(|name| classes.id(name)).collect();
        classes.cells = places.map(|place| place.map_or(0, |place| ids[usize::from(place)]));
        classes
    }

    /// What each class stands for, by its id.
    pub fn meanings<T>(&self, meaning: impl Fn(&str) -> T) -> Vec<T> {
        self.names.iter().map(|name| meaning(name)).collect()
    }

    /// The id of a class, which is added if it is new.
    pub fn id(&mut self, name: &str) -> ClassId {
        *self.ids.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            ClassId::try_from(self.names.len() - 1).expect("the recipe's types have been counted")
        })
    }

    /// Each cell takes the class under its centre.
    pub fn resample(sources: &[Classed], grid: &Grid) -> Self {
        let mut classes = Self::unknown(grid);
        for source in sources {
            let entries = source.legend.iter().map(|(number, name)| (*number, classes.id(name)));
            match &source.numbers {
                ClassNumbers::Raster(raster) => {
                    // A raster's values have single precision, in which 0.1 is another number.
                    let legend = Legend::new(entries.map(|(number, id)| (f64::from(number as f32), id)));
                    classes.sample(raster, &legend, grid);
                }
                ClassNumbers::Shapes(shapes) => {
                    let legend = Legend::new(entries);
                    classes.paint(grid, shapes.iter().map(|(polygon, number)| (&polygon[..], legend.id(*number))));
                }
            }
        }
        classes
    }

    fn sample(&mut self, raster: &marchland_formats::Raster, legend: &Legend, grid: &Grid) {
        let lookup = Lookup::new(raster, grid);
        let class_of = |number: f32| if number.is_nan() { 0 } else { legend.id(number.into()) };
        self.cells.update(|y, row| lookup.classify(y, row, class_of));
    }

    /// Lays the pictures of a role over the classes.
    pub fn with_pictures(mut self, sources: &Contents, role: Role, grid: &Grid) -> Self {
        for picture in sources.pictures(role) {
            let mut ids = vec![0];
            ids.extend(picture.legend.iter().map(|(name, _)| self.id(name)));
            self.lay(&pictures::laid(&picture.classes(), picture, grid).map(|entry| ids[entry as usize]));
        }
        self
    }

    /// Gives the cells in each polygon a class.
    pub fn paint<'a>(&mut self, grid: &Grid, polygons: impl Iterator<Item = (&'a [Vec<Point>], ClassId)>) {
        self.lay(&Window::of(grid).fill(&polygons.collect::<Vec<_>>(), 0));
    }

    /// Takes the classes of an image, except where they are unknown.
    pub fn lay(&mut self, painted: &Runs<ClassId>) {
        self.cells.update(|y, row| {
            for (xs, class) in painted.row(y).iter().filter(|(_, class)| *class != 0) {
                row[xs.start as usize..xs.end as usize].fill(class);
            }
        });
    }
}

/// The class of each of a source's numbers.
struct Legend {
    /// For the whole numbers from 0 to 255, which nearly every source keeps to.
    bytes: [ClassId; 256],
    /// For the others, by their bits.
    others: BTreeMap<u64, ClassId>,
}

impl Legend {
    fn new(entries: impl Iterator<Item = (f64, ClassId)>) -> Self {
        let mut legend = Self { bytes: [0; 256], others: BTreeMap::new() };
        for (number, id) in entries {
            match as_byte(number) {
                Some(byte) => legend.bytes[usize::from(byte)] = id,
                None => _ = legend.others.insert(number.to_bits(), id),
            }
        }
        legend
    }

    #[inline]
    fn id(&self, number: f64) -> ClassId {
        match as_byte(number) {
            Some(byte) => self.bytes[usize::from(byte)],
            None => self.others.get(&number.to_bits()).copied().unwrap_or(0),
        }
    }
}

#[inline]
fn as_byte(number: f64) -> Option<u8> {
    let byte = number as u8;
    (f64::from(byte) == number).then_some(byte)
}
