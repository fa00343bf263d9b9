//! The colours, numbers and keys of what is new, and the numbers that must move to close a gap.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::hash::HashRng;

use super::{Draft, Succession};
use crate::games::{Dialect, Numbering};
use crate::names::first_free;
use crate::world::Place;

pub(super) fn give(succession: &mut Succession, dialect: &dyn Dialect, draft: &Draft) {
    let (conventions, before) = (dialect.conventions(), succession.before);
    let newcomers: Vec<Place> = succession.parents.keys().copied().collect();
    for &place in succession.heirs.keys().chain(&newcomers) {
        let province = &mut succession.after[place];
        (province.id, province.title, province.name_key) = Default::default();
    }
    give_colours(succession, &newcomers);
    give_numbers(succession, &newcomers, conventions.numbering, dialect.last_retired_number(draft.folder));

    let mut taken: BTreeSet<String> = before.groups.iter().map(|group| group.id.to_lowercase()).collect();
    // The name of a removed province stays in the localisation, and so its key is never given again.
    let mut unused = |stem: &str| {
        first_free(stem, |key| before.find(key).is_none() && !before.names.has(key) && taken.insert(key.to_lowercase()))
    };
    let renamed = succession.differing(|province| &province.name);
    for place in newcomers.into_iter().chain(renamed).collect::<BTreeSet<Place>>() {
        let (key, origin) = (succession.place_keys[&place].clone(), succession.origin(place));
        dialect.identify(&mut succession.after[place], &key, (before, origin), &mut unused);
    }
    if let Some(prefix) = conventions.name_prefix {
        for place in succession.renumbered().collect::<Vec<_>>() {
            succession.after[place].name_key = format!("{prefix}{}", succession.after[place].id);
        }
    }
    for (&group, key) in &succession.group_keys {
        let (id, name_key) =
            dialect.identify_group(succession.after.groups[group].level, key, &succession.after, &mut unused);
        (succession.after.groups[group].id, succession.after.groups[group].name_key) = (id, name_key);
    }
    succession.after.reindex();
}

fn give_colours(succession: &mut Succession, newcomers: &[Place]) {
    let mut taken: BTreeSet<u32> = succession.before.provinces.iter().map(|province| province.colour).collect();
    for &place in newcomers {
        let [x, y] = succession.after.ground.extents[place].middle.map(u64::from);
        let rng = HashRng::new(succession.after[place].colour.into(), "colours").with(x).with(y).with(place as u64);
        let mut colours = (0..).map(|attempt| rng.with(attempt).bits() as u32 & 0xff_ffff);
        succession.after[place].colour = colours.find(|&colour| taken.insert(colour)).unwrap_or_default();
    }
}

fn give_numbers(succession: &mut Succession, newcomers: &[Place], numbering: Numbering, last_retired: u32) {
    let Succession { before, after, heirs, .. } = succession;
    let last = before.provinces.iter().filter_map(|province| province.number()).max().unwrap_or(0);
    let mut gaps: BTreeSet<u32> = match numbering {
        Numbering::None => return,
        Numbering::Gapless => heirs.keys().filter_map(|&gone| before[gone].number()).collect(),
        Numbering::Lasting => BTreeSet::new(),
    };
    let mut fresh = last.max(last_retired).saturating_add(1)..;
    for &place in newcomers {
        after[place].id = gaps.pop_first().or_else(|| fresh.next()).unwrap_or_default().to_string();
    }
    let numbered = after.provinces.iter().enumerate().filter_map(|(place, it)| Some((it.number()?, place)));
    let mut numbered: BTreeMap<u32, Place> = numbered.collect();
    for gap in gaps {
        if let Some((_, place)) = numbered.pop_last().filter(|&(number, _)| number > gap) {
            after[place].id = gap.to_string();
        }
    }
}
