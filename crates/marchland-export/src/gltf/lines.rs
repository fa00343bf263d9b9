//! The lines over the locations, a mesh for each kind.

use marchland_geo::arcs::Vertex;
use marchland_package::{EdgeKind, Location, Package};
use marchland_render::Rgb;

use super::mesh::Mesh;
use crate::borders::{Border, borders, closed_in};
use crate::plane;
use crate::shapes::Shapes;
use crate::style::{self, ROAD_WIDTHS, Style};

const RIVER: Rgb = [0x4a, 0x8b, 0xc2];
/// In pens, by size from 1.
const RIVER_WIDTHS: [f64; 3] = [0.5, 0.9, 1.4];

pub(super) struct Layer {
    pub name: &'static str,
    pub colour: Rgb,
    pub mesh: Mesh,
}

/// From the lowest up.
pub(super) fn layers(package: &Package, style: &Style, shapes: &Shapes) -> [Layer; 7] {
    let map = &package.map;
    let borders = borders(shapes.locations(), &package.grid);
    let is_ashore = |border: &&Border| {
        [border.left, border.right].into_iter().any(|id| map.location(id).is_some_and(Location::is_land))
    };
    let (ashore, at_sea): (Vec<&Border>, Vec<&Border>) = borders.iter().partition(is_ashore);
    let hairlines = |borders: Vec<&Border>| Mesh::of_hairlines(borders.into_iter().map(|border| &*border.points));
    let ribbons = |pens: f64, is_wanted: &dyn Fn([&Location; 2]) -> bool| {
        let wanted = borders.iter().filter(|border| border.between(map).is_some_and(is_wanted));
        Mesh::of_ribbons(wanted.map(|border| (&*border.points, pens * style.pen)))
    };

    let width = |widths: [f64; 3], size: u8| style.pen * widths[usize::from(size.clamp(1, 3)) - 1];
    let rivers = shapes.rivers().flat_map(|it| it.pieces().map(move |line| (line, width(RIVER_WIDTHS, it.of.size))));
    let roads = shapes.roads().flat_map(|it| it.pieces().map(move |line| (line, width(ROAD_WIDTHS, it.of.size))));
    let over_water = map.edges.iter().filter(|it| matches!(it.kind, EdgeKind::Strait | EdgeKind::Route));
    let links: Vec<Vec<Vertex>> =
        over_water.filter(|edge| !edge.is_closed()).flat_map(|edge| plane::crossing(package, edge)).collect();

    [
        ("SeaBorders", style::SEA_BORDER, hairlines(at_sea)),
        ("Borders", style::BORDER, hairlines(ashore)),
        ("Rivers", RIVER, Mesh::of_ribbons(rivers)),
        ("Frontiers", style::INK, ribbons(1.0, &|sides| style.is_frontier(sides))),
        ("Roads", style::ROAD, Mesh::of_ribbons(roads)),
        ("Links", style::NAVY, Mesh::of_ribbons(links.iter().map(|line| (&line[..], 1.2 * style.pen)))),
        ("Closed", style::CLOSED, ribbons(2.8, &closed_in(map))),
    ]
    .map(|(name, colour, mesh)| Layer { name, colour, mesh })
}
