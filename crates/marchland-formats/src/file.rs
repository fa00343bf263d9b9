//! Files in memory, and fetching them from disk.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::crs::Crs;
use crate::error::{Error, Fault};
use crate::format::Format;
use crate::{limits, text};

/// The extensions of a world file, which places a plain TIFF.
pub(crate) const WORLD_FILES: [&str; 4] = ["tfw", "tifw", "tiffw", "wld"];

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

    /// Whether a file of another name, if it lies beside this one, is to be read with it.
    pub fn has_companion(&self, name: &str) -> bool {
        self.may_have_companions() && is_companion(&self.name, name)
    }

    fn may_have_companions(&self) -> bool {
        matches!(Format::of(&self.bytes), Format::Shapefile | Format::Tiff)
    }

    pub(crate) fn has_extension(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| split_extension(&self.name).1.eq_ignore_ascii_case(extension))
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({} bytes)", self.name, self.bytes.len())
    }
}

/// Loads the file at `path`, followed by its companions: a shapefile's other parts, or what lies beside a TIFF.
pub fn open(path: &Path) -> Result<Vec<File>, Error> {
    let mut files = vec![load(path)?];
    if Format::of(&files[0].bytes) == Format::GeoPackage && has_pending_edits(path) {
        let cause = "its latest edits are still in the -wal file beside it; close it in QGIS, or open and close it";
        return Err(Fault::new(cause).in_file(&files[0].name));
    }
    if files[0].may_have_companions() {
        for companion in companions(path).map_err(|error| unreadable(error).in_file(&files[0].name))? {
            files.push(load(&companion)?);
        }
    }
    Ok(files)
}

/// SQLite moves its log into the database only now and then, and when the last program closes it.
fn has_pending_edits(path: &Path) -> bool {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    fs::metadata(log).is_ok_and(|log| log.len() > 0)
}

/// Enough to tell a binary format by.
pub(crate) fn first_bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    fs::File::open(path).and_then(|file| file.take(16).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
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

fn companions(path: &Path) -> io::Result<Vec<PathBuf>> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let other = entry?.file_name();
        if is_companion(&name, &other.to_string_lossy()) {
            paths.push(path.with_file_name(other));
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether the file named `other` belongs with the one named `main`, in any case.
pub(crate) fn is_companion(main: &str, other: &str) -> bool {
    let (main, other) = (main.to_lowercase(), other.to_lowercase());
    let (stem, extension) = split_extension(&main);
    let is = |stem: &str, extensions: &[&str]| {
        other.strip_prefix(stem).and_then(|rest| rest.strip_prefix('.')).is_some_and(|end| extensions.contains(&end))
    };
    match extension {
        "tif" | "tiff" => is(stem, &["prj"]) || is(stem, &WORLD_FILES) || is(&main, &["aux.xml", "msk"]),
        _ => is(stem, &["prj", "cpg", "dbf", "shx"]),
    }
}

pub(crate) fn companion<'a>(files: &'a [File], extensions: &[&str]) -> Option<&'a File> {
    files.iter().find(|file| file.has_extension(extensions))
}

/// The system in the `.prj` among `files`. If there is none, `missing` is what a message will say.
pub(crate) fn crs_of_prj(files: &[File], missing: &'static str) -> Result<Crs, Fault> {
    let Some(prj) = companion(files, &["prj"]).filter(|prj| !prj.bytes.trim_ascii().is_empty()) else {
        return Ok(Crs::Undeclared(missing));
    };
    Crs::parse(&text::decode_companion(&prj.bytes)).map_err(|fault| fault.in_companion(&prj.name))
}

pub(crate) fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}
