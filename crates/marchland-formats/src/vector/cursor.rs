//! Reads binary records from the front, refusing to run off their end.

use crate::error::Fault;

pub(super) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..length).ok_or_else(|| Fault::damaged("it ends in the middle of a record"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.arrays(1)?[0])
    }

    pub fn arrays<const N: usize>(&mut self, count: usize) -> Result<&'a [[u8; N]], Fault> {
        Ok(self.take(count.saturating_mul(N))?.as_chunks().0)
    }

    /// A little-endian 32-bit count.
    pub fn count(&mut self) -> Result<usize, Fault> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }
}
