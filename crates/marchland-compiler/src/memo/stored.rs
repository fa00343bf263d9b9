//! Results as bytes in the host's store.

use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::digest::Digest;
use crate::host::Store;

/// One entry of a store.
pub(crate) struct Slot<'a> {
    store: &'a dyn Store,
    key: Digest,
}

impl<'a> Slot<'a> {
    pub(super) fn new(store: &'a dyn Store, key: Digest) -> Self {
        Self { store, key }
    }

    /// Another entry that belongs with this one.
    pub fn part(&self, name: impl Hash) -> Self {
        Self { store: self.store, key: Digest::of(&(self.key, name)) }
    }

    pub(super) fn is_filled(&self) -> bool {
        self.store.has(self.key)
    }

    pub(super) fn read(&self) -> Option<Vec<u8>> {
        self.store.get(self.key)
    }

    pub(super) fn write(&self, bytes: &[u8]) {
        self.store.put(self.key, bytes);
    }
}

/// A result that can be stored. A large one may spread over several entries, to be read in parallel.
pub(crate) trait Storable: Sized {
    fn save(&self, slot: &Slot);
    fn load(slot: &Slot) -> Option<Self>;
}

impl<T: Serialize + DeserializeOwned> Storable for T {
    fn save(&self, slot: &Slot) {
        if let Ok(bytes) = postcard::to_stdvec(self) {
            slot.write(&bytes);
        }
    }

    fn load(slot: &Slot) -> Option<Self> {
        postcard::from_bytes(&slot.read()?).ok()
    }
}
