//! Which named expanses each location lies in, judged by its middle.

use std::sync::Arc;

use marchland_geo::{Point, box_around, parallel};
use marchland_recipe::Result;

use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::measure::Measures;
use crate::sources::{Expanse, Gazetteer, Polygon};

/// The seas and then the lakes.
pub(super) fn waters(gazetteer: &Gazetteer) -> Vec<&Expanse> {
    gazetteer.seas.iter().chain(&gazetteer.lakes).collect()
}

/// For land, numbers of the gazetteer's features; for water, of its [`waters`].
pub(crate) fn find_expanses(
    board: &Board,
    measures: &ByLocation<Arc<Measures>>,
    gazetteer: &Gazetteer,
) -> Result<ByLocation<Vec<u32>>> {
    let mut found = measures.filled(Vec::new());
    for (is_land, expanses) in [(true, gazetteer.features.iter().collect()), (false, waters(gazetteer))] {
        let is_wanted = |&id: &LocationId| board.plot(id).is_land() == is_land;
        let ids: Vec<LocationId> = measures.ids().filter(is_wanted).collect();
        let mut points = parallel::each(&ids, |&id| (id, board.grid.point_under(measures[id].centre)));
        points.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
        let expanses: &[&Expanse] = if points.is_empty() { &[] } else { &expanses };
        for (number, members) in (0..).zip(parallel::each(expanses, |expanse| inside(expanse, &points))) {
            for id in members {
                found[id].push(number);
            }
        }
    }
    Ok(found)
}

/// Those of some points, sorted by longitude, that lie in an expanse.
fn inside(expanse: &Expanse, points: &[(LocationId, Point)]) -> Vec<LocationId> {
    let mut members: Vec<LocationId> = expanse.polygons.iter().flat_map(|it| in_polygon(it, points)).collect();
    members.sort_unstable();
    members.dedup();
    members
}

fn in_polygon(polygon: &Polygon, points: &[(LocationId, Point)]) -> Vec<LocationId> {
    let [west, south, east, north] = box_around(polygon[0].iter().copied());
    let first = points.partition_point(|(_, point)| point[0] < west);
    let in_columns = points[first..].iter().take_while(|(_, point)| point[0] <= east);
    let mut near: Vec<_> = in_columns.filter(|(_, point)| (south..=north).contains(&point[1])).collect();
    if near.is_empty() {
        return Vec::new();
    }
    near.sort_by(|a, b| a.1[1].total_cmp(&b.1[1]));
    // Each edge flips the points to the west of it.
    let mut is_inside = vec![false; near.len()];
    for edge in polygon.iter().flat_map(|ring| ring.windows(2)) {
        let ([x0, y0], [x1, y1]) = (edge[0], edge[1]);
        let first = near.partition_point(|(_, point)| point[1] < y0.min(y1));
        for (index, (_, [x, y])) in near.iter().enumerate().skip(first).take_while(|(_, it)| it.1[1] < y0.max(y1)) {
            is_inside[index] ^= *x < x0 + (y - y0) / (y1 - y0) * (x1 - x0);
        }
    }
    near.iter().zip(is_inside).filter(|(_, is_inside)| *is_inside).map(|(near, _)| near.0).collect()
}
