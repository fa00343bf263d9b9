//! What a server shows, and what it tells the page of that.

mod follower;
mod subject;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use follower::Follower;
use marchland_package::{Error, Package};
use serde::Serialize;
pub use subject::{Builder, News, Subject};
use tokio::sync::watch;

use crate::recipe::{Command, Outline, RecipeFile};
use crate::scene::{Scene, Sequel};

/// The stage of a build that has told of none yet.
const STARTING: &str = "starting";
/// The longest that a builder is kept from writing, so that the page has the processor to show the map.
const HEAD_START: Duration = Duration::from_millis(400);
/// A page asks for the next state as soon as it has one. After this long a silence, it has been closed.
const SILENCE: Duration = Duration::from_secs(1);

/// What the page is told, as `state.json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct State {
    /// Rises with each change to the rest, except from one stage to the next.
    pub serial: u64,
    /// Whether to ask for the next state; an export says no.
    live: bool,
    /// The address of the latest scene's files.
    map: Option<String>,
    /// The address of the scene to which that one's patch applies, if it has one.
    patches: Option<String>,
    /// What the build is doing, until it has a map.
    pub stage: Option<String>,
    /// How long the builder took to have the latest map.
    build_ms: u128,
    /// Whether the map on show is still being written.
    saving: bool,
    /// Whether the error came in writing the map on show.
    unsaved: bool,
    /// Why the last build failed.
    error: Option<String>,
    recipe: Option<Outline>,
}

pub(crate) struct Session {
    pub state: watch::Sender<State>,
    /// The one before the latest stays, for a page that has not caught up.
    scenes: Mutex<VecDeque<Shown>>,
    recipe: Option<Mutex<RecipeFile>>,
    signals: Mutex<Signals>,
    signalled: Condvar,
}

#[derive(Clone)]
struct Shown {
    number: u64,
    scene: Arc<Scene>,
}

/// What the pages have to say to the follower.
#[derive(Default)]
struct Signals {
    /// Has it build now, even if the recipe reads as it did when the last build began.
    is_nudged: bool,
    /// The address of the last scene that a page has put on screen.
    on_screen: Option<String>,
    last_heard: Option<Instant>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn address(number: u64) -> String {
    format!("map/{number}/")
}

impl Session {
    pub fn open(subject: Subject) -> Result<(Self, Follower), Error> {
        let (folder, recipe, builder) = match subject {
            Subject::Package(folder) => (folder, None, None),
            Subject::Recipe { file, out, builder } => (out, Some(RecipeFile::open(file)?), Some(builder)),
        };
        let stage = recipe.is_some().then(|| STARTING.to_owned());
        let state = State { live: true, stage, recipe: recipe.as_ref().map(RecipeFile::outline), ..State::default() };
        let session = Self {
            state: watch::Sender::new(state),
            scenes: Mutex::default(),
            recipe: recipe.map(Mutex::new),
            signals: Mutex::default(),
            signalled: Condvar::new(),
        };
        if builder.is_none() {
            session.load(&folder)?;
        }
        Ok((session, Follower { folder, builder }))
    }

    pub fn is_editable(&self) -> bool {
        self.recipe.is_some()
    }

    /// The scene whose address starts a path, and the rest of the path.
    pub fn scene<'a>(&self, path: &'a str) -> Option<(Arc<Scene>, &'a str)> {
        let scenes = lock(&self.scenes);
        scenes.iter().find_map(|shown| Some((shown.scene.clone(), path.strip_prefix(&address(shown.number))?)))
    }

    /// Carries out a command that was given on the scene at an address.
    pub fn obey(&self, command: Command, address: &str) -> Result<(), String> {
        let mut recipe = lock(self.recipe.as_ref().ok_or("a package cannot be edited; open its recipe")?);
        let shown = self.scene(address).map(|(scene, _)| scene);
        let outcome = recipe.obey(command, shown.as_ref().map(|scene| &*scene.package));
        let outline = recipe.outline();

        let mut signals = lock(&self.signals);
        signals.is_nudged |= outcome.is_ok();
        self.tell(|state| {
            state.recipe = Some(outline);
            if outcome.is_ok() {
                state.stage.get_or_insert_with(|| STARTING.to_owned());
            }
        });
        self.signalled.notify_all();
        outcome
    }

    /// Notes that a page is following the state.
    pub fn hear(&self) {
        lock(&self.signals).last_heard = Some(Instant::now());
    }

    /// Notes that a page has a scene on screen.
    pub fn acknowledge(&self, address: String) {
        lock(&self.signals).on_screen = Some(address);
        self.signalled.notify_all();
    }

    fn tell(&self, change: impl FnOnce(&mut State)) {
        self.state.send_if_modified(|state| {
            let before = state.clone();
            change(state);
            let is_changed = *state != before;
            state.serial += u64::from(is_changed);
            is_changed
        });
    }

    /// Wakes no page: most stages are over sooner than a page could show them, and it asks often during a build.
    fn note_stage(&self, stage: &str) {
        self.state.send_if_modified(|state| {
            if !state.saving {
                state.stage = Some(stage.to_owned());
            }
            false
        });
    }

    /// Tells of the end of a build's stages. The page stays busy if another build is due.
    fn tell_idle(&self, change: impl FnOnce(&mut State)) {
        let signals = lock(&self.signals);
        self.tell(|state| {
            state.stage = signals.is_nudged.then(|| STARTING.to_owned());
            change(state);
        });
    }

    fn latest(&self) -> Option<Shown> {
        lock(&self.scenes).back().cloned()
    }

    /// Shows the package in a folder, unless it is the one on show.
    fn load(&self, folder: &Path) -> Result<(), Error> {
        let package = Package::open(folder)?;
        if self.latest().is_none_or(|shown| shown.scene.package.map.manifest != package.map.manifest) {
            self.add_scene(Arc::new(package))?;
            self.tell(|state| self.point_to_latest(state));
        }
        Ok(())
    }

    /// Shows a map that is yet to be written, and gives an open page a moment to take it up.
    fn show_unsaved(&self, package: Arc<Package>, build_time: Duration) -> Result<(), Error> {
        let shown_before = self.state.borrow().map.clone();
        // Freeing a map takes a while, and can wait.
        let _retired = self.add_scene(package)?;
        let has_page = self.state.receiver_count() > 0
            || lock(&self.signals).last_heard.is_some_and(|heard| heard.elapsed() < SILENCE);
        self.tell_idle(|state| {
            self.point_to_latest(state);
            state.saving = true;
            state.build_ms = build_time.as_millis();
        });

        let shown = self.state.borrow().map.clone();
        if has_page && shown != shown_before {
            let is_awaited = |signals: &mut Signals| !signals.is_nudged && signals.on_screen != shown;
            drop(self.signalled.wait_timeout_while(lock(&self.signals), HEAD_START, is_awaited));
        }
        Ok(())
    }

    /// Makes a package's scene the latest, and returns the scene that it displaces.
    fn add_scene(&self, package: Arc<Package>) -> Result<Option<Shown>, Error> {
        let Some(before) = self.latest() else {
            let scene = Arc::new(Scene::new(package)?);
            lock(&self.scenes).push_back(Shown { number: 0, scene });
            return Ok(None);
        };
        let Sequel { scene, looks_the_same } = before.scene.followed_by(package)?;
        let mut scenes = lock(&self.scenes);
        let retired = match looks_the_same {
            true => scenes.pop_back(),
            false if scenes.len() > 1 => scenes.pop_front(),
            false => None,
        };
        scenes.push_back(Shown { number: before.number + u64::from(!looks_the_same), scene: Arc::new(scene) });
        Ok(retired)
    }

    fn point_to_latest(&self, state: &mut State) {
        let Some(Shown { number, scene }) = self.latest() else { return };
        state.map = Some(address(number));
        state.patches = scene.has_patch().then(|| address(number - 1));
    }
}
