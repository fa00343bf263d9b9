//! Where a name goes and how large it is. No font is at hand, so widths are estimates.

use marchland_geo::arcs::{Polygon, Topology};

use crate::label::label;

/// The width of a bold letter, as a share of its size. From the first wide letter on, as in Chinese, they are square.
const LETTER_WIDTH: f64 = 0.7;
const FIRST_WIDE_LETTER: char = '\u{2e80}';
/// The middle of a line of text lies this share of its size above its baseline.
const MIDDLE: f64 = 0.35;
/// Room for a name is sought in an ellipse at most this many times as wide as high. A longer one would find any strip.
const LONGEST_ELLIPSE: f64 = 3.0;
/// A name takes this share of the ellipse's width.
const FILL: f64 = 0.9;
const GROWTH: f64 = 1.1;

/// Something to be named.
pub(super) struct Area<'a> {
    pub name: &'a str,
    pub polygons: &'a [Polygon],
    pub is_water: bool,
    /// The middle of its capital's mark, which its name must not cover.
    pub mark: Option<[f64; 2]>,
}

/// A name in its place.
#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub is_water: bool,
    pub size: f64,
    /// As a multiple of its size.
    width: f64,
    /// Where its area has the most room.
    pole: [f64; 2],
    mark: Option<Frame>,
}

impl<'a> Name<'a> {
    /// As large as fits its area. None if that has no shape.
    pub fn fitted(area: &Area<'a>, shapes: &Topology, largest: f64, mark_radius: f64) -> Option<Self> {
        let letters = area.name.chars().map(|letter| if letter < FIRST_WIDE_LETTER { LETTER_WIDTH } else { 1.0 });
        let width = letters.sum::<f64>().max(1.0);
        let aspect = (width / 2.0).clamp(1.0, LONGEST_ELLIPSE);
        let room = label(shapes, area.polygons, aspect)?;
        let size = (2.0 * FILL * room.radius * aspect / width).min(largest).max(1.0);
        let mark = area.mark.map(|centre| Frame { centre, reach: [mark_radius; 2] });
        Some(Self { text: area.name, is_water: area.is_water, size, width, pole: room.centre.map(f64::from), mark })
    }

    /// The middle of its baseline, in whole units.
    pub fn anchor(&self) -> [f64; 2] {
        let [x, y] = self.frame().centre;
        [x, (y + MIDDLE * self.size).round()]
    }

    /// Around its pole, or just above or below its mark.
    fn frame(&self) -> Frame {
        let mut frame = Frame { centre: self.pole, reach: [self.width * self.size / 2.0, self.size / 2.0] };
        if let Some(mark) = self.mark.filter(|mark| mark.meets(frame)) {
            frame.centre[1] = mark.centre[1] + (mark.reach[1] + frame.reach[1]).copysign(self.pole[1] - mark.centre[1]);
        }
        frame
    }
}

/// Lets small names grow over their areas' edges by turns, each until it would meet another name or mark, or leave the
/// page.
pub(super) fn grow(names: &mut [Name], wanted: f64, page: [f64; 2]) {
    let mut frames: Vec<Frame> = names.iter().map(Name::frame).collect();
    let mut growing: Vec<usize> = (0..names.len()).collect();
    while !growing.is_empty() {
        growing.retain(|&index| {
            let grown = Name { size: (names[index].size * GROWTH).min(wanted), ..names[index] };
            let frame = grown.frame();
            let is_in_way = |other: usize| {
                other != index && (frames[other].meets(frame) || names[other].mark.is_some_and(|it| it.meets(frame)))
            };
            let can_grow = grown.size > names[index].size && frame.is_on(page) && !(0..names.len()).any(is_in_way);
            if can_grow {
                (names[index], frames[index]) = (grown, frame);
            }
            can_grow
        });
    }
}

/// An upright rectangle.
#[derive(Clone, Copy)]
struct Frame {
    centre: [f64; 2],
    /// Half its width and height.
    reach: [f64; 2],
}

impl Frame {
    fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| (self.centre[axis] - other.centre[axis]).abs() < self.reach[axis] + other.reach[axis])
    }

    fn is_on(self, page: [f64; 2]) -> bool {
        (0..2).all(|axis| self.reach[axis] <= self.centre[axis].min(page[axis] - self.centre[axis]))
    }
}
