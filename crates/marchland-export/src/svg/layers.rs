//! The lines and marks over the locations, a layer for each kind. Widths and sizes are in pens.

use std::collections::BTreeSet;

use marchland_package::{Edge, EdgeKind, Location};
use marchland_render::hex;

use super::xml::{as_text, group, layer, polyline, polyline_with};
use super::{Drawing, FEW, WHITE};
use crate::borders::{Border, borders, closed_in};
use crate::plane;
use crate::shapes::Shapes;
use crate::style::{BORDER, CLOSED, INK, NAVY, ROAD, ROAD_WIDTHS, is_inland, widest_pen};

const CAPITAL_RADIUS: f64 = 4.2;
/// Among many factions, a capital's radius is at most this many of the map's widest pens, or it would hide a small one.
const CROWDED_CAPITAL_RADIUS: f64 = 2.0;
/// The outlines of the lowest level are this wide, and those of each other this much wider than the last.
const OUTLINE_WIDTH: f64 = 0.8;
const OUTLINE_STEP: f64 = 0.3;
/// A level with this share of its borders on frontiers is already drawn by them.
const FOLLOWS_FRONTIERS: f64 = 0.95;

impl Drawing<'_> {
    /// From the lowest up. They let a pointer through to the locations.
    pub(super) fn layers(&self, shapes: &Shapes, names: &str) -> String {
        let borders = borders(shapes.locations(), &self.package.grid);
        let layers = [
            &self.outlines(&borders),
            &self.frontiers(&borders),
            &self.roads(shapes),
            &self.links(),
            &self.closed_borders(&borders),
            &self.ports(),
            &self.capitals(),
            names,
        ];
        let style = r#"fill="none" stroke-linecap="round" stroke-linejoin="round" pointer-events="none""#;
        // By this label, a recipe that reads the drawing knows that the marks are no locations.
        layer("layers", "labels", style, layers.concat())
    }

    /// Between the land of two groups. Each level is whole without the others, so that any can be hidden.
    fn outlines(&self, borders: &[Border]) -> String {
        let of_level = |(number, name, groups): (usize, &str, &[Option<usize>])| {
            let parts =
                |[a, b]: [&Location; 2]| is_inland([a, b]) && groups[a.id as usize - 1] != groups[b.id as usize - 1];
            let all = self.between(borders, parts).count();
            let frontiers = self.between(borders, |sides| parts(sides) && self.style.is_frontier(sides)).count();
            if frontiers as f64 >= FOLLOWS_FRONTIERS * all as f64 {
                return String::new();
            }
            let width = self.pens(OUTLINE_WIDTH + OUTLINE_STEP * (number - 1) as f64);
            layer(&format!("level-{number}"), name, &format!(r#"stroke-width="{width}""#), self.lines(borders, parts))
        };
        let style = format!(r#"stroke="{}" stroke-opacity=".5" stroke-linecap="butt""#, hex(BORDER));
        layer("outlines", "Outlines of groups", &style, self.levels().map(of_level).collect())
    }

    fn frontiers(&self, borders: &[Border]) -> String {
        let lines = self.lines(borders, |sides| self.style.is_frontier(sides));
        layer("frontiers", "Frontiers", &self.stroke(INK, 1.0), lines)
    }

    fn closed_borders(&self, borders: &[Border]) -> String {
        let lines = self.lines(borders, closed_in(&self.package.map));
        layer("closed", "Closed borders", &self.stroke(CLOSED, 2.8), lines)
    }

    fn lines(&self, borders: &[Border], is_wanted: impl Fn([&Location; 2]) -> bool) -> String {
        self.between(borders, is_wanted).map(|border| polyline(&border.points)).collect()
    }

    fn between<'b>(
        &self,
        borders: &'b [Border<'b>],
        is_wanted: impl Fn([&Location; 2]) -> bool,
    ) -> impl Iterator<Item = &'b Border<'b>> {
        borders.iter().filter(move |border| border.between(&self.package.map).is_some_and(&is_wanted))
    }

    fn roads(&self, shapes: &Shapes) -> String {
        let of_size = |(size, width): (u8, f64)| {
            let pieces = shapes.roads().filter(|course| course.of.size == size).flat_map(|course| course.pieces());
            let lines: String = pieces.map(polyline).collect();
            // A pale edge sets a main road off from a dark colour. The smallest are too many to write twice.
            let cased = if size > 1 { lines.clone() } else { String::new() };
            let style = format!(r#"{} stroke-linecap="butt""#, self.stroke(WHITE, width + 0.9));
            let width = format!(r#"stroke-width="{}""#, self.pens(width));
            group(&format!("road-{size}"), &width, group("casing", &style, cased) + &lines)
        };
        layer("roads", "Roads", &format!(r#"stroke="{}""#, hex(ROAD)), (1..).zip(ROAD_WIDTHS).map(of_size).collect())
    }

    fn links(&self) -> String {
        let map = &self.package.map;
        let lines = |edge: &Edge| {
            let [a, b] = [edge.a, edge.b].map(|id| as_text(map.location(id).map_or("", |location| &location.key)));
            let ends = format!(r#" data-ends="{a} {b}""#);
            plane::crossing(self.package, edge).iter().map(|piece| polyline_with(piece, &ends)).collect::<String>()
        };
        let of_kind = |(class, kind): (&str, EdgeKind)| {
            let edges = map.edges.iter().filter(|edge| edge.kind == kind && !edge.is_closed());
            group(class, "", edges.map(lines).collect())
        };
        let kinds = [("straits", EdgeKind::Strait), ("routes", EdgeKind::Route)];
        let style = format!(r#"{} stroke-dasharray="{}""#, self.stroke(NAVY, 1.2), self.pens(2.6));
        layer("links", "Links", &style, kinds.map(of_kind).concat())
    }

    fn ports(&self) -> String {
        let radius = self.capital_radius() / 1.9;
        let harbours = self.package.map.locations.iter().filter_map(Location::harbour);
        let marks = harbours.map(|harbour| self.circle(harbour, radius, ""));
        layer(
            "ports",
            "Ports",
            &format!(r#"fill="{}" {}"#, hex(NAVY), self.stroke(WHITE, radius / 2.75)),
            marks.collect(),
        )
    }

    /// A ring with a dot in it.
    fn capitals(&self) -> String {
        let radius = self.capital_radius();
        let dot = format!(r#" fill="{}""#, hex(INK));
        let mark =
            |seat: &Location| self.circle(seat.point(), radius, "") + &self.circle(seat.point(), radius / 3.5, &dot);
        let style = format!(r#"fill="{}" {}"#, hex(WHITE), self.stroke(INK, radius / 3.5));
        layer("capitals", "Capitals", &style, self.seats().map(mark).collect())
    }

    pub(super) fn capital_radius(&self) -> f64 {
        let crowded = CROWDED_CAPITAL_RADIUS * widest_pen(&self.package.grid) / self.style.pen;
        if self.package.map.factions.len() > FEW { CAPITAL_RADIUS.min(crowded) } else { CAPITAL_RADIUS }
    }

    /// The factions' capitals.
    pub(super) fn seats(&self) -> impl Iterator<Item = &Location> {
        let map = &self.package.map;
        let capitals: BTreeSet<&str> = map.factions.iter().map(|faction| faction.capital.as_str()).collect();
        map.locations.iter().filter(move |location| capitals.contains(location.key.as_str()))
    }

    fn circle(&self, point: [f64; 2], radius: f64, style: &str) -> String {
        let [x, y] = plane::position(&self.package.grid, point);
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\"{style}/>\n", self.pens(radius))
    }
}
