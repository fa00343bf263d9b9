//! Colours, which Paradox's games use as names.

use std::fmt;

use marchland_geo::hash::HashRng;

const MASK: u32 = 0xff_ffff;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0; 3]);
    /// For land that nobody holds.
    pub const UNOWNED: Self = Self([0xd8, 0xcb, 0xa8]);

    /// Each step can be undone, so serials below 2²⁴ all get different colours, and none gets black.
    pub fn of_serial(serial: u32) -> Self {
        let mixed = serial.wrapping_mul(0x9e_3779) & MASK;
        Self::from_bits((mixed ^ (mixed >> 11)).wrapping_mul(0x85_ebcb))
    }

    pub fn by_chance(rng: HashRng) -> Self {
        Self::from_bits(rng.bits() as u32)
    }

    /// A colour for a title or a region, which is neither very dark nor very pale.
    pub fn of_name(name: &str) -> Self {
        Self(Self::by_chance(HashRng::new(0, name)).0.map(|channel| 48 + (u32::from(channel) * 170 / 255) as u8))
    }

    /// Reads six hexadecimal digits, with or without a `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Self::from_bits)
    }

    fn from_bits(bits: u32) -> Self {
        let [_, channels @ ..] = bits.to_be_bytes();
        Self(channels)
    }

    /// As a script writes it: `{ 48 160 80 }`.
    pub fn braced(self) -> String {
        format!("{{ {} }}", self.joined(" "))
    }

    pub fn joined(self, by: &str) -> String {
        self.0.map(|channel| channel.to_string()).join(by)
    }
}

/// Six hexadecimal digits.
impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|channel| write!(formatter, "{channel:02x}"))
    }
}
