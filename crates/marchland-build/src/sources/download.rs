//! Fetching one file over HTTP. It is hashed as it comes, and appears in the cache whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::progress::Event;

const ATTEMPTS: u32 = 3;
const TIMEOUT: Duration = Duration::from_secs(30);
/// A body gets the time-out, and a second more for every this many bytes.
const SLOWEST_BYTES_PER_SECOND: u64 = 20_000;
/// What the body of unknown length is timed as.
const ASSUMED_BYTES: u64 = 100_000_000;

/// Downloads into a temporary file in `folder`, and returns it with its SHA-256.
/// `may_take` is asked about the size that the server announces.
pub(super) fn download(
    url: &str,
    bytes: Option<u64>,
    folder: &Path,
    may_take: impl Fn(u64) -> Result<()>,
    listener: &dyn Fn(Event),
) -> Result<(NamedTempFile, String)> {
    let patience = TIMEOUT + Duration::from_secs(bytes.unwrap_or(ASSUMED_BYTES) / SLOWEST_BYTES_PER_SECOND);
    // Proxies come from the usual environment variables.
    let config = ureq::Agent::config_builder().timeout_connect(Some(TIMEOUT)).timeout_recv_response(Some(TIMEOUT));
    let agent: ureq::Agent = config
        .timeout_recv_body(Some(patience))
        .user_agent(concat!("marchland/", env!("CARGO_PKG_VERSION")))
        .build()
        .into();
    let mut cause = String::new();
    for attempt in 0..ATTEMPTS {
        std::thread::sleep(Duration::from_millis(500) * attempt * attempt);
        let response = match agent.get(url).call() {
            Ok(response) => response,
            Err(error) => {
                cause = error.to_string();
                // The server has answered that there is no such file, and will again.
                if matches!(error, ureq::Error::StatusCode(400..=407 | 409..=428)) { break } else { continue }
            }
        };
        let total = response.body().content_length();
        total.map_or(Ok(()), &may_take)?;
        let unwritable = |error: io::Error| Error::new(format!("{}: {error}", folder.display()));
        let mut file = fs::create_dir_all(folder).and_then(|()| NamedTempFile::new_in(folder)).map_err(unwritable)?;
        match hash_through(response.into_body().into_reader(), &mut file, |done| {
            listener(Event::Download { url, done, total })
        }) {
            Ok(digest) => return file.as_file().sync_data().map(|()| (file, digest)).map_err(unwritable),
            Err(error) => cause = error.to_string(),
        }
    }
    Err(Error::new(format!("{url} cannot be downloaded: {cause}"))
        .hint("fetch it by hand, and offer its folder with --data"))
}

/// Copies a stream, telling `on_progress` the bytes so far, and returns its SHA-256.
pub(super) fn hash_through(
    mut source: impl Read,
    target: &mut impl Write,
    on_progress: impl Fn(u64),
) -> io::Result<String> {
    let (mut hasher, mut buffer, mut done) = (Sha256::new(), vec![0; 1 << 18], 0);
    loop {
        let count = source.read(&mut buffer)?;
        if count == 0 {
            return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
        }
        hasher.update(&buffer[..count]);
        target.write_all(&buffer[..count])?;
        done += count as u64;
        on_progress(done);
    }
}
