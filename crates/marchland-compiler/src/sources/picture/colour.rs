//! Single colours: what they look like.

pub(crate) use marchland_recipe::values::{Rgba, TRANSPARENT, spelled};

/// A colour whose channels differ by no more than this is a grey.
const GREY_CHROMA: u8 = 12;
/// The channel of a hue leads the weakest by at least this much.
const HUE_LEAD: i32 = 20;
/// A lighter tone is pale.
const PALE: u8 = 140;

pub(crate) fn opaque([red, green, blue, _]: Rgba) -> Rgba {
    [red, green, blue, u8::MAX]
}

/// The paint of a pixel at full strength, or [`TRANSPARENT`] if it has less than half.
pub(crate) fn paint_of([red, green, blue, opacity]: Rgba) -> Rgba {
    let full = |channel: u8| (u32::from(channel) * 255 / u32::from(opacity)).min(255) as u8;
    if opacity < 128 { TRANSPARENT } else { [full(red), full(green), full(blue), u8::MAX] }
}

/// Lightness, from 0 to 255.
pub(crate) fn tone([red, green, blue, _]: Rgba) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000) as u8
}

/// How far a colour is from grey, from 0 to 255.
pub(crate) fn chroma([red, green, blue, _]: Rgba) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

pub(crate) fn is_grey(colour: Rgba) -> bool {
    chroma(colour) <= GREY_CHROMA
}

/// From navy to the palest blue, and turquoise, but not violet.
pub(crate) fn is_blue(colour: Rgba) -> bool {
    let [red, green, blue, _] = colour.map(i32::from);
    // A dark teal is as often a cold forest.
    let most_green = if tone(colour) > PALE { blue + (blue - red) / 4 } else { blue - HUE_LEAD / 2 };
    blue >= red + HUE_LEAD && green <= most_green && 3 * (red - green) <= blue - green
}

pub(crate) fn is_brown(colour @ [red, green, blue, _]: Rgba) -> bool {
    red > green.saturating_add(20) && green > blue.saturating_add(10) && tone(colour) < 140
}

/// The square of the distance between two colours.
pub(crate) fn unlikeness(a: Rgba, b: Rgba) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
