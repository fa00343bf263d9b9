//! The record of an export: a hidden file in the form that `sha256sum` writes, with a line for each file.

use std::path::Path;

use super::{Digests, Record, read_if_there, sha256};
use crate::Error;

/// Some files, and the record that [`commit_as`](super::FolderWriter::commit_as) would leave with them. Once they are
/// in a folder, the next export of their `kind` may replace them.
pub fn with_record(kind: &str, mut files: Vec<(String, Vec<u8>)>) -> Vec<(String, Vec<u8>)> {
    let digests = files.iter().map(|(name, bytes)| (name.clone(), sha256(bytes))).collect();
    files.push((record_name(kind), spelled(&digests).into()));
    files
}

pub(super) fn record(folder: &Path, kind: &str, files: &Digests, leftovers: &[String]) -> Result<Record, Error> {
    let name = record_name(kind);
    let path = folder.join(&name);
    let earlier = match read_if_there(&path).map_err(|error| Error::file(&path, error))? {
        Some(bytes) => {
            let mut earlier = parse(&String::from_utf8_lossy(&bytes));
            earlier.insert(name.clone(), sha256(&bytes));
            earlier
        }
        // No file has the empty digest, so each of these counts as changed.
        None => leftovers.iter().map(|name| (name.clone(), String::new())).collect(),
    };
    Ok(Record { name, text: spelled(files), earlier })
}

fn record_name(kind: &str) -> String {
    format!(".marchland-{kind}.sha256")
}

fn spelled(files: &Digests) -> String {
    files.iter().map(|(name, digest)| format!("{digest}  {name}\n")).collect()
}

/// A line that cannot be read vouches for no file, which errs on the safe side.
fn parse(text: &str) -> Digests {
    let pairs = text.lines().filter_map(|line| line.split_once("  "));
    pairs.map(|(digest, name)| (name.to_owned(), digest.to_owned())).collect()
}
