//! The code within localisation and windows, such as `[GetProvince('14')]` or `[14.GetName]`. It is only listed.

use marchland_geo::parallel;
use marchland_paradox::decode;
use rustc_hash::FxHashMap;

use super::scripts::is_in_word;
use super::{Draft, Succession};

pub(super) fn note(draft: &Draft, succession: &Succession) {
    let advice = advice(succession);
    let paths = draft.folder.files("", ".yml").chain(draft.folder.files("", ".gui"));
    parallel::each(&paths.filter(|_| !advice.is_empty()).collect::<Vec<_>>(), |path| {
        let text = decode(&draft.bytes(path).unwrap_or_default());
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#')) {
            for code in line.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0)) {
                for advice in subjects(code).filter_map(|word| advice.get(word)) {
                    draft.note(&draft.folder.spot(path).on(number), format_args!("{advice}: [{code}]"));
                }
            }
        }
    });
}

/// What some code starts from, and what it quotes.
fn subjects(code: &str) -> impl Iterator<Item = &str> {
    let first = code.split_once('.').map(|(first, _)| first).filter(|first| first.bytes().all(is_in_word));
    first.into_iter().chain(code.split('\'').skip(1).step_by(2))
}

/// What to say of each id and title that is gone or has moved.
fn advice<'a>(succession: &Succession<'a>) -> FxHashMap<&'a str, String> {
    let (before, after) = (succession.before, &succession.after);
    let mut changes = FxHashMap::default();
    for place in succession.renumbered().filter(|&place| !succession.is_new(place)) {
        let (old, new) = (&before[place], &after[succession.heir(place)]);
        changes.extend([(&*old.id, (old.label(), &*new.id)), (&*old.title, (old.label(), &*new.title))]);
    }
    // In such code a number is a state's before it is a province's.
    for (index, group) in before.groups.iter().enumerate().filter(|(_, group)| group.level == 0) {
        changes.insert(&group.id, (group.label(), succession.group_id(index)));
    }
    let changes = changes.into_iter().filter(|(old, (_, new))| !old.is_empty() && old != new);
    changes.map(|(old, (was, new))| (old, format!("if this {old} is {was}, write {new} in its place"))).collect()
}
