//! Who holds a county that is new, or that goes to another realm.

use std::collections::BTreeSet;

use marchland_paradox::Editor;
use marchland_paradox::script::Node;

use super::write::edit_last;
use crate::change::regrouping::Cutting;
use crate::change::{Draft, Succession};
use crate::history;

const HISTORY: &str = "history/titles";

/// A county that goes to a realm is given to its ruler on the first day.
pub(super) fn write(draft: &Draft, succession: &Succession) {
    let (after, conquered) = (&succession.after, succession.differing(|province| &province.owner));
    for &place in conquered.iter().filter(|&&place| after.group_at(place, 0).is_none() && after[place].is_passable()) {
        draft.refuse(format_args!("{} is in no county, and so can have no owner", after[place].label()));
    }
    for county in succession.groups_needing_owners() {
        let id = &after.groups[county].id;
        let owners: BTreeSet<&str> = after.members(county).map(|member| after[member].owner.as_str()).collect();
        let [owner] = Vec::from_iter(owners)[..] else {
            draft.refuse(format_args!("a county has one holder; give all of `{id}` to one faction"));
            continue;
        };
        if succession.group_keys.contains_key(&county) {
            copy_history(draft, succession, county);
        }
        if !after.members(county).any(|member| conquered.contains(&member)) {
            continue;
        }
        let ruler = after.countries.get(owner).map_or("0", |realm| &realm.ruler);
        let grant = |liege: &str| format!("{} = {{ holder = {ruler}{liege} }}", after.start);
        let add = |editor: &mut Editor, record: &Node| {
            let has_liege = !history::until([record], "liege", after.start).is_empty();
            Cutting::of_text(&grant(if has_liege { " liege = 0" } else { "" })).put_within(editor, record);
        };
        if !edit_last(draft, HISTORY, |record| record.key == *id, add) {
            draft.append(&format!("{HISTORY}/zz_marchland.txt"), &format!("{id} = {{\n\t{}\n}}", grant("")));
        }
    }
}

/// A new county has the history of the one that its first barony was in, and so its holders at every date.
fn copy_history(draft: &Draft, succession: &Succession, county: usize) -> Option<()> {
    let Succession { before, after, .. } = succession;
    let model = after.members(county).find_map(|member| before.group_at(succession.origin(member), 0))?;
    edit_last(
        draft,
        HISTORY,
        |record| record.key == before.groups[model].id,
        |editor, record| {
            let copy = editor.copy(record.span, |copy| {
                copy.remove_comments(record.span);
                copy.replace(record.key_span, &after.groups[county].id);
                for name in record.blocks().flat_map(|dated| dated.all("name")) {
                    copy.remove(name.span);
                }
            });
            editor.add_after(record.span, copy);
        },
    );
    Some(())
}
