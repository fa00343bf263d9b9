//! Territories, with their names and worth, and the players who hold them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use marchland_package::Group;
use marchland_render::palette;
use marchland_scenario::{Graph, starts};

use crate::Error;
use crate::draft::Draft;
use crate::text::joined;
use crate::world::{Colour, Keys, Province, Realm, Realms, World, file_slug};

/// The game tells water from islands by these words at the start or end of a name.
const SEA_ZONE: &str = "Sea Zone";
/// Colours side by side in the palette are alike. This shares no factor with its length, so it reaches them all.
const PALETTE_STRIDE: usize = 5;
/// The level whose groups pay a bonus.
const CONTINENT: &str = "continent";
const MOST_PRODUCTION: f64 = 10.0;
/// A capital makes enough to place a turn's units.
const CAPITAL_PRODUCTION: u32 = 6;

pub(super) struct Territories<'a> {
    pub world: &'a World<'a>,
    /// By province, as are the next two. A name is the territory's id.
    pub names: Vec<String>,
    pub production: Vec<u32>,
    /// Places among the players.
    pub holders: Vec<Option<usize>>,
    pub players: Vec<Player>,
    pub bonuses: Vec<Bonus>,
}

pub(super) struct Player {
    /// Letters, digits and underscores, since it goes into paths and properties.
    pub name: String,
    pub colour: Colour,
    pub capital: usize,
    pub territories: Vec<usize>,
}

/// A continent, which pays whoever holds all of it.
pub(super) struct Bonus {
    pub key: String,
    pub name: String,
    pub territories: Vec<usize>,
    pub value: u32,
}

impl<'a> Territories<'a> {
    pub fn new(world: &'a World, most_players: usize, draft: &mut Draft) -> Result<Self, Error> {
        let mut production = production(world);
        let mut players = if world.package.map.factions.len() < 2 {
            draft.note("the map has fewer than two factions, so the land is shared out among the players");
            share_out(world, most_players)
        } else {
            playing_factions(world, &production, most_players, draft)?
        };

        let mut keys = Keys::new();
        for taken in ["neutral", "impassable"] {
            keys.claim(taken);
        }
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        let mut holders = vec![None; world.provinces.len()];
        for (place, player) in players.iter_mut().enumerate() {
            for &index in &player.territories {
                holders[index] = Some(place);
            }
            player.name = joined(keys.claim(&file_slug(&player.name)).split('_').map(capitalised), "_");
            production[player.capital] = production[player.capital].max(CAPITAL_PRODUCTION);
        }
        Ok(Self { world, names: names(world, draft), production, holders, players, bonuses: bonuses(world) })
    }
}

/// All the players of the recipe's `[starts]`, and as many of the richest other factions as there is room for.
fn playing_factions(world: &World, production: &[u32], most: usize, draft: &mut Draft) -> Result<Vec<Player>, Error> {
    let mut realms = Realms::new(world, |province| province.is_passable, draft)?.list;
    realms.retain(|realm| !realm.is_unclaimed);
    let starts = realms.iter().filter(|realm| realm.is_player).count();
    let income = |realm: &Realm| realm.provinces.iter().map(|&index| production[index]).sum::<u32>();
    realms[starts..].sort_by_cached_key(|realm| Reverse(income(realm)));

    let count = most.max(starts).min(realms.len());
    let neutrals: Vec<_> = realms.drain(count..).map(|realm| realm.name).collect();
    draft.note_each(&format!("only {count} factions play, and these are neutral"), &neutrals);
    let player =
        |Realm { name, colour, capital, provinces, .. }| Player { name, colour, capital, territories: provinces };
    Ok(realms.into_iter().map(player).collect())
}

/// The groups of the level `continent`, each worth more for its size and for the borders at which it can be attacked.
fn bonuses(world: &World) -> Vec<Bonus> {
    let map = &world.package.map;
    if !map.manifest.levels.iter().any(|level| level == CONTINENT) {
        return Vec::new();
    }
    let continent_of = |province: &Province| {
        let location = map.location(province.origin).filter(|_| province.is_passable)?;
        map.groups_of(location).find(|group| group.level == CONTINENT)
    };
    let continents: Vec<Option<&Group>> = world.provinces.iter().map(continent_of).collect();
    let graph = Graph::over_land(&world.network.map);
    let is_gate = |&&index: &&usize| {
        graph.steps(index as u32 + 1).iter().any(|step| continents[step.to as usize - 1] != continents[index])
    };
    let bonus = |group: &Group| {
        let territories: Vec<usize> = (0..continents.len()).filter(|&index| continents[index] == Some(group)).collect();
        let value = (territories.len() + territories.iter().filter(is_gate).count()) as u32;
        Bonus { key: group.key.clone(), name: group.name.clone(), territories, value }
    };
    map.groups.iter().filter(|group| continents.contains(&Some(group))).map(bonus).collect()
}

/// About 2 for an average territory: by a merged map's values, or else by the root of its people.
fn production(world: &World) -> Vec<u32> {
    let worth = |province: &Province| {
        let value = world.package.map.location(province.origin).and_then(|location| location.value);
        if province.is_passable { value.unwrap_or((province.population as f64).sqrt()) } else { 0.0 }
    };
    let mean = world.provinces.iter().map(worth).sum::<f64>() / world.all(|it| it.is_passable).count() as f64;
    let rounded = |province| ((2.0 * worth(province) / mean).min(MOST_PRODUCTION).round() as u32).max(1);
    world.provinces.iter().map(|province| if province.is_passable { rounded(province) } else { 0 }).collect()
}

/// Fair capitals, each with the land that is nearest to it.
fn share_out(world: &World, most: usize) -> Vec<Player> {
    let map = &world.network.map;
    let capitals = (1..=most).rev().find_map(|count| starts::find(map, count, &[], |_| true, 0)).unwrap_or_default();
    let player = |(place, &id): (usize, &u32)| Player {
        name: world.provinces[id as usize - 1].name.clone(),
        colour: Colour(palette::OWNERS[PALETTE_STRIDE * place % palette::OWNERS.len()]),
        capital: id as usize - 1,
        territories: Vec::new(),
    };
    let mut players: Vec<Player> = capitals.iter().enumerate().map(player).collect();
    let graph = Graph::over_land_and_sea(map);
    let steps: Vec<Vec<u16>> = capitals.iter().map(|&id| graph.step_counts(id)).collect();
    for (index, _) in world.all(|province| province.is_passable) {
        if let Some((player, _)) = players.iter_mut().zip(&steps).min_by_key(|(_, steps)| steps[index + 1]) {
            player.territories.push(index);
        }
    }
    players
}

/// Names that are unique and free of the point files' punctuation. Of two alike, the older keeps the plain name.
fn names(world: &World, draft: &mut Draft) -> Vec<String> {
    let is_zone = |province: &Province| province.origin == 0 && !province.is_land();
    let numbers = draft.series("sea zones").for_ever(world.all(is_zone).map(|(_, zone)| &*zone.key));
    let mut names = vec![String::new(); world.provinces.len()];
    for ((index, _), number) in world.all(is_zone).zip(numbers) {
        names[index] = format!("{SEA_ZONE} {number}");
    }
    let mut taken: BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();

    let mut rest: Vec<_> = world.all(|province| !is_zone(province)).collect();
    rest.sort_by_key(|(_, province)| (province.serial.is_none(), province.serial));
    for (index, province) in rest {
        let is_gap = |it: char| it.is_whitespace() || it.is_control() || "()<>:\u{fffe}\u{ffff}".contains(it);
        let words: Vec<_> = province.name.split(is_gap).filter(|word| !word.is_empty()).collect();
        let plain = if words.is_empty() { province.key.clone() } else { words.join(" ").replace(SEA_ZONE, "Sea-Zone") };
        let suffix = if province.is_land() { String::new() } else { format!(" {SEA_ZONE}") };
        let mut candidates =
            (1..).map(|n| if n == 1 { format!("{plain}{suffix}") } else { format!("{plain} {n}{suffix}") });
        names[index] = candidates.find(|name| taken.insert(name.to_lowercase())).expect("numbers do not run out");
    }
    names
}
