//! All that the compiler sees of the outside.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use marchland_formats::{File, Options, Read};
use marchland_package::Package;
use marchland_recipe::{Error, Result};

use crate::digest::Digest;

/// Gives the compiler its files, keeps its results, and hears of its progress.
pub trait Host: Sync {
    /// The files of one of the recipe's sources, by its name there.
    fn source(&self, name: &str) -> Result<Blob>;

    /// A file of the Earth that comes with Marchland, such as `land.zip`.
    fn built_in(&self, name: &str) -> Result<Blob>;

    /// Where results may outlive the compiler.
    fn store(&self) -> Option<&dyn Store> {
        None
    }

    /// The pixels of the largest map that it has the memory for.
    fn most_pixels(&self) -> u64 {
        u64::MAX
    }

    /// Takes news of the work. The host keeps the time.
    fn report(&self, _event: Event) {}
}

/// Bytes under a digest. It may lose any of them, but must never give back other bytes than it was given, nor those
/// of another build of the compiler.
pub trait Store: Sync {
    /// Whether it has an entry, without reading it.
    fn has(&self, key: Digest) -> bool;

    /// An entry.
    fn get(&self, key: Digest) -> Option<Vec<u8>>;

    /// Keeps an entry if it can.
    fn put(&self, key: Digest, bytes: &[u8]);
}

/// News from a running build.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage has begun. One whose result is remembered does not.
    Stage(&'static str),
    /// A stage has ended, and this one, which began before it, goes on.
    Resumed(&'static str),
    /// Something was repaired, or came out otherwise than the recipe asked.
    Warning(&'a str),
    /// An entry of hand work has been left out, since what it names is gone or no longer allows it. It is a warning
    /// that says which line it is about.
    Unmet(&'a Error),
    /// A resident compiler has the tables and the image of ids, and goes on to encode them. Of files, the package
    /// has only those that the layers give, and the credits.
    Mapped(&'a Arc<Package>),
    /// More of a file has arrived at the host.
    Download {
        /// Its address.
        url: &'a str,
        /// The bytes so far.
        done: u64,
        /// Its size, if the server says.
        total: Option<u64>,
    },
}

type Reader = dyn Fn(&Options) -> Result<Read, marchland_formats::Error> + Send + Sync;

/// A source's files, not yet decoded, and a digest that tells them from any others.
#[derive(Clone)]
pub struct Blob {
    digest: Digest,
    reader: Arc<Reader>,
    /// None if the host decodes them itself.
    files: Arc<[File]>,
    /// In place of files, a map that the host has made itself.
    package: Option<Arc<Package>>,
}

impl Blob {
    /// One file, or the several files of a shapefile or a package.
    pub fn of_files(files: Vec<File>) -> Self {
        let contents: Vec<(&str, &[u8])> = files.iter().map(|file| (file.name.as_str(), &*file.bytes)).collect();
        let identity = Digest::of(&contents);
        let files: Arc<[File]> = files.into();
        let held = files.clone();
        Self { files, ..Self::known_as(identity, move |options| marchland_formats::read(&held, options)) }
    }

    /// A package in memory with all its files, such as the map of a mod.
    pub fn of_package(package: Package) -> Self {
        let manifest = serde_json::to_string(&package.map.manifest).unwrap_or_default();
        Self { digest: Digest::of(&manifest), package: Some(Arc::new(package)), ..Self::of_files(Vec::new()) }
    }

    /// A file that never changes, and so is known by its name.
    pub fn of_constant(name: &'static str, bytes: &'static [u8]) -> Self {
        let file = [File { name: name.into(), bytes: bytes.into() }];
        Self::known_as((name, bytes.len()), move |options| marchland_formats::read(&file, options))
    }

    /// Files that the host decodes itself, such as one too large to hold. `identity` must change when they do.
    pub fn known_as(
        identity: impl Hash,
        read: impl Fn(&Options) -> Result<Read, marchland_formats::Error> + Send + Sync + 'static,
    ) -> Self {
        Self { digest: Digest::of(&identity), reader: Arc::new(read), files: Arc::default(), package: None }
    }

    pub(crate) fn files(&self) -> &[File] {
        &self.files
    }

    pub(crate) fn package(&self) -> Option<&Package> {
        self.package.as_deref()
    }

    pub(crate) fn read(&self, options: &Options) -> Result<Read, marchland_formats::Error> {
        (self.reader)(options)
    }
}

impl Hash for Blob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Blob({})", self.digest)
    }
}
