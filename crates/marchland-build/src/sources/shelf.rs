//! The recipe's files between being found and being read.

use std::path::PathBuf;

use marchland_formats::{Data, Plane};
use marchland_geo::box_around;
use rayon::prelude::*;
use toml::Spanned;

use super::library::Library;
use super::open::{Held, Need, Opened};
use super::{Frame, Role, Source, Sources, licence, roles, towns};
use crate::error::Result;
use crate::options::Options;
use crate::progress::Event;
use crate::recipe::Recipe;

/// The files of every source, found and verified but not yet read.
pub(crate) struct Shelf<'a> {
    recipe: &'a Recipe,
    entries: Vec<(&'a Spanned<String>, &'a Source, Role, Held)>,
    fetched_files: Vec<PathBuf>,
}

impl<'a> Shelf<'a> {
    pub fn fetch(recipe: &'a Recipe, options: &'a Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Self> {
        // Files on disk come first, so that a mistake in a path is found before a long download.
        let local =
            |source: &Source| source.path.as_ref().map(|path| Held::local(path, source, &recipe.texts)).transpose();
        let local: Vec<_> = recipe.settings.sources.values().map(local).collect::<Result<_>>()?;
        let mut fetched = Library::open(recipe, options)?.fetch_all(listener)?;
        let fetched_files = fetched.values().flatten().map(|(_, path)| path.clone()).collect();
        let entry = |((name, source), local): ((&'a Spanned<String>, &'a Source), Option<Held>)| {
            let held =
                local.map_or_else(|| Held::fetched(fetched.remove(name.get_ref().as_str()).unwrap_or_default()), Ok)?;
            Ok((name, source, source.role(name)?, held))
        };
        let mut entries: Vec<_> = recipe.settings.sources.iter().zip(local).map(entry).collect::<Result<_>>()?;
        // The source that is named for its role is the base, on which the others of that role are laid.
        entries.sort_by_key(|(name, source, ..)| !source.is_named_for_its_role(name));
        Ok(Self { recipe, entries, fetched_files })
    }

    /// Adds the sources of the wanted roles to `sources`. A flat grid has a `frame`.
    pub fn read(
        &self,
        is_wanted: impl Fn(Role) -> bool + Sync,
        need: Option<Need>,
        frame: Option<Frame>,
        sources: &mut Sources,
    ) -> Result<()> {
        let wanted = self.numbers(is_wanted).into_par_iter().with_max_len(1);
        let parts: Vec<_> = wanted.map(|number| self.take(number, self.open(number, need)?, need, frame)).collect();
        for part in parts {
            sources.absorb(part?);
        }
        Ok(())
    }

    /// As [`read`](Self::read), for the role that is cut on a flat grid. Its sources set the frame.
    pub fn read_and_frame(&self, cut: Role, sources: &mut Sources) -> Result<Frame> {
        let numbers = self.numbers(|role| role == cut);
        let opened: Vec<Opened> = numbers.iter().map(|&number| self.open(number, None)).collect::<Result<_>>()?;
        let Some(own_frame) = own_frame(&opened) else {
            return Err(opened[0].error("has no image or shapes for a flat grid to show"));
        };
        let frame = self.recipe.settings.grid.get_ref().frame(own_frame);
        for (number, opened) in numbers.into_iter().zip(opened) {
            sources.absorb(self.take(number, opened, None, Some(frame))?);
        }
        Ok(frame)
    }

    fn numbers(&self, is_wanted: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.entries.len()).filter(|&number| is_wanted(self.entries[number].2)).collect()
    }

    fn open(&self, number: usize, need: Option<Need>) -> Result<Opened<'a>> {
        let ((name, source, _, held), settings) = (&self.entries[number], &self.recipe.settings);
        Opened::read(name, source, held, &settings.years(), need, settings.grid.get_ref().is_flat())
    }

    /// What the role of one source takes from it.
    fn take(&self, number: usize, mut opened: Opened, need: Option<Need>, frame: Option<Frame>) -> Result<Sources> {
        if let Some(frame) = frame.filter(|_| !opened.source.is_embedded()) {
            opened.place(frame)?;
        }
        towns::refuse_swapped(&opened, need)?;
        let mut own = Sources { warnings: towns::idle_amendments(&opened, &self.recipe.texts)?, ..Sources::default() };
        // A preset's entries are for its own file, which a recipe may have replaced.
        if self.recipe.texts.is_own(&opened.name.span()) && opened.source.is_own() {
            let misses = opened.matches.misses(opened.source).into_iter();
            own.warnings.extend(misses.map(|miss| format!("{}: {miss}", opened.name)));
        }
        roles::add(opened, number, self.recipe.settings.year, &mut own)?;
        Ok(own)
    }

    /// The files that stand for addresses: those in the cache, and those that the user offered.
    pub fn fetched_files(&self) -> &[PathBuf] {
        &self.fetched_files
    }

    /// Whether every source of a role is inside the program.
    pub fn is_embedded(&self, wanted: Role) -> bool {
        self.entries.iter().all(|(_, source, role, _)| *role != wanted || source.is_embedded())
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

/// The frame of the first image among some sources, or else one that holds all their shapes.
fn own_frame(opened: &[Opened]) -> Option<Frame> {
    for source in opened {
        if let Data::Image(image) = &source.data {
            return Some(Frame::of_image([image.width as u32, image.height as u32]));
        }
    }
    let planes: Vec<Plane> = opened.iter().filter_map(Opened::plane).collect();
    let corners = planes.iter().flat_map(|Plane { extent, .. }| [[extent[0], extent[1]], [extent[2], extent[3]]]);
    let plane = Plane { extent: box_around(corners), ..*planes.first()? };
    let shapes = opened.iter().flat_map(Opened::features).flat_map(|features| &features.geometries);
    Some(Frame::of_shapes(plane, shapes))
}
