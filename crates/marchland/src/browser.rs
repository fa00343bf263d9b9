//! Opening an address in the user's browser.

use std::process::{Command, Stdio};

/// `MARCHLAND_BROWSER` names a program to use in place of the system's choice.
pub fn open(url: &str) {
    let opened = match std::env::var_os("MARCHLAND_BROWSER") {
        Some(browser) => Command::new(browser).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).spawn().map(drop),
        None => open::that_detached(url),
    };
    if opened.is_err() {
        eprintln!("warning: no browser could be opened; visit the address above");
    }
}
