//! The colours and widths that `map.svg` and `map.glb` share.

use marchland_geo::Grid;
use marchland_geo::arcs::Topology;
use marchland_package::{Location, Package};
use marchland_render::{OwnerColours, Rgb, mix, owner_colours, palette};

use crate::plane;

pub(crate) const UNOWNED: Rgb = [0xe4, 0xdc, 0xb8];
pub(crate) const IMPASSABLE: Rgb = [0xb3, 0xa6, 0x8e];
pub(crate) const OUTSIDE: Rgb = [0xd9, 0xdc, 0xd6];
pub(crate) const SEA: Rgb = [0xa9, 0xcb, 0xdd];
pub(crate) const BORDER: Rgb = [0x5b, 0x51, 0x40];
pub(crate) const SEA_BORDER: Rgb = [0x8f, 0xb5, 0xcb];
pub(crate) const INK: Rgb = [0x3d, 0x34, 0x28];
pub(crate) const ROAD: Rgb = [0x7a, 0x44, 0x20];
pub(crate) const NAVY: Rgb = [0x1f, 0x4e, 0x73];
pub(crate) const CLOSED: Rgb = [0xb3, 0x26, 0x1e];

/// In pens, by size from 1.
pub(crate) const ROAD_WIDTHS: [f64; 3] = [0.6, 0.9, 1.5];

/// Beside the starts, the continents' colours have this much paper in them.
const PAPER: [f32; 3] = [246.0, 234.0, 200.0];
const PALENESS: f32 = 0.6;
/// The pen's width is a share of a location's, and on a board of a few large ones a share of the map's.
const PENS_PER_LOCATION: f64 = 18.0;
const PENS_PER_MAP: f64 = 1100.0;

pub(crate) struct Style<'a> {
    colours: OwnerColours<'a>,
    has_factions: bool,
    /// The width of a thin line in the plane, by which every line and mark is sized.
    pub pen: f64,
}

impl<'a> Style<'a> {
    pub fn new(Package { map, grid, .. }: &'a Package, shapes: &Topology) -> Self {
        let land = map.locations.iter().zip(&shapes.shapes[1..]).filter(|(location, _)| location.is_passable());
        let outlines = land.filter_map(|(_, polygons)| polygons.first()?.first());
        let areas: Vec<i64> = outlines.map(|ring| shapes.twice_area(ring).abs() / 2).collect();
        let location_width = (areas.iter().sum::<i64>() as f64 / areas.len().max(1) as f64).sqrt();
        let pen = (location_width / PENS_PER_LOCATION).min(widest_pen(grid));
        Self { colours: owner_colours(map, &palette::OWNERS), has_factions: !map.factions.is_empty(), pen }
    }

    /// A location's owner, or the key of the group that stands in for one.
    pub fn holder(&self, location: &Location) -> &'a str {
        self.colours.holder(location)
    }

    /// The colour of passable land that has a holder.
    pub fn holders_colour(&self, location: &Location) -> Option<Rgb> {
        let colour = self.colours.of_location(location).filter(|_| location.is_passable())?;
        let is_stand_in = location.owner.is_empty() && self.has_factions;
        let paleness = if is_stand_in { PALENESS } else { 0.0 };
        Some(mix(colour.map(f32::from), PAPER, paleness).map(|channel| channel as u8))
    }

    /// Whether a border lies between the land of two holders.
    pub fn is_frontier(&self, [a, b]: [&Location; 2]) -> bool {
        is_inland([a, b]) && self.holder(a) != self.holder(b)
    }
}

/// The pen of a map whose locations are large.
pub(crate) fn widest_pen(grid: &Grid) -> f64 {
    f64::from(plane::size(grid)[0]) / PENS_PER_MAP
}

/// Whether a border has land of the playable area on both sides.
pub(crate) fn is_inland(sides: [&Location; 2]) -> bool {
    sides.iter().all(|location| location.is_land() && !location.is_outside())
}
