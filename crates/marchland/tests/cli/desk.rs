//! A folder in which to run the program.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use marchland_package::image::{Layout, encode};
use marchland_package::{Location, Package};
use tempfile::TempDir;

/// The Aegean and Anatolia, at about the scale of the full world.
pub const ANATOLIA: &str = "format = 1\nextends = \"world\"\ngrid = { bounds = [22, 35, 40, 43], width = 768 }\n\
                            cut = { land = 220, water = 40 }\n";

/// The wait between two looks at something that another process is doing.
pub const GLANCE: Duration = Duration::from_millis(10);

pub struct Desk(TempDir);

/// A program that has a file open. On Windows, neither lets others move or replace it.
#[derive(Clone, Copy)]
pub enum Holder {
    /// It does not even let them read.
    Scanner,
    Spreadsheet,
}

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        // An emulator's words come first, if the program is for another processor.
        let runner = std::env::var("MARCHLAND_RUNNER").unwrap_or_default();
        let mut words = runner.split_whitespace().chain([env!("CARGO_BIN_EXE_marchland")]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        command.args(arguments).current_dir(self.0.path()).env("MARCHLAND_CACHE", self.path("cache"));
        command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Run { status: output.status.code(), stdout, stderr }
    }

    /// The stdout of a command that must succeed.
    pub fn ok(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(0), "{arguments:?}: {}{}", run.stdout, run.stderr);
        run.stdout
    }

    /// The stderr of a command that must be refused.
    pub fn refused(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(1), "{arguments:?}: {}{}", run.stdout, run.stderr);
        run.stderr
    }

    /// Builds a recipe as `NAME.toml` into `out/NAME`, and checks that it is sound.
    pub fn build(&self, name: &str, recipe: &str) -> Package {
        self.write(&format!("{name}.toml"), recipe).ok(&["build", &format!("{name}.toml")]);
        let package = Package::open(self.path("out").join(name)).unwrap();
        assert_eq!(package.check().unwrap(), []);
        package
    }

    /// Copies a folder of the repository, by its path from this crate.
    pub fn copy(&self, folder: &str, name: &str) -> &Self {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap().map(Result::unwrap) {
            let [from, to] = [folder, name].map(|folder| format!("{folder}/{}", entry.file_name().display()));
            _ = if entry.path().is_dir() {
                self.copy(&from, &to)
            } else {
                self.write(&to, fs::read(entry.path()).unwrap())
            };
        }
        self
    }

    /// Writes a PNG.
    pub fn draw(&self, name: &str, size: [u32; 2], colour: impl Fn(u32, u32) -> [u8; 3] + Sync) -> &Self {
        self.write(
            name,
            encode(size, Layout::Rgb, |y, row| {
                (0..).zip(row.as_chunks_mut().0).for_each(|(x, pixel)| *pixel = colour(x, y))
            }),
        )
    }

    /// Writes a painted map of four locations into a folder: `isle.png`, and its recipe `map.toml`.
    pub fn paint_isle(&self, folder: &str) -> &Self {
        let recipe = "format = 1\ngrid.projection = 'flat'\ncut.method = 'painted'\npreview.side = 256\n\
                      sources.units = { path = 'isle.png', licence = 'own' }\n";
        self.draw(&format!("{folder}/isle.png"), [64, 32], |x, _| [200, 40 + 50 * (x / 16) as u8, 30]);
        self.write(&format!("{folder}/map.toml"), recipe)
    }

    /// Keeps a file open for as long as the result lives.
    #[cfg_attr(not(windows), expect(unused_variables))]
    pub fn hold(&self, name: &str, holder: Holder) -> fs::File {
        let mut options = fs::File::options();
        #[cfg(windows)]
        {
            const SHARE_READ: u32 = 1;
            let shared = if matches!(holder, Holder::Spreadsheet) { SHARE_READ } else { 0 };
            std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, shared);
        }
        options.read(true).open(self.path(name)).unwrap()
    }

    pub fn make_read_only(&self, name: &str) {
        let mut permissions = self.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }

    /// Returns as soon as a file is there, or the process has ended.
    pub fn wait_for(&self, name: &str, process: &mut Child) {
        while !self.path(name).exists() && process.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(500));
        }
    }

    /// Runs a command, and kills it when the file `sign` appears.
    pub fn kill_at(&self, sign: &str, arguments: &[&str]) -> &Self {
        let mut process = self.command(arguments).stdout(Stdio::null()).spawn().unwrap();
        self.wait_for(sign, &mut process);
        _ = process.kill();
        process.wait().unwrap();
        self
    }

    /// What a folder holds, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The digest of every file in a folder.
    pub fn digests(&self, folder: &str) -> BTreeMap<String, String> {
        let files = fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap());
        files
            .map(|file| {
                (file.file_name().into_string().unwrap(), marchland_package::sha256(&fs::read(file.path()).unwrap()))
            })
            .collect()
    }
}

/// Tries cases at once, each of which spends seconds in waiting for a file.
#[cfg(windows)]
pub fn side_by_side<T: Send>(cases: impl IntoIterator<Item = T>, try_case: impl Fn(T) + Sync) {
    let try_case = &try_case;
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(move || try_case(case));
        }
    });
}

/// The location at a longitude and latitude.
pub fn at(package: &Package, point: [f64; 2]) -> &Location {
    package.map.location(package.ids().unwrap().get(package.grid.pixel_at(point).unwrap())).unwrap()
}

/// France and its neighbours, in 30 regions.
pub const FRANCE: &str =
    "format = 1\nextends = \"regions-400\"\ngrid = { bounds = [-10, 36, 20, 55], width = 1024 }\ncut.land = 30\n";

/// GeoJSON of rectangles, each given as its properties and its west, south, east and north.
pub fn rectangles(list: &[(serde_json::Value, [f64; 4])]) -> String {
    let feature = |(properties, [west, south, east, north]): &(serde_json::Value, [f64; 4])| {
        let ring = [[west, south], [east, south], [east, north], [west, north], [west, south]];
        serde_json::json!({ "type": "Feature", "properties": properties, "geometry": { "type": "Polygon", "coordinates": [ring] } })
    };
    serde_json::json!({ "type": "FeatureCollection", "features": list.iter().map(feature).collect::<Vec<_>>() })
        .to_string()
}

/// A draft of the preset `invented`.
pub const PLANET: &str = "format = 1\nextends = \"invented\"\ngrid.width = 768\ncut = { land = 300, water = 60 }\n";
