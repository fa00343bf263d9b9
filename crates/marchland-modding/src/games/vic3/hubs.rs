//! The five hubs of a state: their provinces, their names and their models on the map.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use marchland_geo::Pixel;
use marchland_paradox::localisation::plain;
use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Spot};

use super::{HUBS, STATE, Vic3};
use crate::change::{Draft, Succession, naming};
use crate::games::Dialect;
use crate::world::{Place, World};

pub(super) const PORT: &str = "port";

pub(super) fn locators_of(hub: &str) -> String {
    format!("gfx/map/map_object_data/generated_map_object_locators_{hub}.txt")
}

pub(super) fn name_key(state: &str, hub: &str) -> String {
    format!("HUB_NAME_{state}_{hub}")
}

fn models(root: &Node) -> impl Iterator<Item = &Node> {
    root.all("game_object_locator").flat_map(|locator| locator.items("instances"))
}

/// A new state has a city, a port if it can, and the other hubs that its model has. It keeps any that lie within it.
pub(super) fn choose(succession: &Succession, state: usize, model: &Node) -> Vec<(&'static str, Place)> {
    let Succession { before, after, .. } = succession;
    let mut members: Vec<Place> = after.members(state).filter(|&member| after[member].is_land()).collect();
    members.sort_by_key(|&member| Reverse(after.ground.extents[member].pixels));
    let mut hubs: Vec<(&str, Place)> = Vec::new();
    for hub in HUBS.into_iter().filter(|&hub| ["city", PORT].contains(&hub) || !model.word(hub).is_empty()) {
        let old = before.find(model.word(hub)).map(|old| succession.heir(old));
        let rank = |&it: &Place| (Some(it) != old, after[it].is_impassable, hubs.iter().any(|(_, other)| *other == it));
        let place = members.iter().copied().filter(|&it| hub != PORT || after.is_coastal(it)).min_by_key(rank);
        hubs.extend(place.map(|place| (hub, place)));
    }
    hubs
}

/// Names and places the hubs of new states, and moves the model of a hub whose province has left its state.
pub(super) fn write(draft: &Draft, succession: &Succession) {
    let Succession { before, after, .. } = succession;
    let movers = succession.differing(|province| &province.group).into_iter().chain(succession.heirs.keys().copied());
    let states = |it| [before.group_at(succession.origin(it), STATE), after.group_at(succession.heir(it), STATE)];
    let states: BTreeSet<usize> = movers.map(states).filter(|[from, to]| from != to).flatten().flatten().collect();
    let mut names = Vec::new();
    for &state in states.iter().filter(|state| !succession.group_heirs.contains_key(state)) {
        let group = &after.groups[state];
        let (old_root, root) = (draft.folder.script(&group.file), draft.script(&group.file));
        let Some(block) = root.get(&group.id) else { continue };
        for (hub, place) in HUBS.into_iter().filter_map(|hub| Some((hub, after.find(block.word(hub))?))) {
            let old = old_root.get(&group.id).and_then(|old| before.find(old.word(hub)));
            if old.is_none_or(|old| after.group_at(succession.heir(old), STATE) != Some(state)) {
                place_model(draft, succession, hub, block.word("id"), site(after, hub, place));
            }
            if old.is_none() {
                let name = if after[place].name.is_empty() { &group.name } else { &after[place].name };
                names.push((name_key(&group.id, hub), plain(name)));
            } else if hub == PORT && old.is_some_and(|old| before.is_coastal(old)) && !after.is_coastal(place) {
                draft.note(&block.at, format_args!("{} has no coast now; take out its port", group.id));
            }
        }
    }
    naming::add(draft, Vic3.conventions(), &before.names.language, &names);
    if !states.is_empty() {
        let message = "a state has other provinces now; look over its hubs and roads in the game's map editor";
        draft.note(&Spot::of("gfx/map/spline_network"), message);
    }
}

fn site(world: &World, hub: &str, place: Place) -> Pixel {
    let sea = world.coasts(place).next().filter(|_| hub == PORT);
    let shore = sea.and_then(|sea| world.ground.shore([place, sea], world.centre(place)));
    shore.map_or(world.centre(place), |[dry, _]| dry)
}

/// A state that has no model yet gets a copy of the last one's.
fn place_model(draft: &Draft, succession: &Succession, hub: &str, number: &str, site: Pixel) {
    let stand = |editor: &mut Editor, model: &Node| {
        let [x, _, y] = &model.get("position")?.children[..] else { return None };
        editor.replace(model.get("id")?.value_span, number);
        succession.write_site(editor, site, [x.value_span, y.value_span]);
        Some(())
    };
    draft.edit_script(&locators_of(hub), |editor, root| {
        if let Some(own) = models(root).find(|model| model.word("id") == number) {
            stand(editor, own);
        } else if let Some(last) = models(root).last() {
            editor.add_after(last.span, editor.copy(last.span, |copy| _ = stand(copy, last)));
        }
    });
}

pub(super) fn remove_models(draft: &Draft, number: &str) {
    for hub in HUBS {
        draft.edit_script(&locators_of(hub), |editor, root| {
            for model in models(root).filter(|model| model.word("id") == number) {
                editor.remove(model.span);
            }
        });
    }
}
