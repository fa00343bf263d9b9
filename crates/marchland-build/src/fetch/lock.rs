//! `RECIPE.lock`: the pins of the addresses that a recipe does not pin itself.

use std::collections::BTreeMap;
use std::path::PathBuf;

use marchland_package::{read_if_there, replace_file};
use marchland_recipe::Result;

use crate::paths::fault_of;

const HEADING: &str = "# The SHA-256 of each address at its first download. Keep this file with the recipe.\n";

pub(super) struct Lock {
    pub path: PathBuf,
    text: String,
    pins: BTreeMap<String, String>,
}

impl Lock {
    pub fn read(path: PathBuf) -> Result<Self> {
        let bytes = read_if_there(&path).map_err(|error| fault_of(&path, error))?;
        let text = String::from_utf8(bytes.unwrap_or_default()).map_err(|error| fault_of(&path, error))?;
        let pins = toml::from_str(&text).map_err(|error| fault_of(&path, error.message()))?;
        Ok(Self { path, text, pins })
    }

    pub fn pin(&self, url: &str) -> Option<&String> {
        self.pins.get(url)
    }

    /// Adds a line at the end, so that whatever the user has written in the file stays.
    pub fn add(&mut self, url: &str, digest: &str) -> Result<()> {
        // Another run may have pinned it meanwhile.
        *self = Self::read(self.path.clone())?;
        if self.pins.contains_key(url) {
            return Ok(());
        }
        let mut text = if self.text.is_empty() { HEADING.to_owned() } else { self.text.clone() };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        text += &format!("{} = \"{digest}\"\n", serde_json::Value::from(url));
        replace_file(&self.path, self.text.as_bytes(), text.as_bytes()).map_err(|error| fault_of(&self.path, error))?;
        self.pins.insert(url.into(), digest.into());
        self.text = text;
        Ok(())
    }
}
