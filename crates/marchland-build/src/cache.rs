//! The cache of what an edit leaves as it was: the layers, the cut, and the parts of the images that it does not touch.
//!
//! An entry is named by a digest of all that it depends on. It appears whole or not at all and ends with a checksum, so
//! the folder is safe to share between builds and to delete. A failure to read or write it costs only time.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;

use marchland_map::sha256;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::options::Options;

/// The entries used longest ago go once there are more bytes than this.
const MAX_BYTES: u64 = 2 << 30;

pub(crate) struct Cache {
    /// The folder, and a digest of what every entry depends on. Without them nothing is kept.
    home: Option<(PathBuf, String)>,
}

impl Cache {
    /// `inputs` gives a digest of the settings and sources. The program's own file is part of every key too.
    pub fn new(options: &Options, inputs: impl FnOnce() -> String) -> Self {
        let program =
            std::env::current_exe().and_then(fs::metadata).map(|file| (file.len(), file.modified().ok())).ok();
        let key = || format!("{} {} {program:?}", inputs(), env!("CARGO_PKG_VERSION"));
        Self { home: (!options.no_cache).then(|| (options.cache.join("results"), sha256(key().as_bytes()))) }
    }

    pub fn is_on(&self) -> bool {
        self.home.is_some()
    }

    /// `name` must tell all else that the entry depends on.
    fn path(&self, name: &str) -> Option<PathBuf> {
        self.home.as_ref().map(|(folder, inputs)| folder.join(sha256(format!("{inputs} {name}").as_bytes())))
    }

    fn read_bytes(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.path(name)?;
        let mut bytes = fs::read(&path).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(4)?);
        _ = fs::File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        (!bytes.is_empty() && crc32fast::hash(&bytes).to_le_bytes()[..] == checksum).then_some(bytes)
    }

    fn write_bytes(&self, name: &str, bytes: &[u8]) -> Option<()> {
        let path = self.path(name)?;
        fs::create_dir_all(path.parent()?).ok()?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent()?).ok()?;
        file.write_all(bytes).and_then(|()| file.write_all(&crc32fast::hash(bytes).to_le_bytes())).ok()?;
        file.persist(path).ok().map(drop)
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        postcard::from_bytes(&self.read_bytes(name)?).ok()
    }

    pub fn write<T: Serialize>(&self, name: &str, value: &T) {
        if let Some(Ok(bytes)) = self.is_on().then(|| postcard::to_stdvec(value)) {
            self.write_bytes(name, &bytes);
        }
    }

    /// An entry, which is made and kept if it is not there.
    pub fn keep<T: Serialize + DeserializeOwned>(&self, name: &str, make: impl FnOnce() -> Result<T>) -> Result<T> {
        self.read(name).map_or_else(|| make().inspect(|value| self.write(name, value)), Ok)
    }

    /// As [`keep`](Self::keep), for a file or a part of one.
    pub fn keep_bytes(&self, name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
        self.read_bytes(name).unwrap_or_else(|| {
            let bytes = make();
            self.write_bytes(name, &bytes);
            bytes
        })
    }
}

/// Whether a text is a SHA-256 in hexadecimal.
pub(crate) fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

impl Drop for Cache {
    fn drop(&mut self) {
        let entries = self.home.iter().flat_map(|(folder, _)| fs::read_dir(folder)).flatten().flatten();
        // `MARCHLAND_CACHE` may name a folder that holds other things too.
        let entries = entries.filter(|entry| is_digest(&entry.file_name().to_string_lossy()));
        let mut entries: Vec<_> = entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
        entries.sort_by_key(|(file, _)| std::cmp::Reverse(file.modified().ok()));
        let mut bytes = 0;
        for (file, path) in entries {
            bytes += file.len();
            if bytes > MAX_BYTES {
                _ = fs::remove_file(path);
            }
        }
    }
}
