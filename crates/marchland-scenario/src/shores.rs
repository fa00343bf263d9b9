//! Where a strait or a sea route leaves one shore and reaches the other.

use marchland_geo::{Grid, Pixel, Point, Runs};
use marchland_tables::{Edge, EdgeKind, Map};

/// Each round brings two pixels nearer, and few shapes need a second.
const MOST_ROUNDS: usize = 8;
/// In pixels.
const CLOSE: u32 = 5;

/// Gives its shores to each strait and route that has none: the points at which its ends come nearest.
pub fn complete(map: &mut Map, image: &Runs<u32>, grid: &Grid) {
    let is_wanting =
        |edge: &&mut Edge| matches!(edge.kind, EdgeKind::Strait | EdgeKind::Route) && edge.shores().is_none();
    for edge in map.edges.iter_mut().filter(is_wanting) {
        let [a, b] = [edge.a, edge.b].map(|id| map.locations[id as usize - 1].point());
        let pixels = grid.pixel_at(a).and_then(|from| facing(image, grid, from, |id| id == edge.a, |id| id == edge.b));
        edge.set_shores(Some(pixels.map_or([a, b], |pixels| pixels.map(|pixel| short_point(pixel, grid)))));
    }
}

/// A pixel of one's own and one of another's, each of which is the nearest to the other, as found from a start.
pub fn facing(
    image: &Runs<u32>,
    grid: &Grid,
    from: Pixel,
    is_own: impl Fn(u32) -> bool,
    is_other: impl Fn(u32) -> bool,
) -> Option<[Pixel; 2]> {
    // Most are near, and a narrow search is much quicker than a wide one.
    let nearest = |pixel: Pixel, is_wanted: &dyn Fn(u32) -> bool| {
        [2, 48, grid.width.max(grid.height)].into_iter().find_map(|reach| image.nearest(grid, pixel, reach, is_wanted))
    };
    let mut pair = [from; 2];
    for _ in 0..MOST_ROUNDS {
        let other = nearest(pair[0], &is_other)?;
        let next = [nearest(other, &is_own)?, other];
        if std::mem::replace(&mut pair, next) == next {
            break;
        }
    }
    Some(pair)
}

/// A pixel of one's own that shares a side with one of another's, as near as can be to a pair that [`facing`] gave.
/// That pair may have a third location between them.
pub(crate) fn touching(
    image: &Runs<u32>,
    grid: &Grid,
    near @ [from, to]: [Pixel; 2],
    is_own: impl Fn(u32) -> bool,
    is_other: impl Fn(u32) -> bool,
) -> Option<[Pixel; 2]> {
    if grid.sides(from).any(|side| side == to) {
        return Some(near);
    }
    let square =
        |pixel: Pixel| [0, 1].map(|axis| u64::from(pixel[axis].abs_diff(from[axis])).pow(2)).iter().sum::<u64>();
    let with_other = |own: Pixel| Some([own, grid.sides(own).find(|&side| is_other(image.get(side)))?]);
    let nearest = |columns: u32, rows: u32| {
        let around =
            |axis: usize, reach: u32| from[axis].saturating_sub(reach)..grid.size()[axis].min(from[axis] + reach + 1);
        let own_runs = |y: u32| image.row(y).within(around(0, columns)).filter(|run| is_own(run.1));
        let own_pixels = around(1, rows).flat_map(|y| own_runs(y).flat_map(move |run| run.0.map(move |x| [x, y])));
        own_pixels.filter_map(with_other).min_by_key(|pair| square(pair[0]))
    };
    // Most are near, and a narrow search is much quicker than a wide one.
    let close = nearest(CLOSE, CLOSE).filter(|pair| square(pair[0]) <= u64::from(CLOSE * CLOSE));
    close.or_else(|| [16, 128, grid.height].into_iter().find_map(|rows| nearest(grid.width, rows)))
}

/// A point near the middle of a pixel, with few digits.
pub fn short_point(pixel: Pixel, grid: &Grid) -> Point {
    let centre = grid.centre(pixel);
    let rounded =
        |digits: u32| centre.map(|axis| (axis * 10_u32.pow(digits) as f64).round() / 10_u32.pow(digits) as f64 + 0.0);
    let is_near = |point: &Point| {
        let at = grid.to_image(*point);
        [0, 1].iter().all(|&axis| (at[axis] - f64::from(pixel[axis]) - 0.5).abs() < 0.25)
    };
    (1..=6).map(rounded).find(is_near).unwrap_or_else(|| rounded(6))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::{image, sketch};

    #[test]
    fn a_strait_lands_where_its_ends_come_nearest() {
        let mut map = sketch(&[".~."]);
        map.edges.push(Edge::new(1, 3, EdgeKind::Strait));
        complete(&mut map, &image(&[".~."]), &Grid::flat([30, 10], 1.0, false));
        assert_eq!(map.edges[2].shores(), Some([[9.5, 5.5], [20.5, 5.5]]));
        assert_eq!(map.edges[0].shores(), None);
    }

    #[test]
    fn a_shore_is_not_sought_across_a_spit_of_other_land() {
        let rows = [[1, 2, 3], [1, 2, 3], [1, 3, 3]];
        let image = Runs::from_fn([3, 3], |y| rows[y as usize].into_iter().collect());
        let (grid, is_own, is_sea) = (Grid::flat([3, 3], 1.0, false), |id| id == 1, |id| id == 3);
        let near = facing(&image, &grid, [0, 0], is_own, is_sea).unwrap();
        assert_eq!(near, [[0, 0], [2, 0]]);
        assert_eq!(touching(&image, &grid, near, is_own, is_sea), Some([[0, 2], [1, 2]]));
    }
}
