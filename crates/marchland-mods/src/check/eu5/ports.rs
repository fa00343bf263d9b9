//! Ports, and the land that they serve.

use marchland_geo::DisjointSets;
use marchland_package::Kind;
use marchland_paradox::Spot;
use marchland_paradox::sheet::PORTS;

use crate::check::atlas::Atlas;
use crate::check::inspector::Inspector;

/// Returns whether each location has a port.
pub(super) fn check(inspector: &mut Inspector, atlas: &Atlas, file: &str) -> Option<Vec<bool>> {
    let (rows, spot) = (inspector.sheet(file, PORTS)?, Spot::of(file));
    if rows.len() < 2 {
        inspector.report("no_port", &spot, None, "the game crashes if there is no port at all").make_grave();
        return None;
    }
    let ends_well = !inspector.text(file, None)?.ends_with('\n');
    inspector.require(ends_well, "line_ends", &spot, "the game reads a final newline as one more port");
    let mut has_port = vec![false; atlas.entries.len()];
    for row in rows.iter().skip(1) {
        let [Some(land), Some(sea)] = [0, 1].map(|column| atlas.find(inspector, row.cell(column), &row.at)) else {
            continue;
        };
        (has_port[land], has_port[sea]) = (true, true);
        let pixel = atlas.under(row.cell(2), row.cell(3)).map(|(pixel, _)| pixel);
        // Other tools count y from one pixel lower, so the sea may be one step away and the land two.
        let near = || pixel.into_iter().flat_map(|pixel| atlas.grid.sides(pixel).chain([pixel]));
        let is_on_coast = near().flat_map(|it| atlas.grid.sides(it)).any(|it| atlas.image.get(it) as usize == land + 1);
        let is_at_sea = near().any(|it| atlas.image.get(it) as usize == sea + 1);
        if [land, sea].map(|index| atlas.entries[index].kind) != [Kind::Land, Kind::Sea] {
            inspector.fault_at("port", &row.at, pixel, "a port must join land to a sea, and not to a lake");
        } else if !is_at_sea {
            inspector.fault_at("position", &row.at, pixel, format_args!("this point is not in {}", row.cell(1)));
        } else if !is_on_coast {
            inspector.fault_at("port", &row.at, pixel, format_args!("this is not on the coast of {}", row.cell(0)));
        }
    }
    atlas.blame_each(inspector, "no_port", &spot, "is on a coast, but has no port", |index, entry| {
        atlas.is_coastal(entry) && !has_port[index]
    });
    Some(has_port)
}

/// Blames one location of each stretch of passable land from which no border or link leads to a port.
pub(super) fn check_reach(
    inspector: &mut Inspector,
    atlas: &Atlas,
    is_passable: &[bool],
    has_port: &[bool],
    links: impl Iterator<Item = [usize; 2]>,
) {
    let borders = atlas.entries.iter().enumerate().flat_map(|(a, it)| it.neighbours.iter().map(move |&b| [a, b]));
    let mut stretches = DisjointSets::new(atlas.entries.len());
    for [a, b] in borders.chain(links).filter(|&[a, b]| is_passable[a] && is_passable[b]) {
        stretches.join(a as u32, b as u32);
    }
    let (stretch_of, mut is_settled) = (stretches.into_numbers(), vec![false; atlas.entries.len()]);
    for index in 0..has_port.len() {
        is_settled[stretch_of[index] as usize] |= has_port[index];
    }
    for index in (0..is_passable.len()).filter(|&index| is_passable[index] && atlas.entries[index].pixels > 0) {
        if !std::mem::replace(&mut is_settled[stretch_of[index] as usize], true) {
            atlas.blame(inspector, "landlocked", index, &atlas.at, "is passable, but has no way to a port");
        }
    }
}
