//! Provinces that are too small: a merged map's city states, and what is left of a location that the seam has cut.

use marchland_geo::{Grid, Pixel};

use super::bounds;
use super::cut::Cut;

/// Gives each province with fewer pixels than `fewest` some of its neighbours', and lists the ids of those provinces.
pub(super) fn enlarge(cut: &mut Cut, fewest: u64) -> Vec<u32> {
    let plane = Grid::flat(cut.ids.size(), 1.0, false);
    let mut boxes = bounds(&cut.ids, cut.parts.len() + 1);
    let mut enlarged = Vec::new();
    for id in 1..boxes.len() {
        let (least, end) = (boxes[id].least, boxes[id].end);
        if boxes[id].pixels >= fewest {
            continue;
        }
        enlarged.push(id as u32);
        let in_box = (least[1]..end[1]).flat_map(|y| (least[0]..end[0]).map(move |x| [x, y]));
        let mut own: Vec<Pixel> = in_box.filter(|&pixel| cut.ids.get(pixel) as usize == id).collect();
        while boxes[id].pixels < fewest {
            let around =
                own.iter().flat_map(|&pixel| plane.sides(pixel)).map(|side| (side, cut.ids.get(side) as usize));
            let spare = around.filter(|&(_, giver)| boxes[giver].pixels > fewest);
            let is_unlike = |&(_, giver): &(Pixel, usize)| cut.parts[giver - 1].kind != cut.parts[id - 1].kind;
            let Some((pixel, giver)) = spare.min_by_key(is_unlike) else { break };
            cut.ids.set(pixel, id as u32);
            boxes[giver].pixels -= 1;
            boxes[id].pixels += 1;
            own.push(pixel);
        }
    }
    enlarged
}
