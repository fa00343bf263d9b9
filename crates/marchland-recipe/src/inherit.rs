//! How a later recipe is laid over an earlier one.

use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use crate::error::{Error, Result};

/// Tables merge key by key, lists of entries add up, and anything else is replaced.
pub(super) fn overlay<'a>(base: &mut DeTable<'a>, mut top: DeTable<'a>) {
    top.remove("extends");
    if let (Some(DeValue::Table(old)), Some(DeValue::Table(new))) = (value(base, "sources"), value(&mut top, "sources"))
    {
        forget_replaced_files(old, new);
    }
    merge_tables(base, top);
    if let Some(DeValue::Table(sources)) = value(base, "sources") {
        *sources = std::mem::take(sources)
            .into_iter()
            .filter(|(_, source)| source.get_ref().as_bool() != Some(false))
            .collect();
    }
}

/// `sources.citys = false` would leave the cities in.
pub(super) fn refuse_misspelt_removals(base: &DeTable, top: &DeTable) -> Result<()> {
    let [inherited, own] = [base.get("sources"), top.get("sources")].map(|table| table?.get_ref().as_table());
    let Some((inherited, own)) = inherited.zip(own) else { return Ok(()) };
    for (name, _) in own.iter().filter(|(_, source)| source.get_ref().as_bool() == Some(false)) {
        let is_like = |other: &str| (1..=2).contains(&strsim::damerau_levenshtein(name.get_ref(), other));
        let meant = inherited.keys().find(|other| is_like(other.get_ref()));
        if let Some(meant) = meant.filter(|_| !inherited.contains_key(name.get_ref().as_ref())) {
            let error = Error::new(format!("no source `{name}` is inherited, so there is none to remove"));
            return Err(error.at(name.span()).hint(format!("did you mean `{meant}`?")));
        }
    }
    Ok(())
}

fn value<'t, 'a>(table: &'t mut DeTable<'a>, key: &str) -> Option<&'t mut DeValue<'a>> {
    table.get_mut(key).map(Spanned::get_mut)
}

/// A source that is given a new file loses the old one's address and pin.
fn forget_replaced_files(old: &mut DeTable, new: &DeTable) {
    for (name, source) in new {
        let has_file = ["path", "url"].iter().any(|key| source.get_ref().get(*key).is_some());
        if let Some(DeValue::Table(inherited)) = value(old, name.get_ref()).filter(|_| has_file) {
            for key in ["path", "url", "sha256", "bytes"] {
                inherited.remove(key);
            }
        }
    }
}

fn merge_tables<'a>(base: &mut DeTable<'a>, top: DeTable<'a>) {
    for (key, new) in top {
        let span = new.span();
        let merged = match (base.remove(key.get_ref().as_ref()).map(Spanned::into_inner), new.into_inner()) {
            (Some(DeValue::Table(mut old)), DeValue::Table(new)) => {
                merge_tables(&mut old, new);
                DeValue::Table(old)
            }
            (Some(DeValue::Array(old)), DeValue::Array(new))
                if new.first().is_some_and(|first| first.get_ref().is_table()) =>
            {
                DeValue::Array(merge_entries(old, new))
            }
            (_, new) => new,
        };
        base.insert(key, Spanned::new(span, merged));
    }
}

/// An entry replaces the inherited one with its key, or with `remove = true` takes it away.
fn merge_entries<'a>(old: DeArray<'a>, new: DeArray<'a>) -> DeArray<'a> {
    let key = |entry: &Spanned<DeValue>| Some(entry.get_ref().get("key")?.get_ref().as_str()?.to_owned());
    let mut inherited: std::collections::BTreeMap<_, _> =
        old.iter().enumerate().filter_map(|(i, entry)| Some((key(entry)?, i))).collect();
    let mut entries: Vec<_> = old.into_iter().map(Some).collect();
    for entry in new {
        let is_removal = entry.get_ref().get("remove").and_then(|flag| flag.get_ref().as_bool()) == Some(true);
        match key(&entry).and_then(|key| inherited.remove(&key)) {
            Some(index) => entries[index] = (!is_removal).then_some(entry),
            None => entries.push(Some(entry)),
        }
    }
    entries.into_iter().flatten().collect()
}
