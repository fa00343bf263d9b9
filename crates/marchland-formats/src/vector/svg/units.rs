//! Gathers shapes into features: a province and its islands are one, and a layer of provinces is many.

use std::collections::BTreeMap;

use super::elements::Elements;
use super::names::{self, Origin};
use super::{Shape, outline, scenery};
use crate::{Geometry, Options};

/// A group with this share of the filled area is the map itself, whatever it is called.
const WHOLE_MAP_SHARE: f64 = 0.9;

/// Names of groups that hold many things and are none.
const LAYER_NAMES: [&str; 24] = [
    "areas",
    "borders",
    "cells",
    "cities",
    "counties",
    "countries",
    "departments",
    "districts",
    "islands",
    "lakes",
    "land",
    "lands",
    "map",
    "nations",
    "paths",
    "provinces",
    "regions",
    "rivers",
    "roads",
    "seas",
    "shapes",
    "states",
    "territories",
    "zones",
];

/// A feature.
pub(super) struct Unit<'a> {
    /// A shape, or the group that names several.
    pub element: usize,
    pub name: &'a str,
    /// The name of the nearest group round it that has one.
    pub group: &'a str,
    /// Of its first shape.
    pub class: &'a str,
    pub fill: String,
    parts: Vec<Geometry>,
}

impl Unit<'_> {
    pub fn into_geometry(self) -> Geometry {
        let is_several = self.parts.len() > 1;
        match self.parts.into_iter().fold(Geometry::None, Geometry::join) {
            Geometry::Polygons(polygons) if is_several => Geometry::Polygons(outline::union(polygons)),
            other => other,
        }
    }
}

/// In the order in which they are first drawn.
pub(super) fn gather<'a>(shapes: Vec<Shape>, elements: &'a Elements, options: &Options) -> Vec<Unit<'a>> {
    let mut is_layer = whole_map_groups(&shapes, elements);
    for (index, is_layer) in is_layer.iter_mut().enumerate() {
        *is_layer |= is_called_a_layer(elements, index) || scenery::is_chosen(&elements[index], options);
    }
    let (mut units, mut by_lineage) = (Vec::<Unit>::new(), BTreeMap::new());
    for Shape { lineage, geometry, fill } in shapes {
        let owner = owner_of(&lineage, elements, &is_layer);
        let index = *by_lineage.entry(lineage[..=owner].to_vec()).or_insert(units.len());
        if index == units.len() {
            units.push(Unit {
                element: lineage[owner],
                name: elements[lineage[owner]].name().unwrap_or_default(),
                group: lineage[..owner].iter().rev().find_map(|&group| elements[group].name()).unwrap_or_default(),
                class: elements[lineage[lineage.len() - 1]].node.attribute("class").unwrap_or_default(),
                fill,
                parts: Vec::new(),
            });
        }
        units[index].parts.push(geometry);
    }
    units
}

/// Where in a shape's lineage its feature is.
fn owner_of(lineage: &[usize], elements: &Elements, is_layer: &[bool]) -> usize {
    let own = lineage.len() - 1;
    let groups = (0..own).rev().take_while(|&place| !is_layer[lineage[place]]);
    let origins = || {
        [own].into_iter().chain(groups.clone()).filter_map(|place| Some((place, elements[lineage[place]].origin()?)))
    };
    // Blank maps give each island an id, under the title of its country.
    let titled = origins().find(|&(_, origin)| origin != Origin::Id).filter(|&(_, origin)| origin == Origin::Title);
    titled.or_else(|| origins().next()).map_or(own, |(place, _)| place)
}

/// Whether the editor or the name says that a group is a layer. One with a title is a place, even if called Islands.
pub(super) fn is_called_a_layer(elements: &Elements, group: usize) -> bool {
    let element = &elements[group];
    let has_layer_name = element.name().is_some_and(|name| {
        let letters = names::letters(name);
        LAYER_NAMES.contains(&letters.as_str()) || letters.ends_with("layer")
    });
    names::is_inkscape_layer(element.node) || (has_layer_name && element.origin() != Some(Origin::Title))
}

/// For each element, whether nearly all of the map is in it.
pub(super) fn whole_map_groups(shapes: &[Shape], elements: &Elements) -> Vec<bool> {
    let (mut areas, mut counts) = (vec![0.0; elements.len()], vec![0; elements.len()]);
    for shape in shapes {
        let area = shape.geometry.area();
        for &element in &shape.lineage {
            areas[element] += area;
            counts[element] += 1;
        }
    }
    let least_area = WHOLE_MAP_SHARE * areas[Elements::ROOT];
    areas.iter().zip(counts).map(|(&area, count)| area > least_area || count == shapes.len()).collect()
}
