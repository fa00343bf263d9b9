//! A package as every game wants it: provinces that cover the whole image, with their neighbours, shores and links.

mod bounds;
mod colour;
mod corners;
mod cut;
mod key_hash;
mod keys;
mod limits;
mod links;
mod mass;
mod network;
mod provinces;
mod realms;
mod specks;
mod tiers;

use marchland_geo::{Grid, Pixel, Runs, contacts};
use marchland_package::{Faction, Kind, Method, Package};

pub(crate) use self::bounds::{Bounds, bounds};
pub(crate) use self::colour::Colour;
pub(crate) use self::key_hash::key_hash;
pub(crate) use self::keys::{Keys, file_slug, slug};
pub(crate) use self::limits::Limits;
pub(crate) use self::links::Link;
pub(crate) use self::mass::{Mass, masses};
pub(crate) use self::network::{Network, Shore, ends};
pub(crate) use self::realms::{Realm, Realms};
pub(crate) use self::tiers::{Cluster, Tiers};
use crate::Error;
use crate::draft::Draft;

const TEMPERATE_LATITUDE: f64 = 45.0;

/// A location, a part of one that the game could not take whole, or a stretch of what the package left blank.
#[derive(Debug, Clone, Default)]
pub(crate) struct Province {
    pub key: String,
    pub name: String,
    /// The id of the location that it comes from, or 0.
    pub origin: u32,
    /// The location's serial, which stays with its main part.
    pub serial: Option<u32>,
    pub colour: Colour,
    pub kind: Kind,
    /// Whether it is land that can be entered.
    pub is_passable: bool,
    pub terrain: String,
    pub vegetation: String,
    pub climate: String,
    pub elevation_m: i32,
    pub population: u64,
    /// Whether it lies beyond the playable area.
    pub is_outside: bool,
    /// The key of its faction, or empty if nobody holds it.
    pub faction: String,
    pub is_capital: bool,
    /// Its city, or else its middle.
    pub pixel: Pixel,
    pub middle: Pixel,
    pub pixels: u64,
    pub neighbours: Vec<usize>,
    /// On coastal land, its port, or else the place where one would be.
    pub shore: Option<Shore>,
    pub is_port: bool,
}

impl Province {
    pub fn is_land(&self) -> bool {
        self.kind == Kind::Land
    }
}

pub(crate) struct World<'a> {
    pub package: &'a Package,
    /// The map's name, fit for a file or a script.
    pub slug: String,
    /// The package's grid, wrapping as the game does.
    pub grid: Grid,
    /// Each pixel's index in `provinces`.
    pub image: Runs<u32>,
    pub land: Runs<bool>,
    pub provinces: Vec<Province>,
    pub factions: Vec<Faction>,
    pub network: Network,
    /// The keys that the provinces have taken.
    keys: Keys,
    pub straits: Vec<Link>,
    pub canals: Vec<Link>,
}

impl<'a> World<'a> {
    pub fn new(package: &'a Package, limits: &Limits, draft: &mut Draft) -> Result<Self, Error> {
        let ids = package.ids()?;
        let boxes = provinces::vet(package, &ids)?;
        limits.admit(package, &boxes, draft.game())?;
        let mut grid = package.grid.clone();
        grid.wraps = limits.wraps.unwrap_or(grid.wraps);
        match (package.grid.wraps, grid.wraps) {
            (true, false) => draft.note("the game's map does not wrap, so the borders across the seam are lost"),
            (false, true) => {
                draft.note("the game's map always wraps, so ships can sail from its east edge to its west")
            }
            _ => {}
        }

        let mut cut = cut::cut(package, ids, &boxes, limits);
        let key_of = |id: &u32| Some(package.map.location(*id)?.key.clone());
        let trimmed: Vec<_> = cut.trimmed.iter().filter_map(key_of).collect();
        draft.note_each("these lost stray pixels that lay too far from the rest of them", &trimmed);
        let is_merged = package.map.manifest.method == Method::Merge;
        let enlarged = specks::enlarge(&mut cut, if is_merged { limits.region_pixels } else { limits.fewest_pixels });
        let enlarged: Vec<_> = enlarged.iter().filter_map(key_of).collect();
        draft.note_each("these were too small for the game, and took pixels from around them", &enlarged);
        if limits.three_way_corners {
            let mended = corners::mend(&mut cut, &grid, limits);
            draft.note_each("a pixel changed hands where four provinces met", &mended);
        }
        limits.admit_shapes(package, &cut, &grid, draft.game())?;
        let mut keys = if limits.hashes_keys { Keys::hashed(realms::name_keys()) } else { Keys::new() };
        let map = realms::with_factions(&package.map);
        let mut provinces = provinces::describe(package, &map, &cut, &grid, &mut keys, draft);
        limits.admit_provinces(package, &provinces, draft.game())?;
        let image = cut.ids.map(|id| id - 1);
        for contact in contacts(&image, &grid) {
            provinces[contact.a as usize].neighbours.push(contact.b as usize);
            provinces[contact.b as usize].neighbours.push(contact.a as usize);
        }

        let land = image.map(|index| provinces[index as usize].is_land());
        let slug = file_slug(&package.map.manifest.name);
        let (factions, network) = (map.factions.clone(), Network::over(cut.ids, &grid));
        let (straits, canals) = Default::default();
        let mut world = Self { package, slug, grid, image, land, provinces, factions, network, keys, straits, canals };
        (world.straits, world.canals) = links::find(&world, limits, draft);
        world.network.map = world.as_map();
        let lost = world.find_ports();
        draft.note_each("these ports are on no sea, and are left out", &lost);
        Ok(world)
    }

    /// The map's name, for display.
    pub fn title(&self) -> &str {
        &self.package.map.manifest.name
    }

    /// The provinces' numbers, in a game that allows no gaps. A painted map's own come before any given earlier.
    pub fn number_provinces(&self, draft: &mut Draft) -> Vec<u32> {
        let wishes = || self.provinces.iter().map(|province| (&*province.key, province.serial));
        if self.package.map.manifest.method == Method::Painted {
            draft.series("provinces").insist(&wishes().collect::<Vec<_>>());
        }
        draft.number("provinces", wishes())
    }

    /// The provinces of some sort, with their indices.
    pub fn all(&self, is_wanted: impl Fn(&Province) -> bool) -> impl Iterator<Item = (usize, &Province)> {
        self.provinces.iter().enumerate().filter(move |(_, province)| is_wanted(province))
    }

    pub fn neighbours(&self, province: &Province) -> impl Iterator<Item = &Province> {
        province.neighbours.iter().map(|&index| &self.provinces[index])
    }

    /// Whether it is land beside the sea, or sea beside land.
    pub fn is_coastal(&self, province: &Province) -> bool {
        province.shore.is_some() || province.kind == Kind::Sea && self.neighbours(province).any(Province::is_land)
    }

    /// The foremost of some provinces: a capital, or the passable one with most people. There must be one at least.
    pub fn head(&self, among: &[usize]) -> usize {
        let rank = |&index: &usize| {
            let province = &self.provinces[index];
            (province.is_passable, province.is_capital, province.population, province.pixels, &province.key)
        };
        among.iter().copied().max_by_key(rank).expect("no set of provinces is empty")
    }

    pub fn population(&self, among: &[usize]) -> u64 {
        among.iter().fold(0, |sum, &index| sum.saturating_add(self.provinces[index].population))
    }

    /// A raster of something that each province has.
    pub fn painted<T: Copy + PartialEq + Send + Sync>(&self, value: impl Fn(&Province) -> T) -> Runs<T> {
        let values: Vec<T> = self.provinces.iter().map(value).collect();
        self.image.map(|index| values[index as usize])
    }

    /// A pixel as Paradox's text files count: from the bottom up.
    pub fn upward(&self, [x, row]: Pixel) -> Pixel {
        [x, self.grid.height - 1 - row]
    }

    /// Degrees from the equator. A flat map is temperate all over.
    pub fn latitude(&self, pixel: Pixel) -> f64 {
        let latitude = self.grid.projection().map(|_| self.package.grid.centre(pixel)[1]);
        latitude.filter(|latitude| latitude.is_finite()).unwrap_or(TEMPERATE_LATITUDE)
    }
}
