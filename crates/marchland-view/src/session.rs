//! What a server shows, and how it follows its subject as that changes.

use std::collections::VecDeque;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use marchland_geo::Runs;
use marchland_package::{Error, Package};
use serde::Serialize;
use tokio::sync::watch;

use crate::recipe::{Command, Outline, RecipeFile};
use crate::scene::Scene;

/// How often the subject is read again. Its text is small, and reading works where notifications do not.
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

/// Builds a recipe's file, as it is now, into its package.
pub trait Builder: Send + Sync {
    /// Returns the package and its image of ids. A failure must leave the old package as it was.
    fn build(&self, tell: &(dyn Fn(News) + Sync)) -> Result<(Package, Runs<u32>), String>;
}

/// What a [`Builder`] tells as it goes.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum News<'a> {
    /// A stage has begun.
    Stage(&'a str),
    /// The image of ids is ready, though the tables are not.
    Shaped(&'a Runs<u32>),
}

/// What the page is told, as `state.json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct State {
    /// Rises with each change to the rest.
    pub serial: u64,
    /// Whether to ask for the next state; an export says no.
    live: bool,
    /// The address of the latest scene's files.
    map: Option<String>,
    /// What the build is doing, if there is one.
    stage: Option<String>,
    /// The borders of what the latest build has reshaped, which the page draws until it has that build's map.
    outlines: Vec<Vec<[f32; 2]>>,
    /// Why the last build failed.
    error: Option<String>,
    recipe: Option<Outline>,
}

pub(crate) struct Session {
    pub state: watch::Sender<State>,
    /// By address. The one before the latest stays, for a page that has not caught up.
    scenes: Mutex<VecDeque<(String, Arc<Scene>)>>,
    recipe: Option<Mutex<RecipeFile>>,
    /// Has the follower build now, even if the recipe reads as it did when the last build began.
    nudge: Sender<()>,
}

/// The part of a session that runs on a thread of its own, to build and to load.
pub(crate) struct Follower {
    folder: PathBuf,
    builder: Option<Box<dyn Builder>>,
    nudges: Receiver<()>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    pub fn open(subject: Subject) -> Result<(Self, Follower), Error> {
        let (folder, recipe, builder) = match subject {
            Subject::Package(folder) => (folder, None, None),
            Subject::Recipe { file, out, builder } => (out, Some(RecipeFile::open(file)?), Some(builder)),
        };
        let stage = recipe.is_some().then(|| "starting".to_owned());
        let state = State { live: true, stage, recipe: recipe.as_ref().map(RecipeFile::outline), ..State::default() };
        let (nudge, nudges) = mpsc::channel();
        let (state, recipe) = (watch::Sender::new(state), recipe.map(Mutex::new));
        let session = Self { state, scenes: Mutex::default(), recipe, nudge };
        if builder.is_none() {
            session.load(&folder)?;
        }
        Ok((session, Follower { folder, builder, nudges }))
    }

    pub fn is_editable(&self) -> bool {
        self.recipe.is_some()
    }

    /// The scene whose address starts a path, and the rest of the path.
    pub fn scene<'a>(&self, path: &'a str) -> Option<(Arc<Scene>, &'a str)> {
        lock(&self.scenes).iter().find_map(|(address, scene)| Some((scene.clone(), path.strip_prefix(address)?)))
    }

    /// Carries out a command that was given on the scene at an address.
    pub fn obey(&self, command: Command, address: &str) -> Result<(), String> {
        let mut recipe = lock(self.recipe.as_ref().ok_or("a package cannot be edited; open its recipe")?);

        let shown = self.scene(address).map(|(scene, _)| scene);
        let outcome = recipe.obey(command, shown.as_ref().map(|scene| &scene.package));
        self.tell(|state| state.recipe = Some(recipe.outline()));
        outcome.inspect(|()| _ = self.nudge.send(()))
    }

    fn tell(&self, change: impl FnOnce(&mut State)) {
        self.state.send_if_modified(|state| {
            let before = state.clone();
            change(state);
            state.serial += u64::from(*state != before);
            *state != before
        });
    }

    fn load(&self, folder: &Path) -> Result<(), Error> {
        self.show(Package::open(folder)?, None)
    }

    /// Shows a package, unless it is the one on show. Its `ids` are read if they are not given.
    fn show(&self, package: Package, ids: Option<Runs<u32>>) -> Result<(), Error> {
        let before = lock(&self.scenes).back().map(|(_, scene)| scene.clone());
        if before.as_ref().is_some_and(|before| before.package.map.manifest == package.map.manifest) {
            return Ok(());
        }
        let scene = Arc::new(Scene::new(package, ids, before.as_deref())?);
        let address = format!("map/{}/", self.state.borrow().serial);
        let mut scenes = lock(&self.scenes);
        scenes.push_back((address.clone(), scene));
        if scenes.len() > 2 {
            scenes.pop_front();
        }
        self.tell(|state| state.map = Some(address));
        Ok(())
    }
}

impl Follower {
    /// Builds and loads whenever the subject changes. Changes during a build lead to one more.
    pub fn follow(self, session: &Session) {
        if self.builder.is_some() {
            // The last build is something to look at during the first. There may be none.
            _ = session.load(&self.folder);
        }
        let mut followed = None;
        let mut is_nudged = false;
        loop {
            let seen = self.glance(session);
            is_nudged |= self.nudges.try_iter().count() > 0;
            if is_nudged || followed.as_ref() != Some(&seen) {
                let outcome = seen.clone().and_then(|_| self.renew(session));
                session.tell(|state| (state.stage, state.error) = (None, outcome.err()));
                followed = Some(seen);
            }
            is_nudged = self.nudges.recv_timeout(GLANCE).is_ok();
        }
    }

    /// The text that decides what the map is: the recipe, or else the manifest.
    fn glance(&self, session: &Session) -> Result<String, String> {
        let Some(recipe) = &session.recipe else {
            let manifest = self.folder.join("map.json");
            return fs::read_to_string(&manifest).map_err(|cause| Error::file(manifest, cause).to_string());
        };
        let mut recipe = lock(recipe);
        recipe.refresh().map_err(|error| error.to_string())?;
        session.tell(|state| state.recipe = Some(recipe.outline()));
        Ok(recipe.text().to_owned())
    }

    fn renew(&self, session: &Session) -> Result<(), String> {
        let on_stage = |stage: &str| session.tell(|state| (state.stage, state.error) = (Some(stage.to_owned()), None));
        let tell = |news: News| match news {
            News::Stage(stage) => on_stage(stage),
            News::Shaped(ids) => {
                let shown = lock(&session.scenes).back().map(|(_, scene)| scene.clone());
                let outlines = shown.map(|scene| scene.outlines_of_changes(ids));
                session.tell(|state| state.outlines = outlines.unwrap_or_default());
            }
        };
        let work = || {
            let Some(builder) = &self.builder else {
                return session.load(&self.folder).map_err(|error| error.to_string());
            };
            session.tell(|state| state.outlines.clear());
            on_stage("starting");
            let (package, ids) = builder.build(&tell)?;
            on_stage("loading");
            session.show(package, Some(ids)).map_err(|error| error.to_string())
        };
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("the build stopped on a bug in Marchland".into()))
    }
}
