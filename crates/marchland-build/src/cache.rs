//! The cache of grown boards, as they are before any edit. It is keyed by all that the cut depends on.
//!
//! An entry appears whole or not at all, and ends with its own digest, so the folder is safe to share between builds
//! and to delete. A failure to read or write it costs only time.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use marchland_geo::{Row, Runs};
use marchland_map::{Class, Kind, sha256};

use crate::cut::{Board, Plot};

/// The entries used longest ago go once there are more bytes than this.
const MAX_BYTES: u64 = 400 << 20;
const NONE: u32 = u32::MAX;

pub(crate) struct Cache {
    folder: PathBuf,
    entry: PathBuf,
}

impl Cache {
    /// `inputs` is a digest of the settings and sources. The program's own file is part of the key too.
    pub fn new(folder: &Path, inputs: &str) -> Self {
        let program =
            std::env::current_exe().and_then(fs::metadata).map(|file| (file.len(), file.modified().ok())).ok();
        let folder = folder.join("boards");
        Self {
            entry: folder.join(sha256(format!("{inputs} {} {program:?}", env!("CARGO_PKG_VERSION")).as_bytes())),
            folder,
        }
    }

    pub fn read(&self) -> Option<Board> {
        let bytes = fs::read(&self.entry).ok()?;
        let (body, digest) = bytes.split_at(bytes.len().checked_sub(64)?);
        (sha256(body).as_bytes() == digest).then_some(())?;
        _ = fs::File::options()
            .append(true)
            .open(&self.entry)
            .and_then(|file| file.set_modified(std::time::SystemTime::now()));
        decode(&mut body.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)))
    }

    pub fn write(&self, board: &Board) {
        let body: Vec<u8> = encode(board).into_iter().flat_map(u32::to_le_bytes).collect();
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&body).and_then(|()| file.write_all(sha256(&body).as_bytes()))?;
            file.persist(&self.entry)?;
            self.trim()
        };
        _ = write();
    }

    fn trim(&self) -> std::io::Result<()> {
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?
            .flatten()
            .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
            .collect();
        entries.sort_by_key(|(file, _)| std::cmp::Reverse(file.modified().ok()));
        let mut bytes = 0;
        for (file, path) in entries {
            bytes += file.len();
            if bytes > MAX_BYTES && path != self.entry {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

fn encode(board: &Board) -> Vec<u32> {
    let [width, height] = board.ids.size();
    let mut words = vec![width, height, board.plots.len() as u32];
    for plot in &board.plots {
        let [x, y] = plot.seed.unwrap_or([NONE; 2]);
        words.extend([
            plot.kind as u32,
            plot.class.map_or(NONE, |class| class as u32),
            plot.atom,
            x,
            y,
            plot.city.unwrap_or(NONE),
        ]);
    }
    words.extend(board.ids.iter().flat_map(|(_, xs, id)| [xs.end, id]));
    words
}

fn decode(words: &mut impl Iterator<Item = u32>) -> Option<Board> {
    let (width, height, count) = (words.next()?, words.next()?, words.next()?);
    let mut plots = Vec::new();
    for _ in 0..count {
        let [kind, class, atom, x, y, city] = std::array::from_fn(|_| words.next().filter(|&word| word != NONE));
        let class =
            class.and_then(|class| [Class::Settled, Class::Corridor, Class::Impassable].get(class as usize).copied());
        let kind = *[Kind::Land, Kind::Sea, Kind::Lake].get(kind? as usize)?;
        plots.push(Plot { kind, class, atom: atom?, seed: x.zip(y).map(Into::into), city, ..Plot::default() });
    }
    let mut rows = vec![Row::default(); height as usize];
    for row in &mut rows {
        while row.end() < width {
            row.push(words.next()?, words.next()?);
        }
    }
    Some(Board::new(Runs::from_rows(width, rows), plots))
}
