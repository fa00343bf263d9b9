//! What can be found wrong with a game's start before any map is made.

use std::collections::BTreeSet;

use marchland_tables::{Method, is_key};

use toml::Spanned;

use super::{Settings, refuse_repeats};
use crate::tables::{FactionEntry, Scope};
use crate::{Error, Result};

/// Words that do something elsewhere, and as a faction's columns would do nothing.
const NO_COLUMNS: [(&str, &str); 3] = [
    (
        "remove",
        "no such entry is inherited; to take its land, write an override with `when = { faction = \"KEY\" }, faction = \"\"`",
    ),
    ("country", "did you mean `countries`?"),
    ("units", "a faction's land is listed in `holds` and `countries`"),
];

impl Settings {
    /// Whether the recipe says who holds land, beyond what its sources and its overrides of `owner` do.
    pub fn has_realms(&self) -> bool {
        let sets_faction = self.overrides.iter().map(Spanned::get_ref).any(|entry| {
            entry.get("faction").is_some() || entry.when.as_ref().is_some_and(|when| when.asks_for_factions(|_| false))
        });
        let has_own = !self.factions.is_empty() || *self.starts.get_ref().players > 0 || *self.realms.count > 0;
        has_own || sets_faction || !self.realms.from_sources
    }

    pub(super) fn check_scenario(&self) -> Result<()> {
        refuse_repeats(self.factions.iter().map(|entry| (&entry.get_ref().key, entry.span())))?;
        refuse_repeats(self.roads.iter().map(|entry| (&entry.get_ref().key, entry.span())))?;
        self.check_factions()?;
        if let Some(road) = self.roads.iter().find(|road| road.get_ref().through.len() < 2) {
            return Err(Error::new("a road goes `through` two places or more").at(road.span()));
        }
        self.check_scopes()
    }

    fn check_factions(&self) -> Result<()> {
        let mut names = BTreeSet::new();
        for entry in &self.factions {
            let FactionEntry { name, columns, .. } = entry.get_ref();
            if let Some(name) = name.as_ref().filter(|name| !names.insert(*name)) {
                let error = Error::new(format!("two factions are named `{name}`")).at(entry.span());
                return Err(error.hint("a location's `owner` is its faction's name, so each needs its own"));
            }
            for (column, value) in columns {
                let name = column.get_ref();
                if let Some((_, hint)) = NO_COLUMNS.iter().find(|(word, _)| word == name) {
                    return Err(Error::new(format!("`{name}` cannot apply to this faction"))
                        .at(column.span())
                        .hint(*hint));
                }
                let is_meant = |known: &&str| {
                    known.len() > 4 && strsim::damerau_levenshtein(known, &name.to_lowercase()) <= 1
                        || known.strip_suffix("_km") == Some(name)
                };
                if !is_key(name) || FactionEntry::KEYS.iter().any(is_meant) {
                    let error = Error::new(format!("`{name}` is not a key of a faction, and cannot name a new column"));
                    return Err(error.at(column.span()).suggest(name, FactionEntry::KEYS));
                }
                if value.get_ref().is_array() || value.get_ref().is_object() {
                    let error = Error::new("a column holds a text, a number, true or false").at(column.span());
                    return Err(error.hint("a faction's land is listed in `holds` and `countries`"));
                }
            }
        }
        Ok(())
    }

    fn check_scopes(&self) -> Result<()> {
        let method = self.cut.get_ref().method;
        check_area(self.play.scope())?;
        for entry in &self.quotas {
            let quota = entry.get_ref();
            let refusal = |message: &str| Err(Error::new(message).at(entry.span()));
            if method == Method::Painted {
                return refusal("a painted map has the locations that were painted, so no quota can apply");
            } else if quota.count.is_some() == quota.weight.is_some() {
                return refusal("a quota needs either a `count` or a `weight`");
            } else if quota.scope().is_everything() {
                return refusal("a quota needs `countries`, `units`, `bounds` or an `area`");
            }
            check_area(quota.scope())?;
        }
        let mut counted = 0;
        for entry in &self.quotas {
            counted += entry.get_ref().count.map_or(0, |count| *count);
            let land = self.cut.get_ref().land();
            if counted > land {
                let error = Error::new(format!("the quotas count {counted} locations, and `cut.land` only {land}"));
                return Err(error.at(entry.span()).hint("a quota is a part of `cut.land`, so raise that"));
            }
        }
        for entry in &self.territories {
            let refusal = |message: &str| Error::new(message).at(entry.span());
            if method != Method::Merge {
                let error = refusal("territories are made of units, which only the method `merge` joins");
                return Err(error.hint("on this map, use an edit with `join`"));
            } else if entry.get_ref().scope().is_everything() {
                return Err(refusal("a territory needs `countries`, `units`, `bounds` or an `area`"));
            }
            check_area(entry.get_ref().scope())?;
        }
        Ok(())
    }
}

fn check_area(scope: Scope) -> Result<()> {
    match scope.area {
        Some(area) if area.get_ref().len() < 3 => {
            Err(Error::new("an `area` needs three points or more").at(area.span()))
        }
        _ => Ok(()),
    }
}
