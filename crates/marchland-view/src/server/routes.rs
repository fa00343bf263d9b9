//! What each address answers. No address is ever looked up on disk.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use tokio::sync::oneshot;

use super::guard::{self, Guard};
use crate::page;
use crate::recipe::Request;
use crate::session::Session;

/// How long a request for the next state is held.
const PATIENCE: Duration = Duration::from_secs(25);
/// The same during a build, whose stages wake nobody.
const STAGE_PATIENCE: Duration = Duration::from_millis(500);

type Shared = State<Arc<Session>>;

pub(super) fn router(session: Arc<Session>, guard: Guard) -> Router {
    Router::new()
        .route("/state.json", get(state))
        .route("/shown", get(shown))
        .route("/recipe", post(command))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(guard, guard::admit))
        .with_state(session)
}

#[derive(Deserialize)]
struct Known {
    serial: Option<u64>,
}

/// The state, as soon as it is not the one that the page knows.
async fn state(State(session): Shared, Query(known): Query<Known>) -> Response {
    let mut states = session.state.subscribe();
    let patience = if states.borrow().stage.is_some() { STAGE_PATIENCE } else { PATIENCE };
    _ = tokio::time::timeout(patience, states.wait_for(|state| Some(state.serial) != known.serial)).await;
    if known.serial.is_some() {
        session.hear();
    }
    Json(session.state.borrow().clone()).into_response()
}

#[derive(Deserialize)]
struct OnScreen {
    map: String,
}

/// It needs no token, since all that it can do is end a short wait.
async fn shown(State(session): Shared, Query(on_screen): Query<OnScreen>) -> StatusCode {
    session.acknowledge(on_screen.map);
    StatusCode::NO_CONTENT
}

/// Answers once the command has been tried.
async fn command(State(session): Shared, Json(request): Json<Request>) -> Response {
    let (reply, answer) = oneshot::channel();
    // The page may have been closed by then.
    session.order(request, Box::new(move |answer| _ = reply.send(answer)));
    let lost = |_| serde_json::json!({ "refusal": "the edit stopped on a bug in Marchland" });
    Json(answer.await.unwrap_or_else(lost)).into_response()
}

async fn file(State(session): Shared, uri: Uri) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let media_type = [(header::CONTENT_TYPE, page::media_type(path))];
    if let Some(bytes) = page::file(path) {
        return (media_type, bytes).into_response();
    }
    let path = path.to_owned();
    blocking(move || match session.file(&path) {
        Some(Ok(bytes)) => (media_type, bytes).into_response(),
        Some(Err(error)) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such file").into_response(),
    })
    .await
}

async fn blocking(work: impl FnOnce() -> Response + Send + 'static) -> Response {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
