//! What a mod says of its map, in the same terms for every game.

mod ground;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use marchland_geo::{Pixel, Raster};
use marchland_package::{Kind, River};
use rustc_hash::FxHashMap;

pub(crate) use self::ground::Ground;
use crate::history::Date;
use crate::names::Names;

/// A province's index in a [`World`], and its value in the image. 0 is the ground that no province has.
pub(crate) type Place = usize;

#[derive(Debug, Clone, Default)]
pub(crate) struct Province {
    /// What scripts call it: a number, a colour like `x30A050` or a key. Empty if its colour is not defined.
    pub id: String,
    /// In Crusader Kings, the key of its barony, which scripts call it by too.
    pub title: String,
    /// As `0xRRGGBB`.
    pub colour: u32,
    pub kind: Kind,
    pub is_impassable: bool,
    /// Empty if the mod gives it none.
    pub name: String,
    /// Where the localisation has its name, or would have. Empty if it can have none.
    pub name_key: String,
    pub terrain: String,
    pub vegetation: String,
    pub climate: String,
    /// The index of the lowest group that it is in, which need not be of the lowest level.
    pub group: Option<usize>,
    /// The tag of a country, or nothing.
    pub owner: String,
    /// Where the game draws its town.
    pub town: Option<Pixel>,
    pub port: Option<Port>,
    /// Further columns of its row.
    pub extra: BTreeMap<&'static str, String>,
}

impl Province {
    pub fn is_land(&self) -> bool {
        self.kind == Kind::Land
    }

    pub fn is_passable(&self) -> bool {
        self.is_land() && !self.is_impassable
    }

    pub fn number(&self) -> Option<u32> {
        self.id.parse().ok()
    }

    /// Its title, or else its id.
    pub fn known_as(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }

    pub fn rgb(&self) -> [u8; 3] {
        let [_, red, green, blue] = self.colour.to_be_bytes();
        [red, green, blue]
    }

    /// What a message calls it.
    pub fn label(&self) -> String {
        let id = if self.id.is_empty() { format!("#{:06x}", self.colour) } else { self.id.clone() };
        if self.name.is_empty() { format!("province {id}") } else { format!("{} ({id})", self.name) }
    }
}

/// A harbour, with as much as the game says of where it is.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Port {
    pub water: Option<Place>,
    pub pixel: Option<Pixel>,
}

/// A county, a state, an area, or anything above those.
#[derive(Debug, Clone, Default)]
pub(crate) struct Group {
    /// From 0 for the lowest.
    pub level: usize,
    /// What scripts call it.
    pub id: String,
    pub name: String,
    pub name_key: String,
    /// Its index. It is of a higher level, though not always of the next.
    pub parent: Option<usize>,
    /// The file that lists its members.
    pub file: String,
}

impl Group {
    /// What a message calls it.
    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Country {
    pub name: String,
    pub colour: Option<[u8; 3]>,
    pub capital: Option<Place>,
    /// In Crusader Kings, the character who rules it.
    pub ruler: String,
}

/// A row of `adjacencies.csv`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Crossing {
    pub ends: [Place; 2],
    pub through: Option<Place>,
    pub name: String,
    /// Whether it closes a border, in place of making a link.
    pub is_barrier: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct World {
    pub ground: Ground,
    pub image_file: String,
    /// By place. Some may have no pixels.
    pub provinces: Vec<Province>,
    /// By id and by title, in lower case.
    places: FxHashMap<String, Place>,
    pub groups: Vec<Group>,
    /// By tag.
    pub countries: BTreeMap<String, Country>,
    pub crossings: Vec<Crossing>,
    /// Each with its size, from 1 to 3.
    pub roads: Vec<([Place; 2], u8)>,
    pub start: Date,
    pub names: Arc<Names>,
    /// The heights, if the mod has its own.
    pub metres: Arc<Option<Raster<f32>>>,
    pub rivers: Arc<Option<Vec<River>>>,
}

impl World {
    /// `provinces` start with a blank for the place 0.
    pub fn new(provinces: Vec<Province>, ground: Ground, image_file: &str, names: Names) -> Self {
        let (places, groups, countries, crossings, roads, start, metres, rivers) = Default::default();
        let (image_file, names) = (image_file.to_owned(), Arc::new(names));
        let mut world = Self {
            ground,
            image_file,
            provinces,
            places,
            groups,
            countries,
            crossings,
            roads,
            start,
            names,
            metres,
            rivers,
        };
        world.reindex();
        world
    }

    /// Learns the provinces' ids and titles anew. Of two with the same, the first counts.
    pub fn reindex(&mut self) {
        self.places.clear();
        for (place, province) in self.provinces.iter().enumerate().rev() {
            let names = [&province.id, &province.title].into_iter().filter(|name| !name.is_empty());
            self.places.extend(names.map(|name| (name.to_lowercase(), place)));
        }
    }

    /// The province that a script means by a word.
    pub fn find(&self, word: &str) -> Option<Place> {
        self.places.get(word).or_else(|| self.places.get(&word.to_lowercase())).copied()
    }

    pub fn get_mut(&mut self, word: &str) -> Option<&mut Province> {
        self.find(word).map(|place| &mut self.provinces[place])
    }

    /// Those that have pixels.
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + use<'_> {
        (1..self.provinces.len()).filter(|&place| self.ground.is_drawn(place))
    }

    /// Adds a group that is named under its id, and returns its index.
    pub fn add_group(&mut self, level: usize, id: &str, file: &str) -> usize {
        let (name, name_key) = (self.names.or_key(id), id.to_owned());
        self.groups.push(Group { level, id: id.into(), name, name_key, parent: None, file: file.into() });
        self.groups.len() - 1
    }

    /// The indices of a level's groups, by their ids.
    pub fn groups_by_id(&self, level: usize) -> FxHashMap<String, usize> {
        let of_level = self.groups.iter().enumerate().filter(|(_, group)| group.level == level);
        of_level.map(|(index, group)| (group.id.clone(), index)).collect()
    }

    /// The group of a level that a province is in.
    pub fn group_at(&self, place: Place, level: usize) -> Option<usize> {
        let mut above = std::iter::successors(self.provinces.get(place)?.group, |&group| self.groups[group].parent);
        above.find(|&group| self.groups[group].level == level)
    }

    /// The provinces that are in a group, at any depth.
    pub fn members(&self, group: usize) -> impl Iterator<Item = Place> + Clone {
        self.places().filter(move |&place| self.group_at(place, self.groups[group].level) == Some(group))
    }

    /// The seas that some land touches, or the lands that a sea does.
    pub fn coasts(&self, place: Place) -> impl Iterator<Item = Place> {
        let across = move |&other: &Place| {
            matches!((self[place].kind, self[other].kind), (Kind::Land, Kind::Sea) | (Kind::Sea, Kind::Land))
        };
        self.ground.beside(place).filter(across)
    }

    pub fn is_coastal(&self, place: Place) -> bool {
        self.coasts(place).next().is_some()
    }

    /// A pixel of a province: that of its town, if that stands on its own ground.
    pub fn centre(&self, place: Place) -> Pixel {
        self[place].town.filter(|&town| self.ground.at(town) == place).unwrap_or(self.ground.extents[place].middle)
    }
}

impl Index<Place> for World {
    type Output = Province;

    fn index(&self, place: Place) -> &Province {
        &self.provinces[place]
    }
}

impl IndexMut<Place> for World {
    fn index_mut(&mut self, place: Place) -> &mut Province {
        &mut self.provinces[place]
    }
}

/// The value with the most weight. Of equals, it is the greatest.
pub(crate) fn commonest<T: Ord>(weighted: impl IntoIterator<Item = (T, u64)>) -> Option<T> {
    let mut sums = BTreeMap::new();
    for (value, weight) in weighted {
        *sums.entry(value).or_insert(0) += weight;
    }
    sums.into_iter().max_by_key(|(_, sum)| *sum).map(|(value, _)| value)
}
