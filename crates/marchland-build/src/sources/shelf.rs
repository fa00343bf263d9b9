//! The recipe's files between being found and being read.

use rayon::prelude::*;
use toml::Spanned;

use super::library::Library;
use super::open::{Held, Need, Opened};
use super::{Role, Source, Sources, licence, roles, towns};
use crate::error::Result;
use crate::options::Options;
use crate::progress::Event;
use crate::recipe::Recipe;

/// The files of every source, found and verified but not yet read.
pub(crate) struct Shelf<'a> {
    recipe: &'a Recipe,
    entries: Vec<(&'a Spanned<String>, &'a Source, Role, Held)>,
}

impl<'a> Shelf<'a> {
    pub fn fetch(recipe: &'a Recipe, options: &'a Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Self> {
        // Files on disk come first, so that a mistake in a path is found before a long download.
        let local =
            |source: &Source| source.path.as_ref().map(|path| Held::local(path, source, &recipe.texts)).transpose();
        let local: Vec<_> = recipe.settings.sources.values().map(local).collect::<Result<_>>()?;
        let mut fetched = Library::open(recipe, options)?.fetch_all(listener)?;
        let entry = |((name, source), local): ((&'a Spanned<String>, &'a Source), Option<Held>)| {
            let held =
                local.map_or_else(|| Held::fetched(fetched.remove(name.get_ref().as_str()).unwrap_or_default()), Ok)?;
            Ok((name, source, source.role(name)?, held))
        };
        let mut entries: Vec<_> = recipe.settings.sources.iter().zip(local).map(entry).collect::<Result<_>>()?;
        // The source that is named for its role is the base, on which the others of that role are laid.
        entries.sort_by_key(|(name, source, ..)| !source.is_named_for_its_role(name));
        Ok(Self { recipe, entries })
    }

    /// Adds the sources of the wanted roles to `sources`.
    pub fn read(
        &self,
        is_wanted: impl Fn(Role) -> bool + Sync,
        need: Option<Need>,
        sources: &mut Sources,
    ) -> Result<()> {
        let (years, is_flat) = (self.recipe.settings.years(), self.recipe.settings.grid.get_ref().is_flat());
        let wanted =
            self.entries.par_iter().with_max_len(1).enumerate().filter(|(_, (_, _, role, _))| is_wanted(*role));
        let read = |(number, (name, source, _, held)): (usize, &(&'a Spanned<String>, &'a Source, Role, Held))| {
            let (opened, mut own) = (Opened::read(name, source, held, &years, need, is_flat)?, Sources::default());
            towns::refuse_swapped(&opened, need)?;
            roles::add(opened, number, years[0], &mut own).map(|()| own)
        };
        wanted.map(read).collect::<Vec<_>>().into_iter().try_for_each(|own| own.map(|own| sources.absorb(own)))
    }

    /// Whether a source of a role is a PNG or BMP image.
    pub fn has_image(&self, wanted: Role) -> bool {
        let is_image =
            |held: &Held| matches!(held, Held::InMemory(files) if files.iter().any(marchland_formats::is_image));
        self.entries.iter().any(|(_, _, role, held)| *role == wanted && is_image(held))
    }

    /// A digest of every file. One too large to hold is known by its path, size and time.
    pub fn digest(&self) -> String {
        let of = |held: &Held| match held {
            Held::InMemory(files) => files.iter().map(|file| marchland_map::sha256(&file.bytes)).collect(),
            Held::OnDisk(path) => {
                format!("{path:?} {:?}", path.metadata().map(|file| (file.len(), file.modified().ok())).ok())
            }
        };
        self.entries.par_iter().map(|(.., held)| of(held)).collect()
    }

    /// The text of `CREDITS.md`.
    pub fn credits(&self) -> String {
        licence::credits(self.entries.iter().map(|&(name, source, ..)| (name.get_ref().as_str(), source)))
    }
}
