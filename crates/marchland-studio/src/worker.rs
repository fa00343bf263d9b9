//! The C interface through which `page/studio/worker.js` talks to the one studio.

#![allow(unsafe_code, reason = "WebAssembly's imports and exports go by plain names")]

use std::cell::RefCell;

use serde_json::{Value, json};

use crate::Studio;

// SAFETY: the worker gives this function, which only copies the two slices.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn post(message: *const u8, message_length: usize, bytes: *const u8, bytes_length: usize);
}

thread_local! {
    static STUDIO: RefCell<Studio> = RefCell::new(open());
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn open() -> Studio {
    // A panic ends in a trap that says nothing of it.
    std::panic::set_hook(Box::new(|panic| send(&json!({ "panic": panic.to_string() }), &[])));
    Studio::new(send)
}

fn send(message: &Value, bytes: &[u8]) {
    let message = message.to_string();
    post(message.as_ptr(), message.len(), bytes.as_ptr(), bytes.len());
}

/// Makes room for the next request: its bytes, and then its JSON.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn studio_inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Takes the request in the inbox.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn studio_take(id: u32, bytes_length: usize) {
    let mut bytes = INBOX.take();
    let request = bytes.split_off(bytes_length);
    STUDIO.with_borrow_mut(|studio| studio.take(id, &request, bytes));
}
