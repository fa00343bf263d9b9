//! How wide a gap between two units can be and still be a slip, judged from the file itself.
//!
//! Where each side of a border was simplified by itself, the sides overlap as often and as widely as they part. So the
//! overlaps measure the gaps. A file whose borders agree has none, and its narrow waters are taken to be real.

use marchland_geo::parallel;
use marchland_geo::{Contact, Grid};

use super::list::UnitList;
use super::overlaps::Overlaps;

/// The widest gaps are about this many times as wide as the overlap along a typical border is on average.
const GAP_PER_OVERLAP: f64 = 10.0;
/// Where three gaps meet, they are this many times as wide.
const POCKET_PER_GAP: f64 = 2.0;
/// However wide the overlaps, a gap is at most this share of a typical unit's width.
const MOST_OF_UNIT: f64 = 0.04;
/// A lone sliver is at most this share of a typical unit's width, and of the length of a typical edge.
const SLIVER_OF_UNIT: f64 = 0.01;
const SLIVER_OF_EDGE: f64 = 0.1;
/// No map means a narrower strait than this. On a flat grid, it is a pixel.
const HAIRLINE_KM: f64 = 0.1;

/// Mean widths, in kilometres.
pub(super) struct Tolerance {
    /// Of a gap of any shape.
    pub gap_km: f64,
    /// Of a long, thin one between units that touch elsewhere.
    pub sliver_km: f64,
    /// Of one that is enclosed.
    pub pocket_km: f64,
    /// Whether gaps are to be expected, so that a short one counts too.
    pub is_loose: bool,
}

impl Tolerance {
    pub fn given(km: f64) -> Self {
        Self { gap_km: km, sliver_km: km, pocket_km: km, is_loose: true }
    }

    pub fn measure(borders: &[Contact], overlaps: &Overlaps, list: &UnitList, grid: &Grid) -> Self {
        let units: Vec<u32> =
            list.numbers().filter(|&unit| overlaps.is_distinct(unit) && !list.is_embedded(unit)).collect();
        let unit_km = median(units.iter().map(|&unit| overlaps.km2(unit).sqrt()).collect());
        let edge_km = median(parallel::each(&units, |&unit| mean_edge_km(unit, list, grid)));
        let own = borders.iter().filter(|it| !list.is_embedded(it.a) && list.layer(it.a) == list.layer(it.b));
        let overlap_km = median(own.map(|border| overlaps.contested_km2(border.a, border.b) / border.km).collect());

        let sliver_km = (SLIVER_OF_UNIT * unit_km).min(SLIVER_OF_EDGE * edge_km);
        let hairline_km = grid.km_per_unit().unwrap_or(HAIRLINE_KM.min(sliver_km)).min(MOST_OF_UNIT * unit_km);
        let limited = |km: f64| km.min(MOST_OF_UNIT * unit_km).max(hairline_km);
        let gap_km = limited(GAP_PER_OVERLAP * overlap_km);
        let pocket_km = limited(POCKET_PER_GAP * GAP_PER_OVERLAP * overlap_km);
        Self { gap_km, sliver_km: sliver_km.max(gap_km), pocket_km, is_loose: overlap_km > 0.0 }
    }
}

fn mean_edge_km(unit: u32, list: &UnitList, grid: &Grid) -> f64 {
    let (mut km, mut edges) = (0.0, 0.0_f64);
    for edge in list.unit(unit).polygons.iter().flatten().flat_map(|ring| ring.windows(2)) {
        let [east, north] = grid.offset_km(edge[0], edge[1]);
        km += (east * east + north * north).sqrt();
        edges += 1.0;
    }
    km / edges.max(1.0)
}

/// 0 if there are none.
fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_unstable_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied().unwrap_or(0.0)
}
