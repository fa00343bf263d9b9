//! `cargo xtask data DIR` derives the files of `marchland-earth` and `marchland-atlas` from the originals in `DIR`.
//!
//! The same originals give the same bytes. Each crate's README lists them.

mod atlas;
mod cover;
mod earth;
mod grid;
mod names;
mod originals;
mod simplify;
mod towns;
mod write;

use std::path::Path;
use std::{env, fs};

use anyhow::{Result, bail};
use originals::Originals;

/// A derived file's name and content.
type Derived = (&'static str, Vec<u8>);

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let originals = match &arguments[..] {
        [task, folder] if task == "data" => Originals(folder.into()),
        _ => bail!("usage: cargo xtask data DIR, where DIR holds the original files"),
    };
    save("marchland-earth", earth::derive(&originals)?)?;
    save("marchland-atlas", atlas::derive(&originals)?)
}

fn save(package: &str, files: Vec<Derived>) -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(package).join("data");
    fs::create_dir_all(&folder)?;
    for (name, bytes) in files {
        println!("{:>9} {package}/data/{name}", bytes.len());
        fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}
