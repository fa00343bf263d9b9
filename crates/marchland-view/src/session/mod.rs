//! What a server shows, and what it tells the page of that.

mod editor;
mod follower;
mod trial;
mod watched;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use editor::Editor;
pub(crate) use follower::Follower;
use marchland_geo::Grid;
use marchland_package::{Error, Package};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::builder::{Builder, Nature};
use crate::recipe::{Command, Outline, RecipeFile, Request};
use crate::scene::{Courses, ROADS, Scene, Sequel};
use crate::store::{OnDisk, RecipeStore};

/// The stage of a build that has told of none yet.
const STARTING: &str = "starting";
/// The longest that a builder is kept from writing, so that the page has the processor to show the map.
const HEAD_START: Duration = Duration::from_millis(400);
/// A page asks for the next state as soon as it has one. After this long a silence, it has been closed.
const SILENCE: Duration = Duration::from_secs(1);
/// How often the subject is looked at again. Looking works where notifications do not.
const GLANCE: Duration = Duration::from_millis(250);

/// What a [`Server`](crate::Server) shows.
pub enum Subject {
    /// A package's folder, read-only. The page follows it when it is rebuilt.
    Package(PathBuf),
    /// A recipe, which the page can edit.
    Recipe {
        /// Its file.
        file: PathBuf,
        /// The folder of its package.
        out: PathBuf,
        /// What builds the one into the other.
        builder: Box<dyn Builder>,
    },
}

/// What the page is told, as `state.json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct State {
    /// Rises with each change to the rest, except from one stage to the next.
    pub serial: u64,
    /// Whether to ask for the next state; an export says no.
    live: bool,
    /// The address of the latest scene's files.
    pub map: Option<String>,
    /// The address of the scene to which that one's patch applies, if it has one.
    pub patches: Option<String>,
    /// The address of the latest courses of roads. It changes with them, which may be a while after the map has.
    roads: Option<String>,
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
    /// Whether the recipe starts from a package, which fixes most settings.
    from_package: bool,
    from_mod: bool,
    nature: Nature,
}

pub(crate) struct Session {
    pub state: watch::Sender<State>,
    /// The one before the latest stays, for a page that has not caught up.
    scenes: Mutex<VecDeque<Shown>>,
    /// Each grid that has been on show, by its first scene. A dialog may hold a position in a scene that is long gone.
    grids: Mutex<BTreeMap<u64, Grid>>,
    courses: Mutex<Option<Arc<Courses>>>,
    signals: Mutex<Signals>,
    signalled: Condvar,
    /// For a page that cannot ask during a build, and is sent each state instead.
    on_change: Option<Listener>,
}

pub(crate) type Listener = Box<dyn Fn(&Session) + Send + Sync>;
/// Takes the answer to a request: the reason for a refusal, or null and any report.
pub(crate) type Reply = Box<dyn FnOnce(Value) + Send>;

#[derive(Clone)]
struct Shown {
    number: u64,
    scene: Arc<Scene>,
}

/// What the pages have to say to the follower.
#[derive(Default)]
struct Signals {
    orders: VecDeque<Order>,
    /// The address of the last scene that a page has put on screen.
    on_screen: Option<String>,
    last_heard: Option<Instant>,
}

/// A command that waits for its turn.
struct Order {
    command: Command,
    /// That of the image which its positions are in.
    grid: Option<Grid>,
    reply: Reply,
}

impl Order {
    fn answer(self, outcome: Result<(), String>) {
        self.report(outcome.map(|()| Value::Null));
    }

    fn report(self, outcome: Result<Value, String>) {
        (self.reply)(match outcome {
            Ok(Value::Null) => json!({ "refusal": null }),
            Ok(report) => json!({ "refusal": null, "report": report }),
            Err(refusal) => json!({ "refusal": refusal }),
        });
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn address(number: u64) -> String {
    format!("map/{number}/")
}

impl Session {
    pub fn open(subject: Subject) -> Result<(Self, Follower), Error> {
        match subject {
            Subject::Package(folder) => {
                let session = Self::new(State::default(), None);
                session.load(Package::open(&folder)?)?;
                Ok((session, Follower::Package(folder)))
            }
            Subject::Recipe { file, out, builder } => {
                let (session, editor) = Self::editing(Arc::new(OnDisk { file, out }), builder, None)?;
                Ok((session, Follower::Recipe(Box::new(editor))))
            }
        }
    }

    pub fn editing(
        store: Arc<dyn RecipeStore>,
        builder: Box<dyn Builder>,
        on_change: Option<Listener>,
    ) -> Result<(Self, Editor), Error> {
        let recipe = RecipeFile::open(store)?;
        let state = State { stage: Some(STARTING.to_owned()), recipe: Some(recipe.outline()), ..State::default() };
        Ok((Self::new(state, on_change), Editor::new(recipe, builder)))
    }

    fn new(state: State, on_change: Option<Listener>) -> Self {
        Self {
            state: watch::Sender::new(State { live: true, ..state }),
            scenes: Mutex::default(),
            grids: Mutex::default(),
            courses: Mutex::default(),
            signals: Mutex::default(),
            signalled: Condvar::new(),
            on_change,
        }
    }

    pub fn is_editable(&self) -> bool {
        self.state.borrow().recipe.is_some()
    }

    /// The file at an address, if that is of a scene or of the roads.
    pub fn file(&self, path: &str) -> Option<Result<Vec<u8>, Error>> {
        if path == ROADS {
            return Some(self.courses()?.render().map_err(|cause| Error::file(ROADS, cause)));
        }
        let within = |shown: &Shown| Some((shown.scene.clone(), path.strip_prefix(&address(shown.number))?));
        let (scene, name) = lock(&self.scenes).iter().find_map(within)?;
        Some(scene.render(scene.part_named(name)?))
    }

    /// Has a command carried out after those that came before it.
    pub fn order(&self, Request { map, command }: Request, reply: Reply) {
        let order = Order { command, grid: self.grid_at(&map), reply };
        if !self.is_editable() {
            return order.answer(Err("a package cannot be edited; open its recipe".into()));
        }
        let mut signals = lock(&self.signals);
        signals.orders.push_back(order);
        self.tell(|state| _ = state.stage.get_or_insert_with(|| STARTING.to_owned()));
        self.signalled.notify_all();
    }

    fn grid_at(&self, address: &str) -> Option<Grid> {
        let number: u64 = address.strip_prefix("map/")?.strip_suffix('/')?.parse().ok()?;
        lock(&self.grids).range(..=number).next_back().map(|(_, grid)| grid.clone())
    }

    /// The next order, if its command is of a kind.
    fn take_order(&self, is_wanted: impl FnOnce(&Command) -> bool) -> Option<Order> {
        let orders = &mut lock(&self.signals).orders;
        orders.front().filter(|order| is_wanted(&order.command))?;
        orders.pop_front()
    }

    /// Waits for an order, or until it is time to look at the subject again.
    fn rest(&self) {
        drop(self.signalled.wait_timeout_while(lock(&self.signals), GLANCE, |signals| signals.orders.is_empty()));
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
        let is_changed = self.state.send_if_modified(|state| {
            let before = state.clone();
            change(state);
            let is_changed = *state != before;
            state.serial += u64::from(is_changed);
            is_changed
        });
        if is_changed && let Some(listener) = &self.on_change {
            listener(self);
        }
    }

    /// Wakes no page: most stages are over sooner than a page could show them, and it asks often during a build.
    fn note_stage(&self, stage: &str) {
        self.state.send_if_modified(|state| {
            if !state.saving {
                state.stage = Some(stage.to_owned());
            }
            false
        });
        if let Some(listener) = &self.on_change {
            listener(self);
        }
    }

    /// Tells of the end of a build's stages. The page stays busy if another build is due.
    fn tell_idle(&self, change: impl FnOnce(&mut State)) {
        let signals = lock(&self.signals);
        self.tell(|state| {
            state.stage = (!signals.orders.is_empty()).then(|| STARTING.to_owned());
            change(state);
        });
    }

    fn latest(&self) -> Option<Shown> {
        lock(&self.scenes).back().cloned()
    }

    /// Shows a package that has been written, unless it is the one on show.
    fn load(&self, package: Package) -> Result<(), Error> {
        if self.latest().is_none_or(|shown| shown.scene.package.map.manifest != package.map.manifest) {
            let package = Arc::new(package);
            self.add_scene(package.clone())?;
            self.set_courses(Courses::new(package.file(ROADS)?, &package.map));
            self.tell(|state| self.point_to_latest(state));
        }
        Ok(())
    }

    fn courses(&self) -> Option<Arc<Courses>> {
        lock(&self.courses).clone()
    }

    /// Takes the courses of the roads from the store in which the map on show has just been put.
    fn load_courses(&self, store: &dyn RecipeStore) {
        if let Some(shown) = self.latest() {
            self.set_courses(Courses::new(store.roads(), &shown.scene.package.map));
        }
    }

    fn set_courses(&self, courses: Courses) {
        if self.courses().as_deref() != Some(&courses) {
            *lock(&self.courses) = Some(Arc::new(courses));
            self.tell(|state| state.roads = Some(format!("{ROADS}?since={}", state.serial)));
        }
    }

    /// Shows a map that is yet to be written, with its recipe, and gives an open page a moment to take it up.
    /// `on_told` is called before that wait.
    fn show_unsaved(
        &self,
        package: Arc<Package>,
        outline: Outline,
        build_time: Duration,
        on_told: impl FnOnce(),
    ) -> Result<(), Error> {
        let shown_before = self.state.borrow().map.clone();
        // Freeing a map takes a while, and can wait.
        let retired = self.add_scene(package);
        let has_page = self.state.receiver_count() > 0
            || lock(&self.signals).last_heard.is_some_and(|heard| heard.elapsed() < SILENCE);
        self.tell_idle(|state| {
            self.point_to_latest(state);
            state.recipe = Some(outline);
            state.error = None;
            state.unsaved = false;
            state.saving = retired.is_ok();
            state.build_ms = build_time.as_millis();
        });
        on_told();

        let shown = self.state.borrow().map.clone();
        if has_page && shown != shown_before {
            let is_awaited = |signals: &mut Signals| signals.orders.is_empty() && signals.on_screen != shown;
            drop(self.signalled.wait_timeout_while(lock(&self.signals), HEAD_START, is_awaited));
        }
        retired.map(drop)
    }

    /// Makes a package's scene the latest, and returns the scene that it displaces.
    fn add_scene(&self, package: Arc<Package>) -> Result<Option<Shown>, Error> {
        let Some(before) = self.latest() else {
            let scene = Arc::new(Scene::new(package)?);
            lock(&self.grids).insert(0, scene.package.grid.clone());
            lock(&self.scenes).push_back(Shown { number: 0, scene });
            return Ok(None);
        };
        let Sequel { scene, looks_the_same } = before.scene.followed_by(package)?;
        if scene.package.map.manifest.grid != before.scene.package.map.manifest.grid {
            lock(&self.grids).insert(before.number + 1, scene.package.grid.clone());
        }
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
