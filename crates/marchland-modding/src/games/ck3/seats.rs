//! The first barony of a county, whose history has the county's culture, faith and chief holding.

use std::collections::BTreeSet;

use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Encoding, Spot, decode};

use super::write::edit_last;
use crate::change::regrouping::Cutting;
use crate::change::{Draft, Succession};
use crate::history::Date;
use crate::world::{Place, World};

const TITLES: &str = "common/landed_titles";
const HISTORY: &str = "history/provinces";
/// What a seat has for its county.
const OF_A_SEAT: [&str; 4] = ["culture", "religion", "faith", "holding"];

/// The first barony of a county, in the blocks of some titles.
fn seat_of(county: &str, titles: &[Node], world: &World) -> Option<Place> {
    let blocks = titles.iter().flat_map(Node::descendants).filter(|title| title.key == county);
    blocks.flat_map(Node::blocks).find_map(|barony| world.find(barony.word("province")))
}

/// The entries of a province's history, at whatever date.
fn facts(record: &Node) -> impl Iterator<Item = &Node> {
    record
        .children
        .iter()
        .flat_map(|it| if Date::read(&it.key).is_some() { &it.children } else { std::slice::from_ref(it) })
}

/// A county whose seat is gone, or that is new, has another first barony. That gets what the old seat had.
pub(super) fn write(draft: &Draft, succession: &Succession) {
    let Succession { before, after, heirs, .. } = succession;
    let movers = succession.differing(|province| &province.group);
    let counties = succession.groups_around(movers.iter().chain(heirs.keys()).copied());
    if counties.is_empty() {
        return;
    }
    let old_titles = draft.folder.each_script(TITLES);
    let old_history = draft.folder.scripts(HISTORY);
    let new_titles: Vec<Node> = draft.scripts_in(TITLES).iter().map(|it| draft.script(it)).collect();
    let mut lost: BTreeSet<Place> = heirs.keys().copied().collect();
    for county in counties {
        let Some(seat) = seat_of(&after.groups[county].id, &new_titles, after) else { continue };
        let old_county =
            before.groups.get(county).or_else(|| Some(&before.groups[before.group_at(succession.origin(seat), 0)?]));
        let model = old_county.and_then(|old| seat_of(&old.id, &old_titles, before));
        let Some(model) = model.filter(|&model| model != seat) else { continue };
        // A seat that has taken the old one's ground has its buildings too.
        let takes_all = succession.heir(model) == seat && lost.remove(&model);
        for record in old_history.all(&before[model].id) {
            furnish(draft, &after[seat].id, record, |entry| takes_all || OF_A_SEAT.contains(&&*entry.key));
        }
        let (name, county) = (after[seat].label(), &after.groups[county].id);
        let message =
            format_args!("{name} is now the seat of {county}, with the old seat's culture, faith and holding");
        draft.note(&Spot::of(HISTORY), message);
    }
    for (place, record) in
        lost.into_iter().flat_map(|it| old_history.all(&before[it].id).map(move |record| (it, record)))
    {
        let is_built =
            |entry: &&Node| entry.key.contains("building") || entry.key == "holding" && entry.value != "none";
        for Node { value, at, .. } in facts(record).filter(is_built) {
            let what = if value.is_empty() { "list of buildings" } else { value };
            draft.note(at, format_args!("the {what} of {} stood here, and is gone", before[place].label()));
        }
    }
    note_stale_nests(draft, after, &movers, &new_titles);
}

/// Gives a province some entries of an old record, each at its date and in place of its own with that key.
fn furnish(draft: &Draft, id: &str, model: &Node, is_wanted: impl Fn(&Node) -> bool) {
    let bytes = draft.folder.read(&model.at.file).unwrap_or_default();
    let keys: BTreeSet<&str> = facts(model).filter(|entry| is_wanted(entry)).map(|entry| &*entry.key).collect();
    let cutting = |entry: &Node| {
        let is_dated = Date::read(&entry.key).is_some();
        let source = Editor::new(&bytes, Encoding::Utf8);
        let text = source.copy(entry.span, |copy| {
            copy.remove_comments(entry.span);
            for it in entry.children.iter().filter(|it| is_dated && !is_wanted(it)) {
                copy.remove(it.span);
            }
        });
        let is_due = if is_dated { entry.children.iter().any(&is_wanted) } else { is_wanted(entry) };
        is_due.then(|| Cutting::indented(&decode(&text), source.indent(entry.span)))
    };
    let is_own = |record: &Node| record.key == id;
    // A plain entry that both have changes where it stands.
    let is_shared = |record: &Node, entry: &Node| entry.body.is_none() && record.get(&entry.key).is_some();
    let clear = |editor: &mut Editor, record: &Node| {
        for entry in facts(record).filter(|entry| keys.contains(&*entry.key)) {
            let is_undated = record.children.iter().any(|it| it.span == entry.span);
            match is_undated && is_shared(model, entry) {
                true => editor.replace(entry.value_span, model.word(&entry.key)),
                false => editor.remove(entry.span),
            }
        }
    };
    if !keys.is_empty() && !edit_last(draft, HISTORY, is_own, clear) {
        draft.append(&format!("{HISTORY}/zz_marchland.txt"), &format!("{id} = {{ }}"));
    }
    edit_last(draft, HISTORY, is_own, |editor, record| {
        let lacking = model.children.iter().filter(|entry| !is_shared(record, entry));
        for entry in lacking.filter_map(cutting) {
            entry.put_within(editor, record);
        }
    });
}

/// A later file may open a barony again, within the county that it has left.
fn note_stale_nests(draft: &Draft, world: &World, movers: &[Place], titles: &[Node]) {
    for block in titles.iter().flat_map(Node::descendants) {
        for (barony, place) in block.blocks().filter_map(|barony| Some((barony, world.find(&barony.key)?))) {
            let county = world[place].group.map(|county| &world.groups[county].id);
            if let Some(county) = county.filter(|county| **county != block.key && movers.contains(&place)) {
                draft.note(&barony.at, format_args!("{} is in {county} now; move this there", barony.key));
            }
        }
    }
}
