//! Waiting for other programs. Windows refuses to move a file that is open, as a virus scanner has each new one for a moment.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

/// The waits between tries, which come to 4 seconds.
const WAITS_MS: [u64; 9] = [10, 20, 50, 120, 300, 500, 1000, 1000, 1000];

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// Tries again for as long as another program may be about to let go.
pub(super) fn patiently<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for wait_ms in WAITS_MS {
        match action() {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(wait_ms)),
            result => return result,
        }
    }
    action()
}

pub(super) fn is_in_use(error: &io::Error) -> bool {
    // Access denied, a sharing or lock violation, and a folder that is not empty since a deleted file is still open.
    const WINDOWS_CODES: [i32; 4] = [5, 32, 33, 145];
    error.kind() == io::ErrorKind::ResourceBusy
        || cfg!(windows) && error.raw_os_error().is_some_and(|code| WINDOWS_CODES.contains(&code))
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
