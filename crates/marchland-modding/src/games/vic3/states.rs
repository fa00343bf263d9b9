//! The blocks of state regions: new ones, those that go, and the marks of provinces that move between them.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::script::{Node, Script};
use marchland_paradox::{Spot, decode};

use super::{STATE, hubs, owners};
use crate::change::regrouping::{Cutting, lists};
use crate::change::retiring::pool;
use crate::change::{Draft, Succession};
use crate::world::Place;

const FOLDER: &str = "map_data/state_regions";
const ARABLE: &str = "arable_land";
const EXIT: &str = "naval_exit_id";
/// The seas are numbered from here on.
const FIRST_SEA: u32 = 3000;
/// What a new state has as its model does.
const INHERITED: [&str; 3] = ["subsistence_building", "traits", "arable_resources"];
/// What a state's heir takes over.
const WEALTH: [&str; 2] = [ARABLE, "capped_resources"];

/// The number of each state, by its key.
fn numbers(draft: &Draft) -> BTreeMap<String, u32> {
    let states = draft.scripts_in(FOLDER).into_iter().flat_map(|path| draft.script(&path).children);
    states.filter_map(|state| Some((state.key.clone(), state.word("id").parse().ok()?))).collect()
}

/// The next after the last of its kind.
fn free_number(numbers: &BTreeMap<String, u32>, is_land: bool) -> Option<u32> {
    let taken = BTreeSet::from_iter(numbers.values().copied());
    let range = if is_land { 1..FIRST_SEA } else { FIRST_SEA..u32::MAX };
    let last = taken.range(range.clone()).next_back().copied().unwrap_or(range.start);
    (last..range.end).chain(1..).find(|number| !taken.contains(number))
}

/// A new state takes its share of its model's arable land by area. Its provinces and its owners' lists come later.
pub(super) fn found(draft: &Draft, succession: &Succession, [new, model]: [usize; 2]) -> Option<String> {
    let (after, numbers) = (&succession.after, numbers(draft));
    let (id, old) = (&after.groups[new].id, &after.groups[model]);
    let (bytes, root) = (draft.folder.read(&old.file)?, draft.folder.script(&old.file));
    let block = root.get(&old.id)?;
    let is_land = after.members(new).any(|member| after[member].is_land());
    let number = free_number(&numbers, is_land)?;
    let hubs = if is_land { hubs::choose(succession, new, block) } else { Vec::new() };
    let sea = hubs.iter().filter(|(hub, _)| *hub == hubs::PORT).flat_map(|&(_, port)| after.coasts(port));
    let exit = sea.filter_map(|sea| numbers.get(&after.groups[after.group_at(sea, STATE)?].id)).next();
    let share = |whole: u32| (f64::from(whole) * succession.share_of_group([new, model])).round() as u32;
    let arable = block.word(ARABLE).parse().ok().map(share);

    let mut script = Script::new();
    script.block(id, |state| {
        state.set("id", number).line("provinces = { }");
        for entry in block.children.iter().filter(|entry| INHERITED.contains(&&*entry.key)) {
            state.line(decode(&bytes[entry.span.range()]).replace('\r', ""));
        }
        for &(hub, place) in &hubs {
            state.text(hub, &after[place].id);
        }
        if let Some(arable) = arable {
            state.set(ARABLE, arable);
        }
        if let Some(exit) = exit {
            state.set(EXIT, exit);
        }
    });
    let text = script.plain();
    draft.edit_script(&old.file, |editor, root| {
        let block = root.get(&old.id)?;
        editor.add_after(block.span, editor.encode(text.trim_end()));
        let rest = block.get(ARABLE)?;
        editor.replace(rest.value_span, &rest.value.parse::<u32>().ok()?.saturating_sub(arable?).to_string());
        Some(())
    });
    owners::found(draft, after, [new, model]);
    let advice = "give it resources and buildings, and see that no state of the base game has that id";
    draft.note(&Spot::of(&old.file), format_args!("{id} is new, with the id {number}; {advice}"));
    Some(old.file.clone())
}

/// Gives its heir an emptied state's land and resources, and the ports that led to it. Its models go.
pub(super) fn retire(draft: &Draft, succession: &Succession, pair: [usize; 2]) -> Option<()> {
    let [gone, heir] = pair.map(|group| &succession.after.groups[group]);
    let root = draft.script(&gone.file);
    let (block, numbers) = (root.get(&gone.id)?, numbers(draft));
    for entry in block.children.iter().filter(|entry| WEALTH.contains(&&*entry.key)) {
        draft.edit_script(&heir.file, |editor, root| root.get(&heir.id).map(|own| pool(editor, own, entry)));
    }
    let (old, new) = (block.word("id"), numbers.get(&heir.id)?.to_string());
    for path in draft.scripts_in(FOLDER) {
        draft.edit_script(&path, |editor, root| {
            let exits = root.blocks().flat_map(|state| state.all(EXIT));
            for exit in exits.filter(|exit| exit.value == old) {
                editor.replace(exit.value_span, &new);
            }
        });
    }
    hubs::remove_models(draft, old);
    Some(())
}

/// A province that moves to another state is still impassable, or prime land, there.
pub(super) fn carry_marks(draft: &Draft, succession: &Succession) {
    let Succession { before, after, .. } = succession;
    let mut batches: BTreeMap<(usize, usize), BTreeSet<Place>> = BTreeMap::new();
    for place in succession.differing(|province| &province.group) {
        let states = before.group_at(succession.origin(place), STATE).zip(after.group_at(place, STATE));
        if let Some(states) = states {
            batches.entry(states).or_default().insert(place);
        }
    }
    for ((from, to), places) in batches {
        let (from, to) = (&after.groups[from], &after.groups[to]);
        let has_moved = |item: &&Node| after.find(&item.value).is_some_and(|place| places.contains(&place));
        for key in ["impassable", "prime_land"] {
            let taken = draft.edit_script(&from.file, |editor, root| {
                let items = lists(root, from, key).into_iter().flat_map(|list| &list.children).filter(has_moved);
                items.map(|item| Cutting::take(editor, item)).collect::<Vec<_>>()
            });
            let Some(items) = taken.filter(|items| !items.is_empty()) else { continue };
            draft.edit_script(&to.file, |editor, root| {
                let provinces = lists(root, to, "provinces").pop().filter(|_| lists(root, to, key).is_empty())?;
                editor.add_after(provinces.span, format!("{key} = {{ }}").into());
                Some(())
            });
            draft.edit_script(&to.file, |editor, root| {
                let Some(list) = lists(root, to, key).pop() else { return };
                for item in &items {
                    item.put_within(editor, list);
                }
            });
        }
    }
}
