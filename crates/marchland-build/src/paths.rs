//! Paths as people write them, in messages and in recipes.

use std::fmt::Display;
use std::path::{self, Path, PathBuf};

use marchland_recipe::Error;

/// A fault of one file or folder.
pub(crate) fn fault_of(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("{}: {cause}", path.display()))
}

/// Whether files can be made in a folder.
pub fn is_writable(folder: &Path) -> bool {
    // Root could write there all the same. Windows marks ordinary folders read-only, and means nothing by it.
    let is_marked = cfg!(unix) && folder.metadata().is_ok_and(|folder| folder.permissions().readonly());
    !is_marked && tempfile::tempfile_in(folder).is_ok()
}

/// The one spelling of a path, through any links and short names. Its last parts need not exist yet.
pub fn full_path(path: &Path) -> PathBuf {
    plain(marchland_package::resolved(path))
}

/// Without the `\\?\` that Windows puts before a resolved or a long path. The standard library adds it where it is needed.
fn plain(path: PathBuf) -> PathBuf {
    let Some(rest) = path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else { return path };
    match rest.strip_prefix(r"UNC\") {
        Some(share) => format!(r"\\{share}").into(),
        None if rest.get(1..2) == Some(":") => rest.into(),
        None => path,
    }
}

/// The path by which a recipe in the folder `home` names a file. It is relative unless they are on different drives.
pub(crate) fn path_from(home: &Path, file: &Path) -> String {
    let [file, home] = [file, &home.join(".")].map(|it| plain(path::absolute(it).unwrap_or_else(|_| it.to_owned())));
    let is_same_drive = file.components().next() == home.components().next();
    let relative = pathdiff::diff_paths(&file, &home).filter(|_| is_same_drive);
    let path = relative.unwrap_or(file).to_string_lossy().replace('\\', "/");
    if path.is_empty() { ".".into() } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_or_a_share_loses_its_prefix_and_a_volume_keeps_it() {
        for (given, wanted) in [
            (r"\\?\C:\mods", r"C:\mods"),
            (r"\\?\UNC\attic\mods\isle", r"\\attic\mods\isle"),
            (r"\\?\Volume{1}\mods", r"\\?\Volume{1}\mods"),
        ] {
            assert_eq!(plain(given.into()).as_os_str(), wanted);
        }
    }

    #[cfg(windows)]
    #[test]
    fn a_recipe_names_a_file_on_another_drive_in_full() {
        for (home, file, wanted) in [
            (r"C:\maps", r"c:\mods\isle", "../mods/isle"),
            (r"C:\maps", r"\\?\C:\maps\land.png", "land.png"),
            (r"C:\maps", r"D:\mods\isle", "D:/mods/isle"),
            (r"\\?\C:\maps", r"\\?\UNC\attic\mods\isle", "//attic/mods/isle"),
        ] {
            assert_eq!(path_from(Path::new(home), Path::new(file)), wanted);
        }
    }
}
