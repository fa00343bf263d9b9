//! Bytes to text. The encoding is the caller's, or else the file's own, or else UTF-8; nothing guesses.

use std::borrow::Cow;

use yore::{CodePage, code_pages};

use crate::Options;
use crate::error::{Fault, quote};

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Web(&'static encoding_rs::Encoding),
    /// Old dBASE tables still use these.
    Dos(&'static dyn CodePage),
}

impl Encoding {
    pub const UTF_8: Self = Self::Web(encoding_rs::UTF_8);

    /// By a standard name, or by a code page's number as a `.cpg` gives it: `1252`, `ANSI 1251`, `88591`, `OEM 850`.
    pub fn named(label: &str) -> Option<Self> {
        let web = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Web);
        web(label).or_else(|| match label.trim().trim_start_matches(|c: char| !c.is_ascii_digit()) {
            "437" => Some(Self::Dos(&code_pages::CP437)),
            "737" => Some(Self::Dos(&code_pages::CP737)),
            "850" => Some(Self::Dos(&code_pages::CP850)),
            "852" => Some(Self::Dos(&code_pages::CP852)),
            "855" => Some(Self::Dos(&code_pages::CP855)),
            "857" => Some(Self::Dos(&code_pages::CP857)),
            "860" => Some(Self::Dos(&code_pages::CP860)),
            "861" => Some(Self::Dos(&code_pages::CP861)),
            "862" => Some(Self::Dos(&code_pages::CP862)),
            "863" => Some(Self::Dos(&code_pages::CP863)),
            "865" => Some(Self::Dos(&code_pages::CP865)),
            "866" => web("ibm866"),
            "932" => web("shift_jis"),
            "936" => web("gbk"),
            "949" => web("euc-kr"),
            "950" => web("big5"),
            "10000" => web("macintosh"),
            "10007" => web("x-mac-cyrillic"),
            "65001" => Some(Self::UTF_8),
            number => match number.strip_prefix("8859") {
                Some(part) => web(&format!("iso-8859-{}", part.trim_start_matches(['-', '_', ' ']))),
                None => web(&format!("windows-{number}")),
            },
        })
    }

    /// The one that the caller asked for.
    pub fn requested(options: &Options) -> Result<Option<Self>, Fault> {
        let unknown = |label| {
            Fault::new(format!("`encoding` is {}, which is unknown; try a name like \"windows-1252\"", quote(label)))
        };
        options.encoding.as_deref().map(|label| Self::named(label).ok_or_else(|| unknown(label))).transpose()
    }

    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
        let (text, name) = match self {
            Self::Web(encoding) => {
                (encoding.decode_without_bom_handling_and_without_replacement(bytes), encoding.name())
            }
            Self::Dos(page) => (page.decode(bytes).ok(), "in its code page"),
        };
        text.ok_or_else(|| {
            // UTF-16 with no byte-order mark has a NUL beside each Latin letter.
            let example = match bytes {
                [1..=255, 0, 1..=255, 0, ..] => "utf-16le",
                [0, 1..=255, 0, 1..=255, ..] => "utf-16be",
                _ => "windows-1252",
            };
            Fault::new(format!("the text is not {name}; set `encoding` to what it was saved in, such as \"{example}\""))
        })
    }
}

/// Decodes a whole file, which may declare its encoding by a byte-order mark.
pub(crate) fn decode_file<'a>(bytes: &'a [u8], options: &Options) -> Result<Cow<'a, str>, Fault> {
    let (encoding, body) = encoding_of(bytes, options)?;
    encoding.decode(body)
}

/// As [`decode_file`], with U+FFFD for bytes that do not decode. The caller must drop what holds one.
pub(crate) fn decode_file_with_gaps<'a>(bytes: &'a [u8], options: &Options) -> Result<Cow<'a, str>, Fault> {
    Ok(match encoding_of(bytes, options)? {
        (Encoding::Web(encoding), body) => encoding.decode_without_bom_handling(body).0,
        (Encoding::Dos(page), body) => page.decode_lossy(body),
    })
}

/// A file's encoding, and what follows its byte-order mark.
fn encoding_of<'a>(bytes: &'a [u8], options: &Options) -> Result<(Encoding, &'a [u8]), Fault> {
    let (declared, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
    Ok((Encoding::requested(options)?.unwrap_or(Encoding::Web(declared)), &bytes[mark..]))
}

/// Decodes a `.prj` or the like, of which only numbers and keywords are used. The recipe's `encoding` is not for it,
/// and a name in another alphabet must not stop it.
pub(crate) fn decode_companion(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
