//! The edits that move a location to another group.

use marchland_package::Map;
use marchland_recipe::tables::Edit;
use marchland_recipe::{Error, Result, Spanned};
use rustc_hash::FxHashSet;

use crate::cut::Board;
use crate::record::locate;

/// A group that is left empty goes.
pub(crate) fn regroup(map: &mut Map, board: &Board, edits: &[Spanned<Edit>]) -> Result<()> {
    let mut has_moved = false;
    for entry in edits {
        let Edit::Move(place, wanted) = entry.get_ref() else { continue };
        let index = locate(place, map, board)?.index();
        let lowest = || map.groups.iter().filter(|group| Some(&group.level) == map.manifest.levels.first());
        let by_key = lowest().find(|group| group.key == *wanted.get_ref());
        let Some(group) = by_key.or_else(|| lowest().find(|group| group.name == *wanted.get_ref())) else {
            let error = Error::new(format!("no group of the lowest level has the key or name `{wanted}`"));
            return Err(error.at(wanted.span()).suggest(wanted.get_ref(), lowest().map(|group| group.key.as_str())));
        };
        let kind = map.locations[index].kind;
        if group.kind != kind {
            return Err(Error::new(format!("`{place}` is {kind}, and `{wanted}` is {}", group.kind)).at(entry.span()));
        }
        map.locations[index].parent = group.key.clone();
        has_moved = true;
    }
    if has_moved {
        drop_empty_groups(map);
    }
    Ok(())
}

fn drop_empty_groups(map: &mut Map) {
    let mut parents: FxHashSet<String> = map.locations.iter().map(|location| location.parent.clone()).collect();
    // Groups are listed from the lowest level up, so each has heard from its members by its turn.
    map.groups.retain(|group| {
        let has_members = parents.contains(&group.key);
        parents.extend(has_members.then(|| group.parent.clone()));
        has_members
    });
}
