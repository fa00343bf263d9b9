//! What can keep a map from being shown.

use std::io;

/// A failure to serve or export a map.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A package, recipe or folder cannot be read or written.
    #[error(transparent)]
    File(#[from] marchland_package::Error),
    /// Another program listens on the port that was asked for.
    #[error("port {0} is taken; choose another with --port, or leave that out to get a free one")]
    PortTaken(u16),
    /// The system refused something that a server needs.
    #[error("cannot serve the map: {0}")]
    Serve(io::Error),
}
