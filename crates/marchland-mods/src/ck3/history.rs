//! Who holds what at the start: a count for each county, and over them a king for each of the map's owners.

use marchland_paradox::script::Script;

use super::rulers::Ruler;
use super::titles::Titles;
use crate::Error;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::Localisation;
use crate::world::{Cluster, Realm, Realms, World};

const START: &str = "1066.9.15";
const ACCESSION: &str = "1060.1.1";
/// The holdings of a county's baronies, from its seat on. Any others are empty.
const HOLDINGS: [&str; 3] = ["castle_holding", "city_holding", "church_holding"];

pub(super) fn write(
    world: &World,
    ids: &[u32],
    titles: &Titles,
    mappings: &Mappings,
    names: &mut Localisation,
    draft: &mut Draft,
) -> Result<(), Error> {
    let realms = Realms::new(world, |province| province.is_passable, draft)?;
    let people = |script: &mut Script| {
        script.set("culture", mappings.word("culture")).set("religion", mappings.word("religion"));
    };
    let [mut provinces, mut characters, mut dynasties, mut holders, mut crowns] =
        std::array::from_fn(|_| Script::new());
    for county in titles.counties() {
        let others = county.provinces.iter().filter(|&&index| index != county.head);
        for (rank, &index) in [county.head].iter().chain(others).enumerate() {
            provinces.block(ids[index], |province| {
                people(province);
                province.set("holding", HOLDINGS.get(rank).unwrap_or(&"none"));
            });
        }
        let ruler = Ruler::of(county, mappings);
        characters.block(&ruler.id, |character| {
            people(character.text("name", ruler.name).set("dynasty", &ruler.dynasty));
            character.set(&ruler.birth, "{ birth = yes }");
        });
        dynasties.block(&ruler.dynasty, |dynasty| {
            dynasty.text("name", &ruler.dynasty).set("culture", mappings.word("culture"));
        });
        names.add(&ruler.dynasty, &county.name);
        holders.block(format_args!("c_{}", county.key), |title| {
            title.block(ACCESSION, |event| {
                event.set("holder", &ruler.id);
                if let Some(realm) = realms.of(county.head).filter(|realm| !realm.is_unclaimed) {
                    event.set("liege", crown_of(realm));
                }
                event.set("change_development_level", (world.population(&county.provinces) / 20_000).isqrt().min(30));
            });
        });
    }
    // Realms follow no tier, so each is a kingdom with no land by right.
    for realm in realms.list.iter().filter(|realm| !realm.is_unclaimed) {
        let seat = titles.county_of(realm.capital);
        crowns.block(crown_of(realm), |crown| {
            crown.set("color", realm.colour.braced()).set("capital", format_args!("c_{}", seat.key));
        });
        let king = Ruler::of(seat, mappings).id;
        holders.block(crown_of(realm), |title| _ = title.set(ACCESSION, format_args!("{{ holder = {king} }}")));
        names.add_with_adjective(crown_of(realm), "adj", &realm.name);
    }
    draft.count("realms", realms.list.iter().filter(|realm| !realm.is_unclaimed).count());

    let slug = &world.slug;
    draft.add(format!("history/provinces/{slug}.txt"), provinces.with_bom());
    draft.add(format!("history/characters/{slug}.txt"), characters.with_bom());
    draft.add(format!("common/dynasties/{slug}.txt"), dynasties.with_bom());
    draft.add(format!("history/titles/{slug}.txt"), holders.with_bom());
    draft.add(format!("common/landed_titles/01_{slug}_realms.txt"), crowns.with_bom());
    write_bookmark(world, titles.county_of(realms.list[0].capital), mappings, names, draft);
    Ok(())
}

/// A key has no capitals, so this is no kingdom's by right.
fn crown_of(realm: &Realm) -> String {
    format!("k_realm_{}", realm.tag)
}

fn write_bookmark(world: &World, seat: &Cluster, mappings: &Mappings, names: &mut Localisation, draft: &mut Draft) {
    let (king, mut script) = (Ruler::of(seat, mappings), Script::new());
    script.block("bm_map", |bookmark| {
        bookmark.set("start_date", START).flag("is_playable", true).set("group", "bm_group_map");
        bookmark.set("weight", "{ value = 100 }").block("character", |ruler| {
            ruler.text("name", "bookmark_map_ruler").set("history_id", &king.id).set("type", "male");
            ruler.set("dynasty", &king.dynasty).set("birth", &king.birth).set("title", format_args!("c_{}", seat.key));
            ruler.set("government", "feudal_government");
            ruler.set("culture", mappings.word("culture")).set("religion", mappings.word("religion"));
            ruler.text("difficulty", "BOOKMARK_CHARACTER_DIFFICULTY_EASY").list("position", [900, 500]);
        });
    });
    draft.add(format!("common/bookmarks/bookmarks/{}.txt", world.slug), script.with_bom());
    let mut groups = Script::new();
    groups.block("bm_group_map", |group| _ = group.set("default_start_date", START));
    draft.add(format!("common/bookmarks/groups/{}.txt", world.slug), groups.with_bom());
    let mut portrait = Script::new();
    portrait.block("bookmark_map_ruler", |ruler| {
        _ = ruler.set("type", "male").set("id", 0).set("age", 0.36).set("genes", "{ }")
    });
    draft.add("common/bookmark_portraits/bookmark_map_ruler.txt", portrait.with_bom());
    for key in ["bm_map", "bm_map_desc", "bm_group_map"] {
        names.add(key, world.title());
    }
    names.add("bookmark_map_ruler", king.name);
    names.add("bookmark_map_ruler_desc", &seat.name);
}
