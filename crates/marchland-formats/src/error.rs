//! Refusals. Inner code says what is wrong, and its callers add where.

use std::fmt::Display;

/// Why a file was refused: the file, the feature or row, the cause and what to do.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{file}: {}{cause}", place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct Error {
    file: String,
    place: Option<String>,
    cause: String,
}

/// An [`Error`] that may not know its file yet.
#[derive(Debug)]
pub(crate) struct Fault {
    file: Option<String>,
    place: Option<String>,
    cause: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, place: None, cause: cause.into() }
    }

    /// The file breaks its own format's rules.
    pub fn damaged(detail: impl Display) -> Self {
        Self::new(format!("the file is damaged or cut short ({detail}); download or export it again"))
    }

    /// Names the feature or row.
    pub fn at(self, place: String) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Blames a companion of the file being read.
    pub fn in_companion(self, name: &str) -> Self {
        Self { file: Some(name.to_owned()), ..self }
    }

    pub fn in_file(self, name: &str) -> Error {
        Error { file: self.file.unwrap_or_else(|| name.to_owned()), place: self.place, cause: self.cause }
    }
}

/// Quotes names for a message, and counts those that would make it too long.
pub(crate) fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(40).map(|name| quote(name.as_ref())).collect();
    match names.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Quotes a file's own text for a message: on one line, and not too long.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(100).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}`")
}
