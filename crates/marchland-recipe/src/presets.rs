//! The recipes that are built into the program.

/// The value of every key that a recipe leaves out.
pub(super) const DEFAULTS: &str = include_str!("../presets/defaults.toml");

/// An ordinary recipe, embedded in the program.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// What to call it on the command line or in `extends`.
    pub name: &'static str,
    /// Its TOML.
    pub text: &'static str,
}

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../presets/", $name, ".toml")) }),*]
    };
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = presets![
        "world",
        "regions-400",
        "world-1337",
        "world-1836",
        "europe-1444",
        "invented",
        "classic-42",
        "detail",
        "earth",
        "history",
        "old-names",
        "resources",
        "for-ck3",
        "for-eu5",
        "for-hoi4",
        "for-triplea",
        "for-vic3"
    ];

    /// The preset with a name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|preset| preset.name == name)
    }

    /// What it builds, in a line: the comment that its text starts with.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or("").trim_start_matches("# ")
    }
}
