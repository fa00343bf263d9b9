//! The console window that Windows makes for a program which is started by a double click or a drop.

use std::io::{self, IsTerminal};

/// Whether the window is this program's alone, and so closes when it ends.
pub fn is_our_own() -> bool {
    // A program that starts us with pipes gives us a console too, which nobody sees.
    io::stdin().is_terminal() && io::stdout().is_terminal() && has_started_a_console()
}

/// Keeps the window, and the message in it, until the user has read that.
pub fn hold_open() {
    eprint!("\nPress Enter to close this window.");
    _ = io::stdin().read_line(&mut String::new());
}

/// A console's host is a child of the program that it was made for. In a terminal or a script, that is the shell.
#[cfg(windows)]
fn has_started_a_console() -> bool {
    use winsafe::{HPROCESSLIST, co};
    let Ok(mut snapshot) = HPROCESSLIST::CreateToolhelp32Snapshot(co::TH32CS::SNAPPROCESS, None) else { return false };
    let mut processes = snapshot.iter_processes().map_while(Result::ok);
    processes.any(|process| {
        process.th32ParentProcessID == std::process::id() && process.szExeFile().eq_ignore_ascii_case("conhost.exe")
    })
}

#[cfg(not(windows))]
fn has_started_a_console() -> bool {
    false
}
