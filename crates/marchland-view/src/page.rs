//! The page's own files, which are embedded in the program.

use include_dir::{Dir, include_dir};

const INDEX: (&str, &[u8]) = ("index.html", include_bytes!("../page/index.html"));
/// The folder `studio` beside it is no part of the program.
static VIEWER: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/viewer");

/// One file, by its address below the page's.
#[cfg(feature = "server")]
pub(crate) fn file(path: &str) -> Option<&'static [u8]> {
    match path.strip_prefix("viewer/") {
        Some(path) => VIEWER.get_file(path).map(|file| file.contents()),
        None => (path == INDEX.0).then_some(INDEX.1),
    }
}

/// Every file, with its address.
pub(crate) fn files() -> Vec<(String, &'static [u8])> {
    let (mut folders, mut files) = (vec![&VIEWER], vec![(INDEX.0.to_owned(), INDEX.1)]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (format!("viewer/{}", file.path().display()), file.contents())));
    }
    files
}

/// The media type of a file of the page or of a scene.
#[cfg(feature = "server")]
pub(crate) fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("glsl" | "txt") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
