//! The recipe's `[painted]` table.

use std::fmt;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::values::{Colour, OneOrMany, Rgba, TRANSPARENT, spelled};

#[derive(Debug, Clone, Default, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PaintedSettings {
    /// Whether to mend stray pixels, provinces in pieces and four-way corners.
    pub repair: bool,
    /// The colours of the lines between provinces. Without this they are looked for; `[]` says that there are none.
    pub outlines: Option<OneOrMany<Paint>>,
    /// What makes a province. Without this it is the colour, unless outlines part provinces of one colour.
    pub by: Option<By>,
    /// What is open water, to be divided into locations. Without this it is looked for; `[]` says that there is none.
    #[schemars(with = "Option<Vec<Pick>>")]
    pub background: Option<Vec<Spanned<Pick>>>,
    /// The provinces that are sea, whatever the table says: by number, colour, name, or a pixel of the image as "X,Y".
    #[schemars(with = "Vec<Pick>")]
    pub sea: Vec<Spanned<Pick>>,
    #[schemars(with = "Vec<Pick>")]
    pub lakes: Vec<Spanned<Pick>>,
    #[schemars(with = "Vec<Pick>")]
    pub impassable: Vec<Spanned<Pick>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum By {
    /// All that has one colour.
    Colour,
    /// Each enclosed area, whatever its colour.
    Area,
}

/// A colour as `"#rrggbb"`, or `"transparent"`.
#[derive(Debug, Clone, Copy, PartialEq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Paint(pub Rgba);

impl TryFrom<String> for Paint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, &'static str> {
        if text == spelled(TRANSPARENT) {
            return Ok(Self(TRANSPARENT));
        }
        let Colour([red, green, blue]) = text.try_into()?;
        Ok(Self([red, green, blue, u8::MAX]))
    }
}

/// Some provinces: a number, several as `"FIRST-LAST"`, a colour, a pixel as `"X,Y"`, or a name.
#[derive(Debug, Clone, PartialEq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "serde_json::Value")]
pub enum Pick {
    Numbers(RangeInclusive<u32>),
    Colour(Rgba),
    At([u32; 2]),
    Name(String),
}

impl TryFrom<serde_json::Value> for Pick {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, &'static str> {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let pair = |(a, b): (&str, &str)| Some([a.trim().parse::<u32>().ok()?, b.trim().parse().ok()?]);
        let numbers = pair(text.split_once(['-', '–']).unwrap_or((&text, &text)));
        if let Some([first, last]) = numbers.filter(|[first, last]| first <= last) {
            Ok(Self::Numbers(first..=last))
        } else if numbers.is_some() || !value.is_string() || text.trim().is_empty() {
            Err("this must be a province's number, several as in \"120-145\", a colour, a pixel as \"X,Y\", or a name")
        } else if let Some(pixel) = text.split_once(',').and_then(pair) {
            Ok(Self::At(pixel))
        } else if text.starts_with('#') || text == spelled(TRANSPARENT) {
            Paint::try_from(text).map(|Paint(colour)| Self::Colour(colour))
        } else {
            Ok(Self::Name(text))
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbers(numbers) => write!(formatter, "{}-{}", numbers.start(), numbers.end()),
            Self::Colour(colour) => formatter.write_str(&spelled(*colour)),
            Self::At([x, y]) => write!(formatter, "{x},{y}"),
            Self::Name(name) => formatter.write_str(name),
        }
    }
}
