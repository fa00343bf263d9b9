//! The ledger as CSV, sorted by key so that it diffs and merges well.
//!
//! A new ledger waits beside the old one until its package is in place, and then takes the old one's name. If a build is
//! killed between the two, the next finds it waiting and finishes the job.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use marchland_map::{Package, PendingFile, cell, is_key};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Entry, Ledger};
use crate::error::{Error, Result};
use crate::progress::Progress;

#[derive(Debug, Serialize, Deserialize)]
struct Line {
    key: String,
    serial: Option<u32>,
    level: String,
    kind: Ground,
    status: Status,
    parent: String,
    name: String,
    city: String,
    /// `LON LAT`, with `/` between points.
    points: String,
    /// On a flat grid, the width of the image in which the points lie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    width: Option<u32>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ground {
    Land,
    Water,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Live,
    Retired,
}

pub(crate) struct LedgerFile {
    pub path: PathBuf,
    next: PendingFile,
}

impl LedgerFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), next: PendingFile::new(path) }
    }

    /// The ledger beside a recipe. There is none if the recipe has had none and lies in a folder that cannot be written.
    pub fn beside(recipe: &Path, progress: &mut Progress) -> Option<Self> {
        let file = Self::new(&recipe.with_extension("ledger.csv"));
        let folder = recipe.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        // Root could write there all the same. Windows marks ordinary folders read-only, and means nothing by it.
        let is_marked = cfg!(unix) && folder.metadata().is_ok_and(|folder| folder.permissions().readonly());
        if !file.path.exists() && (is_marked || tempfile::tempfile_in(folder).is_err()) {
            progress.warn(format!(
                "{} cannot be written, so this build keeps no ledger; give one with --ledger",
                folder.display()
            ));
            return None;
        }
        Some(file)
    }

    fn failed(&self, error: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {error}", self.path.display()))
    }

    /// The ledger, which is empty if there is no file yet. `package` is the folder that it was last built into.
    pub fn read(&self, package: &Path) -> Result<Ledger> {
        if let Some(bytes) = self.next.waiting() {
            let is_built = parse(&bytes)
                .ok()
                .zip(Package::open(package).ok())
                .is_some_and(|(ledger, package)| describes(&ledger, &package));
            if is_built { self.commit()? } else { self.next.abandon() }
        }
        match fs::read(&self.path) {
            Ok(bytes) => parse(&bytes).map_err(|cause| {
                self.failed(cause).hint("mend it, or restore it from version control; it has not been touched")
            }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Ledger::default()),
            Err(error) => Err(self.failed(error)),
        }
    }

    /// A ledger's text, ready to be written.
    pub fn draft(&self, ledger: &Ledger) -> Result<Draft<'_>> {
        let entries: Vec<_> = ledger.entries.iter().collect();
        let spell = |(part, entries): (usize, &[(&String, &Entry)])| {
            let mut table = csv::WriterBuilder::new().has_headers(part == 0).from_writer(Vec::new());
            entries.iter().try_for_each(|(key, entry)| table.serialize(line(key, entry, ledger.width)))?;
            Ok(table.into_inner().map_err(csv::IntoInnerError::into_error)?)
        };
        let parts: csv::Result<Vec<Vec<u8>>> = entries.par_chunks(1024).enumerate().map(spell).collect();
        Ok(Draft { file: self, text: parts.map_err(|error| self.failed(error))?.concat() })
    }

    fn commit(&self) -> Result<()> {
        self.next
            .commit()
            .map_err(|error| self.failed(error).hint("close any program that has it open, and build again"))
    }
}

pub(crate) struct Draft<'a> {
    file: &'a LedgerFile,
    text: Vec<u8>,
}

impl Draft<'_> {
    /// Writes the ledger, together with the package that `put_package` puts in place.
    pub fn write_around<T>(self, put_package: impl FnOnce() -> Result<T>) -> Result<T> {
        let Self { file, text } = self;
        let staged = file.next.stage(&text).map_err(|error| file.failed(error));
        let package = staged.and_then(|()| put_package()).inspect_err(|_| file.next.abandon())?;
        file.commit().map(|()| package)
    }
}

fn describes(ledger: &Ledger, package: &Package) -> bool {
    let live = ledger.entries.iter().filter(|(_, entry)| !entry.is_retired).map(|(key, entry)| (key, entry.serial));
    let built = package.map.locations.iter().map(|location| (&location.key, location.serial));
    live.eq(built.chain(package.map.groups.iter().map(|group| (&group.key, 0))).collect::<BTreeSet<_>>())
}

fn line(key: &str, entry: &Entry, width: Option<u32>) -> Line {
    let escaped = |text: &String| {
        let mut text = text.clone();
        cell::escape(&mut text);
        text
    };
    Line {
        key: key.into(),
        serial: (entry.serial != 0).then_some(entry.serial),
        level: entry.level.clone(),
        kind: if entry.is_water { Ground::Water } else { Ground::Land },
        status: if entry.is_retired { Status::Retired } else { Status::Live },
        parent: entry.parent.clone(),
        name: escaped(&entry.name),
        city: escaped(&entry.city),
        points: entry.points.iter().map(|[lon, lat]| format!("{lon} {lat}")).collect::<Vec<_>>().join("/"),
        width,
    }
}

fn parse(bytes: &[u8]) -> Result<Ledger, String> {
    let is_marker = |line: &[u8]| [b"<<<<<<<", b"=======", b">>>>>>>"].iter().any(|marker| line.starts_with(*marker));
    if let Some(index) = bytes.split(|&byte| byte == b'\n').position(is_marker) {
        return Err(format!("line {} has the marker of a merge conflict", index + 1));
    }
    if !bytes.ends_with(b"\n") {
        return Err("it is cut short: its last line has no end".into());
    }
    let (mut ledger, mut serials) = (Ledger::default(), BTreeSet::new());
    for (number, line) in (2..).zip(csv::Reader::from_reader(bytes).into_deserialize()) {
        let Line { key, serial, level, kind, status, parent, mut name, mut city, points, width } =
            line.map_err(|error| error.to_string())?;
        cell::unescape(&mut name);
        cell::unescape(&mut city);
        ledger.width = width.filter(|&width| width > 0);
        let number_in = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let point =
            |text: &str| text.trim().split_once(' ').and_then(|(lon, lat)| Some([number_in(lon)?, number_in(lat)?]));
        let points: Option<Vec<_>> = points.split('/').filter(|_| level.is_empty()).map(point).collect();
        let fault = match serial {
            _ if !is_key(&key) => "is not a well-formed key",
            _ if ledger.entries.contains_key(&key) => "is there twice",
            _ if points.is_none() => "has points that cannot be read",
            None | Some(0) if level.is_empty() => "has no serial",
            Some(serial) if serial > u32::MAX / 2 => "has too large a serial",
            Some(serial) if !serials.insert(serial) => {
                "has the serial of another key, as two branches may give; delete the newer row"
            }
            _ => "",
        };
        if !fault.is_empty() {
            return Err(format!("`{key}` in line {number} {fault}"));
        }
        let (is_water, is_retired, points) =
            (kind == Ground::Water, status == Status::Retired, points.unwrap_or_default());
        ledger.entries.insert(
            key,
            Entry { serial: serial.unwrap_or(0), level, is_water, is_retired, parent, name, city, points },
        );
    }
    if ledger.entries.is_empty() { Err("it has no keys".into()) } else { Ok(ledger) }
}
