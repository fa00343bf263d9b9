//! Finding the files that a recipe names by `url`: in the folders offered, in the cache, or on the network.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::Serialize;
use toml::Spanned;

use super::download::{download, hash_through};
use super::{Source, open};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::progress::Event;
use crate::recipe::Recipe;

/// A larger download needs the user's consent.
const LARGE_BYTES: u64 = 1_000_000_000;

/// One file of a source, and whether it is at hand.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SourceFile {
    /// The source's name in the recipe.
    pub source: String,
    /// Its licence, as the recipe states it.
    pub licence: String,
    /// Its `url` or `path`.
    pub address: String,
    /// Its size, if that is known.
    pub bytes: Option<u64>,
    /// Its pin, if it has one.
    pub sha256: Option<String>,
    /// Whether a build could read it without a download.
    pub is_at_hand: bool,
}

/// Lists the files of a recipe's sources. With `fetch`, those that are missing are downloaded first.
pub fn source_files(
    recipe: &Recipe,
    options: &Options,
    fetch: bool,
    listener: &(dyn Fn(Event) + Sync),
) -> Result<Vec<SourceFile>> {
    let list = || {
        let mut library = Library::open(recipe, options)?;
        if fetch {
            library.fetch_all(listener)?;
        }
        Ok(recipe.settings.sources.iter().flat_map(|(name, source)| library.describe(name, source)).collect())
    };
    list().map_err(|error| recipe.texts.locate(error))
}

pub(super) struct Library<'a> {
    recipe: &'a Recipe,
    options: &'a Options,
    downloads: PathBuf,
    lock_file: PathBuf,
    /// The pins of the addresses that the recipe does not pin itself.
    locked: BTreeMap<String, String>,
    /// The files of the offered folders, each with its digest once that is needed.
    offered: Vec<(PathBuf, OnceLock<Option<String>>)>,
}

impl<'a> Library<'a> {
    pub fn open(recipe: &'a Recipe, options: &'a Options) -> Result<Self> {
        let downloads = options.cache.join("downloads");
        let lock_file =
            recipe.path().map_or_else(|| downloads.join(recipe.name()), Path::to_owned).with_extension("lock");
        let text = fs::read_to_string(&lock_file)
            .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(String::new()) } else { Err(error) });
        let failed = |path: &Path, cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", path.display()));
        let locked = toml::from_str(&text.map_err(|error| failed(&lock_file, &error))?)
            .map_err(|error| failed(&lock_file, &error.message()))?;
        let mut offered = Vec::new();
        for folder in &options.data {
            let entries = fs::read_dir(folder).map_err(|error| failed(folder, &error))?;
            offered.extend(
                entries
                    .flatten()
                    .map(|entry| entry.path())
                    .filter(|path| path.is_file())
                    .map(|path| (path, OnceLock::new())),
            );
        }
        Ok(Self { recipe, options, downloads, lock_file, locked, offered })
    }

    /// Each address of a source, with its pin.
    fn addresses<'s>(&'s self, source: &'s Source) -> impl Iterator<Item = (&'s str, Option<String>)> {
        source.url.iter().flat_map(|urls| urls.get_ref().iter().enumerate()).map(|(index, url)| {
            let given = source.sha256.as_ref().and_then(|pins| pins.get_ref().get(index));
            (url.as_str(), given.or(self.locked.get(url)).map(|pin| pin.trim().to_ascii_lowercase()))
        })
    }

    /// A file with the wanted digest. Those named like the address are tried first, and a damaged copy is passed over.
    fn find(&self, url: &str, pin: &str) -> Option<PathBuf> {
        let digest = |path: &Path| File::open(path).and_then(|file| hash_through(file, &mut io::sink(), |_| {})).ok();
        let mut offered: Vec<_> = self.offered.iter().collect();
        offered
            .sort_by_key(|(path, _)| (!path.ends_with(file_name(url)), path.metadata().map_or(0, |file| file.len())));
        let cached =
            Some(self.downloads.join(pin)).filter(|path| pin.len() == 64 && digest(path).as_deref() == Some(pin));
        cached.or_else(|| {
            offered
                .into_iter()
                .find(|(path, known)| known.get_or_init(|| digest(path)).as_deref() == Some(pin))
                .map(|(path, _)| path.clone())
        })
    }

    /// The name and path of every file that the recipe gives by address, by source.
    pub fn fetch_all(
        &mut self,
        listener: &(dyn Fn(Event) + Sync),
    ) -> Result<BTreeMap<&'a str, Vec<(String, PathBuf)>>> {
        let mut wanted = Vec::new();
        for (name, source) in &self.recipe.settings.sources {
            wanted.extend(self.addresses(source).map(|(url, pin)| {
                (name, source, url.to_owned(), pin.as_ref().and_then(|pin| self.find(url, pin)), pin)
            }));
        }
        let missing: Vec<_> = wanted
            .iter()
            .filter(|entry| entry.3.is_none())
            .map(|(name, _, url, ..)| format!("\n  {name}: {url}"))
            .collect();
        if self.options.offline && !missing.is_empty() {
            let message = format!("these files are not at hand, and the build is offline:{}", missing.concat());
            return Err(Error::new(message)
                .hint("run `marchland sources --download`, or fetch them by hand and offer their folder with --data"));
        }
        let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (name, source, url, path, pin) in wanted {
            let path = path
                .map_or_else(|| self.download(&url, pin, source, listener), Ok)
                .map_err(|error| error.at(name.span()))?;
            found.entry(name.get_ref().as_str()).or_default().push((file_name(&url).into(), path));
        }
        Ok(found)
    }

    fn download(
        &mut self,
        url: &str,
        pin: Option<String>,
        source: &Source,
        listener: &dyn Fn(Event),
    ) -> Result<PathBuf> {
        let may_take = |bytes: u64| {
            let refusal = || {
                Error::new(format!("{url} is {:.1} GB, and was not downloaded", bytes as f64 / 1e9))
                    .hint("allow it with --yes")
            };
            (bytes <= LARGE_BYTES || (self.options.consent)(url, bytes)).then_some(()).ok_or_else(refusal)
        };
        // A size that the recipe states is asked about before any request, and not again.
        let is_asked = source.bytes.is_some_and(|bytes| bytes > LARGE_BYTES);
        source.bytes.map_or(Ok(()), may_take)?;
        let (file, digest) = download(
            url,
            source.bytes,
            &self.downloads,
            |bytes| if is_asked { Ok(()) } else { may_take(bytes) },
            listener,
        )?;
        if let Some(pin) = pin.as_ref().filter(|pin| **pin != digest) {
            let message = format!("the file at {url} has changed\n  pinned: {pin}\n  served: {digest}");
            return Err(Error::new(message).hint("if the new file is what you want, pin its hash"));
        }
        let path = self.downloads.join(&digest);
        file.persist(&path).map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
        if pin.is_none() {
            self.locked.insert(url.into(), digest);
            let lines =
                self.locked.iter().map(|(url, pin)| format!("{} = \"{pin}\"\n", serde_json::Value::from(url.as_str())));
            let text = "# The SHA-256 of each address at its first download. Keep this file with the recipe.\n"
                .to_owned()
                + &lines.collect::<String>();
            let partial = self.lock_file.with_extension("lock.partial");
            let written = fs::write(&partial, text).and_then(|()| fs::rename(&partial, &self.lock_file));
            written.map_err(|error| Error::new(format!("{}: {error}", self.lock_file.display())))?;
        }
        Ok(path)
    }

    fn describe(&self, name: &Spanned<String>, source: &Source) -> Vec<SourceFile> {
        let licence = source.licence.as_ref().map_or(String::new(), |licence| licence.get_ref().clone());
        let entry = |address: &str, sha256, size: Option<u64>| SourceFile {
            source: name.get_ref().clone(),
            licence: licence.clone(),
            address: address.into(),
            bytes: size.or(source.bytes),
            sha256,
            is_at_hand: size.is_some(),
        };
        let size = |path: PathBuf| path.metadata().ok().map(|file| file.len());
        let local = source.path.iter().map(|path| {
            let embedded = open::embedded(path.get_ref()).and_then(Result::ok).map(|file| file.bytes.len() as u64);
            let pin = source.sha256.as_ref().and_then(|pins| pins.get_ref().first().cloned());
            entry(path.get_ref(), pin, embedded.or_else(|| size(self.recipe.texts.resolve(path))))
        });
        let remote = self
            .addresses(source)
            .map(|(url, pin)| entry(url, pin.clone(), pin.and_then(|pin| size(self.find(url, &pin)?))));
        local.chain(remote).collect()
    }
}

fn file_name(url: &str) -> &str {
    url.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()).unwrap_or(url)
}
