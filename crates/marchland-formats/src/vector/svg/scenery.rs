//! Leaves out what a drawing has besides its map: the paper, the sea behind it, a legend, and layers of symbols.

use std::collections::{BTreeMap, BTreeSet};

use super::elements::{Element, Elements};
use super::names::{Origin, letters};
use super::{Shape, outline, units};
use crate::error::{Fault, list, tally};
use crate::geometry::extents::{self, Extent};
use crate::geometry::stacking::shapes_beneath;
use crate::{Geometry, Options};

/// What a backdrop is called, by its name, its class or a group's. `oceanxx` is Wikimedia's.
const BACKDROP_NAMES: [&str; 11] =
    ["backdrop", "background", "bg", "ocean", "oceans", "oceanxx", "paper", "sea", "svgbackground", "water", "waters"];
/// What is no province, by its name or a group's.
const ORNAMENT_NAMES: [&str; 12] = [
    "compass",
    "compassrose",
    "credits",
    "labels",
    "lakes",
    "legend",
    "northarrow",
    "rivers",
    "roads",
    "routes",
    "scalebar",
    "vignette",
];

/// A shape is a rectangle if it fills this share of its box, and the paper if it covers this share of the page.
const NEARLY_ALL: f64 = 0.95;
/// With fewer shapes than this, a group that lies on others may be a province with its exclaves.
const LEAST_SHAPES_OF_A_LAYER: usize = 4;
/// A layer is drawn over others if this share of its shapes is.
const STACKED_SHARE: f64 = 0.75;
/// Such a layer holds symbols, rivers or lakes if it covers less than this share of the rest, and else is a second map.
const ORNAMENT_SHARE: f64 = 0.15;

/// Gives the warnings.
pub(super) fn leave_out(
    shapes: &mut Vec<Shape>,
    elements: &Elements,
    page: Extent,
    options: &Options,
) -> Result<Vec<String>, Fault> {
    let mut warnings = Vec::new();
    if options.layer.is_some() {
        keep_chosen(shapes, elements, options)?;
    }
    let off_page = remove(shapes, |shape| !extents::meet(shape.geometry.extent(), page));
    warnings
        .extend(tally("left out shapes that are off the page", off_page.iter().map(|shape| label(shape, elements))));
    warnings.extend(remove_paper(shapes, elements, page));
    if options.layer.is_none() {
        remove_backdrop(shapes, elements);
        let mut ornaments = remove_named_ornaments(shapes, elements);
        ornaments.extend(remove_overlays(shapes, elements)?);
        if !ornaments.is_empty() {
            let names = list(&ornaments);
            warnings.push(format!("left out what is drawn over or beside the map: {names}; `layer` can choose it"));
        }
    }
    if fill_outlines(shapes) {
        warnings.extend(remove_paper(shapes, elements, page));
        warnings.push("nothing in it is filled, so its closed outlines are taken for areas".to_owned());
    }
    Ok(warnings)
}

/// Whether `layer` names this element, alone or in a list such as `Provinces, Islands`.
pub(super) fn is_chosen(element: &Element, options: &Options) -> bool {
    let Some(layer) = &options.layer else { return false };
    layer.split(',').chain([layer.as_str()]).any(|wanted| is_called(element, wanted))
}

fn is_called(element: &Element, wanted: &str) -> bool {
    let mut names = [element.name(), element.node.attribute("id")].into_iter().flatten();
    names.any(|name| name.eq_ignore_ascii_case(wanted.trim()))
}

fn keep_chosen(shapes: &mut Vec<Shape>, elements: &Elements, options: &Options) -> Result<(), Fault> {
    let drawn: BTreeSet<usize> = shapes.iter().flat_map(|shape| shape.lineage.iter().copied()).collect();
    let exists = |wanted: &str| drawn.iter().any(|&element| is_called(&elements[element], wanted));
    let layer = options.layer.as_deref().unwrap_or_default();
    if !exists(layer) && !layer.split(',').all(exists) {
        let groups: BTreeSet<usize> = shapes.iter().flat_map(|shape| groups_of(shape).iter().copied()).collect();
        let names: Vec<&str> = groups.into_iter().filter_map(|group| elements[group].name()).collect();
        return Err(Fault::no_such("visible layer", layer, &names));
    }
    shapes.retain(|shape| shape.lineage.iter().any(|&element| is_chosen(&elements[element], options)));
    Ok(())
}

fn is_filled(shape: &Shape) -> bool {
    !shape.geometry.polygons().is_empty()
}

fn groups_of(shape: &Shape) -> &[usize] {
    &shape.lineage[..shape.lineage.len() - 1]
}

fn own_element<'a>(shape: &Shape, elements: &'a Elements) -> &'a Element<'a, 'a> {
    &elements[shape.lineage[shape.lineage.len() - 1]]
}

fn label(shape: &Shape, elements: &Elements) -> String {
    let element = own_element(shape, elements);
    list([element.name().or(element.node.attribute("id")).unwrap_or(element.tag())])
}

/// Takes out the shapes that pass a test, unless that would leave none, or take the last filled one.
fn remove(shapes: &mut Vec<Shape>, is_scenery: impl Fn(&Shape) -> bool) -> Vec<Shape> {
    let has_fills = shapes.iter().any(is_filled);
    if shapes.iter().filter(|shape| is_filled(shape) || !has_fills).all(&is_scenery) {
        return Vec::new();
    }
    shapes.extract_if(.., |shape| is_scenery(shape)).collect()
}

/// A rectangle as large as the page, or a nameless one round all the rest. Warns of one that has a name of its own.
fn remove_paper(shapes: &mut Vec<Shape>, elements: &Elements, page: Extent) -> Option<String> {
    let is_rectangle = |shape: &Shape| {
        let is_whole = matches!(shape.geometry.polygons(), [polygon] if polygon.len() == 1);
        is_whole && shape.geometry.area() >= NEARLY_ALL * extents::area(shape.geometry.extent())
    };
    let covers = |shape: &Shape, extent: Extent| {
        extents::area(extents::overlap(shape.geometry.extent(), extent)) >= NEARLY_ALL * extents::area(extent)
    };
    let name_of = |shape: &Shape| own_element(shape, elements).name();
    let has_own_name = |shape: &Shape| name_of(shape).is_some_and(|name| !is_backdrop_name(name));
    // With only one shape on it, a rectangle may be a province with an enclave.
    let is_crowded = |shapes: &[Shape]| shapes.iter().filter(|shape| is_filled(shape)).count() > 2;

    let may_be_named = is_crowded(shapes);
    let is_paper = |shape: &Shape| is_rectangle(shape) && covers(shape, page) && (may_be_named || !has_own_name(shape));
    if shapes.iter().all(is_paper) {
        return None;
    }
    // Under an outline map it is the only filled shape, and still goes.
    let paper: Vec<Shape> = shapes.extract_if(.., |shape| is_paper(shape)).collect();
    if is_crowded(shapes) {
        let all = extents::union(shapes.iter().filter(|shape| is_filled(shape)).map(|shape| shape.geometry.extent()));
        remove(shapes, |shape| name_of(shape).is_none() && is_rectangle(shape) && covers(shape, all));
    }
    let named: Vec<String> =
        paper.iter().filter(|shape| has_own_name(shape)).map(|shape| label(shape, elements)).collect();
    tally("took rectangles as large as the page for its background", named.into_iter())
}

/// What is called the sea is a backdrop if most of the rest is drawn on it. Seas beside the land are places.
fn remove_backdrop(shapes: &mut Vec<Shape>, elements: &Elements) {
    let is_whole_map = units::whole_map_groups(shapes, elements);
    let is_called_backdrop = |index: usize| {
        let element = &elements[index];
        let classes = element.node.attribute("class").unwrap_or_default().split_whitespace();
        let mut words = classes.chain(element.name());
        let holds_all = is_whole_map[index] && shapes.iter().all(|shape| shape.lineage.contains(&index));
        words.any(is_backdrop_name) && !holds_all
    };
    let called: Vec<bool> = (0..elements.len()).map(is_called_backdrop).collect();
    let is_backdrop = |shape: &Shape| shape.lineage.iter().any(|&element| called[element]);
    let backdrops: Vec<bool> = shapes.iter().map(is_backdrop).collect();
    if !backdrops.contains(&true) {
        return;
    }
    let beneath = shapes_beneath(&geometries(shapes), |upper, lower| backdrops[lower] && !backdrops[upper]);
    let others = shapes.iter().filter(|shape| !is_backdrop(shape) && is_filled(shape));
    if 2 * beneath.iter().flatten().count() > others.count() {
        remove(shapes, is_backdrop);
    }
}

fn is_backdrop_name(name: &str) -> bool {
    BACKDROP_NAMES.contains(&letters(name).as_str())
}

fn geometries(shapes: &[Shape]) -> Vec<&Geometry> {
    shapes.iter().map(|shape| &shape.geometry).collect()
}

/// Gives the names of what went.
fn remove_named_ornaments(shapes: &mut Vec<Shape>, elements: &Elements) -> BTreeSet<String> {
    let ornament_name = |index: usize| {
        let name = elements[index].name().filter(|_| elements[index].origin() != Some(Origin::Title))?;
        ORNAMENT_NAMES.contains(&letters(name).as_str()).then_some(name)
    };
    let name_of = |shape: &Shape| shape.lineage.iter().find_map(|&element| ornament_name(element));
    let removed = remove(shapes, |shape| name_of(shape).is_some());
    removed.iter().filter_map(name_of).map(str::to_owned).collect()
}

/// The filled shapes of a named group that is directly within the map.
#[derive(Default)]
struct Layer {
    area: f64,
    count: usize,
    /// For each that lies on a shape outside this layer, that shape's layer if it has one.
    lying_on: Vec<Option<usize>>,
}

/// Takes out small layers that are drawn over the map, and gives their names. Two maps, one over the other, are
/// refused.
fn remove_overlays(shapes: &mut Vec<Shape>, elements: &Elements) -> Result<Vec<String>, Fault> {
    let is_whole_map = units::whole_map_groups(shapes, elements);
    let layer_of = |shape: &Shape| {
        let group = *groups_of(shape).iter().find(|&&group| !is_whole_map[group] && elements[group].name.is_some())?;
        (elements[group].origin() != Some(Origin::Title)).then_some(group)
    };
    let owners: Vec<Option<usize>> = shapes.iter().map(layer_of).collect();
    if owners.iter().all(Option::is_none) {
        return Ok(Vec::new());
    }
    let beneath = shapes_beneath(&geometries(shapes), |upper, lower| owners[upper] != owners[lower]);
    let mut layers: BTreeMap<usize, Layer> = BTreeMap::new();
    for (index, shape) in shapes.iter().enumerate().filter(|(_, shape)| is_filled(shape)) {
        let Some(group) = owners[index] else { continue };
        let layer = layers.entry(group).or_default();
        layer.area += shape.geometry.area();
        layer.count += 1;
        layer.lying_on.extend(beneath[index].map(|lower| owners[lower]));
    }

    let whole_area: f64 = shapes.iter().map(|shape| shape.geometry.area()).sum();
    let (mut ornaments, mut has_two_maps) = (BTreeSet::new(), false);
    for (&group, layer) in &layers {
        let is_layer = layer.count >= LEAST_SHAPES_OF_A_LAYER || units::is_called_a_layer(elements, group);
        if !is_layer || (layer.lying_on.len() as f64) < STACKED_SHARE * layer.count as f64 {
            continue;
        }
        if layer.area < ORNAMENT_SHARE * (whole_area - layer.area) {
            ornaments.insert(group);
        } else {
            // What lies beneath must have a name too, or it could not be chosen.
            has_two_maps |= layer.lying_on.iter().any(Option::is_some);
        }
    }
    let name = |group: &usize| elements[*group].name().unwrap_or_default();
    if has_two_maps {
        let maps = layers.keys().filter(|group| !ornaments.contains(group));
        return Err(Fault::several("layers, one over another", maps.map(name)));
    }
    remove(shapes, |shape| layer_of(shape).is_some_and(|group| ornaments.contains(&group)));
    Ok(ornaments.iter().map(|group| name(group).to_owned()).collect())
}

/// An outline map has no fills at all, and its provinces are the lines that close. Says whether this is one.
fn fill_outlines(shapes: &mut [Shape]) -> bool {
    let is_closed = |shape: &Shape| match &shape.geometry {
        Geometry::Lines(lines) => lines.iter().all(|line| line.len() > 3 && line.first() == line.last()),
        _ => false,
    };
    let has_fills = shapes.iter().any(is_filled);
    if has_fills || 2 * shapes.iter().filter(|shape| is_closed(shape)).count() <= shapes.len() {
        return false;
    }
    for shape in shapes.iter_mut().filter(|shape| is_closed(shape)) {
        if let Geometry::Lines(lines) = &shape.geometry {
            shape.geometry = Geometry::Polygons(outline::fill(lines, usvg::FillRule::EvenOdd));
        }
    }
    true
}
