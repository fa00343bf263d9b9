//! Making regions that were drawn from straightened shapes touch just as the shapes do. Where borders meet, a cell may
//! fall on the wrong side, which parts two regions or brings two together.

use std::collections::BTreeSet;

use marchland_geo::{Grid, Pixel, Runs, contacts};
use marchland_package::{EdgeKind, Map, Shapes};

/// The pairs of labels that are to touch, the lesser first.
struct Borders(BTreeSet<(u32, u32)>);

impl Borders {
    fn allow(&self, a: u32, b: u32) -> bool {
        a == b || a.min(b) == 0 || self.0.contains(&(a.min(b), a.max(b)))
    }
}

pub(super) fn mend(ids: &mut Runs<u32>, lattice: &Grid, shapes: &Shapes, map: &Map) {
    let listed = map.edges.iter().filter(|edge| edge.kind == EdgeKind::Border);
    let borders = Borders(listed.map(|edge| (edge.a, edge.b)).collect());
    let drawn: BTreeSet<(u32, u32)> = contacts(ids, lattice).iter().map(|contact| (contact.a, contact.b)).collect();
    let mut fixed = Vec::new();
    for &(a, b) in borders.0.difference(&drawn) {
        for (cell, label) in astride(a, b, shapes, lattice).into_iter().flat_map(|cells| cells.into_iter().zip([a, b]))
        {
            ids.set(cell, label);
            fixed.push(cell);
        }
    }
    for pair in false_contacts(ids, lattice, &borders) {
        if !borders.allow(ids.get(pair[0]), ids.get(pair[1])) {
            part(pair, ids, lattice, &borders, &fixed);
        }
    }
}

/// A cell on each side of the start of an arc that two shapes share.
fn astride(a: u32, b: u32, shapes: &Shapes, lattice: &Grid) -> Option<[Pixel; 2]> {
    let references = |label: u32| shapes.topology.shapes[label as usize].iter().flatten().flatten().copied();
    let shared = references(a).find(|&own| references(b).any(|other| other == !own))?;
    let vertices = shapes.topology.vertices(&[shared]);
    let ([x, y], to) = (vertices[0], vertices[1]);
    let (east, north) = (to[0] - x, to[1] - y);
    let [east, north] = if east.abs() >= north.abs() { [east.signum(), 0] } else { [0, north.signum()] };
    // A shape lies to the right of its arcs, and vertices are in halves of a cell.
    let cell = |hand: i32| {
        lattice.pixel_at(shapes.to_point([x + east + hand * north, y + north - hand * east].map(f64::from)))
    };
    Some([cell(1)?, cell(-1)?])
}

/// The cells that share a side, but whose labels are not to touch.
fn false_contacts(ids: &Runs<u32>, lattice: &Grid, borders: &Borders) -> Vec<[Pixel; 2]> {
    let mut pairs = Vec::new();
    for (y, xs, label) in ids.iter().filter(|&(.., label)| label != 0) {
        let last = [xs.end - 1, y];
        let next = lattice.step(last, 1, 0).filter(|&next| !borders.allow(label, ids.get(next)));
        pairs.extend(next.map(|next| [last, next]));
        let below = ids.rows().get(y as usize + 1).into_iter().flat_map(|row| row.within(xs.clone()));
        for (xs, _) in below.filter(|&(_, other)| !borders.allow(label, other)) {
            pairs.extend(xs.map(|x| [[x, y], [x, y + 1]]));
        }
    }
    pairs
}

/// Gives one of two cells to a region beside it that may touch all around it, or else to none.
fn part(pair: [Pixel; 2], ids: &mut Runs<u32>, lattice: &Grid, borders: &Borders, fixed: &[Pixel]) {
    let around = |cell: Pixel| lattice.sides(cell).map(|side| ids.get(side));
    let gift = |cell: Pixel| {
        let suits = |&label: &u32| label != 0 && around(cell).all(|other| borders.allow(label, other));
        around(cell).find(suits).map(|label| (cell, label))
    };
    let mut free = pair.into_iter().filter(|cell| !fixed.contains(cell));
    if let Some((cell, label)) = free.clone().find_map(gift).or_else(|| Some((free.next()?, 0))) {
        ids.set(cell, label);
    }
}
