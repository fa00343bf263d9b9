//! Ways to the sea for land that lakes and wastes shut in, since the game wants all passable land to reach a port.

use marchland_geo::{Dijkstra, Visit};
use marchland_package::Kind;
use marchland_scenario::shores::facing;

use crate::draft::Draft;
use crate::world::{Link, World, slug};

/// Opens the narrowest wastes, and lays ferries across lakes.
pub(super) fn open(world: &mut World, draft: &mut Draft) {
    let (order, toward_sea) = ways_to_the_sea(world);
    let mut is_served = vec![false; world.provinces.len()];
    let (mut opened, mut ferries) = (Vec::new(), Vec::new());
    for start in order {
        let mut next = world.provinces[start].is_passable.then_some(start);
        let mut shore = start;
        let mut lake = None;
        while let Some(here) = next {
            if world.provinces[here].kind == Kind::Lake {
                (next, lake) = (toward_sea[here], lake.or(Some(here)));
                continue;
            }
            if let Some(lake) = lake.take() {
                let ferry = ferry(world, [shore, here], lake);
                ferries.push(ferry.name.clone());
                world.straits.push(ferry);
            }
            if !std::mem::replace(&mut world.provinces[here].is_passable, true) {
                opened.push(world.provinces[here].key.clone());
            }
            (next, shore) = (toward_sea[here].filter(|_| !std::mem::replace(&mut is_served[here], true)), here);
        }
    }
    draft.note_each("wastes were made passable, so that the land behind them reaches a port", &opened);
    draft.note_each("straits were added across lakes, so that the land behind them reaches a port", &ferries);
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    tolls: u64,
    /// Steps from open land come first, so that each pocket is entered only once.
    is_from_barred: bool,
}

/// All but the seas, from the cheapest to reach, and for each the next on its way to a coast.
fn ways_to_the_sea(world: &World) -> (Vec<usize>, Vec<Option<usize>>) {
    let provinces = &world.provinces;
    let toll = |index: usize| match &provinces[index] {
        open if open.is_passable => 0,
        lake if lake.kind == Kind::Lake => 1,
        // What lies off the map or out of play is the last resort.
        filler if filler.origin == 0 || filler.is_outside => world.grid.pixel_count(),
        waste => waste.pixels.isqrt(),
    };
    let mut over_straits = vec![Vec::new(); provinces.len()];
    for &Link { ends: [a, b], .. } in &world.straits {
        over_straits[a].push(b);
        over_straits[b].push(a);
    }
    let is_ashore = |&index: &usize| provinces[index].kind != Kind::Sea;
    let mut search = Dijkstra::new();
    for coast in world.all(|province| province.shore.is_some()).map(|(index, _)| index).filter(is_ashore) {
        search.start(coast, Cost { tolls: toll(coast), is_from_barred: false });
    }
    let (mut order, mut toward_sea) = (Vec::new(), vec![None; provinces.len()]);
    while let Some(Visit { cost, node: here, from }) = search.settle() {
        toward_sea[here] = from;
        order.push(here);
        let is_from_barred = !provinces[here].is_passable;
        for next in provinces[here].neighbours.iter().chain(&over_straits[here]).copied().filter(is_ashore) {
            search.offer(next, Cost { tolls: cost.tolls + toll(next), is_from_barred }, here);
        }
    }
    (order, toward_sea)
}

fn ferry(world: &World, ends: [usize; 2], via: usize) -> Link {
    let [from, to] = ends.map(|end| &world.provinces[end]);
    let name = format!("{} to {}", from.name, to.name);
    let shores =
        facing(&world.image, &world.grid, from.pixel, |it| it as usize == ends[0], |it| it as usize == ends[1]);
    Link { ends, pixels: shores.unwrap_or([from.pixel, to.pixel]), via, key: slug(&name), name }
}
