//! `marchland-package` for a compiler that still writes straight to a folder. It goes when the compiler holds its files.

use std::path::{Path, PathBuf};

use marchland_geo::{Grid, Runs};
pub use marchland_package::*;

/// A package's folder, with its tables read.
#[derive(Debug, Clone)]
pub struct Package {
    /// Where it is.
    pub folder: PathBuf,
    /// Its tables.
    pub map: Map,
    /// Its grid.
    pub grid: Grid,
}

impl Package {
    /// Reads the manifest and the tables.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let marchland_package::Package { folder, map, grid, .. } = marchland_package::Package::open(folder)?;
        Ok(Self { folder, map, grid })
    }

    /// The id of each pixel's location.
    pub fn ids(&self) -> Result<Runs<u32>, Error> {
        marchland_package::Package::open(&self.folder)?.ids()
    }
}
