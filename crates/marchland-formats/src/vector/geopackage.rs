//! GeoPackage: layers of features, or plain tables, in an SQLite database.

use std::io::Read as _;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OptionalExtension};

use super::wkb;
use crate::crs::Crs;
use crate::error::Fault;
use crate::features::{Builder, Cell};
use crate::text::Encoding;
use crate::{File, Geometry, Options, Read, limits};

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::damaged(error)
    }
}

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    let database = connect(&file.bytes)?;
    let layers = layers(&database, options)?;
    let layer = &layers[options.choose_layer("vector layer", &layers)?];
    let query = "SELECT column_name, srs_id FROM gpkg_geometry_columns WHERE table_name = ? COLLATE NOCASE";
    let shapes: Option<(String, i64)> = match database.table_exists(None, "gpkg_geometry_columns")? {
        true => database.query_row(query, [layer], |row| row.try_into()).optional()?,
        false => None,
    };
    let crs = Crs::of_shapes(options, || crs(&database, shapes.as_ref().map_or(0, |&(_, system)| system)))?;
    let mut builder = Builder::of_features(&file.name, crs, options);

    // Asked for as data, since a statement's own column names must be UTF-8.
    let mut statement = database.prepare("SELECT name FROM pragma_table_xinfo(?) WHERE hidden != 1")?;
    let names = statement.query_map([layer], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
    let (mut shape_index, mut attributes) = (None, Vec::new());
    for (index, name) in names.iter().enumerate() {
        match &shapes {
            Some((column, _)) if column.eq_ignore_ascii_case(name) => shape_index = Some(index),
            _ => attributes.push((index, builder.add_column(name)?)),
        }
    }
    let mut statement = database.prepare(&format!("SELECT * FROM \"{}\"", layer.replace('"', "\"\"")))?;
    let encoding = Encoding::requested(options)?.unwrap_or(Encoding::UTF_8);
    let (mut rows, mut number) = (statement.query([])?, 0);
    while let Some(row) = rows.next()? {
        number += 1;
        limits::ROWS.check(number)?;
        for &(index, column) in &attributes {
            set_cell(row.get_ref(index)?, encoding, column, &mut builder)
                .map_err(|fault| fault.at(format!("feature {number}")))?;
        }
        builder.end_row(number, || match shape_index.map(|index| row.get_ref(index)).transpose()? {
            None | Some(ValueRef::Null) => Ok(Geometry::None),
            Some(ValueRef::Blob(blob)) => wkb::geopackage_shape(blob),
            Some(_) => Err(Fault::damaged("a shape is not binary")),
        })?;
    }
    Ok(builder.finish())
}

fn connect(bytes: &[u8]) -> Result<Connection, Fault> {
    let (Some(before), Some(after)) = (bytes.get(..18), bytes.get(20..)) else {
        return Err(Fault::damaged("it has no header"));
    };
    // QGIS leaves a file marked as having a write-ahead log, which SQLite cannot open in memory.
    let unmarked = before.chain(&[1, 1][..]).chain(after);
    let mut database = Connection::open_in_memory()?;
    database.deserialize_read_exact(MAIN_DB, unmarked, bytes.len(), true)?;
    database.pragma_update(None, "trusted_schema", false)?;
    if !database.table_exists(None, "gpkg_contents")? {
        return Err(Fault::new("it is an SQLite database, but not a GeoPackage; export it as one"));
    }
    Ok(database)
}

/// Plain tables, such as QGIS's styles, count only if they are asked for or there is nothing else.
fn layers(database: &Connection, options: &Options) -> Result<Vec<String>, Fault> {
    let mut statement = database.prepare("SELECT table_name FROM gpkg_contents WHERE data_type = ? ORDER BY 1")?;
    let mut of_kind = |kind| statement.query_map([kind], |row| row.get(0))?.collect::<Result<Vec<String>, _>>();
    let mut layers = of_kind("features")?;
    if layers.is_empty() || options.layer.is_some() {
        layers.extend(of_kind("attributes")?);
    }
    if layers.is_empty() {
        return Err(Fault::new("it has no shapes and no table; if it holds a raster, export that as a GeoTIFF"));
    }
    Ok(layers)
}

fn crs(database: &Connection, system: i64) -> Result<Crs, Fault> {
    let undeclared = Crs::Undeclared("the layer names no coordinate system, as a shapefile does in its .prj");
    if system <= 0 {
        return Ok(undeclared);
    }
    let query = "SELECT srs_name, organization, organization_coordsys_id, definition \
                 FROM gpkg_spatial_ref_sys WHERE srs_id = ?";
    let (name, organisation, code, definition): (String, String, u32, String) =
        database.query_row(query, [system], |row| row.try_into())?;
    match Crs::from_code(code) {
        Ok(crs) if organisation.eq_ignore_ascii_case("EPSG") => Ok(crs),
        _ if name.starts_with("Undefined") => Ok(undeclared),
        _ => Crs::parse(&definition),
    }
}

fn set_cell(value: ValueRef, encoding: Encoding, column: usize, builder: &mut Builder) -> Result<(), Fault> {
    match value {
        ValueRef::Text(bytes) => builder.set(column, Cell::Text(&encoding.decode(bytes)?)),
        ValueRef::Integer(number) => builder.set(column, Cell::Number(&number.to_string())),
        ValueRef::Real(number) => builder.set(column, Cell::Number(&number.to_string())),
        ValueRef::Null | ValueRef::Blob(_) => Ok(()),
    }
}
