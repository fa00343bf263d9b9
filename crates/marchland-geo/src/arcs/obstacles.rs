//! An index of a topology's vertices, for asking what a shortcut would pass over.

use super::{Vertex, turn};

/// Vertices in the cells of a grid. Each has a number: its place in the order in which they were given.
pub(super) struct Obstacles {
    origin: Vertex,
    /// A cell's side is two to this power.
    shift: u32,
    columns: usize,
    /// Where each cell's vertices start.
    starts: Vec<u32>,
    vertices: Vec<Option<(Vertex, u32)>>,
}

impl Obstacles {
    pub fn new(vertices: impl Iterator<Item = Vertex> + Clone) -> Self {
        let [low, high] = corners_around(vertices.clone());
        let cells = |shift: u32, axis: usize| (high[axis].abs_diff(low[axis]) >> shift) as usize + 1;
        let count = vertices.clone().count();
        let shift =
            (0..31).find(|&shift| cells(shift, 0).saturating_mul(cells(shift, 1)) <= 2 * count + 1).unwrap_or(31);
        let starts = vec![0; cells(shift, 0) * cells(shift, 1) + 1];
        let mut grid = Self { origin: low, shift, columns: cells(shift, 0), starts, vertices: vec![None; count] };
        for vertex in vertices.clone() {
            let cell = grid.cell(vertex);
            grid.starts[cell] += 1;
        }
        for cell in 1..grid.starts.len() {
            grid.starts[cell] += grid.starts[cell - 1];
        }
        for (number, vertex) in (0..).zip(vertices) {
            let cell = grid.cell(vertex);
            grid.starts[cell] -= 1;
            grid.vertices[grid.starts[cell] as usize] = Some((vertex, number));
        }
        grid
    }

    fn place(&self, vertex: Vertex) -> [usize; 2] {
        [0, 1].map(|axis| (vertex[axis].abs_diff(self.origin[axis]) >> self.shift) as usize)
    }

    fn cell(&self, vertex: Vertex) -> usize {
        let [x, y] = self.place(vertex);
        y * self.columns + x
    }

    /// Takes away one copy of a vertex; a junction has one for each arc.
    pub fn remove(&mut self, vertex: Vertex) {
        let cell = self.cell(vertex);
        let slots = &mut self.vertices[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        if let Some(slot) = slots.iter_mut().find(|slot| slot.is_some_and(|(held, _)| held == vertex)) {
            *slot = None;
        }
    }

    /// The vertices in the box around some of them, with their numbers.
    pub fn around(&self, some: &[Vertex]) -> impl Iterator<Item = (Vertex, u32)> {
        let [low, high] = corners_around(some.iter().copied());
        let ([left, top], [right, bottom]) = (self.place(low), self.place(high));
        let in_row = move |y: usize| {
            let first = self.starts[y * self.columns + left];
            let end = self.starts[y * self.columns + right + 1];
            &self.vertices[first as usize..end as usize]
        };
        let is_in_box = move |vertex: Vertex| (0..2).all(|axis| (low[axis]..=high[axis]).contains(&vertex[axis]));
        (top..=bottom).flat_map(in_row).flatten().copied().filter(move |&(vertex, _)| is_in_box(vertex))
    }

    /// Whether no vertex but its own corners lies in a triangle or on its edge.
    pub fn is_clear(&self, corners: [Vertex; 3]) -> bool {
        let [a, b, c] = corners;
        let is_inside = |vertex: Vertex| {
            let turns = [turn(a, b, vertex), turn(b, c, vertex), turn(c, a, vertex)];
            turns.iter().all(|&turn| turn >= 0) || turns.iter().all(|&turn| turn <= 0)
        };
        self.around(&corners).all(|(vertex, _)| corners.contains(&vertex) || !is_inside(vertex))
    }
}

/// The least coordinates, and the greatest.
fn corners_around(mut vertices: impl Iterator<Item = Vertex>) -> [Vertex; 2] {
    let first = vertices.next().unwrap_or_default();
    let (mut low, mut high) = (first, first);
    for [x, y] in vertices {
        low = [low[0].min(x), low[1].min(y)];
        high = [high[0].max(x), high[1].max(y)];
    }
    [low, high]
}
