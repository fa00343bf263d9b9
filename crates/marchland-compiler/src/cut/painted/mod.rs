//! Painted: the provinces of an image, or some shapes, are the locations just as they are.
//!
//! An image keeps its faults, unless the recipe asks for their repair. What no province covers is the *background*,
//! which is water.

mod areas;
mod background;
mod image;
mod kinds;
mod mend;
mod picks;
mod reading;
mod shapes;

use std::sync::Arc;

use marchland_geo::{Grid, Pieces, extents};
use marchland_recipe::Result;
use marchland_recipe::tables::{PaintedSettings, Role};

pub(crate) use self::background::divide_background;
use self::picks::Directive;
pub(crate) use self::reading::Reading;
use super::Partition;
use crate::layers::{Canvas, WaterPlan};
use crate::memo::Log;
use crate::sources::Contents;

#[derive(Debug, Hash)]
pub(crate) struct PaintedPlan<'a> {
    pub painted: &'a PaintedSettings,
    /// For a source of `land`, which may say what is water.
    pub waters: WaterPlan<'a>,
    pub min_pixels: u32,
}

/// Provinces on the grid, before anything is mended.
struct Provinces {
    partition: Partition,
    /// By id, what the recipe says of each.
    directives: Vec<Directive>,
    /// Whether the user chose each pixel, and Marchland had none to fill in.
    is_as_painted: bool,
    /// Whether a fault could only be Marchland's own, so that it is mended unasked.
    is_own_work: bool,
}

/// It comes before the layers, since it says where the land is.
pub(crate) fn import(sources: Vec<&Contents>, canvas: &Canvas, plan: &PaintedPlan, log: Log) -> Result<Partition> {
    let (sources, grid) = (&Contents::gather(&sources), &canvas.grid);
    canvas.check_pictures(sources)?;
    let mut warnings = Vec::new();
    let Provinces { mut partition, directives, is_as_painted, is_own_work } = match sources.pictures(Role::Units).next()
    {
        Some(picture) => image::provinces(picture, sources, grid, plan.painted, &mut warnings)?,
        None => shapes::provinces(&sources.units, grid, plan)?,
    };
    let min_pixels = plan.min_pixels;
    kinds::set(&mut partition, &directives, sources, grid, plan);
    background::find_bodies(&mut partition, &directives, grid, min_pixels.into());
    set_seeds(&mut partition, grid);
    if plan.painted.repair || is_own_work {
        mend::mend(&mut partition, &sources.definitions, is_as_painted, grid, min_pixels, &mut warnings);
    }
    partition.register.definitions = Arc::new(sources.definitions.clone());
    partition.register.keeps_faults = true;
    log.warn_all(warnings);
    Ok(partition)
}

/// A province's seed is the middle of its largest piece.
fn set_seeds(partition: &mut Partition, grid: &Grid) {
    let pieces = Pieces::of(&partition.ids, grid);
    let mut largest = vec![0; partition.plots.len()];
    for (piece, extent) in pieces.list.iter().zip(extents(&pieces.image, pieces.list.len(), grid)) {
        let id = piece.value as usize;
        if piece.pixels > largest[id] {
            largest[id] = piece.pixels;
            partition.plots[id].seed = Some(extent.middle);
        }
    }
}

#[cfg(test)]
mod tests {
    use marchland_package::Kind;

    use crate::sketch::Project;

    #[test]
    fn each_colour_is_a_location_with_its_number_and_name() {
        let map = Project::painted(&["aab~", "ccb~"]).compile();
        let found = [[0, 0], [16, 0], [0, 8]].map(|pixel| (map.at(pixel).serial, map.at(pixel).name.as_str()));
        assert_eq!(found, [(1, "A"), (2, "B"), (3, "C")]);
        assert_eq!(map.at([24, 0]).kind, Kind::Sea);
    }

    #[test]
    fn a_four_way_corner_is_kept_with_a_warning_unless_repair_is_asked_for() {
        let project = Project::painted(&["ab", "cd"]);
        assert!(project.compile().warnings[0].starts_with("four-way corners: 1"));
        assert_eq!(
            project.with("painted.repair = true").compile().warnings,
            ["repair has changed 1 pixel, first at 7,7"]
        );
    }
}
