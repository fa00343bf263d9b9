//! The recipe's `[grid]` table.

use marchland_geo::{Grid, Projection};
use marchland_map::MAX_SIDE;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::recipe::values::{Bounds, Count};

const DEFAULT_WIDTH: u32 = 4096;
const MAX_PIXELS: u64 = 1 << 31;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GridSettings {
    pub projection: ProjectionName,
    pub bounds: Option<Bounds>,
    pub width: Option<Count<64, MAX_SIDE>>,
    pub height: Option<Count<64, MAX_SIDE>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ProjectionName {
    Gall,
    Equirectangular,
    Miller,
    Mercator,
    EqualEarth,
    LambertConic,
    LambertAzimuthal,
}

impl GridSettings {
    /// The grid. Without `bounds` it shows the given boxes, with a margin of sea.
    pub fn lay_out(&self, boxes: impl Iterator<Item = [f64; 4]>) -> Result<Grid> {
        let bounds = self.bounds.map_or_else(|| extent(boxes, self.projection), |bounds| bounds.0);
        let [west, south, east, north] = bounds;
        let projection = match self.projection {
            ProjectionName::Gall => Projection::Gall,
            ProjectionName::Equirectangular => Projection::Equirectangular,
            ProjectionName::Miller => Projection::Miller,
            ProjectionName::Mercator if south < -89.0 || north > 89.0 => {
                return Err(Error::new("mercator cannot show a pole").hint("keep the bounds within 85° of the equator"));
            }
            ProjectionName::Mercator => Projection::Mercator,
            ProjectionName::EqualEarth => Projection::EqualEarth,
            ProjectionName::LambertConic if (south + north).abs() < 2.0 || south < -89.0 || north > 89.0 => {
                return Err(Error::new("lambert-conic cannot be centred on the equator or show a pole")
                    .hint("use lambert-azimuthal"));
            }
            // The usual rule: true scale a sixth of the way in from each edge.
            ProjectionName::LambertConic => {
                Projection::LambertConic { parallels: [1.0, 5.0].map(|sixths| south + (north - south) * sixths / 6.0) }
            }
            ProjectionName::LambertAzimuthal if east - west < 360.0 => {
                Projection::LambertAzimuthal { latitude: (south + north) / 2.0 }
            }
            ProjectionName::LambertAzimuthal => {
                Projection::LambertAzimuthal { latitude: 90.0_f64.copysign(south + north) }
            }
        };
        let width = self.width.map_or(DEFAULT_WIDTH, |width| *width);
        let height = self.height.map_or_else(|| Grid::fitting_height(projection, bounds, width), |height| *height);
        if height > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
            let message =
                format!("{width} × {height} pixels is past the limit of {MAX_SIDE} a side and {MAX_PIXELS} in all");
            return Err(Error::new(message).hint("lower `grid.width`"));
        }
        Ok(Grid::covering(projection, bounds, [width, height]))
    }
}

/// The narrowest bounds around some boxes, which may mean crossing the date line.
fn extent(boxes: impl Iterator<Item = [f64; 4]>, projection: ProjectionName) -> [f64; 4] {
    let mut boxes: Vec<_> = boxes.collect();
    boxes.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [_, south, last, north] =
        marchland_geo::box_around(boxes.iter().flat_map(|&[west, south, east, north]| [[west, south], [east, north]]));
    let mut reached = last - 360.0;
    let (mut gap, mut west) = (0.0, -180.0);
    for [low, _, high, _] in boxes {
        if low - reached > gap {
            (gap, west) = (low - reached, low);
        }
        reached = reached.max(high);
    }
    let margin = ((360.0 - gap).min(north - south) * 0.05).max(1e-3);
    let pole = if matches!(projection, ProjectionName::Mercator | ProjectionName::LambertConic) { 85.0 } else { 90.0 };
    let (south, north) = ((south - margin).clamp(-pole, pole - 1.0), (north + margin).clamp(1.0 - pole, pole));
    if gap < 4.0 * margin {
        [-180.0, south, 180.0, north]
    } else {
        [west - margin, south, west + 360.0 - gap + margin, north]
    }
}
