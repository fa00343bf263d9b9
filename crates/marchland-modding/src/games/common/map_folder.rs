//! A game's folder for the map, and the ground that its images give.

use marchland_geo::parallel;
use marchland_package::words::counted;
use marchland_paradox::script::Node;
use rustc_hash::FxHashMap;

use super::listed;
use super::tables::read_adjacencies;
use crate::Result;
use crate::folder::Folder;
use crate::names::Names;
use crate::picture::heights::{self, HeightFiles};
use crate::picture::{self, rivers};
use crate::world::{Ground, Province, World};

/// An image with more colours than this has been blurred or scaled.
const MOST_COLOURS: usize = 200_000;

/// A game's folder for the map, and the `default.map` that names the files in it.
pub(crate) struct MapFolder {
    path: &'static str,
    pub settings: Node,
}

impl MapFolder {
    pub fn open(folder: &Folder, path: &'static str) -> Self {
        Self { path, settings: folder.script(&format!("{path}/default.map")) }
    }

    /// For a game in which only that file says what is water.
    pub fn with_waters(folder: &Folder, path: &'static str) -> Self {
        let map = Self::open(folder, path);
        if !folder.has(&map.settings.at.file) {
            folder.warn(&map.settings.at, "it is missing, so all is taken for land; copy the game's own here");
        }
        map
    }

    pub fn file(&self, key: &str, usual: &str) -> String {
        format!("{}/{}", self.path, self.settings.get(key).map_or(usual, |name| &name.value))
    }

    /// The image of provinces. Version control often holds a PNG in place of the far larger BMP.
    fn image(&self, folder: &Folder, usual: &str) -> String {
        let path = self.file("provinces", usual);
        let stand_in = path.strip_suffix(".bmp").map(|stem| format!("{stem}.png"));
        stand_in.filter(|stand_in| !folder.has(&path) && folder.has(stand_in)).unwrap_or(path)
    }

    /// Changes each province in the lists with a key. A block that was left open holds the lists after it.
    pub fn mark(&self, world: &mut World, key: &str, mark: impl Fn(&mut Province)) {
        for list in self.settings.descendants().filter(|list| list.key.eq_ignore_ascii_case(key)) {
            for place in listed(world, list) {
                mark(&mut world[place]);
            }
        }
    }

    pub fn definitions(&self) -> String {
        self.file("definitions", "definition.csv")
    }

    pub fn adjacencies(&self) -> String {
        self.file("adjacencies", "adjacencies.csv")
    }

    /// As the older games keep them.
    pub fn bitmaps(&self, folder: &Folder, sea_level: f32) -> Layout {
        let heights = HeightFiles { image: self.file("heightmap", "heightmap.bmp"), packed: None, sea_level };
        self.layout(folder, "provinces.bmp", "rivers.bmp", heights, true)
    }

    /// The images have their `usual` names unless `default.map` gives others.
    pub fn layout(
        &self,
        folder: &Folder,
        usual: &str,
        usual_rivers: &str,
        heights: HeightFiles,
        wraps: bool,
    ) -> Layout {
        let (provinces, rivers) = (self.image(folder, usual), self.file("rivers", usual_rivers));
        Layout { provinces, rivers, heights, adjacencies: self.adjacencies(), wraps }
    }

    /// As the later games keep them. `sea_level` holds unless the mod's defines give another.
    pub fn packed_heights(&self, folder: &Folder, sea_level: f32) -> HeightFiles {
        let defines = folder.scripts("common/defines");
        let define = |key| defines.all("NJominiMap").filter_map(|map| map.word(key).parse::<f32>().ok()).last();
        let own = define("WATERLEVEL").zip(define("WORLD_EXTENTS_Y")).map(|(water, white)| water / white);
        HeightFiles {
            image: format!("{}/heightmap.png", self.path),
            packed: Some(self.file("topology", "heightmap.heightmap")),
            sea_level: own.filter(|level| (0.0..1.0).contains(level)).unwrap_or(sea_level),
        }
    }
}

/// The files that give the map its shape.
pub(crate) struct Layout {
    provinces: String,
    rivers: String,
    heights: HeightFiles,
    adjacencies: String,
    wraps: bool,
}

/// Reads the images, the adjacencies and the names. A colour that is not among the `defined` provinces becomes what `undefined` says.
pub(crate) fn lay_out(
    folder: &Folder,
    files: &Layout,
    defined: Vec<Province>,
    undefined: fn(u32) -> Province,
) -> Result<World> {
    let file = folder.require(&files.provinces)?;
    let failed = |cause| folder.error(&files.provinces, cause);
    let size = picture::size(&file).map_err(failed)?;
    let ground = || {
        let colours = picture::colours(&file).map_err(failed)?;
        let mut provinces: Vec<Province> = [Province::default()].into_iter().chain(defined).collect();
        // Of two provinces with one colour, the first has it. Black is no province unless it is defined.
        let numbered = (1..provinces.len()).rev().map(|place| (provinces[place].colour, place as u32));
        let mut places: FxHashMap<u32, u32> = [(0, 0)].into_iter().chain(numbered).collect();
        let drawn = colours.values();
        if drawn.len() > MOST_COLOURS || drawn.iter().all(|colour| places.get(colour) == Some(&0)) {
            return Err(failed(format!("it has {}, and so is no map of provinces", counted(drawn.len(), "colour"))));
        }
        for colour in drawn {
            places.entry(colour).or_insert_with(|| {
                provinces.push(undefined(colour));
                provinces.len() as u32 - 1
            });
        }
        Ok((Ground::survey(colours.map(|colour| places[&colour]), provinces.len(), files.wraps), provinces))
    };
    let relief =
        || parallel::join(|| heights::read(folder, &files.heights, size), || rivers::read(folder, &files.rivers, size));
    let ((ground, names), (metres, rivers)) = parallel::join(|| parallel::join(ground, || Names::read(folder)), relief);
    let (ground, provinces) = ground?;
    let mut world = World::new(provinces, ground, &files.provinces, names);
    (world.metres, world.rivers) = (metres.into(), rivers.into());
    read_adjacencies(&mut world, folder, &files.adjacencies);
    Ok(world)
}

/// The game cannot enter ground that has no province.
pub(crate) fn wasteland(colour: u32) -> Province {
    Province { colour, is_impassable: true, ..Province::default() }
}
