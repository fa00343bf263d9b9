//! A block of RFC 1951 that knows only bytes, runs of zeros and repeats of a pixel.
//!
//! That is most of what there is to find in a map's rows, once each has had the one above taken from it. It takes a fifth
//! of the time of a general compressor at its quickest, and gives the same bytes on every processor. A world's pictures
//! come out as small, and smooth or flat ones up to 40% larger.

use std::collections::BinaryHeap;

/// Bytes, then the end of a block, and then the lengths of repeats.
pub(super) const SYMBOLS: usize = 286;
pub(super) const END_OF_BLOCK: usize = 256;
pub(super) const LONGEST: u32 = 258;
/// The symbol for a repeat of that length.
pub(super) const LONGEST_REPEAT: usize = 285;
/// Four codes of so many bits can be written at once.
const MOST_BITS: u32 = 14;

/// Bits in the order in which they are written, and how many they are.
type Code = (u64, u32);

pub(super) struct Block {
    codes: [Code; SYMBOLS],
    bytes: Vec<u8>,
    /// Bits that do not fill a byte yet.
    pending: Code,
}

/// A length of code for each symbol, which suits how often each comes and leaves no code unused.
pub(super) fn lengths_for(counts: &[u32; SYMBOLS]) -> [u32; SYMBOLS] {
    let mut lengths = [MOST_BITS; SYMBOLS];
    let mut spare = (1 << MOST_BITS) - SYMBOLS as u64;
    // Taking a bit off a code saves its count, and uses up as many of the longest codes again as it stands for.
    let mut bargains: BinaryHeap<_> = counts.iter().map(|&count| u64::from(count) << MOST_BITS).zip(0..).collect();
    while let Some((gain, symbol)) = bargains.pop() {
        let price = 1 << (MOST_BITS - lengths[symbol]);
        if price <= spare {
            spare -= price;
            lengths[symbol] -= 1;
            bargains.push((gain / 2, symbol));
        }
    }
    lengths
}

impl Block {
    /// The lengths must leave no code unused.
    pub fn start(lengths: &[u32; SYMBOLS]) -> Self {
        let mut block = Self { codes: [(0, 0); SYMBOLS], bytes: Vec::new(), pending: (0, 0) };
        let mut symbols: Vec<usize> = (0..SYMBOLS).collect();
        symbols.sort_by_key(|&symbol| lengths[symbol]);
        let mut next = 0_u32;
        for symbol in symbols {
            block.codes[symbol] = (next.reverse_bits().into(), lengths[symbol]);
            next = next.wrapping_add(1 << (32 - lengths[symbol]));
        }
        // A block with its own code: 286 symbols, 3 distances, and the lengths from 0 to 15 in four bits each.
        for field in [(0b100, 3), (29, 5), (2, 5), (15, 4), (0, 9)].into_iter().chain([(4, 3); 16]) {
            block.write(field);
        }
        // The only distances are 1 and 3: a byte back, and a pixel back.
        for length in lengths.iter().chain(&[1, 0, 1]) {
            block.write(((length.reverse_bits() >> 28).into(), 4));
        }
        block
    }

    /// At most 56 bits. A whole word is written and the excess taken back, which needs no branch.
    #[inline]
    fn write(&mut self, (bits, count): Code) {
        let (bits, count) = (self.pending.0 | bits << self.pending.1, self.pending.1 + count);
        let length = self.bytes.len() + count as usize / 8;
        self.bytes.extend_from_slice(&bits.to_le_bytes());
        self.bytes.truncate(length);
        self.pending = (bits >> (count & !7), count & 7);
    }

    /// At most four.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        let append = |(bits, count): Code, &byte: &u8| {
            let code = self.codes[usize::from(byte)];
            (bits | code.0 << count, count + code.1)
        };
        self.write(bytes.iter().fold((0, 0), append));
    }

    #[inline]
    pub fn zeros(&mut self, count: u32) {
        if count < 6 {
            (0..count).for_each(|_| self.bytes(&[0]));
        } else {
            self.bytes(&[0]);
            self.repeat(count - 1, false);
        }
    }

    /// Repeats the last byte or the last pixel, for three bytes or more.
    #[inline]
    pub fn repeat(&mut self, mut bytes: u32, is_pixel: bool) {
        while bytes > 0 {
            let length = if bytes > LONGEST { (bytes - 3).min(LONGEST) } else { bytes };
            let excess = length - 3;
            let extra = if length == LONGEST { 0 } else { (excess | 4).ilog2() - 2 };
            let symbol =
                if length == LONGEST { LONGEST_REPEAT } else { 257 + (4 * extra + (excess >> extra)) as usize };
            let (code, count) = self.codes[symbol];
            let rest = excess & ((1 << extra) - 1) | u32::from(is_pixel) << extra;
            self.write((code | u64::from(rest) << count, count + extra + 1));
            bytes -= length;
        }
    }

    /// The block, an empty stored one that brings it to a whole byte, and then its Adler-32.
    pub fn finish(mut self, is_last: bool, checksum: u32) -> Vec<u8> {
        self.write(self.codes[END_OF_BLOCK]);
        self.write((is_last.into(), 3));
        self.write((0, 7));
        self.bytes.extend([0, 0, 0xff, 0xff]);
        self.bytes.extend(checksum.to_be_bytes());
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_code_is_left_unused_whatever_the_counts() {
        let counts: [fn(usize) -> u32; 4] =
            [|_| 0, |_| 7, |symbol| u32::from(symbol == 9), |symbol| u32::MAX >> symbol.min(31)];
        for count in counts {
            let lengths = lengths_for(&std::array::from_fn(count));
            assert_eq!(lengths.iter().map(|length| 1 << (MOST_BITS - length)).sum::<u32>(), 1 << MOST_BITS);
            assert!(lengths.iter().all(|length| (1..=MOST_BITS).contains(length)));
        }
    }
}
