//! Coordinates that have lost their decimal mark, as when a spreadsheet took `53,383` for fifty-three thousand.

use std::collections::BTreeSet;

use marchland_geo::{Point, box_around};

/// A reading lies in a source's area if a sound point is within about so many degrees.
const REACH_DEGREES: i32 = 2;

pub(crate) fn is_on_globe([lon, lat]: Point) -> bool {
    lat.abs() <= 90.0 && (-180.0..=360.0).contains(&lon)
}

/// What a table's point stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    AsGiven,
    Restored(Point),
    Unknown,
}

/// Where the points of a source lie that have plainly kept their marks.
pub(crate) struct Area {
    /// The whole degrees that hold one.
    cells: BTreeSet<[i32; 2]>,
    bounds: [f64; 4],
}

impl Area {
    /// None if every point is on the globe, since nothing then shows that the source has lost any mark.
    pub fn of_damaged(points: &[Option<Point>]) -> Option<Self> {
        let points = || points.iter().flatten().copied();
        let sound = || points().filter(|&point| is_on_globe(point) && !point.into_iter().any(is_whole));
        let is_damaged = !points().all(is_on_globe);
        is_damaged.then(|| Self { cells: sound().map(cell_of).collect(), bounds: box_around(sound()) })
    }

    pub fn read(&self, point: Point) -> Reading {
        let [west, south, east, north] = self.bounds;
        let [lons, lats] = [readings(point[0], west, east), readings(point[1], south, north)];
        let all = lons.iter().flat_map(|&lon| lats.iter().map(move |&lat| [lon, lat]));
        let plausible: Vec<Point> = all.filter(|&reading| self.holds(reading)).collect();
        match plausible[..] {
            [] if is_on_globe(point) => Reading::AsGiven,
            _ if is_on_globe(point) && self.holds(point) => Reading::AsGiven,
            [only] => Reading::Restored(only),
            _ => Reading::Unknown,
        }
    }

    fn holds(&self, point: Point) -> bool {
        let ([column, row], reach) = (cell_of(point), || -REACH_DEGREES..=REACH_DEGREES);
        is_on_globe(point) && reach().any(|east| reach().any(|up| self.cells.contains(&[column + east, row + up])))
    }
}

fn is_whole(degrees: f64) -> bool {
    degrees.fract() == 0.0
}

fn cell_of(point: Point) -> [i32; 2] {
    point.map(|degrees| degrees.floor() as i32)
}

/// The numbers that could have become this one. One with decimals, or among the sound ones, is itself.
fn readings(degrees: f64, least: f64, most: f64) -> Vec<f64> {
    if !is_whole(degrees) || (least..=most).contains(&degrees) {
        return vec![degrees];
    }
    let digits = format!("{:.0}", degrees.abs()).len() as i32;
    // `0,117` loses its zero with its comma.
    let below_one = (digits <= 3).then_some(3);
    (0..digits).chain(below_one).map(|decimals| degrees / libm::pow(10.0, decimals.into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(point: Point) -> Reading {
        let towns = [[-1.5, 52.4], [0.1, 51.5], [3.1, 50.6], [11.6, 52.1], [39.2, 51.7], [-9.1, 38.7], [20.5, 64.7]];
        let points: Vec<_> = towns.into_iter().chain([[-1467.0, 53383.0]]).map(Some).collect();
        Area::of_damaged(&points).unwrap().read(point)
    }

    #[test]
    fn the_only_reading_in_the_area_is_taken() {
        assert_eq!(read([-1467.0, 53383.0]), Reading::Restored([-1.467, 53.383]));
        assert_eq!(read([13.0, 50579.0]), Reading::Restored([13.0, 50.579]));
        assert_eq!(read([-1.5, 524029998779297.0]), Reading::Restored([-1.5, 52.4029998779297]));
    }

    #[test]
    fn two_readings_or_none_leave_the_place_unknown() {
        assert_eq!(read([39083.0, 50.5]), Reading::Unknown);
        assert_eq!(read([20.5, 12345.0]), Reading::Unknown);
        // On the globe, but in Siberia: 0.117, 1.17 and 11.7 are all likelier.
        assert_eq!(read([117.0, 52.2]), Reading::Unknown);
    }

    #[test]
    fn a_lonely_town_at_a_whole_degree_stays() {
        assert_eq!(read([31.0, 50.5]), Reading::AsGiven);
        assert_eq!(read([-22.0, 64.15]), Reading::AsGiven);
    }

    #[test]
    fn a_source_that_lies_on_the_globe_is_not_doubted() {
        assert!(Area::of_damaged(&[Some([117.0, 52.2]), Some([0.1, 51.5]), None]).is_none());
    }
}
