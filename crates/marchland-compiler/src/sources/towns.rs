//! The towns of all sources, each once, from the largest down.

use std::ops::Index;

use marchland_geo::{Grid, Nearby, parallel};
use marchland_package::fold;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Contents, Town};
use crate::ids::CityId;

/// Two collections mean one city if their points are this near, or with one name, the second distance.
const SAME_POINT_KM: f64 = 7.0;
const SAME_NAME_KM: f64 = 60.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Towns {
    /// Of the map's year.
    pub cities: Vec<Town>,
    /// The points among the `place_names`.
    pub named_points: Vec<Town>,
}

impl Towns {
    pub fn gather(sources: &[&Contents], grid: &Grid) -> Self {
        let mut towns = Self::default();
        for (collection, source) in sources.iter().enumerate() {
            towns.cities.extend(source.cities.iter().map(|city| Town { collection, ..city.clone() }));
            towns.named_points.extend_from_slice(&source.named_points);
        }
        // The user's own name for a city may yet be wanted, where the one that it is merged into lends none.
        let own_repeats = merge_repeats(&mut towns.cities, grid).into_iter().filter(|town| town.is_own);
        towns.named_points.extend(own_repeats.map(|town| Town { people: 0.0, ..town }));
        let by_size = |towns: &mut Vec<Town>| towns.sort_by(|a, b| b.people.total_cmp(&a.people));
        parallel::join(|| by_size(&mut towns.cities), || by_size(&mut towns.named_points));
        towns
    }

    /// The cities of so many people. A source that gives no populations means every one of its towns.
    pub fn notable_cities(&self, people: f64) -> &[Town] {
        let least = people.min(self.cities.first().map_or(0.0, |largest| largest.people));
        &self.cities[..self.cities.partition_point(|town| town.people >= least)]
    }
}

impl Index<CityId> for Towns {
    type Output = Town;

    fn index(&self, CityId(index): CityId) -> &Town {
        &self.cities[index as usize]
    }
}

/// Makes one of each city that two collections list, or a dated one lists twice. It keeps the larger figure, and the
/// name and place of the one that comes first. Returns the others.
fn merge_repeats(towns: &mut Vec<Town>, grid: &Grid) -> Vec<Town> {
    let Some((first, last)) = towns.first().zip(towns.last()).map(|(a, b)| (a.collection, b.collection)) else {
        return Vec::new();
    };
    let may_repeat = |town: &Town| town.is_dated || town.collection != first;
    let may_be_repeated = |town: &Town| town.is_dated || town.collection != last;
    let laters: Vec<usize> = (0..towns.len()).filter(|&number| may_repeat(&towns[number])).collect();
    if laters.is_empty() {
        return Vec::new();
    }
    let index = |numbers: Vec<u32>| {
        Nearby::new(numbers.into_iter().map(|number| (grid.position(towns[number as usize].point), number)))
    };
    let nearby =
        index((0..).zip(&*towns).filter(|(_, town)| may_be_repeated(town)).map(|(number, _)| number).collect());

    // Namesakes are searched apart, since a wide search of all towns costs more for each the denser they lie.
    let names = parallel::each(towns, |town| fold(&town.name));
    let wanted = laters.iter().map(|&later| &names[later]).filter(|name| !name.is_empty());
    let mut groups: FxHashMap<&String, Vec<u32>> = wanted.map(|name| (name, Vec::new())).collect();
    for (number, name) in (0..).zip(&names) {
        if let Some(group) = groups.get_mut(name) {
            group.push(number);
        }
    }
    let namesakes: FxHashMap<_, _> = groups.into_iter().map(|(name, group)| (name, index(group))).collect();

    let mut is_kept = vec![true; towns.len()];
    for later in laters {
        let town = &towns[later];
        let position = grid.position(town.point);
        let is_earlier = |other: u32| {
            let other = other as usize;
            other < later && is_kept[other] && (towns[other].collection != town.collection || town.is_dated)
        };
        let namesake = || namesakes.get(&names[later])?.nearest(position, SAME_NAME_KM, is_earlier);
        if let Some((kept, _)) = nearby.nearest(position, SAME_POINT_KM, is_earlier).or_else(namesake) {
            towns[kept as usize].people = towns[kept as usize].people.max(towns[later].people);
            is_kept[later] = false;
        }
    }
    let mut is_kept = is_kept.into_iter();
    towns.extract_if(.., |_| is_kept.next() == Some(false)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::town;

    #[test]
    fn a_city_in_two_collections_is_one_with_the_larger_figure() {
        let listing = |cities: Vec<Town>| Contents { cities: cities.into(), ..Contents::default() };
        let first = listing(vec![town("Ely", [10.0, 10.0], 500.0), town("Rye", [100.0, 10.0], 700.0)]);
        let second = listing(vec![town("Elig", [12.0, 10.0], 900.0), town("Rye", [200.0, 10.0], 100.0)]);
        let towns = Towns::gather(&[&first, &second], &Grid::flat([256, 32], 1.0, false));
        let found: Vec<_> = towns.cities.iter().map(|city| (city.name.as_str(), city.people)).collect();
        assert_eq!(found, [("Ely", 900.0), ("Rye", 700.0), ("Rye", 100.0)]);
    }
}
