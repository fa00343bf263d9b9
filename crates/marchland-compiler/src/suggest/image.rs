//! What an image is: a painted map, a heightmap, or a mask of land and sea.

use marchland_formats::Image;
use marchland_geo::{Pieces, contacts};
use marchland_package::Kind;
use marchland_recipe::Result;
use marchland_recipe::tables::{By, PaintedSettings};

use super::default_map::GameSettings;
use super::draft::{RecipeText, few};
use super::input::Input;
use super::painted::{self, Table};
use crate::cut::painted::Reading;
use crate::sources::picture::colour::{Rgba, TRANSPARENT, is_blue, is_brown, spelled};
use crate::sources::picture::{Coast, Heightmap, Palette, Swatch, outlines};

/// An image with more flat colours than this is no plain mask.
const MASK_COLOURS: usize = 4;
/// Fewer provinces than this are a mask's land.
const LEAST_PROVINCES: usize = 3;
/// In a mask with ornaments, the second colour has this share of all but the first.
const MASK_SHARE: f64 = 0.8;
/// Colours are provinces if this share of them lie in one place each.
const IN_ONE_PLACE: f64 = 0.5;
/// A picture's sea covers at least this share of it, and its kinds of ground have at most so many colours.
const PLAIN_SEA_SHARE: f64 = 0.25;
const GROUND_COLOURS: usize = 12;
/// Greys are heights if this share of their borders are between one shade and the next.
const STEPWISE_SHARE: f64 = 0.7;
/// An image whose longer side is shorter than the first is enlarged to about the second.
const SMALL_SIDE: [usize; 2] = [384, 1536];
/// The height of a heightmap's lightest shade, and the depth of black, unless the file knows better.
const PEAK_M: f64 = 4000.0;
const DEEP_M: f64 = -3000.0;

pub(super) fn draft(image: &Image, input: &Input) -> Result<RecipeText> {
    let palette = Palette::of_image(image);
    if image.width.min(image.height) < 2 || image.width * image.height < 64 {
        return Err(input.error(&format!("is {} × {} pixels, which is too small for a map", image.width, image.height)));
    }
    let table = Table::beside(input, &palette);
    let is_defined = |colour| matches!(&table, Ok(Some(table)) if table.has(colour));
    let has_table = matches!(table, Ok(Some(_)));
    let is_told = has_table || GameSettings::beside(input, false).is_some();
    let reading = Reading::of(&palette, &PaintedSettings::default(), is_defined, is_told);

    let is_blank = |reading: &Reading| {
        let fills = palette.swatches.iter().filter(|own| own.is_solid() && !reading.outlines.contains(&own.colour));
        fills.count() == 1 && reading.by == By::Area
    };
    let outlined = reading.as_ref().filter(|reading| !reading.outlines.is_empty());
    if let Some(pixels) = outlined.filter(|it| !is_told && is_blank(it)).and_then(|it| within_coasts(it, &palette)) {
        return Ok(of_outline(pixels, image, input));
    }
    let is_outlined_map = outlined.is_some_and(|it| it.land_count() >= LEAST_PROVINCES || is_blank(it));
    if let Some(reading) = reading.as_ref().filter(|_| is_told || is_outlined_map) {
        return Ok(painted::draft(reading, table?, &palette, input));
    }
    if let Some(heightmap) =
        Heightmap::of(image, &palette).filter(|_| reading.is_none() || !has_grey_provinces(&palette))
    {
        return Ok(of_heightmap(heightmap, image, input));
    }
    let coast = Coast::guess(&palette);
    match reading {
        Some(reading) if has_provinces(&palette, &coast) => Ok(painted::draft(&reading, table?, &palette, input)),
        None if has_table || has_blurred_provinces(&coast) => {
            let error = input.error(&format!("has far too many colours for a painted map: {}", palette.swatches.len()));
            Err(error.hint("it looks anti-aliased, or was once a JPEG; paint with a hard pencil, and save as PNG"))
        }
        _ if coast.pixels(Kind::Land) == 0 || coast.kinds.len() == 1 => {
            Err(input.error("shows no coast and no provinces").hint("draw the land in another colour than the sea"))
        }
        _ => Ok(of_mask(&coast, image, input)),
    }
}

/// How many pixels a drawing's lines enclose, if they are coasts: no line parts an island into provinces.
fn within_coasts(reading: &Reading, palette: &Palette) -> Option<u64> {
    let land = outlines::enclosed(&palette.painted(|swatch| reading.outlines.contains(&swatch.colour)));
    let mut islands = Pieces::of(&land, &palette.grid()).list;
    islands.retain(|piece| piece.value);
    (1..=islands.len()).contains(&reading.land_count()).then(|| islands.iter().map(|piece| piece.pixels).sum())
}

fn has_grey_provinces(palette: &Palette) -> bool {
    let borders = contacts(&palette.ids, &palette.grid());
    let stepwise: f64 = borders.iter().filter(|border| border.b - border.a == 1).map(|border| border.km).sum();
    let all: f64 = borders.iter().map(|border| border.km).sum();
    stepwise < STEPWISE_SHARE * all && palette.share_in_one_place() >= IN_ONE_PLACE
}

/// Whether flat colours are provinces, and not kinds of ground or the ornaments of a mask.
fn has_provinces(palette: &Palette, coast: &Coast) -> bool {
    let mut solid = palette.by_area();
    solid.retain(|swatch| swatch.is_solid());
    let [_, second, rest @ ..] = &solid[..] else { return false };
    let others: u64 = rest.iter().map(|swatch| swatch.pixels).sum();
    if second.pixels as f64 >= MASK_SHARE * (second.pixels + others) as f64 {
        false
    } else if palette.share_in_one_place() >= IN_ONE_PLACE {
        solid.len() > MASK_COLOURS || coast.colours(Kind::Land).len() >= LEAST_PROVINCES
    } else {
        coast.kinds.len() > MASK_COLOURS && !has_plain_sea(coast)
    }
}

fn has_blurred_provinces(coast: &Coast) -> bool {
    coast.kinds.len() > MASK_COLOURS && (coast.main.share_in_one_place() > IN_ONE_PLACE || !has_plain_sea(coast))
}

/// Whether a picture of many colours has a wide sea, of a colour that can only be water.
fn has_plain_sea(coast: &Coast) -> bool {
    let is_water = |swatch: &Swatch| swatch.colour == TRANSPARENT || is_blue(swatch.colour);
    let on_edge = coast.main.swatches.iter().max_by_key(|swatch| swatch.on_edge);
    let stands_out = is_water(&coast.kinds[0].0) || on_edge.is_some_and(is_water);
    let wet: u64 = coast.main.swatches.iter().filter(|swatch| is_water(swatch)).map(|swatch| swatch.pixels).sum();
    coast.main.share(wet) >= PLAIN_SEA_SHARE && (stands_out || coast.kinds.len() <= GROUND_COLOURS)
}

fn of_outline(land_pixels: u64, image: &Image, input: &Input) -> RecipeText {
    let mut draft = RecipeText::new("mask", "a drawing of coasts");
    grow_on(&mut draft, image, land_pixels as f64, false, input);
    let table = input.add_source(&mut draft, "land", false);
    draft.guess(&table, "outline = true", "The land is what the lines enclose.");
    draft
}

/// Brown strokes on land of another colour are mountains.
fn range_colour(coast: &Coast) -> Option<Rgba> {
    let colours = coast.colours(Kind::Land);
    let (&ground, others) = colours.split_first()?;
    others.iter().copied().find(|&colour| is_brown(colour) && !is_brown(ground))
}

fn of_mask(coast: &Coast, image: &Image, input: &Input) -> RecipeText {
    let mut draft = RecipeText::new("mask", "a mask of land and sea");
    let spelt = |kind| few(coast.colours(kind).into_iter().map(spelled));
    let since = coast.evidence.map_or(String::new(), |evidence| format!(", since {evidence}"));
    let mut says = format!("The land is {}. The sea is {}{since}.", spelt(Kind::Land), spelt(Kind::Sea));
    if coast.pixels(Kind::Lake) > 0 {
        says += &format!(" Lakes are {}.", spelt(Kind::Lake));
    }
    grow_on(&mut draft, image, coast.pixels(Kind::Land) as f64, false, input);
    let table = input.add_source(&mut draft, "land", false);
    draft.guess(&table, format!("colours = {}", coast.legend()), says);
    draft.set(&table, "");
    draft.set(
        &table,
        "# Images of `ranges`, `elevation`, `rivers`, `vegetation` and `borders` take the place of what is computed.",
    );
    if let Some(colour) = range_colour(coast).map(spelled) {
        let table = input.add_source(&mut draft, "ranges", false);
        draft.guess(&table, format!("colours = {{ range = \"{colour}\" }}"), format!("What is {colour} is mountains."));
    }
    draft
}

fn of_heightmap(heightmap: Heightmap, image: &Image, input: &Input) -> RecipeText {
    let Heightmap { sea_level, evidence, sea_share, lightest } = heightmap;
    let mut draft = RecipeText::new("heightmap", "a heightmap, which gives both the land and its heights");
    grow_on(&mut draft, image, (1.0 - sea_share) * (image.width * image.height) as f64, true, input);
    let table = input.add_source(&mut draft, "land", false);
    let percent = (100.0 * sea_share).round();
    draft.guess(
        &table,
        format!("sea_level = {sea_level}"),
        format!("The sea level is at shade {sea_level} of 255: {evidence}. That makes {percent}% of the map sea."),
    );
    if image.value_range().is_none() {
        let white = (PEAK_M * (255.0 - sea_level) / (lightest - sea_level).max(1e-3)).round().min(1e9);
        let says = format!("The highest ground is put at {PEAK_M} m. These are the metres at black and at white.");
        draft.guess(&table, format!("range = [{DEEP_M}, {white}]"), says);
    }
    draft
}

fn grow_on(draft: &mut RecipeText, image: &Image, land_pixels: f64, has_heights: bool, input: &Input) {
    let longer = image.width.max(image.height);
    let times = if longer < SMALL_SIDE[0] { SMALL_SIDE[1] / longer } else { 1 };
    set_grid(draft, input, false, times);
    if times > 1 {
        let says = format!("The image is small, so the map is drawn {times} times as wide.");
        draft.guess("grid", format!("width = {}", (times * image.width).max(64)), says);
    }
    draft.set("cut", "method = \"grow\"");
    let count = suiting_count(land_pixels * (times * times) as f64);
    draft.grow(count);
    draft.compute_nature(count as usize, input.given.bounds.is_none(), has_heights);
}

/// A larger map gets more locations, and more pixels for each: 80 on an island of 50,000, and 1,300 on two million.
fn suiting_count(land_pixels: f64) -> u32 {
    let count = (libm::pow(land_pixels, 0.75) / 40.0).clamp(4.0, 20_000.0) as u32;
    if count < 100 { count } else { count / 10 * 10 }
}

/// A flat grid, unless the image has been given a place on the globe. The map is so many `times` as wide as the image.
pub(super) fn set_grid(draft: &mut RecipeText, input: &Input, wraps: bool, times: usize) {
    if input.given.bounds.is_some() {
        draft.set("grid", "projection = \"equirectangular\"");
    } else {
        set_flat_grid(draft, wraps, times);
    }
}

pub(super) fn set_flat_grid(draft: &mut RecipeText, wraps: bool, times: usize) {
    draft.set("grid", "projection = \"flat\"");
    draft.set("grid", format!("wrap = {wraps}    # true joins the left edge to the right"));
    draft.set("grid", format!("km_per_pixel = {}", 2 * times));
}
