//! A file of a package, in memory.

use std::fmt;
use std::sync::Arc;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Some bytes and their SHA-256. A clone shares the bytes, so it is cheap.
///
/// Deserialising trusts the digest, so it is for a cache of one's own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    bytes: SharedBytes,
    digest: String,
}

impl File {
    /// Takes the bytes, and hashes them.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { digest: sha256(&bytes), bytes: SharedBytes(Arc::new(bytes)) }
    }

    /// What it holds.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes.0
    }

    /// The SHA-256 of that, in hexadecimal.
    pub fn digest(&self) -> &str {
        &self.digest
    }
}

/// Serialised in one piece, where a `Vec<u8>` would go byte by byte.
#[derive(Clone, PartialEq, Eq)]
struct SharedBytes(Arc<Vec<u8>>);

impl fmt::Debug for SharedBytes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} bytes", self.0.len())
    }
}

impl Serialize for SharedBytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for SharedBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(BytesVisitor).map(|bytes| Self(Arc::new(bytes)))
    }
}

struct BytesVisitor;

impl<'de> Visitor<'de> for BytesVisitor {
    type Value = Vec<u8>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("bytes")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }

    /// JSON has no bytes, and writes a list of numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<u8>, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect()
    }
}
