//! Where the plane lies in glTF's space: on the ground, with its middle at the origin and north towards −Z.

use marchland_geo::Grid;

use crate::plane;

/// As Unity and Godot size a sprite. The largest maps then still fit their cameras' default ranges.
const PIXELS_PER_METRE: f64 = 100.0;

#[derive(Clone, Copy)]
pub(super) struct Space {
    /// In the plane's units.
    size: [f64; 2],
}

impl Space {
    pub fn new(grid: &Grid) -> Self {
        Self { size: plane::size(grid).map(f64::from) }
    }

    /// The map's extent along X and Z.
    pub fn size(self) -> [f64; 2] {
        self.size.map(metres)
    }

    pub fn position(self, [x, y]: [f64; 2]) -> [f64; 3] {
        [metres(x - self.size[0] / 2.0), 0.0, metres(y - self.size[1] / 2.0)]
    }

    /// Over the package's images, from their top left corner.
    pub fn uv(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x / self.size[0], y / self.size[1]]
    }
}

fn metres(units: f64) -> f64 {
    units / (PIXELS_PER_METRE * f64::from(plane::UNITS_PER_PIXEL))
}
