//! Cheapest paths from many starts at once, and where those of different starts meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::{Grid, Pixel, Raster};

const NEIGHBOURS: [[i8; 2]; 8] = [[1, 0], [0, 1], [1, 1], [-1, 1], [-1, 0], [0, -1], [-1, -1], [1, -1]];
/// Costs are whole numbers of this part of a kilometre, so that ties fall the same way everywhere.
const PER_KM: f32 = 16.0;

#[derive(Debug, Clone, Copy, Default)]
struct Path {
    cost: u32,
    label: u32,
    /// The step that it came by. A start has none.
    step: [i8; 2],
    is_final: bool,
}

/// The cheapest path between two labels that does not pass nearer to a third.
#[derive(Debug, Clone, Copy)]
pub struct Meeting {
    /// The lesser first.
    pub labels: [u32; 2],
    /// Its length, with each step multiplied by its price.
    pub km: f64,
    cells: [Pixel; 2],
}

/// The result of Dijkstra's algorithm from labelled cells. It suits coarse grids; for fine ones there is the flood.
#[derive(Debug, Clone)]
pub struct ShortestPaths {
    grid: Grid,
    paths: Raster<Option<Path>>,
    /// In order of their labels.
    pub meetings: Vec<Meeting>,
}

impl ShortestPaths {
    /// `price` is the cost of a kilometre in a cell, or `None` where there is no way.
    pub fn spread(
        grid: &Grid,
        starts: impl IntoIterator<Item = (Pixel, u32)>,
        price: impl Fn(Pixel) -> Option<f32>,
    ) -> Self {
        let mut paths: Raster<Option<Path>> = Raster::filled(grid.size(), None);
        // One number orders by cost, column and row, which makes the queue several times quicker.
        let row_bits = grid.height.next_power_of_two().ilog2();
        let turn = |cost: u32, [x, y]: Pixel| Reverse(u64::from(cost) << 32 | u64::from(x << row_bits | y));
        let mut queue = BinaryHeap::new();
        for (cell, label) in starts {
            paths[cell].get_or_insert(Path { label, ..Path::default() });
            queue.push(turn(0, cell));
        }
        let mut meetings: FxHashMap<[u32; 2], Meeting> = FxHashMap::default();
        while let Some(Reverse(key)) = queue.pop() {
            let cell = [key as u32 >> row_bits, key as u32 & ((1 << row_bits) - 1)];
            let Some(path) = paths[cell].filter(|path| !path.is_final) else { continue };
            paths[cell] = Some(Path { is_final: true, ..path });
            let [wide, high] = grid.pixel_km(cell).map(|km| km as f32);
            let lengths = [[0.0, high], [wide, (wide * wide + high * high).sqrt()]];
            for step @ [dx, dy] in NEIGHBOURS {
                let Some(next) = grid.step(cell, dx.into(), dy.into()) else { continue };
                let Some(price) = price(next) else { continue };
                let km = lengths[usize::from(dx != 0)][usize::from(dy != 0)];
                let cost = path.cost.saturating_add(1 + (PER_KM * km * price) as u32);
                match paths[next] {
                    Some(other) if other.is_final && other.label != path.label => {
                        let labels = [path.label.min(other.label), path.label.max(other.label)];
                        let km = (f64::from(cost) + f64::from(other.cost)) / f64::from(PER_KM);
                        if meetings.get(&labels).is_none_or(|known| km < known.km) {
                            meetings.insert(labels, Meeting { labels, km, cells: [cell, next] });
                        }
                    }
                    Some(other) if other.cost <= cost => {}
                    _ => {
                        paths[next] = Some(Path { cost, label: path.label, step, is_final: false });
                        queue.push(turn(cost, next));
                    }
                }
            }
        }
        let mut meetings: Vec<Meeting> = meetings.into_values().collect();
        meetings.sort_unstable_by_key(|meeting| meeting.labels);
        Self { grid: grid.clone(), paths, meetings }
    }

    /// The cells from one start of a meeting to the other.
    pub fn path(&self, meeting: &Meeting) -> Vec<Pixel> {
        let before = |&cell: &Pixel| {
            let [dx, dy] = Some(self.paths[cell]?.step).filter(|&step| step != [0, 0])?;
            self.grid.step(cell, -i32::from(dx), -i32::from(dy))
        };
        let [there, back] = meeting.cells.map(|cell| std::iter::successors(Some(cell), before).collect::<Vec<_>>());
        there.into_iter().rev().chain(back).collect()
    }
}
