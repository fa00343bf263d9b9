//! New states and regions, the owners of states, and what a state's history says of its provinces.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::script::{Node, Script};
use marchland_paradox::{Editor, Encoding, Spot};

use super::{FOLDERS, SITES, STATE, block_of};
use crate::change::regrouping::Cutting;
use crate::change::{Draft, Succession};
use crate::history::{self, Date};
use crate::names::file_words;
use crate::world::Place;

const POINTS: &str = "victory_points";
const BUILDINGS: &str = "buildings";
/// What a new state takes over from the later dates of its model's history.
const POLITICS: [&str; 6] = ["owner", "controller", "add_core_of", "remove_core_of", "add_claim_by", "remove_claim_by"];

/// A state takes its share of its model's people by area. A region has its model's weather.
pub(super) fn found(draft: &Draft, succession: &Succession, [index, model]: [usize; 2]) -> Option<String> {
    let Succession { before, after, .. } = succession;
    let (group, old) = (&after.groups[index], &before.groups[model]);
    let root = draft.folder.script(&old.file);
    let stem = format!("{}/{}-{}", FOLDERS[group.level], succession.group_id(index), file_words(&group.name));
    let (block, path) = (block_of(&root, old)?, draft.free_path(&stem));
    if group.level != STATE {
        let bytes = draft.folder.read(&old.file)?;
        let mut copy = Editor::new(&bytes, Encoding::Utf8);
        copy.remove_comments(root.span);
        copy.replace(block.get("id")?.value_span, &group.id);
        copy.replace(block.get("name")?.value_span, &group.name_key);
        for item in block.items("provinces") {
            copy.remove(item.span);
        }
        draft.put(&path, Some(copy.finish()));
        draft.note(&Spot::of("map/weatherpositions.txt"), format_args!("the region {} has no row here yet", group.id));
        return Some(path);
    }
    let manpower =
        (block.word("manpower").parse::<f64>().unwrap_or(0.0) * succession.share_of_group([index, model])) as u64;
    draft.edit_script(&old.file, |editor, root| {
        let entry = block_of(root, old)?.get("manpower")?;
        editor.replace(entry.value_span, &entry.value.parse::<u64>().ok()?.saturating_sub(manpower).to_string());
        Some(())
    });

    let mut script = Script::new();
    script.block("state", |state| {
        state.set("id", &group.id).text("name", &group.name_key).set("manpower", manpower);
        for it in block.all("state_category").chain(block.all("impassable")) {
            state.set(&it.key, &it.value);
        }
        state.block("history", |own| {
            let owner = history::until(block.all("history"), "owner", before.start).pop();
            let cores = history::until(block.all("history"), "add_core_of", before.start);
            for entry in owner.into_iter().chain(cores) {
                own.set(&entry.key, &entry.value);
            }
            for dated in block.items("history").filter(|it| Date::read(&it.key).is_some_and(|date| date > before.start))
            {
                let of_state = |entry: &&Node| POLITICS.contains(&&*entry.key.to_lowercase());
                let entries: Vec<&Node> = dated.children.iter().filter(of_state).collect();
                if !entries.is_empty() {
                    own.block(&dated.key, |later| {
                        for entry in &entries {
                            later.set(&entry.key, &entry.value);
                        }
                    });
                }
            }
        });
        state.line("provinces = { }");
    });
    draft.put(&path, Some(script.plain().into()));
    let seat = &after[after.members(index).next()?].id;
    for sites in SITES.into_iter().filter(|it| !draft.script(it).children.is_empty()) {
        draft.append(sites, &format!("{}={{{seat} }}", group.id));
    }
    Some(path)
}

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let touched = (1..succession.after.provinces.len()).filter(|&place| succession.is_touched(place));
    let states = succession.groups_around(touched);
    let history = History { draft, succession };
    let strays: Vec<Stray> = states.iter().flat_map(|&state| history.take_strays(state)).collect();
    for stray in &strays {
        history.house(stray);
    }
    for &state in &states {
        history.drop_doubles(state);
    }
    for state in succession.groups_needing_owners() {
        history.write_owner(state);
    }
}

/// Victory points or buildings of a province that is in another state now.
struct Stray {
    state: usize,
    is_points: bool,
    entry: Cutting,
}

struct History<'a> {
    draft: &'a Draft<'a>,
    succession: &'a Succession<'a>,
}

impl History<'_> {
    fn edit<T>(&self, state: usize, change: impl FnOnce(&mut Editor, &Node) -> T) -> Option<T> {
        let group = &self.succession.after.groups[state];
        self.draft
            .edit_script(&group.file, |editor, root| Some(change(editor, block_of(root, group)?.get("history")?)))?
    }

    /// The entries of a block of history that are about one touched province, each with that.
    fn holdings<'n>(&self, block: &'n Node) -> Vec<(&'n Node, Place)> {
        let points = block.all(POINTS).filter(|it| it.children.len() == 2).map(|it| (it, &it.children[0].value));
        let all = points.chain(block.items(BUILDINGS).map(|it| (it, &it.key)));
        let all = all.filter_map(|(entry, id)| Some((entry, self.succession.after.find(id)?)));
        all.filter(|&(_, place)| self.succession.is_touched(place)).collect()
    }

    fn take_strays(&self, state: usize) -> Vec<Stray> {
        let after = &self.succession.after;
        let elsewhere = |place| after.group_at(place, STATE).filter(|&other| other != state);
        let take = |editor: &mut Editor, history: &Node| {
            for (entry, place) in history.blocks().flat_map(|dated| self.holdings(dated)) {
                if let Some(other) = elsewhere(place) {
                    let (label, id) = (after[place].label(), &after.groups[other].id);
                    self.draft.note(&entry.at, format_args!("{label} is in the state {id} now; move this there"));
                }
            }
            let stray = |(entry, place): (&Node, Place)| {
                Some(Stray {
                    state: elsewhere(place)?,
                    is_points: entry.key.eq_ignore_ascii_case(POINTS),
                    entry: Cutting::take(editor, entry),
                })
            };
            self.holdings(history).into_iter().filter_map(stray).collect()
        };
        self.edit(state, take).unwrap_or_default()
    }

    fn house(&self, Stray { state, is_points, entry }: &Stray) {
        self.edit(*state, |editor, history| {
            if !is_points && history.get(BUILDINGS).is_none() {
                editor.add_within(history, b"buildings = { }".into());
            }
        });
        let housed = self.edit(*state, |editor, history| {
            entry.put_within(editor, history.get(BUILDINGS).filter(|_| !is_points).unwrap_or(history));
        });
        if housed.is_none() {
            let id = &self.succession.after.groups[*state].id;
            self.draft.refuse(format_args!("the state {id} has no `history` to take a province's buildings; add one"));
        }
    }

    /// After a join a province may have two entries of one sort. It keeps the greater.
    fn drop_doubles(&self, state: usize) {
        self.edit(state, |editor, history| {
            let worth = |entry: &Node| {
                let numbers = entry.children.iter().skip(usize::from(entry.key.eq_ignore_ascii_case(POINTS)));
                numbers.filter_map(|number| number.value.parse::<f64>().ok()).sum::<f64>()
            };
            let mut entries: BTreeMap<(Place, bool), Vec<&Node>> = BTreeMap::new();
            let is_heir = |place: &Place| self.succession.heirs.values().any(|heir| heir == place);
            for (entry, place) in self.holdings(history).into_iter().filter(|(_, place)| is_heir(place)) {
                entries.entry((place, entry.key.eq_ignore_ascii_case(POINTS))).or_default().push(entry);
            }
            for ((place, _), mut entries) in entries {
                entries.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
                for entry in &entries[1..] {
                    editor.remove(entry.span);
                    let label = self.succession.after[place].label();
                    self.draft
                        .note(&entry.at, format_args!("{label} had two such entries, and this lesser one is gone"));
                }
            }
        });
    }

    fn write_owner(&self, state: usize) {
        let after = &self.succession.after;
        let land = after.members(state).filter(|&member| after[member].is_land());
        let owners: BTreeSet<&str> = land.map(|member| after[member].owner.as_str()).collect();
        let (name, id) = (&after.groups[state].name, &after.groups[state].id);
        let Some(&owner) = owners.first().filter(|owner| owners.len() == 1 && !owner.is_empty()) else {
            return self
                .draft
                .refuse(format_args!("a state has one owner; give all of {name} (`state_{id}`) to one faction"));
        };
        let written = self.edit(state, |editor, history| {
            let last = |key| history::until([history], key, after.start).pop();
            let Some(old) = last("owner") else { return editor.add_within(history, format!("owner = {owner}").into()) };
            let controller = last("controller").filter(|controller| controller.value == old.value);
            for entry in [old].into_iter().chain(controller) {
                editor.replace(entry.value_span, owner);
            }
        });
        if written.is_none() {
            self.draft.refuse(format_args!("the state {id} has no `history` to name its owner in; add one"));
        }
    }
}
