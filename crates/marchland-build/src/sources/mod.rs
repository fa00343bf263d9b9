//! Sources: the recipe's files, read into plain data in longitude and latitude, or in the pixels of a flat grid.

pub(crate) mod decimal_marks;
mod definitions;
mod download;
mod frame;
mod library;
mod licence;
mod lock;
mod offered;
mod open;
pub(crate) mod picture;
mod roles;
mod selection;
mod series;
mod shelf;
mod spec;
mod towns;
mod unit_table;

use marchland_formats::Raster;
use marchland_geo::{Grid, Point};
use marchland_map::fold;
use rayon::prelude::*;

pub(crate) use self::definitions::{Definition, Definitions, definitions_in};
pub(crate) use self::frame::{Basis, Frame, YAxis, with_margin};
pub use self::library::{SourceFile, source_files};
pub(crate) use self::open::Need;
pub(crate) use self::picture::Picture;
pub(crate) use self::shelf::Shelf;
pub(crate) use self::spec::{Role, Source};
pub(crate) use self::unit_table::UnitTable;

/// An outer ring and its holes.
pub(crate) type Polygon = Vec<Vec<Point>>;

/// The area of an outer ring less its holes, in the square of its points' own unit.
pub(crate) fn area(rings: &[Vec<Point>]) -> f64 {
    let of_ring = |ring: &Vec<Point>| {
        // Measured from the first point, so that far-off coordinates lose no digits.
        let near = |point: Point| [point[0] - ring[0][0], point[1] - ring[0][1]];
        let sides = ring.windows(2).map(|side| [near(side[0]), near(side[1])]);
        sides.map(|[from, to]| from[0] * to[1] - to[0] * from[1]).sum::<f64>().abs() / 2.0
    };
    (rings.first().map_or(0.0, of_ring) - rings.iter().skip(1).map(of_ring).sum::<f64>()).max(0.0)
}

/// A lake, a sea, a desert or another named expanse.
#[derive(Debug, Clone, Default)]
pub(crate) struct Expanse {
    pub name: String,
    /// What the source calls this sort of thing.
    pub kind: String,
    pub polygons: Vec<Polygon>,
}

#[derive(Debug, Clone)]
pub(crate) struct RiverLine {
    pub name: String,
    /// Low for a large river.
    pub rank: Option<f64>,
    pub points: Vec<Point>,
}

/// A state, province or municipality.
#[derive(Debug, Clone)]
pub(crate) struct Unit {
    pub name: String,
    pub country: String,
    pub country_name: String,
    /// The name of a larger unit within the country.
    pub region: String,
    /// Its worth by the source's own measure.
    pub value: f64,
    pub polygons: Vec<Polygon>,
    /// Its row in its [`UnitTable`].
    pub row: usize,
}

/// A settlement, or among place names any named point.
#[derive(Debug, Clone)]
pub(crate) struct Town {
    pub name: String,
    pub point: Point,
    pub people: f64,
    pub country: String,
    /// A number for the source that lists it, and whether that has figures for several years.
    pub collection: usize,
    pub is_dated: bool,
    /// Whether it is from the user's own file, so that a slip in it can be mended.
    pub is_own: bool,
}

/// A state or a district, as it was between two years.
#[derive(Debug, Clone)]
pub(crate) struct Polity {
    pub name: String,
    pub years: [Option<f64>; 2],
    pub polygons: Vec<Polygon>,
}

impl Polity {
    pub fn stands_in(&self, year: i32) -> bool {
        self.years[0].is_none_or(|from| from <= year.into()) && self.years[1].is_none_or(|to| to >= year.into())
    }
}

#[derive(Debug, Clone)]
pub(crate) struct CountryTotal {
    pub code: String,
    pub name: String,
    pub subregion: String,
    pub people: Option<f64>,
}

/// A raster of measures.
#[derive(Debug)]
pub(crate) struct Field {
    pub raster: Raster,
    pub scale: f64,
}

/// Class numbers, and the name of each.
#[derive(Debug)]
pub(crate) struct Classed {
    pub numbers: ClassNumbers,
    pub legend: Vec<(f64, String)>,
}

#[derive(Debug)]
pub(crate) enum ClassNumbers {
    Raster(Raster),
    Shapes(Vec<(Polygon, f64)>),
}

/// Everything that the recipe's sources hold, by role. Where several overlap, the last wins.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub land: Vec<Polygon>,
    pub lakes: Vec<Expanse>,
    pub rivers: Vec<RiverLine>,
    pub glaciers: Vec<Polygon>,
    pub seas: Vec<Expanse>,
    pub elevation: Vec<Field>,
    pub depth: Vec<Field>,
    pub climate: Vec<Classed>,
    pub cover: Vec<Classed>,
    pub terrain: Vec<Classed>,
    pub land_use: Vec<Field>,
    pub suitability: Vec<Field>,
    pub density: Vec<Field>,
    /// None if there is no such source; empty if it has no state in the map's years.
    pub polities: Option<Vec<Polity>>,
    pub districts: Vec<Polity>,
    pub units: Vec<Unit>,
    pub unit_tables: Vec<UnitTable>,
    /// By falling population.
    pub cities: Vec<Town>,
    /// Likewise.
    pub named_points: Vec<Town>,
    pub named_expanses: Vec<Expanse>,
    pub totals: Vec<CountryTotal>,
    pub routes: Vec<Vec<Point>>,
    /// The images of every role.
    pub pictures: Vec<Picture>,
    pub definitions: Definitions,
    /// A stock of names for an invented world.
    pub names: Vec<String>,
    /// Whether the world is drawn, or has such a stock, so that its places are not named after their surroundings.
    pub is_invented: bool,
    pub warnings: Vec<String>,
}

impl Sources {
    /// Lays a later source over these.
    fn absorb(&mut self, later: Self) {
        macro_rules! extend {
            ($($list:ident),*) => {
                let Self { $($list,)* polities, is_invented: _ } = later;
                $(if self.$list.is_empty() { self.$list = $list } else { self.$list.extend($list) })*
                polities.into_iter().for_each(|list| self.polities.get_or_insert_default().extend(list));
            };
        }
        extend!(
            land,
            lakes,
            rivers,
            glaciers,
            seas,
            elevation,
            depth,
            climate,
            cover,
            terrain,
            land_use,
            suitability,
            density,
            districts,
            units,
            unit_tables,
            cities,
            named_points,
            named_expanses,
            totals,
            routes,
            pictures,
            definitions,
            names,
            warnings
        );
    }

    /// Puts the towns in order and the totals with their countries, once everything has been read.
    pub fn settle(&mut self, grid: &Grid) {
        towns::merge_repeats(&mut self.cities, grid);
        [&mut self.cities, &mut self.named_points]
            .into_iter()
            .for_each(|towns| towns.par_sort_by(|a, b| b.people.total_cmp(&a.people)));
        let coded = self
            .totals
            .iter()
            .map(|total| (&total.name, &total.code))
            .chain(self.units.iter().map(|unit| (&unit.country_name, &unit.country)));
        let codes: std::collections::BTreeMap<String, String> =
            coded.filter(|(_, code)| !code.is_empty()).map(|(name, code)| (fold(name), code.clone())).collect();
        let mut unknown = Vec::new();
        for total in self.totals.iter_mut().filter(|total| total.code.is_empty()) {
            match codes.get(&fold(&total.name)) {
                Some(code) => total.code.clone_from(code),
                None => unknown.push(total.name.as_str()),
            }
        }
        if !unknown.is_empty() {
            let (count, first) = (unknown.len(), unknown[..unknown.len().min(5)].join(", "));
            self.warnings.push(format!(
                "{count} populations are of no known country, first {first}; give their codes in `aliases`"
            ));
        }
    }

    pub fn pictures(&self, role: Role) -> impl Iterator<Item = &Picture> {
        self.pictures.iter().filter(move |picture| picture.role == role)
    }

    /// The cities of so many people. A source that gives no populations means every one of its towns.
    pub fn notable_cities(&self, people: f64) -> &[Town] {
        let least = people.min(self.cities.first().map_or(0.0, |largest| largest.people));
        &self.cities[..self.cities.partition_point(|town| town.people >= least)]
    }

    /// Frees all that is of a role that [is only a layer](Role::is_only_a_layer), and the images. A warm build never
    /// reads those, so no later stage may.
    pub fn forget_layers(&mut self) {
        use std::mem::take;
        let shapes = Self {
            land: take(&mut self.land),
            rivers: take(&mut self.rivers),
            glaciers: take(&mut self.glaciers),
            polities: take(&mut self.polities),
            districts: take(&mut self.districts),
            ..Self::default()
        };
        // Shapes are many small things, and nobody need wait while they are freed.
        rayon::spawn(move || drop(shapes));
        for fields in
            [&mut self.elevation, &mut self.depth, &mut self.land_use, &mut self.suitability, &mut self.density]
        {
            fields.clear();
        }
        for classes in [&mut self.climate, &mut self.cover, &mut self.terrain] {
            classes.clear();
        }
        self.pictures.clear();
        self.warnings.clear();
    }
}
