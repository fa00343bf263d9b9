#![doc = include_str!("../README.md")]

/// Each file's name and content.
pub const FILES: &[(&str, &[u8])] = &[
    ("land.zip", include_bytes!("../data/land.zip")),
    ("lakes.zip", include_bytes!("../data/lakes.zip")),
    ("rivers.zip", include_bytes!("../data/rivers.zip")),
    ("glaciers.zip", include_bytes!("../data/glaciers.zip")),
    ("seas.zip", include_bytes!("../data/seas.zip")),
    ("elevation.tif", include_bytes!("../data/elevation.tif")),
    ("depth.tif", include_bytes!("../data/depth.tif")),
    ("climate.tif", include_bytes!("../data/climate.tif")),
    ("cover.tif", include_bytes!("../data/cover.tif")),
    ("farmland.tif", include_bytes!("../data/farmland.tif")),
];
