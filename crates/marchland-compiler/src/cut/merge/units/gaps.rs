//! Closing the gaps between neighbours, while lakes and straits stay.
//!
//! A *channel* is water with two different units close by on opposite sides. One that is narrow and long enough goes to
//! the larger of them, so that the border follows the smaller one's outline, as it does where they overlap. Then the
//! *pockets* are filled: what is left where channels bend or meet.

use std::collections::BTreeSet;

use marchland_geo::{Contact, Grid, Pieces, Row, Runs, contacts};

use super::list::{UnitList, first_few};
use super::overlaps::Overlaps;
use super::tolerance::Tolerance;

/// A row or column crosses a gap in at most this many times its mean width: at its widest, and on a slant.
const CROSSING_PER_WIDTH: f64 = 3.0;
/// A sliver is this many times as long as it is wide.
const SLENDER: f64 = 20.0;
/// No more than this share of a channel's outline is open water. With more, it is the corner of a bay.
const MOST_MOUTH: f64 = 0.25;
/// A hole of so few cells, in a file that has gaps, is the tip of one.
const PINHOLE_CELLS: u64 = 4;
/// A gap of fewer cells across than this is closed without a word.
const NOTABLE_CELLS: f64 = 1.5;

/// Fills the gaps of one cell between two units, which a slip of the pen leaves when it falls on the cells' centres.
pub(super) fn close_hairlines(units: &Runs<u32>) -> Runs<u32> {
    let height = units.size()[1];
    Runs::from_fn(units.size(), |y| {
        let mut row: Row<u32> = units.row(y).clone();
        let runs: Vec<_> = units.row(y).iter().collect();
        for three in runs.windows(3) {
            let (left, (xs, unit), right) = (three[0].1, &three[1], three[2].1);
            if *unit == 0 && xs.len() == 1 && left != right {
                row.paint(xs.clone(), left);
            }
        }
        let around = units.row(y.saturating_sub(1)).zip(units.row((y + 1).min(height - 1)));
        for (xs, above, _) in around.filter(|&(_, above, below)| above != below && above != 0 && below != 0) {
            for (xs, _) in units.row(y).within(xs).filter(|&(_, unit)| unit == 0) {
                row.paint(xs, above);
            }
        }
        row
    })
}

/// `gap_km` is the recipe's limit, if it has one.
pub(super) fn close(
    drawn: &Runs<u32>,
    overlaps: &Overlaps,
    list: &UnitList,
    grid: &Grid,
    gap_km: Option<f64>,
    warnings: &mut Vec<String>,
) -> Runs<u32> {
    let units = close_hairlines(drawn);
    if gap_km == Some(0.0) {
        return units;
    }
    let borders: Vec<Contact> = contacts(&units, grid).into_iter().filter(|contact| contact.a != 0).collect();
    let tolerance = gap_km.map_or_else(|| Tolerance::measure(&borders, overlaps, list, grid), Tolerance::given);
    let mut closer = Closer { list, grid, tolerance, notable: BTreeSet::new() };
    let filled = closer.fill_channels(&units, &borders);
    let filled = closer.fill_pockets(drawn, &filled);

    if !closer.notable.is_empty() {
        let first = first_few(closer.notable.iter().map(|&[a, b]| format!("{} and {}", list.label(a), list.label(b))));
        warnings.push(format!(
            "borders with gaps, which were closed: {}, first between {first}; `merge.gap_km = 0` leaves them open",
            closer.notable.len()
        ));
    }
    filled
}

/// A short way over water from one unit to another. The lesser of two is the shorter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    /// The logarithm of its length, coarse so that the cells of a row agree.
    magnitude: i32,
    channel: Channel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Channel {
    /// Too wide for any gap but a sliver. It is judged apart, so that a lake is not closed with the gaps that run into it.
    is_wide: bool,
    /// The lesser first.
    banks: [u32; 2],
}

/// A piece of water, measured.
#[derive(Debug, Clone, Default)]
struct Water {
    km2: f64,
    outline_km: f64,
    /// The units beside it and the length of each shore. Unit 0 is a gap that has been filled.
    shores: Vec<(u32, f64)>,
    /// The pieces of water beside it, likewise.
    mouths: Vec<(usize, f64)>,
}

impl Water {
    fn width_km(&self) -> f64 {
        2.0 * self.km2 / self.outline_km
    }

    fn is_slender(&self) -> bool {
        self.outline_km / 2.0 >= SLENDER * self.width_km()
    }
}

struct Closer<'a> {
    list: &'a UnitList<'a>,
    grid: &'a Grid,
    tolerance: Tolerance,
    /// The pairs of units between which a gap worth telling of was closed.
    notable: BTreeSet<[u32; 2]>,
}

impl Closer<'_> {
    fn fill_channels(&mut self, units: &Runs<u32>, borders: &[Contact]) -> Runs<u32> {
        let shorter = |a: Option<Crossing>, b: Option<Crossing>| a.into_iter().chain(b).min().map(|it| it.channel);
        let channels = Pieces::of(&self.along_rows(units).zip(&self.along_columns(units), shorter), self.grid);
        let waters = self.measure(&units.map(|unit| (unit != 0).then_some(unit)), &channels);
        let sizes: Vec<f64> = [0.0].into_iter().chain(self.list.numbers().map(|unit| self.list.size(unit))).collect();

        let mut heirs = vec![0; waters.len()];
        for (number, (piece, water)) in channels.list.iter().zip(&waters).enumerate() {
            let Some(Channel { is_wide, banks: [a, b] }) = piece.value else { continue };
            let open = water.mouths.iter().filter(|&&(other, _)| channels.list[other].value.is_none());
            let is_bay = open.map(|mouth| mouth.1).sum::<f64>() > MOST_MOUTH * water.outline_km;
            // The two sides of a strait never touch, but those of a simplified border do.
            let do_touch = borders.binary_search_by_key(&(a, b), |border| (border.a, border.b)).is_ok();
            let Tolerance { gap_km, sliver_km, is_loose, .. } = self.tolerance;
            let is_gap = match (do_touch, is_wide) {
                (true, false) => is_loose || water.is_slender(),
                (true, true) => water.is_slender() && water.width_km() <= sliver_km,
                (false, false) => (is_loose || water.is_slender()) && water.width_km() <= gap_km,
                (false, true) => false,
            };
            if is_gap && !is_bay {
                heirs[number] = if sizes[a as usize] > sizes[b as usize] { a } else { b };
                self.note([a, b], water, piece.first);
            }
        }
        units.zip(&channels.painted(&heirs), u32::max)
    }

    fn fill_pockets(&mut self, units: &Runs<u32>, filled: &Runs<u32>) -> Runs<u32> {
        let pockets = Pieces::of(&filled.map(|unit| unit == 0), self.grid);
        let waters = self.measure(&units.zip(filled, |unit, now| (now != 0).then_some(unit)), &pockets);
        let mut heirs = vec![0; waters.len()];
        for (number, (piece, water)) in pockets.list.iter().zip(&waters).enumerate() {
            let mut shores: Vec<(u32, f64)> = water.shores.iter().copied().filter(|shore| shore.0 != 0).collect();
            let is_remnant = shores.len() < water.shores.len();
            // A hole in one unit is a lake that its source has drawn.
            let is_slip = shores.len() > 1 || self.tolerance.is_loose && piece.pixels <= PINHOLE_CELLS;
            if !piece.value || water.width_km() > self.tolerance.pocket_km || !(is_remnant || is_slip) {
                continue;
            }
            shores.sort_by(|a, b| b.1.total_cmp(&a.1));
            let beside = || self.grid.sides(piece.first).map(|cell| filled.get(cell)).max().unwrap_or(0);
            heirs[number] = shores.first().map_or_else(beside, |shore| shore.0);
            if let [(a, _), (b, _), ..] = shores[..] {
                self.note([a.min(b), a.max(b)], water, piece.first);
            }
        }
        filled.zip(&pockets.painted(&heirs), u32::max)
    }

    fn note(&mut self, banks: [u32; 2], water: &Water, cell: [u32; 2]) {
        let [wide, high] = self.grid.pixel_km(cell);
        if water.width_km() >= NOTABLE_CELLS * wide.min(high) {
            self.notable.insert(banks);
        }
    }

    /// Each of `pieces`, as far as it lies where `land` has none.
    fn measure<T>(&self, land: &Runs<Option<u32>>, pieces: &Pieces<T>) -> Vec<Water> {
        let first = self.list.count() as u32;
        let labels = land.zip(&pieces.image, |unit, piece| unit.unwrap_or(first + piece));
        let mut waters: Vec<Water> = pieces.list.iter().map(|it| Water { km2: it.km2, ..Water::default() }).collect();
        for Contact { a, b, km } in contacts(&labels, self.grid) {
            for (own, other) in [(a, b), (b, a)] {
                let Some(own) = own.checked_sub(first) else { continue };
                let water = &mut waters[own as usize];
                water.outline_km += km;
                match other.checked_sub(first) {
                    Some(piece) => water.mouths.push((piece as usize, km)),
                    None => water.shores.push((other, km)),
                }
            }
        }
        waters
    }

    fn crossing(&self, from: u32, to: u32, km: f64) -> Option<Crossing> {
        let is_short = km <= CROSSING_PER_WIDTH * self.tolerance.sliver_km;
        if !is_short || from == to || from == 0 || self.list.is_embedded(from) && self.list.is_embedded(to) {
            return None;
        }
        let is_wide = km > CROSSING_PER_WIDTH * self.tolerance.gap_km;
        Some(Crossing { magnitude: libm::ilogb(km), channel: Channel { is_wide, banks: [from.min(to), from.max(to)] } })
    }

    fn along_rows(&self, units: &Runs<u32>) -> Runs<Option<Crossing>> {
        Runs::from_fn(units.size(), |y| {
            let runs: Vec<_> = units.row(y).iter().collect();
            let mut row = Row::default();
            for three in runs.windows(3).filter(|three| three[1].1 == 0) {
                let xs = &three[1].0;
                let km = xs.len() as f64 * self.grid.pixel_km([xs.start, y])[0];
                row.push(xs.start, None);
                row.push(xs.end, self.crossing(three[0].1, three[2].1, km));
            }
            row.push(self.grid.width, None);
            row
        })
    }

    fn along_columns(&self, units: &Runs<u32>) -> Runs<Option<Crossing>> {
        // For each column: the unit that it last left, and the row at which it did.
        let mut shores = vec![[0_u32; 2]; self.grid.width as usize];
        let mut spans = Vec::new();
        for y in 1..self.grid.height {
            for (xs, above, below) in units.row(y - 1).zip(units.row(y)) {
                let columns = &mut shores[xs.start as usize..xs.end as usize];
                if above != 0 && below == 0 {
                    columns.fill([above, y]);
                } else if above == 0 && below != 0 {
                    let mut x = xs.start;
                    for alike in columns.chunk_by(|a, b| a == b) {
                        let ([unit, top], end) = (alike[0], x + alike.len() as u32);
                        let km = f64::from(y - top) * self.grid.pixel_km([x, y])[1];
                        if let Some(crossing) = self.crossing(unit, below, km) {
                            spans.extend((top..y).map(|row| (row, x..end, Some(crossing))));
                        }
                        x = end;
                    }
                }
            }
        }
        Runs::from_spans(units.size(), None, spans)
    }
}
