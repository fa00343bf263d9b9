//! The names of the locations, of each level's groups and of the factions. Each set is a layer, and one is shown.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use marchland_geo::arcs::{Polygon, Topology};
use marchland_geo::parallel;
use marchland_package::Kind;
use marchland_render::hex;

use super::lettering::{Area, Name, grow};
use super::xml::{as_text, layer};
use super::{Drawing, FEW, WHITE};
use crate::dissolve::dissolve;
use crate::plane;
use crate::style::{INK, NAVY, widest_pen};

/// In pens: the size that a name grows to if it can, and the largest. A level's are times its number.
const LOCATION_SIZES: RangeInclusive<f64> = 3.5..=7.0;
const FEW_LOCATIONS_SIZES: RangeInclusive<f64> = 8.0..=11.0;
const LEVEL_SIZES: RangeInclusive<f64> = 5.0..=16.0;
const FACTION_SIZES: RangeInclusive<f64> = 5.0..=20.0;
const FEW_FACTIONS_SIZES: RangeInclusive<f64> = 12.0..=20.0;
/// The halo's width, as a share of the first of those sizes.
const HALO: f64 = 0.25;
/// Growing compares each name with every other, so a larger set stays as it fits.
const MOST_TO_GROW: usize = 1000;

/// A layer of names.
struct Set<'a> {
    class: &'a str,
    label: &'a str,
    /// In the plane's units.
    sizes: RangeInclusive<f64>,
    is_shown: bool,
}

impl Drawing<'_> {
    pub(super) fn names(&self, shapes: &Topology) -> String {
        let map = &self.package.map;
        let is_small = map.locations.iter().filter(|location| location.is_passable()).count() <= FEW;
        let shows_factions = !is_small && map.factions.iter().any(|faction| !faction.is_player());
        let capitals = self.capital_points();
        let layers = [
            self.location_names(shapes, &capitals, is_small, !shows_factions),
            self.group_names(shapes),
            self.faction_names(shapes, &capitals, shows_factions),
        ];
        let font = r#"font-family="sans-serif" font-weight="bold" text-anchor="middle""#;
        let paint = format!(r#"fill="{}" stroke="{}" stroke-opacity=".9" paint-order="stroke""#, hex(INK), hex(WHITE));
        layer("names", "Names", &format!("{font} {paint}"), layers.concat())
    }

    fn location_names(&self, shapes: &Topology, capitals: &Capitals, is_small: bool, is_shown: bool) -> String {
        let locations = self.package.map.locations.iter().zip(&shapes.shapes[1..]);
        let areas = locations.filter(|(location, _)| location.is_passable()).map(|(location, polygons)| Area {
            name: &location.name,
            polygons,
            is_water: false,
            mark: capitals.get(&*location.key).copied(),
        });
        let sizes = scaled(if is_small { FEW_LOCATIONS_SIZES } else { LOCATION_SIZES }, self.style.pen);
        self.set(shapes, Set { class: "location-names", label: "Locations", sizes, is_shown }, areas.collect())
    }

    fn group_names(&self, shapes: &Topology) -> String {
        let groups = &self.package.map.groups;
        let of_level = |(number, label, members): (usize, &str, &[Option<usize>])| {
            let outlines: Vec<Vec<Polygon>> = dissolve(shapes, members, groups.len());
            let areas = groups.iter().zip(&outlines).map(|(it, polygons)| Area {
                name: &it.name,
                polygons,
                is_water: it.kind != Kind::Land,
                mark: None,
            });
            let sizes = scaled(LEVEL_SIZES, self.style.pen * number as f64);
            self.set(
                shapes,
                Set { class: &format!("level-{number}-names"), label, sizes, is_shown: false },
                areas.collect(),
            )
        };
        self.levels().map(of_level).collect()
    }

    fn faction_names(&self, shapes: &Topology, capitals: &Capitals, is_shown: bool) -> String {
        let map = &self.package.map;
        let indices: BTreeMap<&str, usize> = map.factions.iter().map(|faction| &*faction.key).zip(0..).collect();
        let holders: Vec<_> = map.locations.iter().map(|location| indices.get(&*location.faction).copied()).collect();
        let realms = dissolve(shapes, &holders, map.factions.len());
        let areas = map.factions.iter().zip(&realms).map(|(faction, polygons)| Area {
            name: &faction.short_name,
            polygons,
            is_water: false,
            mark: capitals.get(&*faction.capital).copied(),
        });
        // These are read with the whole map in view, however small its locations are.
        let pen = widest_pen(&self.package.grid);
        let sizes = scaled(if map.factions.len() <= FEW { FEW_FACTIONS_SIZES } else { FACTION_SIZES }, pen);
        self.set(shapes, Set { class: "faction-names", label: "Factions", sizes, is_shown }, areas.collect())
    }

    fn set(&self, shapes: &Topology, set: Set, areas: Vec<Area>) -> String {
        let (wanted, largest) = set.sizes.into_inner();
        let mark_radius = self.capital_radius() * self.style.pen;
        let fitted = parallel::each(&areas, |area| Name::fitted(area, shapes, largest, mark_radius));
        let mut names: Vec<Name> = fitted.into_iter().flatten().collect();
        if names.len() <= MOST_TO_GROW {
            grow(&mut names, wanted, plane::size(&self.package.grid).map(f64::from));
        }
        let hidden = if set.is_shown { "" } else { r#" display="none""# };
        let style = format!(r#"stroke-width="{:.1}"{hidden}"#, HALO * wanted);
        layer(set.class, set.label, &style, names.iter().map(text).collect())
    }

    fn capital_points(&self) -> Capitals<'_> {
        let point = |at| plane::position(&self.package.grid, at).map(f64::from);
        self.seats().map(|seat| (&*seat.key, point(seat.point()))).collect()
    }
}

/// Where the mark of each capital is, by its key.
type Capitals<'a> = BTreeMap<&'a str, [f64; 2]>;

fn scaled(sizes: RangeInclusive<f64>, pen: f64) -> RangeInclusive<f64> {
    sizes.start() * pen..=sizes.end() * pen
}

fn text(name: &Name) -> String {
    let ([x, y], size) = (name.anchor(), (10.0 * name.size).floor() / 10.0);
    let style = if name.is_water { format!(r#" fill="{}" font-style="italic""#, hex(NAVY)) } else { String::new() };
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{style}>{}</text>\n", as_text(name.text))
}
