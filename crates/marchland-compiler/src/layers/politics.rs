//! Today's countries and their units, on the grid.

use std::collections::BTreeMap;

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Runs};
use marchland_package::fold;
use serde::{Deserialize, Serialize};

use crate::sources::Contents;

/// Land that lies outside every unit belongs to the nearest within this distance.
pub(crate) const STATELESS_KM: f64 = 150.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Country {
    pub code: String,
    pub name: String,
    pub subregion: String,
    pub people: Option<f64>,
}

impl Country {
    /// What it answers to, in plain letters. `Northern Europe` is also `Europe`.
    pub fn names(&self) -> Vec<String> {
        let continent = self.subregion.rsplit(' ').next().filter(|_| !self.subregion.contains(" and "));
        let names = [&*self.code, &self.name, &self.subregion, continent.unwrap_or_default()];
        names.into_iter().map(fold).filter(|name| !name.is_empty()).collect()
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub name: String,
    pub region: String,
    pub territory: String,
    pub country: u32,
}

/// Countries and states are numbered from 1. Number 0 is a blank that stands for "none".
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Politics {
    /// In order of their codes.
    pub countries: Vec<Country>,
    /// In the order of the sources' units.
    pub states: Vec<State>,
    /// Each pixel's state. A merged map has them on its lattice instead.
    pub image: Runs<u32>,
    /// Each pixel's district, numbered as a state of no country, after the units.
    pub districts: Option<Runs<u32>>,
}

impl Politics {
    /// Without an image, only the lists are made.
    pub fn draw(sources: &Contents, grid: &Grid, has_image: bool) -> Self {
        let mut by_code = BTreeMap::from([("", Country::default())]);
        for unit in sources.units.iter().filter(|unit| !unit.country.is_empty()) {
            let (code, name) = (unit.country.clone(), unit.country_name.clone());
            by_code.entry(&unit.country).or_insert(Country { code, name, ..Country::default() });
        }
        for total in &sources.totals {
            if let Some(country) = by_code.get_mut(total.code.as_str()).filter(|_| !total.code.is_empty()) {
                country.people = total.people.map(|people| people + country.people.unwrap_or(0.0)).or(country.people);
                if country.subregion.is_empty() {
                    country.subregion.clone_from(&total.subregion);
                }
                if country.name.is_empty() {
                    country.name.clone_from(&total.name);
                }
            }
        }
        let mut countries: Vec<Country> = by_code.into_values().collect();
        countries
            .iter_mut()
            .filter(|country| country.name.is_empty())
            .for_each(|country| country.name.clone_from(&country.code));

        let numbered = (1..).zip(&sources.units).filter(|_| has_image);
        let polygons: Vec<_> = numbered
            .flat_map(|(number, unit)| unit.polygons.iter().map(move |polygon| (&polygon[..], number)))
            .collect();
        let mut politics = Self {
            countries,
            states: vec![State::default()],
            image: Window::of(grid).fill(&polygons, 0),
            districts: None,
        };
        for unit in &sources.units {
            let country = politics.country_number(&unit.country);
            let (name, region, territory) = (unit.name.clone(), unit.region.clone(), unit.territory.clone());
            politics.states.push(State { name, region, territory, country });
        }
        let numbered = (politics.states.len() as u32..).zip(&sources.districts);
        let polygons: Vec<_> = numbered
            .flat_map(|(number, district)| district.polygons.iter().map(move |polygon| (&polygon[..], number)))
            .collect();
        politics.districts = (!polygons.is_empty()).then(|| Window::of(grid).fill(&polygons, 0));
        politics
            .states
            .extend(sources.districts.iter().map(|district| State { name: district.name.clone(), ..State::default() }));
        politics
    }

    /// The number of the country with a code, or 0.
    pub fn country_number(&self, code: &str) -> u32 {
        // Codes are so short that a call to compare them costs more than the comparing.
        self.countries.binary_search_by(|country| country.code.bytes().cmp(code.bytes())).unwrap_or(0) as u32
    }

    /// The number of a state's country.
    pub fn country_of(&self, state: u32) -> u32 {
        self.states[state as usize].country
    }
}
