//! Which part of the globe to show, in what projection and at what size.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::box_around;

use super::draft::RecipeText;

/// The main body starts as the box that leaves out this share of the ground on each side.
const CORE_TRIM: f64 = 0.2;
/// It takes in all that is nearer than this share of its longer side. The rest is far off.
const FAR: f64 = 0.2;
/// That is left off the map if it has at most these shares of the ground and of the places.
const OUTLYING_WEIGHT: f64 = 0.17;
const OUTLYING_COUNT: f64 = 0.12;
/// And only if the map then has less than this share of its area.
const WORTH_CROPPING: f64 = 0.5;
/// The longer side of the grid, for a part of the Earth and for most of it.
const SIDES: [f64; 2] = [2048.0, 4096.0];
/// Up to this many degrees, Mercator shows true shapes and sizes. Past the second, only a world's projection will do.
const LOCAL_DEGREES: f64 = 12.0;
const WORLD_DEGREES: f64 = 150.0;
/// So it is past this many degrees of latitude.
const WORLD_LATITUDES: f64 = 80.0;
/// A band round the globe beyond this latitude is seen from its pole.
const POLAR_LATITUDE: f64 = 50.0;
/// The middle latitudes, which suit a cone.
const CONIC_LATITUDES: std::ops::Range<f64> = 25.0..65.0;

/// A polygon or a town.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    /// West, south, east and north.
    pub edges: [f64; 4],
    pub weight: f64,
    /// Its row in the file.
    pub row: usize,
}

/// West, south, east and north. East is the greater, so it may pass 180°.
#[derive(Debug, Clone, Copy)]
pub(super) struct View(pub [f64; 4]);

impl View {
    /// The narrowest around the main body of some spots, and the spots that it leaves out.
    pub fn of_main_body(mut spots: Vec<Spot>) -> (Self, Vec<Spot>) {
        unwrap(&mut spots);
        let whole = Self::around(&spots);
        let (mut main, mut outliers) = (Self::core(&spots), spots.clone());
        loop {
            let reach = FAR * main.spans()[0].max(main.spans()[1]);
            let near: Vec<Spot> = outliers.extract_if(.., |spot| main.distance(spot) <= reach).collect();
            if near.is_empty() {
                break;
            }
            main = main.with(Self::around(&near));
        }
        let area = |view: Self| view.spans()[0] * view.spans()[1];
        let is_slight = weight(&outliers) <= OUTLYING_WEIGHT * weight(&spots)
            && Self::lost_rows(&spots, &outliers) as f64 <= OUTLYING_COUNT * rows(&spots).len() as f64;
        if is_slight && area(main) < WORTH_CROPPING * area(whole) { (main, outliers) } else { (whole, Vec::new()) }
    }

    /// How many rows have all their spots among the outliers.
    fn lost_rows(spots: &[Spot], outliers: &[Spot]) -> usize {
        let mut left = BTreeMap::<usize, usize>::new();
        for spot in spots {
            *left.entry(spot.row).or_default() += 1;
        }
        for spot in outliers {
            *left.entry(spot.row).or_default() -= 1;
        }
        left.into_values().filter(|&count| count == 0).count()
    }

    fn core(spots: &[Spot]) -> Self {
        let trimmed = CORE_TRIM * weight(spots);
        Self([0, 1, 2, 3].map(|side| {
            let inwards = if side < 2 { 1.0 } else { -1.0 };
            let mut sorted = spots.to_vec();
            sorted.sort_by(|a, b| (inwards * a.edges[side]).total_cmp(&(inwards * b.edges[side])));
            let mut passed = 0.0;
            let first_kept = sorted.iter().find(|spot| {
                passed += spot.weight;
                passed >= trimmed
            });
            first_kept.map_or(0.0, |spot| spot.edges[side])
        }))
    }

    /// The degrees between it and a spot, along the axis on which they are farther apart.
    fn distance(self, Spot { edges, .. }: &Spot) -> f64 {
        let apart = |axis: usize| (edges[axis] - self.0[axis + 2]).max(self.0[axis] - edges[axis + 2]);
        apart(0).max(apart(1))
    }

    fn with(self, Self([west, south, east, north]): Self) -> Self {
        Self([self.0[0].min(west), self.0[1].min(south), self.0[2].max(east), self.0[3].max(north)])
    }

    fn around(spots: &[Spot]) -> Self {
        Self(box_around(spots.iter().flat_map(|Spot { edges, .. }| [[edges[0], edges[1]], [edges[2], edges[3]]])))
    }

    fn spans(self) -> [f64; 2] {
        [self.0[2] - self.0[0], self.0[3] - self.0[1]]
    }

    /// Wider on each side by a share of its longer side, or by `least` degrees.
    pub fn widened(self, share: f64, least: f64) -> Self {
        let ([west, south, east, north], [wide, high]) = (self.0, self.spans());
        let margin = (share * wide.max(high)).max(least);
        Self([west - margin, (south - margin).max(-90.0), east + margin, (north + margin).min(90.0)])
    }

    /// The line that gives it as the grid's bounds.
    pub fn bounds(self) -> String {
        let ([west, south, east, north], [wide, high]) = (self.0, self.spans());
        let wrapped = |lon: f64| if lon.abs() > 180.0 { lon - 360.0_f64.copysign(lon) } else { lon };
        let [west, east] = if wide >= 360.0 { [-180.0, 180.0] } else { [west, east].map(wrapped) };
        let steps = libm::pow(10.0, (3.0 - libm::log10(wide.min(high)).floor()).clamp(1.0, 8.0));
        let [west, south, east, north] =
            [west, south.max(-90.0), east, north.min(90.0)].map(|edge| (edge * steps).round() / steps + 0.0);
        format!("bounds = [{west}, {south}, {east}, {north}]    # west, south, east, north")
    }

    /// Writes a projection and a width that suit it. Data that end at its edges `fill` a rectangle only on a cylinder.
    pub fn set_grid(self, draft: &mut RecipeText, fills: bool) {
        let ([_, south, _, north], [wide, high]) = (self.0, self.spans());
        let (middle, poleward) = (south.midpoint(north), south.abs().max(north.abs()));
        let is_polar = wide > WORLD_DEGREES && (south > POLAR_LATITUDE || north < -POLAR_LATITUDE) && !fills;
        let is_world = wide > WORLD_DEGREES || high > WORLD_LATITUDES;
        let projection = if wide.max(high) <= LOCAL_DEGREES && poleward < 80.0 {
            "mercator"
        } else if is_polar {
            "lambert-azimuthal"
        } else if is_world || fills {
            "miller"
        } else if CONIC_LATITUDES.contains(&middle.abs()) && poleward < 85.0 && south * north > 0.0 {
            "lambert-conic"
        } else {
            "lambert-azimuthal"
        };
        let across = wide * if is_world { 1.0 } else { libm::cos(middle.to_radians()) };
        let width = SIDES[usize::from(is_world && !is_polar)] * (across / high).min(1.0);
        draft.set("grid", format!("projection = \"{projection}\""));
        draft.set("grid", format!("width = {}", ((width / 64.0).round() as u32).max(2) * 64));
    }
}

fn weight(spots: &[Spot]) -> f64 {
    spots.iter().map(|spot| spot.weight).sum()
}

pub(super) fn rows(spots: &[Spot]) -> BTreeSet<usize> {
    spots.iter().map(|spot| spot.row).collect()
}

/// Moves spots east by a turn, so that the widest empty band of longitudes is outside them.
fn unwrap(spots: &mut [Spot]) {
    spots.sort_by(|a, b| a.edges[0].total_cmp(&b.edges[0]));
    let mut reached = View::around(spots).0[2] - 360.0;
    let (mut widest, mut first) = (0.0, 0);
    for (index, spot) in spots.iter().enumerate() {
        if spot.edges[0] - reached > widest {
            (widest, first) = (spot.edges[0] - reached, index);
        }
        reached = reached.max(spot.edges[2]);
    }
    for spot in &mut spots[..first] {
        spot.edges[0] += 360.0;
        spot.edges[2] += 360.0;
    }
}
