//! The recipe that `marchland init --from` writes: a guess at what a file is, and at the map that its owner wants.
//!
//! `input` reads the file, and `image`, `shapes`, `places` or `raster` decides what it is and fills in a [`RecipeText`].
//! Each guess is recorded with the line that holds it, so the recipe and the command can both say what to change.

mod columns;
mod default_map;
mod draft;
mod image;
mod input;
mod levels;
mod package;
mod painted;
mod places;
mod raster;
mod region;
mod shapes;
mod view;
mod water;

use std::path::Path;

use marchland_formats::{Data, Geometry};
use marchland_recipe::Result;
use serde::Serialize;

use self::draft::RecipeText;
use self::input::Input;
pub use self::package::{suggest_for_mod, suggest_for_package};
pub use self::region::suggest_for_region;
use crate::host::Blob;

/// What a file does not say about itself. Each is written into the recipe as the key of the same name.
#[derive(Debug, Clone, Default)]
pub struct FileOptions {
    /// Which of several layers, sheets or members to read.
    pub layer: Option<String>,
    /// The encoding of its text, or of a painted map's table.
    pub encoding: Option<String>,
    /// Its coordinate system.
    pub crs: Option<String>,
    /// West, south, east and north of an image or raster with no georeferencing.
    pub bounds: Option<[f64; 4]>,
    /// Names for the columns of a table with no header.
    pub columns: Option<Vec<String>>,
    /// Its shapes are in plain x and y, whatever their numbers look like. The recipe gets a flat grid.
    pub flat: bool,
}

/// A recipe for a file, and the guesses behind it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The recipe, with comments.
    #[serde(skip)]
    pub text: String,
    /// One word for what the file is taken for, such as `mask`, `heightmap`, `painted` or `units`.
    pub kind: &'static str,
    /// The same in a phrase.
    pub taken_for: String,
    /// What else has been assumed.
    pub guesses: Vec<Guess>,
}

/// Something that a file does not say, and the line of the recipe that says it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// What is assumed, and why.
    pub says: String,
    /// The key to change if that is wrong, with its table.
    pub key: String,
    /// Its line in the recipe, from 1.
    pub line: usize,
}

/// The files that a suggestion is made from, and the place where it is to be saved.
pub trait Folder {
    /// A file, with those that belong to it.
    fn open(&self, file: &Path) -> Result<Blob>;

    /// A small file's bytes, if it is there.
    fn read(&self, file: &Path) -> Option<Vec<u8>>;

    /// The names of the files that lie beside one.
    fn siblings(&self, file: &Path) -> Vec<String>;

    /// The path by which the recipe is to name a file.
    fn path_in_recipe(&self, file: &Path) -> String;
}

/// A commented recipe that builds a map from `file`.
pub fn suggest(file: &Path, folder: &dyn Folder, options: &FileOptions) -> Result<Suggestion> {
    let (input, data) = Input::read(file, folder, options)?;
    let draft: RecipeText = match &data {
        Data::Image(image) => image::draft(image, &input)?,
        Data::Raster(raster) => raster::draft(raster, &input)?,
        Data::Features(features) if features.geometries.iter().any(|shape| matches!(shape, Geometry::Polygons(_))) => {
            shapes::draft(features, &input)
        }
        Data::Features(features) => places::draft(features, &input)?,
    };
    Ok(draft.finish())
}
