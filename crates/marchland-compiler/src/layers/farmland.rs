//! Farmland from coarse shares. Each share is spread over the best land near it, so no trace of its cell is left.

use marchland_geo::{Grid, Raster};
use marchland_nature::field::change;
use marchland_recipe::tables::{FarmlandSettings, Role};

use super::{pictures, resample};
use crate::sources::Contents;

/// The sum of the `land_use` sources. With a source of `suitability`, it is moved to where the land is best.
pub(super) fn draw(
    sources: &Contents,
    ridges: Option<&Raster<f32>>,
    is_land: impl Fn() -> Raster<f32>,
    survey: &Grid,
    settings: &FarmlandSettings,
) -> Option<Raster<f32>> {
    let suitability = resample::measures(&sources.suitability, survey);
    let Some(suitability) = pictures::measures(suitability, sources, Role::Suitability, survey) else {
        let mut shares = total(sources, survey)?;
        change(&mut shares, |_, share| if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) });
        return Some(shares);
    };
    let is_land = &is_land();
    let mut quality = suitability.map(|value| value.max(0.0)).blurred(survey, *settings.grain_km);
    quality.update(|y, row| {
        for (x, quality) in (0..).zip(row).filter(|&(x, _)| is_land[[x, y]] > 0.0) {
            let roughness = 1.0 + ridges.map_or(0.0, |ridges| ridges[[x, y]].abs()) / *settings.rough_m as f32;
            *quality = libm::powf((*settings.worst as f32 + quality.max(0.0)) / roughness, *settings.crowding as f32);
        }
    });
    let coarse = survey.coarsened(8);
    let smooth = |field: &Raster<f32>| field.reduced(coarse.size()).blurred(&coarse, *settings.spread_km);
    let (land, good) = (smooth(is_land), smooth(&Raster::from_fn(survey.size(), |cell| quality[cell] * is_land[cell])));
    // Cells with no data, as islands often are, take after those around them.
    let shares = total(sources, &coarse)?;
    let known = shares.map(|share| f32::from(!share.is_nan())).blurred(&coarse, *settings.spread_km);
    let shares = shares.map(|share| share.max(0.0)).blurred(&coarse, *settings.spread_km);
    let per_quality =
        Raster::from_fn(coarse.size(), |cell| shares[cell] / known[cell].max(1e-3) * land[cell] / good[cell].max(1e-6));
    let mut farmland = per_quality.interpolated(survey);
    farmland.update(|y, row| {
        row.iter_mut().zip(quality.row(y)).for_each(|(share, quality)| *share = (*share * quality).clamp(0.0, 1.0))
    });
    Some(farmland)
}

fn total(sources: &Contents, grid: &Grid) -> Option<Raster<f32>> {
    let parts = sources.land_use.chunks(1).filter_map(|source| resample::measures(source, grid));
    parts.chain(pictures::measures(None, sources, Role::LandUse, grid)).reduce(|sum, part| {
        Raster::from_fn(
            grid.size(),
            |cell| if sum[cell].is_nan() { part[cell] } else { sum[cell] + part[cell].max(0.0) },
        )
    })
}
