//! The `marchland` command: arguments, progress and messages. The work is done in the other crates.

mod browser;
mod commands;
mod dropped;
mod output;
mod progress;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use crate::dropped::window;

/// A build makes millions of small rows on every core. The system's allocator costs it a fifth more time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A map compiler: a short recipe and open geodata in, the board of a strategy game out.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    /// Report as JSON
    #[arg(long, global = true)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  marchland build                         today's Earth, in out/world
  marchland build --set grid.width=4096   a quick draft
  marchland init --out my.toml            a recipe to start from
  marchland inspect out/world Paris

A path with no command opens in the viewer, as it does if it is dropped on the program: a recipe,
a package, a mod, an image or shapes.";

fn main() -> ExitCode {
    let error = match Arguments::try_parse() {
        Ok(Arguments { command, json }) => return status(command.run(output::Output { json })),
        Err(error) => error,
    };
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let has_own_window = window::is_our_own();
    let is_double_click = paths.is_empty() && has_own_window;
    let is_drop =
        error.kind() == ErrorKind::InvalidSubcommand && paths.first().is_some_and(|path| dropped::is_path(path));
    if !is_double_click && !is_drop {
        error.exit();
    }
    // The message of a panic has to be read too.
    let opened = std::panic::catch_unwind(|| status(dropped::open(&paths).map(|()| ExitCode::SUCCESS)));
    let status = opened.unwrap_or(ExitCode::FAILURE);
    if has_own_window && status != ExitCode::SUCCESS {
        window::hold_open();
    }
    status
}

/// Prints the error, if there is one.
fn status(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        // The reader has seen enough, as with `| head`.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
