//! Where a recipe and its package are kept.

use std::path::{Path, PathBuf};
use std::{fs, io};

use marchland_package::{Error, Package, replace_file};

use crate::scene::ROADS;

/// Holds a recipe's text, and the package that its [`Builder`](crate::Builder) last made.
pub trait RecipeStore: Send + Sync {
    /// What messages call the recipe.
    fn recipe_path(&self) -> &Path;

    /// Its text.
    fn recipe(&self) -> io::Result<String>;

    /// Saves a new text, if the recipe still has the `old` one.
    fn replace_recipe(&self, old: &str, new: &str) -> io::Result<()>;

    /// The package.
    fn package(&self) -> Result<Package, Error>;

    /// Its `roads.json` alone.
    fn roads(&self) -> Option<Vec<u8>>;
}

/// A recipe's file, and its package's folder.
pub(crate) struct OnDisk {
    pub file: PathBuf,
    pub out: PathBuf,
}

impl RecipeStore for OnDisk {
    fn recipe_path(&self) -> &Path {
        &self.file
    }

    fn recipe(&self) -> io::Result<String> {
        fs::read_to_string(&self.file)
    }

    fn replace_recipe(&self, old: &str, new: &str) -> io::Result<()> {
        replace_file(&self.file, old.as_bytes(), new.as_bytes())
    }

    fn package(&self) -> Result<Package, Error> {
        Package::open(&self.out)
    }

    fn roads(&self) -> Option<Vec<u8>> {
        fs::read(self.out.join(ROADS)).ok()
    }
}
