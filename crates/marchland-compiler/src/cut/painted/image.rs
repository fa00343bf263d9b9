//! The provinces of a painted image.

use std::collections::BTreeMap;

use marchland_geo::{Grid, Nearby};
use marchland_package::Kind;
use marchland_package::words::counted;
use marchland_recipe::Result;
use marchland_recipe::tables::{By, PaintedSettings, Pick};

use super::areas::Areas;
use super::picks::{Directive, Marks};
use super::{Provinces, Reading};
use crate::cut::{Partition, Plot};
use crate::sources::picture::colour::{TRANSPARENT, opaque, spelled};
use crate::sources::{Contents, Definitions, Picture};
use crate::tally::first_few;

/// An island, or a corner of the sea, that is under this share of a usual province is part of the nearest like it.
const SCRAP_SHARE: f64 = 0.1;
/// So is any area under this share, such as the inside of a letter.
const SPECK_SHARE: f64 = 0.005;

pub(super) fn provinces(
    picture: &Picture,
    sources: &Contents,
    grid: &Grid,
    settings: &PaintedSettings,
    warnings: &mut Vec<String>,
) -> Result<Provinces> {
    let (palette, definitions) = (picture.palette(), &sources.definitions);
    if let Some(absent) =
        settings.outlines.iter().flat_map(|all| all.iter()).find(|paint| palette.find(paint.0).is_none())
    {
        let error = picture.error(&format!("has no outlines of {}", spelled(absent.0)));
        return Err(error.hint("take `painted.outlines` out, to have them looked for"));
    }
    let is_told = !definitions.is_empty() || sources.has_land();
    let Some(reading) = Reading::of(palette, settings, |colour| definitions.contains_key(&colour), is_told) else {
        let error = picture.error(&format!("has far too many colours for a painted map: {}", palette.swatches.len()));
        return Err(error.hint("it looks anti-aliased, or was once a JPEG; paint with a hard pencil, and save as PNG"));
    };
    warnings.extend(guesses(&reading, settings));
    check_definitions(picture, &reading.areas, definitions, warnings)?;

    let directives = area_directives(&reading, definitions, settings)?;
    let (ids, mut provinces) = group(&reading, &directives, definitions);
    let own_ids = reading.areas.ids.map(|area| ids[area as usize]);
    provinces.partition.ids = match picture.bounds {
        Some(_) => own_ids.reprojected(&picture.own_grid(grid), grid),
        None => own_ids.resized(grid.size()),
    };
    Ok(provinces)
}

/// A warning that gives the keys which the recipe has left to be guessed.
fn guesses(reading: &Reading, settings: &PaintedSettings) -> Option<String> {
    let list = |texts: Vec<String>| format!("[\"{}\"]", texts.join("\", \""));
    let mut keys = Vec::new();
    if settings.outlines.is_none() && !reading.outlines.is_empty() {
        keys.push(format!("outlines = {}", list(reading.outlines.iter().map(|&colour| spelled(colour)).collect())));
    }
    if settings.by.is_none() && reading.by == By::Area {
        keys.push("by = \"area\"".into());
    }
    for (key, picks) in [("background", &reading.background), ("sea", &reading.sea)] {
        let guessed = picks.iter().filter(|&pick| *pick != Pick::Colour(TRANSPARENT));
        let guessed: Vec<String> = guessed.map(Pick::to_string).collect();
        if !guessed.is_empty() {
            keys.push(format!("{key} = {}", list(guessed)));
        }
    }
    let keys = keys.join("`, `");
    (!keys.is_empty()).then(|| format!("the image is read as if [painted] had `{keys}`; write that, or what is right"))
}

fn check_definitions(
    picture: &Picture,
    areas: &Areas,
    definitions: &Definitions,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let painted = areas.indices().map(|index| areas.list[index].colour).filter(|&colour| colour != TRANSPARENT);
    let mut colours: Vec<_> = painted.map(opaque).collect();
    colours.sort_unstable();
    let unused = definitions.iter().filter(|(colour, _)| colours.binary_search(colour).is_err());
    let unused: Vec<String> = unused.map(|(_, row)| row.place.clone()).collect();
    if unused.len() == definitions.len() && !unused.is_empty() {
        return Err(picture.error("has none of the colours in the definitions").hint("are they of the same map?"));
    } else if !unused.is_empty() {
        let (count, first) = (counted(unused.len(), "definition"), first_few(&unused));
        warnings.push(format!("the image lacks the colours of {count}, first in {first}"));
    }
    Ok(())
}

/// What the recipe, or else the guess, says of each area.
fn area_directives(reading: &Reading, definitions: &Definitions, settings: &PaintedSettings) -> Result<Vec<Directive>> {
    let mut marks = Vec::new();
    for area in &reading.areas.list {
        let colour = if area.colour == TRANSPARENT { TRANSPARENT } else { opaque(area.colour) };
        let row = definitions.get(&colour);
        marks.push(Marks {
            colour: Some(colour),
            number: row.map(|row| row.number),
            name: row.map_or("", |row| &row.name),
        });
    }
    let mut directives = super::picks::directives(settings, &marks, &reading.areas.ids)?;
    let (is_background, is_sea) = (reading.picked(reading.background.iter()), reading.picked(reading.sea.iter()));
    for (index, directive) in directives.iter_mut().enumerate().filter(|(_, directive)| directive.kind.is_none()) {
        directive.is_background |= is_background[index];
        directive.kind = is_sea[index].then_some(Kind::Sea);
    }
    Ok(directives)
}

/// What areas must share to be one province.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Background,
    Colour([u8; 4]),
    Area(usize),
}

/// The id of each area's province, and the provinces, as yet on the image's own pixels.
fn group(reading: &Reading, directives: &[Directive], definitions: &Definitions) -> (Vec<u32>, Provinces) {
    let (areas, is_outlined) = (&reading.areas, !reading.outlines.is_empty());
    let stands_alone = |index: usize| {
        let is_defined = definitions.contains_key(&opaque(areas.list[index].colour));
        let is_zone_of_sea = is_outlined && directives[index].kind.is_some() && !is_defined;
        !directives[index].is_background && (reading.by == By::Area || is_zone_of_sea)
    };
    let hosts = hosts(areas, directives, stands_alone);

    let mut partition = Partition::new(areas.ids.clone(), vec![Plot::default()]);
    let mut ids = vec![0; areas.list.len()];
    let mut by_identity = BTreeMap::new();
    let mut of_provinces = vec![Directive::default()];
    for index in areas.indices() {
        let (identity, colour) = match opaque(areas.list[index].colour) {
            _ if directives[index].is_background => (Identity::Background, None),
            _ if stands_alone(index) => (Identity::Area(hosts[index]), None),
            colour => (Identity::Colour(colour), Some(colour)),
        };
        ids[index] = *by_identity.entry(identity).or_insert_with(|| {
            of_provinces.push(directives[index]);
            partition.add(Plot { colour, ..Plot::default() })
        });
        of_provinces[ids[index] as usize].is_impassable |= directives[index].is_impassable;
    }
    let is_own_work = reading.by == By::Area;
    (ids, Provinces { partition, directives: of_provinces, is_as_painted: !is_outlined && !is_own_work, is_own_work })
}

/// For each area, the one that it is part of: itself, unless it is a scrap.
fn hosts(areas: &Areas, directives: &[Directive], stands_alone: impl Fn(usize) -> bool) -> Vec<usize> {
    let is_dry = |index: usize| !directives[index].is_background && directives[index].kind.is_none();
    let usual = areas.usual_pixels(is_dry) as f64;
    let is_mainland = areas.have_neighbours(|a, b| is_dry(a) && is_dry(b));
    let is_scrap = |index: usize| {
        let share = if is_mainland[index] { SPECK_SHARE } else { SCRAP_SHARE };
        stands_alone(index) && (areas.list[index].pixels as f64) < share * usual
    };
    let are_alike = |a: usize, b: usize| directives[a].kind == directives[b].kind && stands_alone(b) && !is_scrap(b);

    let mut hosts: Vec<usize> = (0..areas.list.len()).collect();
    for (scrap, host) in areas.borders.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        let is_better = hosts[scrap] == scrap || areas.list[host].pixels > areas.list[hosts[scrap]].pixels;
        if is_scrap(scrap) && are_alike(scrap, host) && is_better {
            hosts[scrap] = host;
        }
    }
    let position = |index: usize| {
        let [x, y] = areas.list[index].middle.map(f64::from);
        [x, y, 0.0]
    };
    let land = areas.indices().filter(|&index| is_dry(index) && stands_alone(index) && !is_scrap(index));
    let land = Nearby::new(land.map(|index| (position(index), index as u32)));
    for island in areas.indices().filter(|&index| is_dry(index) && is_scrap(index)) {
        if hosts[island] == island {
            hosts[island] =
                land.nearest(position(island), f64::MAX, |_| true).map_or(island, |(host, _)| host as usize);
        }
    }
    hosts
}
