//! Countries, what they own and who lives there.

use std::collections::BTreeMap;

use marchland_paradox::script::Script;

use super::{id, state_key};
use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::Localisation;
use crate::world::{Cluster, Province, Realms, World};

/// The game counts a pop in 32 bits.
const LARGEST_POP: u64 = i32::MAX as u64;

pub(super) fn write(
    world: &World,
    states: &[Cluster],
    mappings: &Mappings,
    names: &mut Localisation,
    draft: &mut Draft,
) -> Result<(), Error> {
    let realms = Realms::new(world, Province::is_land, draft)?;
    let culture = mappings.word("culture");
    let mut add = |folder: &str, root: &str, fill: &dyn Fn(&mut Script)| {
        let mut script = Script::new();
        script.block(root, fill);
        draft.add(format!("common/history/{folder}/00_{}.txt", world.slug), script.with_bom());
    };
    // Writes something for each owner's share of each state.
    let for_shares = |script: &mut Script, write: &dyn Fn(&mut Script, &str, &[usize])| {
        for state in states {
            let mut shares: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
            for (index, realm) in state.provinces.iter().filter_map(|&index| Some((index, realms.of(index)?))) {
                shares.entry(&realm.tag).or_default().push(index);
            }
            script.block(format_args!("s:{}", state_key(state)), |script| {
                for (tag, share) in &shares {
                    write(script, tag, share);
                }
            });
        }
    };
    add("states", "STATES", &|script| {
        for_shares(script, &|state, tag, share| {
            state.block("create_state", |created| {
                created.set("country", format_args!("c:{tag}"));
                created.list("owned_provinces", share.iter().map(|&index| id(&world.provinces[index])));
            });
        });
    });
    add("pops", "POPS", &|script| {
        for_shares(script, &|state, tag, share| {
            let size = world.population(share).clamp(1, LARGEST_POP);
            state.block(format_args!("region_state:{tag}"), |pops| {
                pops.set("create_pop", format_args!("{{ culture = {culture} size = {size} }}"));
            });
        });
    });
    add("countries", "COUNTRIES", &|script| {
        for realm in &realms.list {
            script.block(format_args!("c:{}", realm.tag), |country| {
                country.flag("effect_starting_technology_tier_4_tech", true);
                country.flag("effect_starting_politics_traditional", true);
            });
        }
    });

    let mut definitions = Script::new();
    for realm in &realms.list {
        definitions.block(&realm.tag, |country| {
            // A decentralized country cannot be played, so one that is alone is not made so.
            let is_open = realm.is_unclaimed && realms.list.len() > 1;
            country.set("color", realm.colour.braced());
            country.set("country_type", if is_open { "decentralized" } else { "recognized" });
            country.set("tier", "kingdom").list("cultures", [culture]);
            if let Some(capital) = states.iter().find(|state| state.provinces.contains(&realm.capital)) {
                country.set("capital", state_key(capital));
            }
        });
        names.add_with_adjective(&realm.tag, "ADJ", &realm.name);
    }
    draft.add(format!("common/country_definitions/zz_{}.txt", world.slug), definitions.with_bom());
    draft.count("countries", realms.list.len());
    Ok(())
}
