//! Zips, in which work enters and leaves the tab.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use marchland_recipe::{Error, Result};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::project::tidied;

/// A path in a zip, and what the file holds.
pub(crate) type Member = (String, Vec<u8>);

/// All of a project is held in memory, and again in the browser's storage.
const MOST_UNPACKED_BYTES: u64 = 512 << 20;
/// Nothing is gained by deflating these again.
const PACKED: [&str; 3] = [".png", ".jpg", ".zip"];

/// A zip with some files in one folder.
pub(crate) fn pack<'a>(folder: &str, files: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>) -> Result<Vec<u8>> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            let is_packed = PACKED.iter().any(|ending| name.ends_with(ending));
            let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            zip.start_file(format!("{folder}/{name}"), SimpleFileOptions::default().compression_method(method))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(Error::new)
}

/// The files in the zip that is called `name`.
pub(crate) fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<Member>> {
    let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("{name} cannot be unpacked: {cause}"));
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    let (mut files, mut room) = (Vec::new(), MOST_UNPACKED_BYTES);
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(|cause| damaged(&cause))?;
        let Some(path) = path_of(&member.name().map_err(|cause| damaged(&cause))?) else { continue };
        let too_large =
            || damaged(&format!("it holds over {} MiB, which is too much for a tab", MOST_UNPACKED_BYTES >> 20));
        let size = member.size();
        room = room.checked_sub(size).ok_or_else(too_large)?;
        let mut bytes = Vec::with_capacity(size as usize);
        // One byte more than it claims, so that the checksum is reached and a false size shows.
        member.take(size + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        if bytes.len() as u64 != size {
            return Err(damaged(&format!("{path} is not the size that it claims")));
        }
        files.push((path, bytes));
    }
    Ok(files)
}

/// None for a folder, for what a Mac adds, and for a path that leads out.
fn path_of(member: &str) -> Option<String> {
    let member = member.replace('\\', "/");
    tidied(Path::new(&member)).filter(|_| !member.ends_with('/') && !member.contains("__MACOSX/"))
}
