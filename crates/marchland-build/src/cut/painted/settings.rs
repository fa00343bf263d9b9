//! The recipe's `[painted]` table.

use std::fmt;
use std::ops::RangeInclusive;

use marchland_geo::{Pixel, Runs};
use marchland_map::Kind;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::error::{Error, Result};
use crate::recipe::values::{Colour, OneOrMany};
use crate::sources::picture::colour::{Rgba, TRANSPARENT, spelled};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PaintedSettings {
    /// Whether to mend stray pixels, provinces in pieces and four-way corners.
    pub repair: bool,
    /// The colours of the lines between provinces. Without this they are looked for; `[]` says that there are none.
    pub(super) outlines: Option<OneOrMany<Paint>>,
    /// What makes a province. Without this it is the colour, unless outlines part provinces of one colour.
    pub(super) by: Option<By>,
    /// What is open water, to be divided into locations. Without this it is looked for; `[]` says that there is none.
    #[schemars(with = "Option<Vec<Pick>>")]
    pub(super) background: Option<Vec<Spanned<Pick>>>,
    /// The provinces that are sea, whatever the table says: by number, colour, name, or a pixel of the image as "X,Y".
    #[schemars(with = "Vec<Pick>")]
    pub(super) sea: Vec<Spanned<Pick>>,
    #[schemars(with = "Vec<Pick>")]
    pub(super) lakes: Vec<Spanned<Pick>>,
    #[schemars(with = "Vec<Pick>")]
    impassable: Vec<Spanned<Pick>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum By {
    /// All that has one colour.
    Colour,
    /// Each enclosed area, whatever its colour.
    Area,
}

/// A colour as `"#rrggbb"`, or `"transparent"`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Paint(pub Rgba);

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
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "serde_json::Value")]
pub(crate) enum Pick {
    Numbers(RangeInclusive<u32>),
    Colour(Rgba),
    At(Pixel),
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

/// What a [`Pick`] can know a part of the map by.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks<'a> {
    pub number: Option<u32>,
    pub colour: Option<Rgba>,
    pub name: &'a str,
}

impl Pick {
    /// The parts that it means. `ids` is an image of their indices.
    pub(super) fn parts(&self, parts: &[Marks], ids: &Runs<u32>) -> Vec<usize> {
        let [width, height] = ids.size();
        let is_meant = |&index: &usize| match self {
            Self::Numbers(numbers) => parts[index].number.is_some_and(|number| numbers.contains(&number)),
            Self::Colour(colour) => parts[index].colour == Some(*colour),
            Self::At([x, y]) => *x < width && *y < height && ids.get([*x, *y]) as usize == index,
            Self::Name(name) => parts[index].name == name,
        };
        (1..parts.len()).filter(is_meant).collect()
    }
}

/// What the recipe says of a part of the map.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Word {
    pub is_background: bool,
    pub kind: Option<Kind>,
    pub is_impassable: bool,
}

impl PaintedSettings {
    /// The word on each part. The first is a blank.
    pub(super) fn words(&self, parts: &[Marks], ids: &Runs<u32>) -> Result<Vec<Word>> {
        let mut words = vec![Word::default(); parts.len()];
        let mut say = |picks: &[Spanned<Pick>], say: fn(&mut Word)| {
            for pick in picks {
                let meant = pick.get_ref().parts(parts, ids);
                // A game's lists of numbers often run past its last province.
                if meant.is_empty() && !matches!(pick.get_ref(), Pick::Numbers(_)) {
                    return Err(matches_nothing(pick, parts));
                }
                meant.into_iter().for_each(|index| say(&mut words[index]));
            }
            Ok(())
        };
        say(self.background.as_deref().unwrap_or_default(), |word| word.is_background = true)?;
        say(&self.lakes, |word| word.kind = Some(Kind::Lake))?;
        say(&self.sea, |word| word.kind = Some(Kind::Sea))?;
        say(&self.impassable, |word| word.is_impassable = true)?;
        Ok(words)
    }
}

fn matches_nothing(pick: &Spanned<Pick>, parts: &[Marks]) -> Error {
    let error = Error::new(format!("`{}` is no province of the painted map", pick.get_ref())).at(pick.span());
    match pick.get_ref() {
        Pick::Name(name) => error.suggest(name, parts.iter().map(|part| part.name).filter(|name| !name.is_empty())),
        Pick::At(_) => error.hint("give a column and a row of the image, from its top left"),
        _ => error.hint("take the colour from the middle of a province"),
    }
}
