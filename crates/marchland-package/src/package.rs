//! A package, in a folder or in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use marchland_geo::{Grid, Raster, Runs, parallel};
use serde::Deserialize;

use crate::writer::{is_inside, with_checksum, with_unix_line_ends};
use crate::{Error, FORMAT, Fault, FaultKind, File, Location, Manifest, Map, River, Road, image, sha256, tables};

pub(crate) const MANIFEST: &str = "map.json";
const ROADS: &str = "roads.json";

/// Gives a file's bytes by its name.
type Files<'a> = dyn Fn(&str) -> Result<Cow<'a, [u8]>, Error> + Sync + 'a;

/// A map with its files. One that was opened reads the larger files from its folder on request.
#[derive(Debug, Clone)]
pub struct Package {
    /// Where it is. Empty for one that is only in memory.
    pub folder: PathBuf,
    /// Its tables.
    pub map: Map,
    /// Its grid.
    pub grid: Grid,
    /// Its image, if it was made in memory.
    ids: Option<Arc<Runs<u32>>>,
    held: BTreeMap<String, File>,
    is_in_memory: bool,
}

impl Package {
    /// A package in memory, with no files yet.
    pub fn new(mut map: Map, grid: Grid, ids: Arc<Runs<u32>>) -> Self {
        map.manifest.files.clear();
        Self { folder: PathBuf::new(), map, grid, ids: Some(ids), held: BTreeMap::new(), is_in_memory: true }
    }

    /// Reads the manifest and the tables.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let (manifest, has_escaped_cells) = read_manifest(folder)?;
        Self::with_tables(folder, manifest, has_escaped_cells, &|name| Ok(read(folder, name)?.into()))
    }

    /// The name and bytes of a folder's manifest, and of every file that it lists.
    pub fn read_files(folder: &Path) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let names = read_manifest(folder)?.0.files.into_keys().chain([MANIFEST.into()]);
        names.map(|name| read(folder, &name).map(|bytes| (name, bytes))).collect()
    }

    /// A package in memory, of such files as [`read_files`](Self::read_files) gives. Each must be as it was built.
    pub fn of_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self, Error> {
        let mut files: BTreeMap<String, Vec<u8>> = files.into_iter().collect();
        let mut take = |name: &str| files.remove(name).ok_or_else(|| Error::file(name, "it is missing"));
        let (manifest, has_escaped_cells) = parse_manifest(&take(MANIFEST)?).map_err(|it| Error::file(MANIFEST, it))?;
        let mut held = BTreeMap::new();
        for (name, digest) in &manifest.files {
            let mut file = File::new(take(name)?);
            if file.digest() != digest {
                // Git for Windows changes the line ends of what it checks out.
                file = File::new(with_unix_line_ends(file.bytes()));
            }
            if file.digest() != digest {
                return Err(Error::file(name, "it has changed since it was built"));
            }
            held.insert(name.clone(), file);
        }
        let unlisted = |name: &str| Error::file(name, format!("it is not in {MANIFEST}"));
        let bytes = |name: &str| held.get(name).map(|file| file.bytes().into()).ok_or_else(|| unlisted(name));
        let package = Self::with_tables(Path::new(""), manifest, has_escaped_cells, &bytes)?;
        Ok(Self { held, is_in_memory: true, ..package })
    }

    /// The name and bytes of each of its files and of its manifest, as a [`PackageWriter`](crate::PackageWriter) writes them.
    pub fn to_files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let manifest = &self.map.manifest;
        let files = manifest.files.keys().map(|name| Ok((name.clone(), self.read(name)?.into_owned())));
        files.chain([Ok((MANIFEST.into(), with_checksum(manifest).into()))]).collect()
    }

    fn with_tables(folder: &Path, manifest: Manifest, has_escaped_cells: bool, files: &Files) -> Result<Self, Error> {
        let grid = manifest.grid.to_grid().map_err(|cause| Error::file(folder.join(MANIFEST), cause))?;
        let (locations, (edges, groups)) = parallel::join(
            || parse(folder, "locations.csv", files, tables::read_locations),
            || (parse(folder, "edges.csv", files, tables::read), parse(folder, "groups.csv", files, tables::read)),
        );
        let mut map = Map::new(manifest, locations?, edges?, groups?);
        let has_factions = map.manifest.files.contains_key(tables::FACTIONS);
        if has_factions {
            map.factions = parse(folder, tables::FACTIONS, files, tables::read_factions)?;
        }
        if has_escaped_cells {
            tables::unescape(&mut map);
        }
        if !has_factions && !map.manifest.files.contains_key(ROADS) {
            // Version 0.1.0 had owners, and no table of them.
            marchland_scenario::factions::found_on_owners(&mut map);
            for column in Location::LATER_COLUMNS {
                let own = map.manifest.columns.remove(column);
                map.manifest.columns.extend(own.map(|own| (Location::own_column(column), own)));
            }
        }
        Ok(Self { folder: folder.to_owned(), map, grid, ids: None, held: BTreeMap::new(), is_in_memory: false })
    }

    /// Holds a file in memory, and lists it in the manifest.
    pub fn add(&mut self, name: impl Into<String>, file: File) {
        let name = name.into();
        self.map.manifest.files.insert(name.clone(), file.digest().to_owned());
        self.held.insert(name, file);
    }

    /// Whether it was made in memory, and so reads nothing from a folder.
    pub fn is_in_memory(&self) -> bool {
        self.is_in_memory
    }

    /// What a message calls it: its folder, or else its name.
    pub fn label(&self) -> &Path {
        if self.has_folder() { &self.folder } else { Path::new(&self.map.manifest.name) }
    }

    fn has_folder(&self) -> bool {
        !self.is_in_memory() || !self.folder.as_os_str().is_empty()
    }

    /// The path of each of its files, which no export of it may replace. None if it has no folder.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let names = self.map.manifest.files.keys().map(String::as_str).chain([MANIFEST]);
        names.filter(|_| self.has_folder()).map(|name| self.folder.join(name))
    }

    /// The bytes of one of its files, or none if the manifest does not list it.
    pub fn file(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let is_listed = self.map.manifest.files.contains_key(name);
        is_listed.then(|| self.read(name).map(Cow::into_owned)).transpose()
    }

    /// The id of each pixel's location; 0 is off the map. One in memory shares them.
    pub fn image(&self) -> Result<Arc<Runs<u32>>, Error> {
        match &self.ids {
            Some(ids) => Ok(ids.clone()),
            None => self.decode("locations.png", |bytes| image::decode_ids(bytes, self.grid.size())).map(Arc::new),
        }
    }

    /// As [`image`](Self::image), but an error if a pixel has an id that no location has.
    pub fn checked_image(&self) -> Result<Arc<Runs<u32>>, Error> {
        let ids = self.image()?;
        if let Some((.., id)) = ids.iter().find(|run| run.2 as usize > self.map.locations.len()) {
            return Err(Error::file(self.label().join("locations.png"), format!("no location has the id {id}")));
        }
        Ok(ids)
    }

    /// A copy of the [`image`](Self::image), to change.
    pub fn ids(&self) -> Result<Runs<u32>, Error> {
        self.image().map(Arc::unwrap_or_clone)
    }

    /// Metres above the sea, over the same bounds as the grid, if the map has heights.
    pub fn heights(&self) -> Result<Option<Raster<f32>>, Error> {
        let is_listed = self.map.manifest.files.contains_key("heights.png");
        is_listed.then(|| self.decode("heights.png", image::decode_heights)).transpose()
    }

    /// The rivers, if the map has any.
    pub fn rivers(&self) -> Result<Vec<River>, Error> {
        self.lines("rivers.json")
    }

    /// The courses of the roads, in the order of their edges.
    pub fn roads(&self) -> Result<Vec<Road>, Error> {
        self.lines(ROADS)
    }

    /// Whether its roads, ports and shores have been worked out. In a package of version 0.1.0 they have not.
    pub fn has_network(&self) -> bool {
        self.map.manifest.files.contains_key(ROADS)
    }

    fn lines<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<Vec<T>, Error> {
        let lines = self.file(name)?.map_or(Ok(Vec::new()), |bytes| serde_json::from_slice(&bytes));
        lines.map_err(|error| Error::file(self.label().join(name), error))
    }

    /// Every fault of the package: those that [`check`](crate::check) finds, files that are missing or altered,
    /// and those of a merged map's shapes.
    pub fn check(&self) -> Result<Vec<Fault>, Error> {
        let files = &self.map.manifest.files;
        let unlisted = ["locations.png", "locations.csv", "edges.csv", "groups.csv"].into_iter();
        let mut causes: Vec<_> = unlisted
            .filter(|&name| !files.contains_key(name))
            .map(|name| format!("{name} is not in {MANIFEST}"))
            .collect();
        causes.extend(files.iter().filter_map(|(name, digest)| match self.digest(name) {
            Ok(found) => (found != *digest).then(|| format!("{name} has changed since it was built")),
            Err(error) => Some(format!("{name} cannot be read: {error}")),
        }));
        let damage =
            causes.into_iter().map(|message| Fault { kind: FaultKind::File, message, location: None, pixel: None });
        let ids = self.image()?;
        let (of_tables, of_shapes) =
            parallel::join(|| crate::check(&self.map, &ids, &self.grid), || crate::check::check_shapes(self, &ids));
        Ok(damage.chain(of_tables).chain(of_shapes).collect())
    }

    /// One of its files with its digest, which a held one has already.
    pub fn load(&self, name: &str) -> Result<File, Error> {
        match self.held.get(name) {
            Some(file) => Ok(file.clone()),
            None => Ok(File::new(self.read(name)?.into_owned())),
        }
    }

    fn digest(&self, name: &str) -> io::Result<String> {
        match self.held.get(name) {
            Some(file) => Ok(file.digest().to_owned()),
            None => Ok(sha256(&self.bytes(name)?)),
        }
    }

    fn bytes(&self, name: &str) -> io::Result<Cow<'_, [u8]>> {
        match self.held.get(name) {
            Some(file) => Ok(file.bytes().into()),
            None if self.is_in_memory() => Err(io::ErrorKind::NotFound.into()),
            None => Ok(fs::read(self.folder.join(name))?.into()),
        }
    }

    fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, Error> {
        self.bytes(name).map_err(|error| Error::file(self.label().join(name), error))
    }

    fn decode<T>(&self, name: &str, decoder: impl Fn(&[u8]) -> Result<T, String>) -> Result<T, Error> {
        decoder(&self.read(name)?).map_err(|cause| Error::file(self.label().join(name), cause))
    }
}

fn read(folder: &Path, name: &str) -> Result<Vec<u8>, Error> {
    let path = folder.join(name);
    fs::read(&path).map_err(|error| Error::file(&path, error))
}

fn parse<T>(folder: &Path, name: &str, files: &Files, parser: fn(&[u8]) -> csv::Result<T>) -> Result<T, Error> {
    parser(&files(name)?).map_err(|error| Error::file(folder.join(name), error))
}

/// The manifest, and whether the package's cells are escaped. They are not in those of version 0.1.0, which have no checksum.
pub(crate) fn read_manifest(folder: &Path) -> Result<(Manifest, bool), Error> {
    if !folder.join(MANIFEST).is_file() {
        return Err(Error::file(folder, format!("not a package: there is no {MANIFEST} in it")));
    }
    parse_manifest(&read(folder, MANIFEST)?).map_err(|cause| Error::file(folder.join(MANIFEST), cause))
}

fn parse_manifest(bytes: &[u8]) -> Result<(Manifest, bool), String> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
        checksum: Option<String>,
    }
    let Version { format, checksum } = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    if format > FORMAT {
        return Err(format!("format {format} needs a newer version of Marchland"));
    }
    let manifest: Manifest = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    match manifest.files.keys().find(|name| !is_inside(name)) {
        Some(name) => Err(format!("`{name}` is not a file inside the package")),
        None => Ok((manifest, checksum.is_some())),
    }
}
