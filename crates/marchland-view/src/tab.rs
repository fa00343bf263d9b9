//! A session with no server, for a page that runs the builder in a worker of its own.

use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::session::{Editor, Session, lock};
use crate::{Builder, Error, RecipeStore};

/// What a [`Tab`] sends its page unasked, since a worker that builds can answer nothing.
#[derive(Debug)]
pub enum Notice<'a> {
    /// What a server would give as `state.json`.
    State(Value),
    /// The address and bytes of a file that the next state will have the page fetch.
    File(&'a str, &'a [u8]),
}

/// Does what a [`Server`](crate::Server) does for a recipe, on the caller's thread.
pub struct Tab {
    session: Session,
    editor: Editor,
}

impl Tab {
    /// Opens a recipe. Nothing is built before [`catch_up`](Self::catch_up).
    pub fn open(
        store: Arc<dyn RecipeStore>,
        builder: Box<dyn Builder>,
        notify: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let last_map = Mutex::new(None);
        let on_change = Arc::new(move |session: &Session| {
            let state = session.state.borrow().clone();
            let before = std::mem::replace(&mut *lock(&last_map), state.map.clone());
            if let Some(map) = state.map.as_ref().filter(|_| before != state.map && state.patches.is_some()) {
                let path = format!("{map}patch.json");
                if let Some(Ok(bytes)) = session.file(&path) {
                    notify(Notice::File(&path, &bytes));
                }
            }
            notify(Notice::State(serde_json::json!(state)));
        });
        let listener = on_change.clone();
        let (session, editor) = Session::editing(store, builder, Some(Box::new(move |session| listener(session))))?;
        on_change(&session);
        Ok(Self { session, editor })
    }

    /// Queues what the page would post to `/recipe`. `reply` is given the answer once it has been tried.
    pub fn order(&self, request: Value, reply: impl FnOnce(Value) + Send + 'static) -> serde_json::Result<()> {
        self.session.order(serde_json::from_value(request)?, Box::new(reply));
        Ok(())
    }

    /// Obeys the orders, and builds the recipe if it has changed.
    pub fn catch_up(&mut self) {
        self.editor.catch_up(&self.session);
    }

    /// The file at an address that a state has given, unless its scene is gone.
    pub fn file(&self, path: &str) -> Option<Result<Vec<u8>, Error>> {
        Some(self.session.file(path)?.map_err(Error::from))
    }
}
