//! A package on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use marchland_geo::{Grid, Raster, Runs};
use rayon::prelude::*;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::{Edge, Error, FORMAT, Fault, FaultKind, Group, Manifest, Map, River, StagedFolder, binary, image, tables};

const MANIFEST: &str = "map.json";

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A package's folder, with its tables read. The larger files are read on request.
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
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let manifest = read_manifest(folder)?;
        let grid = manifest.grid.to_grid().map_err(|cause| Error::file(folder.join(MANIFEST), cause))?;
        let (locations, (edges, groups)) = rayon::join(
            || parse(folder, "locations.csv", tables::read_locations),
            || (parse(folder, "edges.csv", tables::read), parse(folder, "groups.csv", tables::read)),
        );
        let (locations, edges, groups) = (locations?, edges?, groups?);
        Ok(Self { folder: folder.to_owned(), map: Map { manifest, locations, edges, groups }, grid })
    }

    /// The bytes of one of its files, or none if the manifest does not list it.
    pub fn file(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.map.manifest.files.contains_key(name).then(|| read(&self.folder, name)).transpose()
    }

    /// The id of each pixel's location; 0 is off the map.
    pub fn ids(&self) -> Result<Runs<u32>, Error> {
        parse(&self.folder, "locations.png", |bytes| image::decode_ids(bytes, self.grid.size()))
    }

    /// Metres above the sea, over the same bounds as the grid, if the map has heights.
    pub fn heights(&self) -> Result<Option<Raster<f32>>, Error> {
        let is_listed = self.map.manifest.files.contains_key("heights.png");
        is_listed.then(|| parse(&self.folder, "heights.png", image::decode_heights)).transpose()
    }

    /// The rivers, if the map has any.
    pub fn rivers(&self) -> Result<Vec<River>, Error> {
        let rivers = self.file("rivers.json")?.map_or(Ok(Vec::new()), |bytes| serde_json::from_slice(&bytes));
        rivers.map_err(|error| Error::file(self.folder.join("rivers.json"), error))
    }

    /// Every fault of the package: those that [`check`](crate::check) finds, and files that are missing or altered.
    pub fn check(&self) -> Result<Vec<Fault>, Error> {
        let files = &self.map.manifest.files;
        let unlisted = ["locations.png", "locations.csv", "edges.csv", "groups.csv"].into_iter();
        let mut causes: Vec<_> = unlisted
            .filter(|&name| !files.contains_key(name))
            .map(|name| format!("{name} is not in {MANIFEST}"))
            .collect();
        causes.extend(files.iter().filter_map(|(name, digest)| match fs::read(self.folder.join(name)) {
            Ok(bytes) => (sha256(&bytes) != *digest).then(|| format!("{name} has changed since it was built")),
            Err(error) => Some(format!("{name} cannot be read: {error}")),
        }));
        let damage =
            causes.into_iter().map(|message| Fault { kind: FaultKind::File, message, location: None, pixel: None });
        Ok(damage.chain(crate::check(&self.map, &self.ids()?, &self.grid)).collect())
    }
}

fn read(folder: &Path, name: &str) -> Result<Vec<u8>, Error> {
    fs::read(folder.join(name)).map_err(|error| Error::file(folder.join(name), error))
}

fn parse<T, E: ToString>(folder: &Path, name: &str, parser: impl Fn(&[u8]) -> Result<T, E>) -> Result<T, Error> {
    parser(&read(folder, name)?).map_err(|error| Error::file(folder.join(name), error.to_string()))
}

fn read_manifest(folder: &Path) -> Result<Manifest, Error> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    if !folder.join(MANIFEST).is_file() {
        return Err(Error::file(folder, format!("not a package: there is no {MANIFEST} in it")));
    }
    parse(folder, MANIFEST, |bytes| {
        let Version { format } = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
        if format > FORMAT {
            return Err(format!("format {format} needs a newer version of Marchland"));
        }
        let manifest: Manifest = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
        let leaves = |name: &&String| Path::new(name).components().any(|part| !matches!(part, Component::Normal(_)));
        match manifest.files.keys().find(leaves) {
            Some(name) => Err(format!("`{name}` is not a file inside the package")),
            None => Ok(manifest),
        }
    })
}

/// Writes a package whole or not at all. Files may be added from several threads.
#[derive(Debug)]
pub struct PackageWriter {
    folder: StagedFolder,
    /// The files of the package that this one replaces.
    replaced: BTreeMap<String, String>,
    digests: Mutex<BTreeMap<String, String>>,
}

impl PackageWriter {
    /// Starts a package at `folder`, which must be absent, empty or a package.
    pub fn new(folder: &Path) -> Result<Self, Error> {
        let staged = StagedFolder::new(folder)?;
        let is_vacant = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        if !is_vacant && !folder.join(MANIFEST).is_file() {
            return Err(Error::file(
                folder,
                "this is not a package, so it is left alone; choose a new or empty folder",
            ));
        }
        let replaced = read_manifest(folder).map(|manifest| manifest.files).unwrap_or_default();
        Ok(Self { folder: staged, replaced, digests: Mutex::default() })
    }

    /// Adds a file.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let digest = sha256(bytes);
        self.digests.lock().expect("inserting does not panic").insert(name.to_owned(), digest);
        self.folder.write(name, bytes)
    }

    /// Adds the three tables, as CSV and as `tables.bin`.
    pub fn add_tables(&self, map: &Map) -> Result<(), Error> {
        let add =
            |name: &str, table: csv::Result<Vec<u8>>| self.add(name, &table.map_err(|error| Error::file(name, error))?);
        let jobs: [&(dyn Fn() -> Result<(), Error> + Sync); 4] = [
            &|| self.add(binary::FILE, &map.to_tables_bin()?),
            &|| add("locations.csv", tables::write_locations(&map.locations)),
            &|| add("edges.csv", tables::write(&Edge::COLUMNS, &map.edges, |edge| edge)),
            &|| add("groups.csv", tables::write(&Group::COLUMNS, &map.groups, |group| group)),
        ];
        jobs.par_iter().with_max_len(1).map(|job| job()).collect::<Vec<_>>().into_iter().collect()
    }

    /// Adds the manifest, listing the files so far, and puts the package in place. Returns the manifest as written.
    pub fn commit(self, manifest: &Manifest) -> Result<Manifest, Error> {
        let manifest =
            Manifest { files: self.digests.into_inner().expect("inserting does not panic"), ..manifest.clone() };
        let json = serde_json::to_string_pretty(&manifest).map_err(|error| Error::file(MANIFEST, error))?;
        self.folder.write(MANIFEST, (json + "\n").as_bytes())?;
        self.folder.commit(|path| self.replaced.keys().any(|name| Path::new(name) == path))?;
        Ok(manifest)
    }
}
