//! Finding the files that a recipe names by `url`: in the folders offered, in the cache, or on the network.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use marchland_compiler::Event;
use marchland_recipe::tables::Source;
use marchland_recipe::tables::download_name;
use marchland_recipe::{Error, Recipe, Result, Spanned};
use serde::Serialize;

use super::download::{Partial, Request, digest_of};
use super::lock::Lock;
use super::offered::Offered;
use super::{embedded, fetched, is_digest};
use crate::options::Options;

/// A larger download needs the user's consent.
const LARGE_BYTES: u64 = 1_000_000_000;
/// A smaller reply may be a server's excuse, so it is read as its source before it is pinned.
const EXCUSE_BYTES: u64 = 1 << 20;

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
        Ok(recipe.settings().sources.iter().flat_map(|(name, source)| library.describe(name, source)).collect())
    };
    list().map_err(|error| recipe.locate(error))
}

pub(crate) struct Library<'a> {
    recipe: &'a Recipe,
    options: &'a Options,
    downloads: PathBuf,
    lock: Lock,
    offered: Offered,
}

/// One `url` of a source.
struct Address<'a> {
    url: &'a str,
    pin: Option<String>,
}

/// A file on disk that stands for an address.
#[derive(Debug, Clone)]
struct Found {
    path: PathBuf,
    digest: String,
}

impl<'a> Library<'a> {
    pub fn open(recipe: &'a Recipe, options: &'a Options) -> Result<Self> {
        let downloads = options.cache.join("downloads");
        let beside = recipe.path().map_or_else(|| downloads.join(recipe.name()), Path::to_owned);
        let lock = Lock::read(beside.with_extension("lock"))?;
        Ok(Self { recipe, options, downloads, lock, offered: Offered::in_folders(&options.data)? })
    }

    fn addresses<'s>(&self, source: &'s Source) -> Vec<Address<'s>> {
        let address = |(index, url): (usize, &'s String)| {
            let given = source.sha256.as_ref().and_then(|pins| pins.get_ref().get(index));
            Address { url, pin: given.or(self.lock.pin(url)).map(|pin| pin.trim().to_ascii_lowercase()) }
        };
        source.url.iter().flat_map(|urls| urls.get_ref().iter().enumerate()).map(address).collect()
    }

    /// The file for an address, if it is at hand. A damaged copy is passed over.
    fn find(&self, &Address { url, ref pin }: &Address) -> Option<Found> {
        let Some(pin) = pin else {
            let path = self.offered.named_like(url).filter(|_| !self.has_namesake(url))?;
            return Some(Found { path: path.to_owned(), digest: digest_of(path).ok()? });
        };
        let cached = self.downloads.join(pin);
        let is_cached = is_digest(pin) && digest_of(&cached).is_ok_and(|digest| digest == *pin);
        let path = if is_cached { cached } else { self.offered.with_digest(url, pin)?.to_owned() };
        Some(Found { path, digest: pin.clone() })
    }

    /// Whether another address ends in the same name, so that a file of that name could be for either.
    fn has_namesake(&self, url: &str) -> bool {
        let sources = self.recipe.settings().sources.values();
        let mut urls = sources.filter_map(|source| source.url.as_ref()).flat_map(|urls| urls.get_ref().iter());
        urls.any(|other| other != url && download_name(other).eq_ignore_ascii_case(&download_name(url)))
    }

    /// The name and path of every file that the recipe gives by address, by source.
    pub fn fetch_all(
        &mut self,
        listener: &(dyn Fn(Event) + Sync),
    ) -> Result<BTreeMap<&'a str, Vec<(String, PathBuf)>>> {
        let sources = &self.recipe.settings().sources;
        let mut at_hand: Vec<(&str, Found)> = Vec::new();
        let mut missing = String::new();
        for (name, source) in sources {
            for address in self.addresses(source) {
                match known(&at_hand, &address).or_else(|| self.find(&address)) {
                    Some(found) => at_hand.push((address.url, found)),
                    None => missing += &format!("\n  {name}: {}{}", address.url, self.why_not_offered(&address)),
                }
            }
        }
        if self.options.offline && !missing.is_empty() {
            return Err(Error::new(format!("these files are not at hand, and the build is offline:{missing}"))
                .hint("run `marchland sources --download`, or fetch them by hand and offer their folder with --data"));
        }

        let mut by_source = BTreeMap::new();
        for (name, source) in sources {
            let addresses = self.addresses(source);
            let mut files = Vec::new();
            for address in &addresses {
                let found = known(&at_hand, address).map_or_else(|| self.download(address, source, listener), Ok);
                let found = found.map_err(|error| error.at(name.span()))?;
                at_hand.push((address.url, found.clone()));
                files.push(found);
            }
            self.pin(name, source, &addresses, &files)?;
            by_source.insert(name.get_ref().as_str(), with_names(&addresses, &files));
        }
        Ok(by_source)
    }

    fn why_not_offered(&self, address: &Address) -> String {
        let Some(path) = self.offered.named_like(address.url).map(Path::display) else { return String::new() };
        match &address.pin {
            None => format!("\n    {path} could be for another address too; give each source its `sha256`"),
            Some(pin) if self.lock.pin(address.url) == Some(pin) => {
                format!(
                    "\n    {path} is not the pinned file; to take it, delete its line in {}",
                    self.lock.path.display()
                )
            }
            Some(_) => format!("\n    {path} is not the pinned file; to take it, change the source's `sha256`"),
        }
    }

    fn download(&self, address: &Address, source: &Source, listener: &dyn Fn(Event)) -> Result<Found> {
        let (url, is_allowed) = (address.url, Cell::new(false));
        let may_take = |bytes: u64| {
            if bytes > LARGE_BYTES && !is_allowed.replace(true) && !(self.options.consent)(url, bytes) {
                let message = format!("{url} is {:.1} GB, and was not downloaded", bytes as f64 / 1e9);
                return Err(Error::new(message).hint("allow it with --yes"));
            }
            Ok(())
        };
        // A size that the recipe states is asked about before any request.
        source.bytes.map_or(Ok(()), may_take)?;
        let mut partial = Partial::open(&self.options.cache.join("partial"), url)?;
        // Another run may have fetched it while this one waited.
        if let Some(found) = self.find(address) {
            return Ok(found);
        }
        let request = Request { url, pin: address.pin.as_deref(), may_take: &may_take, listener };
        let digest = request.download(&mut partial)?;
        if let Some(what) = partial.is_no_data().filter(|_| address.pin.is_none()) {
            partial.restart("")?;
            return Err(Error::new(format!("{url} gave no data, but {what}"))
                .hint("use the address of the file itself; or fetch it by hand, and offer its folder with --data"));
        }
        let path = self.downloads.join(&digest);
        partial.keep_as(&path)?;
        Ok(Found { path, digest })
    }

    /// Pins the addresses of a source that have no pin yet.
    fn pin(&mut self, name: &Spanned<String>, source: &Source, addresses: &[Address], files: &[Found]) -> Result<()> {
        if addresses.iter().all(|address| address.pin.is_some()) {
            return Ok(());
        }
        if files.iter().all(|file| file.path.metadata().is_ok_and(|file| file.len() < EXCUSE_BYTES)) {
            marchland_compiler::try_source(name, source, fetched(with_names(addresses, files))?, self.recipe)?;
        }
        for (address, file) in addresses.iter().zip(files).filter(|(address, _)| address.pin.is_none()) {
            self.lock.add(address.url, &file.digest)?;
        }
        Ok(())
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
        let local = source.path.iter().map(|path| {
            let embedded = source.embedded_name().and_then(|name| Some(embedded(name).ok()?.1.len() as u64));
            let pin = source.sha256.as_ref().and_then(|pins| pins.get_ref().first().cloned());
            entry(path.get_ref(), pin, embedded.or_else(|| size(self.recipe.resolve(path))))
        });
        let remote = self.addresses(source).into_iter().map(|address| {
            let size = self.find(&address).and_then(|found| size(found.path));
            entry(address.url, address.pin, size)
        });
        local.chain(remote).collect()
    }
}

/// Of a file, or of the files in a package's folder.
fn size(path: PathBuf) -> Option<u64> {
    match path.read_dir() {
        Ok(files) => Some(files.flatten().flat_map(|file| file.metadata()).map(|file| file.len()).sum()),
        Err(_) => path.metadata().ok().map(|file| file.len()),
    }
}

/// The file that has been found for an address already, since several sources may share one.
fn known(at_hand: &[(&str, Found)], address: &Address) -> Option<Found> {
    let fits = |found: &Found| address.pin.as_ref().is_none_or(|pin| *pin == found.digest);
    at_hand.iter().find(|(url, found)| *url == address.url && fits(found)).map(|(_, found)| found.clone())
}

fn with_names(addresses: &[Address], files: &[Found]) -> Vec<(String, PathBuf)> {
    addresses.iter().zip(files).map(|(address, file)| (download_name(address.url), file.path.clone())).collect()
}
