//! The page's own files, which are embedded in the program.

use include_dir::{Dir, File, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// One file, by its address below the page's.
pub(crate) fn file(path: &str) -> Option<&'static [u8]> {
    PAGE.get_file(path).map(File::contents)
}

/// Every file, with its address.
pub(crate) fn files() -> Vec<(String, &'static [u8])> {
    let (mut folders, mut files) = (vec![&PAGE], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents())));
    }
    files
}

/// The media type of a file of the page or of a scene.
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
