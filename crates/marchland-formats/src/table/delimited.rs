//! CSV and its kin: cells between commas, semicolons or tabs.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::header::{self, SAMPLE_ROWS};
use crate::error::Fault;
use crate::features::{Builder, Cell};
use crate::numbers::Mark;
use crate::{File, Geometry, Options, Read, text};

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    let text = text::decode_file(&file.bytes, options)?;
    let delimiter = delimiter(&text, options);
    let sample = sample(&text, delimiter);
    let (names, skipped) = match &options.columns {
        Some(names) => (names, 0),
        None => {
            let index = header::find(&sample, options);
            (sample.get(index).ok_or_else(|| Fault::new("the table is empty"))?, index + 1)
        }
    };
    let mut builder = Builder::of_rows(&file.name, (delimiter == b',').then_some(Mark::Point), options);
    for name in names {
        builder.add_column(name)?;
    }
    let (mut reader, mut record, mut seen) = (reader(&text, delimiter), StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(Fault::damaged)? {
        seen += usize::from(!is_blank(&record));
        if seen <= skipped || is_blank(&record) {
            continue;
        }
        for (column, cell) in record.iter().take(names.len()).enumerate() {
            builder.set(column, Cell::Text(cell))?;
        }
        builder.end_row(record.position().map_or(0, |position| position.line() as usize), || Ok(Geometry::None))?;
    }
    Ok(builder.finish())
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let quoting = delimiter != b'\t' || text.starts_with('"');
    ReaderBuilder::new()
        .delimiter(delimiter)
        .quoting(quoting)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn is_blank(record: &StringRecord) -> bool {
    record.as_slice().trim().is_empty()
}

fn sample(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let records = reader(text, delimiter).into_records().map_while(Result::ok).filter(|record| !is_blank(record));
    records.take(SAMPLE_ROWS).map(|record| record.iter().map(str::to_owned).collect()).collect()
}

/// The one that gives a header with the wanted columns, or else the most rows as wide as the header.
fn delimiter(text: &str, options: &Options) -> u8 {
    let fit = |&delimiter: &u8| {
        let rows = sample(text, delimiter);
        let names = options.columns.as_ref().or(rows.get(header::find(&rows, options)))?;
        let even_rows = rows.iter().filter(|row| row.len() > 1 && row.len() == names.len()).count();
        Some((header::wanted_in(names, options), even_rows))
    };
    [b',', b';', b'\t'].into_iter().max_by_key(fit).unwrap_or(b',')
}
