//! Drawing courses so that none touches another, except by a marker on its side.

use std::collections::VecDeque;

use marchland_geo::{Pixel, Runs};
use rustc_hash::FxHashMap;

use super::courses::Course;
use super::{CONFLUENCE, DeadEnds, LAND, NARROWEST, SOURCE, WATER, is_inland, sides};

/// A shorter course is a stub where two lines overlapped.
const SHORTEST: usize = 5;
/// How many pixels a course may be led on to find water, or a place to join another.
const LONGEST_LEAD: usize = 24;

pub(super) struct Canvas<'a> {
    land: &'a Runs<bool>,
    dead_ends: DeadEnds,
    indices: FxHashMap<Pixel, u8>,
    drawn: Vec<(Pixel, u8)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ending {
    Water,
    Confluence,
}

impl<'a> Canvas<'a> {
    pub fn new(land: &'a Runs<bool>, dead_ends: DeadEnds) -> Self {
        Self { land, dead_ends, indices: FxHashMap::default(), drawn: Vec::new() }
    }

    pub fn pixel_count(&self) -> usize {
        self.drawn.len()
    }

    /// Draws each stretch of a course that is clear of the rivers so far, from the lowest up.
    pub fn draw(&mut self, course: &Course) {
        let mut rest = course.as_slice();
        while let Some(last) = rest.iter().rposition(|&(pixel, _)| self.is_clear(pixel)) {
            let first = rest[..last].iter().rposition(|&(pixel, _)| !self.is_clear(pixel)).map_or(0, |at| at + 1);
            if last + 1 - first >= SHORTEST {
                self.draw_stretch(&rest[first..=last]);
            }
            rest = &rest[..first];
        }
    }

    fn draw_stretch(&mut self, stretch: &[(Pixel, u8)]) {
        let (end, index) = stretch[stretch.len() - 1];
        let (lead, ending) = self.lead_on(end).unzip();
        let led = lead.into_iter().flatten().map(|pixel| (pixel, index));
        let mut line = without_loops(&stretch.iter().copied().chain(led).collect::<Vec<_>>());
        if line.len() < SHORTEST || ending.is_none() && self.dead_ends == DeadEnds::Dropped {
            return;
        }
        // A run has one marker: a tributary has no source.
        let (at, marker) = if ending == Some(Ending::Confluence) { (line.len() - 1, CONFLUENCE) } else { (0, SOURCE) };
        line[at].1 = marker;
        self.indices.extend(line.iter().copied());
        self.drawn.extend(line);
    }

    /// The shortest way on from a clear pixel to water or to the side of a river.
    fn lead_on(&self, start: Pixel) -> Option<(Vec<Pixel>, Ending)> {
        let mut came_from = FxHashMap::from_iter([(start, start)]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((pixel, length)) = queue.pop_front() {
            let is_clear = self.is_clear(pixel);
            let ending = match is_clear {
                true => sides(pixel).iter().any(|&side| !self.land.get(side)).then_some(Ending::Water),
                false => self.can_join_at(pixel).then_some(Ending::Confluence),
            };
            if let Some(ending) = ending {
                let mut way: Vec<_> =
                    std::iter::successors(Some(pixel), |at| Some(came_from[at])).take(length).collect();
                way.reverse();
                return Some((way, ending));
            }
            for side in sides(pixel).into_iter().filter(|_| is_clear && length < LONGEST_LEAD) {
                if !came_from.contains_key(&side) && is_inland(self.land, side) {
                    came_from.insert(side, pixel);
                    queue.push_back((side, length + 1));
                }
            }
        }
        None
    }

    fn drawn_beside(&self, pixel: Pixel) -> impl Iterator<Item = (Pixel, u8)> {
        sides(pixel).into_iter().filter_map(|side| Some((side, *self.indices.get(&side)?)))
    }

    /// Every drawn pixel has a drawn neighbour, so one with none beside it is blank itself.
    fn is_clear(&self, pixel: Pixel) -> bool {
        self.drawn_beside(pixel).next().is_none()
    }

    /// Whether a pixel touches one of a river, which is neither a marker nor the end of a run.
    fn can_join_at(&self, pixel: Pixel) -> bool {
        let [(river, index)] = self.drawn_beside(pixel).collect::<Vec<_>>()[..] else { return false };
        index >= NARROWEST && self.drawn_beside(river).filter(|&(_, index)| index >= NARROWEST).count() == 2
    }

    pub fn into_image(self) -> Runs<u8> {
        let mut image = self.land.map(|is_land| if is_land { LAND } else { WATER });
        for (pixel, index) in self.drawn {
            image.set(pixel, index);
        }
        image
    }
}

/// Takes every short cut, so that no pixel of a line touches any but the one before it and the one after.
fn without_loops(line: &[(Pixel, u8)]) -> Vec<(Pixel, u8)> {
    let last_visit: FxHashMap<Pixel, usize> = line.iter().enumerate().map(|(at, &(pixel, _))| (pixel, at)).collect();
    let onward = |&at: &usize| {
        let farthest = sides(line[at].0).into_iter().filter_map(|side| last_visit.get(&side).copied()).max();
        farthest.filter(|&next| next > at)
    };
    std::iter::successors(Some(last_visit[&line[0].0]), onward).map(|at| line[at]).collect()
}
