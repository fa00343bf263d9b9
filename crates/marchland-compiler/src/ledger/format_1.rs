//! Migrating a ledger of format 1, in which each build wrote every key's row anew.
//!
//! A location's home is its seed, the first of its points. A group's is that of the location nearest its middle. The
//! keys that were live are older than the retired, and so win wherever both lie.

use marchland_package::fold;
use rustc_hash::FxHashMap;

use super::reading::{Row, Table};
use super::{Deed, Deeds, Entry, Home, Ledger, Origin};

pub(super) const COLUMNS: [&str; 10] =
    ["key", "serial", "level", "kind", "status", "parent", "name", "city", "points", "width"];

const LIVE: u32 = 1;
const RETIRED: u32 = 2;

pub(super) fn migrate(table: &Table) -> Result<Ledger, String> {
    let rows = table.rows();
    let mut entries: Vec<Entry> = rows.iter().map(entry).collect::<Result<_, _>>()?;
    let mut numbers = FxHashMap::default();
    for (number, row) in rows.iter().enumerate() {
        if numbers.insert(entries[number].key.as_str(), number).is_some() {
            return Err(row.fault("is there twice"));
        }
    }
    let parent_of = |(row, entry): (&Row, &Entry)| match numbers.get(row.cell("parent")) {
        None if entry.turn == LIVE && !row.cell("parent").is_empty() => {
            Err(row.fault("is in a group that has no row, so the file has been cut short"))
        }
        parent => Ok(parent.copied()),
    };
    let parents: Vec<Option<usize>> = rows.iter().zip(&entries).map(parent_of).collect::<Result<_, _>>()?;
    if entries.is_empty() {
        return Err("the ledger has no keys".into());
    }
    house_groups(&mut entries, &parents);

    let presumed = Deed { is_migrated: true, width: rows[0].whole("width")?, ..Deed::default() };
    let ledger = Ledger::new(entries, Deeds::new(), table.note_columns());
    Ok(Ledger { presumed: Some(presumed), is_untidy: true, ..ledger })
}

fn entry(row: &Row) -> Result<Entry, String> {
    let (name, city) = (row.cell("name"), row.cell("city"));
    let mark = match city {
        "" => fold(name),
        _ if city.starts_with('#') => city.into(),
        _ => fold(city),
    };
    let is_live = !row.cell("status").eq_ignore_ascii_case("retired");
    Ok(Entry {
        origin: Origin::Unknown,
        turn: if is_live { LIVE } else { RETIRED },
        parent: if is_live { row.cell("parent").into() } else { String::new() },
        name: name.into(),
        mark,
        ..row.entry(row.cell("points").split('/').next().unwrap_or_default())?
    })
}

fn house_groups(entries: &mut [Entry], parents: &[Option<usize>]) {
    let mut homes_within: Vec<Vec<Home>> = vec![Vec::new(); entries.len()];
    for (number, location) in entries.iter().enumerate().filter(|(_, entry)| entry.is_location()) {
        let mut groups = Vec::new();
        while let Some(group) = parents[groups.last().map_or(number, |&last| last)].filter(|it| !groups.contains(it)) {
            groups.push(group);
        }
        for group in groups.into_iter().filter(|&group| entries[group].turn >= location.turn) {
            homes_within[group].extend(location.home);
        }
    }
    for (group, homes) in entries.iter_mut().zip(homes_within).filter(|(entry, _)| !entry.is_location()) {
        let middle = [0, 1].map(|axis| homes.iter().map(|home| home.point[axis]).sum::<f64>() / homes.len() as f64);
        let distance = |home: &Home| (home.point[0] - middle[0]).abs() + (home.point[1] - middle[1]).abs();
        group.home = homes.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    }
}
