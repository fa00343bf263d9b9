//! Starting with no command: by a double click, or by dropping something on the program. Both open the viewer.

mod project;
pub mod window;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use marchland_build::{Options, full_path, package_at};
use marchland_package::{FileLock, sha256};
use marchland_view::{Server, Subject};

use self::project::Project;
use crate::browser;
use crate::commands::view;

/// The extensions of files that come with a shapefile, a raster or a painted map, and may be dropped with it.
const COMPANIONS: [&str; 13] =
    ["cpg", "csv", "dbf", "map", "prj", "qix", "qmd", "sbn", "sbx", "shx", "tfw", "wld", "xml"];

/// Whether an argument is meant as a path, and is not a mistyped command.
pub fn is_path(argument: &Path) -> bool {
    argument.exists() || argument.extension().is_some() || argument.components().count() > 1
}

/// Shows what has been dropped, or with no paths today's Earth.
pub fn open(paths: &[PathBuf]) -> anyhow::Result<()> {
    if paths.is_empty() {
        println!("This is today's Earth. To open a mod or a map of your own, drop it on the program's icon.");
        return edit(&Project::of_the_world()?);
    }
    if let Some(flag) = paths.iter().find(|path| path.to_string_lossy().starts_with('-') && !path.exists()) {
        bail!("a path with no command takes no flags, such as {}\nhint: try `marchland view`", flag.display());
    }
    let path = full_path(chief(paths)?);
    ensure!(path.exists(), "{}: there is no such file or folder", path.display());
    match package_at(&path) {
        Some(folder) => show(folder, Subject::Package(folder.to_owned())),
        None => edit(&Project::of(&path)?),
    }
}

/// The one path among several that the others belong to.
fn chief(paths: &[PathBuf]) -> anyhow::Result<&Path> {
    let is_companion = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        paths.len() > 1 && COMPANIONS.iter().any(|companion| extension.eq_ignore_ascii_case(companion))
    };
    let chiefs: Vec<&PathBuf> = paths.iter().filter(|path| !is_companion(path)).collect();
    match chiefs[..] {
        [path] => Ok(path),
        _ => bail!("{} things were given, and the viewer opens one at a time", paths.len()),
    }
}

fn edit(Project { recipe, out }: &Project) -> anyhow::Result<()> {
    println!("Your edits are saved in {}", recipe.display());
    println!("The map is built in {}", out.display());
    show(recipe, view::editable(recipe, out, false))
}

/// Serves a subject, unless an earlier drop of its `path` still does. Two viewers would both build each edit.
fn show(path: &Path, subject: Subject) -> anyhow::Result<()> {
    let notes = Options::new("").cache.join("viewers");
    let note = notes.join(sha256(path.as_os_str().as_encoded_bytes()));
    // As with the rest of the cache, a failure to write there is no error.
    _ = fs::create_dir_all(&notes);
    let Some(_turn) = FileLock::try_beside(&note) else {
        let url = fs::read_to_string(&note).ok().context("another window is opening it already")?;
        println!("Another window is showing it at {url}");
        browser::open(&url);
        return Ok(());
    };
    _ = fs::remove_file(&note);
    let server = Server::bind(subject, None)?;
    let url = server.url();
    _ = leave_note(&notes, &note, &url);
    println!("Showing the map at {url} until Ctrl+C, or until this window is closed");
    browser::open(&url);
    Ok(server.run()?)
}

/// The address holds the token that allows edits. A temporary file is made for its owner's eyes alone.
fn leave_note(folder: &Path, note: &Path, url: &str) -> std::io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(url.as_bytes())?;
    file.persist(note)?;
    Ok(())
}
