//! What a caller may say about a source.

use std::fmt;
use std::sync::Arc;

use crate::Row;
use crate::error::Fault;

/// What a file does not say about itself, and which part of it to read. Messages name the first five as recipe keys.
#[derive(Debug, Default, Clone)]
pub struct Options {
    /// The end of a zip member's name, a GeoPackage or TopoJSON layer, a KML folder, an SVG group, a sheet, or a
    /// NetCDF variable.
    pub layer: Option<String>,
    /// The text's encoding, such as `windows-1252`. It wins over what the file declares.
    pub encoding: Option<String>,
    /// The coordinate system, as `EPSG:32632`, a PROJ string or WKT. It wins over what the file declares.
    pub crs: Option<String>,
    /// West, south, east and north of a raster with no georeferencing.
    pub bounds: Option<[f64; 4]>,
    /// Names for the columns of a table with no header.
    pub columns: Option<Vec<String>>,
    /// Columns that the caller will ask for, which help to find the header under a title.
    pub wanted: Vec<String>,
    /// The year to read from a NetCDF file, interpolated between its slices.
    pub year: Option<i32>,
    /// Which features or rows to keep. The shapes of the others are never decoded.
    pub filter: Option<Filter>,
    /// West, south, east and north of the part of a raster that is needed; west > east crosses the date line.
    /// The result covers at least as much of it as the file does.
    pub window: Option<[f64; 4]>,
    /// The coarsest cell that will do, in degrees. A raster at least twice as fine is reduced by a whole factor.
    pub cell_degrees: Option<f64>,
    /// A raster's values are classes, so that reducing takes the commonest and not the mean.
    pub classes: bool,
    /// The map is no part of the globe. Shapes keep the file's own x and y, whatever system it declares, and a TIFF
    /// is an image. [`Features::plane`](crate::Features::plane) says where the shapes lie.
    pub flat: bool,
    /// Nobody can correct the file, so a row of a CSV or TSV that cannot be parsed is skipped with a warning.
    pub lenient: bool,
}

/// A test of a feature's columns.
#[derive(Clone)]
pub struct Filter(pub(crate) Arc<dyn Fn(&Row) -> bool + Send + Sync>);

impl Filter {
    /// Keeps the rows for which `keep` is true.
    pub fn new(keep: impl Fn(&Row) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(keep))
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Filter")
    }
}

impl Options {
    /// The index of the layer asked for, or of the only one. `kind` is what the format calls a layer.
    pub(crate) fn choose_layer(&self, kind: &str, names: &[impl AsRef<str>]) -> Result<usize, Fault> {
        match (&self.layer, names.len()) {
            (None, 0) => Err(Fault::new(format!("it has no {kind} that can be read"))),
            (None, 1) => Ok(0),
            (None, _) => Err(Fault::several(&format!("{kind}s"), names)),
            (Some(layer), _) => (names.iter().position(|name| name.as_ref() == layer))
                .or_else(|| names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(layer)))
                .ok_or_else(|| Fault::no_such(kind, layer, names)),
        }
    }
}
