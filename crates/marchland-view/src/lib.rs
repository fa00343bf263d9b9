//! A Marchland map in a browser.
//!
//! The page in `page/` draws a *scene*: a package, laid out as small files that it fetches as it needs them.
//! [`export`] writes the page and a scene into a folder. A [`Server`] serves them on this machine, and when its
//! [`Subject`] is a recipe, it has a [`Builder`] try each of the page's edits, and saves those that work.
//! The page then fetches a *patch*, which holds only what has changed. A [`Tab`] does the same with no server.
//!
//! ```no_run
//! use marchland_view::{Server, Subject};
//!
//! let server = Server::bind(Subject::Package("out/world".into()), None)?;
//! println!("Open {}", server.url());
//! server.run()?;
//! # Ok::<(), marchland_view::Error>(())
//! ```

mod builder;
mod error;
mod export;
mod loader;
mod page;
mod recipe;
mod scene;
#[cfg(feature = "server")]
mod server;
// Some of it is for the server alone.
#[cfg_attr(not(feature = "server"), allow(dead_code))]
mod session;
mod store;
mod tab;

pub use builder::{Builder, EntryValues, Failure, ModStep, Nature, News, Problem, Spot};
pub use error::Error;
pub use export::{export, files};
pub use loader::Loader;
#[cfg(feature = "server")]
pub use server::Server;
pub use session::Subject;
pub use store::RecipeStore;
pub use tab::{Notice, Tab};
