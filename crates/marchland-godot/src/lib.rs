//! Puts a Marchland map in a Godot 4 project, with an add-on that draws it and a small game that shows how.
//!
//! The add-on and the game are the GDScript under `project/`. `docs/godot.md` is their guide.

mod project;
mod relief;
mod rivers;
mod tiles;

use std::fs;
use std::path::Path;

use marchland_map::{Error, Package, StagedFolder};

/// A path within the project, and what the file holds.
type File = (String, Vec<u8>);

const MAP: &str = "map";
const ADDON: &str = "addons/marchland";
/// Makes Godot ship an image as it is. As a texture it could be compressed or scaled, which would ruin the ids.
const KEEP_FILE: &str = "[remap]\n\nimporter=\"keep\"\n";

/// Writes a project that runs at once, into a folder that is absent or empty.
///
/// If the folder holds a Godot project already, only `map/` and `addons/marchland/` are written, and any files of the
/// game's own in those stay.
pub fn export(package: &Package, out: &Path) -> Result<(), Error> {
    let is_project = out.join("project.godot").is_file();
    if !is_project && out.exists() && !fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Error::file(out, "this is not a Godot project, so it is left alone; choose a new or empty folder"));
    }
    let files = [map_files(package)?, project::files(&package.map.manifest.name)].concat();
    let folders: &[&str] = if is_project { &[ADDON, MAP] } else { &[""] };
    let staged: Vec<_> = folders.iter().map(|folder| stage(out, folder, &files)).collect::<Result<_, _>>()?;
    // A smaller map has fewer tiles, and the rest of the old ones must go.
    staged.into_iter().try_for_each(|folder| folder.commit(|old| old.starts_with(tiles::FOLDER)))
}

/// Gathers the files that lie in one folder of the project.
fn stage(out: &Path, folder: &str, files: &[File]) -> Result<StagedFolder, Error> {
    let staged = StagedFolder::new(&out.join(folder))?;
    for (path, bytes) in files {
        if let Some(name) = path.strip_prefix(folder) {
            staged.write(name.trim_start_matches('/'), bytes)?;
        }
    }
    Ok(staged)
}

fn map_files(package: &Package) -> Result<Vec<File>, Error> {
    let ids = package.ids()?;
    if let Some((.., id)) = ids.iter().find(|run| run.2 as usize > package.map.locations.len()) {
        return Err(Error::file(package.folder.join("locations.png"), format!("no location has the id {id}")));
    }
    let mut images = tiles::cut(&ids);
    images.push(("relief.png".into(), relief::draw(package, &ids)?));

    let mut files: Vec<File> = images.iter().map(|(name, _)| (format!("{name}.import"), KEEP_FILE.into())).collect();
    files.extend(images);
    files.push(("tables.bin".into(), package.map.to_tables_bin()?));
    files.push(("rivers.json".into(), rivers::smooth(&package.rivers()?, package.grid.width)));
    files.extend(package.file("CREDITS.md")?.map(|credits| ("CREDITS.md".into(), credits)));
    Ok(files.into_iter().map(|(name, bytes)| (format!("{MAP}/{name}"), bytes)).collect())
}
