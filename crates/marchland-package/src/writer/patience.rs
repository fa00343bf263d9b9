//! Waiting for other programs. Windows refuses to move a file that is open, as a virus scanner has each new one for a moment.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

/// The waits between tries, which come to 4 seconds.
const WAITS_MS: [u64; 9] = [10, 20, 50, 120, 300, 500, 1000, 1000, 1000];

/// Windows says this of a file that is being replaced while open, or deleted, as well as of one that is not ours.
pub(super) const ACCESS_DENIED: i32 = 5;
pub(super) const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;
/// A file that has been deleted stays in its folder for as long as it is open.
const FOLDER_NOT_EMPTY: i32 = 145;

/// Moves a file or a folder, once no other program is in the way.
pub fn move_patiently(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// A file's bytes, or none if there is no such file. One that another program holds is never taken for absent.
pub fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match patiently(|| fs::read(path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// Waits until a file could be moved or replaced, so that a change of several is refused before it has begun.
#[cfg(windows)]
pub(super) fn wait_until_free(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    /// The right that a move takes.
    const DELETE: u32 = 0x1_0000;
    if !path.is_file() {
        return Ok(());
    }
    patiently(|| fs::File::options().access_mode(DELETE).open(path)).map(drop)
}

#[cfg(not(windows))]
pub(super) fn wait_until_free(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Tries again for as long as another program may be about to let go.
pub(super) fn patiently<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for wait_ms in WAITS_MS {
        match action() {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(wait_ms)),
            result => return result,
        }
    }
    action().map_err(explained)
}

fn is_in_use(error: &io::Error) -> bool {
    let codes = [ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION, FOLDER_NOT_EMPTY];
    error.kind() == io::ErrorKind::ResourceBusy || windows_code(error).is_some_and(|code| codes.contains(&code))
}

pub(super) fn windows_code(error: &io::Error) -> Option<i32> {
    error.raw_os_error().filter(|_| cfg!(windows))
}

fn explained(error: io::Error) -> io::Error {
    let cause = match windows_code(&error) {
        Some(SHARING_VIOLATION | LOCK_VIOLATION) => "another program has it open; close it there, and try again",
        Some(ACCESS_DENIED) => "access is denied; close any program that has it open, and see that you may write there",
        _ => return error,
    };
    io::Error::new(error.kind(), cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_in_use_is_waited_for() {
        use io::ErrorKind::{NotFound, ResourceBusy};
        let after = |faults: &[io::ErrorKind]| {
            let mut faults = faults.iter();
            patiently(|| faults.next().map_or(Ok(()), |&fault| Err(fault.into()))).map_err(|error| error.kind())
        };
        assert_eq!(after(&[ResourceBusy, ResourceBusy]), Ok(()));
        assert_eq!(after(&[ResourceBusy, NotFound]), Err(NotFound));
    }
}
