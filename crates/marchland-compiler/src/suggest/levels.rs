//! Choosing one level from a file of several, such as countries, their regions and their districts.

use std::collections::BTreeSet;

use marchland_formats::{Features, Geometry};
use marchland_geo::draw::Window;
use marchland_geo::{Grid, Runs, box_around, contacts};

use super::columns::{self, folded};
use super::draft::few;
use crate::sources::{Polygon, area};

/// The pixels along each side of a sketch.
const SIDE: u32 = 1024;
/// Shapes lie in levels if they cover their ground this many times. One level covers its own at most the second.
const STACKED: f64 = 1.3;
const SINGLE: f64 = 1.15;
/// A level that covers this share of what the widest does is complete.
const COMPLETE_SHARE: f64 = 0.85;
/// A column with more values than this holds no levels.
const MAX_LEVELS: usize = 12;
/// Words in the name of a column of levels.
const LEVEL_WORDS: [&str; 4] = ["level", "levl", "lvl", "rank"];
/// A shape with less than this share of it clear of smaller ones is of a higher level.
const CLEAR_SHARE: f64 = 0.1;
/// A sketch says nothing of a shape with fewer pixels.
const LEAST_PIXELS: f64 = 16.0;

/// What to leave out.
pub(super) struct Skip<'a> {
    pub column: &'a str,
    pub values: Vec<&'a str>,
    pub says: String,
}

/// A file's polygons, drawn small.
pub(super) struct Sketch<'a> {
    features: &'a Features,
    grid: Grid,
    /// By row, in pixels.
    areas: Vec<f64>,
}

pub(super) fn polygons_of(features: &Features, row: usize) -> &[Polygon] {
    match &features.geometries[row] {
        Geometry::Polygons(polygons) => polygons,
        _ => &[],
    }
}

impl<'a> Sketch<'a> {
    pub fn of(features: &'a Features) -> Self {
        let polygons = (0..features.len()).flat_map(|row| polygons_of(features, row));
        let mut grid = Grid::flat([SIDE; 2], 1.0, false);
        grid.bounds = box_around(polygons.flat_map(|polygon| polygon[0].iter().copied()));
        let [west, south, east, north] = grid.bounds;
        let per_unit = grid.pixel_count() as f64 / ((east - west) * (north - south));
        let area_of = |row| polygons_of(features, row).iter().map(|polygon| area(polygon)).sum::<f64>() * per_unit;
        Self { features, grid, areas: (0..features.len()).map(area_of).collect() }
    }

    /// The box around all the shapes.
    pub fn extent(&self) -> [f64; 4] {
        self.grid.bounds
    }

    /// Each pixel's row plus one. Where shapes overlap, the smaller wins.
    fn draw(&self, rows: &[usize]) -> Runs<u32> {
        let mut rows = rows.to_vec();
        rows.sort_by(|&a, &b| self.areas[b].total_cmp(&self.areas[a]));
        let mut polygons = Vec::new();
        for row in rows {
            polygons.extend(polygons_of(self.features, row).iter().map(|polygon| (&polygon[..], row as u32 + 1)));
        }
        Window::of(&self.grid).fill(&polygons, 0)
    }

    /// The share of the box that some rows cover.
    pub fn share(&self, rows: &[usize]) -> f64 {
        let covered: usize = self.draw(rows).iter().filter(|&(_, _, row)| row != 0).map(|(_, xs, _)| xs.len()).sum();
        covered as f64 / self.grid.pixel_count() as f64
    }

    /// How many times over some rows cover their `share` of the box.
    fn depth(&self, rows: &[usize], share: f64) -> f64 {
        rows.iter().map(|&row| self.areas[row]).sum::<f64>()
            / (share * self.grid.pixel_count() as f64).max(LEAST_PIXELS)
    }

    /// How many of some rows touch another.
    pub fn touching(&self, rows: &[usize]) -> usize {
        let borders = contacts(&self.draw(rows), &self.grid).into_iter().filter(|border| border.a != 0);
        borders.flat_map(|border| [border.a, border.b]).collect::<BTreeSet<_>>().len()
    }

    /// What to leave out so that one level is left, if the rows lie in several.
    pub fn one_level(&self, rows: &[usize], names: Option<&'a str>) -> Option<Skip<'a>> {
        let share = self.share(rows);
        if self.depth(rows, share) < STACKED {
            return None;
        }
        let is_of_levels = |column: &str| LEVEL_WORDS.iter().any(|word| folded(column).contains(word));
        let mut candidates: Vec<&str> = self.features.columns().iter().map(String::as_str).collect();
        candidates.sort_by_key(|column| !is_of_levels(column));
        let by_column = |column: &'a str| self.by_column(column, rows, if is_of_levels(column) { 0.0 } else { share });
        candidates.into_iter().find_map(by_column).or_else(|| self.by_name(names?, rows))
    }

    /// The finest level that is complete, and covers about `share` of the box at least.
    fn by_column(&self, column: &'a str, rows: &[usize], share: f64) -> Option<Skip<'a>> {
        let values = columns::distinct(self.features, column);
        if !(2..=MAX_LEVELS).contains(&values.len()) {
            return None;
        }
        let cells = self.features.texts(column).ok()?;
        let mut levels = Vec::new();
        for &value in &values {
            let own: Vec<usize> = rows.iter().copied().filter(|&row| cells[row] == value).collect();
            let covered = self.share(&own);
            if self.depth(&own, covered) <= SINGLE {
                levels.push((value, own.len(), covered));
            }
        }
        let widest = levels.iter().map(|&(_, _, covered)| covered).fold(share, f64::max);
        levels.retain(|&(_, _, covered)| covered >= COMPLETE_SHARE * widest);
        let (chosen, count, _) = levels.into_iter().max_by_key(|&(_, count, _)| count)?;
        let says = format!(
            "It has several levels of units, one on another. Only the {count} with `{column}` {chosen} are kept, \
             as the finest level that covers the map."
        );
        Some(Skip { column, values: values.into_iter().filter(|&value| value != chosen).collect(), says })
    }

    /// The shapes that smaller ones cover, by their names.
    fn by_name(&self, column: &'a str, rows: &[usize]) -> Option<Skip<'a>> {
        let names = self.features.texts(column).ok()?;
        let mut clear = vec![0.0; self.areas.len() + 1];
        for (_, xs, number) in self.draw(rows).iter() {
            clear[number as usize] += xs.len() as f64;
        }
        let is_covered =
            |row: &usize| self.areas[*row] >= LEAST_PIXELS && clear[row + 1] < CLEAR_SHARE * self.areas[*row];
        let (covered, kept): (Vec<usize>, Vec<usize>) = rows.iter().partition(|row| is_covered(row));
        let kept: BTreeSet<&str> = kept.into_iter().map(|row| names[row]).collect();
        let values: BTreeSet<&str> =
            covered.into_iter().map(|row| names[row]).filter(|name| !kept.contains(name)).collect();
        let says =
            format!("It has several levels of units. Smaller ones cover {}, so those are left out.", few(&values));
        (!values.is_empty()).then(|| Skip { column, values: values.into_iter().collect(), says })
    }
}
