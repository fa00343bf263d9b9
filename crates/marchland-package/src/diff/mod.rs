//! What changed between two builds. Locations are matched by key.

mod factions;
mod levels;
mod network;

use std::collections::BTreeMap;

use marchland_geo::{Grid, Runs};
use serde::Serialize;

pub use self::factions::{FactionChanges, Handover};
pub use self::levels::{GroupChange, GroupSize, LevelChanges};
pub use self::network::{NetworkChanges, Turnover};
use crate::image::{self, Layout};
use crate::{Error, Location, Map, Package};

/// On another grid, a location that keeps this share of its area has only been redrawn.
const SAME_SHAPE: f64 = 0.9;
/// Shares are rounded to one part in so many.
const SHARE_PARTS: f64 = 1e4;

const ADDED: [u8; 3] = [46, 160, 84];
const RETIRED: [u8; 3] = [205, 52, 52];
const CHANGED_HANDS: [u8; 3] = [240, 160, 40];
const LAND: [u8; 3] = [226, 222, 212];
const WATER: [u8; 3] = [186, 208, 222];
/// Unchanged land takes one of a few shades, so that its locations can be told apart.
const LAND_SHADES: u32 = 5;
const SHADE_STEP: u32 = 5;

/// The differences between two packages, each list in order of keys.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// Keys that are only in the new package.
    pub added: Vec<String>,
    /// Keys that are only in the old one.
    pub retired: Vec<String>,
    /// Keys whose location has gained or lost ground.
    pub reshaped: Vec<String>,
    /// Each key whose name has changed, with its old and new names.
    pub renamed: Vec<[String; 3]>,
    /// Each key whose group has changed, with its old and new groups.
    pub regrouped: Vec<[String; 3]>,
    /// What has changed among the groups of each level, from the lowest up.
    pub levels: Vec<LevelChanges>,
    /// What has changed among the factions.
    pub factions: FactionChanges,
    /// What has changed among the ways. Nothing, if either package is of version 0.1.0, which had none of them.
    pub network: NetworkChanges,
    /// For each old key that has lost ground, who has it now: a game moves its saves by these shares.
    pub successors: BTreeMap<String, Vec<(String, f64)>>,
    /// A PNG of the new map: added locations green, ground of retired ones red, other ground that changed hands orange.
    #[serde(skip)]
    pub picture: Vec<u8>,
}

type ByKey<'a> = BTreeMap<&'a str, &'a Location>;

/// Compares two packages, which may have different grids.
pub fn diff(old: &Package, new: &Package) -> Result<Changes, Error> {
    let is_same_grid = old.map.manifest.grid == new.map.manifest.grid;
    let (before, after) = (known_ids(old)?, known_ids(new)?);
    let before = if is_same_grid { before } else { before.reprojected(&old.grid, &new.grid) };
    let (old_keys, new_keys) = (by_key(&old.map), by_key(&new.map));

    // The new id of each old one. What was off the map is expected to stay off it.
    let mut heirs = vec![Some(0)];
    heirs.extend(old.map.locations.iter().map(|was| new_keys.get(was.key.as_str()).map(|heir| heir.id)));
    let transfers = Transfers::between(&before, &after, &heirs, new.map.locations.len(), &new.grid);

    let tolerance = if is_same_grid { 0.0 } else { 1.0 - SAME_SHAPE };
    let added = new_keys.keys().filter(|key| !old_keys.contains_key(*key));
    let mut changes = Changes { added: added.map(|&key| key.to_owned()).collect(), ..Changes::default() };
    for (was, parts) in old.map.locations.iter().zip(&transfers.parts[1..]) {
        let heir = new_keys.get(was.key.as_str());
        let is_lost = |part: &&Part| Some(part.id) != heir.map(|heir| heir.id);
        let total_km2: f64 = parts.iter().map(|part| part.km2).sum();
        let lost_km2: f64 = parts.iter().filter(is_lost).map(|part| part.km2).sum();
        if heir.is_none() || lost_km2 > tolerance * total_km2 {
            changes.successors.insert(was.key.clone(), shares(parts, total_km2, &new.map));
        }
        let Some(is) = heir else {
            changes.retired.push(was.key.clone());
            continue;
        };
        let gained_km2 = transfers.gained_km2.get(is.id as usize).copied().unwrap_or(0.0);
        if lost_km2.max(gained_km2) > tolerance * total_km2 {
            changes.reshaped.push(was.key.clone());
        }
        if was.name != is.name {
            changes.renamed.push([&was.key, &was.name, &is.name].map(String::clone));
        }
        if was.parent != is.parent {
            changes.regrouped.push([&was.key, &was.parent, &is.parent].map(String::clone));
        }
    }
    changes.retired.sort();
    changes.reshaped.sort();
    changes.renamed.sort();
    changes.regrouped.sort();
    changes.levels = levels::compare(&old.map, &new.map);
    let have_scenarios = old.has_network() && new.has_network();
    changes.factions = factions::compare(&old.map, &new.map, have_scenarios);
    if have_scenarios {
        changes.network = network::compare(&old.map, &new.map);
    }

    let colours = before.zip(&after, |was, is| match new.map.location(is) {
        Some(location) if !old_keys.contains_key(location.key.as_str()) => ADDED,
        _ if heirs[was as usize].is_none() => RETIRED,
        _ if heirs[was as usize] != Some(is) => CHANGED_HANDS,
        Some(location) if location.is_land() => {
            LAND.map(|channel| channel - (location.serial % LAND_SHADES * SHADE_STEP) as u8)
        }
        _ => WATER,
    });
    let fill = colours.mapped(|colour| colour);
    changes.picture = image::encode(colours.size(), Layout::Rgb, |y, bytes| fill(y, bytes.as_chunks_mut().0));
    Ok(changes)
}

/// The image, with any id that no location has taken off the map.
fn known_ids(package: &Package) -> Result<Runs<u32>, Error> {
    Ok(package.image()?.map(|id| package.map.location(id).map_or(0, |_| id)))
}

fn by_key(map: &Map) -> ByKey<'_> {
    map.locations.iter().map(|location| (location.key.as_str(), location)).collect()
}

fn shares(parts: &[Part], total_km2: f64, new: &Map) -> Vec<(String, f64)> {
    let share = |part: &Part| (part.km2 / total_km2 * SHARE_PARTS).round() / SHARE_PARTS;
    parts.iter().filter_map(|part| Some((new.location(part.id)?.key.clone(), share(part)))).collect()
}

/// The ground of an old location that a new one has.
#[derive(Clone)]
struct Part {
    id: u32,
    km2: f64,
}

/// Where the ground went.
struct Transfers {
    /// By old id, the largest first.
    parts: Vec<Vec<Part>>,
    /// By new id: the ground that it did not have before.
    gained_km2: Vec<f64>,
}

impl Transfers {
    fn between(before: &Runs<u32>, after: &Runs<u32>, heirs: &[Option<u32>], new_count: usize, grid: &Grid) -> Self {
        let mut parts: Vec<Vec<Part>> = vec![Vec::new(); heirs.len()];
        let mut gained_km2 = vec![0.0; new_count + 1];
        for y in 0..grid.height {
            for (xs, was, is) in before.row(y).zip(after.row(y)) {
                let km2 = grid.run_km2(y, xs);
                if heirs[was as usize] != Some(is) {
                    gained_km2[is as usize] += km2;
                }
                if was == 0 {
                    continue;
                }
                let parts = &mut parts[was as usize];
                match parts.iter_mut().rfind(|part| part.id == is) {
                    Some(part) => part.km2 += km2,
                    None => parts.push(Part { id: is, km2 }),
                }
            }
        }
        for parts in &mut parts {
            parts.sort_by(|a, b| b.km2.total_cmp(&a.km2));
        }
        Self { parts, gained_km2 }
    }
}
