//! Sources: the recipe's files, read into plain data in longitude and latitude.

mod licence;
mod open;
mod roles;
mod spec;

use marchland_formats::{File, Raster};
use marchland_geo::Point;
use rayon::prelude::*;
use toml::Spanned;

pub(crate) use self::open::Need;
use self::open::Opened;
pub(crate) use self::spec::{Role, Source};
use crate::error::Result;
use crate::recipe::Recipe;

/// An outer ring and its holes.
pub(crate) type Polygon = Vec<Vec<Point>>;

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
}

/// A settlement, or among place names any named point.
#[derive(Debug, Clone)]
pub(crate) struct Town {
    pub name: String,
    pub point: Point,
    pub people: f64,
    pub country: String,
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
    pub legend: Vec<(u8, String)>,
}

#[derive(Debug)]
pub(crate) enum ClassNumbers {
    Raster(Raster),
    Shapes(Vec<(Polygon, u8)>),
}

/// Everything that the recipe's sources hold, by role. Where several overlap, the one whose name sorts last wins.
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
    pub land_use: Vec<Field>,
    pub density: Vec<Field>,
    pub units: Vec<Unit>,
    /// By falling population.
    pub cities: Vec<Town>,
    pub named_points: Vec<Town>,
    pub named_expanses: Vec<Expanse>,
    pub totals: Vec<CountryTotal>,
    pub routes: Vec<Vec<Point>>,
    pub warnings: Vec<String>,
}

impl Sources {
    /// Frees the rasters, once they are on the survey.
    pub fn drop_rasters(&mut self) {
        [&mut self.elevation, &mut self.depth, &mut self.land_use, &mut self.density].into_iter().for_each(Vec::clear);
        [&mut self.climate, &mut self.cover].into_iter().for_each(Vec::clear);
    }
}

/// The files of every source, found and verified but not yet read.
pub(crate) struct Shelf<'a> {
    recipe: &'a Recipe,
    entries: Vec<(&'a Spanned<String>, &'a Source, Role, Vec<File>)>,
}

impl<'a> Shelf<'a> {
    pub fn fetch(recipe: &'a Recipe) -> Result<Self> {
        let entry = |(name, source): (_, &'a Source)| {
            Ok((name, source, source.role(name)?, open::files(name, source, &recipe.texts)?))
        };
        Ok(Self { recipe, entries: recipe.settings.sources.iter().map(entry).collect::<Result<_>>()? })
    }

    /// Adds the sources of the wanted roles to `sources`.
    pub fn read(
        &self,
        is_wanted: impl Fn(Role) -> bool + Sync,
        need: Option<Need>,
        sources: &mut Sources,
    ) -> Result<()> {
        let year = self.recipe.settings.year;
        let wanted = self.entries.par_iter().with_max_len(1).filter(|(_, _, role, _)| is_wanted(*role));
        let opened: Vec<_> =
            wanted.map(|(name, source, _, files)| Opened::read(name, source, files, year, need)).collect();
        opened.into_iter().try_for_each(|opened| roles::add(opened?, year, sources))?;
        sources.cities.par_sort_by(|a, b| b.people.total_cmp(&a.people));
        Ok(())
    }

    /// The text of `CREDITS.md`.
    pub fn credits(&self) -> String {
        licence::credits(self.entries.iter().map(|&(name, source, ..)| (name.get_ref().as_str(), source)))
    }
}
