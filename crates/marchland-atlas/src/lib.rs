#![doc = include_str!("../README.md")]

/// Each file's name and content.
pub const FILES: &[(&str, &[u8])] = &[
    ("states.zip", include_bytes!("../data/states.zip")),
    ("countries.zip", include_bytes!("../data/countries.zip")),
    ("towns.zip", include_bytes!("../data/towns.zip")),
    ("features.zip", include_bytes!("../data/features.zip")),
    ("lands.csv", include_bytes!("../data/lands.csv")),
    ("chronicle.csv", include_bytes!("../data/chronicle.csv")),
];
