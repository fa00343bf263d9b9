//! A package as the files that the page fetches. Each is made when it is asked for.

mod atlas;
mod changes;
mod colours;
mod columns;
mod comparison;
mod courses;
mod links;
mod patch;
mod relief;
mod rivers;
mod tiles;

use std::fmt;
use std::sync::{Arc, OnceLock};

use atlas::{About, Atlas};
use changes::Change;
use colours::Colours;
use comparison::Comparison;
pub(crate) use courses::{Courses, ROADS};
use links::Links;
use marchland_geo::parallel;
use marchland_package::{Error, FaultKind, Package};
use patch::Patch;
use relief::{HEIGHTS, Relief};
use rivers::RIVERS;
use serde::Serialize;
use tiles::{Pyramid, Tile};

const IMAGE: &str = "locations.png";

/// One file of a scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Atlas,
    Links,
    /// What routes are found on.
    Tables,
    Patch,
    Rivers,
    Faults,
    Credits,
    CoarseRelief,
    FineRelief,
    Ids(Tile),
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Atlas => "atlas.json",
            Self::Links => "links.json",
            Self::Tables => "tables.bin",
            Self::Patch => "patch.json",
            Self::Rivers => "rivers.json",
            Self::Faults => "faults.json",
            Self::Credits => "credits.txt",
            Self::CoarseRelief => "relief-coarse.png",
            Self::FineRelief => "relief.png",
            Self::Ids(tile) => return write!(formatter, "ids/{tile}.bin"),
        })
    }
}

/// One build of a map. It holds all that it draws from, since the next build replaces the folder.
pub(crate) struct Scene {
    pub package: Arc<Package>,
    ids: Arc<Pyramid>,
    relief: Arc<Relief>,
    rivers: Arc<Vec<u8>>,
    credits: Vec<u8>,
    colours: OnceLock<Colours>,
    /// Since the scene before, if there was one.
    changes: Option<Arc<[Change]>>,
    patch: Option<Vec<u8>>,
}

/// The scene of the next build.
pub(crate) struct Sequel {
    pub scene: Scene,
    /// Whether a page could not tell it from the one before. It then stands in for that one.
    pub looks_the_same: bool,
}

impl Scene {
    pub fn new(package: Arc<Package>) -> Result<Self, Error> {
        let scene = Self::sharing(package, None)?;
        scene.refuse_unknown(scene.ids.finest().iter().map(|(_, _, id)| id))?;
        Ok(scene)
    }

    /// The scene of the next build, with what has changed since this one.
    pub fn followed_by(&self, package: Arc<Package>) -> Result<Sequel, Error> {
        let mut scene = Self::sharing(package.clone(), Some(self))?;
        let compare = || Comparison::new(&self.package, self.ids.finest(), &package, scene.ids.finest());
        let (comparison, _) = parallel::join(compare, || scene.colours());
        match &comparison.transfers {
            Some(transfers) => scene.refuse_unknown(transfers.iter().filter_map(|(_, _, moved)| Some(moved?.to)))?,
            None => scene.refuse_unknown(scene.ids.finest().iter().map(|(_, _, id)| id))?,
        }
        let changes: Arc<[Change]> = changes::list(&comparison).into();
        let patch = Patch::new(&comparison, &scene, &changes);
        let looks_the_same = patch.as_ref().is_some_and(|patch| patch.is_empty(&About::of(self)));
        let patch = patch.as_ref().map(json);
        if looks_the_same {
            scene.changes.clone_from(&self.changes);
            scene.patch.clone_from(&self.patch);
        } else {
            scene.changes = Some(changes);
            scene.patch = patch;
        }
        Ok(Sequel { scene, looks_the_same })
    }

    /// Reads a package's image and files, except those that the scene before has too.
    fn sharing(package: Arc<Package>, before: Option<&Self>) -> Result<Self, Error> {
        refuse_links_out(&package)?;
        let files = &package.map.manifest.files;
        let holder = |name: &str| before.filter(|old| old.package.map.manifest.files.get(name) == files.get(name));
        let has_image_file = files.contains_key(IMAGE);
        let ids = match holder(IMAGE).filter(|old| has_image_file && old.package.grid.size() == package.grid.size()) {
            Some(old) => old.ids.clone(),
            None => Arc::new(Pyramid::new(package.image()?)),
        };
        let relief = match holder(HEIGHTS) {
            Some(old) => old.relief.clone(),
            None => Arc::new(Relief::new(package.file(HEIGHTS)?)),
        };
        let rivers = match holder(RIVERS) {
            Some(old) => old.rivers.clone(),
            None => Arc::new(package.file(RIVERS)?.unwrap_or_else(|| b"[]".into())),
        };
        let credits = package.file("CREDITS.md")?.unwrap_or_default();
        Ok(Self { package, ids, relief, rivers, credits, colours: OnceLock::new(), changes: None, patch: None })
    }

    fn refuse_unknown(&self, mut ids: impl Iterator<Item = u32>) -> Result<(), Error> {
        let Some(id) = ids.find(|&id| id as usize > self.package.map.locations.len()) else { return Ok(()) };
        let cause = format!("no location has the id {id}; `marchland check` lists every fault");
        Err(Error::file(self.package.label().join(IMAGE), cause))
    }

    fn colours(&self) -> &Colours {
        self.colours.get_or_init(|| Colours::of(&self.package.map))
    }

    /// Whether a page can get to this scene from the one before without loading it whole.
    pub fn has_patch(&self) -> bool {
        self.patch.is_some()
    }

    pub fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Atlas, Part::Links, Part::Tables, Part::Rivers, Part::Faults, Part::Credits];
        parts.extend([Part::CoarseRelief, Part::FineRelief]);
        parts.extend(self.has_patch().then_some(Part::Patch));
        parts.extend(self.ids.tiles().map(Part::Ids));
        parts
    }

    pub fn part_named(&self, name: &str) -> Option<Part> {
        self.parts().into_iter().find(|part| part.to_string() == name)
    }

    pub fn render(&self, part: Part) -> Result<Vec<u8>, Error> {
        let Self { package, .. } = self;
        let relief = |side| {
            let drawn = self.relief.draw(&package.grid, side);
            drawn.map_err(|cause| Error::file(package.label().join(HEIGHTS), cause))
        };
        Ok(match part {
            Part::Atlas => json(&Atlas::of(self)),
            Part::Links => json(&Links::of(package)),
            // A map whose faults allow no tables can still be shown and exported. It just has no routes.
            Part::Tables => package.map.to_tables_bin().unwrap_or_default(),
            Part::Patch => self.patch.clone().unwrap_or_default(),
            Part::Rivers => {
                let rivers = serde_json::from_slice(&self.rivers);
                json(&rivers::smoothed(rivers.map_err(|cause| Error::file(package.label().join(RIVERS), cause))?))
            }
            Part::Faults => {
                let mut faults = package.check()?;
                // A map that is shown before it is written has few of its files yet.
                faults.retain(|fault| !package.is_in_memory() || fault.kind != FaultKind::File);
                json(&faults)
            }
            Part::Credits => self.credits.clone(),
            Part::CoarseRelief => relief(relief::COARSE_SIDE)?,
            Part::FineRelief => relief(relief::FINE_SIDE)?,
            Part::Ids(tile) => self.ids.encode(tile),
        })
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every key is a string")
}

/// A package may come from a stranger, and a link in it must not put another file on show.
fn refuse_links_out(package: &Package) -> Result<(), Error> {
    if package.is_in_memory() {
        return Ok(());
    }
    let folder = marchland_package::resolved(&package.folder);
    let listed = package.map.manifest.files.keys().map(String::as_str);
    let mut names = listed.chain(["locations.csv", "edges.csv", "groups.csv", IMAGE]);
    match names.find(|name| folder.join(name).canonicalize().is_ok_and(|file| !file.starts_with(&folder))) {
        Some(name) => Err(Error::file(package.folder.join(name), "it is a link to a file outside the package")),
        None => Ok(()),
    }
}
