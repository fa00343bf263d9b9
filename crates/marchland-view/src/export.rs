//! The viewer and one map as static files.

use std::path::Path;
use std::sync::Arc;

use marchland_geo::parallel;
use marchland_package::{FolderWriter, Guard, Package, with_record};

use crate::scene::{Courses, ROADS, Scene};
use crate::{Error, page};

const KIND: &str = "web";
/// What tells the page that no server is behind it.
const STATE: &[u8] = br#"{"map":"map/","roads":"map/roads.json","live":false}"#;

/// Writes a read-only viewer of a package into `out`, to be served from any host and path.
///
/// An earlier export there is replaced, whole or not at all, and other files stay.
pub fn export(package: &Package, out: &Path, guard: &Guard) -> Result<(), Error> {
    let writer = FolderWriter::new(out, &guard.sparing(package.paths()))?;
    parallel::each(&site(package)?, |(name, bytes)| writer.add(name, bytes)).into_iter().collect::<Result<(), _>>()?;
    let mut old_tiles = writer.files_in("map/ids");
    old_tiles.retain(|path| is_tile(path));
    Ok(writer.commit_as(KIND, &old_tiles)?)
}

/// The files that [`export`] writes into an empty folder.
pub fn files(package: &Package) -> Result<Vec<(String, Vec<u8>)>, Error> {
    Ok(with_record(KIND, site(package)?))
}

fn site(package: &Package) -> Result<Vec<(String, Vec<u8>)>, marchland_package::Error> {
    let scene = Scene::new(Arc::new(package.clone()))?;
    let parts = parallel::each(&scene.parts(), |&part| Ok((format!("map/{part}"), scene.render(part)?)));
    let mut files = parts.into_iter().collect::<Result<Vec<_>, marchland_package::Error>>()?;
    let courses = Courses::new(package.file(ROADS)?, &package.map).render();
    let courses = courses.map_err(|cause| marchland_package::Error::file(package.label().join(ROADS), cause))?;
    files.extend([(format!("map/{ROADS}"), courses), ("state.json".into(), STATE.into())]);
    files.extend(page::files().into_iter().map(|(name, bytes)| (name, bytes.into())));
    Ok(files)
}

/// Whether a path is like `map/ids/LEVEL-COLUMN-ROW.bin`.
fn is_tile(path: &str) -> bool {
    let place = path.strip_prefix("map/ids/").and_then(|name| name.strip_suffix(".bin"));
    place.is_some_and(|place| place.split('-').all(|number| number.parse::<u32>().is_ok()))
}
