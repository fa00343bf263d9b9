//! A merged map has no water of its own, so its pixels close such narrows as the Bosphorus. Canals reopen them.

use std::collections::BTreeMap;

use marchland_geo::{Pieces, Pixel};
use marchland_package::Method;

use crate::world::{Link, World};

/// Two bodies of water that come this near are joined.
const WIDEST_KM: f64 = 35.0;
/// On a map of a small area, that distance would be far more than a few pixels' error.
const WIDEST_PIXELS: u32 = 12;

pub(super) fn find(world: &World) -> Vec<Link> {
    if world.package.map.manifest.method != Method::Merge {
        return Vec::new();
    }
    let (grid, masses) = (&world.grid, Pieces::of(&world.land, &world.grid));
    let is_water = |mass: u32| !masses.list[mass as usize].value;
    let ocean =
        (0..masses.list.len() as u32).filter(|&it| is_water(it)).max_by_key(|&it| masses.list[it as usize].pixels);
    let mut nearest: BTreeMap<_, (f64, [Pixel; 2])> = BTreeMap::new();
    for (y, xs, body) in masses.image.iter().filter(|&(_, _, mass)| is_water(mass) && Some(mass) != ocean) {
        for from in [[xs.start, y], [xs.end - 1, y]] {
            let Some(to) = masses.image.nearest(grid, from, WIDEST_PIXELS, |it| it != body && is_water(it)) else {
                continue;
            };
            let other = masses.image.get(to);
            let km = grid.distance_km(grid.centre(from), grid.centre(to));
            let pair = (body.min(other), body.max(other));
            if km < nearest.get(&pair).map_or(WIDEST_KM, |&(least, _)| least) {
                nearest.insert(pair, (km, [from, to]));
            }
        }
    }
    let link = |(_, pixels): (f64, [Pixel; 2])| {
        let dry = grid.between(pixels[0], pixels[1]).into_iter().find(|&pixel| world.land.get(pixel))?;
        let ends = pixels.map(|pixel| world.image.get(pixel) as usize);
        let via = world.image.get(dry) as usize;
        let land = &world.provinces[via];
        Some(Link { ends, pixels, via, key: format!("narrows_of_{}", land.key), name: land.name.clone() })
    };
    nearest.into_values().filter_map(link).collect()
}
