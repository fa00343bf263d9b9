//! The playable land. By countries it ends at their borders, and by a shape on the rivers and ridges near its outline.

use marchland_geo::flood::Seed;
use marchland_geo::hash::HashRng;
use marchland_geo::{Pieces, Pixel, Runs};
use marchland_package::Kind;
use marchland_recipe::Result;

use super::GrowPlan;
use crate::cut::absorb::absorb;
use crate::cut::outside::nothing_playable;
use crate::layers::{CostSurface, Layers, Picker, STATELESS_KM};
use crate::memo::Lazy;
use crate::sources::Towns;

/// A piece on either side that is less than this share of a mean location goes to the other.
const SCRAP_SHARE: f64 = 0.25;

/// Whether each pixel of land is playable. None if all are.
pub(super) fn find(
    towns: &Towns,
    layers: &Layers,
    costs: &Lazy<CostSurface>,
    plan: &GrowPlan,
) -> Result<Option<Runs<bool>>> {
    if plan.play.is_everything() {
        return Ok(None);
    }
    let (grid, picker) = (&layers.grid, Picker::new(plan.play, layers));
    let is_land = layers.surface.map(|kind| kind == Some(Kind::Land));

    // The units' coast is not quite the land's, so the names say nothing of some pixels.
    let says =
        |unit: u32, owner: u32| (unit != 0 || owner != 0 || !picker.has_names()).then(|| picker.names(unit, owner));
    let mut verdicts = match &layers.realms {
        Some(realms) => {
            layers.politics.image.zip(&realms.image, |unit, realm| says(unit, realms.owners[realm as usize][0]))
        }
        None => layers.politics.image.map(|unit| says(unit, 0)),
    };
    if plan.play.has_shape() {
        let within = within_shape(&picker, &is_land, towns, layers, costs.get()?, plan);
        verdicts = verdicts.zip(&within, |verdict, is_within| if is_within { verdict } else { Some(false) });
    }

    let pieces = Pieces::of(&verdicts.zip(&is_land, |verdict, is_land| is_land.then_some(verdict)), grid);
    let playable_km2: f64 = pieces.list.iter().filter(|it| it.value == Some(Some(true))).map(|it| it.km2).sum();
    if playable_km2 == 0.0 {
        return Err(nothing_playable());
    }
    let scrap_km2 = SCRAP_SHARE * playable_km2 / f64::from(plan.land);
    let is_scrap =
        |piece: usize| pieces.list[piece].value.is_some_and(|it| it.is_none() || pieces.list[piece].km2 < scrap_km2);
    let hosts = absorb(&pieces, grid, is_scrap, |_, host| pieces.list[host].value.map(|_| 0));
    let is_playable = |&host: &usize| {
        let piece = &pieces.list[host];
        let reach = grid.reach(piece.first, layers.scale.km(STATELESS_KM));
        let as_the_nearest = || verdicts.get(verdicts.nearest(grid, piece.first, reach, |it| it.is_some())?);
        piece.value.is_some_and(|verdict| verdict.or_else(as_the_nearest) == Some(true))
    };
    Ok(Some(pieces.painted(&hosts.iter().map(is_playable).collect::<Vec<_>>())))
}

/// Great cities, and seeds that lie as far apart as the locations will, each flood the land for their own side.
fn within_shape(
    picker: &Picker,
    is_land: &Runs<bool>,
    towns: &Towns,
    layers: &Layers,
    costs: &CostSurface,
    plan: &GrowPlan,
) -> Runs<bool> {
    let (grid, survey) = (&layers.grid, &layers.survey);
    let row = |y: u32| survey.row_centres(y).into_iter().map(|point| picker.surrounds(point)).collect();
    let ruled = Runs::from_fn(survey.size(), row).resized(grid.size());
    let land_within = ruled.zip(is_land, |is_within, is_land| is_within && is_land);
    let pixels: usize = land_within.iter().filter(|run| run.2).map(|run| run.1.len()).sum();
    let spacing = ((pixels / plan.land as usize).isqrt() as u32).max(4);

    let (rng, [columns, rows]) = (HashRng::new(plan.seed, "play"), grid.size().map(|side| side.div_ceil(spacing)));
    let in_square = |index: u32| {
        let square = [index % columns, index / columns];
        let jitter = |axis: usize| (rng.with(index.into()).with(axis as u64).bits() % u64::from(spacing)) as u32;
        [0, 1].map(|axis| (square[axis] * spacing + jitter(axis)).min(grid.size()[axis] - 1))
    };
    let cities =
        towns.notable_cities(*plan.sizes.great_city_people).iter().filter_map(|city| grid.pixel_at(city.point));
    let seed = |pixel: Pixel| Seed { pixel, label: 1 + u32::from(ruled.get(pixel)) };
    let seeds: Vec<Seed> =
        (0..columns * rows).map(in_square).chain(cities).filter(|&it| is_land.get(it)).map(seed).collect();
    let sides = costs.flood(&is_land.map(u32::from), &seeds).without_spurs(|from, to| from != 0 && to != 0);
    sides.zip(&ruled, |side, is_within| if side == 0 { is_within } else { side == 2 })
}
