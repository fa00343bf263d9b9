//! Results, with the keys that stand for them.

use std::hash::Hash;
use std::ops::Deref;
use std::sync::Arc;

use crate::digest::Digest;

/// What a stage has made.
#[derive(Debug)]
pub(crate) struct Output<T> {
    pub(super) key: Digest,
    pub(super) value: Arc<T>,
    /// Its own, and those of the stages that it was made from.
    pub(super) warnings: Arc<[String]>,
}

impl<T> Output<T> {
    /// A value that is known by its content. A stage that takes it need not run again when the content comes out the
    /// same, whatever has changed upstream.
    pub fn by_content(value: T) -> Self
    where
        T: Hash,
    {
        Self { key: Digest::of(&value), value: Arc::new(value), warnings: Arc::default() }
    }

    /// This result, known by its content.
    pub fn known_by_content(&self) -> Self
    where
        T: Hash,
    {
        Self { key: Digest::of(&*self.value), value: self.value.clone(), warnings: Arc::default() }
    }

    /// Whether the two are known to have one value.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.key == other.key
    }

    pub fn shared(&self) -> Arc<T> {
        self.value.clone()
    }
}

impl<T> Clone for Output<T> {
    fn clone(&self) -> Self {
        Self { key: self.key, value: self.value.clone(), warnings: self.warnings.clone() }
    }
}

impl<T> Deref for Output<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A value that takes changes one by one, in place. Its key follows them.
pub(crate) struct Evolving<T> {
    pub(super) key: Digest,
    pub(super) value: T,
}

impl<T> Evolving<T> {
    pub fn starting_from<S>(start: &Output<S>, make: fn(&S) -> T) -> Self {
        Self { key: start.key, value: make(start) }
    }

    pub fn advance<C>(&mut self, change: &Output<C>, apply: fn(&mut T, &C)) {
        apply(&mut self.value, change);
        self.key = Digest::of(&(self.key, change.key));
    }
}

impl<T> Deref for Evolving<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
