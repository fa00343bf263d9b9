//! Keeps out the other pages that are open in the user's browser.

use std::io;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use marchland_package::sha256;

#[derive(Clone)]
pub(super) struct Guard {
    pub port: u16,
    /// What a request must carry to write. Each run has its own.
    pub token: String,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
        let text = |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(|host| self.is_own(host));
        // Digests are compared, so that the time taken says nothing of the token.
        let is_token = |token: &str| sha256(token.as_bytes()) == sha256(self.token.as_bytes());
        let bearer = text(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        if !text(header::HOST).is_some_and(|host| self.is_own(host)) {
            Some("this server answers only to 127.0.0.1 and localhost")
        } else if !text(header::ORIGIN).is_none_or(is_own_origin) {
            Some("this server answers only to its own page")
        } else if !request.method().is_safe() && !bearer.is_some_and(is_token) {
            Some("to edit, open the address that `marchland view` printed")
        } else {
            None
        }
    }
}

pub(super) async fn admit(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = match guard.objection(&request) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        ("cache-control", "no-store"),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
    ];
    for (name, value) in headers {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
