//! The record of an export: a hidden file in the form that `sha256sum` writes, with a line for each file.

use std::path::Path;
use std::{fs, io};

use super::{Digests, Record, sha256};
use crate::Error;

pub(super) fn record(folder: &Path, kind: &str, files: &Digests, leftovers: &[String]) -> Result<Record, Error> {
    let name = format!(".marchland-{kind}.sha256");
    let earlier = match fs::read(folder.join(&name)) {
        Ok(bytes) => {
            let mut earlier = parse(&String::from_utf8_lossy(&bytes));
            earlier.insert(name.clone(), sha256(&bytes));
            earlier
        }
        // No file has the empty digest, so each of these counts as changed.
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            leftovers.iter().map(|name| (name.clone(), String::new())).collect()
        }
        Err(error) => return Err(Error::file(folder.join(name), error)),
    };
    let text = files.iter().map(|(name, digest)| format!("{digest}  {name}\n")).collect();
    Ok(Record { name, text, earlier })
}

/// A line that cannot be read vouches for no file, which errs on the safe side.
fn parse(text: &str) -> Digests {
    let pairs = text.lines().filter_map(|line| line.split_once("  "));
    pairs.map(|(digest, name)| (name.to_owned(), digest.to_owned())).collect()
}
