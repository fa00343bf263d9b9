//! The viewer and one map as static files.

use std::path::Path;

use marchland_map::{Package, StagedFolder};
use rayon::prelude::*;

use crate::scene::Scene;
use crate::{Error, page};

/// What tells the page that no server is behind it.
const STATE: &[u8] = br#"{"map":"map/","live":false}"#;
/// Everything that an export puts at the top of its folder.
const NAMES: [&str; 4] = ["index.html", "state.json", "viewer", "map"];

/// Writes a read-only viewer of a package into `out`, to be served from any host and path.
///
/// An earlier export there is replaced, whole or not at all, and other files stay.
pub fn export(package: &Package, out: &Path) -> Result<(), Error> {
    let is_export = out.join("map/atlas.json").is_file();
    if let Some(name) = NAMES.iter().find(|name| !is_export && out.join(name).exists()) {
        let cause = format!("its {name} is not from an export, so it is left alone; choose a new or empty folder");
        return Err(marchland_map::Error::file(out, cause).into());
    }
    let scene = Scene::new(package.clone(), None, None)?;
    let folder = StagedFolder::new(out)?;
    folder.write("state.json", STATE)?;
    page::files().iter().try_for_each(|(name, bytes)| folder.write(name, bytes))?;
    scene.parts().par_iter().try_for_each(|&part| folder.write(&format!("map/{part}"), &scene.render(part)?))?;
    // A smaller map leaves tiles over.
    Ok(folder.commit(|path| path.starts_with("map/ids"))?)
}
