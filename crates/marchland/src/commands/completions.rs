//! `marchland completions`

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::Arguments;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  marchland completions bash > ~/.local/share/bash-completion/completions/marchland
  marchland completions fish > ~/.config/fish/completions/marchland.fish
  marchland completions powershell | Out-String | Invoke-Expression";

/// Print a script that completes commands and flags in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        // Not straight to stdout, where `generate` would panic at a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), env!("CARGO_BIN_NAME"), &mut script);
        let script = String::from_utf8(script)?;
        output.report(&json!({ "script": script }), |out| out.write_all(script.as_bytes()))
    }
}
