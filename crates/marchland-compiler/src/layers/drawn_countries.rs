//! Countries from an image: the land between drawn lines, or the land of each colour.

use std::collections::BTreeMap;

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pieces, Runs, contacts};
use marchland_package::{Kind, fold};
use marchland_recipe::tables::Role;

use super::pictures::{filled, laid};
use super::politics::{Country, Politics, State};
use crate::sources::Picture;
use crate::sources::picture::colour::{TRANSPARENT, spelled};
use crate::tongues::common_name;

/// An island under this share of the land, with no border on it, belongs to the nearest country.
const ISLAND_SHARE: f64 = 0.02;
/// A piece under this many pixels wide, on average, is a gap between a line and the coast, or a blend of two colours.
const LEAST_WIDTH: f64 = 2.5;
/// How far lines and gaps look for a country.
const REACH_PIXELS: u32 = 12;

pub(super) fn draw(picture: &Picture, surface: &Runs<Option<Kind>>, grid: &Grid, seed: u64) -> Politics {
    let is_land = surface.map(|kind| kind == Some(Kind::Land));
    let (labels, names) = labels(picture, grid);
    let pieces = Pieces::of(&labels.zip(&is_land, |label, is_land| if is_land { label } else { 0 }), grid);
    let mut outline_km = vec![0.0; pieces.list.len()];
    for contact in contacts(&pieces.image, grid) {
        [contact.a, contact.b].into_iter().for_each(|piece| outline_km[piece as usize] += contact.km);
    }
    let is_solid = |piece: usize| {
        let own = &pieces.list[piece];
        own.value != 0 && 2.0 * own.km2 >= LEAST_WIDTH * outline_km[piece] * grid.pixel_km2(own.first).sqrt()
    };
    let masses = Pieces::of(&is_land, grid);
    let land_km2: f64 = masses.list.iter().filter(|mass| mass.value).map(|mass| mass.km2).sum();
    let largest = masses.list.iter().filter(|mass| mass.value).map(|mass| mass.km2).fold(0.0, f64::max);
    let is_lined = picture.role == Role::Borders;
    let is_islet =
        |piece: usize| is_lined && masses.at(pieces.list[piece].first).km2 < largest.min(ISLAND_SHARE * land_km2);

    let (mut numbers, mut by_name) = (vec![0; pieces.list.len()], BTreeMap::new());
    for (piece, own) in pieces.list.iter().enumerate().filter(|&(piece, _)| is_solid(piece) && !is_islet(piece)) {
        let name = match names.get(own.value as usize) {
            Some(Name::Given(name)) => name.clone(),
            Some(Name::After(colour)) => common_name(HashRng::new(seed, "countries").with_text(colour)),
            None => common_name(HashRng::new(seed, "countries").with(own.first[0].into()).with(own.first[1].into())),
        };
        let next = by_name.len() as u32 + 1;
        numbers[piece] = *by_name.entry(name).or_insert(next);
    }
    let settled = pieces.painted(&numbers);
    for piece in (0..pieces.list.len()).filter(|&piece| is_solid(piece) && is_islet(piece)) {
        let within = |reach| settled.nearest(grid, pieces.list[piece].first, reach, |other| other != 0);
        numbers[piece] = within(64).or_else(|| within(grid.width)).map_or(0, |pixel| settled.get(pixel));
    }
    politics(by_name, filled(&pieces.painted(&numbers), &is_land, REACH_PIXELS, grid))
}

/// Each of the image's numbers is a country of one nameless state.
fn politics(numbers: BTreeMap<String, u32>, image: Runs<u32>) -> Politics {
    let mut states = vec![State::default(); numbers.len() + 1];
    let mut by_code = BTreeMap::from([(String::new(), (String::new(), 0))]);
    for (name, number) in numbers {
        let code = (0..).map(|attempt| code_of(&name, attempt)).find(|code| !by_code.contains_key(code));
        by_code.insert(code.unwrap_or_default(), (name, number));
    }
    (0..).zip(by_code.values()).for_each(|(country, &(_, state))| states[state as usize].country = country);
    let countries = by_code.into_iter().map(|(code, (name, _))| Country { code, name, ..Country::default() });
    Politics { countries: countries.collect(), states, image, districts: None }
}

enum Name {
    Given(String),
    After(String),
}

/// The picture's labels on the grid, with 0 for its lines, and what to call each label, if it is one of many.
fn labels(picture: &Picture, grid: &Grid) -> (Runs<u32>, Vec<Name>) {
    let blank = [Name::Given(String::new())].into_iter();
    if picture.role == Role::Borders {
        // Lines are thickened where they shrink, or they would get gaps.
        let (lines, own) = (picture.lines(), picture.own_grid(grid));
        let reach = ((grid.km2() / grid.pixel_count() as f64) / (own.km2() / own.pixel_count() as f64)).sqrt() - 1.0;
        let reach = if reach > 0.01 { reach.ceil() as u32 } else { 0 };
        let spans = lines.iter().filter(|&(_, _, is_line)| is_line).flat_map(|(y, xs, _)| {
            (y..(y + reach + 1).min(own.height)).map(move |y| (y, xs.start..(xs.end + reach).min(own.width), 2))
        });
        let thick = Runs::from_spans(own.size(), 1, spans);
        let sharp = if picture.bounds.is_some() { thick.reprojected(&own, grid) } else { thick.resized(grid.size()) };
        (sharp.map(|label| label % 2), Vec::new())
    } else if picture.legend.is_empty() {
        let palette = picture.palette();
        let labels = palette.painted(|swatch| if swatch.colour == TRANSPARENT { 0 } else { swatch.id });
        let names = palette.swatches.iter().map(|swatch| Name::After(spelled(swatch.colour)));
        (laid(&labels, picture, grid), blank.chain(names).collect())
    } else {
        let names = picture.legend.iter().map(|(name, _)| Name::Given(name.clone()));
        (laid(&picture.classes(), picture, grid), blank.chain(names).collect())
    }
}

/// A code for a name. Each attempt gives another.
fn code_of(name: &str, attempt: usize) -> String {
    let letters: Vec<char> =
        fold(name).to_uppercase().chars().filter(char::is_ascii_alphabetic).chain(['X'; 2]).collect();
    match letters.get(2 + attempt) {
        Some(third) => [letters[0], letters[1], *third].into_iter().collect(),
        None => format!("{}{attempt:02}", letters[0]),
    }
}
