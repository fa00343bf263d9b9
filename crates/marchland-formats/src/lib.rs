//! Readers for the geodata and tables that Marchland takes as sources: bytes in, plain data out.
//!
//! A format is told by its content, never by the file's name. Whatever the format, shapes and rasters come out in
//! longitude and latitude, unless [`Options::flat`] asks for plain x and y. A file that could mean two things is
//! refused with an [`Error`] that says what to do.
//!
//! ```
//! use marchland_formats::{Data, File, Options, read};
//!
//! let file = File::new("towns.csv", "Name;Lat\nGent;51,05\n".as_bytes());
//! let Data::Features(towns) = read(&[file], &Options::default())?.data else { unreachable!() };
//! assert_eq!(towns.texts("name")?, ["Gent"]);
//! assert_eq!(towns.numbers("lat")?, [Some(51.05)]);
//! # Ok::<(), marchland_formats::Error>(())
//! ```

mod archive;
mod crs;
mod error;
mod features;
mod file;
mod format;
mod geometry;
mod image;
pub mod limits;
mod mistakes;
mod options;
mod raster;
mod table;
mod text;
mod vector;
mod xml;

use std::path::Path;

pub use error::Error;
use error::Fault;
pub use features::{Features, Plane, Row};
pub use file::{File, open};
use format::Format;
pub use geometry::{Geometry, Point};
pub use image::{Image, is_image};
use marchland_csv::numbers;
pub use options::{Filter, Options};
pub use raster::Raster;

/// What a source holds.
#[derive(Debug)]
pub enum Data {
    /// Shapes with columns, or a table, whose rows have [`Geometry::None`].
    Features(Features),
    /// A grid of numbers on the globe.
    Raster(Raster),
    /// A picture, which says nothing of where it lies.
    Image(Image),
}

/// A source that has been read.
#[derive(Debug)]
pub struct Read {
    /// What it holds.
    pub data: Data,
    /// One line for each kind of repair, with the count and the first few places.
    pub warnings: Vec<String>,
}

impl From<Data> for Read {
    fn from(data: Data) -> Self {
        Self { data, warnings: Vec::new() }
    }
}

/// Opens and reads the source at `path`. Of a NetCDF file only the slices that are needed are loaded, so it may be
/// larger than [`limits::FILE_BYTES`].
pub fn read_path(path: &Path, options: &Options) -> Result<Read, Error> {
    let in_file = |fault: Fault| fault.in_file(&path.display().to_string());
    match Format::of(&file::first_bytes(path).map_err(in_file)?) {
        Format::NetCdf => raster::netcdf::read_path(path, options).map_err(in_file),
        _ => read(&open(path)?, options),
    }
}

/// Reads a source: one file, or the several files of a bare shapefile in any order.
pub fn read(files: &[File], options: &Options) -> Result<Read, Error> {
    let shapes =
        files.iter().find(|file| Format::of(&file.bytes) == Format::Shapefile && !file.has_extension(&["shx"]));
    let Some(file) = shapes.or(files.first()) else {
        return Err(Fault::new("no file was given").in_file("source"));
    };
    match Format::of(&file.bytes) {
        Format::Zip => read_zip(file, options),
        Format::Gzip => read_unpacked(&archive::gunzip(file).map_err(|fault| fault.in_file(&file.name))?, &[], options),
        _ => read_unpacked(file, files, options),
    }
}

/// `layer` may name a member, a layer within the only member, or both, as in `units.gpkg/provinces`.
fn read_zip(file: &File, options: &Options) -> Result<Read, Error> {
    let archive::Unpacked { member, files, inner_layer } =
        archive::unpack(file, options).map_err(|fault| fault.in_file(&file.name))?;
    let read_layer = |layer: Option<&str>| {
        read_unpacked(&files[0], &files, &Options { layer: layer.map(str::to_owned), ..options.clone() })
    };
    let has_layers = Format::of(&files[0].bytes).has_layers();
    match inner_layer {
        Some(layer) if archive::is_named(&member, &layer) => match has_layers.then(|| read_layer(Some(&layer))) {
            Some(read) if !read.as_ref().is_err_and(Error::is_no_such_layer) => read,
            _ => read_layer(None).map_err(|error| error.within_member(&member)),
        },
        Some(layer) if !has_layers => Err(Fault::no_such("member", &layer, &[member]).in_file(&file.name)),
        layer => read_layer(layer.as_deref()),
    }
}

fn read_unpacked(file: &File, companions: &[File], options: &Options) -> Result<Read, Error> {
    let read = match Format::of(&file.bytes) {
        Format::Shapefile if file.has_extension(&["shx"]) => {
            Err(Fault::new("this is the index of a shapefile; give the .shp"))
        }
        Format::Shapefile => vector::shapefile::read(file, companions, options),
        #[cfg(feature = "geopackage")]
        Format::GeoPackage => vector::geopackage::read(file, options),
        #[cfg(not(feature = "geopackage"))]
        Format::GeoPackage => Err(Fault::new("this build reads no GeoPackage; save it as GeoJSON or a shapefile")),
        Format::Kml => vector::kml::read(file, options),
        Format::Svg => vector::svg::read(file, options),
        Format::Tiff => raster::geotiff::read(file, companions, options),
        Format::NetCdf => raster::netcdf::read(file, options),
        Format::Image => image::read(file),
        Format::Workbook => table::workbook::read(file, options),
        Format::Zip | Format::Gzip => Err(Fault::new("this is an archive inside an archive; unpack the outer one")),
        Format::Unreadable(advice) => Err(Fault::new(advice)),
        format @ (Format::Json | Format::Script | Format::Text | Format::Binary) => read_text(file, format, options),
    };
    read.map_err(|fault| fault.in_file(&file.name))
}

/// With no signature to go by, the file's name counts too.
fn read_text(file: &File, format: Format, options: &Options) -> Result<Read, Fault> {
    if let Some(advice) = mistakes::by_extension(file) {
        return Err(Fault::new(advice));
    }
    match format {
        Format::Binary if options.encoding.is_none() => Err(Fault::new(mistakes::BINARY)),
        Format::Json => vector::json::read(file, options),
        _ if format == Format::Script || file.has_extension(&["js", "mjs", "ts"]) => {
            vector::json::read_script(file, options)
        }
        _ if file.has_extension(&["json", "geojson", "topojson"]) => vector::json::read(file, options),
        _ => table::delimited::read(file, options),
    }
}
