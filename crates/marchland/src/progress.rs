//! Progress and warnings, on stderr.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{DecimalBytes, ProgressBar, ProgressFinish, ProgressStyle};
use marchland_build::Event;

/// Runs a job, showing its warnings, and on a terminal its current stage.
pub fn with_progress<T>(job: impl FnOnce(&(dyn Fn(Event) + Sync)) -> marchland_build::Result<T>) -> anyhow::Result<T> {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3}  {wide_msg}")?;
    let spinner = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    // It ticks by itself only once the sources are in, so as not to draw over a question about a download.
    Ok(job(&|event| match event {
        Event::Stage(stage @ "files") => spinner.set_message(stage),
        Event::Stage(stage) | Event::Resumed(stage) => {
            spinner.enable_steady_tick(Duration::from_millis(100));
            spinner.set_message(stage);
        }
        Event::Warning(warning) => spinner.suspend(|| eprintln!("warning: {warning}")),
        Event::Unmet(warning) => spinner.suspend(|| eprintln!("warning: {warning}")),
        Event::Download { url, done, total, .. } => {
            let of = total.map_or(String::new(), |total| format!(" of {}", DecimalBytes(total)));
            spinner.set_message(format!("{}{of}  {url}", DecimalBytes(done)));
        }
        _ => {}
    })?)
}

/// Asks at the terminal whether to make a large download. With no terminal the answer is no.
pub fn ask(url: &str, bytes: u64) -> bool {
    let mut answer = String::new();
    io::stdin().is_terminal() && {
        eprint!("\n{url} is {}. Download it? [y/N] ", DecimalBytes(bytes));
        io::stdin().read_line(&mut answer).is_ok() && answer.trim().to_lowercase().starts_with('y')
    }
}
