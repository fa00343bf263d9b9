//! The names that a mod's localisation gives.

use marchland_geo::parallel;
use marchland_paradox::localisation;
use rustc_hash::FxHashMap;

use crate::folder::Folder;

/// How often a `$key$` may lead to another.
const DEEPEST: u8 = 4;
/// In bytes. A longer text is not a name, and is not worked out to its end.
const LONGEST: usize = 200;
const LONGEST_IN_A_PATH: usize = 60;

/// The texts of one language: English, unless the mod has none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    pub language: String,
    texts: FxHashMap<String, String>,
}

/// The language of a file of localisation, such as `english`.
pub(crate) fn language_of(path: &str) -> Option<String> {
    Some(path.to_lowercase().strip_suffix(".yml")?.rsplit_once("l_")?.1.to_owned())
}

impl Names {
    pub fn read(folder: &Folder) -> Self {
        let languages = || folder.files("", ".yml").filter_map(language_of);
        let language = languages().min_by_key(|language| language != "english").unwrap_or_else(|| "english".into());
        let is_wanted = |path: &&str| language_of(path).as_ref() == Some(&language);
        let mut paths: Vec<&str> = folder.files("", ".yml").filter(is_wanted).collect();
        paths.sort_by_key(|path| path.to_lowercase().contains("/replace/"));
        let entries = |path: &&str| {
            let (bytes, spot) = (folder.text(path), folder.spot(path));
            localisation::read(&bytes, &spot).map(|entry| (entry.key, entry.text)).collect::<Vec<_>>()
        };
        let texts = parallel::each(&paths, entries).into_iter().flatten().collect();
        Self { language, texts }
    }

    pub fn has(&self, key: &str) -> bool {
        self.texts.contains_key(key)
    }

    /// A key's text as a player sees it.
    pub fn get(&self, key: &str) -> Option<String> {
        let mut text = String::new();
        self.expand(self.texts.get(key)?, DEEPEST, &mut text);
        Some(without_styles(&text)).filter(|name| !name.is_empty())
    }

    /// The same, or else the key in words: `b_north_end` is "North End".
    pub fn or_key(&self, key: &str) -> String {
        self.get(key).unwrap_or_else(|| in_words(key))
    }

    fn expand(&self, text: &str, depth: u8, result: &mut String) {
        for (index, piece) in text.split('$').enumerate().take(LONGEST) {
            match self.texts.get(piece).filter(|_| index % 2 == 1 && depth > 0) {
                _ if result.len() > LONGEST => return,
                Some(text) => self.expand(text, depth - 1, result),
                None if piece.is_empty() && index % 2 == 0 => {}
                None => result.push_str(if piece.is_empty() { " " } else { piece }),
            }
        }
    }
}

/// Takes off the older games' `§Y…§!` and the later ones' `#bold …#!`.
fn without_styles(text: &str) -> String {
    let text = text.replace("\\n", " ").replace("\\\"", "\"").replace("#!", "");
    let (mut letters, mut plain) = (text.chars(), String::new());
    while let Some(letter) = letters.next() {
        match letter {
            '§' => _ = letters.next(),
            '#' => _ = letters.find(|letter| *letter == ' '),
            _ => plain.extend((!letter.is_control()).then_some(letter)),
        }
    }
    plain.trim().to_owned()
}

pub(crate) fn in_words(key: &str) -> String {
    let is_tier = |(tier, _): &(&str, &str)| tier.len() == 1 || *tier == "STATE";
    let words = key.split_once('_').filter(is_tier).map_or(key, |(_, rest)| rest);
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters.flat_map(char::to_lowercase)).collect()
    };
    words.split('_').filter(|word| !word.is_empty()).map(capitalised).collect::<Vec<String>>().join(" ")
}

/// A name as a part of a file's: in plain letters, and short enough for Windows.
pub(crate) fn file_words(name: &str) -> String {
    marchland_package::fold(name).chars().take(LONGEST_IN_A_PATH).collect()
}

/// `stem`, or else the first of `stem_2`, `stem_3` and so on that is free.
pub(crate) fn first_free(stem: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u32| format!("{stem}_{number}"));
    [stem.to_owned()].into_iter().chain(numbered).find(|key| is_free(key)).unwrap_or_default()
}
