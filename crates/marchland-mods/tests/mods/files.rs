//! Reading a mod's files, with none of the crate's own readers.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use image::RgbImage;
use jomini::text::{ObjectReader, ValueReader};
use jomini::{TextTape, Utf8Encoding};
use marchland_mods::{Game, check};

use crate::isles::Mod;

/// Every file below a folder, by its path within it.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(contents(&entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

impl Mod {
    pub fn text(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap().trim_start_matches('\u{feff}').to_owned()
    }

    pub fn rows(&self, file: &str) -> Vec<Vec<String>> {
        self.text(file).lines().map(|line| line.split(';').map(str::to_owned).collect()).collect()
    }

    pub fn image(&self, file: &str) -> RgbImage {
        image::open(self.folder.join(file)).unwrap().into_rgb8()
    }

    /// Each plain value in the scripts whose paths start with `start`, after the keys that lead to it: `a.b.c`.
    pub fn script(&self, start: &str) -> Vec<(String, String)> {
        let mut values = Vec::new();
        for path in contents(&self.folder).keys().filter(|path| path.starts_with(start)) {
            let text = self.text(path);
            let tape = TextTape::from_slice(text.as_bytes()).unwrap_or_else(|error| panic!("{path}: {error}"));
            flatten_object(&tape.utf8_reader(), "", &mut values);
        }
        values
    }

    /// The values in some scripts whose keys end in some way.
    pub fn values(&self, start: &str, ending: &str) -> Vec<String> {
        self.script(start).into_iter().filter(|(keys, _)| keys.ends_with(ending)).map(|(_, value)| value).collect()
    }

    pub fn assert_sound(&self) {
        assert_eq!(check(&self.folder, self.game).unwrap(), [], "{}", self.game);
    }

    pub fn provinces_file(&self) -> &'static str {
        match self.game {
            Game::Hoi4 => "map/provinces.bmp",
            Game::Eu5 => "in_game/map_data/locations.png",
            _ => "map_data/provinces.png",
        }
    }

    /// What the game's own table calls each colour.
    pub fn table(&self) -> BTreeMap<[u8; 3], String> {
        let hex = |digits: &str| [0, 2, 4].map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap());
        let numbered = |file| {
            let entry = |row: Vec<String>| ([1, 2, 3].map(|at| row[at].parse().unwrap()), row[0].clone());
            self.rows(file).into_iter().skip(1).map(entry).collect()
        };
        match self.game {
            Game::Hoi4 => numbered("map/definition.csv"),
            Game::Ck3 => numbered("map_data/definition.csv"),
            Game::Vic3 => {
                self.script("map_data/province_terrains").into_iter().map(|(id, _)| (hex(&id[1..]), id)).collect()
            }
            _ => self.script("in_game/map_data/named").into_iter().map(|(key, colour)| (hex(&colour), key)).collect(),
        }
    }

    /// What the game calls the province at a pixel.
    pub fn province_at(&self, x: u32, y: u32) -> String {
        self.table()[&self.image(self.provinces_file())[(x, y)].0].clone()
    }
}

fn flatten_object(object: &ObjectReader<Utf8Encoding>, keys: &str, values: &mut Vec<(String, String)>) {
    for (key, _, value) in object.fields() {
        flatten(&value, format!("{keys}.{}", key.read_str()).trim_start_matches('.'), values);
    }
}

fn flatten(value: &ValueReader<Utf8Encoding>, keys: &str, values: &mut Vec<(String, String)>) {
    use jomini::TextToken::{Array, Header, Object};
    match value.token() {
        Object { .. } => flatten_object(&value.read_object().unwrap(), keys, values),
        Array { .. } => value.read_array().unwrap().values().for_each(|item| flatten(&item, keys, values)),
        Header(_) => value.read_array().unwrap().values().skip(1).for_each(|item| flatten(&item, keys, values)),
        _ => values.push((keys.to_owned(), value.read_string().unwrap())),
    }
}
