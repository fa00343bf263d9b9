//! What is left of a recipe when its mod has taken the edits.

use std::collections::BTreeMap;

use marchland_modding::Plan;
use marchland_recipe::{Error, Recipe, Result};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Item, KeyMut, TableLike, Value};

const BOM: &str = "\u{feff}";
/// The keys of an override that choose its locations.
const SELECTORS: [&str; 3] = ["place", "places", "when"];
/// The keys of the remaining entries that name places.
const REFERENCES: [&str; 5] = ["place", "places", "capital", "holds", "through"];

/// The places and edits go, and of the overrides what the game's files hold now. All else keeps its text.
pub(super) fn of(text: &str, recipe: &Recipe, plan: &Plan) -> Result<String> {
    let plain = text.trim_start_matches(BOM).replace("\r\n", "\n");
    let mut document: DocumentMut = plain.parse().map_err(Error::new)?;
    let untouched = document.to_string();
    let count = |list: Item| list.into_array_of_tables().map_or(0, |entries| entries.len());
    let own: usize = ["places", "edits"].into_iter().filter_map(|list| document.remove(list)).map(count).sum();
    if own < recipe.settings().places.len() + recipe.settings().edits.len() {
        let error = Error::new("some edits are in a recipe that this one extends, where they would be applied twice");
        return Err(error.hint("move them into this recipe, or apply that one"));
    }

    let sets_more = |entry: &mut dyn TableLike| {
        for column in plan.columns {
            entry.remove(column);
        }
        entry.iter().any(|(key, _)| !SELECTORS.contains(&key))
    };
    match document.get_mut("overrides") {
        Some(Item::ArrayOfTables(tables)) => {
            let mut kept = tables.iter_mut().map(|table| sets_more(table)).collect::<Vec<_>>().into_iter();
            tables.retain(|_| kept.next().unwrap_or(true));
        }
        Some(Item::Value(Value::Array(values))) => {
            let keeps = |value: &mut Value| value.as_inline_table_mut().is_none_or(|table| sets_more(table));
            let mut kept = values.iter_mut().map(keeps).collect::<Vec<_>>().into_iter();
            values.retain(|_| kept.next().unwrap_or(true));
        }
        _ => {}
    }
    Rekeying(&plan.new_keys).visit_document_mut(&mut document);

    let (mark, new) = (if text.starts_with(BOM) { BOM } else { "" }, document.to_string());
    Ok(match text.contains("\r\n") {
        _ if new == untouched => text.to_owned(),
        true => format!("{mark}{}", new.replace('\n', "\r\n")),
        false => format!("{mark}{new}"),
    })
}

/// Gives each place that is named the key that it will have in the mod.
struct Rekeying<'a>(&'a BTreeMap<String, String>);

impl Rekeying<'_> {
    fn rekey(&self, value: &mut Value) {
        if let Some(list) = value.as_array_mut() {
            for place in list.iter_mut() {
                self.rekey(place);
            }
        } else if let Some(key) = value.as_str().and_then(|old| self.0.get(old)) {
            let decor = value.decor().clone();
            *value = key.into();
            *value.decor_mut() = decor;
        }
    }
}

impl VisitMut for Rekeying<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut, item: &mut Item) {
        match item.as_value_mut().filter(|_| REFERENCES.contains(&key.get())) {
            Some(value) => self.rekey(value),
            None => visit_mut::visit_table_like_kv_mut(self, key, item),
        }
    }
}
