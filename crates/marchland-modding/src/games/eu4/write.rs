//! The tables, the terrain, and each province's files of history.

use std::collections::BTreeMap;

use marchland_paradox::definitions::NAMED;
use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Encoding, Spot};

use super::{HISTORY, number_of};
use crate::change::adjacencies::{self, Demands};
use crate::change::{Draft, Succession, definitions};
use crate::games::Numbering;
use crate::games::common::MapFolder;
use crate::history;
use crate::names::{file_words, in_words};
use crate::world::{Place, World};

/// What a split shares out by area.
const DEVELOPMENT: [&str; 3] = ["base_tax", "base_production", "base_manpower"];
/// What stays with the parent, beside its forts.
const UNIQUE: [&str; 7] = [
    "add_permanent_province_modifier",
    "add_province_triggered_modifier",
    "center_of_trade",
    "extra_cost",
    "reformation_center",
    "revolt",
    "seat_in_parliament",
];

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let (after, map) = (&succession.after, MapFolder::open(draft.folder, "map"));
    definitions::write(draft, succession, &map.definitions(), NAMED, Numbering::Lasting, |place, _| {
        Vec::from_iter(succession.is_new(place).then(|| (4, after[place].name.clone())))
    });
    adjacencies::write(draft, succession, &map.adjacencies(), Demands::default());
    if let Some(last) = succession.parents.keys().filter_map(|&new| after[new].number()).max() {
        let raise = |editor: &mut Editor, root: &Node| {
            let is_low = |limit: &&Node| limit.value.parse().is_ok_and(|limit: u32| limit <= last);
            for limit in root.all("max_provinces").filter(is_low) {
                editor.replace(limit.value_span, &(last + 1).to_string());
            }
        };
        if draft.edit_script("map/default.map", raise).is_none() {
            draft.refuse("a new province needs `max_provinces` raised; copy the game's map/default.map here first");
        }
    }
    write_terrain(draft, succession, &map.file("terrain_definition", "terrain.txt"));
    let mut files: BTreeMap<Place, Vec<String>> = BTreeMap::new();
    for (place, path) in
        draft.folder.files(HISTORY, ".txt").filter_map(|it| Some((succession.before.find(number_of(it))?, it)))
    {
        files.entry(place).or_default().push(path.into());
    }
    write_histories(draft, succession, &mut files);
    for place in succession.differing(|province| &province.owner) {
        write_owner(draft, after, place, files.remove(&place).unwrap_or_default());
    }
}

fn write_terrain(draft: &Draft, succession: &Succession, path: &str) {
    let (after, changed) = (&succession.after, succession.differing(|province| &province.terrain));
    let mut by_terrain: BTreeMap<&str, Vec<Place>> = BTreeMap::new();
    for place in changed {
        by_terrain.entry(&after[place].terrain).or_default().push(place);
    }
    for (terrain, places) in by_terrain {
        draft.edit_script(path, |editor, root| {
            let items = root.items("categories").flat_map(|category| category.items("terrain_override"));
            let is_changed = |item: &&Node| after.find(&item.value).is_some_and(|it| places.binary_search(&it).is_ok());
            for item in items.filter(is_changed) {
                editor.remove(item.span);
            }
        });
        let ids = places.iter().map(|&place| &*after[place].id).collect::<Vec<_>>().join(" ");
        let written = draft.edit_script(path, |editor, root| {
            let category = root.items("categories").find(|category| category.key == terrain)?;
            match category.get("terrain_override") {
                Some(list) => editor.add_within(list, ids.into()),
                None => editor.add_within(category, format!("terrain_override = {{ {ids} }}").into()),
            }
            Some(())
        });
        if written.flatten().is_none() {
            draft.refuse(format_args!("{path} has no terrain `{terrain}` for {}", after[places[0]].label()));
        }
    }
}

/// The name of a province's file of history, without its ending.
fn stem_for(world: &World, place: Place) -> String {
    format!("{HISTORY}/{} - {}", world[place].id, in_words(&file_words(&world[place].name)))
}

/// `files` are those of each province, and get those of the new ones.
fn write_histories(draft: &Draft, succession: &Succession, files: &mut BTreeMap<Place, Vec<String>>) {
    let after = &succession.after;
    for (&child, &parent) in &succession.parents {
        let models = files.get(&parent).cloned().unwrap_or_default();
        if models.is_empty() && after[child].is_passable() {
            let (new, old) = (after[child].label(), succession.before[parent].label());
            draft.note(
                &Spot::of(HISTORY),
                format_args!("{new} has no history, since the mod has none for {old} to copy"),
            );
        }
        for model in &models {
            let bytes = draft.bytes(model).unwrap_or_default();
            let mut copy = Editor::new(&bytes, Encoding::Windows1252);
            let root = draft.script(model);
            copy.remove_comments(root.span);
            let is_unique = |entry: &&Node| UNIQUE.contains(&&*entry.key) || entry.key.starts_with("fort_");
            for entry in root.descendants().filter(is_unique) {
                copy.remove(entry.span);
            }
            let name = format!("capital = \"{}\"", marchland_paradox::localisation::plain(&after[child].name));
            for it in root.descendants().filter(|it| it.key == "capital") {
                copy.replace(it.span, &name);
            }
            share_development(&mut copy, &root, succession.share(child));
            let path = draft.free_path(&stem_for(after, child));
            draft.put(&path, Some(copy.finish()));
            files.entry(child).or_default().push(path);
        }
    }
    for (&place, paths) in
        files.iter().filter(|(place, _)| !succession.is_new(**place) && succession.reshaped.contains(place))
    {
        for path in paths {
            match succession.is_gone(place) {
                true => draft.remove(path, HISTORY),
                false => {
                    _ = draft.edit_script(path, |editor, root| share_development(editor, root, succession.share(place)))
                }
            }
        }
    }
}

fn share_development(editor: &mut Editor, history: &Node, share: Option<f64>) {
    for entry in history.descendants().filter(|entry| DEVELOPMENT.contains(&&*entry.key)) {
        if let Some((whole, share)) = entry.value.parse::<f64>().ok().filter(|&whole| whole > 1.0).zip(share) {
            editor.replace(entry.value_span, &(whole * share).round().max(1.0).to_string());
        }
    }
}

/// Changes the entries that hold on the first day. Cores stay as they are.
fn write_owner(draft: &Draft, world: &World, place: Place, mut paths: Vec<String>) {
    let owner = if world[place].owner.is_empty() { "---" } else { &world[place].owner };
    if paths.is_empty() {
        // The game reads this after its own file for the province, whose name has no such ending.
        paths.push(format!("{}_2.txt", stem_for(world, place)));
    }
    for key in ["owner", "controller"] {
        let roots: Vec<Node> = paths.iter().map(|path| draft.script(path)).collect();
        match history::until(&roots, key, world.start).pop() {
            Some(entry) => _ = draft.edit(&entry.at.file, |editor, _, _| editor.replace(entry.value_span, owner)),
            None => draft.append(&paths[paths.len() - 1], &format!("{key} = {owner}")),
        }
    }
}
