//! Faults of the image, and places where the tables disagree with it.

use marchland_geo::{Pieces, Runs, contacts, four_way_corners, parallel};
use rustc_hash::FxHashSet;

use super::{FaultKind, Report};
use crate::{Location, MIN_PIXELS, Map};

pub(super) fn check(map: &Map, ids: &Runs<u32>, report: &mut Report) {
    let grid = report.grid;
    let ((pieces, masses), (touching, corners)) = parallel::join(
        || (Pieces::of(ids, grid), Pieces::of(&ids.map(|id| map.location(id).is_some_and(Location::is_land)), grid)),
        || (contacts(ids, grid), four_way_corners(ids, grid)),
    );

    let mut sizes = vec![(0, 0.0); map.locations.len()];
    let mut occupied = FxHashSet::default();
    // Of two pieces, the smaller is the one that has strayed.
    let mut by_size: Vec<_> = pieces.list.iter().filter(|piece| piece.value != 0).collect();
    by_size.sort_by_key(|piece| std::cmp::Reverse(piece.pixels));
    for piece in by_size {
        let Some(location) = map.location(piece.value) else {
            report.add(FaultKind::UnknownId, format!("no location has the id {}", piece.value), Some(piece.first));
            continue;
        };
        let size = &mut sizes[piece.value as usize - 1];
        *size = (size.0 + piece.pixels, size.1 + piece.km2);
        if !occupied.insert((piece.value, masses.image.get(piece.first))) {
            report.blame_at(FaultKind::InPieces, location, "is in pieces", Some(piece.first));
        }
    }
    for ((id, location), (pixels, km2)) in (1..).zip(&map.locations).zip(sizes) {
        if pixels < MIN_PIXELS.into() {
            report.blame(
                FaultKind::TooSmall,
                location,
                &format!("has only {pixels} of the {MIN_PIXELS} pixels that a location needs"),
            );
        }
        if let Some(colour) =
            location.extra.get(Location::COLOUR).filter(|_| location.extra.contains_key(Location::UNDEFINED))
        {
            report.blame(
                FaultKind::Undefined,
                location,
                &format!("has the colour {colour}, which the definitions lack"),
            );
        }
        if grid.pixel_at(location.point()).is_none_or(|pixel| ids.get(pixel) != id) {
            report.blame(FaultKind::Measure, location, "has its point outside itself");
        }
        let is_close = (location.area_km2 - km2).abs() <= 0.02 * km2 + 1.0;
        if !is_close {
            report.blame(FaultKind::Measure, location, &format!("covers {km2:.0} km², not {}", location.area_km2));
        }
    }
    for corner in corners {
        report.add(FaultKind::FourWayCorner, "four locations meet at a corner".into(), Some(corner));
    }

    let drawn = touching.iter().map(|contact| (contact.a, contact.b)).collect();
    super::links::compare_borders(map, &drawn, "the image", report);
}
