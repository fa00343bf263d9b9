//! Warnings about towns whose coordinates are in the water, or off the map.

use marchland_geo::{Pixel, parallel};
use marchland_package::Kind;
use marchland_package::words::counted;
use marchland_recipe::Result;
use marchland_recipe::values::{Amount, Number};

use super::Layers;
use crate::memo::Log;
use crate::sources::{Town, Towns};

/// A town is lost at sea this far out, which does not count one whose island is only too small to draw.
const LOST_REACHES: f64 = 8.0;
const LOST_PIXELS: u32 = 24;

/// Tells of the user's own towns that are moved ashore, and of the notable towns that are too far out for that.
pub(crate) fn warn_of_stray_towns(
    towns: &Towns,
    layers: &Layers,
    city_people: &Amount,
    offshore_km: &Number<0, 500>,
    log: Log,
) -> Result<()> {
    let (grid, offshore_km) = (&layers.grid, **offshore_km);
    let has_land = |pixel: Pixel, reach: u32| {
        layers.surface.nearest(grid, pixel, reach, |kind| kind == Some(Kind::Land)).is_some()
    };
    let is_near_land = |pixel: Pixel| has_land(pixel, grid.reach(pixel, offshore_km).max(2));
    let is_moved = |town: &Town, pixel: Pixel| town.is_own && !has_land(pixel, 0) && is_near_land(pixel);
    let is_lost = |town: &Town, pixel: Pixel| {
        let reach = grid.reach(pixel, LOST_REACHES * offshore_km).max(LOST_PIXELS);
        let is_inside = |axis: usize| (reach..grid.size()[axis].saturating_sub(reach)).contains(&pixel[axis]);
        if town.is_own { !is_near_land(pixel) } else { !has_land(pixel, reach) && is_inside(0) && is_inside(1) }
    };
    let warning = |is_meant: &(dyn Fn(&Town, Pixel) -> bool + Sync), verb: &str, rest: &str| {
        let meant =
            |town| Some(town).filter(|town: &&Town| grid.pixel_near(town.point).is_some_and(|it| is_meant(town, it)));
        let towns: Vec<&Town> =
            parallel::each(towns.notable_cities(**city_people), meant).into_iter().flatten().collect();
        let first: Vec<_> = towns.iter().take(5).map(|town| spelled(town)).collect();
        (!towns.is_empty())
            .then(|| format!("{verb} {} {rest}, first {}", counted(towns.len(), "city"), first.join("; ")))
    };
    let moved = warning(&is_moved, "moved", "from the water to the nearest land");
    let lost = warning(&is_lost, "left out", "that are far from any land");
    log.warn_all([moved, lost, off_the_map(&towns.cities, layers)].into_iter().flatten());
    Ok(())
}

/// A lost sign or a swapped pair puts a town there.
fn off_the_map(towns: &[Town], layers: &Layers) -> Option<String> {
    let own = || towns.iter().filter(|town| town.is_own);
    let off: Vec<&Town> = own().filter(|town| layers.grid.pixel_near(town.point).is_none()).collect();
    let first: Vec<String> = off.iter().take(5).map(|town| spelled(town)).collect();
    let (count, all) = (off.len(), own().count());
    (count > 0).then(|| format!("{count} of the {all} cities are off the map, first {}", first.join("; ")))
}

fn spelled(town: &Town) -> String {
    format!("{} at {},{}", town.name, town.point[0], town.point[1])
}
