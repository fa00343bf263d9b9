//! `marchland export`

use std::path::PathBuf;

use clap::error::ErrorKind;
use marchland_export::Format;
use marchland_mods::Game;
use marchland_package::words::grouped;
use marchland_package::{Guard, Package};
use serde_json::json;

use super::Force;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  marchland export out/world --to godot --out game      a project that runs at once
  marchland export out/world --to hoi4 --out mod/mine   a map mod
  marchland export out/regions-400 --to gltf --out art  meshes for any engine
  marchland export out/regions-400 --to svg --out art --max-bytes 500000";

/// Write a package in the form that an engine, a game or another tool reads
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    /// The package's folder
    package: PathBuf,
    /// What to write
    #[arg(long, value_name = "TARGET")]
    to: Target,
    /// The folder to write it in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Simplify the shapes until the file is no larger
    #[arg(long, value_name = "BYTES", help_heading = "Shapes")]
    max_bytes: Option<usize>,
    /// In svg and json, simplify each path until it is no larger
    #[arg(long, value_name = "BYTES", help_heading = "Shapes")]
    max_path_bytes: Option<usize>,
    /// In json, add the shapes as lists of points: polygons, borders, groups' outlines, rivers and label points
    #[arg(long, help_heading = "Shapes")]
    geometry: bool,
    /// A TOML file that maps terrain types and levels to the game's
    #[arg(long, value_name = "FILE", help_heading = "Mods")]
    mappings: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    /// map.svg, with a path for each location
    Svg,
    /// world.json, a browser game's whole board
    Json,
    /// locations.geojson and roads.geojson
    Geojson,
    /// locations.topojson and roads.topojson
    Topojson,
    /// map.glb, with a mesh for each location
    Gltf,
    /// The viewer and the map, as static files
    Web,
    /// A Godot 4 project: the add-on, the map and a demo
    Godot,
    /// A map mod for Hearts of Iron IV
    Hoi4,
    /// A map mod for Crusader Kings III
    Ck3,
    /// A map mod for Victoria 3
    Vic3,
    /// A map mod for Europa Universalis V
    Eu5,
    /// A TripleA map
    Triplea,
}

impl Export {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        self.refuse_idle_flags();
        let package = Package::open(&self.package)?;
        match self.to {
            Target::Svg => return self.shapes(&package, Format::Svg, output),
            Target::Json => return self.shapes(&package, Format::Json, output),
            Target::Geojson => return self.shapes(&package, Format::GeoJson, output),
            Target::Topojson => return self.shapes(&package, Format::TopoJson, output),
            Target::Gltf => return self.shapes(&package, Format::Gltf, output),
            Target::Hoi4 => return self.game_mod(&package, Game::Hoi4, output),
            Target::Ck3 => return self.game_mod(&package, Game::Ck3, output),
            Target::Vic3 => return self.game_mod(&package, Game::Vic3, output),
            Target::Eu5 => return self.game_mod(&package, Game::Eu5, output),
            Target::Triplea => return self.game_mod(&package, Game::Triplea, output),
            Target::Web => marchland_view::export(&package, &self.out, &self.guard())?,
            Target::Godot => marchland_godot::export(&package, &self.out, &self.guard())?,
        }
        let data = json!({ "target": self.to, "folder": self.out.display().to_string() });
        output.report(&data, |text| writeln!(text, "Wrote {}", self.out.display()))
    }

    fn guard(&self) -> Guard {
        self.force.guard(&[&self.package])
    }

    /// A flag that the target would ignore is bad usage.
    fn refuse_idle_flags(&self) {
        use Target::{Ck3, Eu5, Geojson, Gltf, Hoi4, Json, Svg, Topojson, Triplea, Vic3};
        let mods = [Hoi4, Ck3, Vic3, Eu5, Triplea];
        let flags: [(&str, bool, &[Target]); 4] = [
            ("--max-bytes", self.max_bytes.is_some(), &[Svg, Json, Geojson, Topojson, Gltf]),
            ("--max-path-bytes", self.max_path_bytes.is_some(), &[Svg, Json]),
            ("--geometry", self.geometry, &[Json]),
            ("--mappings", self.mappings.is_some(), &mods),
        ];
        if let Some((flag, ..)) = flags.iter().find(|(_, is_given, targets)| *is_given && !targets.contains(&self.to)) {
            clap::Error::raw(ErrorKind::ArgumentConflict, format!("{flag} does not apply to this target\n")).exit();
        }
    }

    fn shapes(&self, package: &Package, format: Format, output: Output) -> anyhow::Result<()> {
        let mut options = marchland_export::Options::default();
        options.max_bytes = self.max_bytes;
        options.max_path_bytes = self.max_path_bytes;
        options.geometry = self.geometry;
        options.guard = self.guard();
        let report = marchland_export::export(package, format, &self.out, &options)?;
        output.report(&report, |text| {
            writeln!(text, "Wrote {}, {} bytes", report.file.display(), grouped(report.bytes))?;
            report.roads.iter().try_for_each(|file| writeln!(text, "Wrote {}", file.display()))
        })
    }

    fn game_mod(&self, package: &Package, game: Game, output: Output) -> anyhow::Result<()> {
        let mut options = marchland_mods::Options::default();
        options.guard = self.guard();
        options.mappings = self.mappings.clone();
        let report = marchland_mods::export(package, game, &self.out, &options)?;
        output.report(&report, |text| writeln!(text, "{}", report.to_string().trim_end()))
    }
}
