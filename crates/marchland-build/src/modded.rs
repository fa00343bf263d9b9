//! A game's mod as the source of a recipe.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use marchland_compiler::{Blob, Event, Suggestion};
use marchland_modding::Mod;
use marchland_package::{FolderWriter, sha256};
use marchland_recipe::tables::Role;
use marchland_recipe::{Error, Recipe, Result, Spanned};

use crate::options::Options;
use crate::paths::{full_path, path_from};
use crate::progress::Progress;

/// A commented recipe that starts from the mod in a folder, and is to be saved as the file `recipe`.
pub fn suggest_for_mod(
    folder: &Path,
    recipe: &Path,
    options: &Options,
    listener: &(dyn Fn(Event) + Sync),
) -> Result<Suggestion> {
    let opened = OpenMod::read(folder, &Progress::new(listener))?;
    opened.remember_as_seen(Some(recipe).filter(|recipe| !recipe.exists()), options);
    let path = path_from(recipe.parent().unwrap_or(recipe), folder);
    Ok(marchland_compiler::suggest_for_mod(&opened.source.package().map, opened.source.game(), &path))
}

/// The path of a recipe's mod, if it has one.
pub(crate) fn path_in(recipe: &Recipe) -> Option<&Spanned<String>> {
    let mut sources = recipe.settings().sources.iter();
    sources.find(|(name, source)| source.role(name) == Ok(Role::Mod))?.1.path.as_ref()
}

pub(crate) struct OpenMod {
    pub source: Mod,
    /// Its map, for the compiler.
    pub blob: Blob,
}

impl OpenMod {
    /// The mod of a recipe, if it has one. A `known` one serves if it is that, and has not changed.
    pub fn of(recipe: &Recipe, known: Option<Arc<Self>>, progress: &Progress) -> Result<Option<Arc<Self>>> {
        let Some(path) = path_in(recipe) else { return Ok(None) };
        let folder = recipe.resolve(path);
        match known.filter(|known| known.source.path() == folder && known.source.is_current()) {
            Some(known) => Ok(Some(known)),
            None => Ok(Some(Arc::new(Self::read(&folder, progress).map_err(|error| error.at(path.span()))?))),
        }
    }

    fn read(folder: &Path, progress: &Progress) -> Result<Self> {
        progress.report(Event::Stage("mod"));
        // An apply that was killed may have left some of its files aside.
        FolderWriter::recover(folder)?;
        let source = Mod::open(folder).map_err(Error::new)?;
        for warning in source.warnings() {
            progress.report(Event::Warning(warning));
        }
        Ok(Self { blob: Blob::of_package(source.package().clone()), source })
    }

    /// It tells the map from any on which an edit could mean other ground, or another group.
    fn digest(&self) -> String {
        let map = &self.source.package().map;
        let keys = map.locations.iter().flat_map(|location| [location.key.as_str(), &location.parent]);
        let image = map.manifest.files.get("locations.png").map(String::as_str);
        sha256(keys.chain(image).collect::<Vec<_>>().join(" ").as_bytes())
    }

    /// Notes that a recipe's edits have been shown on this map. As with the rest of the cache, a failure is no error.
    pub fn remember_as_seen(&self, recipe: Option<&Path>, options: &Options) {
        if let Some(recipe) = recipe {
            _ = fs::create_dir_all(options.cache.join("seen"))
                .and_then(|()| fs::write(seen(recipe, options), self.digest()));
        }
    }

    /// Whether the recipe was last built on another map.
    pub fn is_unseen(&self, recipe: &Path, options: &Options) -> bool {
        fs::read_to_string(seen(recipe, options)).is_ok_and(|digest| digest != self.digest())
    }
}

/// For when Marchland has changed the map itself.
pub(crate) fn forget_what_was_seen(recipe: &Path, options: &Options) {
    _ = fs::remove_file(seen(recipe, options));
}

fn seen(recipe: &Path, options: &Options) -> PathBuf {
    options.cache.join("seen").join(sha256(full_path(recipe).as_os_str().as_encoded_bytes()))
}
