//! Refusals. Inner code says what is wrong, and its callers add where.

use std::fmt::Display;

pub(crate) use marchland_csv::{quote, tally};

/// Why a file was refused: the file, the feature or row, the cause and what to do.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{file}: {}{cause}", place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct Error {
    file: String,
    place: Option<String>,
    cause: String,
    kind: Kind,
}

/// The refusals that a caller can act on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Kind {
    OffTheGlobe,
    SeveralLayers(Vec<String>),
    NoSuchLayer,
    Other,
}

impl Error {
    /// Whether the file was refused only because it is a drawing, or declares no coordinate system and is not in
    /// degrees. [`Options::flat`](crate::Options::flat) reads it.
    pub fn is_off_the_globe(&self) -> bool {
        self.kind == Kind::OffTheGlobe
    }

    /// The values of [`Options::layer`](crate::Options::layer) to choose from, if the file was refused for having
    /// several layers. Otherwise there are none.
    pub fn layers(&self) -> &[String] {
        match &self.kind {
            Kind::SeveralLayers(names) => names,
            _ => &[],
        }
    }

    pub(crate) fn is_no_such_layer(&self) -> bool {
        self.kind == Kind::NoSuchLayer
    }

    /// Where `layer` must name an archive's member as well, the layers to choose from start with that.
    pub(crate) fn within_member(self, member: &str) -> Self {
        match self.layers() {
            [] => self,
            layers => {
                Fault::several("layers", layers.iter().map(|layer| format!("{member}/{layer}"))).in_file(&self.file)
            }
        }
    }
}

/// An [`Error`] that may not know its file yet.
#[derive(Debug)]
pub(crate) struct Fault {
    file: Option<String>,
    place: Option<String>,
    cause: String,
    kind: Kind,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, place: None, cause: cause.into(), kind: Kind::Other }
    }

    /// The caller must choose among `names`. `what` they are is in the plural.
    pub fn several(what: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let cause = format!("it has several {what}: {}; choose one with `layer`", list(&names));
        Self::new(cause).of_kind(Kind::SeveralLayers(names))
    }

    /// The caller chose a `layer` that is not among `names`. `what` they are is in the singular.
    pub fn no_such(what: &str, layer: &str, names: &[impl AsRef<str>]) -> Self {
        let advice = match names {
            [] => "remove `layer`".to_owned(),
            _ => format!("set `layer` to one of {}", list(names)),
        };
        Self::new(format!("it has no {what} {}; {advice}", quote(layer))).of_kind(Kind::NoSuchLayer)
    }

    /// Adds another thing to try.
    pub fn or(self, advice: &str) -> Self {
        Self { cause: format!("{}; or, {advice}", self.cause), ..self }
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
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
        let Self { file, place, cause, kind } = self;
        Error { file: file.unwrap_or_else(|| name.to_owned()), place, cause, kind }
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
