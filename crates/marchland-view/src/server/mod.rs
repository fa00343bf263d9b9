//! The local server.

mod guard;
mod routes;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use guard::Guard;

use crate::session::{Follower, Session};
use crate::{Error, Subject};

/// Tried first, so that addresses stay good from one run to the next.
const USUAL_PORT: u16 = 4737;

/// Serves the viewer to this machine alone.
pub struct Server {
    listener: TcpListener,
    guard: Guard,
    session: Session,
    follower: Follower,
}

impl Server {
    /// Opens the subject and listens on loopback: on `port`, or else on the usual one or any that is free.
    pub fn bind(subject: Subject, port: Option<u16>) -> Result<Self, Error> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port).map_err(|error| match error.kind() {
                ErrorKind::AddrInUse => Error::PortTaken(port),
                _ => Error::Serve(error),
            })?,
            None => listen(USUAL_PORT).or_else(|_| listen(0)).map_err(Error::Serve)?,
        };
        let guard = listener.local_addr().and_then(|address| Guard::new(address.port())).map_err(Error::Serve)?;
        let (session, follower) = Session::open(subject)?;
        Ok(Self { listener, guard, session, follower })
    }

    /// The address to open. For a recipe it holds the token without which the page cannot edit.
    pub fn url(&self) -> String {
        let Guard { port, token } = &self.guard;
        let query = if self.session.is_editable() { format!("?token={token}") } else { String::new() };
        format!("http://{}:{port}/{query}", Ipv4Addr::LOCALHOST)
    }

    /// Serves, and follows the subject, until the program ends.
    pub fn run(self) -> Result<(), Error> {
        let Self { listener, guard, session, follower } = self;
        let session = Arc::new(session);
        let router = routes::router(session.clone(), guard);
        let serve = || -> io::Result<()> {
            thread::Builder::new().name("follower".into()).spawn(move || follower.follow(&session))?;
            listener.set_nonblocking(true)?;
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
        };
        serve().map_err(Error::Serve)
    }
}
