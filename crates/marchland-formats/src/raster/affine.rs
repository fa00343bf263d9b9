//! The straight map from a raster's columns and rows to its coordinates.

use crate::Point;

/// `x = a·column + b·row + c` and `y = d·column + e·row + f`, from `a` to `f`. Whole numbers are cells' corners.
#[derive(Debug, Clone, Copy)]
pub(super) struct Affine(pub [f64; 6]);

/// A column and row, and where they lie.
pub(super) type Tie = [Point; 2];

impl Affine {
    pub fn apply(self, [column, row]: Point) -> Point {
        let [a, b, c, d, e, f] = self.0;
        [a * column + b * row + c, d * column + e * row + f]
    }

    /// The column and row at a point.
    pub fn undo(self, [x, y]: Point) -> Point {
        let [a, b, c, d, e, f] = self.0;
        [e * (x - c) - b * (y - f), a * (y - f) - d * (x - c)].map(|part| part / (a * e - b * d))
    }

    /// For a map in which whole numbers were the middles of cells.
    pub fn counted_from_corners(self) -> Self {
        let ([a, b, _, d, e, _], [c, f]) = (self.0, self.apply([-0.5, -0.5]));
        Self([a, b, c, d, e, f])
    }

    /// The best fit to control points, unless it misses one by half a cell. Two points give an upright grid.
    pub fn through(ties: &[Tie]) -> Option<Self> {
        // Column, row, x and y are the variables 0 to 3 of a least-squares fit.
        let values = |variable: usize| ties.iter().map(move |tie| tie.as_flattened()[variable]);
        let means = [0, 1, 2, 3].map(|variable| values(variable).sum::<f64>() / ties.len() as f64);
        let moment = |i, j| values(i).zip(values(j)).map(|(p, q)| (p - means[i]) * (q - means[j])).sum::<f64>();
        let [[a, b], [d, e]] = match ties.len() {
            2 => [[moment(0, 2) / moment(0, 0), 0.0], [0.0, moment(1, 3) / moment(1, 1)]],
            _ => {
                let normal = Self([moment(0, 0), moment(0, 1), 0.0, moment(0, 1), moment(1, 1), 0.0]);
                [2, 3].map(|axis| normal.undo([moment(0, axis), moment(1, axis)]))
            }
        };
        let [column, row, x, y] = means;
        let fit = Self([a, b, x - a * column - b * row, d, e, y - d * column - e * row]);
        let is_met = |&[cell, point]: &Tie| (0..2).all(|axis| (fit.undo(point)[axis] - cell[axis]).abs() < 0.5);
        ties.iter().all(is_met).then_some(fit)
    }
}
