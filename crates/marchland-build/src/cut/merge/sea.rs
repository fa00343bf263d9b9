//! Where the sea is. A file of units does not say: what lies beyond them may as well be the next country.

use std::borrow::Cow;

use marchland_formats::{Data, File, Geometry, Options};
use marchland_geo::draw::Window;
use marchland_geo::{Grid, Runs};
use marchland_map::Kind;
use serde::{Deserialize, Serialize};

use crate::layers::Layers;
use crate::recipe::Settings;
use crate::sources::Role;

/// Units with this share of their area on the Earth's land are taken to be a part of it.
const ON_EARTH: f64 = 0.85;
/// About how far the embedded coast lies from that of a finer source.
const COAST_ERROR_KM: f64 = 3.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Sea {
    /// On the map's grid.
    pub pixels: Runs<bool>,
    /// Whether a coastline says so. If not, it is merely all that lies around the units.
    pub is_known: bool,
}

impl Sea {
    /// `regions` is the map's image.
    pub(super) fn around(regions: &Runs<u32>, layers: &Layers, recipe: &Settings) -> Self {
        if recipe.has_source(Role::Land) {
            return Self { pixels: layers.surface.map(|kind| kind == Some(Kind::Sea)), is_known: true };
        }
        let outside = layers.surface.zip(regions, |kind, id| kind == Some(Kind::Sea) && id == 0);
        match near_earths_sea(regions, &layers.grid) {
            Some(is_near) => Self { pixels: outside.zip(&is_near, |a, b| a && b), is_known: true },
            None => Self { pixels: outside, is_known: false },
        }
    }
}

/// The pixels in or beside the Earth's sea, unless the regions are of some other world.
fn near_earths_sea(regions: &Runs<u32>, grid: &Grid) -> Option<Runs<bool>> {
    grid.projection()?;
    let pixel_km = grid.pixel_km2([grid.width / 2, grid.height / 2]).sqrt();
    let most = (grid.width.min(grid.height) / 4).max(1);
    let coarse = grid.coarsened(((COAST_ERROR_KM / pixel_km) as u32).clamp(1, most));
    let land = earths_land(&coarse)?;

    let (mut all, mut on_land) = (0, 0);
    for (_, xs, (is_region, is_land)) in
        regions.zip(&land.resized(grid.size()), |id, is_land| (id != 0, is_land)).iter()
    {
        all += if is_region { xs.len() } else { 0 };
        on_land += if is_region && is_land { xs.len() } else { 0 };
    }
    if (on_land as f64) < ON_EARTH * all as f64 {
        return None;
    }

    let mut spans = Vec::new();
    for (y, xs, _) in land.iter().filter(|&(_, _, is_land)| !is_land) {
        let widened = xs.start.saturating_sub(1)..(xs.end + 1).min(coarse.width);
        spans.extend((y.saturating_sub(1)..(y + 2).min(coarse.height)).map(|row| (row, widened.clone(), true)));
    }
    Some(Runs::from_spans(coarse.size(), false, spans).resized(grid.size()))
}

fn earths_land(grid: &Grid) -> Option<Runs<bool>> {
    let &(name, bytes) = marchland_earth::FILES.iter().find(|(name, _)| *name == "land.zip")?;
    let file = File { name: name.into(), bytes: Cow::Borrowed(bytes) };
    let Data::Features(features) = marchland_formats::read(&[file], &Options::default()).ok()?.data else {
        return None;
    };
    let mut outlines = Vec::new();
    for geometry in &features.geometries {
        if let Geometry::Polygons(polygons) = geometry {
            // A hole is a lake.
            outlines.extend(polygons.iter().map(|rings| (&rings[..1], true)));
        }
    }
    Some(Window::of(grid).fill(&outlines, false))
}
