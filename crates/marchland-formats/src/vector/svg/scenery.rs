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
const MARGINALIA_NAMES: [&str; 9] =
    ["compass", "compassrose", "credits", "labels", "legend", "northarrow", "scalebar", "text", "vignette"];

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
    remove_paper(shapes, elements, page);
    if options.layer.is_none() {
        remove_backdrop(shapes, elements);
        let mut ornaments = remove_marginalia(shapes, elements);
        ornaments.extend(remove_overlays(shapes, elements)?);
        if !ornaments.is_empty() {
            let names = list(&ornaments);
            warnings.push(format!("left out what is drawn over or beside the map: {names}; `layer` can choose it"));
        }
    }
    if fill_outlines(shapes) {
        remove_paper(shapes, elements, page);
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

/// Takes out the shapes that pass a test, unless that would leave none.
fn remove(shapes: &mut Vec<Shape>, is_scenery: impl Fn(&Shape) -> bool) -> Vec<Shape> {
    if shapes.iter().all(&is_scenery) {
        return Vec::new();
    }
    shapes.extract_if(.., |shape| is_scenery(shape)).collect()
}

/// A rectangle as large as the page, or a nameless one round all the rest.
fn remove_paper(shapes: &mut Vec<Shape>, elements: &Elements, page: Extent) {
    let is_rectangle = |shape: &Shape| {
        let is_whole = matches!(shape.geometry.polygons(), [polygon] if polygon.len() == 1);
        is_whole && shape.geometry.area() >= NEARLY_ALL * extents::area(shape.geometry.extent())
    };
    let covers = |shape: &Shape, extent: Extent| {
        extents::area(extents::overlap(shape.geometry.extent(), extent)) >= NEARLY_ALL * extents::area(extent)
    };
    remove(shapes, |shape| is_rectangle(shape) && covers(shape, page));

    let areas = || shapes.iter().filter(|shape| !shape.geometry.polygons().is_empty());
    // With one shape on it, it may be a province with an enclave.
    if areas().count() > 2 {
        let all = extents::union(areas().map(|shape| shape.geometry.extent()));
        let is_nameless = |shape: &Shape| own_element(shape, elements).name.is_none();
        remove(shapes, |shape| is_nameless(shape) && is_rectangle(shape) && covers(shape, all));
    }
}

/// What is called the sea is a backdrop if most of the rest is drawn on it. Seas beside the land are places.
fn remove_backdrop(shapes: &mut Vec<Shape>, elements: &Elements) {
    let is_whole_map = units::whole_map_groups(shapes, elements);
    let is_called_backdrop = |index: usize| {
        let element = &elements[index];
        let classes = element.node.attribute("class").unwrap_or_default().split_whitespace();
        let mut words = classes.chain(element.name());
        let holds_all = is_whole_map[index] && shapes.iter().all(|shape| shape.lineage.contains(&index));
        words.any(|word| BACKDROP_NAMES.contains(&letters(word).as_str())) && !holds_all
    };
    let called: Vec<bool> = (0..elements.len()).map(is_called_backdrop).collect();
    let is_backdrop = |shape: &Shape| shape.lineage.iter().any(|&element| called[element]);
    let backdrops: Vec<bool> = shapes.iter().map(is_backdrop).collect();
    if !backdrops.contains(&true) {
        return;
    }
    let beneath = shapes_beneath(&geometries(shapes), |upper, lower| backdrops[lower] && !backdrops[upper]);
    let others = shapes.iter().filter(|shape| !is_backdrop(shape) && !shape.geometry.polygons().is_empty());
    if 2 * beneath.iter().flatten().count() > others.count() {
        remove(shapes, is_backdrop);
    }
}

fn geometries(shapes: &[Shape]) -> Vec<&Geometry> {
    shapes.iter().map(|shape| &shape.geometry).collect()
}

/// Gives the names of what went.
fn remove_marginalia(shapes: &mut Vec<Shape>, elements: &Elements) -> BTreeSet<String> {
    let marginal_name = |index: usize| {
        let name = elements[index].name().filter(|_| elements[index].origin() != Some(Origin::Title))?;
        MARGINALIA_NAMES.contains(&letters(name).as_str()).then_some(name)
    };
    let name_of = |shape: &Shape| shape.lineage.iter().find_map(|&element| marginal_name(element));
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
    for (index, shape) in shapes.iter().enumerate().filter(|(_, shape)| !shape.geometry.polygons().is_empty()) {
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
    let has_fills = shapes.iter().any(|shape| !shape.geometry.polygons().is_empty());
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
