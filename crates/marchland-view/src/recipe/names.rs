//! The names that the user types, and the keys that are made of them.

use marchland_package::{fold, is_key};

pub(super) fn named(name: &str) -> Result<&str, String> {
    Some(name.trim()).filter(|name| !name.is_empty()).ok_or_else(|| "a name cannot be empty".to_owned())
}

/// A name that makes no key by itself, such as a number, follows the `noun`.
pub(super) fn key_from(name: &str, noun: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = Some(fold(name)).filter(|key| is_key(key)).unwrap_or_else(|| fold(&format!("{noun} {name}")));
    let numbered = (2..).map(|number: u32| format!("{stem}_{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|key| !is_taken(key)).unwrap_or_default()
}
