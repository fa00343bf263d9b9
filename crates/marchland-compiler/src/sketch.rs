//! Maps drawn in rows of text, for the stages' tests. Each letter is a square of 8 pixels, and `~` is the sea.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use marchland_formats::File;
use marchland_geo::{Grid, Pixel, Point, Runs};
use marchland_package::image::{Layout, encode};
use marchland_package::{Class, EdgeKind, Kind, Location, Package};
use marchland_recipe::{Error, Recipe, Result};
use serde_json::json;

use crate::cut::{Board, Partition, Plot};
use crate::sources::Town;
use crate::{Blob, Compiler, Digest, Event, Host, Ledger, Store};

const SQUARE: u32 = 8;
const SEA: u8 = b'~';

pub(crate) struct Sketch(Vec<Vec<u8>>);

impl Sketch {
    pub fn new(rows: &[&str]) -> Self {
        Self(rows.iter().map(|row| row.as_bytes().to_vec()).collect())
    }

    fn size(&self) -> [u32; 2] {
        [self.0[0].len() as u32, self.0.len() as u32]
    }

    fn letters(&self) -> BTreeSet<u8> {
        self.0.concat().into_iter().collect()
    }

    /// With one pixel for each letter.
    pub fn board(&self) -> Board {
        let letters: Vec<u8> = self.letters().into_iter().collect();
        let label = |letter: &u8| letters.partition_point(|other| other <= letter) as u32;
        let labels = Runs::from_fn(self.size(), |y| self.0[y as usize].iter().map(label).collect());
        let land = Plot { kind: Kind::Land, class: Some(Class::Settled), ..Plot::default() };
        let plots = [SEA].iter().chain(&letters).map(|&letter| if letter == SEA { Plot::BACKGROUND } else { land });
        Board::new(&Partition::new(labels, plots.collect()), &Grid::flat(self.size(), 1.0, false))
    }

    fn png(&self, colour: fn(u8) -> [u8; 3]) -> Vec<u8> {
        encode(self.size().map(|side| side * SQUARE), Layout::Rgb, |y, row| {
            for (x, pixel) in (0..).zip(row.as_chunks_mut().0) {
                *pixel = colour(self.0[(y / SQUARE) as usize][(x / SQUARE) as usize]);
            }
        })
    }

    /// Each letter must fill a rectangle.
    fn geojson(&self) -> String {
        let unit = |letter: u8| {
            let rows = (0..).zip(&self.0).flat_map(|(y, row)| (0..).zip(row).map(move |(x, it)| ([x, y], *it)));
            let squares: Vec<Pixel> = rows.filter(|&(_, it)| it == letter).map(|(square, _)| square).collect();
            let [left, top] = squares[0].map(|axis| axis * SQUARE);
            let [right, bottom] = squares[squares.len() - 1].map(|axis| (axis + 1) * SQUARE);
            let ring = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
            let geometry = json!({ "type": "Polygon", "coordinates": [ring] });
            json!({ "type": "Feature", "properties": { "name": name_of(letter) }, "geometry": geometry })
        };
        let units: Vec<_> = self.letters().into_iter().filter(|&letter| letter != SEA).map(unit).collect();
        json!({ "type": "FeatureCollection", "features": units }).to_string()
    }
}

fn name_of(letter: u8) -> String {
    if letter == SEA { "Sea".into() } else { char::from(letter.to_ascii_uppercase()).into() }
}

/// A grey image of some metres, which may be up to 4,000.
pub(crate) fn heightmap(size: [u32; 2], metres: impl Fn(Pixel) -> f64 + Sync) -> Vec<u8> {
    encode(size, Layout::Rgb, |y, row| {
        for (x, pixel) in (0..).zip(row.as_chunks_mut::<3>().0) {
            *pixel = [(metres([x, y]) / 4000.0 * 255.0) as u8; 3];
        }
    })
}

/// A raster of labels below 10, as rows of digits.
pub(crate) fn rows_of(labels: &Runs<u32>) -> Vec<String> {
    let digits = |y| (0..labels.size()[0]).map(|x| labels.get([x, y]).to_string()).collect();
    (0..labels.size()[1]).map(digits).collect()
}

pub(crate) fn town(name: &str, point: Point, people: f64) -> Town {
    Town {
        name: name.into(),
        called: None,
        point,
        people,
        country: String::new(),
        collection: 0,
        is_dated: false,
        is_own: true,
    }
}

/// A recipe on a flat grid, and its files.
#[derive(Clone)]
pub(crate) struct Project {
    recipe: String,
    files: BTreeMap<String, Blob>,
}

impl Project {
    fn new(lines: &str) -> Self {
        Self { recipe: "format = 1\ngrid.projection = 'flat'\n".into(), files: BTreeMap::new() }.with(lines)
    }

    /// Each letter is a location, whose key it is.
    pub fn painted(rows: &[&str]) -> Self {
        let colour = |letter: u8| [letter.wrapping_mul(53), letter.wrapping_mul(101), letter];
        let sketch = Sketch::new(rows);
        let mut table = "id;r;g;b;name;kind\n".to_owned();
        for (number, letter) in (1..).zip(sketch.letters()) {
            let ([red, green, blue], kind) = (colour(letter), if letter == SEA { "sea" } else { "land" });
            table += &format!("{number};{red};{green};{blue};{};{kind}\n", name_of(letter));
        }
        let project = Self::new("cut.method = 'painted'\npainted.outlines = []\npainted.background = []");
        project.with_source("units", "units.png", sketch.png(colour)).with_source("definitions", "table.csv", table)
    }

    /// So many locations are grown on the letters.
    pub fn grown(rows: &[&str], count: u32) -> Self {
        let mask = Sketch::new(rows).png(|letter| if letter == SEA { [0; 3] } else { [255; 3] });
        Self::new(&format!("cut = {{ method = 'grow', land = {count} }}")).with_source("land", "land.png", mask)
    }

    /// The letters are units, and are merged into so many regions.
    pub fn merged(rows: &[&str], count: u32) -> Self {
        let sketch = Sketch::new(rows);
        let [width, height] = sketch.size().map(|side| side * SQUARE);
        let grid =
            format!("grid.extent = [0, 0, {width}, {height}]\ngrid.y_axis = 'down'\ngrid.width = {}", width.max(64));
        let project =
            Self::new(&format!("cut = {{ method = 'merge', land = {count} }}\nmerge.cells = 3600")).with(&grid);
        project.with_source("units", "units.geojson", sketch.geojson())
    }

    pub fn with(mut self, lines: &str) -> Self {
        self.recipe += &format!("{lines}\n");
        self
    }

    pub fn with_source(mut self, role: &str, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.insert(role.into(), Blob::of_files(vec![File { name: path.into(), bytes: bytes.into().into() }]));
        self.with(&format!("sources.{role} = {{ path = '{path}', licence = 'own' }}"))
    }

    /// Each is a name, a pixel and its people.
    pub fn with_towns(self, towns: &[(&str, Pixel, u32)]) -> Self {
        let rows = towns.iter().map(|(name, [x, y], people)| format!("{name},{x}.5,{y}.5,{people}\n"));
        self.with_source("cities", "towns.csv", format!("name,lon,lat,population\n{}", rows.collect::<String>()))
    }

    pub fn try_with(&self, compiler: &mut Compiler, ledger: &Ledger) -> Result<Outcome> {
        let host = TestHost { files: self.files.clone(), ..TestHost::default() };
        let compiled = compiler.compile(&host, &Recipe::from_text("map", &self.recipe)?, ledger)?;
        let (warnings, stages) = (host.take_warnings(), host.take_stages());
        Ok(Outcome {
            package: compiled.package,
            ledger: compiled.ledger.unwrap_or_else(|| ledger.clone()),
            warnings,
            stages,
        })
    }

    pub fn compile_on(&self, ledger: &Ledger) -> Outcome {
        self.try_with(&mut Compiler::transient(), ledger).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn compile(&self) -> Outcome {
        self.compile_on(&Ledger::default())
    }

    pub fn refusal(&self) -> String {
        self.try_with(&mut Compiler::transient(), &Ledger::default()).err().expect("it is refused").to_string()
    }
}

pub(crate) struct Outcome {
    pub package: Package,
    pub ledger: Ledger,
    pub warnings: Vec<String>,
    /// Those that were run.
    pub stages: Vec<&'static str>,
}

impl Outcome {
    pub fn locations(&self) -> &[Location] {
        &self.package.map.locations
    }

    pub fn count(&self) -> usize {
        self.locations().len()
    }

    pub fn at(&self, pixel: Pixel) -> &Location {
        self.package.map.location(self.package.image().unwrap().get(pixel)).unwrap()
    }

    pub fn by_key(&self, key: &str) -> &Location {
        self.package.map.find(key).unwrap()
    }

    /// The edges that are not borders, such as `a-b strait`.
    pub fn links(&self) -> Vec<String> {
        let map = &self.package.map;
        let spelled = |edge: &marchland_package::Edge| {
            let mut keys = [edge.a, edge.b].map(|id| map.location(id).unwrap().key.as_str());
            keys.sort_unstable();
            format!("{} {}", keys.join("-"), edge.kind)
        };
        map.edges.iter().filter(|edge| edge.kind != EdgeKind::Border).map(spelled).collect()
    }
}

/// A host that has everything in memory, and notes what it is told.
#[derive(Default)]
pub(crate) struct TestHost {
    files: BTreeMap<String, Blob>,
    store: Option<Mutex<BTreeMap<Digest, Vec<u8>>>>,
    stages: Mutex<Vec<&'static str>>,
    warnings: Mutex<Vec<String>>,
}

impl TestHost {
    pub fn with_store() -> Self {
        Self { store: Some(Mutex::default()), ..Self::default() }
    }

    pub fn take_stages(&self) -> Vec<&'static str> {
        std::mem::take(&mut self.stages.lock().unwrap())
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap())
    }
}

impl Host for TestHost {
    fn source(&self, name: &str) -> Result<Blob> {
        self.files.get(name).cloned().ok_or_else(|| Error::new("there is no such file"))
    }

    /// A flat map never reads the Earth.
    fn built_in(&self, _: &str) -> Result<Blob> {
        Ok(Blob::of_files(Vec::new()))
    }

    fn store(&self) -> Option<&dyn Store> {
        self.store.as_ref().map(|store| store as &dyn Store)
    }

    fn report(&self, event: Event) {
        match event {
            Event::Stage(stage) => self.stages.lock().unwrap().push(stage),
            Event::Warning(warning) => self.warnings.lock().unwrap().push(warning.into()),
            Event::Unmet(warning) => self.warnings.lock().unwrap().push(warning.to_string()),
            _ => {}
        }
    }
}

impl Store for Mutex<BTreeMap<Digest, Vec<u8>>> {
    fn has(&self, key: Digest) -> bool {
        self.lock().unwrap().contains_key(&key)
    }

    fn get(&self, key: Digest) -> Option<Vec<u8>> {
        self.lock().unwrap().get(&key).cloned()
    }

    fn put(&self, key: Digest, bytes: &[u8]) {
        self.lock().unwrap().insert(key, bytes.to_vec());
    }
}
