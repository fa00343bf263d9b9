//! Tells a format by a file's first bytes, since a URL may end in no file name.

use crate::archive;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Zip,
    Shapefile,
    Json,
    GeoPackage,
    Tiff,
    NetCdf,
    Image,
    Workbook,
    Text,
    /// Something that people mistake for data, with what to tell them.
    Unreadable(&'static str),
}

/// How files that cannot be read begin, and what to say of them.
const MISTAKES: [(&[u8], &str); 10] = [
    (b"\xff\xd8\xff", "this is a JPEG, which blurs a map into far too many colours; save the original as PNG"),
    (b"GIF8", "this is a GIF; save it as PNG"),
    (b"\xd0\xcf\x11\xe0", "this is an old or encrypted Excel file; save it as .xlsx or CSV"),
    (b"\x1f\x8b", "this is a gzip archive; unpack it first"),
    (b"7z\xbc\xaf", "this is a 7z archive; unpack it first"),
    (b"Rar!\x1a", "this is a RAR archive; unpack it first"),
    (b"%PDF-", "this is a PDF, not data; download the file itself"),
    (b"fgb\x03", "this is FlatGeobuf; export it as a GeoPackage or GeoJSON"),
    (b"PAR1", "this is Parquet; export it as a GeoPackage or CSV"),
    (b"version https://git-lfs", "this is a Git LFS pointer, not data; fetch the file with `git lfs pull`"),
];

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [b'P', b'K', 3, 4, ..] if archive::is_workbook(bytes) => Self::Workbook,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0, 0, 0x27, 0x0a, ..] => Self::Shapefile,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..] => Self::NetCdf,
            [0x89, b'P', b'N', b'G', ..] | [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..] => {
                Self::Image
            }
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::Image,
            _ if bytes.starts_with(b"SQLite format 3\0") => Self::GeoPackage,
            _ => (MISTAKES.iter().find(|(start, _)| bytes.starts_with(start)))
                .map_or_else(|| Self::of_text(bytes), |&(_, advice)| Self::Unreadable(advice)),
        }
    }

    fn of_text(bytes: &[u8]) -> Self {
        let mark = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let mut signs = bytes[mark..].iter().filter(|&&byte| byte != 0 && !byte.is_ascii_whitespace());
        match (signs.next(), signs.next()) {
            (None, _) => Self::Unreadable("the file is empty; download or export it again"),
            (Some(b'{'), _) | (Some(0x1e), Some(b'{')) | (Some(b'['), Some(b'{' | b'[' | b']')) => Self::Json,
            (Some(b'<'), _) => Self::Unreadable(
                "this is a web page or XML; download the file itself, or export KML and GML as GeoJSON",
            ),
            _ => Self::Text,
        }
    }
}
