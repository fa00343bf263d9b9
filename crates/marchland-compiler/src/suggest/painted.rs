//! The recipe for a painted image, with the game's files that lie beside it.

use std::path::PathBuf;

use marchland_recipe::Result;
use marchland_recipe::tables::By;

use super::default_map::GameSettings;
use super::draft::{RecipeText, few, list, quoted};
use super::image::set_grid;
use super::input::{Input, with_flags};
use crate::cut::painted::Reading;
use crate::sources::picture::Palette;
use crate::sources::picture::colour::{Rgba, spelled};
use crate::sources::{Definitions, definitions_in};

/// A table is of an image if it has the colours of this share of it.
const DEFINED_SHARE: f64 = 0.25;

/// A table of definitions.
pub(super) struct Table {
    path: PathBuf,
    rows: Definitions,
}

impl Table {
    /// The one in the image's folder, if it is of this image.
    pub fn beside(input: &Input, palette: &Palette) -> Result<Option<Self>> {
        let names = input.folder.siblings(input.file).into_iter();
        let is_table =
            |name: &String| name.to_lowercase().contains("definition") && name.to_lowercase().ends_with(".csv");
        let Some(name) = names.filter(is_table).min() else { return Ok(None) };
        let path = input.file.with_file_name(name);
        let rows =
            definitions_in(&path, input.folder.open(&path)?, input.given.encoding.as_deref()).map_err(with_flags)?;
        let defined = palette.swatches.iter().filter(|swatch| rows.contains_key(&swatch.colour));
        // A mask's black or white may well be in the table too, but a table of no other colours is the image's own.
        let count = defined.clone().count();
        let is_of_it =
            (count > 2 || count == rows.len()) && palette.share(defined.map(|own| own.pixels).sum()) >= DEFINED_SHARE;
        Ok(is_of_it.then_some(Self { path, rows }))
    }

    pub fn has(&self, colour: Rgba) -> bool {
        self.rows.contains_key(&colour)
    }
}

pub(super) fn draft(reading: &Reading, table: Option<Table>, palette: &Palette, input: &Input) -> RecipeText {
    let is_outlined = !reading.outlines.is_empty();
    let each = if reading.by == By::Area { "each enclosed area" } else { "each colour" };
    let outlined = if is_outlined { " with outlines" } else { "" };
    let mut draft = RecipeText::new("painted", format!("a painted map{outlined}, in which {each} is a province"));
    let game = GameSettings::beside(input, table.is_some());
    set_grid(&mut draft, input, game.as_ref().is_some_and(GameSettings::wraps), 1);
    match &game {
        Some(game) => game.tell_what_is_lost(&mut draft, input),
        None => draft.set("cut", "method = \"painted\""),
    }
    draft.set(
        "painted",
        format!("repair = {is_outlined}    # whether to mend stray pixels, provinces in pieces and four-way corners"),
    );

    let colours = || reading.outlines.iter().map(|&colour| spelled(colour));
    if is_outlined {
        let says = format!("Lines of {} are outlines, and go to the nearest province.", few(colours()));
        draft.guess("painted", format!("outlines = {}", list(colours())), says);
        match reading.by {
            By::Area => draft.guess(
                "painted",
                "by = \"area\"",
                "Provinces share colours, so the outlines tell them apart. The other choice is \"colour\".",
            ),
            By::Colour => draft.guess(
                "painted",
                "by = \"colour\"",
                "All of one colour is one province. The other choice is \"area\".",
            ),
        }
    } else {
        draft.set("painted", "outlines = []    # the colours of lines between provinces");
    }

    let from_game = game.map_or(Vec::new(), |game| game.kinds);
    let knows_water =
        !from_game.is_empty() || table.iter().flat_map(|table| table.rows.values()).any(|row| row.kind.is_some());
    set_water(&mut draft, reading, knows_water);
    for line in from_game {
        draft.set("painted", line);
    }
    input.add_source(&mut draft, "units", false);
    if let Some(Table { path, rows }) = table {
        let source = input.add_file(&mut draft, "definitions", &path);
        if let Some(encoding) = &input.given.encoding {
            draft.set(&source, format!("encoding = {}", quoted(encoding)));
        }
        let known = palette.swatches.iter().filter(|swatch| rows.contains_key(&swatch.colour)).count();
        draft.set(&source, format!("# It lies beside the image, and has {known} of its colours."));
    }
    draft
}

fn set_water(draft: &mut RecipeText, reading: &Reading, knows_water: bool) {
    let line = format!("background = {}", list(&reading.background));
    let how = "To make more of it sea, add a colour, or a pixel as \"X,Y\".";
    let things = reading.background.iter().map(ToString::to_string).map(|pick| match pick.contains(',') {
        true => format!("the area at {pick}"),
        false => pick,
    });
    if !reading.background.is_empty() {
        draft.guess("painted", line, format!("The background, {}, is sea and no province. {how}", few(things)));
    } else if reading.sea.is_empty() && !knows_water {
        let says = "Nothing shows where the water is, so all is land. List a colour, or a pixel as \"X,Y\", \
                    here for open water, or in `sea` for a province.";
        draft.guess("painted", line, says);
    }
    if !reading.sea.is_empty() {
        let says = format!("Each outlined area of {} is a location of sea.", few(&reading.sea));
        draft.guess("painted", format!("sea = {}", list(&reading.sea)), says);
    }
}
