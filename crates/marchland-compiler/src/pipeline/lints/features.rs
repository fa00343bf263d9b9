//! Straits, waterways, anchors and links that match nothing on the map.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Point};
use marchland_package::{EdgeKind, Location, Map};
use marchland_recipe::tables::{Anchor, Crossing, Pass, Waterway};
use marchland_recipe::{Error, Recipe, Result, Spanned};

use super::Findings;
use crate::cut::Board;
use crate::ids::LocationId;
use crate::layers::{Layers, stroke_pixels};
use crate::{group, link};

const OPTIONAL: &str = "if it is meant for a larger map too, give it `optional = true`";

/// The entries of a list that the user wrote, and has not marked as optional.
fn required<'a, T>(
    recipe: &'a Recipe,
    entries: &'a [Spanned<T>],
    is_optional: fn(&T) -> bool,
) -> impl Iterator<Item = &'a Spanned<T>> {
    entries.iter().filter(move |entry| recipe.is_own(entry.span()) && !is_optional(entry.get_ref()))
}

fn crossings(recipe: &Recipe) -> impl Iterator<Item = (EdgeKind, &Spanned<Crossing>)> {
    recipe.settings().crossings().into_iter().flat_map(|(kind, entries)| {
        required(recipe, entries, |crossing| crossing.optional).map(move |entry| (kind, entry))
    })
}

fn waterways(recipe: &Recipe) -> impl Iterator<Item = &Spanned<Waterway>> {
    required(recipe, &recipe.settings().waterways, |waterway| waterway.optional)
}

fn anchors(recipe: &Recipe) -> impl Iterator<Item = &Spanned<Anchor>> {
    required(recipe, &recipe.settings().anchors, |anchor| anchor.optional)
}

pub(super) fn check_places(layers: &Layers, findings: &Findings) -> Result<()> {
    let (recipe, grid) = (findings.recipe, &layers.grid);
    for (kind, entry) in crossings(recipe) {
        let crossing = entry.get_ref();
        if let Some(end) = crossing.ends().into_iter().find(|&end| grid.pixel_at(end).is_none()) {
            return Err(off_the_map(&format!("an end of the {kind} `{}`", crossing.key), end, grid).at(entry.span()));
        }
    }
    for entry in anchors(recipe) {
        let anchor = entry.get_ref();
        if let Some(first) = anchor.points().next().filter(|_| anchor.points().all(|it| grid.pixel_near(it).is_none()))
        {
            return Err(off_the_map(&format!("the anchor `{}`", anchor.key), first, grid).at(entry.span()));
        }
    }
    check_strokes(grid, findings);
    check_emphases(&layers.survey, findings);
    waterways(recipe).try_for_each(|entry| check_rivers(entry, layers, findings))
}

fn check_strokes(grid: &Grid, findings: &Findings) {
    let (settings, window) = (findings.recipe.settings(), Window::of(grid));
    for (what, strokes) in [("channel", &settings.channels), ("isthmus", &settings.isthmuses)] {
        for stroke in strokes {
            if findings.is_own(stroke.key.span()) && stroke_pixels(stroke, &window).is_empty() {
                let warning = Error::new(format!("the {what} `{}` does not cross the map", &**stroke.key.get_ref()));
                findings.warn(warning.at(stroke.key.span()).hint("its `line` has two points or more, longitude first"));
            }
        }
    }
}

fn check_emphases(survey: &Grid, findings: &Findings) {
    for emphasis in &findings.recipe.settings().sizes.emphasis {
        if findings.is_own(emphasis.key.span()) && !super::is_on_map(&emphasis.bounds, survey) {
            let warning = Error::new(format!("the emphasis `{}` is off the map", &**emphasis.key.get_ref()));
            findings.warn(warning.at(emphasis.key.span()).hint("`bounds` are [west, south, east, north]"));
        }
    }
}

fn off_the_map(what: &str, [lon, lat]: Point, grid: &Grid) -> Error {
    let hint = if grid.pixel_at([lat, lon]).is_some() { "a point is [longitude, latitude]" } else { OPTIONAL };
    Error::new(format!("{what} is off the map, at {lon},{lat}")).hint(hint)
}

fn check_rivers(entry: &Spanned<Waterway>, layers: &Layers, findings: &Findings) -> Result<()> {
    let waterway = entry.get_ref();
    let on_the_map: BTreeSet<&str> = layers.rivers.iter().map(|river| river.name.as_str()).collect();
    let unknown: Vec<&String> = waterway.rivers().iter().filter(|name| !on_the_map.contains(name.as_str())).collect();
    for name in &unknown {
        let error = Error::new(format!("no river on the map is named `{name}`, for the waterway `{}`", waterway.key));
        let named = on_the_map.iter().copied().filter(|name| !name.is_empty());
        let error = error.at(entry.span()).hint(format!("`rivers` gives the source's names for it; {OPTIONAL}"));
        let error = error.suggest(name, named);
        if unknown.len() == waterway.rivers().len() {
            return Err(error);
        }
        findings.warn(error);
    }
    Ok(())
}

pub(super) fn check_results(board: &Board, map: &Map, findings: &Findings) -> Result<()> {
    let recipe = findings.recipe;
    for (kind, entry) in crossings(recipe) {
        check_crossing(kind, entry, board, findings)?;
    }
    for entry in waterways(recipe) {
        let Waterway { key, name, .. } = entry.get_ref();
        if !map.edges.iter().any(|edge| edge.waterway == *name) {
            let warning = Error::new(format!("no border runs along the waterway `{key}`")).at(entry.span());
            findings.warn(warning.hint("check its `bounds`, or lower `links.waterway_share`"));
        }
    }
    for entry in anchors(recipe) {
        check_anchor(entry, board, map, findings)?;
        check_lone_anchor(entry, findings);
    }
    for entry in required(recipe, &recipe.settings().passes, |pass| pass.optional) {
        check_pass(entry, board, findings)?;
    }
    check_overridden_types(map, findings);
    Ok(())
}

fn check_pass(entry: &Spanned<Pass>, board: &Board, findings: &Findings) -> Result<()> {
    let Pass { key, at, .. } = entry.get_ref();
    if board.grid.pixel_at(at.0).is_none() {
        return Err(off_the_map(&format!("the pass `{key}`"), at.0, &board.grid).at(entry.span()));
    }
    if !board.plots().ids().any(|id| board.pin(id).is_some_and(|pin| pin.key == **key)) {
        let warning = Error::new(format!(
            "the pass `{key}` is left out, since no wall bars the way there, or another pass is beside it"
        ));
        findings.warn(warning.at(entry.span()).hint("move it onto a crest, or lower `ranges.rise_m`"));
    }
    Ok(())
}

fn check_crossing(kind: EdgeKind, entry: &Spanned<Crossing>, board: &Board, findings: &Findings) -> Result<()> {
    let (crossing, key) = (entry.get_ref(), &*entry.get_ref().key);
    let shore = link::shore_of(kind);
    if let Some([lon, lat]) = crossing.ends().into_iter().find(|&end| link::landing(end, shore, board).is_none()) {
        let message = format!("the {kind} `{key}` has an end at {lon},{lat}, and there is no {shore} near it");
        return Err(Error::new(message).at(entry.span()).hint(format!("put both ends on the {shore} that it joins")));
    }
    if link::crossing_edge(crossing, kind, board).is_none() {
        let warning = Error::new(format!("the {kind} `{key}` is left out, since both its ends are in one location"));
        findings.warn(warning.at(entry.span()).hint("split that location, or move an end"));
    }
    Ok(())
}

fn check_anchor(entry: &Spanned<Anchor>, board: &Board, map: &Map, findings: &Findings) -> Result<()> {
    let (anchor, key) = (entry.get_ref(), &*entry.get_ref().key);
    let homes: Vec<(Point, Option<LocationId>)> = group::homes_of(anchor, board);
    if homes.iter().all(|(_, home)| home.is_none()) {
        return Err(Error::new(format!("the anchor `{key}` has no point on or near land")).at(entry.span()));
    }
    let is_in_group = |id: LocationId| map.groups_of(&map.locations[id.index()]).any(|group| group.key == key);
    if map.groups.iter().all(|group| group.key != key) {
        let warning = Error::new(format!("the anchor `{key}` has no group")).at(entry.span());
        findings
            .warn(warning.hint("another anchor or an edit has taken its land, or it is `standard` and far too large"));
        return Ok(());
    }
    for ([lon, lat], home) in homes.into_iter().filter(|(_, home)| !home.is_some_and(is_in_group)) {
        let cause = match home {
            None => "it is not on or near land",
            Some(_) => {
                "another anchor or an edit has taken that land, or it lies across a border of the level's `within`"
            }
        };
        let warning = Error::new(format!("the point {lon},{lat} is not in the group of its anchor `{key}`: {cause}"));
        findings.warn(warning.at(entry.span()));
    }
    Ok(())
}

/// A list of anchors is meant to replace the standard ones of its level, but a single one seldom is.
fn check_lone_anchor(entry: &Spanned<Anchor>, findings: &Findings) {
    let Anchor { key, level, standard, reach_km, .. } = entry.get_ref();
    let of_level = findings.recipe.settings().anchors.iter().map(Spanned::get_ref).filter(|it| it.level == *level);
    let (replaced, others): (Vec<&Anchor>, Vec<&Anchor>) = of_level.partition(|it| it.standard);
    let is_alone = others.iter().filter(|it| it.reach_km.is_none()).count() == 1;
    if !standard && reach_km.is_none() && is_alone && !replaced.is_empty() {
        let message =
            format!("the anchor `{key}` replaces every standard {level}, and takes all the land it can reach");
        let warning = Error::new(message).at(entry.span());
        findings.warn(warning.hint("to add it to them, give it `standard = true` or a `reach_km`"));
    }
}

/// A link is made wherever it is asked for, but one over water is seldom meant between places that have none.
pub(super) fn check_link(span: Range<usize>, ends: [LocationId; 2], map: &Map, findings: &Findings) {
    let has_shore = |id: LocationId| {
        let location = &map.locations[id.index()];
        let neighbours = map.edges.iter().filter_map(|edge| map.location(edge.other(location.id)?));
        location.coastal == Some(true) || neighbours.into_iter().any(|other| other.is_land() != location.is_land())
    };
    let knows_coasts = map.locations.iter().any(|location| location.coastal == Some(true));
    if let Some(id) = ends.into_iter().find(|&id| knows_coasts && !has_shore(id)) {
        let warning = Error::new(format!("this link ends in {}, which has no shore", map.locations[id.index()].key));
        findings.warn(warning.at(span).hint("a strait, route or canal joins two shores"));
    }
}

/// An override may bring in a type of its own, but one that is a letter away from a known type is a slip.
fn check_overridden_types(map: &Map, findings: &Findings) {
    type Column = fn(&Location) -> &str;
    let columns: [(&str, Column); 3] =
        [("terrain", |it| &it.terrain), ("vegetation", |it| &it.vegetation), ("climate", |it| &it.climate)];
    for (column, read) in columns {
        let overrides = findings.recipe.settings().overrides.iter();
        let given: Vec<_> = overrides.filter_map(|entry| entry.get_ref().get(column)).collect();
        if given.is_empty() {
            continue;
        }
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for location in &map.locations {
            *counts.entry(read(location)).or_default() += 1;
        }
        for value in &given {
            let Some(name) = value.get_ref().as_str() else { continue };
            let own = given.iter().filter(|other| other.get_ref() == value.get_ref()).count();
            let is_like =
                |other: &&&str| strsim::damerau_levenshtein(&name.to_lowercase(), other) <= 1 && **other != name;
            let meant = counts.keys().find(is_like).filter(|_| counts.get(name).is_none_or(|&count| count <= own));
            if let Some(meant) = meant.filter(|meant| !meant.is_empty() && !name.is_empty()) {
                let warning = Error::new(format!("only overrides give the {column} `{name}`")).at(value.span());
                findings.warn(warning.hint(format!("did you mean `{meant}`?")));
            }
        }
    }
}
