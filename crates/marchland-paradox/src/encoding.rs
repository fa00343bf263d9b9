//! The two encodings that the games' files come in.

use encoding_rs::WINDOWS_1252;

/// The byte order mark, which some of the games' files must start with and others must not.
pub const BOM: &str = "\u{feff}";

/// How a file's letters are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// That of the later games, and of all localisation.
    Utf8,
    /// That of Europa Universalis IV's scripts and tables.
    Windows1252,
}

impl Encoding {
    /// A file's encoding. One of plain ASCII does not tell.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let is_utf8 = bytes.starts_with(BOM.as_bytes()) || str::from_utf8(bytes).is_ok();
        (!bytes.is_ascii()).then_some(if is_utf8 { Self::Utf8 } else { Self::Windows1252 })
    }

    /// The bytes of a text. A letter that the encoding lacks is spelt in ASCII.
    pub fn encode(self, text: &str) -> Vec<u8> {
        if self == Self::Utf8 {
            return text.into();
        }
        let mut bytes = Vec::new();
        for letter in text.chars() {
            match WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])) {
                (encoded, _, false) => bytes.extend(&*encoded),
                _ => bytes.extend(any_ascii::any_ascii_char(letter).bytes().filter(|byte| !b"\"\\;#".contains(byte))),
            }
        }
        bytes
    }
}

/// The text of a file or of a piece of one, without a byte order mark. What is not UTF-8 is read as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    match bytes.strip_prefix(BOM.as_bytes()) {
        Some(marked) => String::from_utf8_lossy(marked).into_owned(),
        None => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
        },
    }
}

/// Whether a file starts with the mark of UTF-16, which none of the games can read.
pub fn is_utf_16(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff")
}
