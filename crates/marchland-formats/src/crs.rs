//! Coordinate systems, and the way from each to longitude and latitude.

use crate::Point;
use crate::error::Fault;

pub(crate) enum Crs {
    /// Degrees, if the numbers fit.
    Undeclared,
}

impl Crs {
    pub fn to_degrees(&self, [x, y]: Point) -> Result<Point, Fault> {
        if x.abs() <= 360.01 && y.abs() <= 90.01 {
            return Ok([x, y.clamp(-90.0, 90.0)]);
        }
        Err(Fault::new(format!("{x}, {y} is not a longitude and latitude; add the .prj or set `crs`")))
    }
}
