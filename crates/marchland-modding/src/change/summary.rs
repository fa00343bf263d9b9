//! What a change does to the map, in words and in keys.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::Spot;

use super::{Draft, Succession};
use crate::tables::{key_of, known_as};
use crate::world::{Group, Place, Province, World};

type Part = fn(&Province) -> &String;
const TYPES: [(&str, Part); 3] =
    [("terrain", |it| &it.terrain), ("vegetation", |it| &it.vegetation), ("climate", |it| &it.climate)];

pub(super) fn sentences(succession: &Succession) -> Vec<String> {
    let Succession { before, after, parents, heirs, .. } = succession;
    let (was, is) = (|place: Place| before[place].label(), |place: Place| after[place].label());
    let group =
        |world: &World, group: Option<usize>| group.map_or("no group".into(), |it| world.groups[it].name.clone());
    let mut lines = Vec::new();
    lines.extend(parents.iter().map(|(&new, &parent)| format!("{} is split from {}", is(new), was(parent))));
    lines.extend(heirs.iter().map(|(&gone, &heir)| format!("{} is joined to {}", was(gone), is(heir))));
    for (new, old) in parents.keys().filter_map(|&new| Some((new, before.find(&after[new].id)?))) {
        lines.push(format!("the new {} takes the number that {} leaves free", is(new), was(old)));
    }
    let is_told = |place: &Place| parents.iter().chain(heirs).any(|(one, other)| one == place || other == place);
    let reshaped = succession.reshaped.iter().filter(|place| !is_told(place));
    lines.extend(reshaped.map(|&place| format!("{} has new borders", is(place))));
    let moved = succession.renumbered().filter(|&place| !succession.is_new(place) && !succession.is_gone(place));
    lines.extend(moved.map(|it| format!("{} takes the number {}, so that there is no gap", was(it), after[it].id)));
    let renamed = succession.differing(|it| &it.name).into_iter().filter(|&place| !succession.is_new(place));
    lines.extend(renamed.map(|place| format!("{} is renamed {}", was(place), after[place].name)));
    for place in succession.differing(|it| &it.group) {
        lines.push(format!("{} moves to {}", is(place), group(after, after[place].group)));
    }
    for place in succession.differing(|it| &it.owner) {
        let owner = &after[place].owner;
        lines.push(format!("{} goes to {}", is(place), if owner.is_empty() { "nobody" } else { owner }));
    }
    for (column, part) in TYPES {
        for place in succession.differing(part) {
            let (old, new) = (part(&before[succession.origin(place)]), part(&after[place]));
            let from = if old.is_empty() { String::new() } else { format!(" from {old}") };
            lines.push(format!("the {column} of {} changes{from} to {new}", is(place)));
        }
    }
    for (index, new) in after.groups.iter().enumerate() {
        let Some(old) = before.groups.get(index) else {
            lines.push(format!("{} ({}) is formed", new.name, succession.group_id(index)));
            continue;
        };
        if let Some(&heir) = succession.group_heirs.get(&index) {
            lines.push(format!("{} is left empty, and {} takes its place", old.label(), after.groups[heir].name));
        } else if let Some(number) = succession.group_numbers.get(&index) {
            lines.push(format!("{} takes the number {number}, so that there is no gap", old.label()));
        }
        lines.extend((old.name != new.name).then(|| format!("{} is renamed {}", old.name, new.name)));
        lines.extend((old.parent != new.parent).then(|| format!("{} moves to {}", new.name, group(after, new.parent))));
    }
    for crossing in &succession.linked {
        let what = if crossing.is_barrier { "barred from" } else { "linked to" };
        lines.push(format!("{} is {what} {}", is(crossing.ends[0]), is(crossing.ends[1])));
    }
    lines.extend(
        succession.unlinked.iter().map(|&[one, other]| format!("{} is unlinked from {}", was(one), was(other))),
    );
    lines
}

pub(super) fn new_keys(succession: &Succession, levels: &[&str]) -> BTreeMap<String, String> {
    let Succession { before, after, .. } = succession;
    let key = |world: &World, place: Place| key_of(world[place].known_as());
    let of_place = |place: Place| {
        let old = if succession.is_new(place) { succession.place_keys[&place].clone() } else { key(before, place) };
        (old, key(after, succession.heir(place)))
    };
    let of_group = |(index, group): (usize, &Group)| {
        let key = |id: &str| key_of(&known_as(id, levels[group.level]));
        (succession.group_keys.get(&index).cloned().unwrap_or_else(|| key(&group.id)), key(succession.group_id(index)))
    };
    let all = succession.renumbered().map(of_place).chain(after.groups.iter().enumerate().map(of_group));
    // An entry may name a province by its bare number, too.
    let numbered =
        succession.renumbered().filter(|&place| !succession.is_new(place) && before[place].number().is_some());
    let all = all.chain(numbered.map(|place| (before[place].id.clone(), key(after, succession.heir(place)))));
    all.filter(|(old, new)| old != new).collect()
}

pub(super) fn note_lost_capitals(draft: &Draft, succession: &Succession) {
    let Succession { before, after, .. } = succession;
    for (tag, capital) in before.countries.iter().filter_map(|(tag, country)| Some((tag, country.capital?))) {
        if before[capital].owner == *tag && after[succession.heir(capital)].owner != *tag {
            let message = format!("{tag} no longer holds its capital, {}; give it another", before[capital].label());
            draft.remark(message);
        }
    }
}

/// The base game may have a type that the mod does not use, so one that may be misspelt is not refused.
pub(super) fn note_strange_types(draft: &Draft, succession: &Succession) {
    for (column, part) in TYPES {
        let known: BTreeSet<&String> = succession.before.provinces.iter().map(part).collect();
        let given = succession.differing(part).into_iter().map(|place| part(&succession.after[place]));
        for key in given.filter(|key| !known.contains(key)) {
            let message = format_args!("no province of the mod had the {column} `{key}`; see that the game knows it");
            draft.remark(message);
        }
    }
}

/// What the mod leaves to the base game knows nothing of a province that is new, gone or renumbered.
pub(super) fn note_inherited_lists(draft: &Draft, succession: &Succession, lists: &[&str]) {
    let is_due = succession.renumbered().next().is_some();
    for path in lists.iter().filter(|path| is_due && !draft.folder.has(path)) {
        draft.note(
            &Spot::of(path),
            "the mod has none, and the game's cannot follow; to have it do so, copy it here first",
        );
    }
}
