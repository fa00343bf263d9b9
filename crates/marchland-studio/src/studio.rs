//! The page's requests, and their answers.

use std::path::Path;
use std::sync::Arc;

use marchland_recipe::{Error, Recipe, Result};
use marchland_view::{Notice, Tab};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::builder::TabBuilder;
use crate::export;
use crate::project::{Project, tidied};
use crate::start::Start;
use crate::workspace::{OpenRecipe, Workspace, lock};

/// One project, and the compiler that builds it.
///
/// | It posts | With the bytes of | When |
/// |---|---|---|
/// | `{reply, value}` or `{reply, error}` | Any file that was asked for | A request of that `id` is done |
/// | `{again}` | | That request must be sent again, once what is `wanted` has been fetched |
/// | `{state}` | | The viewer's state has changed |
/// | `{ahead}` | The file at that address | The next state will have the page ask for it |
/// | `{saved}` | The project's file at that path | It has changed |
/// | `{warnings}` | | A build has ended |
pub struct Studio {
    workspace: Arc<Workspace>,
    open: Option<(Arc<OpenRecipe>, Tab)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// The site has the data of these keys.
    Site(Vec<String>),
    /// Which of them does the next build need?
    Wanted,
    /// Here is one.
    Data(String),
    /// Here is a file of the project.
    Put(String),
    /// The project has this file no longer.
    Remove(String),
    /// Forget the project.
    Clear,
    /// Make a project, and post all its files as saved.
    Start(Start),
    Open {
        recipe: String,
        most_pixels: u64,
    },
    /// What the viewer posts to `/recipe`. It is answered during the next `catch_up`.
    Order(Value),
    CatchUp,
    /// What the viewer fetches.
    File(String),
    /// Zip the project of this recipe, which need not be open.
    Pack(String),
    Export(String),
}

/// A value and some bytes. None if the answer comes later.
type Answer = Option<(Value, Vec<u8>)>;

impl Studio {
    /// One with an empty project, which sends its messages through `post`.
    pub fn new(post: impl Fn(&Value, &[u8]) + Send + Sync + 'static) -> Self {
        Self { workspace: Arc::new(Workspace::new(Box::new(post))), open: None }
    }

    /// Takes a request as JSON, with the bytes of any file.
    pub fn take(&mut self, id: u32, request: &str, bytes: Vec<u8>) {
        match serde_json::from_str(request).map_err(Error::new).and_then(|request| self.answer(id, request, bytes)) {
            Ok(Some((value, bytes))) => (self.workspace.post)(&json!({ "reply": id, "value": value }), &bytes),
            Ok(None) => {}
            Err(error) => (self.workspace.post)(&json!({ "reply": id, "error": error.to_string() }), &[]),
        }
    }

    fn answer(&mut self, id: u32, request: Request, bytes: Vec<u8>) -> Result<Answer> {
        let download = |(receipt, zip)| Some((json!(receipt), zip));
        match request {
            Request::Site(keys) => lock(&self.workspace.library).on_site = keys.into_iter().collect(),
            Request::Wanted => return Ok(Some((json!(self.wanted()), Vec::new()))),
            Request::Data(key) => lock(&self.workspace.library).hold(key, bytes),
            Request::Put(path) => self.change_file(&path, Some(bytes))?,
            Request::Remove(path) => self.change_file(&path, None)?,
            Request::Clear => *lock(&self.workspace.project) = Project::default(),
            Request::Start(start) => return self.start(start).map(|started| Some((started, Vec::new()))),
            Request::Open { recipe, most_pixels } => self.open(recipe, most_pixels)?,
            Request::Order(request) => return self.order(id, request).map(|()| None),
            Request::CatchUp => self.open.iter_mut().for_each(|(_, tab)| tab.catch_up()),
            Request::File(path) => {
                let file = self.opened()?.1.file(&path).ok_or_else(|| Error::new("there is no such file"))?;
                return Ok(Some((Value::Null, file.map_err(Error::new)?)));
            }
            Request::Pack(recipe) => return export::zip_project(&lock(&self.workspace.project), &recipe).map(download),
            Request::Export(target) => return export::zip(&self.opened()?.0, &target).map(download),
        }
        Ok(Some((Value::Null, Vec::new())))
    }

    fn opened(&self) -> Result<&(Arc<OpenRecipe>, Tab)> {
        self.open.as_ref().ok_or_else(|| Error::new("no map is open"))
    }

    fn wanted(&self) -> Vec<String> {
        let mut keys = std::mem::take(&mut *lock(&self.workspace.missed));
        let load = |path: &str| Recipe::load_from(&*lock(&self.workspace.project), path, &[]).ok();
        if let Some(recipe) = self.open.as_ref().and_then(|(open, _)| load(&open.path)) {
            keys.extend(lock(&self.workspace.library).lacking(&recipe));
        }
        keys.into_iter().collect()
    }

    /// Puts or removes a file. The last package may have been made of it, and so is no longer to be exported.
    fn change_file(&self, path: &str, bytes: Option<Vec<u8>>) -> Result<()> {
        let path = tidied(Path::new(path)).ok_or_else(|| Error::new(format!("{path} is outside the project")))?;
        if let Some(built) = &mut *lock(&self.workspace.built) {
            built.text.clear();
        }
        let files = &mut lock(&self.workspace.project).0;
        match bytes {
            Some(bytes) => files.insert(path, bytes),
            None => files.remove(&path),
        };
        Ok(())
    }

    fn start(&self, start: Start) -> Result<Value> {
        let mut project = lock(&self.workspace.project);
        let started = start.make(&mut project, &lock(&self.workspace.library))?;
        for (path, bytes) in &project.0 {
            (self.workspace.post)(&json!({ "saved": path }), bytes);
        }
        Ok(json!(started))
    }

    fn open(&mut self, path: String, most_pixels: u64) -> Result<()> {
        let builder = Box::new(TabBuilder::new(self.workspace.clone(), &path, most_pixels));
        let open = Arc::new(OpenRecipe { workspace: self.workspace.clone(), path });
        let workspace = self.workspace.clone();
        let notify = move |notice: Notice| match notice {
            Notice::State(state) => (workspace.post)(&json!({ "state": state }), &[]),
            Notice::File(address, bytes) => (workspace.post)(&json!({ "ahead": address }), bytes),
        };
        self.open = Some((open.clone(), Tab::open(open, builder, notify).map_err(Error::new)?));
        Ok(())
    }

    fn order(&self, id: u32, request: Value) -> Result<()> {
        let workspace = self.workspace.clone();
        let reply = move |answer: Value| {
            let is_for_want_of_data = !answer["refusal"].is_null() && !lock(&workspace.missed).is_empty();
            let message =
                if is_for_want_of_data { json!({ "again": id }) } else { json!({ "reply": id, "value": answer }) };
            (workspace.post)(&message, &[]);
        };
        self.opened()?.1.order(request, reply).map_err(Error::new)
    }
}
