//! How a call ends. A failure or a panic becomes a status, and a message that the same thread can ask for.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Status = i32;

const OK: Status = 0;
const BAD_ARGUMENT: Status = 1;
const BAD_FILE: Status = 2;
const INTERNAL_ERROR: Status = 3;

/// Where the caller wants a result.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// An object that the caller owns.
pub type Owned<T> = Option<Box<T>>;

pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn argument(message: impl Into<String>) -> Self {
        Self { status: BAD_ARGUMENT, message: message.into() }
    }

    pub fn null(name: &str) -> Self {
        Self::argument(format!("`{name}` is null"))
    }
}

impl From<marchland_map::Error> for Failure {
    fn from(error: marchland_map::Error) -> Self {
        Self { status: BAD_FILE, message: error.to_string() }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn marchland_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Does the work of a call, and writes its result to `out` if it succeeds.
pub fn answer<T>(out: Out<T>, work: impl FnOnce() -> Result<T, Failure>) -> Status {
    let Some(out) = out else { return report(Failure::null("out")) };
    // Only a search changes in a call, and it starts each by clearing itself, so a panic leaves nothing half made.
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(result)) => {
            out.write(result);
            OK
        }
        Ok(Err(failure)) => report(failure),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let message = format!("a bug in Marchland, please report it: {}", cause.unwrap_or("a panic"));
            report(Failure { status: INTERNAL_ERROR, message })
        }
    }
}

/// As [`answer`], for a new object. A failure leaves null, so that the caller may free it either way.
pub fn create<T>(mut out: Out<Owned<T>>, make: impl FnOnce() -> Result<T, Failure>) -> Status {
    if let Some(out) = &mut out {
        out.write(None);
    }
    answer(out, || Ok(Some(Box::new(make()?))))
}

fn report(Failure { status, message }: Failure) -> Status {
    let message = CString::new(message.replace('\0', " ")).unwrap_or_default();
    // A thread that is ending has nowhere to keep the message, but still gets the status.
    LAST_ERROR.try_with(|last| last.replace(message)).ok();
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message_on_its_own_thread() {
        let status = answer(Some(&mut MaybeUninit::<u32>::uninit()), || panic!("row {} is gone", 7));
        assert_eq!(status, INTERNAL_ERROR);
        assert!(LAST_ERROR.take().to_string_lossy().ends_with("row 7 is gone"));

        report(Failure::null("board"));
        assert!(std::thread::spawn(|| LAST_ERROR.take().is_empty()).join().unwrap());
    }
}
