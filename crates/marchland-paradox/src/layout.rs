//! Telling which game a mod is for, by the files that it has.

/// The way in which one game lays out its map's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Crusader Kings III.
    Ck3,
    /// Europa Universalis IV.
    Eu4,
    /// Europa Universalis V.
    Eu5,
    /// Hearts of Iron IV.
    Hoi4,
    /// TripleA, which is not Paradox's, but has a folder `map` too.
    TripleA,
    /// Victoria 3.
    Vic3,
}

/// Europa Universalis IV has the same bitmaps as Hearts of Iron, so only such files tell the two apart.
const OF_EU4: [&str; 6] = [
    "map/area.txt",
    "map/region.txt",
    "map/superregion.txt",
    "map/climate.txt",
    "history/provinces",
    "common/tradenodes",
];

impl Layout {
    /// That of a mod, if it has a map. `exists` says whether it has a file or a folder.
    pub fn of(exists: &dyn Fn(&str) -> bool) -> Option<Self> {
        let has = |paths: &[&str]| paths.iter().any(|path| exists(path));
        if exists("in_game/map_data") {
            Some(Self::Eu5)
        } else if has(&["map_data/state_regions", "map_data/province_terrains.txt"]) {
            Some(Self::Vic3)
        } else if exists("map_data") {
            // Either game's mod may have the launcher's folder `.metadata`, but Victoria's must.
            let is_ck3 = has(&["map_data/definition.csv", "common/landed_titles"]) || !exists(".metadata");
            Some(if is_ck3 { Self::Ck3 } else { Self::Vic3 })
        } else if has(&["map.yml", "map/polygons.txt", "polygons.txt"]) {
            Some(Self::TripleA)
        } else if exists("map") && has(&OF_EU4) && !exists("history/states") {
            Some(Self::Eu4)
        } else {
            has(&["map/provinces.bmp", "map/definition.csv", "map/strategicregions"]).then_some(Self::Hoi4)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_file_that_only_one_game_has_outweighs_one_that_two_may_have() {
        for (files, layout) in [
            ("map_data/provinces.png .metadata/metadata.json", Some(Layout::Vic3)),
            ("map_data/provinces.png .metadata/metadata.json common/landed_titles/a.txt", Some(Layout::Ck3)),
            ("map/provinces.bmp map/region.txt", Some(Layout::Eu4)),
            ("map/provinces.bmp map/region.txt history/states/1.txt", Some(Layout::Hoi4)),
            ("history/provinces/1.txt descriptor.mod", None),
        ] {
            let exists = |path: &str| files.split(' ').any(|file| Path::new(file).starts_with(path));
            assert_eq!(Layout::of(&exists), layout, "{files}");
        }
    }
}
