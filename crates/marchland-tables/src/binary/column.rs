//! One column: optional integers, each packed into as few bits as the column's range needs.

/// A cell and the bits before it in its first byte must fit one 64-bit load.
pub(super) const MAX_BITS: u32 = 56;
/// Bytes after the last column, so that such a load never passes the end of the file.
pub(super) const PADDING: usize = 8;
const NAME_BYTES: usize = 44;
/// The size of a column's entry in the directory.
pub(super) const ENTRY_BYTES: usize = 64;

/// Where a column lies in the file, and how it is packed.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Column {
    pub offset: u32,
    pub rows: u32,
    pub bits: u32,
    /// Added to each cell but the empty ones, which are 0.
    pub base: i64,
}

impl Column {
    /// Reads an entry of the directory: a name, and the column that has it.
    pub fn from_entry(entry: &[u8; ENTRY_BYTES]) -> (&[u8], Self) {
        let name = entry[..NAME_BYTES].split(|&byte| byte == 0).next().unwrap_or_default();
        let word = |index: usize| u32::from_le_bytes(entry[NAME_BYTES..].as_chunks().0[index]);
        let base = i64::from(word(3)) | i64::from(word(4)) << 32;
        (name, Self { offset: word(0), rows: word(1), bits: word(2), base })
    }

    /// The inverse of [`from_entry`](Self::from_entry).
    #[cfg(feature = "tools")]
    pub fn to_entry(self, name: &str) -> Vec<u8> {
        let mut entry = name.as_bytes().to_vec();
        entry.resize(NAME_BYTES, 0);
        entry.extend([self.offset, self.rows, self.bits].into_iter().flat_map(u32::to_le_bytes));
        entry.extend(self.base.to_le_bytes());
        entry
    }

    /// Packs cells, unless they are too many or too far apart.
    #[cfg(feature = "tools")]
    pub fn pack(cells: &[Option<i64>]) -> Option<(Self, Vec<u8>)> {
        let values = || cells.iter().flatten();
        let base = values().min().map_or(Some(0), |least| least.checked_sub(1))?;
        let range = values().max().map_or(Some(0), |most| most.checked_sub(base))?;
        let bits = Some(i64::BITS - range.leading_zeros()).filter(|&bits| bits <= MAX_BITS)?;

        let (mut bytes, mut pending, mut pending_bits) = (Vec::new(), 0, 0);
        for cell in cells {
            pending |= cell.map_or(0, |value| (value - base) as u64) << pending_bits;
            pending_bits += bits;
            while pending_bits >= 8 {
                bytes.push(pending as u8);
                (pending, pending_bits) = (pending >> 8, pending_bits - 8);
            }
        }
        bytes.extend((pending_bits > 0).then_some(pending as u8));
        Some((Self { offset: 0, rows: cells.len().try_into().ok()?, bits, base }, bytes))
    }

    /// Whether a file of this size can hold the column.
    pub fn fits(self, file_bytes: usize) -> bool {
        let end = u64::from(self.offset) + (u64::from(self.rows) * u64::from(self.bits)).div_ceil(8);
        // Empty cells take no room, so the end alone does not bound the work of checking them.
        let most_rows = (file_bytes as u64 * 8).min(u64::from(u32::MAX - 1));
        self.bits <= MAX_BITS && u64::from(self.rows) <= most_rows && end + PADDING as u64 <= file_bytes as u64
    }

    /// The cell at an index from 0; none if it is empty or there is no such cell.
    #[inline]
    pub fn get(self, file: &[u8], index: u32) -> Option<i64> {
        let bit = u64::from(index) * u64::from(self.bits);
        let from = (index < self.rows).then(|| self.offset as usize + (bit / 8) as usize)?;
        let packed = u64::from_le_bytes(*file.get(from..)?.first_chunk()?) >> (bit % 8) & ((1 << self.bits) - 1);
        (packed != 0).then(|| self.base.wrapping_add(packed as i64))
    }
}
