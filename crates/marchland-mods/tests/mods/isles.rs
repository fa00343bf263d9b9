//! A map of 256 bricks, each a location, that is small enough to check by eye.

use std::path::{Path, PathBuf};

use marchland_geo::{Grid, Runs, contacts};
use marchland_mods::{Error, Game, Options, Report, export};
use marchland_package::image::{Layout, encode, encode_ids};
use marchland_package::{
    Class, Edge, EdgeKind, GridInfo, Group, Kind, Location, Manifest, Map, Method, Package, PackageWriter, River,
};
use tempfile::TempDir;

pub const SIDE: u32 = 256;
const BRICK: u32 = 16;
/// `~` is sea, `o` lake, `#` impassable and `.` unowned; `a` and `b` are two realms.
/// Odd rows lie half a brick to the left.
const CHART: [&str; 16] = [
    "~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~",
    "~~aaaaaa~~~bbb~~",
    "~~aaaaaa~~~bbb~~",
    "~~aa#aaaaaabbb~~",
    "~~aa#aaa~~~bbb~~",
    "~~aaaaoa~~~bbb~~",
    "~~aaaaaa~~~bbb~~",
    "~~aaaaaa~~~~~~~~",
    "~~aaaaaa~~~bb~~~",
    "~~....aa~~~bb~~~",
    "~~....aa~~~~~~~~",
    "~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~",
];
/// Each level, and the side of its groups in bricks.
const LEVELS: [(&str, u32); 4] = [("province", 2), ("area", 4), ("region", 8), ("subcontinent", 16)];

pub struct Isles {
    pub map: Map,
    pub ids: Runs<u32>,
    pub has_relief: bool,
    /// Without one it is a package of version 0.1.0, whose ports and roads are yet to be found.
    pub has_network: bool,
}

/// The id, and the serial, of the location in a column and row of the chart.
pub fn id(column: u32, row: u32) -> u32 {
    row * 16 + column + 1
}

fn group_key(level: usize, kind: Kind, column: u32, row: u32) -> String {
    LEVELS.get(level).map_or(String::new(), |(name, side)| format!("{kind}_{}_{}_{name}", column / side, row / side))
}

fn location(column: u32, row: u32) -> Location {
    let sign = CHART[row as usize].as_bytes()[column as usize];
    let (kind, class, owner) = match sign {
        b'~' => (Kind::Sea, None, ""),
        b'o' => (Kind::Lake, None, ""),
        b'#' => (Kind::Land, Some(Class::Impassable), "Aldmark"),
        b'a' => (Kind::Land, Some(Class::Settled), "Aldmark"),
        b'b' => (Kind::Land, Some(Class::Settled), "Brae Isles"),
        _ => (Kind::Land, Some(Class::Settled), ""),
    };
    let on_land = |name: &str| if kind == Kind::Land { name.to_owned() } else { String::new() };
    let mut location = Location::default();
    location.id = id(column, row);
    location.serial = id(column, row);
    location.key = format!("p{column}_{row}");
    location.name = format!("Place {column}-{row}");
    location.kind = kind;
    location.class = class;
    location.lon = f64::from(column * BRICK) + 4.5;
    location.lat = f64::from(row * BRICK) + 8.5;
    location.terrain = on_land(if column == 4 { "mountains" } else { "plains" });
    location.vegetation = on_land(if row < 5 { "forest" } else { "farmland" });
    location.climate = on_land("temperate");
    location.population = (class == Some(Class::Settled)).then_some(1000 * u64::from(id(column, row)));
    location.owner = owner.to_owned();
    location.parent = group_key(0, kind, column, row);
    location
}

/// A river to the sea, a tributary that meets it on a diagonal, a braid, and a river that ends on dry land.
fn rivers() -> Vec<River> {
    let grid = Grid::flat([SIDE; 2], 1.0, false);
    let river = |size, corners: &[[u32; 2]]| {
        let pixels = corners.windows(2).flat_map(|pair| grid.between(pair[0], pair[1])).collect();
        River { name: String::new(), size, pixels }
    };
    vec![
        river(3, &[[90, 150], [60, 120], [20, 120]]),
        river(1, &[[95, 120], [75, 135]]),
        river(1, &[[55, 120], [55, 110], [45, 110], [45, 120]]),
        river(2, &[[60, 60], [80, 60]]),
    ]
}

impl Isles {
    pub fn new() -> Self {
        let grid = Grid::flat([SIDE; 2], 1.0, true);
        let brick = |x: u32, y: u32| id((x + y / BRICK % 2 * BRICK / 2) % SIDE / BRICK, y / BRICK);
        let ids = Runs::from_fn(grid.size(), |y| (0..SIDE).map(|x| brick(x, y)).collect());
        let locations: Vec<_> = (0..256).map(|index| location(index % 16, index / 16)).collect();
        let mut groups = Vec::new();
        for (level, (name, _)) in LEVELS.into_iter().enumerate() {
            for (index, &Location { kind, .. }) in (0..).zip(&locations) {
                let [key, parent] = [level, level + 1].map(|level| group_key(level, kind, index % 16, index / 16));
                let mut group = Group::new(name, &key, key.to_uppercase(), kind);
                group.parent = parent;
                groups.extend((!groups.contains(&group)).then_some(group));
            }
        }
        let link = |kind, a, b, via, name: &str| {
            let mut edge = Edge::new(a, b, kind);
            edge.via = via;
            edge.name = name.to_owned();
            edge
        };
        let mut edges: Vec<_> =
            contacts(&ids, &grid).iter().map(|it| link(EdgeKind::Border, it.a, it.b, None, "")).collect();
        edges.push(link(EdgeKind::Strait, id(12, 7), id(12, 9), Some(id(11, 8)), "The Sound"));
        edges.push(link(EdgeKind::Canal, id(9, 3), id(9, 5), Some(id(9, 4)), "The Cut"));
        let mut manifest = Manifest::new("isles", Method::Grow, 1444, GridInfo::of(&grid));
        manifest.levels = LEVELS.map(|(name, _)| name.to_owned()).to_vec();
        Self { map: Map::new(manifest, locations, edges, groups), ids, has_relief: true, has_network: false }
    }

    pub fn location(&mut self, column: u32, row: u32) -> &mut Location {
        &mut self.map.locations[id(column, row) as usize - 1]
    }

    /// Removes locations, and gives their pixels to the location `heir`, or to none if that is 0.
    pub fn remove(&mut self, is_gone: impl Fn(&Location) -> bool, heir: u32) {
        self.map.locations.retain(|location| !is_gone(location));
        let mut new_ids = [0; 257];
        (1..)
            .zip(&mut self.map.locations)
            .for_each(|(new, it)| new_ids[std::mem::replace(&mut it.id, new) as usize] = new);
        let renamed = |id: u32| new_ids[id as usize];
        self.ids = self.ids.map(|id| if renamed(id) == 0 { renamed(heir) } else { renamed(id) });
        self.map.edges.retain_mut(|edge| {
            (edge.a, edge.b, edge.via) =
                (renamed(edge.a), renamed(edge.b), edge.via.map(renamed).filter(|&via| via != 0));
            edge.a != 0 && edge.b != 0
        });
    }

    /// Writes its package within a folder.
    pub fn package(&self, home: &Path) -> Package {
        let writer = PackageWriter::new(&home.join("isles")).unwrap();
        writer.add_tables(&self.map).unwrap();
        writer.add("locations.png", &encode_ids(&self.ids)).unwrap();
        if self.has_relief {
            // The slope ignores the coasts, as a coarse source does.
            let metres = |x: u16, y: u32| 16_384 - 600 + 40 * x + (y as u16 * x % 7) * 20;
            let heights = encode([64, 64], Layout::Grey16, |y, row| {
                (0..).zip(row.as_chunks_mut().0).for_each(|(x, bytes)| *bytes = metres(x, y).to_be_bytes());
            });
            writer.add("heights.png", &heights).unwrap();
            writer.add("rivers.json", &serde_json::to_vec(&rivers()).unwrap()).unwrap();
        }
        if self.has_network {
            writer.add("roads.json", b"[]").unwrap();
        }
        writer.commit(&self.map.manifest).unwrap();
        Package::open(home.join("isles")).unwrap()
    }

    pub fn export_into(&self, game: Game, out: &Path, options: &Options) -> Result<Report, Error> {
        let home = TempDir::new().unwrap();
        export(&self.package(home.path()), game, out, options)
    }

    pub fn export(&self, game: Game) -> Mod {
        let home = TempDir::new().unwrap();
        let folder = home.path().join("mod");
        let report = self.export_into(game, &folder, &Options::default()).unwrap();
        Mod { game, folder, report, _home: home }
    }

    /// Why the export fails, which must leave no folder.
    pub fn refusal(&self, game: Game, options: &Options) -> String {
        let home = TempDir::new().unwrap();
        let error = self.export_into(game, &home.path().join("mod"), options).unwrap_err();
        assert_eq!(home.path().read_dir().unwrap().count(), 0);
        error.to_string()
    }
}

pub struct Mod {
    pub game: Game,
    pub folder: PathBuf,
    pub report: Report,
    _home: TempDir,
}
