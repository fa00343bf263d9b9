//! Which of a source's features are read: `skip`, `keep`, and the years in which a state stood.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use marchland_formats::Filter;
use marchland_recipe::tables::{Role, Source};

/// A column of `skip` and a pattern that some feature fits, or a column of `keep` that some feature has.
type Match = (String, Option<String>);

#[derive(Debug, Clone, Default)]
pub(super) struct Matches(Arc<Mutex<BTreeSet<Match>>>);

impl Matches {
    fn note(&self, column: &str, pattern: Option<&String>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert((column.into(), pattern.cloned()));
    }

    /// What each of the source's entries that has matched nothing fails to find.
    pub fn misses(&self, source: &Source) -> Vec<String> {
        let matches = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let has = |column: &String, pattern: Option<&String>| matches.contains(&(column.clone(), pattern.cloned()));
        let mut misses = Vec::new();
        for (column, patterns) in &source.skip {
            for pattern in patterns.iter().filter(|pattern| !has(column, Some(pattern))) {
                misses.push(format!("`skip` leaves out nothing, since no `{column}` is `{pattern}`"));
            }
        }
        for column in source.keep.keys().filter(|column| !has(column, None)) {
            misses.push(format!("`keep` leaves out nothing, since there is no column `{column}` of numbers"));
        }
        misses
    }
}

/// Leaves out what `skip` and `keep` say, and states of other times, before their shapes are decoded.
pub(super) fn filter(source: &Source, role: Role, years: &[i32], matches: Matches) -> Option<Filter> {
    let is_dated = matches!(role, Role::Polities | Role::Districts);
    if !is_dated && source.skip.is_empty() && source.keep.is_empty() {
        return None;
    }
    let [from, to] = ["from", "to"].map(|field| source.fields.get(field).cloned().unwrap_or(field.into()));
    let (skip, keep, years) = (source.skip.clone(), source.keep.clone(), years.to_vec());
    Some(Filter::new(move |row| {
        let mut is_read = true;
        for (column, patterns) in &skip {
            for pattern in patterns.iter().filter(|pattern| fits(row.text(column), pattern)) {
                matches.note(column, Some(pattern));
                is_read = false;
            }
        }
        for (column, limits) in &keep {
            let Some(number) = row.number(column) else { continue };
            matches.note(column, None);
            is_read &= limits.contain(number);
        }
        let stands_in = |&year: &i32| {
            row.number(&from).is_none_or(|from| from <= year.into())
                && row.number(&to).is_none_or(|to| to >= year.into())
        };
        is_read && (!is_dated || years.iter().any(stands_in))
    }))
}

/// A final `*` stands for any ending.
fn fits(text: &str, pattern: &str) -> bool {
    pattern.strip_suffix('*').map_or(text == pattern, |start| text.starts_with(start))
}
