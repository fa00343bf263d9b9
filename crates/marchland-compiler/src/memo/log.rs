//! What a stage may say while it works.

use std::sync::{Arc, Mutex};

use super::{Memo, lock};

/// Warnings in order, each once.
#[derive(Default)]
pub(super) struct Warnings(Mutex<Vec<String>>);

impl Warnings {
    /// Says whether it is new.
    pub fn add(&self, warning: &str) -> bool {
        let mut all = lock(&self.0);
        let is_new = !all.iter().any(|known| known == warning);
        all.extend(is_new.then(|| warning.to_owned()));
        is_new
    }

    pub fn to_vec(&self) -> Vec<String> {
        lock(&self.0).clone()
    }
}

/// A stage's warnings are remembered with its result, so they must not cite a line of the recipe. The host
/// hears them when the result is used, and so in one order however the stages were run.
#[derive(Clone)]
pub(crate) struct Log<'a> {
    pub(super) memo: &'a Memo<'a>,
    pub(super) warnings: Arc<Warnings>,
}

impl<'a> Log<'a> {
    pub fn new(memo: &'a Memo<'a>) -> Self {
        Self { memo, warnings: Arc::default() }
    }

    pub fn warn(&self, warning: String) {
        self.warnings.add(&warning);
    }

    pub fn warn_all(&self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Says that a long stage has come to another step.
    pub fn step(&self, name: &'static str) {
        self.memo.begin(name);
    }
}
