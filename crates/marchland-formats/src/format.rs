//! Tells a format by a file's content, since a URL may end in no file name.

use crate::vector::script;
use crate::{archive, mistakes, xml};

/// Text is told by this much of its start.
const HEAD_BYTES: usize = 1 << 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Zip,
    Gzip,
    Shapefile,
    Json,
    /// JSON that a script assigns to a name.
    Script,
    GeoPackage,
    Kml,
    Svg,
    Tiff,
    NetCdf,
    Image,
    Workbook,
    Text,
    /// No text, and with no signature.
    Binary,
    /// Something that people mistake for data, with what to tell them.
    Unreadable(&'static str),
}

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [b'P', b'K', 3, 4, ..] if archive::is_workbook(bytes) => Self::Workbook,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0x1f, 0x8b, 8, ..] => Self::Gzip,
            [0, 0, 0x27, 0x0a, ..] => Self::Shapefile,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..] => Self::NetCdf,
            [0x89, b'P', b'N', b'G', ..]
            | [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..]
            | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::Image,
            _ if bytes.starts_with(b"SQLite format 3\0") => Self::GeoPackage,
            _ => mistakes::by_signature(bytes).map_or_else(|| Self::of_unsigned(bytes), Self::Unreadable),
        }
    }

    /// Whether `layer` can choose a part of it.
    pub fn has_layers(self) -> bool {
        !matches!(self, Self::Shapefile | Self::Image | Self::Text)
    }

    fn of_unsigned(bytes: &[u8]) -> Self {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        // This only tells the format. The reader decodes by what is declared, and refuses what does not fit.
        let (head, ..) = encoding_rs::UTF_8.decode(head);
        if is_binary(&head) {
            return Self::Binary;
        }
        let head = head.replace('\0', "");
        let mut signs = head.chars().filter(|sign| !sign.is_whitespace());
        match (signs.next(), signs.next()) {
            (None, _) if bytes.len() <= HEAD_BYTES => Self::Unreadable(mistakes::EMPTY),
            (Some('{'), _) | (Some('\x1e'), Some('{')) | (Some('['), Some('{' | '[' | ']')) => Self::Json,
            (Some('<'), Some(second)) if second.is_alphabetic() || "?!".contains(second) => Self::of_xml(&head),
            _ if script::value(&head).is_some() => Self::Script,
            _ => mistakes::by_text(&head).map_or(Self::Text, Self::Unreadable),
        }
    }

    fn of_xml(head: &str) -> Self {
        let root = xml::root_name(head).map_or("", |(name, _)| name.rsplit(':').next().unwrap_or(name));
        match root {
            "svg" => Self::Svg,
            "kml" | "Document" | "Folder" | "Placemark" | "NetworkLink" | "GroundOverlay" => Self::Kml,
            _ => Self::Unreadable(mistakes::by_root(root, head)),
        }
    }
}

/// Text has hardly any control characters. UTF-16 with no byte-order mark has many NULs, and letters between them.
fn is_binary(head: &str) -> bool {
    const ONE_IN: usize = 50;
    let is_control = |byte: &u8| *byte < b' ' && !b"\0\t\n\r\x0c\x1a\x1e".contains(byte);
    let controls = head.bytes().filter(is_control).count();
    let double_nuls = head.as_bytes().windows(2).filter(|pair| pair == b"\0\0").count();
    controls * ONE_IN > head.len() + ONE_IN || 2 * double_nuls > head.len()
}
