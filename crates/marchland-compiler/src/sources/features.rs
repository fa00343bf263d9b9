//! The things that sources hold.

use marchland_formats::Raster;
use marchland_geo::Point;
use serde::{Deserialize, Serialize};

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
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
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

/// A line or an area.
#[derive(Debug, Clone)]
pub(crate) enum Outline {
    Line(Vec<Point>),
    Area(Polygon),
}

/// A state, province or municipality.
#[derive(Debug, Clone)]
pub(crate) struct Unit {
    pub name: String,
    pub country: String,
    pub country_name: String,
    /// The name of a larger unit within the country.
    pub region: String,
    /// The name of the merged region that it is to be a part of.
    pub territory: String,
    /// Its worth by the source's own measure.
    pub value: f64,
    pub polygons: Vec<Polygon>,
    /// Its row in its [`UnitTable`].
    pub row: usize,
}

/// A settlement, or among place names any named point.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Town {
    /// It is empty for a town that lends no name in the map's year.
    pub name: String,
    /// Its name in that year, if a chronicle gives another.
    pub called: Option<Box<str>>,
    pub point: Point,
    pub people: f64,
    pub country: String,
    /// A number for the source that lists it, and whether that has figures for several years.
    pub collection: usize,
    pub is_dated: bool,
    /// Whether it is from the user's own file, so that a slip in it can be mended.
    pub is_own: bool,
}

impl Town {
    /// With no name, country or source, as a computed one is.
    pub fn nameless(point: Point, people: f64) -> Self {
        let (name, country) = Default::default();
        Self { name, called: None, point, people, country, collection: 0, is_dated: false, is_own: false }
    }
}

/// An old land or a stretch of sea, which has no exact borders.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Land {
    pub name: String,
    pub point: Point,
    pub radius_km: f64,
    pub kind: LandKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum LandKind {
    Land,
    Water,
    /// It names the impassable location that holds it.
    Peak,
}

/// A row of a chronicle: a town, for the years in which it had one name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Period {
    pub name: String,
    /// What the lists of towns call it, if that is another name.
    pub today: String,
    pub point: Point,
    /// Whether the map's year is among those years.
    pub is_current: bool,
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
#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub raster: Raster,
    pub scale: f64,
    /// Whether it is the user's own file.
    pub is_own: bool,
}

/// Class numbers, and the name of each.
#[derive(Debug, Clone)]
pub(crate) struct Classed {
    pub numbers: ClassNumbers,
    pub legend: Vec<(f64, String)>,
}

#[derive(Debug, Clone)]
pub(crate) enum ClassNumbers {
    Raster(Raster),
    Shapes(Vec<(Polygon, f64)>),
}
