//! Cuts shapes at the date line.
//!
//! A side goes the short way round the globe. Shapes are first unrolled, so that their longitudes run on past 180°
//! with no jump, then cut into strips a globe wide, and each strip is moved back to −180..=180.

use super::Point;
use super::rings::{self, Polygon, Ring};

/// Longitudes this close to the date line are on it: about a metre.
const ROUNDING: f64 = 1e-5;

pub(super) fn snap([lon, lat]: Point) -> Point {
    [if (lon.abs() - 180.0).abs() < ROUNDING { 180f64.copysign(lon) } else { lon }, lat]
}

pub(super) fn wrap([lon, lat]: Point) -> Point {
    [if lon.abs() > 180.0 { lon - 360.0 * strip_of(lon) } else { lon }, lat]
}

pub(super) fn cut_line(mut line: Vec<Point>) -> Vec<Vec<Point>> {
    if line.len() < 2 {
        return Vec::new();
    }
    unroll(&mut line);
    if is_within_world(&line) {
        return vec![line];
    }
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for side in line.windows(2) {
        let meridian = 360.0 * strip_of(side[0][0].max(side[1][0])) - 180.0;
        let is_cut = (side[0][0] - meridian) * (side[1][0] - meridian) < 0.0;
        let middle = if is_cut { crossing(side[0], side[1], meridian) } else { side[0] };
        for (from, to) in [(side[0], middle), (middle, side[1])].into_iter().filter(|(from, to)| from != to) {
            let shift = 360.0 * strip_of(from[0].midpoint(to[0]));
            let [from, to] = [from, to].map(|[lon, lat]| [(lon - shift).clamp(-180.0, 180.0), lat]);
            match pieces.last_mut().filter(|piece| piece.last() == Some(&from)) {
                Some(piece) => piece.push(to),
                None => pieces.push(vec![from, to]),
            }
        }
    }
    pieces
}

pub(super) fn cut_polygon(mut polygon: Polygon) -> Vec<Polygon> {
    for ring in &mut polygon {
        unroll(ring);
        close_round_pole(ring);
    }
    rings::wind(&mut polygon);
    if polygon.iter().all(|ring| is_within_world(ring)) {
        return vec![polygon];
    }
    let west = rings::extent(&polygon[0])[0];
    for hole in &mut polygon[1..] {
        let turns = ((rings::extent(hole.iter())[0] - west) / 360.0).floor();
        shift(hole, -360.0 * turns);
    }
    let mut pieces = Vec::new();
    // A shape that does not overlap itself reaches into two strips at most.
    for middle in [0.0, 1.0].map(|strip| 360.0 * (strip_of(west) + strip)) {
        let mut strip = clip(&clip(&polygon, middle - 180.0, 1.0), middle + 180.0, -1.0);
        for ring in &mut strip {
            shift(ring, -middle);
        }
        pieces.extend(rings::nest(strip));
    }
    pieces.iter_mut().for_each(rings::wind);
    pieces
}

/// Counts globes east of the one that is centred on Greenwich.
fn strip_of(lon: f64) -> f64 {
    ((lon + 180.0) / 360.0).floor()
}

fn is_within_world(points: &[Point]) -> bool {
    points.iter().all(|point| point[0].abs() <= 180.0)
}

fn shift(points: &mut [Point], degrees: f64) {
    for point in points {
        point[0] += degrees;
    }
}

fn unroll(points: &mut [Point]) {
    let is_jump = |side: &[Point]| (side[1][0] - side[0][0]).abs() > 180.0;
    let jumps = (1..points.len()).filter(|&end| is_jump(&points[end - 1..=end]) && !is_meant_as_drawn(points, end));
    let jumps: Vec<(usize, f64)> =
        jumps.map(|end| (end, ((points[end][0] - points[end - 1][0]) / 360.0).round())).collect();
    let mut turns = 0.0;
    for (index, &(start, turn)) in jumps.iter().enumerate() {
        let end = jumps.get(index + 1).map_or(points.len(), |&(next, _)| next);
        turns += turn;
        shift(&mut points[start..end], -360.0 * turns);
    }
}

/// Whether the side that ends at `end` runs along a pole, or is the top or bottom of a band round the whole world.
fn is_meant_as_drawn(points: &[Point], end: usize) -> bool {
    let (from, to) = (points[end - 1], points[end]);
    let spans_world = ((to[0] - from[0]).abs() - 360.0).abs() <= ROUNDING;
    let has_corner =
        (end > 1 && points[end - 2][0] == from[0]) || points.get(end + 1).is_some_and(|next| next[0] == to[0]);
    (to[1].abs() == 90.0 && to[1] == from[1]) || (spans_world && (has_corner || points.len() == 2))
}

/// A ring that ends a globe away from its start goes round a pole, and takes in the nearer one.
fn close_round_pole(ring: &mut Ring) {
    let (first, last) = (ring[0], ring[ring.len() - 1]);
    if first != last {
        let pole = 90f64.copysign(ring.iter().map(|point| point[1]).sum());
        ring.extend([[last[0], pole], [first[0], pole], first]);
        ring.dedup();
    }
}

fn crossing(a: Point, b: Point, meridian: f64) -> Point {
    // From the west always, so that neighbours who share the side share the point.
    let (west, east) = if a[0] < b[0] { (a, b) } else { (b, a) };
    if east[0] == meridian {
        return east;
    }
    [meridian, west[1] + (east[1] - west[1]) * (meridian - west[0]) / (east[0] - west[0])]
}

/// The part of wound rings that is east (`side` 1) or west (−1) of a meridian.
fn clip(polygon: &[Ring], meridian: f64, side: f64) -> Vec<Ring> {
    let is_kept = |point: Point| (point[0] - meridian) * side > 0.0;
    let (mut whole, mut chains): (Vec<Ring>, Vec<Ring>) = (Vec::new(), Vec::new());
    for ring in polygon {
        let Some(start) = ring.iter().position(|&point| !is_kept(point)) else {
            whole.push(ring.clone());
            continue;
        };
        let mut chain = Vec::new();
        for pair in ring[start..].windows(2).chain(ring[..=start].windows(2)) {
            if is_kept(pair[0]) != is_kept(pair[1]) {
                chain.push(crossing(pair[0], pair[1], meridian));
            }
            if is_kept(pair[1]) {
                chain.push(pair[1]);
            } else if !chain.is_empty() {
                chains.push(std::mem::take(&mut chain));
            }
        }
    }
    whole.extend(link(chains));
    whole
}

/// Joins chains that start and end on a meridian into rings. From the south, the nth end leads to the nth start.
fn link(mut chains: Vec<Ring>) -> Vec<Ring> {
    let northward = |lat_of: fn(&Ring) -> f64| {
        let mut order: Vec<usize> = (0..chains.len()).collect();
        order.sort_by(|&a, &b| lat_of(&chains[a]).total_cmp(&lat_of(&chains[b])));
        order
    };
    let mut next = vec![0; chains.len()];
    for (end, start) in northward(|chain| chain[chain.len() - 1][1]).into_iter().zip(northward(|chain| chain[0][1])) {
        next[end] = start;
    }
    let follow = |mut chain: usize| {
        let mut ring = Vec::new();
        while !chains[chain].is_empty() {
            ring.append(&mut chains[chain]);
            chain = next[chain];
        }
        ring.dedup();
        rings::closed(ring)
    };
    (0..next.len()).map(follow).filter(|ring| rings::is_ring(ring)).collect()
}
