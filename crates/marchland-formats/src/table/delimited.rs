//! CSV and its kin: cells between commas, semicolons, tabs or bars.

use std::borrow::Cow;

use marchland_csv::{Hints, Refusal, Table, line_of};

use crate::error::Fault;
use crate::features::{Builder, Cell};
use crate::{File, Geometry, Options, Read, text};

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    let (text, is_garbled) = decode(file, options)?;
    let table = Table::new(&text, Hints { is_garbled, ..super::hints(options) });
    let mut builder = Builder::of_rows(&file.name, table.usual_mark(), options);
    for name in table.names() {
        builder.add_column(name)?;
    }
    let warnings = table.read(|number, cells| {
        for (column, cell) in cells.enumerate() {
            builder.set(column, Cell::Text(cell))?;
        }
        builder.end_row(number, || Ok(Geometry::None))
    })?;
    Ok(Read { warnings, ..builder.finish() })
}

/// The file's text, and whether some of it is no text, which only a lenient reading lets pass.
fn decode<'a>(file: &'a File, options: &Options) -> Result<(Cow<'a, str>, bool), Fault> {
    let text = match text::decode_file(&file.bytes, options) {
        Err(_) if options.lenient => return Ok((text::decode_file_with_gaps(&file.bytes, options)?, true)),
        text => text?,
    };
    match text.find('\0') {
        None => Ok((text, false)),
        Some(_) if options.lenient => Ok((text, true)),
        Some(byte) => {
            let cause = "it has a NUL byte, so it is no plain text; save it as UTF-8, or set `encoding` if it is in \
                         \"utf-16le\" or \"utf-16be\"";
            Err(Refusal { row: line_of(&text, byte), cause: cause.into() }.into())
        }
    }
}

impl From<Refusal> for Fault {
    fn from(Refusal { row, cause }: Refusal) -> Self {
        Self::new(cause).at(format!("row {row}"))
    }
}
