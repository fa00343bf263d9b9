//! Times whole runs of the program, each against a peer in the same run. `docs/figures.md` has the results.
//!
//! `cargo bench --bench builds -- NAME` runs only the benchmarks with NAME in theirs.

use std::fs;
use std::io::{BufWriter, Write};
use std::iter::once;
use std::process::{Command, Stdio};
use std::time::Instant;

use marchland_package::{Class, Edge, EdgeKind, Location, Map, Package};
use serde_json::{Value, json};
use tempfile::TempDir;
use wait4::Wait4;

/// Each figure is from the quickest of this many runs.
const RUNS: usize = 3;
/// So many are in the recipe that is built again.
const EDITS: usize = 200;
const KINDS: [&str; 3] = ["split", "join", "override"];
/// A smaller location might be too small to split.
const LEAST_KM2: f64 = 1500.0;
const WORLD: &str = "format = 1\nextends = \"world\"\n";

struct Cost {
    seconds: f64,
    cpu_seconds: f64,
    gigabytes: f64,
    report: Value,
}

struct Bench(TempDir);

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let bench = Bench(TempDir::new().expect("there is a temporary folder"));
    let world = bench.best(&["build", "world", "--no-cache"], |_| {});
    world.print_with_stages("world");
    let all: [(&str, &dyn Fn()); 9] = [
        ("threads", &|| threads(&bench)),
        ("rebuilds", &|| rebuilds(&bench, &world)),
        ("regions", &|| bench.best(&["build", "regions-400", "--no-cache"], |_| {}).print_with_stages("regions-400")),
        ("export", &|| export(&bench)),
        ("inputs", &|| inputs(&bench)),
        ("drawn", &|| drawn(&bench)),
        ("nature", &|| nature(&bench, &world)),
        ("mod", &|| open_mod(&bench, &world)),
        ("large", &|| large(&bench, &world)),
    ];
    all.into_iter().filter(|(name, _)| name.contains(&wanted)).for_each(|(_, run)| run());
}

/// On two cores, the time for which one stands idle is the work that only one thread can do.
fn threads(bench: &Bench) {
    let [one, two] =
        ["1", "2"].map(|threads| bench.best(&["build", "world", "--no-cache", "--threads", threads], |_| {}));
    one.print("world on one thread", None);
    println!("  one thread's work: {:.1}% of it", 100.0 * (2.0 * two.seconds - two.cpu_seconds) / one.seconds);
}

/// Each run is a new process, and has one edit that the cache has not seen.
fn rebuilds(bench: &Bench, world: &Cost) {
    bench.write("edited.toml", WORLD);
    bench.run(&["build", "edited.toml"]);
    let pairs = neighbours(&Package::open(bench.0.path().join("out/edited")).expect("it was built").map);
    let (earlier, later) = pairs.split_at(EDITS);
    let entries = KINDS.iter().cycle().zip(earlier).map(|(kind, pair)| entry(kind, pair));
    let recipe: String = once(WORLD.into()).chain(entries).collect();
    bench.write("edited.toml", &recipe);
    bench.run(&["build", "edited.toml"]).print(&format!("world after {EDITS} new edits"), Some(world));
    for (kind, pairs) in KINDS.iter().zip(later.chunks(RUNS)) {
        let add = |run: usize| bench.write("edited.toml", &(recipe.clone() + &entry(kind, &pairs[run])));
        bench.best(&["build", "edited.toml"], add).print(&format!("and one more {kind}"), Some(world));
    }
}

/// The points of pairs of neighbours, spread over the map.
fn neighbours(map: &Map) -> Vec<[String; 2]> {
    let is_fit = |end: &&Location| end.class == Some(Class::Settled) && end.area_km2 > LEAST_KM2;
    let borders = map.edges.iter().filter(|edge| edge.kind == EdgeKind::Border);
    let ends = |edge: &Edge| Some([map.location(edge.a).filter(is_fit)?, map.location(edge.b).filter(is_fit)?]);
    let pairs: Vec<_> = borders.filter_map(ends).filter(|[a, b]| a.parent == b.parent).collect();
    let spread = pairs.iter().step_by(pairs.len() / (EDITS + KINDS.len() * RUNS));
    spread.map(|pair| pair.map(|end| format!("\"{},{}\"", end.lon, end.lat))).collect()
}

fn entry(kind: &str, [first, second]: &[String; 2]) -> String {
    match kind {
        "split" => format!("[[edits]]\nsplit = {first}\n"),
        "join" => format!("[[edits]]\njoin = [{first}, {second}]\n"),
        _ => format!("[[overrides]]\nplace = {first}\npopulation = 1234\n"),
    }
}

fn export(bench: &Bench) {
    bench.write("eu5.toml", "format = 1\nextends = [\"world\", \"for-eu5\"]\n");
    let build = bench.best(&["build", "eu5.toml", "--no-cache"], |_| {});
    let fresh = |_| _ = fs::remove_dir_all(bench.0.path().join("mod"));
    bench
        .best(&["export", "out/eu5", "--to", "eu5", "--out", "mod"], fresh)
        .print("export to EU5, against its build", Some(&build));
}

/// The mod is the whole Earth, exported for Crusader Kings III with its heights, rivers, titles and history.
fn open_mod(bench: &Bench, world: &Cost) {
    let recipe = "format = 1\nextends = \"world\"\ngrid = { width = 8192, height = 4096 }\ncut = { land = 11000, water = 2000 }\n";
    bench.write("ck3.toml", recipe);
    bench.run(&["build", "ck3.toml"]);
    bench.run(&["export", "out/ck3", "--to", "ck3", "--out", "ck3"]);
    let forget = |_| _ = fs::remove_file(bench.0.path().join("opened.toml"));
    bench
        .best(&["init", "--from", "ck3", "--out", "opened.toml"], forget)
        .print("a mod of 8,192 × 4,096, read", Some(world));
    let build = bench.best(&["build", "opened.toml", "--no-cache"], |_| {});
    build.print("and read and built", Some(world));
    build.print_with_stages("of which");
    let pairs = neighbours(&Package::open(bench.0.path().join("out/opened")).expect("it was built").map);
    let opened = fs::read_to_string(bench.0.path().join("opened.toml")).expect("it was written");
    bench.write("opened.toml", &(opened + &entry("split", &pairs[0]) + &entry("join", &pairs[1])));
    bench.run(&["apply", "opened.toml"]).print("a split and a join applied", Some(world));
}

fn large(bench: &Bench, world: &Cost) {
    let cost = bench.run(&["build", "world", "--no-cache", "--set", "grid.width=32768", "--set", "cut.land=280000"]);
    cost.print("32,768 wide with 280,000 on land", Some(world));
}

/// A planet from a seed, and a country that is finer than its data.
fn nature(bench: &Bench, world: &Cost) {
    let grid = "grid = { projection = \"lambert-conic\", bounds = [129, 30.5, 142.5, 41.7], width = 2048 }";
    bench.write("japan.toml", &format!("{WORLD}{grid}\ncut.land = 600\n"));
    for recipe in ["invented", "japan.toml"] {
        let cost = bench
            .best(&["build", recipe, "--no-cache"], |_| _ = fs::remove_file(bench.0.path().join("japan.ledger.csv")));
        cost.print(recipe, Some(world));
        cost.print_with_stages("of which");
    }
}

fn drawn(bench: &Bench) {
    let recipe = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/invented-continent/recipe.toml");
    let arguments = ["build", recipe, "--no-cache", "--ledger", "drawn.csv"];
    bench.best(&arguments, |_| {}).print("the invented continent", None);
}

/// Ten times the vertices, the units and the rows of a user's own data.
fn inputs(bench: &Bench) {
    let merge = "format = 1\ngrid.width = 1024\ncut = { method = \"merge\", land = 100 }\n\
                 sources.units = { path = \"units.geojson\", licence = \"own\" }\n";
    let grow = merge.replace("merge", "grow").replace("sources.units", "sources.land")
        + "sources.cities = { path = \"towns.csv\", licence = \"own\" }";
    let cost = |recipe: &str, units: u32, vertices: u32, rows: u32| {
        bench.write("own.toml", recipe);
        bench.stream("units.geojson", bricks(units, vertices / 4));
        bench.stream("towns.csv", towns(rows));
        bench.best(&["build", "own.toml", "--no-cache"], |_| _ = fs::remove_file(bench.0.path().join("own.ledger.csv")))
    };
    let usual = cost(merge, 2500, 200, 0);
    usual.print("2,500 units of 200 vertices", None);
    cost(merge, 2500, 2000, 0).print("ten times the vertices", Some(&usual));
    cost(merge, 25_000, 200, 0).print("ten times the units", Some(&usual));
    let usual = cost(&grow, 4, 200, 100_000);
    usual.print("100,000 towns", None);
    cost(&grow, 4, 200, 1_000_000).print("ten times the rows", Some(&usual));
}

/// GeoJSON of about `count` squares with wavy sides, which fill 10° by 10°.
fn bricks(count: u32, per_side: u32) -> impl Iterator<Item = String> {
    let (across, steps) = (count.isqrt(), f64::from(per_side));
    let brick = move |index: u32| {
        let [x, y] = [index % across, index / across].map(f64::from);
        let outline = (0..=4 * per_side).map(|step| {
            let along = f64::from(step % per_side) / steps;
            [[x + along, y], [x + 1.0, y + along], [x + 1.0 - along, y + 1.0], [x, y + 1.0 - along]]
                [(step / per_side % 4) as usize]
        });
        let wave = |at: f64| 0.2 * (at.fract() - 0.5).abs();
        let degrees = |at: f64| (at * 1e7 / f64::from(across)).round() / 1e6;
        let ring: Vec<_> = outline.map(|[x, y]| [degrees(x + wave(y)), 40.0 + degrees(y + wave(x))]).collect();
        json!({ "type": "Feature", "properties": { "name": format!("Unit {index}") }, "geometry": { "type": "Polygon", "coordinates": [ring] } }).to_string()
    };
    let features =
        (0..across * across).map(move |index| if index == 0 { brick(index) } else { format!(",{}", brick(index)) });
    once(r#"{"type":"FeatureCollection","features":["#.into()).chain(features).chain(once("]}".into()))
}

fn towns(count: u32) -> impl Iterator<Item = String> {
    once("name,lon,lat,population\n".into()).chain((0..count).map(|index| {
        let rng = marchland_geo::hash::HashRng::new(index.into(), "towns");
        let [lon, lat] = [0, 1].map(|axis| 1.0 + 8.0 * rng.with(axis).unit());
        format!("Town {index},{lon:.4},{:.4},{}\n", 40.0 + lat, 10_000_000 / (index + 1))
    }))
}

impl Bench {
    fn write(&self, name: &str, text: &str) {
        self.stream(name, once(text.into()));
    }

    /// A child's peak memory counts from this program's, so no large file is held here.
    fn stream(&self, name: &str, mut pieces: impl Iterator<Item = String>) {
        let mut file =
            BufWriter::new(fs::File::create(self.0.path().join(name)).expect("the temporary folder can be written"));
        pieces.try_for_each(|piece| file.write_all(piece.as_bytes())).expect("the temporary folder has room");
    }

    fn best(&self, arguments: &[&str], prepare: impl Fn(usize)) -> Cost {
        let runs = (0..RUNS).inspect(|&run| prepare(run)).map(|_| self.run(arguments));
        runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there was a run")
    }

    fn run(&self, arguments: &[&str]) -> Cost {
        let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_marchland")), Instant::now());
        command
            .args(arguments)
            .arg("--json")
            .current_dir(self.0.path())
            .env("MARCHLAND_CACHE", self.0.path().join("cache"));
        let mut child = command.stdout(Stdio::piped()).spawn().expect("the program starts");
        let report =
            child.stdout.take().and_then(|stdout| serde_json::from_reader(std::io::BufReader::new(stdout)).ok());
        let used = child.wait4().expect("the program ends");
        assert!(used.status.success(), "{arguments:?} failed");
        Cost {
            seconds: start.elapsed().as_secs_f64(),
            cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
            gigabytes: used.rusage.maxrss as f64 / 1e9,
            report: report.unwrap_or_default(),
        }
    }
}

impl Cost {
    fn print(&self, name: &str, peer: Option<&Self>) {
        print!("{name:<36}{:6.2} s {:6.2} CPU s {:5.2} GB", self.seconds, self.cpu_seconds, self.gigabytes);
        peer.inspect(|peer| {
            print!(
                "   {:.2} × the time, {:.2} × the memory",
                self.seconds / peer.seconds,
                self.gigabytes / peer.gigabytes
            )
        });
        println!();
    }

    fn print_with_stages(&self, name: &str) {
        self.print(name, None);
        for stage in self.report["stages"].as_array().into_iter().flatten() {
            println!(
                "  {:<34}{:6.2} s",
                stage["stage"].as_str().unwrap_or(""),
                stage["seconds"].as_f64().unwrap_or(0.0)
            );
        }
    }
}
