//! The viewer with a compiler of one's choice, for work on the page without building the whole program.
//!
//! It takes the arguments of `marchland view` and of `marchland export --to web`, and hands any other command, builds
//! included, to the program that `MARCHLAND_COMPILER` names.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use marchland_map::Package;
use marchland_view::{Builder, Server, Subject};

fn compiler() -> Command {
    Command::new(std::env::var_os("MARCHLAND_COMPILER").unwrap_or_else(|| "marchland".into()))
}

struct Subprocess {
    recipe: PathBuf,
    out: PathBuf,
}

impl Builder for Subprocess {
    fn build(&self, on_stage: &(dyn Fn(&str) + Sync)) -> Result<(), String> {
        on_stage("compiling");
        let output = compiler().arg("build").arg(&self.recipe).arg("--out").arg(&self.out).output();
        let output = output.map_err(|error| format!("cannot run the compiler: {error}"))?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
    }
}

fn subject(path: &Path) -> Subject {
    if path.extension().is_none_or(|extension| extension != "toml") {
        return Subject::Package(path.into());
    }
    let out = Path::new("out").join(path.file_stem().unwrap_or_default());
    let builder = Box::new(Subprocess { recipe: path.into(), out: out.clone() });
    Subject::Recipe { file: path.into(), out, builder }
}

fn run(arguments: &[&str]) -> Result<ExitCode, Box<dyn Error>> {
    match arguments {
        ["view", path, flags @ ..] => {
            let port = flags.iter().skip_while(|&&flag| flag != "--port").nth(1).map(|port| port.parse());
            let server = Server::bind(subject(Path::new(path)), port.transpose()?)?;
            println!("{}", server.url());
            server.run()?;
        }
        ["export", package, "--to", "web", "--out", out] => {
            marchland_view::export(&Package::open(package)?, out.as_ref())?
        }
        _ if !compiler().args(arguments).status()?.success() => return Ok(ExitCode::FAILURE),
        _ => {}
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}
