//! Marchland maps as mods for Paradox's games and for TripleA, and a check of any such mod.
//!
//! ```no_run
//! use marchland_package::Package;
//! use marchland_mods::{Game, Options, check, export};
//!
//! let folder = "mod/world".as_ref();
//! println!("{}", export(&Package::open("out/world")?, Game::Eu5, folder, &Options::default())?);
//! assert!(check(folder, Game::Eu5)?.is_empty());
//! # Ok::<(), marchland_mods::Error>(())
//! ```
//!
//! `world` turns a package into what every game wants: provinces that cover the image, their tiers and their owners.
//! `paint` and `text` write the formats that the games share, and each game's module does the rest. `check` has readers
//! of its own, and knows a mod by its files alone.

mod check;
mod ck3;
mod draft;
mod error;
mod eu5;
mod game;
mod hoi4;
mod mappings;
mod paint;
mod record;
mod report;
mod text;
mod triplea;
mod vic3;
mod world;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use check::{Fault, check, rules};
use draft::Draft;
pub use draft::Mod;
pub use error::Error;
pub use game::{Game, detect};
use mappings::Mappings;
use marchland_geo::parallel;
use marchland_package::{FolderWriter, Guard, Package, sha256};
pub use record::FILE as RECORD;
use record::Record;
pub use report::Report;

/// How to export.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// What may be replaced.
    pub guard: Guard,
    /// A TOML file to lay over the built-in mappings from the map's types and levels to the game's.
    pub mappings: Option<PathBuf>,
}

/// Writes a mod into the folder `out`, whole or not at all.
///
/// Over an earlier export, everything keeps its number, and files that the modder has added stay.
pub fn export(package: &Package, game: Game, out: &Path, options: &Options) -> Result<Report, Error> {
    let write = writer_for(game, out)?;
    let mappings = Mappings::load(game, options.mappings.as_deref())?;
    let guard = options.guard.sparing(package.paths().chain(options.mappings.clone()));
    // The writer comes first, since it puts back a record that a killed export had taken out.
    let writer = FolderWriter::new(out, &guard)?;
    let found = match fs::read(out.join(RECORD)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| Error::file(out.join(RECORD), error))?),
    };
    let record = Record::of(found.as_deref(), out, game, guard.force)?;
    // The record's numbers are taken over, so it may be replaced even if it was merged by hand.
    let earlier = record.files.clone().into_iter().chain(found.map(|bytes| (RECORD.into(), sha256(&bytes)))).collect();

    let Mod { files, record, report } = make(package, write, &mappings, record)?;
    parallel::each(&files, |(path, file)| writer.add_file(path, file)).into_iter().collect::<Result<(), _>>()?;
    writer.commit(marchland_package::Record { name: RECORD.into(), text: record, earlier })?;
    Ok(Report { folder: out.to_owned(), ..report })
}

/// The mod that [`export`] writes into a folder with no more in it than this `record` of an earlier export.
pub fn in_memory(package: &Package, game: Game, record: Option<&[u8]>) -> Result<Mod, Error> {
    let write = writer_for(game, package.label())?;
    make(package, write, &Mappings::load(game, None)?, Record::of(record, Path::new(""), game, false)?)
}

type Write = fn(&Package, &Mappings, &mut Draft) -> Result<(), Error>;

fn writer_for(game: Game, subject: &Path) -> Result<Write, Error> {
    Ok(match game {
        Game::Hoi4 => hoi4::write,
        Game::Ck3 => ck3::write,
        Game::Vic3 => vic3::write,
        Game::Eu5 => eu5::write,
        Game::Triplea => triplea::write,
        Game::Eu4 => return Err(Error::file(subject, format!("a mod for {game} can be checked, but not exported"))),
    })
}

fn make(package: &Package, write: Write, mappings: &Mappings, record: Record) -> Result<Mod, Error> {
    let mut draft = Draft::after(record);
    write(package, mappings, &mut draft)?;
    let repeated = mappings.tiers_without_level(&package.map);
    draft.note_each("the map has no level for these tiers, so each repeats the one below", &repeated);
    if let Some(credits) = package.file("CREDITS.md")? {
        draft.add("CREDITS.md", credits);
    }
    draft.finish()
}
