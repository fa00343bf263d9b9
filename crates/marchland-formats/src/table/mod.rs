//! Formats that hold rows and no shapes.

pub(crate) mod delimited;
pub(crate) mod workbook;

use marchland_csv::Hints;

use crate::Options;

fn hints(options: &Options) -> Hints<'_> {
    let Options { wanted, columns, lenient, .. } = options;
    Hints { wanted, columns: columns.as_deref(), is_lenient: *lenient, is_garbled: false }
}
