//! What a georeferenced raster measures. It is laid on the embedded Earth.

use std::collections::BTreeSet;

use marchland_formats::{Data, Raster};
use marchland_recipe::{Error, Result};

use super::draft::RecipeText;
use super::input::{Input, with_flags};
use super::places::LOCATIONS;
use super::view::View;

/// The cells along a raster's shorter side that are looked at.
const SAMPLED: usize = 256;
/// Whole numbers are classes if they are at most this many, and none is larger than a byte.
const MAX_CLASSES: usize = 40;
/// Values are crowded, as people are, if the median is under this share of the mean.
const CROWDED: f64 = 0.2;
/// No ground is higher than this.
const HIGHEST_M: f32 = 9000.0;

pub(super) fn draft(coarse: &Raster, input: &Input) -> Result<RecipeText> {
    // A small raster was reduced to a few cells, which say little.
    let finer = match coarse.width.min(coarse.height) < SAMPLED / 2 {
        true => {
            let shorter = (coarse.width as f64 * coarse.cell_width).min(coarse.height as f64 * coarse.cell_height);
            Some(input.read_with(false, shorter / SAMPLED as f64).map_err(|refusal| with_flags(Error::new(refusal)))?)
        }
        false => None,
    };
    let raster = if let Some(Data::Raster(finer)) = &finer { finer } else { coarse };
    let cells = (0..raster.height).flat_map(|y| (0..raster.width).filter_map(move |x| raster.get(x, y)));
    let mut values: Vec<f32> = cells.collect();
    values.sort_unstable_by(f32::total_cmp);
    let (Some(&least), Some(&most)) = (values.first(), values.last()) else {
        return Err(input.error("has no data in any cell"));
    };

    let classes = classes(&values);
    let mean = values.iter().map(|&value| f64::from(value)).sum::<f64>() / values.len() as f64;
    let positive = &values[values.partition_point(|&value| value <= 0.0)..];
    let is_crowded = positive.get(positive.len() / 2).is_some_and(|&median| f64::from(median) < CROWDED * mean);
    let (kind, role, what) = if classes.is_some() {
        ("classes", "terrain", "classes of terrain")
    } else if least >= 0.0 && most <= 1.0 {
        ("shares", "land_use", "the shares of land that are farmed")
    } else if least >= 0.0 && (is_crowded || most > HIGHEST_M) {
        ("density", "density", "people per km²")
    } else if most <= 0.0 {
        ("depths", "depth", "depths in metres")
    } else {
        ("heights", "elevation", "heights in metres")
    };
    let mut draft = RecipeText::new(kind, format!("{what}, on that part of the Earth"));
    let east = raster.west + raster.width as f64 * raster.cell_width;
    let view = View([raster.west, raster.north - raster.height as f64 * raster.cell_height, east, raster.north]);
    draft.set("", "extends = \"world\"");
    view.set_grid(&mut draft, true);
    draft.set("grid", view.bounds());
    draft.grow(LOCATIONS);
    if kind == "shares" {
        draft.set("sources", "land_use = false    # the embedded one, to which this would add");
    }

    // Under a name of its own it lies over the embedded source, which fills its gaps.
    let table = input.add_source(&mut draft, "raster", false);
    let says = format!(
        "Its values run from {least} to {most}, which suits {what}. \
         A raster may be of elevation, depth, density, land_use, terrain, vegetation or climate."
    );
    draft.guess(&table, format!("role = \"{role}\""), says);
    if let Some(classes) = classes {
        let entries: Vec<String> = classes.iter().map(|class| format!("class_{class} = [{class}]")).collect();
        draft.guess(&table, format!("legend = {{ {} }}", entries.join(", ")), "The file does not name its classes.");
    }
    Ok(draft)
}

/// The different values, if they are a few small whole numbers.
fn classes(values: &[f32]) -> Option<BTreeSet<u8>> {
    let as_byte = |&value: &f32| (f32::from(value as u8) == value).then_some(value as u8);
    values.iter().map(as_byte).collect::<Option<BTreeSet<u8>>>().filter(|classes| classes.len() <= MAX_CLASSES)
}
