//! The faults that no package may have.

mod links;
mod pixels;
mod records;

use marchland_geo::{Grid, Runs};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Location, Map, Method};

/// The fewest pixels that a location may have; Paradox games reject smaller ones.
pub const MIN_PIXELS: u32 = 8;

/// The rule that a fault breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// A file is missing or has been altered.
    File,
    /// An id, key, serial, name or class is missing, malformed or repeated.
    Record,
    /// A group is unknown or empty, or mixes land and water.
    Group,
    /// An edge is repeated, or joins what it cannot.
    Edge,
    /// Passable land cannot be reached from the rest.
    CutOff,
    /// A pixel has an id that no location has.
    UnknownId,
    /// A location has too few pixels.
    TooSmall,
    /// A location has several pieces on one landmass or one body of water.
    InPieces,
    /// Four locations meet at one corner.
    FourWayCorner,
    /// A painted colour has no row in the table of definitions.
    Undefined,
    /// The borders in the table are not those in the image.
    Border,
    /// A location's point or area is not that of its pixels.
    Measure,
}

/// One thing that is wrong, and where.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fault {
    /// The rule that it breaks.
    pub kind: FaultKind,
    /// What is wrong.
    pub message: String,
    /// The key of the location at fault.
    pub location: Option<String>,
    /// The column and row at which to look.
    pub pixel: Option<[u32; 2]>,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)?;
        self.pixel.map_or(Ok(()), |[x, y]| write!(formatter, " (pixel {x},{y})"))
    }
}

/// Every fault of a map and its image of ids.
pub fn check(map: &Map, ids: &Runs<u32>, grid: &Grid) -> Vec<Fault> {
    let checks: [&(dyn Fn(&mut Report) + Sync); 3] =
        [&|report| records::check(map, report), &|report| links::check(map, report), &|report| {
            pixels::check(map, ids, report)
        }];
    // A merged map's shapes are its arcs, of which the image is only a picture.
    let wanted = &checks[..if map.manifest.method == Method::Merge { 2 } else { 3 }];
    let run = |check: &&(dyn Fn(&mut Report) + Sync)| {
        let mut report = Report { grid, faults: Vec::new() };
        check(&mut report);
        report.faults
    };
    wanted.par_iter().with_max_len(1).flat_map_iter(run).collect()
}

struct Report<'a> {
    grid: &'a Grid,
    faults: Vec<Fault>,
}

impl Report<'_> {
    fn add(&mut self, kind: FaultKind, message: String, pixel: Option<[u32; 2]>) {
        self.faults.push(Fault { kind, message, location: None, pixel });
    }

    /// A fault of a location, told as a sentence that starts with its key.
    fn blame(&mut self, kind: FaultKind, location: &Location, what: &str) {
        self.blame_at(kind, location, what, self.grid.pixel_at(location.point()));
    }

    fn blame_at(&mut self, kind: FaultKind, location: &Location, what: &str, pixel: Option<[u32; 2]>) {
        let message = format!("{} {what}", location.key);
        self.faults.push(Fault { kind, message, location: Some(location.key.clone()), pixel });
    }
}
