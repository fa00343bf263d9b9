//! Grids of numbers on the globe.

pub(crate) mod geotiff;
mod reduce;

/// A grid of numbers in longitude and latitude, with rows from the north.
///
/// Its columns may run past 180° (a file from 0° to 360°, say), so wrap a longitude into `west..west + 360`.
#[derive(Debug)]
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
#[derive(Debug)]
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
}
