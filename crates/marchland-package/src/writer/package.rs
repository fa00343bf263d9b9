//! Writing a package, and telling one that Marchland wrote from a `map.json` of someone else's.

use std::path::{Path, PathBuf};

use marchland_geo::parallel;
use serde::Serialize;

use super::guard::with_unix_line_ends;
use super::{Digests, FolderWriter, Guard, Record, read_if_there};
use crate::package::{MANIFEST, read_manifest};
use crate::{Error, Manifest, Map, Package, encode_tables, sha256};

/// Writes a package whole or not at all. Files may be added from several threads.
#[derive(Debug)]
pub struct PackageWriter {
    folder: PathBuf,
    writer: FolderWriter,
}

impl PackageWriter {
    /// Starts a package at `folder`. It replaces only the files of a package there that are as they were written.
    pub fn new(folder: &Path) -> Result<Self, Error> {
        Self::guarded(folder, &Guard::default())
    }

    /// As [`new`](Self::new), with another guard.
    pub fn guarded(folder: &Path, guard: &Guard) -> Result<Self, Error> {
        Ok(Self { folder: folder.to_owned(), writer: FolderWriter::new(folder, guard)? })
    }

    /// Adds a file.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.writer.add(name, bytes)
    }

    /// Adds the three tables, as CSV and as `tables.bin`.
    pub fn add_tables(&self, map: &Map) -> Result<(), Error> {
        parallel::each(&encode_tables(map)?, |(name, file)| self.writer.add_file(name, file)).into_iter().collect()
    }

    /// Adds every file of a package, and puts it in place.
    pub fn write(self, package: &Package) -> Result<(), Error> {
        let names: Vec<&String> = package.map.manifest.files.keys().collect();
        let add = |name: &&String| self.writer.add_file(name, &package.load(name)?);
        // All are tried, so that the first error is the same in every run.
        let outcomes: Vec<Result<(), Error>> = parallel::each(&names, add);
        outcomes.into_iter().collect::<Result<(), Error>>()?;
        self.commit(&package.map.manifest).map(drop)
    }

    /// Adds the manifest, listing the files so far, and puts the package in place. Returns the manifest as written.
    pub fn commit(self, manifest: &Manifest) -> Result<Manifest, Error> {
        let mut manifest = manifest.clone();
        manifest.files = self.writer.digests();
        let record =
            Record { name: MANIFEST.into(), text: with_checksum(&manifest), earlier: written_in(&self.folder)? };
        self.writer.commit(record)?;
        Ok(manifest)
    }
}

/// The files of the package in a folder. Its manifest is among them if it is as it was written.
fn written_in(folder: &Path) -> Result<Digests, Error> {
    let path = folder.join(MANIFEST);
    let found = read_if_there(&path).map_err(|error| Error::file(&path, error))?;
    let found = with_unix_line_ends(&found.unwrap_or_default());
    let Ok((manifest, _)) = read_manifest(folder) else { return Ok(Digests::new()) };
    // Version 0.1.0 wrote no checksum.
    let is_untouched = found == with_checksum(&manifest).as_bytes() || found == spelled(&manifest).as_bytes();
    let own = is_untouched.then(|| (MANIFEST.to_owned(), sha256(&found)));
    Ok(manifest.files.into_iter().chain(own).collect())
}

/// The text of `map.json`. It ends with a digest of the rest, by which a change to it is told.
pub(crate) fn with_checksum(manifest: &Manifest) -> String {
    #[derive(Serialize)]
    struct Signed<'a> {
        #[serde(flatten)]
        manifest: &'a Manifest,
        checksum: String,
    }
    spelled(&Signed { manifest, checksum: sha256(spelled(manifest).as_bytes()) })
}

fn spelled(manifest: &impl Serialize) -> String {
    serde_json::to_string_pretty(manifest).expect("its keys are texts") + "\n"
}
