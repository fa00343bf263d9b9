//! Cheapest paths from many starts at once, and where those of different starts meet.

use std::collections::BTreeMap;

use crate::{Dijkstra, Grid, Pixel, Raster, Visit};

const NEIGHBOURS: [(i32, i32); 8] = [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)];
/// Costs are whole numbers of this part of a kilometre, so that ties fall the same way everywhere.
const PER_KM: f32 = 16.0;

#[derive(Debug, Clone, Copy, Default)]
struct Path {
    cost: u32,
    label: u32,
    next: Option<Pixel>,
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
        let mut search = Dijkstra::new();
        for (cell, label) in starts {
            paths[cell].get_or_insert(Path { label, ..Path::default() });
            search.start(cell, 0);
        }
        let mut meetings: BTreeMap<[u32; 2], Meeting> = BTreeMap::new();
        while let Some(Visit { node: cell, .. }) = search.settle() {
            let Some(path) = paths[cell] else { continue };
            paths[cell] = Some(Path { is_final: true, ..path });
            let [wide, high] = grid.pixel_km(cell).map(|km| km as f32);
            for (dx, dy) in NEIGHBOURS {
                let Some((next, price)) = grid.step(cell, dx, dy).and_then(|next| Some((next, price(next)?))) else {
                    continue;
                };
                let km = (wide * wide * (dx * dx) as f32 + high * high * (dy * dy) as f32).sqrt();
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
                        paths[next] = Some(Path { cost, label: path.label, next: Some(cell), is_final: false });
                        search.offer(next, cost, cell);
                    }
                }
            }
        }
        Self { paths, meetings: meetings.into_values().collect() }
    }

    /// The cells from one start of a meeting to the other.
    pub fn path(&self, meeting: &Meeting) -> Vec<Pixel> {
        let [there, back] = meeting
            .cells
            .map(|cell| std::iter::successors(Some(cell), |&cell| self.paths[cell]?.next).collect::<Vec<_>>());
        there.into_iter().rev().chain(back).collect()
    }
}
