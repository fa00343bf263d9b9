//! What no province covers: seas and lakes, which are divided as on a grown map.

use marchland_geo::{Grid, Pieces, contacts};
use marchland_package::Kind;
use marchland_recipe::Result;

use super::picks::Directive;
use crate::cut::grow::{GrowPlan, grow};
use crate::cut::{Partition, Plot, repair_changes};
use crate::layers::pictures::filled;
use crate::layers::{CostSurface, Layers};
use crate::memo::{Lazy, Log};
use crate::sources::Towns;

/// The atom of the background's plots until they are divided. That of every province is 0.
const BACKGROUND: u32 = 1;
/// A body of water with this share of the map is a sea, even if land surrounds it.
const INLAND_SEA_SHARE: f64 = 0.1;

/// Makes a plot of each body of the background: a sea if it is open, and else a lake. A pinhole joins a province.
pub(super) fn find_bodies(partition: &mut Partition, directives: &[Directive], grid: &Grid, min_pixels: u64) {
    if !directives.iter().any(|directive| directive.is_background) {
        return;
    }
    let bodies = Pieces::of(&partition.ids.map(|id| directives[id as usize].is_background), grid);
    let mut ids = Vec::new();
    for body in &bodies.list {
        let is_vast = body.pixels as f64 >= INLAND_SEA_SHARE * grid.pixel_count() as f64;
        let plot = Plot { kind: if is_vast { Kind::Sea } else { Kind::Lake }, atom: BACKGROUND, ..Plot::default() };
        ids.push(body.value.then(|| if body.pixels < min_pixels { 0 } else { partition.add(plot) }));
    }
    let ids = bodies.painted(&ids);
    let with_pinholes = partition.ids.zip(&ids, |province, body| body.unwrap_or(province));
    partition.ids = filled(&with_pinholes, &ids.map(|body| body == Some(0)), min_pixels as u32, grid);

    let mut open = Vec::new();
    for (y, xs, id) in partition.ids.iter() {
        if y == 0 || y + 1 == grid.height || !grid.wraps && (xs.start == 0 || xs.end == grid.width) {
            open.push(id);
        }
    }
    for contact in contacts(&partition.ids, grid) {
        for (own, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
            if other == 0 || partition.plot(other).kind == Kind::Sea {
                open.push(own);
            }
        }
    }
    for id in open {
        if partition.plot(id).atom == BACKGROUND {
            partition.plots[id as usize].kind = Kind::Sea;
        }
    }
}

/// Divides the background into as many locations as `cut.water` says, or as suit the provinces.
pub(crate) fn divide_background(
    painted: &Partition,
    towns: &Towns,
    layers: &Layers,
    costs: Lazy<CostSurface>,
    plan: &GrowPlan,
    log: Log,
) -> Result<Partition> {
    let mut partition = painted.clone();
    let on_land = partition.plots[1..].iter().filter(|plot| plot.is_land() && plot.seed.is_some()).count();
    if on_land > 0 && partition.plots.iter().any(|plot| plot.atom == BACKGROUND) {
        // The water is taken from a map that is grown with as many locations on land.
        let grown = grow(towns, layers, costs, &GrowPlan { land: on_land as u32, ..plan.clone() }, log)?;

        let first = partition.plots.len() as u32;
        let divided = partition.ids.zip(&grown.ids, |own, other| {
            let is_water = other != 0 && !grown.plot(other).is_land();
            if partition.plot(own).atom == BACKGROUND && is_water { first + other } else { own }
        });
        let before = std::mem::replace(&mut partition.ids, divided);
        partition.plots.extend(grown.plots.iter().map(|plot| Plot { atom: 0, ..*plot }));
        repair_changes(&mut partition, &before, &layers.grid, plan.min_pixels);
    }
    for plot in &mut partition.plots {
        plot.atom = 0;
    }
    Ok(partition)
}
