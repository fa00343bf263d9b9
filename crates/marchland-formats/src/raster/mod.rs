//! Grids of numbers on the globe.

mod affine;
pub(crate) mod geotiff;
pub(crate) mod netcdf;
mod reduce;
mod warp;

use affine::Affine;
use reduce::Plan;
use warp::Frame;

use crate::crs::Crs;
use crate::error::{Fault, Kind};
use crate::{Options, limits};

/// A grid of numbers in longitude and latitude, with rows from the north.
///
/// Its columns may run past 180° (a file from 0° to 360°, say), so wrap a longitude into `west..west + 360`.
#[derive(Debug, Clone)]
pub struct Raster {
    /// Columns.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// The outer edge of the first column, in degrees.
    pub west: f64,
    /// The outer edge of the first row, in degrees.
    pub north: f64,
    /// In degrees.
    pub cell_width: f64,
    /// In degrees; positive.
    pub cell_height: f64,
    samples: Samples,
}

/// Values in the smallest type that holds them, with the one that means no data.
#[derive(Debug, Clone)]
enum Samples {
    U8(Vec<u8>, Option<u8>),
    I16(Vec<i16>, Option<i16>),
    /// No data is NaN.
    F32(Vec<f32>),
}

impl Raster {
    /// The value in column `x` of row `y`, or nothing where there is no data.
    ///
    /// # Panics
    /// If the cell is past the end of the grid.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Option<f32> {
        let index = y * self.width + x;
        match &self.samples {
            Samples::U8(values, no_data) => values[index].value(*no_data),
            Samples::I16(values, no_data) => values[index].value(*no_data),
            Samples::F32(values) => values[index].value(None),
        }
    }

    /// The values of row `y`, with NaN where there is no data.
    ///
    /// # Panics
    /// If the row is past the end of the grid.
    pub fn row(&self, y: usize) -> Vec<f32> {
        fn widened<T: Sample>(values: &[T], no_data: Option<T>) -> Vec<f32> {
            values.iter().map(|value| value.value(no_data).unwrap_or(f32::NAN)).collect()
        }
        let cells = y * self.width..(y + 1) * self.width;
        match &self.samples {
            Samples::U8(values, no_data) => widened(&values[cells], *no_data),
            Samples::I16(values, no_data) => widened(&values[cells], *no_data),
            Samples::F32(values) => values[cells].to_vec(),
        }
    }
}

/// A type that [`Samples`] can hold.
trait Sample: Copy + PartialEq + Into<f32> + Send + Sync {
    /// Stands for a cell that the file leaves out, if it names no value for that.
    const MISSING: Self;

    fn store(values: Vec<Self>, no_data: Option<Self>) -> Samples;

    #[inline]
    fn value(self, no_data: Option<Self>) -> Option<f32> {
        Some(self.into()).filter(|value: &f32| Some(self) != no_data && !value.is_nan())
    }
}

impl Sample for u8 {
    const MISSING: Self = 0;

    fn store(values: Vec<Self>, no_data: Option<Self>) -> Samples {
        Samples::U8(values, no_data)
    }
}

impl Sample for i16 {
    const MISSING: Self = 0;

    fn store(values: Vec<Self>, no_data: Option<Self>) -> Samples {
        Samples::I16(values, no_data)
    }
}

impl Sample for f32 {
    const MISSING: Self = f32::NAN;

    fn store(values: Vec<Self>, _: Option<Self>) -> Samples {
        Samples::F32(values)
    }
}

/// Where a file's cells lie, in its own coordinates and order.
#[derive(Debug, Clone, Copy)]
struct Layout {
    width: usize,
    height: usize,
    /// The outer corner of the first cell.
    origin: [f64; 2],
    /// From one column, and one row, to the next.
    step: [f64; 2],
    /// Where the cells lie if the grid is not upright. Its own coordinates then count columns, and rows upwards.
    turn: Option<Affine>,
}

impl Layout {
    /// From west, south, east and north, with rows from the north.
    fn within([west, south, east, north]: [f64; 4], width: usize, height: usize) -> Self {
        let east = if east <= west { east + 360.0 } else { east };
        Self {
            width,
            height,
            origin: [west, north],
            step: [(east - west) / width as f64, (south - north) / height as f64],
            turn: None,
        }
    }

    fn placed_by(affine: Affine, width: usize, height: usize) -> Self {
        let Affine([across, shear_x, x, shear_y, down, y]) = affine;
        // A turn that moves no cell by a tenth of its size is rounding.
        if (shear_x * height as f64).abs() <= 0.1 * across.abs() && (shear_y * width as f64).abs() <= 0.1 * down.abs() {
            Self { width, height, origin: [x, y], step: [across, down], turn: None }
        } else {
            Self { width, height, origin: [0.0, 0.0], step: [1.0, -1.0], turn: Some(affine) }
        }
    }

    /// The point at these fractions of the width and the height.
    fn point_at(&self, across: f64, down: f64) -> [f64; 2] {
        let [x, y] = self.origin;
        [x + self.step[0] * self.width as f64 * across, y + self.step[1] * self.height as f64 * down]
    }
}

/// Has `decode` read the part of a grid that is needed, and brings that into longitude and latitude.
fn load(
    layout: Layout,
    crs: &Crs,
    options: &Options,
    decode: impl FnOnce(&Plan) -> Result<Raster, Fault>,
) -> Result<Raster, Fault> {
    let Layout { width, height, step, .. } = layout;
    limits::SOURCE_CELLS.check(width as u128 * height as u128)?;
    let is_sound =
        step.iter().all(|step| step.is_normal()) && layout.point_at(1.0, 1.0).iter().all(|end| end.is_finite());
    if width == 0 || height == 0 || !is_sound {
        return Err(Fault::damaged("its grid has no size"));
    }
    if layout.turn.is_some() || matches!(crs, Crs::Other(_)) {
        let frame = Frame::new(layout, crs)?;
        let plan = Plan::new(layout, &warp::in_source_units(options, layout, &frame)?, false)?;
        return warp::to_degrees(&decode(&plan)?, &frame);
    }
    // The middles of the outermost cells, since their edges may hang over a pole.
    let [across, down] = [width, height].map(|count| 0.5 / count as f64);
    for corner in [layout.point_at(across, down), layout.point_at(1.0 - across, 1.0 - down)] {
        // A grid that has been placed has lost its system, and is no drawing.
        crs.to_degrees(corner).map_err(|fault| fault.of_kind(Kind::Other))?;
    }
    decode(&Plan::new(layout, options, true)?)
}

/// Nothing if the unit is not one of length.
fn metres_per(unit: &str) -> Option<f64> {
    match unit.trim().to_lowercase().replace('_', " ").as_str() {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "ft" | "foot" | "feet" => Some(0.3048),
        "us survey foot" | "us survey feet" | "us-ft" | "ftus" => Some(1200.0 / 3937.0),
        "km" | "kilometre" | "kilometres" | "kilometer" | "kilometers" => Some(1000.0),
        _ => None,
    }
}
