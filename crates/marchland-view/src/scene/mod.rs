//! A package as the files that the page fetches. Each is made when it is asked for.

mod atlas;
mod changes;
mod relief;
mod rivers;
mod tiles;

use std::fmt;
use std::sync::Arc;

use marchland_geo::Runs;
use marchland_package::{Error, Package};
use serde::Serialize;

use relief::Relief;
use tiles::{Pyramid, Tile};

/// One file of a scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Atlas,
    Links,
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
            Self::Rivers => "rivers.json",
            Self::Faults => "faults.json",
            Self::Credits => "credits.txt",
            Self::CoarseRelief => "relief-coarse.png",
            Self::FineRelief => "relief.png",
            Self::Ids(Tile { level, column, row }) => return write!(formatter, "ids/{level}-{column}-{row}.bin"),
        })
    }
}

/// One build of a map. It holds all that it draws from, since the next build replaces the folder.
pub(crate) struct Scene {
    pub package: Package,
    ids: Arc<Pyramid>,
    relief: Relief,
    rivers: Vec<u8>,
    credits: Vec<u8>,
    /// These two are made ahead, since the page can draw nothing without them.
    atlas: Vec<u8>,
    links: Vec<u8>,
}

impl Scene {
    /// With the build before, the scene also tells what has changed since.
    pub fn new(package: Package, ids: Option<Runs<u32>>, before: Option<&Scene>) -> Result<Self, Error> {
        refuse_links_out(&package)?;
        // Decoding the image is most of the work, and a new name or link leaves it as it was.
        let ids = match before.filter(|old| image_of(&old.package) == image_of(&package)) {
            Some(old) => old.ids.clone(),
            None => Arc::new(Pyramid::new(ids.map_or_else(|| package.ids(), Ok)?)),
        };
        if let Some((_, _, id)) = ids.finest().iter().find(|&(_, _, id)| id as usize > package.map.locations.len()) {
            let cause = format!("no location has the id {id}; `marchland check` lists every fault");
            return Err(Error::file(package.folder.join("locations.png"), cause));
        }

        let since = |old: &Scene| changes::between((&old.package, old.ids.finest()), (&package, ids.finest()));
        let (mut atlas, (changes, links)) =
            rayon::join(|| atlas::atlas(&package, &ids), || (before.map(since), json(&atlas::links(&package.map))));
        atlas["changes"] = serde_json::json!(changes);
        Ok(Self {
            atlas: json(&atlas),
            links,
            ids,
            relief: Relief::new(package.file(relief::HEIGHTS)?),
            rivers: package.file("rivers.json")?.unwrap_or_else(|| b"[]".into()),
            credits: package.file("CREDITS.md")?.unwrap_or_default(),
            package,
        })
    }

    /// The borders, in pixels, of the locations of a new image that are not as they are here.
    pub fn outlines_of_changes(&self, ids: &Runs<u32>) -> Vec<Vec<[f32; 2]>> {
        changes::outlines(self.ids.finest(), ids)
    }

    pub fn parts(&self) -> Vec<Part> {
        use Part::*;
        let whole = [Atlas, Links, Rivers, Faults, Credits, CoarseRelief, FineRelief];
        whole.into_iter().chain(self.ids.tiles().map(Ids)).collect()
    }

    pub fn part_named(&self, name: &str) -> Option<Part> {
        self.parts().into_iter().find(|part| part.to_string() == name)
    }

    pub fn render(&self, part: Part) -> Result<Vec<u8>, Error> {
        let Self { package, .. } = self;
        let relief = |side| {
            let drawn = self.relief.draw(&package.grid, side);
            drawn.map_err(|cause| Error::file(package.folder.join(relief::HEIGHTS), cause))
        };
        Ok(match part {
            Part::Atlas => self.atlas.clone(),
            Part::Links => self.links.clone(),
            Part::Rivers => {
                let rivers = serde_json::from_slice(&self.rivers);
                json(&rivers::smoothed(rivers.map_err(|cause| Error::file(package.folder.join("rivers.json"), cause))?))
            }
            Part::Faults => json(&package.check()?),
            Part::Credits => self.credits.clone(),
            Part::CoarseRelief => relief(relief::COARSE_SIDE)?,
            Part::FineRelief => relief(relief::FINE_SIDE)?,
            Part::Ids(tile) => self.ids.encode(tile),
        })
    }
}

/// What tells one image of ids from another.
fn image_of(package: &Package) -> (Option<&String>, [u32; 2]) {
    (package.map.manifest.files.get("locations.png"), package.grid.size())
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every key is a string")
}

/// A package may come from a stranger, and a link in it must not put another file on show.
fn refuse_links_out(package: &Package) -> Result<(), Error> {
    if package.is_in_memory() {
        return Ok(());
    }
    let folder = package.folder.canonicalize().map_err(|cause| Error::file(&package.folder, cause))?;
    let listed = package.map.manifest.files.keys().map(String::as_str);
    let mut names = listed.chain(["locations.csv", "edges.csv", "groups.csv", "locations.png"]);
    match names.find(|name| folder.join(name).canonicalize().is_ok_and(|file| !file.starts_with(&folder))) {
        Some(name) => Err(Error::file(package.folder.join(name), "it is a link to a file outside the package")),
        None => Ok(()),
    }
}
