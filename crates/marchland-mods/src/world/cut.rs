//! Cutting what a game cannot take whole: pixels that no location has, and locations that are too long.
//!
//! Both are cut along a wall of bricks, whose joints never cross. Then the pieces are put together again as far as the
//! limits allow: all those of a location, and of the blank only the slivers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::{Contact, DisjointSets, Grid, Pieces, Row, Runs, contacts, four_way_corners};
use marchland_package::{Kind, Location, Method, Package};

use super::{Bounds, Limits, bounds};

/// In a merged map, a smaller body of water is a lake.
const LEAST_SEA_KM2: f64 = 100_000.0;

/// A pixel at each end of a box.
const CORNER_ROOM: u32 = 2;

/// The wall has a brick for every two locations, but no fewer and no more than these.
const BRICKS: [u64; 2] = [32, 512];
const LEAST_BRICK_SIDE: u32 = 4;
/// A piece of the blank is a sliver, and joins another, if so many of it would not fill a brick.
const SLIVERS_IN_A_BRICK: u64 = 3;
/// What is left of it is a crumb, and joins any province, if so many would not.
const CRUMBS_IN_A_BRICK: u64 = 256;

/// The image with every pixel in a province. Locations keep their ids, and new provinces follow them.
pub(super) struct Cut {
    pub ids: Runs<u32>,
    /// By id, less 1.
    pub parts: Vec<Part>,
    /// The ids of the locations that lost a few outlying pixels.
    pub trimmed: BTreeSet<u32>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Part {
    /// The id of its location, or 0.
    pub origin: u32,
    pub kind: Kind,
    /// The column and row of the brick in which it starts.
    pub brick: [u32; 2],
}

/// `boxes` is by location id.
pub(super) fn cut(package: &Package, ids: Runs<u32>, boxes: &[Bounds], limits: &Limits) -> Cut {
    let (size, locations) = (ids.size(), &package.map.locations);
    let mut largest = limits.largest_box(size);
    // Where the game's map does not wrap, a province at both edges would carry armies from one to the other.
    let loses_seam = package.grid.wraps && limits.wraps == Some(false);
    if loses_seam {
        largest[0] = largest[0].min(size[0] / 2);
    }
    let mut is_cut: Vec<bool> = boxes.iter().map(|found| !found.fits(largest)).collect();
    if limits.three_way_corners {
        // A corner is mended by making one of its provinces a pixel longer, so parts are left room for that.
        largest = largest.map(|side| side.saturating_sub(CORNER_ROOM));
        let grid = Grid::flat(size, 1.0, limits.wraps.unwrap_or(package.grid.wraps));
        for id in cramped(&ids, &grid, |id| !boxes[id as usize].fits(largest)) {
            is_cut[id as usize] = true;
        }
    }
    if limits.cuts_belts && package.grid.wraps {
        for id in belts(&ids, boxes) {
            is_cut[id] = true;
        }
        largest[0] = size[0] / 2;
    }
    is_cut[0] = boxes[0].pixels > 0;
    let parts = locations.iter().map(|found| Part { origin: found.id, kind: found.kind, brick: [0; 2] }).collect();
    if !is_cut.contains(&true) {
        return Cut { ids, parts, trimmed: BTreeSet::new() };
    }

    let brick_count = (locations.len() as u64 / 2).clamp(BRICKS[0], BRICKS[1]);
    let wanted_side = (package.grid.pixel_count() / brick_count).isqrt() as u32;
    let side = wanted_side.min(largest[0].min(largest[1]) / 2).max(LEAST_BRICK_SIDE);
    let labels = ids.zip(&wall(size, side), |id, brick| (id, if is_cut[id as usize] { brick } else { [0; 2] }));
    let plane = Grid::flat(size, 1.0, false);
    let pieces = Pieces::of(&labels, &plane);
    let mut touching = contacts(&pieces.image, &plane);
    touching.sort_by(|a, b| b.km.total_cmp(&a.km));
    let sets = DisjointSets::new(pieces.list.len());
    let piece_boxes = bounds(&pieces.image, pieces.list.len());
    let mut puzzle = Puzzle { pieces: &pieces, touching: &touching, is_cut, sets, boxes: piece_boxes, largest };
    let brick_pixels = u64::from(side) * u64::from(side);
    puzzle.join(brick_pixels / SLIVERS_IN_A_BRICK, loses_seam);

    let blank = Blank::of(package, &ids);
    let fewest = |origin: u32| match origin {
        0 => limits.fewest_pixels.max(brick_pixels / CRUMBS_IN_A_BRICK),
        _ if loses_seam => limits.region_pixels,
        _ => limits.fewest_pixels,
    };
    puzzle.into_cut(parts, boxes, fewest, |origin, pixel| {
        package.map.location(origin).map_or_else(|| blank.kind_at(pixel), |location: &Location| location.kind)
    })
}

/// The ids at the corners where four meet, none of which has room to grow.
fn cramped(ids: &Runs<u32>, grid: &Grid, is_full: impl Fn(u32) -> bool) -> impl Iterator<Item = u32> {
    let corners = four_way_corners(ids, grid).into_iter().filter_map(|corner| grid.block(corner));
    corners
        .map(|pixels| pixels.map(|pixel| ids.get(pixel)))
        .filter(move |four| four.iter().all(|&id| is_full(id)))
        .flatten()
}

/// The ids that lie in every column.
fn belts<'a>(ids: &'a Runs<u32>, boxes: &[Bounds]) -> impl Iterator<Item = usize> + 'a {
    let width = ids.size()[0];
    let wide = (0..).zip(boxes).filter(|(_, found)| found.size()[0] == width);
    let mut columns: BTreeMap<u32, Vec<bool>> = wide.map(|(id, _)| (id, vec![false; width as usize])).collect();
    for (_, xs, id) in ids.iter().filter(|&(_, _, id)| boxes[id as usize].size()[0] == width) {
        columns.entry(id).and_modify(|seen| seen[xs.start as usize..xs.end as usize].fill(true));
    }
    columns.into_iter().filter(|(_, seen)| !seen.contains(&false)).map(|(id, _)| id as usize)
}

/// The column and row of each pixel's brick.
fn wall(size: [u32; 2], side: u32) -> Runs<[u32; 2]> {
    let [columns, courses] = size.map(|length| u64::from(length.div_ceil(side)));
    Runs::from_fn(size, |y| {
        let course = u64::from(y) * courses / u64::from(size[1]);
        let mut row = Row::default();
        for column in 0..=columns {
            let end = (2 * column + 2 - course % 2) * u64::from(size[0]) / (2 * columns);
            row.push((end as u32).min(size[0]), [column as u32, course as u32]);
        }
        row
    })
}

/// What the pixels of no location are: water around a merged map's regions, and else the edge of the world.
struct Blank(Option<Pieces<bool>>);

impl Blank {
    fn of(package: &Package, ids: &Runs<u32>) -> Self {
        let is_merged = package.map.manifest.method == Method::Merge;
        Self(is_merged.then(|| Pieces::of(&ids.map(|id| id == 0), &package.grid)))
    }

    fn kind_at(&self, pixel: [u32; 2]) -> Kind {
        let Some(waters) = &self.0 else { return Kind::Land };
        let body = waters.at(pixel);
        let is_largest = || waters.list.iter().all(|other| !other.value || other.pixels <= body.pixels);
        if body.km2 >= LEAST_SEA_KM2 || is_largest() { Kind::Sea } else { Kind::Lake }
    }
}

/// Pieces that are being put together. A set goes by its first piece.
struct Puzzle<'a> {
    /// Each has a location's id and a brick.
    pieces: &'a Pieces<(u32, [u32; 2])>,
    /// From the longest border down.
    touching: &'a [Contact],
    is_cut: Vec<bool>,
    sets: DisjointSets,
    boxes: Vec<Bounds>,
    largest: [u32; 2],
}

impl Puzzle<'_> {
    fn origin(&self, piece: u32) -> u32 {
        self.pieces.list[piece as usize].value.0
    }

    fn join(&mut self, sliver_pixels: u64, loses_seam: bool) {
        for &Contact { a, b, .. } in self.touching {
            let origin = self.origin(a);
            if origin == self.origin(b) {
                self.try_join(a, b, if origin == 0 { sliver_pixels } else { u64::MAX });
            }
        }
        // A location's islands touch nothing of their own.
        for (_, sets) in self.sets_by_origin().into_iter().filter(|&(origin, _)| origin != 0) {
            for (count, &set) in sets.iter().enumerate() {
                // What the seam has cut off is no island.
                if !(loses_seam && self.is_at_seam(set)) {
                    _ = sets[..count].iter().any(|&larger| self.try_join(larger, set, u64::MAX));
                }
            }
        }
    }

    fn is_at_seam(&self, set: u32) -> bool {
        let Bounds { least, end, .. } = self.boxes[set as usize];
        least[0] == 0 || end[0] == self.pieces.image.size()[0]
    }

    /// Joins two sets if they fit one box, and one of them has fewer pixels than `below`.
    fn try_join(&mut self, a: u32, b: u32, below: u64) -> bool {
        let [a, b] = [a, b].map(|piece| self.sets.find(piece) as usize);
        let both = self.boxes[a].with(self.boxes[b]);
        let may = a != b && both.fits(self.largest) && self.boxes[a].pixels.min(self.boxes[b].pixels) < below;
        if may {
            self.sets.join(a as u32, b as u32);
            self.boxes[a.min(b)] = both;
        }
        may
    }

    /// The sets of all that is cut, from the largest down.
    fn sets_by_origin(&mut self) -> BTreeMap<u32, Vec<u32>> {
        let mut found: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for piece in 0..self.boxes.len() as u32 {
            if self.is_cut[self.origin(piece) as usize] && self.sets.find(piece) == piece {
                found.entry(self.origin(piece)).or_default().push(piece);
            }
        }
        for sets in found.values_mut() {
            sets.sort_by_key(|&set| Reverse(self.boxes[set as usize].pixels));
        }
        found
    }

    /// Makes a province of each set. One with fewer pixels than the `fewest` for its origin joins a neighbour.
    fn into_cut(
        mut self,
        mut parts: Vec<Part>,
        location_boxes: &[Bounds],
        fewest: impl Fn(u32) -> u64,
        kind_at: impl Fn(u32, [u32; 2]) -> Kind,
    ) -> Cut {
        let list = &self.pieces.list;
        let mut ids: Vec<u32> = list.iter().map(|piece| piece.value.0).collect();
        let mut boxes = location_boxes.to_vec();
        let mut crumbs = Vec::new();
        for (origin, sets) in self.sets_by_origin() {
            for (rank, set) in sets.into_iter().map(|set| set as usize).enumerate() {
                let kind = kind_at(origin, list[set].first);
                if origin != 0 && rank == 0 {
                    boxes[origin as usize] = self.boxes[set];
                } else if self.boxes[set].pixels >= fewest(origin) {
                    parts.push(Part { origin, kind, brick: list[set].value.1 });
                    boxes.push(self.boxes[set]);
                    ids[set] = parts.len() as u32;
                } else {
                    ids[set] = 0;
                    crumbs.push((set, kind));
                }
            }
        }

        let trimmed = crumbs.iter().map(|&(set, _)| list[set].value.0).filter(|&origin| origin != 0).collect();
        let roots: Vec<usize> = (0..list.len() as u32).map(|piece| self.sets.find(piece) as usize).collect();
        let mut around = vec![Vec::new(); list.len()];
        for contact in self.touching {
            let [a, b] = [contact.a, contact.b].map(|piece| roots[piece as usize]);
            around[a].push(b);
            around[b].push(a);
        }
        // A crumb among crumbs waits for a later round. Some location has pixels, so each round places one at least.
        while !crumbs.is_empty() {
            crumbs.retain(|&(set, kind)| {
                let grown = |id: usize| boxes[id].with(self.boxes[set]);
                let hosts = around[set].iter().map(|&other| ids[other] as usize).filter(|&id| id != 0);
                let host = hosts.min_by_key(|&id| (!grown(id).fits(self.largest), parts[id - 1].kind != kind));
                let Some(host) = host else { return true };
                boxes[host] = grown(host);
                ids[set] = host as u32;
                false
            });
        }
        Cut { ids: self.pieces.painted(&roots.iter().map(|&root| ids[root]).collect::<Vec<_>>()), parts, trimmed }
    }
}
