//! The river image of Paradox's games.
//!
//! A package's rivers are lines that cross, touch and run either way. The games want trees, one pixel wide, with a
//! marker at each source and each confluence. `courses` finds the trees, and `canvas` draws them by the rules.

mod canvas;
mod courses;

use marchland_geo::Runs;

use self::canvas::Canvas;
use super::Heights;
use crate::Error;
use crate::mappings::Mappings;
use crate::world::World;

const SOURCE: u8 = 0;
const CONFLUENCE: u8 = 1;
const NARROWEST: u8 = 3;
const WATER: u8 = 254;
const LAND: u8 = 255;

/// What becomes of a river that ends on dry land.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeadEnds {
    Kept,
    Dropped,
}

/// The index of every pixel.
pub(crate) fn draw(
    world: &World,
    heights: &Heights,
    mappings: &Mappings,
    dead_ends: DeadEnds,
    notes: &mut Vec<String>,
) -> Result<Runs<u8>, Error> {
    let courses = courses::find(world, heights, &world.package.rivers()?, &mappings.river_indices());
    let mut canvas = Canvas::new(&world.land, dead_ends);
    for course in &courses {
        canvas.draw(course);
    }
    let (wanted, drawn) = (courses.iter().map(Vec::len).sum::<usize>(), canvas.pixel_count());
    if drawn * 100 < wanted * 99 {
        let share = 100.0 - 100.0 * drawn as f64 / wanted as f64;
        let causes = match dead_ends {
            DeadEnds::Kept => "are stubs or crowd others",
            DeadEnds::Dropped => "are stubs, crowd others or reach no water",
        };
        notes.push(format!("{share:.0}% of the rivers' length is left out: they {causes}"));
    }
    Ok(canvas.into_image())
}

pub(crate) fn palette() -> [[u8; 3]; 256] {
    const FIRST: [u32; 16] = [
        0x00ff00, 0xff0000, 0xfffc00, 0x00e1ff, 0x00c8ff, 0x0096ff, 0x0064ff, 0x0000ff, 0x0000e1, 0x0000c8, 0x000096,
        0x000064, 0x005500, 0x007d00, 0x009e00, 0x18ce00,
    ];
    std::array::from_fn(|index| {
        let colour = match index as u8 {
            WATER => 0xff0080,
            LAND => 0xffffff,
            _ => FIRST.get(index).copied().unwrap_or(0),
        };
        [16, 8, 0].map(|shift| (colour >> shift) as u8)
    })
}

/// The four pixels beside one that is not on the image's edge.
fn sides([x, y]: [u32; 2]) -> [[u32; 2]; 4] {
    [[x, y - 1], [x - 1, y], [x + 1, y], [x, y + 1]]
}

/// Whether a river may run here. Keeping off the edge keeps it from meeting another across the seam.
fn is_inland(land: &Runs<bool>, [x, y]: [u32; 2]) -> bool {
    let [width, height] = land.size();
    (1..width - 1).contains(&x) && (1..height - 1).contains(&y) && land.get([x, y])
}
