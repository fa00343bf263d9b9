//! Circular arcs as short straight sides. They are found by halving, which needs no trigonometry and so gives the
//! same points on every machine.

use crate::error::Fault;
use crate::{Point, limits};

/// Each half of an arc becomes 2⁵ sides, so that none turns by more than 12°.
const HALVINGS: u32 = 5;

/// Each arc is given by its start, a point on it and its end, where the next one starts.
pub(super) fn straightened(arcs: &[Point]) -> Result<Vec<Point>, Fault> {
    if arcs.len().is_multiple_of(2) && !arcs.is_empty() {
        return Err(Fault::damaged("an arc lacks a point"));
    }
    limits::VERTICES.check((arcs.len() as u64) << HALVINGS)?;
    let mut line = Vec::from_iter(arcs.first().copied());
    for arc in arcs.windows(3).step_by(2) {
        match Circle::through(arc[0], arc[1], arc[2]) {
            Some(circle) => {
                circle.trace(arc[0], arc[1], HALVINGS, &mut line);
                circle.trace(arc[1], arc[2], HALVINGS, &mut line);
            }
            None => line.extend(&arc[1..]),
        }
    }
    Ok(line)
}

struct Circle {
    centre: Point,
    /// Negative if it is followed clockwise.
    radius: f64,
}

impl Circle {
    /// Nothing if the points are in line.
    fn through(start: Point, middle: Point, end: Point) -> Option<Self> {
        let [[bx, by], [cx, cy]] = [middle, end].map(|point| [point[0] - start[0], point[1] - start[1]]);
        let (turn, b, c) = (2.0 * (bx * cy - by * cx), bx * bx + by * by, cx * cx + cy * cy);
        let [x, y] = match start == end {
            true => [bx / 2.0, by / 2.0],
            false => [(cy * b - by * c) / turn, (bx * c - cx * b) / turn],
        };
        let radius = (x * x + y * y).sqrt().copysign(if start == end { 1.0 } else { turn });
        (radius.abs() < 1e6 * b.sqrt() && start != middle && middle != end)
            .then_some(Self { centre: [start[0] + x, start[1] + y], radius })
    }

    /// Adds the points after `from`, up to `to`.
    fn trace(&self, from: Point, to: Point, halvings: u32, line: &mut Vec<Point>) {
        if halvings == 0 || from == to {
            return line.push(to);
        }
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let reach = self.radius / (dx * dx + dy * dy).sqrt();
        let middle = [self.centre[0] + dy * reach, self.centre[1] - dx * reach];
        self.trace(from, middle, halvings - 1, line);
        self.trace(middle, to, halvings - 1, line);
    }
}
