//! The keys of the memo.

use std::fmt;
use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3;

/// A hash of 128 bits, so that no two inputs share one by chance. It holds only within one build of the program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(u128);

impl Digest {
    /// The digest of anything that can be hashed.
    pub fn of(value: &(impl Hash + ?Sized)) -> Self {
        Self::with(|hasher| value.hash(hasher))
    }

    pub(crate) fn with(feed: impl FnOnce(&mut DigestHasher)) -> Self {
        let mut hasher = DigestHasher { state: Xxh3::new(), pending: Vec::new() };
        feed(&mut hasher);
        hasher.state.update(&hasher.pending);
        Self(hasher.state.digest128())
    }
}

/// Thirty-two hexadecimal digits.
impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

/// Gathers the many small writes of a derived `Hash`, since the hash is quick only on long ones.
pub(crate) struct DigestHasher {
    state: Xxh3,
    pending: Vec<u8>,
}

const GATHERED_BYTES: usize = 4096;

impl Hasher for DigestHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if self.pending.len() + bytes.len() <= GATHERED_BYTES {
            self.pending.extend_from_slice(bytes);
        } else {
            self.state.update(&self.pending);
            self.state.update(bytes);
            self.pending.clear();
        }
    }

    fn finish(&self) -> u64 {
        let mut state = self.state.clone();
        state.update(&self.pending);
        state.digest()
    }
}
