//! What `page/studio/worker.js` calls, and is called with.

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The bytes are a view of the module's memory.
    #[wasm_bindgen(js_namespace = globalThis, js_name = postFromStudio)]
    fn post(message: &str, bytes: &[u8]);
}

fn send(message: &Value, bytes: &[u8]) {
    post(&message.to_string(), bytes);
}

#[wasm_bindgen]
pub struct Studio(crate::Studio);

#[wasm_bindgen]
impl Studio {
    pub fn open() -> Self {
        // A panic ends in a trap that says nothing of it.
        std::panic::set_hook(Box::new(|panic| send(&json!({ "panic": panic.to_string() }), &[])));
        Self(crate::Studio::new(send))
    }

    pub fn take(&mut self, id: u32, request: &str, bytes: Vec<u8>) {
        self.0.take(id, request, bytes);
    }
}
