//! A package on disk.

use std::fs;
use std::path::{Path, PathBuf};

use marchland_geo::{Grid, Raster, Runs};
use serde::Deserialize;

use crate::writer::is_inside;
use crate::{Error, FORMAT, Fault, FaultKind, Manifest, Map, River, image, sha256, tables};

pub(crate) const MANIFEST: &str = "map.json";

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
        let (manifest, has_escaped_cells) = read_manifest(folder)?;
        let grid = manifest.grid.to_grid().map_err(|cause| Error::file(folder.join(MANIFEST), cause))?;
        let (locations, (edges, groups)) = rayon::join(
            || parse(folder, "locations.csv", tables::read_locations),
            || (parse(folder, "edges.csv", tables::read), parse(folder, "groups.csv", tables::read)),
        );
        let mut map = Map { manifest, locations: locations?, edges: edges?, groups: groups? };
        if has_escaped_cells {
            tables::unescape(&mut map);
        }
        Ok(Self { folder: folder.to_owned(), map, grid })
    }

    /// The path of each of its files, which no export of it may replace.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let names = self.map.manifest.files.keys().map(String::as_str).chain([MANIFEST]);
        names.map(|name| self.folder.join(name))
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

    /// Every fault of the package: those that [`check`](crate::check) finds, files that are missing or altered,
    /// and those of a merged map's shapes.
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
        let ids = self.ids()?;
        let (of_tables, of_shapes) =
            rayon::join(|| crate::check(&self.map, &ids, &self.grid), || crate::check::check_shapes(self, &ids));
        Ok(damage.chain(of_tables).chain(of_shapes).collect())
    }
}

fn read(folder: &Path, name: &str) -> Result<Vec<u8>, Error> {
    fs::read(folder.join(name)).map_err(|error| Error::file(folder.join(name), error))
}

fn parse<T, E: ToString>(folder: &Path, name: &str, parser: impl Fn(&[u8]) -> Result<T, E>) -> Result<T, Error> {
    parser(&read(folder, name)?).map_err(|error| Error::file(folder.join(name), error.to_string()))
}

/// The manifest, and whether the package's cells are escaped. They are not in those of version 0.1.0, which have no checksum.
pub(crate) fn read_manifest(folder: &Path) -> Result<(Manifest, bool), Error> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
        checksum: Option<String>,
    }
    if !folder.join(MANIFEST).is_file() {
        return Err(Error::file(folder, format!("not a package: there is no {MANIFEST} in it")));
    }
    parse(folder, MANIFEST, |bytes| {
        let Version { format, checksum } = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
        if format > FORMAT {
            return Err(format!("format {format} needs a newer version of Marchland"));
        }
        let manifest: Manifest = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
        match manifest.files.keys().find(|name| !is_inside(name)) {
            Some(name) => Err(format!("`{name}` is not a file inside the package")),
            None => Ok((manifest, checksum.is_some())),
        }
    })
}
