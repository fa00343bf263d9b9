//! Tells a format by a file's first bytes, since a URL may end in no file name.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Zip,
    Shapefile,
    Json,
    Tiff,
    Text,
    /// Something that people mistake for data, with what to tell them.
    Unreadable(&'static str),
}

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0, 0, 0x27, 0x0a, ..] => Self::Shapefile,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            _ => Self::of_text(bytes),
        }
    }

    fn of_text(bytes: &[u8]) -> Self {
        let mark = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        match bytes[mark..].iter().find(|&&byte| byte != 0 && !byte.is_ascii_whitespace()) {
            None => Self::Unreadable("the file is empty; download or export it again"),
            Some(b'{') => Self::Json,
            Some(b'<') => Self::Unreadable("this is a web page or XML, not data; download the file itself"),
            Some(_) => Self::Text,
        }
    }
}
