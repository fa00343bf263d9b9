//! All that a studio holds, and the function that posts to the page.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use marchland_package::{Error, Package};
use marchland_view::RecipeStore;
use serde_json::{Value, json};

use crate::library::Library;
use crate::project::Project;

pub(crate) type Post = Box<dyn Fn(&Value, &[u8]) + Send + Sync>;

pub(crate) struct Workspace {
    pub post: Post,
    pub project: Mutex<Project>,
    pub library: Mutex<Library>,
    /// What a change to the recipe has turned out to need from the site.
    pub missed: Mutex<BTreeSet<String>>,
    pub built: Mutex<Option<Built>>,
}

/// The last package, and the text that it is of.
pub(crate) struct Built {
    pub text: String,
    pub package: Arc<Package>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workspace {
    pub fn new(post: Post) -> Self {
        let (project, library, missed, built) = Default::default();
        Self { post, project, library, missed, built }
    }

    /// Changes a file of the project, and has the page store it.
    pub fn save(&self, path: &str, bytes: Vec<u8>) {
        (self.post)(&json!({ "saved": path }), &bytes);
        lock(&self.project).0.insert(path.to_owned(), bytes);
    }
}

/// The recipe that is open in a workspace.
pub(crate) struct OpenRecipe {
    pub workspace: Arc<Workspace>,
    pub path: String,
}

impl OpenRecipe {
    /// The package of the recipe as it stands, if that has been built.
    pub fn current_package(&self) -> Option<Arc<Package>> {
        let text = self.recipe().ok()?;
        lock(&self.workspace.built).as_ref().filter(|built| built.text == text).map(|built| built.package.clone())
    }
}

impl RecipeStore for OpenRecipe {
    fn recipe_path(&self) -> &Path {
        Path::new(&self.path)
    }

    fn recipe(&self) -> io::Result<String> {
        io::read_to_string(&lock(&self.workspace.project).0.get(&self.path).ok_or(ErrorKind::NotFound)?[..])
    }

    /// Nothing else runs during a build, so the old text is still there.
    fn replace_recipe(&self, _: &str, new: &str) -> io::Result<()> {
        self.workspace.save(&self.path, new.into());
        Ok(())
    }

    fn package(&self) -> Result<Package, Error> {
        let built = lock(&self.workspace.built);
        built
            .as_ref()
            .map(|built| Package::clone(&built.package))
            .ok_or_else(|| Error::file(&self.path, "it has no map"))
    }

    fn roads(&self) -> Option<Vec<u8>> {
        lock(&self.workspace.built).as_ref()?.package.file("roads.json").ok()?
    }
}
