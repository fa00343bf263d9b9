//! The dBASE table beside a shapefile.

use super::cursor::Cursor;
use crate::error::{Fault, quote};
use crate::features::{Builder, Cell};
use crate::text::{self, Encoding};
use crate::{File, Options};

pub(super) struct Dbf<'a> {
    /// Each field's type letter and width.
    fields: Vec<(u8, usize)>,
    records: &'a [u8],
    record_length: usize,
    encoding: Encoding,
}

impl<'a> Dbf<'a> {
    /// Reads the header, and gives `builder` the columns.
    pub fn new(bytes: &'a [u8], cpg: Option<&File>, options: &Options, builder: &mut Builder) -> Result<Self, Fault> {
        let mut file = Cursor(bytes);
        let header: [u8; 32] = file.array()?;
        if header[0] & 7 == 4 {
            return Err(Fault::new("it is a dBASE 7 table; open the shapefile in QGIS, and export it again"));
        }
        let count = Cursor(&header[4..]).count()?;
        let [header_length, record_length] =
            [8, 10].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let encoding = Encoding::requested(options)?.map_or_else(|| declared_encoding(cpg, header[29]), Ok)?;

        let (descriptors, _) = file.take(header_length.saturating_sub(32))?.as_chunks::<32>();
        let mut fields = Vec::new();
        for descriptor in descriptors.iter().take_while(|descriptor| descriptor[0] != b'\r') {
            let column = builder.add_column(&encoding.decode(unpadded(&descriptor[..11]))?)?;
            if !matches!(
                (descriptor[11], descriptor[16]),
                (b'C' | b'D' | b'L' | b'N' | b'F', _) | (b'I', 4) | (b'B' | b'Y', 8)
            ) {
                builder.spoil(
                    column,
                    None,
                    "is a memo or another kind that cannot be read; save it as text or a number",
                );
            }
            fields.push((descriptor[11], usize::from(descriptor[16])));
        }
        if fields.iter().map(|&(_, width)| width).sum::<usize>() >= record_length {
            return Err(Fault::damaged("its columns are wider than its rows"));
        }
        Ok(Self { fields, records: file.take(count.saturating_mul(record_length))?, record_length, encoding })
    }

    pub fn len(&self) -> usize {
        self.records.len() / self.record_length
    }

    /// Editors mark a row as deleted and leave it in place, shape and all.
    pub fn is_deleted(&self, row: usize) -> bool {
        self.records[row * self.record_length] == b'*'
    }

    pub fn copy_row(&self, row: usize, builder: &mut Builder) -> Result<(), Fault> {
        let mut record = Cursor(&self.records[row * self.record_length + 1..]);
        for (column, &(kind, width)) in self.fields.iter().enumerate() {
            let bytes = record.take(width)?;
            match (kind, bytes) {
                (b'I', &[a, b, c, d]) => {
                    builder.set(column, Cell::Number(&i32::from_le_bytes([a, b, c, d]).to_string()))?
                }
                (b'B', _) if width == 8 => {
                    builder.set(column, Cell::Number(&f64::from_le_bytes(Cursor(bytes).array()?).to_string()))?;
                }
                (b'Y', _) if width == 8 => {
                    let money = i64::from_le_bytes(Cursor(bytes).array()?) as f64 / 10_000.0;
                    builder.set(column, Cell::Number(&money.to_string()))?;
                }
                (b'N' | b'F', _) => {
                    let text = self.encoding.decode(unpadded(bytes))?;
                    // A null number is a run of asterisks.
                    let number = text.trim_matches([' ', '*']);
                    builder
                        .set(column, if number.contains(',') { Cell::Text(number) } else { Cell::Number(number) })?;
                }
                (b'C' | b'D' | b'L', _) => builder.set(column, Cell::Text(&self.encoding.decode(unpadded(bytes))?))?,
                // Memos and the like point into files of their own.
                _ => {}
            }
        }
        Ok(())
    }
}

fn unpadded(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or(bytes).trim_ascii_end()
}

/// By the `.cpg`, or else by the header's language byte.
fn declared_encoding(cpg: Option<&File>, language: u8) -> Result<Encoding, Fault> {
    let label = cpg.map(|cpg| text::decode_file(&cpg.bytes, &Options::default())).transpose()?;
    let label = label.as_deref().map(str::trim).filter(|label| !label.is_empty());
    let Some(label) = label.or(code_page(language)) else { return Ok(Encoding::UTF_8) };
    Encoding::named(label).ok_or_else(|| {
        Fault::new(format!("its code page {} is unknown; set `encoding`, or save it as UTF-8", quote(label)))
    })
}

fn code_page(language: u8) -> Option<&'static str> {
    Some(match language {
        0x01 | 0x09 | 0x0b | 0x0d | 0x0f | 0x11 | 0x15 | 0x18 | 0x19 | 0x1b => "437",
        0x02 | 0x0a | 0x0e | 0x10 | 0x12 | 0x14 | 0x16 | 0x1a | 0x1d | 0x25 | 0x37 => "850",
        0x1f | 0x22 | 0x23 | 0x40 | 0x64 | 0x87 => "852",
        0x6a | 0x86 => "737",
        0x6b | 0x88 => "857",
        0x24 => "860",
        0x67 => "861",
        0x1c | 0x6c => "863",
        0x08 | 0x17 | 0x66 => "865",
        0x04 => "10000",
        0x96 => "10007",
        0x03 | 0x57..=0x59 => "1252",
        0x13 | 0x7b => "932",
        0x26 | 0x65 => "866",
        0x4d | 0x7a => "936",
        0x4e | 0x79 => "949",
        0x4f | 0x78 => "950",
        0x50 | 0x7c => "874",
        0x7d => "1255",
        0x7e => "1256",
        0xc8 => "1250",
        0xc9 => "1251",
        0xca => "1254",
        0xcb => "1253",
        0xcc => "1257",
        _ => return None,
    })
}
