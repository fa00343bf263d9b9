//! `marchland init`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use marchland_build::{FileOptions, Options, Preset, Suggestion, mod_at};
use serde::Serialize;

use crate::output::Output;
use crate::progress::with_progress;

/// Write a short, commented recipe to start from
#[derive(Debug, clap::Args)]
#[command(after_help = presets())]
pub struct Init {
    /// The preset that the recipe extends
    #[arg(default_value = "world")]
    preset: String,
    /// Look at a file of your own, and write a recipe for it: shapes, towns, heights, a land mask or a painted map.
    /// Or open a game's mod or a built map as it is, and take edits on top
    #[arg(long, value_name = "FILE|MOD|PACKAGE", conflicts_with = "preset")]
    from: Option<PathBuf>,
    /// The file to write; it must not exist
    #[arg(long, value_name = "FILE", default_value = "map.toml")]
    out: PathBuf,
    #[command(flatten)]
    file: AboutTheFile,
}

#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "What the file does not say about itself")]
struct AboutTheFile {
    /// Which of its layers, sheets or members to read
    #[arg(long, value_name = "NAME", requires = "from")]
    layer: Option<String>,
    /// The encoding of its text, or of a painted map's table, such as windows-1252
    #[arg(long, value_name = "NAME", requires = "from")]
    encoding: Option<String>,
    /// Its coordinate system, such as EPSG:32632
    #[arg(long, value_name = "SYSTEM", requires = "from", allow_hyphen_values = true)]
    crs: Option<String>,
    /// Where an image or raster lies on the globe, in degrees
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", requires = "from", allow_hyphen_values = true, value_parser = bounds)]
    bounds: Option<[f64; 4]>,
    /// Names for the columns of a table with no header
    #[arg(long, value_name = "NAME,...", requires = "from", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// Its shapes are in plain x and y, and not on the globe
    #[arg(long, requires = "from", conflicts_with_all = ["crs", "bounds"])]
    flat: bool,
}

fn bounds(text: &str) -> Result<[f64; 4], &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("write four numbers with commas, as in -10,35,30,60")
}

#[derive(Serialize)]
struct Report<'a> {
    recipe: String,
    /// The folder that a package was copied to.
    #[serde(skip_serializing_if = "Option::is_none")]
    copy: Option<String>,
    #[serde(flatten)]
    suggestion: Option<&'a Suggestion>,
}

const EXAMPLES: &str = "\
Examples:
  marchland init world-1836 --out my.toml   start from a preset
  marchland init --from provinces.bmp       start from a file
  marchland init --from mod/my_mod          open a game's mod
  marchland init --from out/atlas           keep a map that has shipped
  marchland init --from atlas.gpkg --layer counties";

fn presets() -> String {
    let lines = Preset::ALL.iter().map(|preset| format!("\n  {:<13}{}", preset.name, preset.summary()));
    format!("{EXAMPLES}\n\nPresets:{}", lines.collect::<String>())
}

impl Init {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        if let Some(package) = self.from.as_deref().and_then(marchland_build::package_at) {
            return self.adopt(package, output);
        }
        let path = self.out.display();
        let suggestion = self.from.as_deref().map(|from| self.start_from(from)).transpose()?;
        if suggestion.is_none() {
            write_new(&self.out, &marchland_build::starter(&self.preset)?)?;
        }
        let next = match &suggestion {
            Some(suggestion) if suggestion.kind == "mod" => "See the map and change it with: marchland view",
            _ => "Edit it, then run: marchland build",
        };
        let report = Report { recipe: path.to_string(), copy: None, suggestion: suggestion.as_ref() };
        output.report(&report, |out| writeln!(out, "Wrote {path}. {next} {path}"))
    }

    fn start_from(&self, from: &Path) -> anyhow::Result<Suggestion> {
        let is_plain = self.file == AboutTheFile::default();
        ensure!(is_plain || mod_at(from)?.is_none(), "a mod says all about itself; give only --from and --out");
        let AboutTheFile { layer, encoding, crs, bounds, columns, flat } = self.file.clone();
        let suggestion = suggest(from, &self.out, &FileOptions { layer, encoding, crs, bounds, columns, flat })?;
        write_new(&self.out, &suggestion.text)?;
        tell_guesses(from, &self.out, &suggestion);
        Ok(suggestion)
    }

    fn adopt(&self, package: &Path, output: Output) -> anyhow::Result<()> {
        ensure!(self.file == AboutTheFile::default(), "a package says all about itself; give only --from and --out");
        let adopted = marchland_build::adopt(package, &self.out)?;
        let (path, copy) = (self.out.display(), adopted.copy.display());
        let report =
            Report { recipe: path.to_string(), copy: Some(copy.to_string()), suggestion: Some(&adopted.suggestion) };
        output.report(&report, |out| {
            writeln!(out, "Wrote {path}, and a copy of the package in {copy}. Keep both in version control.")?;
            writeln!(out, "Read its comments on the ledger, then run: marchland build {path}")
        })
    }
}

/// The recipe for a mod or a file, which is to be saved as `recipe`.
pub fn suggest(from: &Path, recipe: &Path, options: &FileOptions) -> anyhow::Result<Suggestion> {
    match mod_at(from)? {
        Some(folder) => {
            with_progress(|listener| marchland_build::suggest_for_mod(&folder, recipe, &Options::new(""), listener))
        }
        None => Ok(marchland_build::suggest(from, recipe.parent().unwrap_or(recipe), options)?),
    }
}

/// Writes a recipe where there is no file yet.
pub fn write_new(recipe: &Path, text: &str) -> anyhow::Result<()> {
    let write = || {
        std::fs::create_dir_all(recipe.parent().unwrap_or(Path::new("")))?;
        File::create_new(recipe)?.write_all(text.as_bytes())
    };
    write().map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => anyhow!("{} exists already; choose another name with --out", recipe.display()),
        _ => anyhow!("{}: {error}", recipe.display()),
    })
}

pub fn tell_guesses(from: &Path, recipe: &Path, suggestion: &Suggestion) {
    eprintln!("{} is taken for {}.", from.display(), suggestion.taken_for);
    for guess in &suggestion.guesses {
        eprintln!("  {}\n    --> {}:{}: {}", guess.says, recipe.display(), guess.line, guess.key);
    }
}
