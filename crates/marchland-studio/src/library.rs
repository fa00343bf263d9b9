//! The data that the site holds beside the studio. The page fetches a file only once a recipe has asked for it.

use std::collections::{BTreeMap, BTreeSet};

use marchland_compiler::Blob;
use marchland_formats::File;
use marchland_package::{Method, sha256};
use marchland_recipe::tables::{Role, Source, download_name};
use marchland_recipe::{Error, Recipe, Result, Spanned};

use crate::project::Project;

/// A merged map with no land of its own is drawn on this.
const LAND: &str = "land.zip";

/// A file is known by a key: one that comes with Marchland by its name, and a download by its SHA-256.
#[derive(Default)]
pub(crate) struct Library {
    pub on_site: BTreeSet<String>,
    /// They stay for as long as the worker does, as they do in the program.
    held: BTreeMap<&'static str, &'static [u8]>,
}

impl Library {
    pub fn hold(&mut self, key: String, bytes: Vec<u8>) {
        self.held.insert(key.leak(), bytes.leak());
    }

    /// The keys of the files that a recipe needs from the site, and that have not come yet.
    pub fn lacking(&self, recipe: &Recipe) -> BTreeSet<String> {
        let settings = recipe.settings();
        let mut keys: BTreeSet<String> = settings.sources.values().flat_map(keys_of).collect();
        if settings.cut.get_ref().method == Method::Merge && !settings.has_source(Role::Land) {
            keys.insert(LAND.into());
        }
        keys.retain(|key| self.on_site.contains(key) && !self.held.contains_key(key.as_str()));
        keys
    }

    pub fn has_all_for(&self, recipe: &Recipe) -> bool {
        recipe.settings().sources.values().flat_map(keys_of).all(|key| self.on_site.contains(&key))
    }

    pub fn embedded(&self, name: &str) -> Result<Blob> {
        self.find(name).map(|(name, bytes)| Blob::of_constant(name, bytes))
    }

    fn find(&self, name: &str) -> Result<(&'static str, &'static [u8])> {
        let names = self.on_site.iter().map(String::as_str).filter(|key| key.contains('.'));
        let missing = || Error::new(format!("no file `{name}` is embedded")).suggest(name, names);
        self.held.get_key_value(name).map(|(name, bytes)| (*name, *bytes)).ok_or_else(missing)
    }

    /// The files of one of a recipe's sources.
    pub fn source(&self, name: &Spanned<String>, source: &Source, recipe: &Recipe, project: &Project) -> Result<Blob> {
        let Some(path) = &source.path else { return self.downloads(source, project).map_err(|it| it.at(name.span())) };
        let at_path = |error: Error| error.at(path.span());
        if let Some(name) = source.embedded_name() {
            let (name, bytes) = self.find(name).map_err(at_path)?;
            source.check_pins(|| vec![sha256(bytes)])?;
            return Ok(Blob::of_constant(name, bytes));
        }
        let files = match source.role(name)? {
            Role::Mod => return Err(at_path(no_mods())),
            Role::Package => project.within(&recipe.resolve(path)),
            _ => project.with_companions(&recipe.resolve(path)).map_err(at_path)?,
        };
        source.check_pins(|| files.iter().map(|file| sha256(&file.bytes)).collect())?;
        Ok(Blob::of_files(files))
    }

    /// The site or the project must have each, since a tab may not read other sites.
    fn downloads(&self, source: &Source, project: &Project) -> Result<Blob> {
        let pins = pins_of(source);
        let file = |(index, url): (usize, &String)| {
            let name = &*download_name(url);
            let pin = pins.get(index);
            if let Some(bytes) = pin.and_then(|pin| self.held.get(pin.as_str())) {
                return Ok(File::new(name, *bytes));
            }
            let stands_in = |(path, bytes): &(&String, &Vec<u8>)| match pin {
                Some(pin) => sha256(bytes) == *pin,
                None => path.rsplit('/').next() == Some(name),
            };
            let hint = "download it and add it under Project, or build this recipe with the program";
            let missing = || Error::new(format!("this site has no copy of {url}")).hint(hint);
            project.0.iter().find(stands_in).map(|(_, bytes)| File::new(name, bytes.clone())).ok_or_else(missing)
        };
        let urls = source.url.iter().flat_map(|urls| urls.get_ref().iter());
        urls.enumerate().map(file).collect::<Result<_>>().map(Blob::of_files)
    }
}

pub(crate) fn no_mods() -> Error {
    Error::new("the studio cannot open a game's mod, since it could not write into its folder")
        .hint("use the program: `marchland init --from MOD`")
}

fn keys_of(source: &Source) -> Vec<String> {
    match source.embedded_name() {
        Some(name) => vec![name.into()],
        None if source.path.is_none() => pins_of(source),
        None => Vec::new(),
    }
}

fn pins_of(source: &Source) -> Vec<String> {
    source.sha256.iter().flat_map(|pins| pins.get_ref().iter()).map(|pin| pin.trim().to_ascii_lowercase()).collect()
}
