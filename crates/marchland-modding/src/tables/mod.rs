//! A world as a package, which a recipe can start from.

mod groups;
mod links;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use marchland_geo::{Raster, parallel};
use marchland_package::image::{self, Layout, SEA_LEVEL};
use marchland_package::{Class, Faction, File, GridInfo, Kind, Location, Manifest, Map, Method, Package, fold};
use marchland_render::hex;
use rustc_hash::FxHashSet;

pub(crate) use self::groups::{Slot, known_as};
use crate::folder::Folder;
use crate::games::Game;
use crate::names::first_free;
use crate::picture::heights;
use crate::world::{Place, World};
use crate::{Error, Result};

/// What the keys of a package stand for in its world.
#[derive(Debug, Default)]
pub(crate) struct Keys {
    pub places: BTreeMap<String, Place>,
    pub groups: BTreeMap<String, Slot>,
    /// The tags of the factions.
    pub tags: BTreeMap<String, String>,
}

/// Gives each key only once.
#[derive(Default)]
struct Keyring(FxHashSet<String>);

impl Keyring {
    fn give(&mut self, wanted: &str) -> String {
        first_free(&key_of(wanted), |key| self.0.insert(key.to_owned()))
    }
}

/// The key of what scripts call by some id: `p12` for 12, and `state_aldby` for `STATE_ALDBY`.
pub(crate) fn key_of(id: &str) -> String {
    let key = fold(id);
    if key.starts_with(|first: char| first.is_ascii_lowercase()) { key } else { format!("p{key}") }
}

pub(crate) fn package(world: &World, game: &dyn Game, folder: &Folder) -> Result<(Package, Keys)> {
    let (facts, grid) = (game.facts(), &world.ground.grid);
    let mut ids = vec![0; world.provinces.len()];
    for (place, id) in world.places().zip(1..) {
        ids[place] = id;
    }
    let image = Arc::new(world.ground.image.map(|place| ids[place as Place]));

    let (mut keys, mut keyring) = (Keys::default(), Keyring::default());
    let root = marchland_package::resolved(folder.root());
    let name = root.file_name().and_then(|name| name.to_str());
    let mut manifest = Manifest::new(name.unwrap_or_default(), Method::Painted, world.start.0, GridInfo::of(grid));
    manifest.game = Some(facts.key.into());
    let highest = world.groups.iter().map(|group| group.level).max().unwrap_or(0);
    manifest.levels = facts.levels.iter().take(highest + 1).map(|level| level.to_string()).collect();
    let mut map = Map::new(manifest, locations(world, &mut keyring), Vec::new(), Vec::new());
    keys.places = map.locations.iter().map(|location| location.key.clone()).zip(world.places()).collect();
    keys.groups = groups::add(&mut map, world, &mut keyring);
    keys.tags = add_factions(&mut map, world, &ids);
    map.manifest.is_political = !map.factions.is_empty();
    map.edges = links::edges(world, &ids);
    links::add_ports(&mut map, world, &ids);

    let mut package = Package::new(map, grid.clone(), image.clone());
    let json = |text: serde_json::Result<Vec<u8>>| text.map(File::new).map_err(|it| Error::file(folder.root(), it));
    package.add("roads.json", json(serde_json::to_vec(&links::roads(world, &ids)))?);
    if let Some(rivers) = &*world.rivers {
        package.add("rivers.json", json(serde_json::to_vec(rivers))?);
    }
    let heights = Option::as_ref(&world.metres);
    let (locations, heights) = parallel::join(|| image::encode_ids(&image), || heights.map(encode_heights));
    package.add("locations.png", File::new(locations));
    if let Some(heights) = heights {
        package.add("heights.png", File::new(heights));
    }
    let credits =
        format!("# Credits\n\nThis is the map of a mod for {}, and belongs to that mod's makers.\n", facts.name);
    package.add("CREDITS.md", File::new(credits.into()));
    for (name, file) in marchland_package::encode_tables(&package.map)? {
        package.add(name, file);
    }
    Ok((package, keys))
}

fn locations(world: &World, keyring: &mut Keyring) -> Vec<Location> {
    let (grid, elevations) = (&world.ground.grid, elevations(world));
    // A game with no numbers knows a province by its colour. In any other, undefined colours come after the numbers.
    let mut last_number = world.provinces.iter().filter_map(|province| province.number()).max();
    let row = |(place, id): (Place, u32)| {
        let (province, mut row) = (&world[place], Location::default());
        let colour_id = format!("x{:06X}", province.colour);
        let known_as = Some(province.known_as()).filter(|id| !id.is_empty()).unwrap_or(&colour_id);
        row.id = id;
        row.key = keyring.give(known_as);
        row.serial = province.number().unwrap_or_else(|| match &mut last_number {
            Some(last) => std::mem::replace(last, *last + 1) + 1,
            None if province.colour == 0 => id,
            None => province.colour,
        });
        row.name = if province.name.is_empty() { format!("Province {known_as}") } else { province.name.clone() };
        row.kind = province.kind;
        row.class =
            province.is_land().then_some(if province.is_impassable { Class::Impassable } else { Class::Settled });
        [row.lon, row.lat] = grid.centre(world.centre(place));
        row.area_km2 = world.ground.extents[place].km2;
        row.terrain.clone_from(&province.terrain);
        row.vegetation.clone_from(&province.vegetation);
        row.climate.clone_from(&province.climate);
        row.elevation_m = elevations.as_ref().map(|elevations| elevations[place]);
        row.coastal = Some(world.is_coastal(place) || province.kind == Kind::Lake);
        row.extra = province.extra.iter().map(|(column, cell)| (column.to_string(), cell.clone())).collect();
        row.extra.extend((province.colour != 0).then(|| (Location::COLOUR.into(), hex(province.rgb()))));
        row.extra.extend(province.id.is_empty().then(|| (Location::UNDEFINED.into(), "true".into())));
        row
    };
    world.places().zip(1..).map(row).collect()
}

/// The mean height of each place.
fn elevations(world: &World) -> Option<Vec<i32>> {
    let (metres, size) = (Option::as_ref(&world.metres)?, world.ground.grid.size());
    let mut sums = vec![(0.0, 0); world.provinces.len()];
    for (y, xs, place) in world.ground.image.resized(metres.size()).iter() {
        let (sum, count) = &mut sums[place as Place];
        *count += xs.len();
        *sum += xs.map(|x| f64::from(metres[[x, y]])).sum::<f64>();
    }
    let mean = |(place, (sum, count)): (Place, (f64, usize))| {
        let middle = world.ground.extents[place].middle;
        let cell = [0, 1].map(|axis| heights::rescaled(middle[axis], size[axis], metres.size()[axis]));
        (if count == 0 { metres[cell].into() } else { sum / count as f64 }).round() as i32
    };
    Some(sums.into_iter().enumerate().map(mean).collect())
}

fn encode_heights(metres: &Raster<f32>) -> Vec<u8> {
    image::encode(metres.size(), Layout::Grey16, |y, bytes| {
        for (level, metres) in bytes.as_chunks_mut().0.iter_mut().zip(metres.row(y)) {
            *level = ((metres + SEA_LEVEL).round() as u16).to_be_bytes();
        }
    })
}

/// Returns the tag of each faction's key.
fn add_factions(map: &mut Map, world: &World, ids: &[u32]) -> BTreeMap<String, String> {
    let mut holdings: BTreeMap<&str, Vec<Place>> = BTreeMap::new();
    for place in world.places().filter(|&place| world[place].is_land() && !world[place].owner.is_empty()) {
        holdings.entry(&world[place].owner).or_default().push(place);
    }
    let (mut tags, mut names, mut keyring) = (BTreeMap::new(), BTreeSet::new(), Keyring::default());
    for (tag, held) in holdings {
        let country = world.countries.get(tag).cloned().unwrap_or_default();
        let name = if country.name.is_empty() { tag.to_owned() } else { country.name };
        // The owners of a map are told apart by their names.
        let name = if names.insert(name.clone()) { name } else { format!("{name} ({tag})") };
        let mut faction = Faction::new(keyring.give(tag), name);
        let largest = held.iter().copied().max_by_key(|&it| (world[it].is_passable(), world.ground.extents[it].pixels));
        let capital = country.capital.filter(|capital| held.contains(capital)).or(largest).unwrap_or(held[0]);
        faction.capital.clone_from(&map.locations[ids[capital] as usize - 1].key);
        faction.colour = hex(country.colour.unwrap_or_else(|| crate::games::colour_for(tag)));
        for place in held {
            let location = &mut map.locations[ids[place] as usize - 1];
            (location.owner, location.faction) = (faction.name.clone(), faction.key.clone());
        }
        tags.insert(faction.key.clone(), tag.to_owned());
        map.factions.push(faction);
    }
    map.factions.sort_by(|a, b| a.key.cmp(&b.key));
    tags
}
