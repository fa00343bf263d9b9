//! Fetching one file over HTTP. A transfer that breaks goes on from where it stopped, in this run or the next.

mod agent;
mod partial;

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use marchland_compiler::Event;
use marchland_recipe::{Error, Result};
use sha2::{Digest, Sha256};
use ureq::http::{Response, StatusCode, header};

pub(super) use self::partial::Partial;

/// How many tries in a row may bring the download no further.
const ATTEMPTS: u32 = 3;
/// The wait before a second try. It grows with the square of the failures.
const PAUSE: Duration = Duration::from_millis(500);
/// A server that asks for a longer wait is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// A transfer that brings fewer bytes than this within a time-out has stalled.
const LEAST_PROGRESS: u64 = 16 << 10;

/// What to download, and whom to tell.
pub(super) struct Request<'a> {
    pub url: &'a str,
    pub pin: Option<&'a str>,
    /// Is asked about the size that the server announces.
    pub may_take: &'a dyn Fn(u64) -> Result<()>,
    pub listener: &'a dyn Fn(Event),
}

/// Why one try did not bring the file.
enum Failure {
    /// Another try may, after the wait that the server asks for.
    Passing {
        cause: String,
        wait: Option<Duration>,
    },
    Final(Error),
}

impl Failure {
    fn passing(cause: impl ToString) -> Self {
        Self::Passing { cause: cause.to_string(), wait: None }
    }
}

impl Request<'_> {
    /// Completes the file in `partial`, and returns its SHA-256, which is the pin if there is one.
    pub fn download(&self, partial: &mut Partial) -> Result<String> {
        let agent = agent::new()?;
        let (mut failures, mut farthest) = (0, partial.len());
        loop {
            let (cause, wait) = match self.attempt(&agent, partial) {
                Ok(digest) => return Ok(digest),
                Err(Failure::Final(error)) => return Err(error),
                Err(Failure::Passing { cause, wait }) => (cause, wait),
            };
            failures = if partial.len() >= farthest + LEAST_PROGRESS { 1 } else { failures + 1 };
            farthest = farthest.max(partial.len());
            match wait {
                _ if failures == ATTEMPTS => return Err(self.failed(&cause)),
                Some(wait) if wait > LONGEST_WAIT => {
                    let minutes = wait.as_secs().div_ceil(60);
                    return Err(self.failed(&format!("{cause}, and asks to be tried again in {minutes} minutes")));
                }
                Some(wait) => {
                    let news = format!("{}: {cause}; waiting {} s, as it asks", self.url, wait.as_secs());
                    (self.listener)(Event::Warning(&news));
                    std::thread::sleep(wait);
                }
                None => std::thread::sleep(PAUSE * failures * failures),
            }
        }
    }

    fn failed(&self, cause: &str) -> Error {
        Error::new(format!("{} cannot be downloaded: {cause}", self.url))
            .hint("try again later; or fetch it by hand, and offer its folder with --data")
    }

    fn attempt(&self, agent: &ureq::Agent, partial: &mut Partial) -> Result<String, Failure> {
        let response = self.ask(agent, partial)?;
        let is_resumed = response.status() == StatusCode::PARTIAL_CONTENT;
        let start = if is_resumed { partial.len() } else { 0 };
        let total = response.body().content_length().map(|rest| start + rest);
        total.map_or(Ok(()), self.may_take).map_err(Failure::Final)?;
        if !is_resumed {
            partial.restart(version_of(&response).unwrap_or("")).map_err(Failure::Final)?;
        }
        self.receive(response.into_body().into_reader(), partial, total)?;

        let digest = partial.digest().map_err(Failure::Final)?;
        let Some(pin) = self.pin.filter(|&pin| pin != digest) else { return Ok(digest) };
        let what = partial.is_no_data();
        partial.restart("").map_err(Failure::Final)?;
        Err(match what {
            // The two parts may be of different files.
            _ if start > 0 => Failure::passing("its parts do not add up to the pinned file"),
            Some(what) => Failure::Final(self.failed(&format!("the server sent {what}"))),
            None => {
                let message = format!("the file at {} has changed\n  pinned: {pin}\n  served: {digest}", self.url);
                Failure::Final(Error::new(message).hint("if the new file is what you want, pin its hash"))
            }
        })
    }

    /// A reply with the whole file, or with just the rest of the `partial` one.
    fn ask(&self, agent: &ureq::Agent, partial: &mut Partial) -> Result<Response<ureq::Body>, Failure> {
        // Two parts make one file only if a pin or the server can vouch for that.
        let start = if self.pin.is_some() || !partial.version.is_empty() { partial.len() } else { 0 };
        let mut request = agent.get(self.url);
        if start > 0 {
            request = request.header(header::RANGE, format!("bytes={start}-"));
            if !partial.version.is_empty() {
                request = request.header(header::IF_RANGE, &partial.version);
            }
        }
        let response = request.call().map_err(Failure::passing)?;
        let cause = format!("the server answers {}", response.status());
        let is_same_file = self.pin.is_some() || version_of(&response).is_none_or(|version| version == partial.version);
        match response.status().as_u16() {
            200 | 203 => Ok(response),
            206 if is_same_file && is_the_rest(&response, start) => Ok(response),
            206 | 416 => {
                partial.restart("").map_err(Failure::Final)?;
                Err(Failure::passing("the server sends another part than was asked for"))
            }
            202 | 408 | 425 | 429 | 500.. => Err(Failure::Passing { cause, wait: retry_after(&response) }),
            _ => Err(Failure::Final(self.failed(&cause))),
        }
    }

    fn receive(&self, mut body: impl Read, partial: &mut Partial, total: Option<u64>) -> Result<(), Failure> {
        let mut buffer = vec![0; 1 << 18];
        let (mut milestone, mut reached_at) = (partial.len(), Instant::now());
        loop {
            let count = body.read(&mut buffer).map_err(Failure::passing)?;
            if count == 0 {
                return Ok(());
            }
            partial.append(&buffer[..count]).map_err(Failure::Final)?;
            (self.listener)(Event::Download { url: self.url, done: partial.len(), total });
            if total.is_none() {
                (self.may_take)(partial.len()).map_err(Failure::Final)?;
            }
            if partial.len() >= milestone + LEAST_PROGRESS {
                (milestone, reached_at) = (partial.len(), Instant::now());
            } else if reached_at.elapsed() > agent::TIMEOUT {
                return Err(Failure::passing("the transfer has stalled"));
            }
        }
    }
}

fn header_of<T>(response: &Response<T>, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

/// What `If-Range` can name this version of the file by. A weak tag will not do.
fn version_of<T>(response: &Response<T>) -> Option<&str> {
    let tag = header_of(response, header::ETAG).filter(|tag| !tag.starts_with("W/"));
    tag.or(header_of(response, header::LAST_MODIFIED))
}

/// Whether a reply's `Content-Range` runs from `start` to the end of the file.
fn is_the_rest<T>(response: &Response<T>, start: u64) -> bool {
    let range = header_of(response, header::CONTENT_RANGE).and_then(|range| range.strip_prefix("bytes "));
    let numbers: Vec<Option<u64>> = range.unwrap_or("").split(['-', '/']).map(|number| number.parse().ok()).collect();
    matches!(numbers[..], [Some(first), Some(last), Some(size)] if first == start && size.checked_sub(1) == Some(last))
}

/// `Retry-After` is a number of seconds, or a date by the server's clock.
fn retry_after<T>(response: &Response<T>) -> Option<Duration> {
    let date = |name| httpdate::parse_http_date(header_of(response, name)?).ok();
    let until_then = || {
        let now = date(header::DATE).unwrap_or_else(SystemTime::now);
        date(header::RETRY_AFTER)?.duration_since(now).ok()
    };
    header_of(response, header::RETRY_AFTER)?.trim().parse().ok().map(Duration::from_secs).or_else(until_then)
}

/// The SHA-256 of a file of any size.
pub(super) fn digest_of(path: &Path) -> io::Result<String> {
    hash_through(std::fs::File::open(path)?, &mut io::sink(), |_| {})
}

/// Copies a stream, telling `on_progress` the bytes so far, and returns its SHA-256.
fn hash_through(mut source: impl Read, target: &mut impl Write, on_progress: impl Fn(u64)) -> io::Result<String> {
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
