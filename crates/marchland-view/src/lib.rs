//! A Marchland map in a browser.
//!
//! The page in `page/` draws a *scene*: a package, laid out as small files that it fetches as it needs them.
//! [`export`] writes the page and a scene into a folder. A [`Server`] serves them on this machine, and when its
//! [`Subject`] is a recipe, it has a [`Builder`] try each of the page's edits, and saves those that work.
//! The page then fetches a *patch*, which holds only what has changed.
//!
//! ```no_run
//! use marchland_view::{Server, Subject};
//!
//! let server = Server::bind(Subject::Package("out/world".into()), None)?;
//! println!("Open {}", server.url());
//! server.run()?;
//! # Ok::<(), marchland_view::Error>(())
//! ```

mod error;
mod export;
mod page;
mod recipe;
mod scene;
mod server;
mod session;

pub use error::Error;
pub use export::export;
pub use server::Server;
pub use session::{Builder, EntryValues, Failure, ModStep, Nature, News, Problem, Spot, Subject};
