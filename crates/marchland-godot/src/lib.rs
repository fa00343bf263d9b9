//! Puts a Marchland map in a Godot 4 project, with an add-on that draws it and a small game that shows how.
//!
//! The add-on and the game are the GDScript under `project/`. `docs/godot.md` is their guide.

mod classes;
mod colours;
mod continents;
mod lines;
mod project;
mod relief;
mod tiles;

use std::fs;
use std::path::Path;

use marchland_package::{Error, FolderWriter, Guard, Package, with_record};
use marchland_scenario::shores;

/// A path within the project, and what the file holds.
type File = (String, Vec<u8>);

const KIND: &str = "godot";
const MAP: &str = "map";
const ADDON: &str = "addons/marchland/";
/// Makes Godot ship an image as it is. As a texture it could be compressed or scaled, which would ruin the ids.
const KEEP_FILE: &str = "[remap]\n\nimporter=\"keep\"\n";

/// Writes a project that runs at once, into a folder that is absent or empty.
///
/// If the folder holds a Godot project already, only `map/` and `addons/marchland/` are written, and any files of the
/// game's own in those stay. Godot's list of classes gains those of the add-on that it lacks.
pub fn export(package: &Package, out: &Path, guard: &Guard) -> Result<(), Error> {
    let writer = FolderWriter::new(out, &guard.sparing(package.paths()))?;
    let is_project = out.join("project.godot").is_file();
    if !is_project && has_visible_files(out) && !guard.force {
        let cause = "this is not a Godot project; choose a new or empty folder, or give --force to make it one";
        return Err(Error::file(out, cause));
    }
    for (name, bytes) in map_files(package)? {
        writer.add(&name, &bytes)?;
    }
    for (name, bytes) in project::files(&package.map.manifest.name) {
        if name.starts_with(ADDON) {
            writer.add(&name, &bytes)?;
        } else if !is_project && !out.join(&name).exists() {
            // The demo and the settings are the start of the user's own game.
            writer.hand_over(&name, &bytes)?;
        }
    }
    let mut old_tiles = writer.files_in(&format!("{MAP}/{}", tiles::FOLDER));
    old_tiles.retain(|path| tiles::is_tile(path));
    writer.commit_as(KIND, &old_tiles)?;
    classes::complete(out)
}

/// The files that [`export`] writes into an empty folder.
pub fn files(package: &Package) -> Result<Vec<File>, Error> {
    let project = project::files(&package.map.manifest.name).into_iter();
    let (addon, demo): (Vec<File>, Vec<File>) = project.partition(|(name, _)| name.starts_with(ADDON));
    Ok([with_record(KIND, [map_files(package)?, addon].concat()), demo].concat())
}

/// A new repository has only hidden ones.
fn has_visible_files(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
}

fn map_files(package: &Package) -> Result<Vec<File>, Error> {
    let ids = package.checked_image()?;
    let mut map = package.map.clone();
    shores::complete(&mut map, &ids, &package.grid);

    let mut files = tiles::cut(&ids);
    files.extend(continents::draw(package, &ids));
    files.push(("relief.png".into(), relief::draw(package, &ids)?));
    let images = files.iter().filter(|(name, _)| name.ends_with(".png"));
    let imports: Vec<File> = images.map(|(name, _)| (format!("{name}.import"), KEEP_FILE.into())).collect();
    files.extend(imports);

    files.push(("tables.bin".into(), map.to_tables_bin()?));
    files.push(("owners.json".into(), colours::owners(&map)));
    files.push(("groups.json".into(), colours::groups(&map)));
    files.push(("rivers.json".into(), lines::rivers(&package.rivers()?, package.grid.width)));
    files.push(("roads.json".into(), lines::roads(&package.roads()?, &map)));
    files.push(("closed.json".into(), lines::closed_borders(&map, &ids)));
    files.extend(package.file("CREDITS.md")?.map(|credits| ("CREDITS.md".into(), credits)));
    Ok(files.into_iter().map(|(name, bytes)| (format!("{MAP}/{name}"), bytes)).collect())
}
