//! `history/states/`.

use marchland_paradox::script::Script;

use super::Theatre;
use crate::draft::Draft;
use crate::text::Localisation;

/// Each category, with the people that it starts at.
const CATEGORIES: [(&str, u64); 8] = [
    ("pastoral", 0),
    ("rural", 200_000),
    ("town", 800_000),
    ("large_town", 2_000_000),
    ("city", 4_000_000),
    ("large_city", 8_000_000),
    ("metropolis", 16_000_000),
    ("megalopolis", 32_000_000),
];
/// The game counts people in 32 bits.
const MOST_MANPOWER: u64 = i32::MAX as u64;

pub(super) fn write(theatre: &Theatre, names: &mut Localisation, draft: &mut Draft) {
    let world = theatre.world;
    for (id, state) in theatre.numbered_states() {
        let Some(realm) = theatre.realms.of(state.head) else { continue };
        let people = world.population(&state.provinces);
        let is_passable = world.provinces[state.head].is_passable;
        let rank = CATEGORIES.iter().rposition(|&(_, least)| people >= least).unwrap_or(0);
        let is_capital = state.provinces.contains(&realm.capital);
        let mut script = Script::new();
        script.block("state", |script| {
            script.set("id", id).text("name", format_args!("STATE_{id}"));
            script.set("manpower", people.clamp(1, MOST_MANPOWER));
            script.set("state_category", if is_passable { CATEGORIES[rank].0 } else { "wasteland" });
            if !is_passable {
                script.flag("impassable", true);
            }
            script.list("provinces", theatre.ids_of(&state.provinces));
            script.block("history", |history| {
                history.set("owner", &realm.tag).set("add_core_of", &realm.tag);
                if !is_passable {
                    return;
                }
                let points = 1 + rank + if is_capital { 10 } else { 0 };
                history.list("victory_points", [theatre.ids[state.head] as usize, points]);
                history.block("buildings", |buildings| {
                    buildings.set("infrastructure", 1 + rank / 2).set("industrial_complex", rank / 2);
                    for &port in state.provinces.iter().filter(|&&index| world.provinces[index].is_port) {
                        buildings.set(theatre.ids[port], format_args!("{{ naval_base = {} }}", 1 + rank / 2));
                    }
                });
            });
        });
        draft.add(format!("history/states/{id}-{}.txt", state.key), script.plain());
        names.add(format_args!("STATE_{id}"), &state.name);
    }
    // Every province is named, or one that becomes a victory point would show a name from the base game.
    for (province, id) in world.provinces.iter().zip(&theatre.ids) {
        names.add(format_args!("VICTORY_POINTS_{id}"), &province.name);
    }
}
