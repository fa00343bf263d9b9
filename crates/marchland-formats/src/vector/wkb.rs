//! Well-known binary, inside a GeoPackage's own header.

use super::cursor::Cursor;
use super::curves::straightened;
use crate::error::Fault;
use crate::{Geometry, Point, limits};

pub(super) fn geopackage_shape(blob: &[u8]) -> Result<Geometry, Fault> {
    const EMPTY: u8 = 0x10;
    let mut bytes = Cursor(blob);
    let [b'G', b'P', _, flags, ..] = bytes.array::<8>()? else { return Err(Fault::damaged("a shape has no header")) };
    let envelope = [0, 32, 48, 48, 64].get(usize::from(flags >> 1 & 7));
    bytes.take(*envelope.ok_or_else(|| Fault::damaged("a shape has a strange envelope"))?)?;
    if flags & EMPTY == 0 { shape(&mut bytes, 1) } else { Ok(Geometry::None) }
}

fn shape(bytes: &mut Cursor, depth: usize) -> Result<Geometry, Fault> {
    limits::NESTING.check(depth)?;
    let is_big_endian = bytes.array()? == [0];
    let mut reader = Reader { bytes, is_big_endian, dimensions: 2 };
    let code = reader.count()?;
    // The thousands say whether there are heights (1), measures (2) or both (3).
    reader.dimensions += (code / 1000).min(3).div_ceil(2);
    match code % 1000 {
        _ if code >= 4000 => Err(Fault::damaged(format!("there is no geometry type {code}"))),
        // An empty point is written as NaN.
        1 => Ok(Geometry::Points(
            reader.points(1)?.into_iter().filter(|point| !point.iter().all(|x| x.is_nan())).collect(),
        )),
        2 => Ok(Geometry::Lines(vec![reader.line()?])),
        3 | 17 => Ok(Geometry::Polygons(vec![(0..reader.count()?).map(|_| reader.line()).collect::<Result<_, _>>()?])),
        4..=7 | 11 | 12 | 15 | 16 => {
            (0..reader.count()?).try_fold(Geometry::None, |all, _| Ok(all.join(shape(bytes, depth + 1)?)))
        }
        8 => Ok(Geometry::Lines(vec![straightened(&reader.line()?)?])),
        9 => Ok(Geometry::Lines(vec![curves(reader.count()?, bytes, depth)?.concat()])),
        10 => Ok(Geometry::Polygons(vec![curves(reader.count()?, bytes, depth)?])),
        _ => Err(Fault::damaged(format!("there is no geometry type {code}"))),
    }
}

/// The stretches of a compound curve, or the rings of a curved polygon.
fn curves(count: usize, bytes: &mut Cursor, depth: usize) -> Result<Vec<Vec<Point>>, Fault> {
    let curve = |_| match shape(bytes, depth + 1)? {
        Geometry::Lines(lines) => Ok(lines.concat()),
        _ => Err(Fault::damaged("a part of a curve is not a line")),
    };
    (0..count).map(curve).collect()
}

struct Reader<'a, 'b> {
    bytes: &'a mut Cursor<'b>,
    is_big_endian: bool,
    dimensions: usize,
}

impl Reader<'_, '_> {
    fn count(&mut self) -> Result<usize, Fault> {
        let decode = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        Ok(decode(self.bytes.array()?) as usize)
    }

    fn line(&mut self) -> Result<Vec<Point>, Fault> {
        let count = self.count()?;
        self.points(count)
    }

    fn points(&mut self, count: usize) -> Result<Vec<Point>, Fault> {
        let decode = if self.is_big_endian { f64::from_be_bytes } else { f64::from_le_bytes };
        let numbers = self.bytes.arrays(count.saturating_mul(self.dimensions))?;
        Ok(numbers.chunks(self.dimensions).map(|point| [decode(point[0]), decode(point[1])]).collect())
    }
}
