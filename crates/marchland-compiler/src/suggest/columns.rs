//! Which column holds what, by the names that publishers give them.

use std::collections::BTreeSet;

use marchland_formats::Features;

use super::draft::{RecipeText, quoted};

// The best come first. Case, spaces and punctuation do not count.
const NAMES: &[&str] = &[
    "name5",
    "name4",
    "name3",
    "name2",
    "name1",
    "name",
    "namelatn",
    "nutsname",
    "shapename",
    "adm4en",
    "adm3en",
    "adm2en",
    "adm1en",
    "nameen",
    "town",
    "city",
    "nom",
    "nombre",
    "nome",
    "naam",
    "namn",
    "navn",
    "nazwa",
    "gen",
    "title",
    "label",
    "inkscapelabel",
    "dataname",
    "arialabel",
];
const COUNTRY_CODES: &[&str] = &[
    "adm0a3",
    "gid0",
    "shapegroup",
    "isoa3",
    "iso3",
    "iso3166a3",
    "iso31661alpha3",
    "iso3code",
    "cntrcode",
    "cntrid",
    "countrycode",
    "adm0pcode",
    "isoa2",
    "iso2",
    "iso31661alpha2",
    "iso31661",
    "countryiso",
    "iso",
];
const COUNTRY_NAMES: &[&str] = &["country", "countryname", "admin", "name0", "adm0en", "adm0name", "adm0", "cntrname"];
/// In a file that numbers its levels, the column of each, and then that of the level above.
const PARENTS: [[&str; 2]; 6] = [
    ["name5", "name4"],
    ["name4", "name3"],
    ["name3", "name2"],
    ["name2", "name1"],
    ["adm3en", "adm2en"],
    ["adm2en", "adm1en"],
];
pub(super) const LONGITUDES: &[&str] = &["lon", "longitude", "lng", "long", "londd", "east", "x"];
pub(super) const LATITUDES: &[&str] = &["lat", "latitude", "latdd", "north", "y"];
pub(super) const POPULATIONS: &[&str] = &["population", "pop", "people", "inhabitants", "popmax", "popest"];

pub(super) fn folded(column: &str) -> String {
    column.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The first column with one of some names that is mostly filled.
pub(super) fn find<'a>(features: &'a Features, names: &[&str]) -> Option<&'a str> {
    named(features, names).find(|column| filled(features, column).len() * 2 > features.len())
}

fn named<'a>(features: &'a Features, names: &[&str]) -> impl Iterator<Item = &'a str> {
    let with_name = |name: &&str| features.columns().iter().find(|column| folded(column) == *name);
    names.iter().filter_map(with_name).map(String::as_str)
}

fn filled<'a>(features: &'a Features, column: &str) -> Vec<&'a str> {
    let mut cells = features.texts(column).unwrap_or_default();
    cells.retain(|cell| !cell.trim().is_empty());
    cells
}

/// The different cells of a column.
pub(super) fn distinct<'a>(features: &'a Features, column: &str) -> BTreeSet<&'a str> {
    features.texts(column).unwrap_or_default().into_iter().collect()
}

/// The column of names: one that is called so, or else one of words that mostly differ.
pub(super) fn name(features: &Features) -> Option<&str> {
    let is_word = |cell: &&str| cell.chars().any(char::is_alphabetic);
    let has_words = |column: &&str| filled(features, column).into_iter().filter(is_word).count() * 2 > features.len();
    let has_plain_words = |column: &&str| {
        let words = distinct(features, column).into_iter().filter(is_word);
        words.filter(|cell| !cell.contains(char::is_numeric) && !cell.starts_with('#')).count() * 2 > features.len()
    };
    let others = features.columns().iter().map(String::as_str).filter(has_plain_words);
    named(features, NAMES).find(has_words).or_else(|| others.min_by_key(|column| !folded(column).contains("nam")))
}

/// The columns of the fields of `units`.
pub(super) fn of_units(features: &Features) -> Vec<(&'static str, Option<&str>)> {
    let name = name(features);
    let country_name = find(features, COUNTRY_NAMES);
    let code = find(features, COUNTRY_CODES);
    let parent = PARENTS.iter().find(|[own, _]| name.map(folded).as_deref() == Some(own));
    vec![
        ("name", name),
        ("country", code.or(country_name)),
        ("country_name", country_name.filter(|_| code.is_some())),
        ("region", parent.and_then(|[_, above]| find(features, &[above]))),
    ]
}

/// Writes `fields`, and says which columns it names.
pub(super) fn set_fields(draft: &mut RecipeText, table: &str, fields: &[(&str, Option<&str>)]) {
    let (mut entries, mut phrases) = (Vec::new(), Vec::new());
    for (field, column) in fields.iter().filter_map(|&(field, column)| Some((field, column?))) {
        entries.push(format!("{field} = {}", quoted(column)));
        phrases.push(format!("`{column}` for the {}", field.replace('_', "'s ")));
    }
    if !entries.is_empty() {
        let says = format!("The columns are {}.", phrases.join(", "));
        draft.guess(table, format!("fields = {{ {} }}", entries.join(", ")), says);
    }
}
