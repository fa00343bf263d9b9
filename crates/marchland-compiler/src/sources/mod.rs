//! Sources: the recipe's files, read into plain data in longitude and latitude, or in the pixels of a flat grid.
//!
//! Each is [`read`] by itself into its [`Contents`]. A later stage [gathers](Contents::gather) those that it needs.

mod chronicle;
mod contents;
pub(crate) mod decimal_marks;
mod definitions;
mod features;
mod frame;
mod gazetteer;
mod name_tables;
mod open;
pub(crate) mod package;
pub(crate) mod picture;
mod roles;
mod selection;
mod series;
mod town_table;
mod towns;
mod unit_table;

use std::hash::{Hash, Hasher};

use marchland_formats::{Data, Plane};
use marchland_geo::box_around;
use marchland_recipe::Result;
use marchland_recipe::tables::{GridSettings, Role, Source};
use marchland_recipe::values::hash_bits;

pub(crate) use self::chronicle::{Chronicle, DatePlan, date_towns};
pub(crate) use self::contents::Contents;
pub(crate) use self::definitions::{Definition, Definitions, definitions_in};
pub(crate) use self::features::*;
pub(crate) use self::frame::{Basis, Frame, height_like, with_margin, y_axis_of};
pub(crate) use self::gazetteer::{Gazetteer, KeyedNames, keyed_names, name_lists};
use self::open::Opened;
pub(crate) use self::picture::Picture;
pub(crate) use self::towns::Towns;
pub(crate) use self::unit_table::UnitTable;
use crate::host::Blob;
use crate::memo::Log;

/// One source, and all that the recipe says about reading it.
#[derive(Debug, Hash)]
pub(crate) struct SourcePlan<'a> {
    pub name: &'a str,
    pub source: &'a Source,
    pub role: Role,
    pub blob: Blob,
    /// The map's year, and then the others whose borders it keeps.
    pub years: Vec<i32>,
    /// Whether points are positions in an image, and not on the globe.
    pub is_flat: bool,
    /// Whether the user wrote the table, and for each entry of its `amend`, that too. A preset's may match nothing.
    pub is_own_table: bool,
    pub is_own_amendment: Vec<bool>,
}

/// What a map needs of its sources.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Need {
    /// The part of the globe that is wanted from a raster, and the finest cell that is of use.
    pub window: [f64; 4],
    pub cell_degrees: f64,
    /// On a flat grid.
    pub frame: Option<Frame>,
}

impl Hash for Need {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_bits(self.window.into_iter().chain([self.cell_degrees]), state);
        self.frame.hash(state);
    }
}

/// Reads one source, or with a `need` as much of it as the map shows.
pub(crate) fn read(plan: &SourcePlan, need: Option<&Need>, log: Log) -> Result<Contents> {
    take(Opened::read(plan, need)?, need, need.and_then(|need| need.frame), &log)
}

/// Reads the sources that are cut, before there is a grid. On a flat one they set the frame.
pub(crate) fn read_base(plans: &[&SourcePlan], grid: Option<&GridSettings>, log: Log) -> Result<Contents> {
    let opened: Vec<Opened> = plans.iter().map(|plan| Opened::read(plan, None)).collect::<Result<_>>()?;
    let frame = match grid {
        Some(grid) => Some(own_frame(&opened)?.adjusted(grid)),
        None => None,
    };
    let each: Vec<Contents> = opened.into_iter().map(|one| take(one, None, frame, &log)).collect::<Result<_>>()?;
    Ok(Contents { frame, ..Contents::gather(&each.iter().collect::<Vec<_>>()) })
}

/// Reads a source only to see that it can be.
pub(crate) fn try_reading(plan: &SourcePlan) -> Result<()> {
    roles::take(Opened::read(plan, None)?, &mut Vec::new()).map(drop)
}

/// What the role of a source takes from it.
fn take(mut opened: Opened, need: Option<&Need>, frame: Option<Frame>, log: &Log) -> Result<Contents> {
    if let Some(frame) = frame.filter(|_| !opened.source.is_embedded()) {
        opened.place(frame)?;
    }
    town_table::refuse_swapped(&opened, need)?;
    let mut warnings = town_table::idle_amendments(&opened)?;
    warnings.extend(opened.idle_selections());
    let contents = roles::take(opened, &mut warnings)?;
    log.warn_all(warnings);
    Ok(contents)
}

/// The frame of the first image among some sources, or else one that holds all their shapes.
fn own_frame(opened: &[Opened]) -> Result<Frame> {
    for source in opened {
        if let Data::Image(image) = &source.data {
            return Ok(Frame::of_image([image.width as u32, image.height as u32]));
        }
    }
    let planes: Vec<Plane> = opened.iter().filter_map(Opened::plane).collect();
    let Some(&first) = planes.first() else {
        return Err(opened[0].error("has no image or shapes for a flat grid to show"));
    };
    let corners = planes.iter().flat_map(|Plane { extent, .. }| [[extent[0], extent[1]], [extent[2], extent[3]]]);
    let shapes = opened.iter().flat_map(Opened::features).flat_map(|features| &features.geometries);
    Ok(Frame::of_shapes(Plane { extent: box_around(corners), ..first }, shapes))
}
