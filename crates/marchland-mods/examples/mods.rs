//! Exports a package and checks the result, or only checks a mod.
//!
//! `cargo run --package marchland-mods --example mods -- [PACKAGE GAME] FOLDER`

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use marchland_map::Package;
use marchland_mods::{Game, Options, check, detect, export};

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let folder = match arguments.as_slice() {
        [folder] => Path::new(folder),
        [package, game, folder] => {
            let game = Game::ALL.into_iter().find(|it| it.key() == game).ok_or("there is no such game")?;
            let start = Instant::now();
            let report = export(&Package::open(package)?, game, folder.as_ref(), &Options::default())?;
            println!("{report}\nin {:.1?}", start.elapsed());
            Path::new(folder)
        }
        _ => return Err("usage: mods [PACKAGE GAME] FOLDER".into()),
    };
    let faults = check(folder, detect(folder).ok_or("the folder holds no map")?)?;
    faults.iter().for_each(|fault| println!("{fault}"));
    println!("{} faults", faults.len());
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
