//! Files in memory, and fetching them from disk.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::error::{Error, Fault};
use crate::format::Format;
use crate::limits;

/// The files beside a `.shp` that bear on its meaning. The `.shx` is only an index.
pub(crate) const COMPANIONS: [&str; 3] = ["dbf", "prj", "cpg"];

/// A file's content.
#[derive(Clone)]
pub struct File {
    /// For messages, and to tell a shapefile's companions apart.
    pub name: String,
    /// All of it.
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    /// A file from owned or embedded bytes.
    pub fn new(name: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        split_extension(&self.name).1.eq_ignore_ascii_case(extension)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({} bytes)", self.name, self.bytes.len())
    }
}

/// Loads the file at `path`, followed by its companions if it is a bare shapefile.
pub fn open(path: &Path) -> Result<Vec<File>, Error> {
    let mut files = vec![load(path)?];
    if Format::of(&files[0].bytes) == Format::Shapefile {
        for companion in companions(path).map_err(|error| unreadable(error).in_file(&files[0].name))? {
            files.push(load(&companion)?);
        }
    }
    Ok(files)
}

fn load(path: &Path) -> Result<File, Error> {
    let name = path.display().to_string();
    let bytes = (fs::metadata(path).map_err(unreadable))
        .and_then(|metadata| limits::FILE_BYTES.check(metadata.len()))
        .and_then(|()| fs::read(path).map_err(unreadable))
        .map_err(|fault| fault.in_file(&name))?;
    Ok(File::new(name, bytes))
}

fn unreadable(error: io::Error) -> Fault {
    Fault::new(format!("cannot read it: {}", error.to_string().to_lowercase()))
}

fn companions(shapes: &Path) -> io::Result<Vec<PathBuf>> {
    let folder = shapes.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = shapes.file_name().unwrap_or_default().to_string_lossy();
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let other = entry?.file_name();
        if is_companion(&name, &other.to_string_lossy()) {
            paths.push(shapes.with_file_name(other));
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether the file named `other` belongs with the one named `shapes`, in any case.
pub(crate) fn is_companion(shapes: &str, other: &str) -> bool {
    let (stem, extension) = split_extension(other);
    stem.eq_ignore_ascii_case(split_extension(shapes).0)
        && COMPANIONS.iter().any(|companion| companion.eq_ignore_ascii_case(extension))
}

pub(crate) fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}
