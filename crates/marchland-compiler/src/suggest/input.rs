//! Reading the user's file, and naming it in the recipe.

use std::path::Path;

use marchland_formats::{Data, Options};
use marchland_recipe::values::{Bounds, Number};
use marchland_recipe::{Error, Result, is_recipe};

use super::draft::{RecipeText, list, quoted};
use super::{FileOptions, Folder};
use crate::host::Blob;

/// The columns by which a table's header is found under a title.
const WANTED: [&str; 7] = ["name", "lon", "lat", "longitude", "latitude", "x", "y"];
/// A raster is first read this coarsely, to learn where it lies.
const FIRST_CELL_DEGREES: f64 = 0.1;
/// Numbers this large are more likely metres in some projection than a game's own units.
const PROJECTED_METRES: f64 = 100_000.0;
/// The year of a recipe that gives none.
const YEAR: i32 = 2025;
/// The keys of a source that have a flag of the same name.
const FLAGS: [&str; 5] = ["layer", "encoding", "crs", "bounds", "columns"];
const LICENCE: &str = "licence = \"own\"    # or an SPDX id such as \"CC-BY-4.0\", with credit = \"Who made it\"";

/// The file, and how it has been read.
pub(super) struct Input<'a> {
    pub file: &'a Path,
    blob: Blob,
    pub folder: &'a dyn Folder,
    pub given: &'a FileOptions,
}

impl<'a> Input<'a> {
    /// Shapes that cannot be on the globe are read as plain x and y.
    pub fn read(file: &'a Path, folder: &'a dyn Folder, given: &'a FileOptions) -> Result<(Self, Data)> {
        if let Some(bounds) = given.bounds {
            let numbers: Result<Vec<_>, _> = bounds.into_iter().map(Number::try_from).collect();
            let checked = numbers.and_then(|numbers| Bounds::try_from(numbers).map_err(String::from));
            checked.map_err(|cause| Error::new(format!("--bounds: {cause}")))?;
        }
        let input = Self { file, blob: folder.open(file)?, folder, given };
        if is_recipe(file) {
            let hint = "give it to `marchland build` or `marchland view`, or name it in another recipe's `extends`";
            return Err(input.error("is a recipe already").hint(hint));
        }
        let data = match input.read_with(given.flat, FIRST_CELL_DEGREES) {
            Err(refusal) if refusal.is_off_the_globe() && given.crs.is_none() => input.read_flat(refusal)?,
            data => data.map_err(|refusal| with_flags(Error::new(refusal)))?,
        };
        Ok((input, data))
    }

    pub fn read_with(&self, flat: bool, cell_degrees: f64) -> Result<Data, marchland_formats::Error> {
        let FileOptions { layer, encoding, crs, bounds, columns, .. } = self.given.clone();
        let (wanted, cell_degrees) = (WANTED.map(String::from).into(), Some(cell_degrees));
        let options = Options {
            layer,
            encoding,
            crs,
            bounds,
            columns,
            flat,
            wanted,
            cell_degrees,
            classes: true,
            year: Some(YEAR),
            ..Options::default()
        };
        Ok(self.blob.read(&options)?.data)
    }

    fn read_flat(&self, refusal: marchland_formats::Error) -> Result<Data> {
        let data = self.read_with(true, FIRST_CELL_DEGREES).map_err(|refusal| with_flags(Error::new(refusal)))?;
        let plane = if let Data::Features(features) = &data { features.plane() } else { None };
        if plane.is_some_and(|plane| !plane.y_down && plane.extent.iter().any(|edge| edge.abs() >= PROJECTED_METRES)) {
            return Err(with_flags(Error::new(refusal)));
        }
        Ok(data)
    }

    /// Starts the table of the file's source, and returns the table's name.
    pub fn add_source(&self, draft: &mut RecipeText, name: &str, has_text: bool) -> String {
        let table = self.add_file(draft, name, self.file);
        let FileOptions { layer, encoding, crs, bounds, columns, .. } = self.given;
        for (key, text) in [("layer", layer), ("crs", crs), ("encoding", if has_text { encoding } else { &None })] {
            if let Some(text) = text {
                draft.set(&table, format!("{key} = {}", quoted(text)));
            }
        }
        if let Some([west, south, east, north]) = bounds {
            draft.set(&table, format!("bounds = [{west}, {south}, {east}, {north}]"));
        }
        if let Some(columns) = columns {
            draft.set(&table, format!("columns = {}", list(columns)));
        }
        table
    }

    /// As [`add_source`](Self::add_source), for any file, and with none of the options.
    pub fn add_file(&self, draft: &mut RecipeText, name: &str, file: &Path) -> String {
        let table = format!("sources.{name}");
        draft.set(&table, format!("path = {}", quoted(&self.folder.path_in_recipe(file))));
        draft.set(&table, LICENCE);
        table
    }

    /// A refusal that names the file.
    pub fn error(&self, what: &str) -> Error {
        Error::new(format!("{} {what}", self.file.display()))
    }
}

/// The readers advise keys of a recipe, and there is no recipe yet. This puts `init`'s flags in their place.
pub(super) fn with_flags(mut error: Error) -> Error {
    for text in std::iter::once(&mut error.message).chain(&mut error.hint) {
        for key in FLAGS {
            for verb in ["set", "with", "give its", "remove", "as"] {
                *text = text.replace(&format!("{verb} `{key}`"), &format!("{verb} --{key}"));
            }
            *text = text.replace(&format!("{key} = \""), &format!("--{key} \""));
        }
        *text = text.replace("as west, south, east and north", "as WEST,SOUTH,EAST,NORTH");
        *text =
            text.replace("`encoding` is", "--encoding is").replace("set `grid.projection = \"flat\"`", "add --flat");
    }
    error
}
