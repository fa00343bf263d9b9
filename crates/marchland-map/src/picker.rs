//! Which location is where.

use std::fmt;
use std::path::Path;

use marchland_geo::{Grid, Runs};
use marchland_tables::image::decode_ids;

use crate::{Board, Error, LocationRef};

const FILE: &str = "locations.png";

/// Finds the location at a pixel, or at a longitude and latitude.
///
/// It holds `locations.png` as runs of equal pixels, which take a small part of the decoded image's memory.
#[derive(Clone)]
pub struct Picker {
    board: Board,
    grid: Grid,
    ids: Runs<u32>,
}

impl Picker {
    /// Reads the image in the folder that the board came from.
    pub fn open(board: &Board, folder: impl AsRef<Path>) -> Result<Self, Error> {
        let path = folder.as_ref().join(FILE);
        let bytes = std::fs::read(&path).map_err(|error| Error::file(&path, error))?;
        Self::new(board, &bytes).map_err(|cause| Error::file(path, cause))
    }

    /// Decodes the bytes of the board's `locations.png`.
    pub fn from_bytes(board: &Board, png: &[u8]) -> Result<Self, Error> {
        Self::new(board, png).map_err(|cause| Error::file(FILE, cause))
    }

    fn new(board: &Board, png: &[u8]) -> Result<Self, String> {
        let grid = board.grid().to_grid()?;
        let ids = decode_ids(png, grid.size())?;
        if let Some((.., id)) = ids.iter().find(|run| run.2 as usize > board.locations().len()) {
            return Err(format!("it is of another map: no location has the id {id}"));
        }
        Ok(Self { board: board.clone(), grid, ids })
    }

    /// The location at a column and row, from the top left. On a map that wraps, any column will do.
    pub fn at_pixel(&self, [x, y]: [i64; 2]) -> Option<LocationRef<'_>> {
        self.board.location(self.ids.get(self.grid.pixel(x, y)?))
    }

    /// The location at a longitude and latitude; on a flat grid, at a position in the image.
    pub fn at_point(&self, point: [f64; 2]) -> Option<LocationRef<'_>> {
        // Past a pole, some projections turn back into the image.
        let is_real = self.grid.projection().is_none() || point[1].abs() <= 90.0;
        self.board.location(self.ids.get(self.grid.pixel_at(point).filter(|_| is_real)?))
    }

    /// Where a longitude and latitude lie in the image, which may be beyond its edges. Pixel centres are at halves.
    pub fn to_image(&self, point: [f64; 2]) -> [f64; 2] {
        self.grid.to_image(point)
    }

    /// The longitude and latitude at a position in the image.
    pub fn to_point(&self, position: [f64; 2]) -> [f64; 2] {
        self.grid.to_point(position)
    }
}

impl fmt::Debug for Picker {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Picker").field(&self.board).finish()
    }
}
