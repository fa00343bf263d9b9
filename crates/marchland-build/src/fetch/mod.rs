//! Finding a recipe's sources: inside the program, on disk, in the folders offered, in the cache, or on the network.

mod download;
mod library;
mod lock;
mod offered;

use std::path::{Path, PathBuf};

use marchland_compiler::Blob;
use marchland_formats::File;
use marchland_package::sha256;
use marchland_recipe::tables::Source;
use marchland_recipe::{Error, Recipe, Result, Spanned};

pub(crate) use self::library::Library;
pub use self::library::{SourceFile, source_files};
use crate::paths::fault_of;

/// A larger file is read from disk as it is needed.
const MAX_HELD_BYTES: u64 = 1 << 30;

/// A file inside the program, with its name.
pub(crate) fn embedded(wanted: &str) -> Result<(&'static str, &'static [u8])> {
    let all = || marchland_earth::FILES.iter().chain(marchland_atlas::FILES);
    let missing =
        || Error::new(format!("no file `{wanted}` is embedded")).suggest(wanted, all().map(|(name, _)| *name));
    all().find(|(name, _)| *name == wanted).copied().ok_or_else(missing)
}

/// The file at a source's `path`, checked against its pins.
pub(crate) fn local(path: &Spanned<String>, source: &Source, recipe: &Recipe) -> Result<Blob> {
    let place = recipe.resolve(path);
    if let Some(name) = source.embedded_name() {
        let (name, bytes) = embedded(name).map_err(|error| error.at(path.span()))?;
        source.check_pins(|| vec![sha256(bytes)])?;
        Ok(Blob::of_constant(name, bytes))
    } else if is_large(&place) {
        source.check_pins(|| download::digest_of(&place).into_iter().collect())?;
        Ok(streamed(place))
    } else {
        let files = marchland_formats::open(&place).map_err(|error| Error::new(error).at(path.span()))?;
        source.check_pins(|| files.iter().map(|file| sha256(&file.bytes)).collect())?;
        Ok(Blob::of_files(files))
    }
}

/// Files that have been fetched, each with the name that its address gives it.
pub(crate) fn fetched(files: Vec<(String, PathBuf)>) -> Result<Blob> {
    if let [(_, path)] = &files[..]
        && is_large(path)
    {
        return Ok(streamed(path.clone()));
    }
    let read = |(name, path): (String, PathBuf)| {
        let bytes = std::fs::read(&path).map_err(|error| fault_of(&path, error))?;
        Ok(File { name, bytes: bytes.into() })
    };
    files.into_iter().map(read).collect::<Result<_>>().map(Blob::of_files)
}

/// A file that is read only when it is needed, and is known by its path, size and time.
pub(crate) fn streamed(path: PathBuf) -> Blob {
    let state = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
    Blob::known_as((path.clone(), state), move |options| marchland_formats::read_path(&path, options))
}

fn is_large(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > MAX_HELD_BYTES)
}

/// Whether a text is a SHA-256 in hexadecimal.
pub(crate) fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}
