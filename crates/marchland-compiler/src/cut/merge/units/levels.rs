//! Refusing a file that has several levels of units, such as provinces and the countries that they make up.

use std::collections::{BTreeMap, BTreeSet};

use marchland_recipe::{Error, Result};

use super::list::{UnitList, first_few};
use super::overlaps::Overlaps;
use crate::sources::UnitTable;

/// A longer list is no advice.
const MOST_VALUES: usize = 40;
/// A column still tells the levels if it loses one in this many of the lowest units, such as countries with no provinces.
const LOSS_ONE_IN: usize = 10;

pub(super) fn refuse(overlaps: &Overlaps, list: &UnitList) -> Result<()> {
    let members_of = |unit: u32| overlaps.members(overlaps.keepers[unit as usize], list);
    let mut higher: Vec<u32> =
        list.numbers().filter(|&unit| !list.is_embedded(unit) && members_of(unit).is_some()).collect();
    let Some(&first) = higher.first() else { return Ok(()) };
    higher.retain(|&unit| list.layer(unit) == list.layer(first));

    let table = list.table(first);
    let file = table.path.as_ref().map_or(String::new(), |path| format!(" ({path})"));
    let members = first_few(members_of(first).into_iter().flatten().map(|member| list.label(member)));
    let message = format!(
        "the source `{}`{file} has several levels of units, which overlap: others cover {} of its {}; {} holds {members}",
        table.name,
        higher.len(),
        table.units,
        list.label(first),
    );
    let skips = table.features.columns().iter().filter_map(|column| Skip::by(column, &higher, overlaps, list));
    let hint = match skips.min_by_key(|skip| (skip.lost.len(), !skip.is_named_for_levels(), skip.values.len())) {
        Some(skip) => skip.advice(table, list),
        None => format!(
            "no column tells the levels apart, so `skip` cannot; save the file again without the larger units, such as {}",
            first_few(higher.iter().map(|&unit| list.label(unit)))
        ),
    };
    Err(Error::new(message).at_source(&table.name).hint(hint))
}

/// The values of one column that leave out every unit of the higher levels.
struct Skip<'a> {
    column: &'a str,
    values: BTreeSet<&'a str>,
    /// The units that go too, though no other covers their land.
    lost: Vec<u32>,
}

impl<'a> Skip<'a> {
    fn by(column: &'a str, higher: &[u32], overlaps: &Overlaps, list: &UnitList<'a>) -> Option<Self> {
        let texts = list.table(higher[0]).features.texts(column).ok()?;
        let text = |unit: u32| texts[list.unit(unit).row];
        let values: BTreeSet<&str> = higher.iter().map(|&unit| text(unit)).collect();
        if values.len() > MOST_VALUES {
            return None;
        }
        let own = || list.numbers().filter(|&unit| list.layer(unit) == list.layer(higher[0]));
        // A unit that is the same at every level is kept if one of its twins is.
        let kept: BTreeSet<u32> =
            own().filter(|&unit| !values.contains(text(unit))).map(|unit| overlaps.keepers[unit as usize]).collect();
        let lowest: Vec<u32> = own().filter(|&unit| overlaps.is_distinct(unit) && !overlaps.is_covered(unit)).collect();
        let lost: Vec<u32> = lowest.iter().copied().filter(|unit| !kept.contains(unit)).collect();
        (lost.len() * LOSS_ONE_IN <= lowest.len()).then_some(Self { column, values, lost })
    }

    /// Another column may tell the levels apart too, but only by chance.
    fn is_named_for_levels(&self) -> bool {
        let column = self.column.to_lowercase();
        column.contains("lev") || column.contains("lvl")
    }

    fn advice(&self, table: &UnitTable, list: &UnitList) -> String {
        let mut skip: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::from([(self.column, self.values.clone())]);
        for (column, values) in &table.skip {
            skip.entry(column).or_default().extend(values.iter().map(String::as_str));
        }
        // A string of JSON is one of TOML too.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let mut entries = Vec::new();
        for (column, values) in skip {
            let is_bare = column.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
            let key = if is_bare && !column.is_empty() { column.to_owned() } else { quoted(column) };
            entries.push(format!("{key} = [{}]", values.into_iter().map(quoted).collect::<Vec<_>>().join(", ")));
        }
        let advice = format!("to keep the lowest level, give the source `skip = {{ {} }}`", entries.join(", "));
        if self.lost.is_empty() {
            return advice;
        }
        let first = first_few(self.lost.iter().map(|&unit| list.label(unit)));
        format!("{advice}; that also leaves out {} with nothing inside, first {first}", self.lost.len())
    }
}
