//! Esri shapefiles: shapes from the `.shp`, in step with rows from the `.dbf`.

use super::cursor::Cursor;
use super::dbf::Dbf;
use crate::crs::Crs;
use crate::error::Fault;
use crate::features::Builder;
use crate::geometry::rings;
use crate::{File, Geometry, Options, Point, Read, file};

pub(crate) fn read(file: &File, companions: &[File], options: &Options) -> Result<Read, Fault> {
    let companion = |extension| file::companion(companions, &[extension]);
    let dbf = companion("dbf").ok_or_else(|| {
        Fault::new("its .dbf is missing, which holds the columns; keep it beside the .shp, or list its `url` too")
    })?;
    let in_dbf = |fault: Fault| fault.in_companion(&dbf.name);
    let records = records(&file.bytes, companion("shx"))?;
    let crs = Crs::of_shapes(options, || file::crs_of_prj(companions, "the .prj is missing"))?;
    let mut builder = Builder::of_features(&file.name, crs, options);
    let table = Dbf::new(&dbf.bytes, companion("cpg"), options, &mut builder).map_err(in_dbf)?;
    if table.len() != records.len() {
        let (shapes, rows) = (records.len(), table.len());
        let cause = format!("its shapes ({shapes}) and its .dbf's rows ({rows}) differ in number; export both again");
        return Err(Fault::new(cause));
    }
    for (index, record) in records.into_iter().enumerate().filter(|&(index, _)| !table.is_deleted(index)) {
        table.copy_row(index, &mut builder).map_err(|fault| in_dbf(fault.at(format!("feature {}", index + 1))))?;
        builder.end_row(index + 1, || shape(Cursor(record)))?;
    }
    Ok(builder.finish())
}

/// The index says where the records are, since editors move them and leave gaps. Without it they follow each other.
fn records<'a>(shapes: &'a [u8], index: Option<&File>) -> Result<Vec<&'a [u8]>, Fault> {
    let mut rest = body(shapes)?;
    let Some(index) = index else {
        return std::iter::from_fn(|| (!rest.0.is_empty()).then(|| record(&mut rest))).collect();
    };
    let Cursor(entries) = body(&index.bytes).map_err(|fault| fault.in_companion(&index.name))?;
    let at_offset =
        |&[a, b, c, d, ..]: &[u8; 8]| record(&mut Cursor(shapes.get(in_bytes([a, b, c, d])..).unwrap_or_default()));
    entries.as_chunks().0.iter().map(at_offset).collect()
}

/// What follows the header of a `.shp` or `.shx`, as far as the header says.
fn body(bytes: &[u8]) -> Result<Cursor<'_>, Fault> {
    let mut file = Cursor(bytes);
    let length = in_bytes(file.arrays(25)?[6]);
    file.take(length.saturating_sub(100)).map(Cursor)
}

fn record<'a>(rest: &mut Cursor<'a>) -> Result<&'a [u8], Fault> {
    let length = in_bytes(rest.arrays(2)?[1]);
    rest.take(length)
}

/// Lengths and offsets count 16-bit words.
fn in_bytes(words: [u8; 4]) -> usize {
    (u32::from_be_bytes(words) as usize).saturating_mul(2)
}

/// Heights and measures follow the points, and are left unread.
fn shape(mut record: Cursor) -> Result<Geometry, Fault> {
    const EXTENT_BYTES: usize = 32;
    match record.count()? {
        0 => Ok(Geometry::None),
        1 | 11 | 21 => Ok(Geometry::Points(points(&mut record, 1)?)),
        8 | 18 | 28 => {
            record.take(EXTENT_BYTES)?;
            let count = record.count()?;
            Ok(Geometry::Points(points(&mut record, count)?))
        }
        3 | 13 | 23 => {
            record.take(EXTENT_BYTES)?;
            Ok(Geometry::Lines(parts(record)?))
        }
        5 | 15 | 25 => {
            record.take(EXTENT_BYTES)?;
            Ok(Geometry::Polygons(rings::nest(parts(record)?.into_iter().map(rings::closed).collect())))
        }
        31 => Err(Fault::new("it is a 3D multipatch; export its footprint as a polygon")),
        kind => Err(Fault::damaged(format!("there is no shape type {kind}"))),
    }
}

fn parts(mut record: Cursor) -> Result<Vec<Vec<Point>>, Fault> {
    let (part_count, point_count) = (record.count()?, record.count()?);
    let starts = record.arrays(part_count)?.iter().map(|&start| u32::from_le_bytes(start) as usize);
    let ends = starts.clone().skip(1).chain([point_count]);
    let part = |(start, end): (usize, usize)| match end.checked_sub(start) {
        Some(count) => points(&mut record, count),
        None => Err(Fault::damaged("its parts are out of order")),
    };
    starts.zip(ends).map(part).collect()
}

fn points(record: &mut Cursor, count: usize) -> Result<Vec<Point>, Fault> {
    let (pairs, _) = record.arrays::<8>(count.saturating_mul(2))?.as_chunks::<2>();
    Ok(pairs.iter().map(|pair| pair.map(f64::from_le_bytes)).collect())
}
