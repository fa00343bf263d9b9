//! The people and buildings that history gives to a country's part of a state: `s:STATE = { region_state:TAG = { … } }`.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::Editor;
use marchland_paradox::script::Node;

use super::owners::state_of;
use super::{STATE, Vic3};
use crate::change::{Draft, Succession, edit_scripts_with};
use crate::world::{World, commonest};

const PART: &str = "region_state:";

/// Visits each part of a state that has a block, with the state's block and the country's tag.
fn edit_parts(draft: &Draft, state: &str, mut change: impl FnMut(&mut Editor, [&Node; 2], &str)) {
    for path in draft.folder.files("common/history", ".txt") {
        draft.edit_script(path, |editor, root| {
            for block in root.descendants().filter(|block| block.key.starts_with("s:") && state_of(block) == state) {
                for (part, tag) in block.blocks().filter_map(|part| Some((part, part.key.strip_prefix(PART)?))) {
                    change(editor, [block, part], &tag.to_uppercase());
                }
            }
        });
    }
}

/// A country has nothing left of a state, so what it had there goes to its successor.
pub(super) fn hand_over(draft: &Draft, state: &str, old: &str, new: Option<&str>) {
    edit_parts(draft, state, |editor, [_, part], tag| {
        if tag != old {
            return;
        }
        match new {
            Some(new) => editor.replace(part.key_span, &format!("{PART}{new}")),
            None => draft.note(&part.at, format_args!("{old} has no part of {state} now, and nobody has")),
        }
        for owner in part.descendants().filter(|it| it.value.eq_ignore_ascii_case(&format!("c:{old}"))) {
            draft.note(&owner.at, format_args!("this names {old}, which has no part of {state} now"));
        }
    });
    let scope = format!("{state}.{PART}{old}").to_lowercase();
    edit_scripts_with(draft, &Vic3, [&state.to_owned()].into_iter(), |_, _, outer| {
        let is_named = |node: &&Node| [&node.key, &node.value].iter().any(|word| word.to_lowercase().contains(&scope));
        for node in [outer].into_iter().chain(outer.descendants()).filter(is_named) {
            draft.note(&node.at, format_args!("this names the part of {state} that {old} had, and has no more"));
        }
    });
}

/// What an emptied state had is to be in its heir. A country that has no part of that hands it to the one with most.
pub(super) fn hand_to_heir(draft: &Draft, world: &World, [gone, heir]: [usize; 2]) {
    let owners: Vec<&str> = world.members(heir).map(|it| &*world[it].owner).filter(|tag| !tag.is_empty()).collect();
    let (state, mut strangers) = (&world.groups[gone].id, Vec::new());
    edit_parts(draft, state, |_, _, tag| strangers.extend((!owners.contains(&tag)).then(|| tag.to_owned())));
    for tag in strangers {
        hand_over(draft, state, &tag, commonest(owners.iter().map(|&owner| (owner, 1))));
    }
}

/// A new part of a state takes people from each that it is made of, by area. With all of one it takes its buildings too.
pub(super) fn share_out(draft: &Draft, succession: &Succession) {
    let Succession { before, after, .. } = succession;
    let old_parts: BTreeSet<_> = before.places().map(|it| (before.group_at(it, STATE), &before[it].owner)).collect();
    // By the old state, the pixels that go from one country's part to another's of some state.
    let mut flows: BTreeMap<usize, BTreeMap<[&str; 3], u64>> = BTreeMap::new();
    for place in after.places().filter(|&place| !after[place].owner.is_empty()) {
        let (origin, state) = (succession.origin(place), after.group_at(place, STATE));
        let states = before.group_at(origin, STATE).zip(state);
        let Some((old, new)) = states.filter(|_| !old_parts.contains(&(state, &after[place].owner))) else { continue };
        let flow = [&*before[origin].owner, &after.groups[new].id, &after[place].owner];
        *flows.entry(old).or_default().entry(flow).or_default() += after.ground.extents[place].pixels;
    }
    for (old, flows) in flows {
        edit_parts(draft, &before.groups[old].id, |editor, [block, part], tag| {
            let own = before.members(old).filter(|&member| before[member].owner == tag);
            let whole: u64 = own.map(|member| before.ground.extents[member].pixels).sum();
            let mut left = whole;
            for ([_, state, heir], &pixels) in flows.iter().filter(|([from, ..], _)| *from == tag) {
                let pixels = pixels.min(left);
                // A part that only changes its owner is handed over where it stands.
                let is_due = if pixels == whole { *state != state_of(block) } else { part.get("create_pop").is_some() };
                if is_due && pixels > 0 {
                    left -= pixels;
                    let copy = editor.copy(block.span, |copy| {
                        copy.replace(block.key_span, &format!("s:{state}"));
                        copy.replace(part.key_span, &format!("{PART}{heir}"));
                        for it in block.children.iter().filter(|it| it.span != part.span) {
                            copy.remove(it.span);
                        }
                        scale(copy, part, pixels as f64 / whole as f64);
                    });
                    editor.add_after(block.span, copy);
                }
            }
            match left {
                _ if left == whole => {}
                0 => editor.remove(part.span),
                _ => scale(editor, part, left as f64 / whole as f64),
            }
        });
    }
}

fn scale(editor: &mut Editor, part: &Node, share: f64) {
    for size in part.all("create_pop").filter_map(|pop| pop.get("size")) {
        if let Ok(people) = size.value.parse::<f64>() {
            editor.replace(size.value_span, &(people * share).round().max(1.0).to_string());
        }
    }
}
