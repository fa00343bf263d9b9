//! What has arrived of a download. It stays in the cache folder until it is whole, so a later run can go on with it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use marchland_package::{move_patiently, sha256};
use marchland_recipe::Result;

use super::digest_of;
use crate::paths::fault_of;

/// How much of a reply is searched for the signs of a web page.
const HEAD_BYTES: u64 = 1024;

pub(crate) struct Partial {
    pub path: PathBuf,
    file: File,
    length: u64,
    /// What the server called this version of the file; empty if nothing.
    pub(super) version: String,
    /// Holds the version, and is locked so that two runs do not fetch one address at once.
    note: File,
}

impl Partial {
    /// Waits for any other run that is fetching the same address.
    pub fn open(folder: &Path, url: &str) -> Result<Self> {
        let path = folder.join(sha256(url.as_bytes()));
        let open = || {
            fs::create_dir_all(folder)?;
            let open = |path: &Path| File::options().read(true).write(true).create(true).truncate(false).open(path);
            let mut note = open(&path.with_extension("version"))?;
            // Some network drives have no locks.
            _ = note.lock();
            let version = io::read_to_string(&mut note).unwrap_or_default();
            let mut file = open(&path)?;
            let length = file.seek(io::SeekFrom::End(0))?;
            io::Result::Ok(Self { path: path.clone(), file, length, version, note })
        };
        open().map_err(|error| fault_of(folder, error))
    }

    pub fn len(&self) -> u64 {
        self.length
    }

    /// Discards what has arrived, to start on the file that the server calls `version`.
    pub fn restart(&mut self, version: &str) -> Result<()> {
        self.length = 0;
        self.version = version.into();
        let empty = |file: &mut File| file.set_len(0).and_then(|()| file.rewind());
        let restarted = empty(&mut self.file).and_then(|()| empty(&mut self.note));
        restarted.and_then(|()| self.note.write_all(version.as_bytes())).map_err(|error| fault_of(&self.path, error))
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.length += bytes.len() as u64;
        self.file.write_all(bytes).map_err(|error| fault_of(&self.path, error))
    }

    pub(super) fn digest(&self) -> Result<String> {
        digest_of(&self.path).map_err(|error| fault_of(&self.path, error))
    }

    /// What it is, if it is plainly what a server sends in place of a file.
    pub fn is_no_data(&self) -> Option<&'static str> {
        let mut head = Vec::new();
        File::open(&self.path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).ok()?;
        let head = String::from_utf8_lossy(&head).to_lowercase();
        let head = head.trim_start_matches('\u{feff}').trim_start();
        if head.is_empty() && self.length <= HEAD_BYTES {
            return Some("an empty reply");
        }
        let is_page = head.starts_with('<') && ["<!doctype html", "<html"].iter().any(|tag| head.contains(tag));
        is_page.then_some("a web page, which may ask for a login")
    }

    /// Moves the whole file to its place.
    pub fn keep_as(self, path: &Path) -> Result<()> {
        let Self { path: partial, file, note: _lock, .. } = self;
        let keep = || {
            file.sync_data()?;
            drop(file);
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            move_patiently(&partial, path)
        };
        keep().map_err(|error| fault_of(path, error))
    }
}
