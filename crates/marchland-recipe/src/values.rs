//! Values that check themselves as they are read, so that the error points at their line.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

/// A longitude and a latitude, or on a flat grid a column and a row.
pub type Point = [f64; 2];

/// Red, green and blue as they look over black, and opacity.
pub type Rgba = [u8; 4];

/// A pixel with no paint at all.
pub const TRANSPARENT: Rgba = [0; 4];

/// A colour as a recipe writes it.
pub fn spelled(colour: Rgba) -> String {
    let [red, green, blue, _] = colour;
    if colour == TRANSPARENT { "transparent".into() } else { format!("#{red:02x}{green:02x}{blue:02x}") }
}

/// Hashes numbers by their bits. The compiler knows a stage's settings by their hash.
pub fn hash_bits(numbers: impl IntoIterator<Item = f64>, state: &mut impl Hasher) {
    for number in numbers {
        state.write_u64(number.to_bits());
    }
}

/// Any number.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Real(pub f64);

impl Hash for Real {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_bits([self.0], state);
    }
}

/// A number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number<const MIN: i64, const MAX: i64>(f64);

/// A distance, an area or a weight.
pub type Amount = Number<0, 1_000_000_000_000>;
/// A part of a whole.
pub type Share = Number<0, 1>;
/// A distance within which something is searched for or spread.
pub type Km = Number<0, 20_000>;

impl<const MIN: i64, const MAX: i64> TryFrom<f64> for Number<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        (MIN as f64..=MAX as f64)
            .contains(&number)
            .then_some(Self(number))
            .ok_or(format!("this must be from {MIN} to {MAX}"))
    }
}

impl<const MIN: i64, const MAX: i64> Deref for Number<MIN, MAX> {
    type Target = f64;

    fn deref(&self) -> &f64 {
        &self.0
    }
}

impl<const MIN: i64, const MAX: i64> Hash for Number<MIN, MAX> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_bits([self.0], state);
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Hash, Deserialize)]
#[serde(try_from = "i64")]
pub struct Count<const MIN: u32, const MAX: u32>(u32);

impl<const MIN: u32, const MAX: u32> TryFrom<i64> for Count<MIN, MAX> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        (i64::from(MIN)..=MAX.into())
            .contains(&number)
            .then_some(Self(number as u32))
            .ok_or(format!("this must be from {MIN} to {MAX}"))
    }
}

impl<const MIN: u32, const MAX: u32> Deref for Count<MIN, MAX> {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

/// A longitude or latitude, or on a flat grid a column or row.
pub type Coordinate = Number<-360, 1_000_000>;

/// `[lon, lat]`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Coordinate>")]
pub struct LonLat(pub Point);

impl TryFrom<Vec<Coordinate>> for LonLat {
    type Error = &'static str;

    fn try_from(numbers: Vec<Coordinate>) -> Result<Self, &'static str> {
        match numbers[..] {
            [lon, lat] => Ok(Self([*lon, *lat])),
            _ => Err("a point is two numbers: [longitude, latitude]"),
        }
    }
}

impl Hash for LonLat {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_bits(self.0, state);
    }
}

/// `[west, south, east, north]` in degrees; west > east crosses the date line.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Number<-360, 360>>")]
pub struct Bounds(pub [f64; 4]);

impl TryFrom<Vec<Number<-360, 360>>> for Bounds {
    type Error = &'static str;

    fn try_from(numbers: Vec<Number<-360, 360>>) -> Result<Self, &'static str> {
        match numbers.iter().map(|number| **number).collect::<Vec<_>>()[..] {
            [_, south, _, north] if south < -90.0 || north > 90.0 => {
                Err("latitudes are from -90 to 90, and the order is west, south, east, north")
            }
            [_, south, _, north] if north - south < 1e-4 => {
                Err("south must be less than north, and the order is west, south, east, north")
            }
            [west, _, east, _] if !(1e-4..=360.0).contains(&(east - west).abs()) || west - east == 360.0 => {
                Err("west and east must be apart, by at most 360°")
            }
            [west, south, east, north] => Ok(Self([west, south, east, north])),
            _ => Err("bounds are four numbers: [west, south, east, north]"),
        }
    }
}

impl Hash for Bounds {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_bits(self.0, state);
    }
}

impl Bounds {
    /// Whether a point lies within them.
    pub fn contains(&self, [lon, lat]: Point) -> bool {
        let [west, south, east, north] = self.0;
        let span = if east > west { east - west } else { east - west + 360.0 };
        (south..=north).contains(&lat) && (lon - west).rem_euclid(360.0) <= span
    }
}

/// A permanent name: `[a-z][a-z0-9_]*`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Key(String);

impl TryFrom<String> for Key {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, &'static str> {
        marchland_tables::is_key(&text)
            .then_some(Self(text))
            .ok_or("a key starts with a letter from a to z, and has only those, digits and _")
    }
}

impl Deref for Key {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self)
    }
}

/// A colour as `"#rrggbb"`.
#[derive(Debug, Clone, Copy, PartialEq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, &'static str> {
        let number = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6)
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = number.ok_or("a colour is written like \"#7a9f54\"")?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

/// Something written as a text, or a list of them.
#[derive(Debug, Clone, PartialEq, Hash)]
pub struct OneOrMany<T = String>(Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
            type Value = Vec<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a text or a list of texts")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
                Ok(vec![T::deserialize(de::value::StrDeserializer::new(text))?])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
            }
        }

        deserializer.deserialize_any(Either(PhantomData)).map(Self)
    }
}
