//! Sources: the recipe's files, read into plain data in longitude and latitude.

mod definitions;
mod download;
mod library;
mod licence;
mod open;
pub(crate) mod picture;
mod roles;
mod series;
mod spec;
mod towns;

use marchland_formats::Raster;
use marchland_geo::{Grid, Point};
use marchland_map::fold;
use rayon::prelude::*;
use toml::Spanned;

pub(crate) use self::definitions::{Definition, Definitions};
use self::library::Library;
pub use self::library::{SourceFile, source_files};
pub(crate) use self::open::Need;
use self::open::{Held, Opened};
pub(crate) use self::picture::Picture;
pub(crate) use self::spec::{Role, Source};
use crate::error::Result;
use crate::options::Options;
use crate::progress::Event;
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
    pub legend: Vec<(u8, String)>,
}

#[derive(Debug)]
pub(crate) enum ClassNumbers {
    Raster(Raster),
    Shapes(Vec<(Polygon, u8)>),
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
        self.is_invented =
            !self.names.is_empty() || self.pictures(Role::Land).chain(self.pictures(Role::Units)).next().is_some();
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

    /// Frees the rasters, once they are on the survey.
    pub fn drop_rasters(&mut self) {
        [&mut self.elevation, &mut self.depth, &mut self.land_use, &mut self.suitability, &mut self.density]
            .into_iter()
            .for_each(Vec::clear);
        [&mut self.climate, &mut self.cover, &mut self.terrain].into_iter().for_each(Vec::clear);
        self.pictures.clear();
    }
}

/// The files of every source, found and verified but not yet read.
pub(crate) struct Shelf<'a> {
    recipe: &'a Recipe,
    entries: Vec<(&'a Spanned<String>, &'a Source, Role, Held)>,
}

impl<'a> Shelf<'a> {
    pub fn fetch(recipe: &'a Recipe, options: &'a Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Self> {
        // Files on disk come first, so that a mistake in a path is found before a long download.
        let local =
            |source: &Source| source.path.as_ref().map(|path| Held::local(path, source, &recipe.texts)).transpose();
        let local: Vec<_> = recipe.settings.sources.values().map(local).collect::<Result<_>>()?;
        let mut fetched = Library::open(recipe, options)?.fetch_all(listener)?;
        let entry = |((name, source), local): ((&'a Spanned<String>, &'a Source), Option<Held>)| {
            let held =
                local.map_or_else(|| Held::fetched(fetched.remove(name.get_ref().as_str()).unwrap_or_default()), Ok)?;
            Ok((name, source, source.role(name)?, held))
        };
        let mut entries: Vec<_> = recipe.settings.sources.iter().zip(local).map(entry).collect::<Result<_>>()?;
        // The source that is named for its role is the base, on which the others of that role are laid.
        entries.sort_by_key(|(name, source, ..)| !source.is_named_for_its_role(name));
        Ok(Self { recipe, entries })
    }

    /// Adds the sources of the wanted roles to `sources`.
    pub fn read(
        &self,
        is_wanted: impl Fn(Role) -> bool + Sync,
        need: Option<Need>,
        sources: &mut Sources,
    ) -> Result<()> {
        let (years, is_flat) = (self.recipe.settings.years(), self.recipe.settings.grid.get_ref().is_flat());
        let wanted =
            self.entries.par_iter().with_max_len(1).enumerate().filter(|(_, (_, _, role, _))| is_wanted(*role));
        let read = |(number, (name, source, _, held)): (usize, &(&'a Spanned<String>, &'a Source, Role, Held))| {
            let (opened, mut own) = (Opened::read(name, source, held, &years, need, is_flat)?, Sources::default());
            towns::refuse_swapped(&opened, need)?;
            roles::add(opened, number, years[0], &mut own).map(|()| own)
        };
        wanted.map(read).collect::<Vec<_>>().into_iter().try_for_each(|own| own.map(|own| sources.absorb(own)))
    }

    /// Whether a source of a role is a PNG or BMP image.
    pub fn has_image(&self, wanted: Role) -> bool {
        let is_image =
            |held: &Held| matches!(held, Held::InMemory(files) if files.iter().any(marchland_formats::is_image));
        self.entries.iter().any(|(_, _, role, held)| *role == wanted && is_image(held))
    }

    /// A digest of every file. One too large to hold is known by its path, size and time.
    pub fn digest(&self) -> String {
        let of = |held: &Held| match held {
            Held::InMemory(files) => files.iter().map(|file| marchland_map::sha256(&file.bytes)).collect(),
            Held::OnDisk(path) => {
                format!("{path:?} {:?}", path.metadata().map(|file| (file.len(), file.modified().ok())).ok())
            }
        };
        self.entries.par_iter().map(|(.., held)| of(held)).collect()
    }

    /// The text of `CREDITS.md`.
    pub fn credits(&self) -> String {
        licence::credits(self.entries.iter().map(|&(name, source, ..)| (name.get_ref().as_str(), source)))
    }
}
