//! The countries that hold the land.

use std::collections::BTreeMap;

use marchland_render::{colours_by, palette};

use super::provinces::ownership;
use super::{Colour, Province, World};
use crate::Error;
use crate::draft::Draft;

/// The holder of land that has none, in games where all land needs one.
const UNCLAIMED: &str = "Unclaimed Lands";
/// A tag is one of these letters, a digit, and a digit or letter. The games' own are letters, or start with D.
const TAG_LETTERS: &[u8] = b"QXYZJVWUKGHLMNPRST";

pub(crate) struct Realm {
    pub name: String,
    pub tag: String,
    /// As in the preview, where many have each colour.
    pub shared_colour: Colour,
    /// Nearly that, and no other realm's.
    pub colour: Colour,
    pub provinces: Vec<usize>,
    pub capital: usize,
    pub is_unclaimed: bool,
}

pub(crate) struct Realms {
    /// From the most populous down, with the unclaimed land last.
    pub list: Vec<Realm>,
    /// Each province's place in the list.
    holders: Vec<Option<usize>>,
}

impl Realms {
    /// The holders of the provinces that `is_held` picks, which must be one at least.
    pub fn new(world: &World, is_held: impl Fn(&Province) -> bool, draft: &mut Draft) -> Result<Self, Error> {
        let mut holdings: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        world.all(is_held).for_each(|(index, province)| holdings.entry(&province.owner).or_default().push(index));
        let numbers = draft.series("countries").for_ever(holdings.keys().copied());
        let map = &world.package.map;
        let shared_colours = colours_by(map, &palette::OWNERS, ownership(map));
        let own_colours = shared_colours.clone().made_unique();
        let mut list = Vec::new();
        for ((owner, provinces), number) in holdings.into_iter().zip(numbers) {
            let too_many = || Error::file(world.package.label(), "this map has more owners than there are tags for");
            list.push(Realm {
                name: if owner.is_empty() { UNCLAIMED } else { owner }.to_owned(),
                tag: tag(number).ok_or_else(too_many)?,
                shared_colour: shared_colours.of_owner(owner).map_or(Colour::UNOWNED, Colour),
                colour: own_colours.of_owner(owner).map_or(Colour::UNOWNED, Colour),
                capital: world.head(&provinces),
                provinces,
                is_unclaimed: owner.is_empty(),
            });
        }
        list.sort_by_cached_key(|realm| (realm.is_unclaimed, u64::MAX - world.population(&realm.provinces)));
        let mut holders = vec![None; world.provinces.len()];
        for (place, realm) in list.iter().enumerate() {
            realm.provinces.iter().for_each(|&index| holders[index] = Some(place));
        }
        Ok(Self { list, holders })
    }

    pub fn of(&self, province: usize) -> Option<&Realm> {
        self.holders[province].map(|place| &self.list[place])
    }
}

/// Every key under which a country could have its name.
pub(super) fn name_keys() -> impl Iterator<Item = String> {
    (1..).map_while(tag).flat_map(|tag| [format!("{tag}_ADJ"), tag])
}

fn tag(number: u32) -> Option<String> {
    let index = number - 1;
    let letter = char::from(*TAG_LETTERS.get(index as usize / 360)?);
    Some(format!("{letter}{}{}", index / 36 % 10, char::from_digit(index % 36, 36)?.to_ascii_uppercase()))
}
