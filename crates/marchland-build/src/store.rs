//! The cache: the compiler's results, a file each.
//!
//! A file appears whole or not at all and ends with a checksum, so the folder is safe to share between builds and to
//! delete. A failure to read or write it costs only time.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use marchland_compiler::{Digest, Store};

use crate::fetch::is_digest;

/// The entries used longest ago go once there are more bytes than this.
const MAX_BYTES: u64 = 2 << 30;
/// An entry this young is not marked again when it is used, since that may have to wait for the disk.
const RECENT: Duration = Duration::from_secs(600);

pub(crate) struct Cache {
    folder: PathBuf,
    /// Of the program's own file, since another build of it may give other results.
    program: Digest,
    has_grown: AtomicBool,
}

impl Cache {
    pub fn in_folder(folder: PathBuf) -> Self {
        let file = std::env::current_exe().and_then(fs::metadata).map(|file| (file.len(), file.modified().ok())).ok();
        Self { folder, program: Digest::of(&(env!("CARGO_PKG_VERSION"), file)), has_grown: false.into() }
    }

    fn name(&self, key: Digest) -> String {
        format!("{}{key}", self.program)
    }

    fn path(&self, key: Digest) -> PathBuf {
        self.folder.join(self.name(key))
    }

    fn write(&self, key: Digest, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        // Only in this spelling can `tempfile` move a file with a long path on Windows.
        let folder = marchland_package::resolved(&self.folder);
        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        file.write_all(bytes)?;
        file.write_all(&crc32fast::hash(bytes).to_le_bytes())?;
        file.persist(folder.join(self.name(key)))?;
        Ok(())
    }

    fn evict(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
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

impl Store for Cache {
    fn has(&self, key: Digest) -> bool {
        self.path(key).exists()
    }

    fn get(&self, key: Digest) -> Option<Vec<u8>> {
        let path = self.path(key);
        let mut bytes = fs::read(&path).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(4)?);
        _ = mark_as_used(&path);
        (crc32fast::hash(&bytes).to_le_bytes()[..] == checksum).then_some(bytes)
    }

    fn put(&self, key: Digest, bytes: &[u8]) {
        self.has_grown.store(true, Ordering::Relaxed);
        _ = self.write(key, bytes);
    }
}

fn mark_as_used(path: &Path) -> io::Result<()> {
    if path.metadata()?.modified()?.elapsed().is_ok_and(|age| age < RECENT) {
        return Ok(());
    }
    fs::File::options().write(true).open(path)?.set_modified(SystemTime::now())
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.has_grown.get_mut() {
            self.evict();
        }
    }
}
