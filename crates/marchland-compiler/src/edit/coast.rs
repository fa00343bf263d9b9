//! What follows from moving a coast.

use marchland_geo::{DisjointSets, Grid, Pieces, Runs, contacts};
use marchland_package::Kind;

use crate::cut::Partition;
use crate::layers::part_checkerboards;

/// Water that now has a way to the sea is sea.
pub(super) fn open_lakes_to_sea(partition: &mut Partition, grid: &Grid) {
    let mut bodies = DisjointSets::new(partition.plots.len());
    let water = partition.ids.map(|label| if partition.plot(label).is_land() { 0 } else { label });
    for contact in contacts(&water, grid).iter().filter(|contact| contact.a != 0) {
        bodies.join(contact.a, contact.b);
    }
    let bodies = bodies.into_numbers();
    let mut is_sea = vec![false; bodies.len()];
    for (plot, &body) in partition.plots.iter().zip(&bodies) {
        is_sea[body as usize] |= plot.kind == Kind::Sea;
    }
    for (plot, _) in partition.plots.iter_mut().zip(&bodies).filter(|(_, body)| is_sea[**body as usize]) {
        plot.kind = Kind::Sea;
    }
}

/// Gives a new coast what every coast has: no checkerboard, and no island or pool too small for a location.
pub(super) fn smooth_coast(
    ids: &mut Runs<u32>,
    area: &Runs<bool>,
    grid: &Grid,
    is_land: impl Fn(u32) -> bool + Sync,
    [land, water]: [u32; 2],
    min_pixels: u32,
) {
    let mut mask = ids.map(|id| (id != 0).then(|| is_land(id)));
    part_checkerboards(&mut mask, grid);
    for sort in [true, false] {
        let pieces = Pieces::of(&mask, grid);
        let flipped = pieces
            .list
            .iter()
            .map(|piece| piece.value.map(|is_land| is_land != (is_land == sort && piece.pixels < min_pixels.into())));
        mask = pieces.painted(&flipped.collect::<Vec<_>>());
    }
    // A painted map may have such faults elsewhere, and keeps them.
    let flips = ids.zip(&mask, |id, wanted| wanted.filter(|&wanted| wanted != is_land(id)));
    for (y, xs, wanted) in flips.iter().filter_map(|(y, xs, wanted)| Some((y, xs, wanted?))) {
        if area.nearest(grid, [xs.start, y], min_pixels + xs.len() as u32, |is_inside| is_inside).is_some() {
            ids.paint(y, xs, if wanted { land } else { water });
        }
    }
}
