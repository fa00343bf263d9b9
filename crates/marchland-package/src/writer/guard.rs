//! Deciding which files may be replaced or removed.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use marchland_geo::parallel;

use super::patience::patiently;
use super::swap::Step;
use super::{Digests, Record, sha256};
use crate::Error;

/// What a writer may do to the files that it finds in its folder.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Guard {
    /// Replace or remove even files that Marchland did not write, or that have changed since.
    pub force: bool,
    /// The files that the output is made from. Not even `force` touches these.
    pub inputs: Vec<PathBuf>,
}

/// What lies where a file is to be written or removed.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Found {
    Nothing,
    /// The very bytes that are to be written.
    TheSame,
    /// A file as the last writing left it.
    Ours,
    Anothers,
    Folder,
}

impl Guard {
    /// A guard that knows of no inputs yet.
    pub fn new(force: bool) -> Self {
        Self { force, inputs: Vec::new() }
    }

    /// This guard, with more inputs.
    pub fn sparing(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { force: self.force, inputs: self.inputs.iter().cloned().chain(inputs).collect() }
    }

    /// The steps that turn a folder's earlier files into the `wanted` ones. The record's step is the last.
    pub(super) fn plan(&self, folder: &Path, wanted: &Digests, record: &Record) -> Result<Vec<Step>, Error> {
        let stale = record.earlier.keys().filter(|name| is_inside(name) && !wanted.contains_key(*name));
        let mut names: Vec<&String> = stale.clone().chain(wanted.keys()).collect();
        names.sort_by_key(|&name| (*name == record.name, name));

        // On Windows and macOS, two names that differ only in case are one file.
        let stale: BTreeSet<String> = stale.map(|name| name.to_lowercase()).collect();
        let written: BTreeSet<(String, &str)> =
            record.earlier.iter().map(|(name, digest)| (name.to_lowercase(), digest.as_str())).collect();
        let look_at = |name: &String| {
            let folded = name.to_lowercase();
            let wanted = wanted.get(name).filter(|_| !stale.contains(&folded));
            let was_written = |digest: &str| written.contains(&(folded.clone(), digest));
            let path = folder.join(name);
            look(&path, wanted, was_written).map_err(|error| Error::file(&path, error))
        };
        let found: Vec<Result<Found, Error>> = parallel::each(&names, |name| look_at(name));

        let inputs: BTreeSet<PathBuf> = self.inputs.iter().map(|input| resolved(input)).collect();
        let (mut steps, mut in_the_way) = (Vec::new(), Vec::new());
        for (name, found) in names.into_iter().zip(found) {
            let (found, path, new) = (found?, folder.join(name), wanted.get(name).cloned());
            let is_input = || inputs.contains(&resolved(&path));
            match (found, &new) {
                (Found::TheSame, _) | (Found::Nothing | Found::Folder, None) => continue,
                (Found::Folder, Some(_)) => return Err(Error::file(path, "a folder is in the way; move it")),
                // A file that was ours and is now read by the recipe has become the user's.
                (_, None) if is_input() => continue,
                (_, Some(_)) if is_input() => {
                    let cause = "the map is made from this file, so it is never replaced; choose another --out";
                    return Err(Error::file(path, cause));
                }
                (Found::Anothers, _) if !self.force => in_the_way.push(name.clone()),
                _ => {}
            }
            steps.push(Step { name: name.clone(), new });
        }
        if in_the_way.is_empty() {
            return Ok(steps);
        }
        let has_record = record.earlier.values().any(|digest| !digest.is_empty());
        Err(Error::would_overwrite(folder, in_the_way, has_record))
    }
}

fn look(path: &Path, wanted: Option<&String>, was_written: impl Fn(&str) -> bool) -> io::Result<Found> {
    let kind = match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
        found => found?.file_type(),
    };
    if kind.is_dir() {
        return Ok(Found::Folder);
    } else if !path.is_file() {
        return Ok(Found::Anothers);
    }
    let bytes = patiently(|| fs::read(path))?;
    let digest = sha256(&bytes);
    if wanted == Some(&digest) {
        return Ok(Found::TheSame);
    }
    // Git for Windows changes the line ends of what it checks out, and that is nobody's work.
    let is_unchanged = was_written(&digest) || was_written(&sha256(&with_unix_line_ends(&bytes)));
    Ok(if is_unchanged && !kind.is_symlink() { Found::Ours } else { Found::Anothers })
}

pub(crate) fn with_unix_line_ends(bytes: &[u8]) -> Vec<u8> {
    let is_kept = |&(index, _): &(usize, &u8)| !bytes[index..].starts_with(b"\r\n");
    bytes.iter().enumerate().filter(is_kept).map(|(_, &byte)| byte).collect()
}

/// Whether a path stays inside the folder that it starts from.
pub(crate) fn is_inside(name: &str) -> bool {
    !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The one spelling of a path, of which the last parts need not exist yet. It is for comparing, and not for
/// people to read: on Windows it starts with `\\?\`. Unlike `canonicalize`, it works on a RAM disk or a virtual
/// drive that Windows cannot resolve.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Ok(real), ..) => real,
        (_, Some(parent), Some(name)) => resolved(parent).join(name),
        _ => path,
    }
}
