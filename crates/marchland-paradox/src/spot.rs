//! Where in a file something is.

use std::sync::Arc;

/// A file, or a line of one.
#[derive(Debug, Clone)]
pub struct Spot {
    /// The file's name.
    pub file: Arc<str>,
    /// From 1.
    pub line: Option<usize>,
}

impl Spot {
    /// A whole file.
    pub fn of(file: &str) -> Self {
        Self { file: file.into(), line: None }
    }

    /// A line of the same file.
    pub fn on(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }
}
