//! What is drawn over the ink: roads, ports, towns and capitals, and on a small board its links and names.
//!
//! How much is shown follows the width of a mean location, so that a world is not buried under its roads.

use std::ops::Range;

use marchland_geo::{Grid, Point, parallel};
use marchland_package::{Edge, EdgeKind, Location, Map, Road};
use marchland_recipe::tables::PreviewSettings;
use marchland_render::{Blend, Rgb, mix};
use rustc_hash::FxHashMap;

use super::lettering::Letterer;
use super::pen::{self, Spot, Stroke};
use crate::cut::Board;
use crate::digest::Digest;

/// The width of a mean location, in pixels of the canvas, from which each size of road is shown, towns and ports, and names.
const ROADS_FROM: [f32; 3] = [18.0, 12.0, 0.0];
const TOWNS_FROM: f32 = 18.0;
const NAMES_FROM: f32 = 36.0;
/// The width of each size of road, in nibs.
const ROAD_WIDTHS: [f32; 3] = [0.6, 1.0, 1.5];
const ROAD_OPACITY: f32 = 0.8;
const CASING_OPACITY: f32 = 0.4;
const WHITE: Rgb = [255; 3];

/// Some colour on one pixel.
#[derive(Debug, Clone, Copy, Hash)]
pub(super) struct Dab {
    pub x: u32,
    colour: Rgb,
    cover: u8,
}

impl Dab {
    pub fn over(self, base: Blend) -> Blend {
        mix(base, self.colour.map(f32::from), f32::from(self.cover) / 255.0)
    }
}

pub(super) struct Overlay<'a> {
    canvas: &'a Grid,
    /// By row, in the order in which they are laid.
    rows: Vec<Vec<Dab>>,
}

impl<'a> Overlay<'a> {
    pub fn blank(canvas: &'a Grid) -> Self {
        Self { canvas, rows: vec![Vec::new(); canvas.height as usize] }
    }

    pub fn new(
        map: &Map,
        roads: &[Road],
        board: &Board,
        canvas: &'a Grid,
        is_political: bool,
        settings: &PreviewSettings,
    ) -> Self {
        let passable: Vec<&Location> = map.locations.iter().filter(|location| location.is_passable()).collect();
        let pixels =
            |it: &Location| canvas.pixel_at(it.point()).map_or(0.0, |pixel| it.area_km2 / canvas.pixel_km2(pixel));
        let mean = passable.iter().map(|it| pixels(it)).sum::<f64>() / passable.len().max(1) as f64;
        // In steps, so that an edit leaves the rest of the picture as it was.
        let width = crate::tally::in_steps(mean.sqrt(), 2.0) as f32;
        let mut artist =
            Artist { overlay: Self::blank(canvas), map, settings, width, nib: (width / 20.0).clamp(0.55, 1.5) };

        artist.roads(roads, &board.grid, is_political && width >= TOWNS_FROM);
        let is_small_board = passable.len() <= *settings.named as usize;
        if is_small_board {
            artist.crossings();
        }
        if width >= TOWNS_FROM {
            artist.towns(&passable);
        }
        let has_no_countries = || passable.iter().all(|location| location.country.is_empty());
        let capitals = if is_political { artist.capitals() } else { Vec::new() };
        if is_small_board && width >= NAMES_FROM {
            artist.names(&passable, &capitals, pixels);
        } else if (map.manifest.is_political || is_political && has_no_countries())
            && map.factions.len() <= *settings.named as usize
        {
            artist.faction_names(&passable, &capitals, pixels);
        }
        artist.overlay
    }

    pub fn row(&self, y: u32) -> &[Dab] {
        &self.rows[y as usize]
    }

    pub fn digest(&self, rows: Range<u32>) -> Digest {
        Digest::of(&self.rows[rows.start as usize..rows.end as usize])
    }

    fn lay(&mut self, stroke: &Stroke, colour: Rgb, opacity: f32) {
        for &([x, y], cover) in stroke {
            if let Some([x, y]) = self.canvas.pixel(x.into(), y.into()) {
                self.rows[y as usize].push(Dab { x, colour, cover: (255.0 * cover * opacity) as u8 });
            }
        }
    }
}

struct Artist<'a, 'c> {
    overlay: Overlay<'c>,
    map: &'a Map,
    settings: &'a PreviewSettings,
    /// Of a mean location, and of a plain line.
    width: f32,
    nib: f32,
}

impl Artist<'_, '_> {
    fn spot(&self, point: Point) -> Spot {
        self.overlay.canvas.to_image(point).map(|axis| axis as f32)
    }

    fn ringed_dot(&mut self, at: Spot, radius: f32, fill: Rgb, ring: Rgb) {
        self.overlay.lay(&pen::dot(at, radius + 0.8 * self.nib.max(0.9)), ring, 0.9);
        self.overlay.lay(&pen::dot(at, radius), fill, 1.0);
    }

    /// A pale casing lets them show on a faction of any colour.
    fn roads(&mut self, roads: &[Road], grid: &Grid, is_cased: bool) {
        let scale = [0, 1].map(|axis| self.overlay.canvas.size()[axis] as f32 / grid.size()[axis] as f32);
        let class = |road: &Road| usize::from(road.size.clamp(1, 3)) - 1;
        let shown: Vec<&Road> = roads.iter().filter(|road| self.width >= ROADS_FROM[class(road)]).collect();
        let strokes = parallel::each(&shown, |road| {
            let points: Vec<Spot> =
                road.points.iter().map(|point| [point[0] * scale[0], point[1] * scale[1]]).collect();
            let width = self.nib * ROAD_WIDTHS[class(road)];
            (pen::line(&points, width), if is_cased { pen::line(&points, width + 2.0) } else { Stroke::new() })
        });
        for (_, casing) in &strokes {
            self.overlay.lay(casing, self.settings.paper.0, CASING_OPACITY);
        }
        for (line, _) in &strokes {
            self.overlay.lay(line, self.settings.roads.0, ROAD_OPACITY);
        }
    }

    /// The links over water.
    fn crossings(&mut self) {
        let (map, ink) = (self.map, self.settings.borders.0);
        let point = |id: u32| map.locations[id as usize - 1].point();
        let is_link = |edge: &&Edge| matches!(edge.kind, EdgeKind::Strait | EdgeKind::Route);
        for edge in map.edges.iter().filter(is_link) {
            let ends = [edge.a, edge.b].map(point);
            let [mut from, mut to] = edge.shores().unwrap_or(ends).map(|point| self.spot(point));
            // The ends lie a little inland, or a narrow strait would not show.
            for (spot, end) in [&mut from, &mut to].into_iter().zip(ends) {
                let inland = self.beside(self.spot(end), *spot);
                *spot = pen::between(*spot, inland, (5.0 * self.nib / pen::distance(*spot, inland).max(1e-3)).min(1.0));
            }
            let dashes = pen::dashes(from, self.beside(to, from), 1.4 * self.nib);
            self.overlay.lay(&pen::widened(&dashes, 0.8), WHITE, 0.55);
            self.overlay.lay(&dashes, ink, 0.9);
            for end in [from, to] {
                self.ringed_dot(end, 1.5 * self.nib, WHITE, ink);
            }
        }
    }

    /// A spot, on the same side of the seam as another.
    fn beside(&self, [x, y]: Spot, other: Spot) -> Spot {
        let (canvas, width) = (self.overlay.canvas, self.overlay.canvas.width as f32);
        [if canvas.wraps { x - ((x - other[0]) / width).round() * width } else { x }, y]
    }

    fn towns(&mut self, passable: &[&Location]) {
        let (ink, sea) = (self.settings.borders.0, self.settings.deeps.0);
        for harbour in passable.iter().filter_map(|location| location.harbour()) {
            self.ringed_dot(self.spot(harbour), 1.8 * self.nib, sea, WHITE);
        }
        let mut people: Vec<u64> = passable.iter().filter_map(|location| location.town_population).collect();
        people.sort_unstable();
        let median = crate::tally::in_steps(people.get(people.len() / 2).map_or(1.0, |&it| it as f64), 1.0);
        for (location, people) in passable.iter().filter_map(|it| Some((it, it.town_population? as f64))) {
            let size = libm::pow(people / median, 0.2).min(2.0) as f32;
            if size >= 1.0 {
                self.ringed_dot(self.spot(location.point()), size * self.nib, self.settings.paper.0, ink);
            }
        }
    }

    /// Returns where they are, and their radius.
    fn capitals(&mut self) -> Vec<(Spot, f32)> {
        let colours: FxHashMap<&str, Rgb> =
            self.map.factions.iter().filter_map(|it| Some((&*it.capital, it.rgb()?))).collect();
        let (radius, mut marks) = ((self.width / 6.0).clamp(1.6, 8.0), Vec::new());
        for (location, &colour) in self.map.locations.iter().filter_map(|it| Some((it, colours.get(&*it.key)?))) {
            let at = self.spot(location.point());
            self.ringed_dot(at, radius, WHITE, self.settings.borders.0);
            self.overlay.lay(&pen::dot(at, 0.7 * radius), colour.map(|it| (0.85 * f32::from(it)) as u8), 1.0);
            marks.push((at, radius + 1.0));
        }
        marks
    }

    fn names(&mut self, passable: &[&Location], capitals: &[(Spot, f32)], pixels: impl Fn(&Location) -> f64) {
        let usual = (self.width / 5.0).clamp(12.0, 30.0);
        let size = |location: &Location| usual * (pixels(location).sqrt() as f32 / self.width).sqrt().clamp(0.8, 1.15);
        self.letter(passable.iter().map(|it| (it.name.as_str(), self.spot(it.point()), size(it))).collect(), capitals);
    }

    /// Each is written at its location that is nearest to its middle, and the larger the more land it has.
    fn faction_names(&mut self, passable: &[&Location], capitals: &[(Spot, f32)], pixels: impl Fn(&Location) -> f64) {
        let mut labels = Vec::new();
        for faction in &self.map.factions {
            let held: Vec<&Location> = passable.iter().copied().filter(|it| it.faction == faction.key).collect();
            let spots: Vec<Spot> = held.iter().map(|location| self.spot(location.point())).collect();
            let middle = [0, 1].map(|axis| spots.iter().map(|spot| spot[axis]).sum::<f32>() / spots.len() as f32);
            let at = spots.iter().min_by(|a, b| pen::distance(**a, middle).total_cmp(&pen::distance(**b, middle)));
            let width = held.iter().map(|location| pixels(location)).sum::<f64>().sqrt();
            let size = (crate::tally::in_steps(width, 2.0) as f32 / 4.0).clamp(20.0, 56.0);
            labels.extend(at.map(|&at| (faction.short_name.as_str(), at, size)));
        }
        self.letter(labels, capitals);
    }

    /// Writes some texts, each at a spot and of a size. The smallest have the least room, and so choose first.
    fn letter(&mut self, mut labels: Vec<(&str, Spot, f32)>, marks: &[(Spot, f32)]) {
        let mut letterer = Letterer::new(self.overlay.canvas.size());
        for &(at, radius) in marks {
            letterer.avoid(at, radius);
        }
        labels.sort_by(|a, b| a.2.total_cmp(&b.2));
        for (text, at, size) in labels {
            let letters = letterer.write(text, at, size.round());
            self.overlay.lay(&pen::widened(&letters, (size / 12.0).min(2.5)), self.settings.paper.0, 0.75);
            self.overlay.lay(&letters, self.settings.borders.0, 1.0);
        }
    }
}
