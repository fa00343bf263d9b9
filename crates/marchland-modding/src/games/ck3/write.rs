//! The tables, the terrain, the seats of counties and their holders.

use std::collections::BTreeSet;

use marchland_paradox::definitions::NAMED;
use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Spot};

use super::BARONY;
use crate::change::adjacencies::{self, Demands};
use crate::change::regrouping::Cutting;
use crate::change::{Draft, Succession, definitions, terrain};
use crate::games::Numbering;
use crate::games::common::MapFolder;
use crate::history;
use crate::world::{Place, World};

/// What the first barony of a county must have in its history.
const OF_A_SEAT: [&str; 4] = ["culture", "religion", "faith", "holding"];

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let (Succession { before, after, .. }, map) = (succession, MapFolder::open(draft.folder, "map_data"));
    let table = map.definitions();
    definitions::write(draft, succession, &table, NAMED, Numbering::Gapless, |place, _| {
        let key = &after[place].name_key;
        let cell =
            key.strip_prefix(BARONY).filter(|_| *key == after[place].title).map_or(key.clone(), str::to_uppercase);
        Vec::from_iter((*key != before[succession.origin(place)].name_key).then_some((4, cell)))
    });
    adjacencies::write(draft, succession, &map.adjacencies(), Demands::default());
    let unlisted = terrain::rewrite(draft, succession, &draft.scripts_in("common/province_terrain"));
    let lines: Vec<String> = unlisted.iter().map(|it| format!("{} = {}", it.id, it.terrain)).collect();
    draft.append("common/province_terrain/zz_marchland.txt", &lines.join("\n"));
    furnish_seats(draft, succession);
    write_holders(draft, succession);
}

/// Changes the last entry of a folder's scripts that is wanted, and says whether there is one.
fn edit_last(
    draft: &Draft,
    folder: &str,
    is_wanted: impl Fn(&Node) -> bool,
    change: impl Fn(&mut Editor, &Node),
) -> bool {
    let edit =
        |editor: &mut Editor, root: &Node| root.children.iter().rfind(|it| is_wanted(it)).map(|it| change(editor, it));
    draft.scripts_in(folder).iter().rev().any(|path| draft.edit_script(path, edit).flatten().is_some())
}

/// The first barony of a county, in the blocks of some titles.
fn seat_of(county: &str, titles: &[Node], world: &World) -> Option<Place> {
    let blocks = titles.iter().flat_map(Node::descendants).filter(|title| title.key == county);
    blocks.flat_map(Node::blocks).find_map(|barony| world.find(barony.word("province")))
}

/// A county whose seat is gone, or that is new, has another first barony. That gets what the game needs of a seat.
fn furnish_seats(draft: &Draft, succession: &Succession) {
    let Succession { before, after, .. } = succession;
    let movers = succession.differing(|province| &province.group).into_iter().chain(succession.heirs.keys().copied());
    let counties = |place| [before.group_at(succession.origin(place), 0), after.group_at(place, 0)];
    let counties: BTreeSet<usize> = movers.flat_map(counties).flatten().collect();
    if counties.is_empty() {
        return;
    }
    let old_titles = draft.folder.each_script("common/landed_titles");
    let new_titles: Vec<Node> = draft.scripts_in("common/landed_titles").iter().map(|it| draft.script(it)).collect();
    let old_history = draft.folder.scripts("history/provinces");
    for county in counties {
        let Some(seat) = seat_of(&after.groups[county].id, &new_titles, after) else { continue };
        let old_county =
            before.groups.get(county).or_else(|| Some(&before.groups[before.group_at(succession.origin(seat), 0)?]));
        let model = old_county.and_then(|old| seat_of(&old.id, &old_titles, before));
        let Some(model) = model.filter(|&model| model != seat) else { continue };
        let said = |key| history::on(old_history.all(&before[model].id), key, before.start);
        let needs: Vec<(&str, &str)> =
            OF_A_SEAT.into_iter().map(|key| (key, said(key))).filter(|it| !it.1.is_empty()).collect();
        furnish(draft, after, seat, &needs);
        let (name, county) = (after[seat].label(), &after.groups[county]);
        draft.note(&Spot::of("common/landed_titles"), format_args!("{name} is now the seat of {}", county.id));
    }
}

fn furnish(draft: &Draft, world: &World, seat: Place, needs: &[(&str, &str)]) {
    let fill = |editor: &mut Editor, record: &Node| {
        for &(key, value) in needs {
            match history::until([record], key, world.start).last() {
                Some(entry) if ["none", "auto"].contains(&&*entry.value) => editor.replace(entry.value_span, value),
                Some(_) => {}
                None => editor.add_within(record, editor.encode(&format!("{key} = {value}"))),
            }
        }
    };
    if !needs.is_empty() && !edit_last(draft, "history/provinces", |record| record.key == world[seat].id, fill) {
        let lines: String = needs.iter().map(|(key, value)| format!("\t{key} = {value}\n")).collect();
        draft.append("history/provinces/zz_marchland.txt", &format!("{} = {{\n{lines}}}", world[seat].id));
    }
}

/// A county that goes to a realm is given to its ruler on the first day. So is a new one.
fn write_holders(draft: &Draft, succession: &Succession) {
    let (after, conquered) = (&succession.after, succession.differing(|province| &province.owner));
    let formed = succession.group_keys.keys().copied().filter(|&group| after.groups[group].level == 0);
    let counties: BTreeSet<usize> = conquered.iter().filter_map(|&it| after.group_at(it, 0)).chain(formed).collect();
    for &place in conquered.iter().filter(|&&place| after.group_at(place, 0).is_none() && after[place].is_passable()) {
        draft.refuse(format_args!("{} is in no county, and so can have no owner", after[place].label()));
    }
    for county in counties {
        let id = &after.groups[county].id;
        let owners: BTreeSet<&str> = after.members(county).map(|member| after[member].owner.as_str()).collect();
        let [owner] = Vec::from_iter(owners)[..] else {
            draft.refuse(format_args!("a county has one holder; give all of `{id}` to one faction"));
            continue;
        };
        let ruler = after.countries.get(owner).map_or("0", |realm| &realm.ruler);
        let grant = |liege: &str| format!("{} = {{ holder = {ruler}{liege} }}", after.start);
        let add = |editor: &mut Editor, record: &Node| {
            let has_liege = !history::until([record], "liege", after.start).is_empty();
            Cutting::of_text(&grant(if has_liege { " liege = 0" } else { "" })).put_within(editor, record);
        };
        if !edit_last(draft, "history/titles", |record| record.key == *id, add) {
            draft.append("history/titles/zz_marchland.txt", &format!("{id} = {{\n\t{}\n}}", grant("")));
        }
    }
}
