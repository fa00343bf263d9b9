//! Territories, with their names and worth, and the players who hold them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use marchland_render::palette;

use crate::Error;
use crate::draft::Draft;
use crate::world::{Colour, Keys, Province, Realm, Realms, World, file_slug};

/// The game tells water from islands by these words at the start or end of a name.
const SEA_ZONE: &str = "Sea Zone";
/// Players' pieces mingle, so one who would have the colour of a stronger player gets it this much darker.
const DARKER: f32 = 0.66;
/// Colours side by side in the palette are alike. This shares no factor with its length, so it reaches them all.
const PALETTE_STRIDE: usize = 5;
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
}

pub(super) struct Player {
    /// Letters, digits and underscores, since it goes into paths and properties.
    pub name: String,
    pub colour: Colour,
    pub capital: usize,
    pub territories: Vec<usize>,
}

/// One who may become a player.
struct Side {
    name: String,
    colour: Colour,
    territories: Vec<usize>,
}

impl<'a> Territories<'a> {
    pub fn new(world: &'a World, most_players: usize, draft: &mut Draft) -> Result<Self, Error> {
        let mut production = production(world);
        let realms = Realms::new(world, |province| province.is_passable, draft)?.list.into_iter();
        let side = |realm: Realm| Side { name: realm.name, colour: realm.shared_colour, territories: realm.provinces };
        let mut sides: Vec<_> = realms.filter(|realm| !realm.is_unclaimed).map(side).collect();
        if sides.len() < 2 {
            draft.note("the map has fewer than two owners, so the land is shared out among the players");
            sides = share_out(world, most_players);
        }
        sides.sort_by_cached_key(|side| Reverse(side.territories.iter().map(|&index| production[index]).sum::<u32>()));
        let neutrals: Vec<_> = sides.drain(most_players.min(sides.len())..).map(|side| side.name).collect();
        draft.note_each(&format!("only {most_players} owners play, and these are neutral"), &neutrals);

        let mut keys = Keys::new();
        ["neutral", "impassable"].into_iter().for_each(|taken| drop(keys.claim(taken)));
        let (mut holders, mut players) = (vec![None; world.provinces.len()], Vec::<Player>::new());
        for (place, Side { name, mut colour, territories }) in sides.into_iter().enumerate() {
            territories.iter().for_each(|&index| holders[index] = Some(place));
            let capital = world.head(&territories);
            production[capital] = production[capital].max(CAPITAL_PRODUCTION);
            while colour != Colour::BLACK && players.iter().any(|player| player.colour == colour) {
                colour = Colour(colour.0.map(|channel| (f32::from(channel) * DARKER) as u8));
            }
            let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
            let name = keys.claim(&file_slug(&name)).split('_').map(capitalised).collect::<Vec<_>>().join("_");
            players.push(Player { name, colour, capital, territories });
        }
        Ok(Self { world, names: names(world, draft), production, holders, players })
    }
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

/// Capitals as far apart as can be, each with the land that is nearest to it.
fn share_out(world: &World, count: usize) -> Vec<Side> {
    let land: Vec<usize> = world.all(|province| province.is_passable).map(|(index, _)| index).collect();
    let mut nearest = vec![(usize::MAX, 0); world.provinces.len()];
    let mut capitals = Vec::new();
    while let Some(&capital) =
        land.iter().max_by_key(|&&it| nearest[it].0).filter(|_| capitals.len() < count.min(land.len()))
    {
        let mut queue = VecDeque::from([(capital, 0)]);
        while let Some((index, steps)) = queue.pop_front() {
            if steps < nearest[index].0 {
                nearest[index] = (steps, capitals.len());
                queue.extend(world.provinces[index].neighbours.iter().map(|&next| (next, steps + 1)));
            }
        }
        capitals.push(capital);
    }
    let held_by = |side: usize| land.iter().copied().filter(|&index| nearest[index].1 == side).collect();
    let side = |(place, &capital): (usize, &usize)| Side {
        name: world.provinces[capital].name.clone(),
        colour: Colour(palette::OWNERS[PALETTE_STRIDE * place % palette::OWNERS.len()]),
        territories: held_by(place),
    };
    capitals.iter().enumerate().map(side).collect()
}

/// Names that are unique and free of the point files' punctuation. Of two alike, the older keeps the plain name.
fn names(world: &World, draft: &mut Draft) -> Vec<String> {
    let is_zone = |province: &Province| province.origin == 0 && !province.is_land();
    let numbers = draft.series("sea zones").for_ever(world.all(is_zone).map(|(_, zone)| &*zone.key));
    let mut names = vec![String::new(); world.provinces.len()];
    world.all(is_zone).zip(numbers).for_each(|((index, _), number)| names[index] = format!("{SEA_ZONE} {number}"));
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
