//! The part of a session that runs on a thread of its own, to build and to load.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use marchland_package::Error;

use super::{Builder, News, STARTING, Session, lock};

/// How often the subject is read again. Its text is small, and reading works where notifications do not.
const GLANCE: Duration = Duration::from_millis(250);

pub(crate) struct Follower {
    pub(super) folder: PathBuf,
    pub(super) builder: Option<Box<dyn Builder>>,
}

impl Follower {
    /// Builds and loads whenever the subject changes. Changes during a build lead to one more.
    pub fn follow(mut self, session: &Session) {
        if self.builder.is_some() {
            // The last build is something to look at during the first. There may be none.
            _ = session.load(&self.folder);
        }
        let mut followed = None;
        loop {
            let seen = self.glance(session);
            let is_nudged = std::mem::take(&mut lock(&session.signals).is_nudged);
            if is_nudged || followed.as_ref() != Some(&seen) {
                let outcome = seen.clone().and_then(|_| self.renew(session));
                session.tell_idle(|state| {
                    state.unsaved = state.saving && outcome.is_err();
                    state.saving = false;
                    state.error = outcome.err();
                });
                followed = Some(seen);
            }
            drop(session.signalled.wait_timeout_while(lock(&session.signals), GLANCE, |signals| !signals.is_nudged));
        }
    }

    /// The text that decides what the map is: the recipe, or else the manifest.
    fn glance(&self, session: &Session) -> Result<String, String> {
        let Some(recipe) = &session.recipe else {
            let manifest = self.folder.join("map.json");
            return fs::read_to_string(&manifest).map_err(|cause| Error::file(manifest, cause).to_string());
        };
        let mut recipe = lock(recipe);
        if recipe.refresh().map_err(|error| error.to_string())? {
            session.tell(|state| state.recipe = Some(recipe.outline()));
        }
        Ok(recipe.text().to_owned())
    }

    fn renew(&mut self, session: &Session) -> Result<(), String> {
        let work = || {
            let shown = match &mut self.builder {
                Some(builder) => build(builder.as_mut(), session)?,
                None => None,
            };
            shown.unwrap_or_else(|| session.load(&self.folder)).map_err(|error| error.to_string())
        };
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("the build stopped on a bug in Marchland".into()))
    }
}

/// Runs a build. If it told of a map, this returns whether that could be shown.
fn build(builder: &mut dyn Builder, session: &Session) -> Result<Option<Result<(), Error>>, String> {
    session.tell(|state| {
        state.stage = Some(STARTING.to_owned());
        state.error = None;
        state.unsaved = false;
    });
    let start = Instant::now();
    let shown = Mutex::new(None);
    builder.build(&|news| match news {
        News::Stage(stage) => session.note_stage(stage),
        News::Mapped(package) => *lock(&shown) = Some(session.show_unsaved(package.clone(), start.elapsed())),
    })?;
    Ok(lock(&shown).take())
}
