//! The `marchland` command: arguments, progress and messages. The work is done in the other crates.

mod commands;
mod output;
mod progress;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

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
  marchland inspect out/world Paris";

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    match command.run(output::Output { json }) {
        Ok(status) => status,
        // The reader has seen enough, as with `| head`.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
