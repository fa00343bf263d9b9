//! Random choices as hashes of a seed, a purpose and a position, so that no choice depends on another.

/// A source of repeatable chance. Each [`with`](Self::with) derives an independent one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HashRng(u64);

impl HashRng {
    /// The generator that a seed gives for one purpose.
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self(0).with(seed).with_text(purpose)
    }

    /// Mixes in a number, by the finaliser of SplitMix64.
    #[must_use]
    #[inline]
    pub fn with(self, number: u64) -> Self {
        let mut bits = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// Mixes in a text.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        text.bytes().fold(self.with(text.len() as u64), |rng, byte| rng.with(byte.into()))
    }

    /// Sixty-four evenly spread bits.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }
}
