//! What changed between two builds. Locations are matched by key.

use std::collections::BTreeMap;

use marchland_geo::Runs;
use marchland_map::image::{self, Layout};
use marchland_map::{Location, Package};
use serde::Serialize;

use crate::describe::{rounded, tally};
use crate::error::Result;

/// On another grid, a location that keeps this share of its area has only been redrawn.
const SAME_SHAPE: f64 = 0.9;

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
    /// For each old key that has lost ground, who has it now: a game moves its saves by these shares.
    pub successors: BTreeMap<String, Vec<(String, f64)>>,
    /// A PNG of the new map: added locations green, ground of retired ones red, other ground that changed hands orange.
    #[serde(skip)]
    pub picture: Vec<u8>,
}

/// Compares two packages, which may have different grids.
pub fn compare(old: &Package, new: &Package) -> Result<Changes> {
    let is_same_grid = old.map.manifest.grid == new.map.manifest.grid;
    let known = |package: &Package| {
        Ok::<_, marchland_map::Error>(package.ids()?.map(|id| package.map.location(id).map_or(0, |_| id)))
    };
    let (before, after) = (known(old)?, known(new)?);
    let before = if is_same_grid { before } else { before.reprojected(&old.grid, &new.grid) };
    let [old_keys, new_keys] = [old, new].map(|package| {
        package.map.locations.iter().map(|location| (&location.key, location)).collect::<BTreeMap<_, _>>()
    });
    let heirs: Vec<Option<u32>> = [Some(0)]
        .into_iter()
        .chain(old.map.locations.iter().map(|location| new_keys.get(&location.key).map(|heir| heir.id)))
        .collect();

    let (mut shares, mut gains) = (vec![Vec::new(); heirs.len()], vec![0.0; new.map.locations.len() + 1]);
    for y in 0..new.grid.height {
        for (xs, was, is) in before.row(y).zip(after.row(y)) {
            let km2 = new.grid.run_km2(y, xs);
            gains[is as usize] += if heirs[was as usize] == Some(is) { 0.0 } else { km2 };
            if was != 0 {
                tally(&mut shares[was as usize], is, km2);
            }
        }
    }

    let tolerance = if is_same_grid { 0.0 } else { 1.0 - SAME_SHAPE };
    let mut changes = Changes {
        added: new_keys.keys().filter(|key| !old_keys.contains_key(*key)).map(|&key| key.clone()).collect(),
        ..Changes::default()
    };
    for (index, was) in (1..).zip(&old.map.locations) {
        let (parts, heir) = (&mut shares[index], new_keys.get(&was.key));
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f64 = parts.iter().map(|(_, km2)| km2).sum();
        let lost: f64 = parts.iter().filter(|&&(id, _)| Some(id) != heirs[index]).map(|(_, km2)| km2).sum();
        if heir.is_none() || lost > tolerance * total {
            let named = parts
                .iter()
                .filter_map(|&(id, km2)| Some((new.map.location(id)?.key.clone(), rounded(km2 / total, 4))));
            changes.successors.insert(was.key.clone(), named.collect());
        }
        let Some(is) = heir else {
            changes.retired.push(was.key.clone());
            continue;
        };
        if lost.max(gains.get(is.id as usize).copied().unwrap_or(0.0)) > tolerance * total {
            changes.reshaped.push(was.key.clone());
        }
        let differs = |column: fn(&Location) -> &String| {
            (column(was) != column(is)).then(|| [&was.key, column(was), column(is)].map(String::clone))
        };
        changes.renamed.extend(differs(|location| &location.name));
        changes.regrouped.extend(differs(|location| &location.parent));
    }
    [&mut changes.retired, &mut changes.reshaped].into_iter().for_each(|keys| keys.sort());
    [&mut changes.renamed, &mut changes.regrouped].into_iter().for_each(|rows| rows.sort());

    let colour = |was: u32, is: u32| match new.map.location(is) {
        Some(location) if !old_keys.contains_key(&location.key) => [46, 160, 84],
        _ if heirs[was as usize].is_none() => [205, 52, 52],
        _ if heirs[was as usize] != Some(is) => [240, 160, 40],
        Some(location) if location.is_land() => {
            [226, 222, 212].map(|channel| channel - (location.serial % 5 * 5) as u8)
        }
        _ => [186, 208, 222],
    };
    changes.picture = draw(&before.zip(&after, colour));
    Ok(changes)
}

fn draw(colours: &Runs<[u8; 3]>) -> Vec<u8> {
    image::encode(colours.size(), Layout::Rgb, |y, bytes| colours.row(y).decode(0, bytes.as_chunks_mut().0))
}
