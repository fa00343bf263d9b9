//! Bytes to text. The encoding is the caller's, or else the file's own, or else UTF-8; nothing guesses.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::Options;
use crate::error::{Fault, quote};

/// The encoding that the caller asked for.
pub(crate) fn requested(options: &Options) -> Result<Option<&'static Encoding>, Fault> {
    let find = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Fault::new(format!("`encoding` is {}, which is unknown; try a name like \"windows-1252\"", quote(label)))
        })
    };
    options.encoding.as_deref().map(find).transpose()
}

/// Decodes a whole file, which may declare its encoding by a byte-order mark.
pub(crate) fn decode_file<'a>(bytes: &'a [u8], options: &Options) -> Result<Cow<'a, str>, Fault> {
    let (declared, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    decode(&bytes[mark..], requested(options)?.unwrap_or(declared))
}

pub(crate) fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, Fault> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        let name = encoding.name();
        Fault::new(format!("the text is not {name}; set `encoding` to what it was saved in, such as \"windows-1252\""))
    })
}
