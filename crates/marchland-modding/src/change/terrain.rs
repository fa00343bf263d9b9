//! Scripts of `province = terrain`.

use std::collections::BTreeSet;

use super::{Draft, Succession};
use crate::world::Province;

/// Changes the last entry for each province in some files. Returns those that have none.
pub(crate) fn rewrite<'a>(draft: &Draft, succession: &'a Succession, paths: &[String]) -> Vec<&'a Province> {
    let after = &succession.after;
    let mut changed = BTreeSet::from_iter(succession.differing(|province| &province.terrain));
    for path in paths.iter().rev() {
        if changed.is_empty() {
            break;
        }
        draft.edit_script(path, |editor, root| {
            for entry in root.children.iter().rev().filter(|entry| entry.body.is_none()) {
                if let Some(place) = after.find(&entry.key).filter(|place| changed.remove(place)) {
                    editor.replace(entry.value_span, &after[place].terrain);
                }
            }
        });
    }
    changed.into_iter().map(|place| &after[place]).collect()
}
