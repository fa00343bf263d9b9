//! States and strategic regions that are left empty, and the numbers by which scripts and tables name either.

use marchland_paradox::script::Node;
use marchland_paradox::sheet::UNNAMED;
use marchland_paradox::table::Row;

use super::buildings::is_of_a_state;
use super::{BUILDINGS, FOLDERS, REGION, SITES, STATE, block_of};
use crate::change::retiring::pool;
use crate::change::{Draft, Role, Succession, Trail};

/// What a state's heir takes over.
const WEALTH: [&str; 2] = ["manpower", "resources"];
/// The keys whose value is a state wherever they stand.
const STATE_POINTERS: [&str; 18] = [
    "add_state_claim",
    "add_state_core",
    "capital",
    "controls_state",
    "goto_state",
    "has_full_control_of_state",
    "owns_state",
    "remove_state_claim",
    "remove_state_core",
    "set_capital",
    "set_state_controller",
    "set_state_owner",
    "start_state",
    "starting_state",
    "state",
    "target_state",
    "to_state",
    "transfer_state",
];
/// The folders in which `12 = { … }` is the scope of a state.
const OF_SCOPES: [&str; 6] =
    ["events/", "history/", "common/decisions/", "common/national_focus/", "common/on_actions/", "common/scripted_"];

/// What an entry's key and value mean, if either is the number of a state, or of a region.
pub(super) fn roles(level: usize, trail: &Trail, node: &Node) -> [Option<Role>; 2] {
    let is_own_id = node.key == "id" && trail.blocks.len() == 1 && trail.is_in(&[FOLDERS[level]]);
    match level {
        _ if is_own_id => [None, Some(Role::Pointer)],
        STATE => [state_as_key(trail, node), state_as_value(trail, node)],
        _ => [None, region_as_value(trail, node)],
    }
}

fn state_as_key(trail: &Trail, node: &Node) -> Option<Role> {
    if trail.is_in(&SITES) {
        return Some(Role::Own);
    }
    // In these blocks such a key is a province or a weight.
    let is_other = trail.is_in(&["map/"]) || ["buildings", "random_list"].contains(&trail.parent());
    let role = if trail.is_in(&OF_SCOPES) { Role::Pointer } else { Role::Doubtful };
    (node.body.is_some() && !is_other).then_some(role)
}

fn state_as_value(trail: &Trail, node: &Node) -> Option<Role> {
    match (&*node.key, trail.parent()) {
        ("", "states") if trail.is_in(&["map/supplyareas/"]) => Some(Role::Member),
        ("", "states" | "prioritize" | "targets") => Some(Role::Stop),
        ("", list) => list.contains("state").then_some(Role::Doubtful),
        (key, _) if STATE_POINTERS.contains(&key) => Some(Role::Pointer),
        ("target", _) | ("id", "ai_strategy") => Some(Role::Doubtful),
        (key, _) => key.ends_with("state").then_some(Role::Doubtful),
    }
}

fn region_as_value(trail: &Trail, node: &Node) -> Option<Role> {
    match (&*node.key, trail.parent()) {
        ("", "strategic_regions" | "regions") => Some(Role::Stop),
        ("strategic_region" | "region" | "target_region", _) => Some(Role::Pointer),
        ("id", "ai_strategy") => Some(Role::Doubtful),
        (key, _) => key.ends_with("region").then_some(Role::Doubtful),
    }
}

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let groups = &succession.after.groups;
    for (gone, heir) in succession.group_heirs.iter().map(|(&gone, &heir)| (&groups[gone], &groups[heir])) {
        let root = draft.script(&gone.file);
        let Some(block) = block_of(&root, gone) else { continue };
        match root.children.len() {
            1 => draft.remove(&gone.file, FOLDERS[gone.level]),
            _ => _ = draft.edit(&gone.file, |editor, _, _| editor.remove(block.span)),
        }
        for entry in block.children.iter().filter(|entry| WEALTH.contains(&&*entry.key)) {
            draft.edit_script(&heir.file, |editor, root| block_of(root, heir).map(|own| pool(editor, own, entry)));
        }
        if let Some(history) = block.get("history") {
            let lost = "its factories, cores and dated history are gone; give what should stay to";
            draft.note(&history.at, format_args!("{} is no more, and {lost} {}", gone.label(), heir.file));
        }
    }
    renumber_rows(draft, succession, BUILDINGS, STATE, |row| is_of_a_state(row.cell(1)));
    renumber_rows(draft, succession, "map/weatherpositions.txt", REGION, |_| true);
}

/// In a table whose first cell is a group. `is_own` tells the rows that go with theirs.
fn renumber_rows(draft: &Draft, succession: &Succession, path: &str, level: usize, is_own: fn(&Row) -> bool) {
    let groups = succession.after.groups_by_id(level);
    draft.edit_sheet(path, UNNAMED, |editor, sheet| {
        for (row, &group) in sheet.rows.iter().filter_map(|row| Some((row, groups.get(row.cell(0))?))) {
            if succession.group_heirs.contains_key(&group) && is_own(row) {
                editor.remove(row.span);
            } else if succession.group_id(group) != row.cell(0) {
                editor.replace(row.cell_spans[0], succession.group_id(group));
            }
        }
    });
}
