//! From a preset's name or a path to one merged recipe.

use std::path::PathBuf;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::inherit::{overlay, refuse_misspelt_removals};
use super::tables::{Edit, Override, Place};
use super::texts::{Origin, Texts};
use super::values::OneOrMany;
use super::{Files, Preset, Settings, presets, shipped};
use crate::error::{Error, Result};

/// The version of the recipe format that this crate reads.
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 32 << 20;
/// How many texts one recipe may be merged from.
const MAX_TEXTS: usize = 256;

/// Where a recipe's text is kept.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Home {
    Preset(&'static Preset),
    File(PathBuf),
}

impl Home {
    /// What a user means by `name`, which as a file is at `path`.
    pub fn of(files: &dyn Files, name: &str, path: PathBuf) -> Result<Self> {
        if let Some(preset) = Preset::named(name) {
            Ok(Self::Preset(preset))
        } else if files.identify(&path).is_some() {
            Ok(Self::File(path))
        } else if path.extension().is_some() || name.contains(['/', '\\']) {
            Err(Error::new(format!("there is no recipe file at {}", path.display())))
        } else {
            let names = Preset::ALL.iter().map(|preset| preset.name);
            Err(Error::new(format!("`{name}` is neither a preset nor a file")).suggest(name, names))
        }
    }

    fn add_to(&self, files: &dyn Files, texts: &mut Texts) -> Result<usize> {
        match self {
            Self::Preset(preset) => Ok(texts.add(Origin::Preset(preset.name), preset.text)),
            Self::File(path) => {
                let failed = |cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", path.display()));
                let bytes = files.read(path, MAX_BYTES + 1).map_err(|error| failed(&error))?;
                if bytes.len() as u64 > MAX_BYTES {
                    return Err(failed(&format!("a recipe may have at most {} MiB", MAX_BYTES >> 20)));
                }
                let content =
                    String::from_utf8(bytes).map_err(|_| failed(&"it is not UTF-8").hint("save it as UTF-8"))?;
                Ok(texts.add(Origin::File(path.clone()), &content))
            }
        }
    }

    fn identity(&self, files: &dyn Files) -> Self {
        match self {
            Self::File(path) => Self::File(files.identify(path).unwrap_or_else(|| path.clone())),
            preset => preset.clone(),
        }
    }
}

/// Merges the defaults, what the recipe extends, the recipe and the overrides, in that order.
pub(super) fn load(files: &dyn Files, texts: &mut Texts, home: &Home, overrides: &[String]) -> Result<Settings> {
    let mut order = vec![texts.add(Origin::Defaults, presets::DEFAULTS)];
    let recipe = gather(files, texts, home, &mut Vec::new(), &mut order)?;
    for setting in overrides {
        order.push(texts.add(Origin::CommandLine, &as_toml(setting)?));
        if texts.parse(order[order.len() - 1])?.contains_key("extends") {
            return Err(Error::new("`extends` cannot be given with --set")
                .hint("write it in a recipe; `marchland init` starts one"));
        }
    }
    texts.order.clone_from(&order);
    let mut merged = DeTable::new();
    let mut has_own_water = false;
    let mut not_for_packages = Vec::new();
    for number in order {
        let table = texts.parse(number)?;
        let has = |outer: &str, key: &str| table.get(outer).is_some_and(|inner| inner.get_ref().get(key).is_some());
        has_own_water |= has("cut", "water") && !texts.is_built_in(number);
        // A preset counts its water for its own bounds.
        if let Some(DeValue::Table(cut)) = merged.get_mut("cut").map(Spanned::get_mut)
            && has("grid", "bounds")
            && !has_own_water
        {
            cut.remove("water");
        }
        if !texts.is_built_in(number) {
            refuse_misspelt_removals(&merged, &table)?;
        }
        // The first text is the defaults.
        if !merged.is_empty() {
            not_for_packages.extend(shipped::inapplicable(&table));
        }
        overlay(&mut merged, table);
    }
    refuse_unreadable_entries(&merged)?;
    let has_method = fill_in_method(&mut merged);
    let settings = read(Spanned::new(texts.start_of(recipe), merged))?;
    if !has_method {
        let error = Error::new("the recipe does not say how to cut the map").at(texts.start_of(recipe));
        return Err(
            error.hint("start from a preset with `extends = \"world\"` above the first table, or set `cut.method`")
        );
    }
    shipped::check(&settings, &not_for_packages)?;
    Ok(settings)
}

/// Says whether a recipe has a method. One that has none is given any, so that the cause can be found, such as a
/// misspelt `extends`.
fn fill_in_method(recipe: &mut DeTable) -> bool {
    match recipe.get_mut("cut").map(Spanned::get_mut) {
        Some(DeValue::Table(cut)) if !cut.contains_key("method") => {
            cut.insert(Spanned::new(0..0, "method".into()), Spanned::new(0..0, DeValue::String("grow".into())));
            false
        }
        _ => true,
    }
}

/// Reads each entry of hand work by itself, so that one run tells of all that cannot be read.
fn refuse_unreadable_entries(recipe: &DeTable) -> Result<()> {
    fn faults<'a, T: Deserialize<'a>>(list: Option<&Spanned<DeValue<'a>>>) -> Vec<Error> {
        let entries = list.and_then(|list| list.get_ref().as_array()).into_iter().flatten();
        let tables = entries.filter_map(|entry| Some(Spanned::new(entry.span(), entry.get_ref().as_table()?.clone())));
        tables.filter_map(|table| read::<T>(table.clone()).err().map(|error| error.at(table.span()))).collect()
    }
    let places = faults::<Place>(recipe.get("places"));
    Error::all([places, faults::<Edit>(recipe.get("edits")), faults::<Override>(recipe.get("overrides"))].concat())
}

/// Lists the texts that a recipe extends and then its own, whose number it returns.
fn gather(
    files: &dyn Files,
    texts: &mut Texts,
    home: &Home,
    chain: &mut Vec<Home>,
    order: &mut Vec<usize>,
) -> Result<usize> {
    #[derive(Deserialize)]
    struct Head {
        format: Option<Spanned<u32>>,
        #[serde(default)]
        extends: OneOrMany,
    }
    if chain.contains(&home.identity(files)) {
        return Err(Error::new("these recipes extend each other in a cycle"));
    }
    let number = home.add_to(files, texts)?;
    if number > MAX_TEXTS {
        return Err(Error::new(format!("a recipe may extend at most {MAX_TEXTS} others in all")));
    }
    let table = texts.parse(number)?;
    let span = table.get("extends").map_or(texts.start_of(number), Spanned::span);
    let head: Head = read(Spanned::new(texts.start_of(number), table))?;
    match head.format {
        None => {
            return Err(Error::new("the recipe does not say its format")
                .at(texts.start_of(number))
                .hint("start it with `format = 1`"));
        }
        Some(format) if *format.get_ref() != FORMAT => {
            return Err(
                Error::new(format!("this version of Marchland reads recipes of format {FORMAT}")).at(format.span())
            );
        }
        Some(_) => {}
    }
    chain.push(home.identity(files));
    for name in head.extends.iter() {
        let parent = Home::of(files, name, texts.resolve(&Spanned::new(span.clone(), name.clone())));
        parent
            .and_then(|parent| gather(files, texts, &parent, chain, order))
            .map_err(|error| error.at(span.clone()))?;
    }
    chain.pop();
    order.push(number);
    Ok(number)
}

/// `KEY=VALUE` as a line of TOML, with a bare word quoted.
fn as_toml(setting: &str) -> Result<String> {
    let Some((key, value)) = setting.split_once('=') else {
        return Err(Error::new(format!("--set {setting} has no value")).hint("write KEY=VALUE, as in grid.width=4096"));
    };
    let (key, value) = (key.trim(), value.trim());
    let is_toml = DeValue::parse(value).is_ok() || value.starts_with(['[', '{', '"', '\'']);
    Ok(if is_toml { format!("{key} = {value}") } else { format!("{key} = {}", serde_json::Value::from(value)) })
}

fn read<'a, T: Deserialize<'a>>(table: Spanned<DeTable<'a>>) -> Result<T> {
    let located = |error: toml::de::Error| error.span().into_iter().fold(in_plain_words(error.message()), Error::at);
    T::deserialize(Deserializer::from(table)).map_err(located)
}

/// One of Serde's messages, in the terms of a recipe.
pub fn in_plain_words(message: &str) -> Error {
    // Serde quotes the word that it met and then those that it knows, each in backticks.
    let words: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match (message.split(" `").next(), words.split_first()) {
        (Some("unknown field"), Some((&"remove", _))) => {
            Error::new("no entry with this key is inherited, so there is none to remove").hint("check its spelling")
        }
        (Some("unknown field"), Some((key, keys))) => {
            Error::new(format!("unknown key `{key}`")).suggest(key, keys.iter().copied())
        }
        (Some("unknown variant"), Some((word, words))) => {
            Error::new(format!("`{word}` is not a choice here")).suggest(word, words.iter().copied())
        }
        (Some("missing field"), Some((key, _))) => Error::new(format!("the key `{key}` is missing")),
        _ => Error::new(wrong_type(message)),
    }
}

fn wrong_type(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    let expected = match expected {
        "u8" | "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number",
        "f64" => "a number",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        table if table == "a map" || table.starts_with("struct ") => "a table",
        other => other,
    };
    let found = found.split_once(": ").map_or(found, |(_, found)| found).replace("sequence", "a list");
    format!("expected {expected}, found {}", if found == "map" { "a table" } else { &found })
}
