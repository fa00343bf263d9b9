//! `route` and `export --to godot`, on a small map of the Levant.

mod godot;
mod route;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// Runs the program. Gives what it printed, or if it exits with 1, its complaint.
fn marchland(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_marchland")).args(arguments).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    match output.status.code() {
        Some(0) => Ok(stdout),
        Some(1) => Err(stderr),
        _ => panic!("{arguments:?} ended with {}: {stderr}", output.status),
    }
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// A package from the Bosphorus to the Red Sea, wide enough for two tiles of ids.
fn levant() -> &'static Path {
    static PACKAGE: LazyLock<PathBuf> = LazyLock::new(|| {
        // A runner may start a process for each test, and two must not write one folder.
        let out = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
        let settings =
            ["grid.bounds=[18,24,46,44]", "grid.width=2049", "grid.height=1024", "cut.land=500", "cut.water=90"];
        let mut arguments = vec!["build", "world", "--offline", "--no-cache", "--out", text(&out)];
        arguments.extend(settings.iter().flat_map(|setting| ["--set", setting]));
        marchland(&arguments).unwrap();
        out
    });
    &PACKAGE
}
