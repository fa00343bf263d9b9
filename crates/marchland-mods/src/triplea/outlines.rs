//! The three files of points: each territory's polygons, its centre, and the places for its units.

use marchland_geo::{Grid, Piece, Pieces, Pixel, Runs, parallel};

use super::{Territories, UNIT_PIXELS};
use crate::draft::Draft;
use crate::text::joined;
use crate::world::World;

/// How many places from its centre a territory's units may stand, each way.
const REACH: i32 = 3;
const MOST_PLACES: usize = 12;

pub(super) fn write(board: &Territories, draft: &mut Draft) {
    let world = board.world;
    // A polygon cannot cross the seam.
    let pieces = Pieces::of(&world.image, &Grid::flat(world.grid.size(), 1.0, false));
    let outline = |piece: &Piece<u32>| format!(" < {} >", points(trace(&pieces.image, piece.first)));
    let outlines: Vec<String> = parallel::each(&pieces.list, outline);
    let mut polygons = vec![String::new(); world.provinces.len()];
    for (piece, outline) in pieces.list.iter().zip(outlines) {
        polygons[piece.value as usize] += &outline;
    }

    let mut add = |file: &str, after_name: &dyn Fn(usize) -> String| {
        let line = |(index, name): (usize, &String)| format!("{name} {}\n", after_name(index));
        draft.add(format!("map/{file}"), board.names.iter().enumerate().map(line).collect::<String>());
    };
    add("polygons.txt", &|index| polygons[index].clone());
    add("centers.txt", &|index| points(vec![world.provinces[index].middle]));
    add("place.txt", &|index| points(places(world, index)));
}

fn points(points: Vec<Pixel>) -> String {
    joined(points.into_iter().map(|[x, y]| format!("({x},{y})")), " ")
}

/// The corners of a piece's outer edge, clockwise from the top left of its first pixel.
fn trace(pieces: &Runs<u32>, first: Pixel) -> Vec<Pixel> {
    let (piece, [width, height]) = (pieces.get(first), pieces.size().map(i64::from));
    let is_inside = |x: i64, y: i64| {
        (0..width).contains(&x) && (0..height).contains(&y) && pieces.get([x as u32, y as u32]) == piece
    };
    let mut corners = vec![first];
    let [mut x, mut y] = first.map(i64::from);
    let (mut dx, mut dy) = (1, 0);
    loop {
        (x, y) = (x + dx, y + dy);
        if [x as u32, y as u32] == first {
            return corners;
        }
        // The piece is on the right. These are the two pixels ahead of the corner.
        let right = is_inside(x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
        let left = is_inside(x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
        (dx, dy) = match (right, left) {
            (true, false) => continue,
            (true, true) => (dy, -dx),
            (false, _) => (-dy, dx),
        };
        corners.push([x as u32, y as u32]);
    }
}

/// The top left corners of squares whose middles are in a territory, from its centre outward.
fn places(world: &World, index: usize) -> Vec<Pixel> {
    let side = UNIT_PIXELS / 2;
    let mut steps: Vec<_> = (-REACH..=REACH).flat_map(|dy| (-REACH..=REACH).map(move |dx| (dx, dy))).collect();
    steps.sort_by_key(|(dx, dy)| dx * dx + dy * dy);
    let centre = world.provinces[index].middle;
    let middles = steps.into_iter().filter_map(|(dx, dy)| world.grid.step(centre, dx * side as i32, dy * side as i32));
    let inside = middles.filter(|&middle| world.image.get(middle) as usize == index);
    inside.take(MOST_PLACES).map(|middle| middle.map(|at| at.saturating_sub(side / 2))).collect()
}
