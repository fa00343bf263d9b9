//! GeoNames' places, without the city districts that repeat their city's people.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

use anyhow::{Context, Result};
use marchland_formats::{Features, Options};
use marchland_tables::fold;
use serde_json::Value;

use crate::originals::{Originals, rows};
use crate::write;

/// Sets the size of a city's footprint: 17 km round New York, 2 km round a town of 100,000.
const PEOPLE_PER_KM2: f64 = 10_000.0;
/// A smaller town has no footprint.
const CITY_PEOPLE: u32 = 50_000;
/// A larger place that lies this near to a city of more note is a district of it.
const DISTRICT_KM: f64 = 12.0;
/// GeoNames gives some towns the people of a whole prefecture, so a figure over this is checked against older sources.
const DOUBTFUL_PEOPLE: u32 = 300_000;
/// Such a figure is cut down to this many times theirs.
const MOST_GROWTH: u32 = 4;
const KM_PER_DEGREE: f64 = 111.2;

/// Large districts and duplicates that no rule catches.
const NOT_TOWNS: &[&str] = &[
    "The Bronx",
    "Suginami",
    "Kotō",
    "Budta",
    "Malingao",
    "New Territories",
    "Al Mawşil al Jadīdah",
    "Al Başrah al Qadīmah",
    "Rasapūdipalem",
    "Kampung Baru Subang",
    "Najafgarh",
    "Khlong Sam Wa",
];

/// Large cities that English knows by another name.
const USUAL_NAMES: &[(&str, &str)] = &[
    ("Sevilla", "Seville"),
    ("Nürnberg", "Nuremberg"),
    ("Antwerpen", "Antwerp"),
    ("Frankfurt am Main", "Frankfurt"),
    ("Nizhniy Novgorod", "Nizhny Novgorod"),
    ("Ulan Bator", "Ulaanbaatar"),
    ("Fes", "Fez"),
    ("Thessaloníki", "Thessaloniki"),
    ("New York City", "New York"),
    ("Makkah", "Mecca"),
    ("Madinah", "Medina"),
    ("Basrah", "Basra"),
    ("Montréal", "Montreal"),
    ("Xi’an", "Xi'an"),
    ("Köln", "Cologne"),
    ("León de los Aldama", "León"),
    ("Santiago de Querétaro", "Querétaro"),
];

struct Town<'a> {
    name: &'a str,
    lon: f64,
    lat: f64,
    people: u32,
    country: &'a str,
    /// If Natural Earth has a place of this name here, it is a city in its own right, and these are its conurbation's people.
    conurbation: Option<u32>,
}

impl Town<'_> {
    fn km_to(&self, other: &Self) -> f64 {
        KM_PER_DEGREE * libm::hypot((other.lon - self.lon) * libm::cos(self.lat.to_radians()), other.lat - self.lat)
    }
}

pub fn derive(originals: &Originals) -> Result<Vec<u8>> {
    let old_dump = geonames(originals, "geonames_cities1000_2013_true_dump.zip")?;
    let old_rows = rows(&old_dump, ["0", "7", "14"])?;
    let districts: BTreeSet<&str> =
        old_rows.iter().filter(|[_, code, _]| *code == "PPLX").map(|[id, ..]| *id).collect();
    let old_people: BTreeMap<&str, u32> =
        old_rows.iter().map(|[id, _, people]| (*id, people.parse().unwrap_or(0))).collect();
    let known = known_cities(originals)?;
    let countries: Value = serde_json::from_slice(&originals.bytes("geonames_countries.json")?)?;

    let places = geonames(originals, "geonames_cities1000.zip")?;
    let mut towns = Vec::new();
    for [id, name, lat, lon, country, people] in rows(&places, ["0", "1", "4", "5", "8", "14"])? {
        let (Some(name), lon, lat) = (tidy_name(name), lon.parse::<f64>()?, lat.parse::<f64>()?) else { continue };
        let is_here = |(place, _): &&([f64; 2], u32)| (place[0] - lon).abs() < 0.2 && (place[1] - lat).abs() < 0.2;
        let conurbation =
            known.get(&fold(name)).and_then(|places| places.iter().find(is_here)).map(|&(_, people)| people);
        let iso = countries[country]["iso3"].as_str().with_context(|| format!("there is no country {country}"))?;
        let attested = conurbation.max(old_people.get(id).copied()).unwrap_or(0);
        let people = people.parse::<u32>()?.min(DOUBTFUL_PEOPLE.max(MOST_GROWTH * attested));
        if conurbation.is_some() || !districts.contains(id) {
            towns.push(Town { name, lon, lat, people, country: adm0_a3(iso), conurbation });
        }
    }
    towns.sort_by(|a, b| a.lat.total_cmp(&b.lat));
    let mut towns = outside_footprints(with_districts_taken_in(towns));
    towns.sort_by_key(|town| (Reverse(town.people), town.country));
    let lines = towns.iter().map(|Town { name, lon, lat, people, country, .. }| {
        [name.to_string(), format!("{lon:.3}"), format!("{lat:.3}"), people.to_string(), country.to_string()]
    });
    write::csv("towns", ["name", "lon", "lat", "population", "country"], lines)
}

/// The columns are named by their numbers.
fn geonames(originals: &Originals, name: &str) -> Result<Features> {
    let columns = Some((0..19).map(|number| number.to_string()).collect());
    originals.features(name, &Options { columns, ..Options::default() })
}

/// By their names in plain letters, each with its point and its conurbation's people.
type KnownCities = BTreeMap<String, Vec<([f64; 2], u32)>>;

fn known_cities(originals: &Originals) -> Result<KnownCities> {
    let cities = originals.natural_earth("populated_places_simple")?;
    let mut known = KnownCities::new();
    for [name, ascii, lon, lat, people] in rows(&cities, ["name", "nameascii", "longitude", "latitude", "pop_max"])? {
        for name in [name, ascii] {
            known.entry(fold(name)).or_default().push(([lon.parse()?, lat.parse()?], people.parse::<f64>()? as u32));
        }
    }
    Ok(known)
}

/// Nothing for names like "Zürich (Kreis 3) / Sihlfeld" and "Sector 2".
fn tidy_name(name: &str) -> Option<&str> {
    if name.contains(|c: char| c.is_ascii_digit()) || NOT_TOWNS.contains(&name) {
        return None;
    }
    let name = name.split(['(', '[']).next()?.trim();
    // Korean for "city".
    let name = name.trim_end_matches("-si");
    let usual = USUAL_NAMES.iter().find(|(given, _)| *given == name).map_or(name, |(_, usual)| usual);
    Some(usual).filter(|name| !name.is_empty() && !name.contains(['/', ')', ']']))
}

/// Natural Earth's code, where it is not ISO's.
fn adm0_a3(iso: &str) -> &str {
    match iso {
        "ALA" => "ALD",
        "BES" => "NLD",
        "BVT" | "SJM" => "NOR",
        "CCK" | "CXR" => "IOA",
        "ESH" => "SAH",
        "GLP" | "GUF" | "MTQ" | "MYT" | "REU" => "FRA",
        "PSE" => "PSX",
        "SSD" => "SDS",
        "TKL" => "NZL",
        "XKX" => "KOS",
        same => same,
    }
}

/// The towns within some distance of one, with their places in the list, which runs from south to north.
fn around<'t, 'a>(towns: &'t [Town<'a>], city: &'t Town, km: f64) -> impl Iterator<Item = (usize, &'t Town<'a>)> {
    let degrees = km / KM_PER_DEGREE;
    let first = towns.partition_point(|town| town.lat < city.lat - degrees);
    let band = towns.iter().enumerate().skip(first).take_while(move |(_, town)| town.lat < city.lat + degrees);
    band.filter(move |(_, town)| city.km_to(town) < km && town.country == city.country)
}

/// Where a district has more people than its city, as Chengguan has than Lhasa, the city takes them.
fn with_districts_taken_in(mut towns: Vec<Town>) -> Vec<Town> {
    let mut is_district = vec![false; towns.len()];
    for number in 0..towns.len() {
        let city = &towns[number];
        let Some(conurbation) = city.conurbation else { continue };
        let is_its_own = |&(other, town): &(usize, &Town)| {
            let is_larger = town.people > city.people && town.people / 3 < conurbation;
            is_larger && town.conurbation.is_none_or(|own| own < conurbation / 3) && !is_district[other]
        };
        let own: Vec<(usize, u32)> =
            around(&towns, city, DISTRICT_KM).filter(is_its_own).map(|(other, it)| (other, it.people)).collect();
        for (district, people) in own {
            is_district[district] = true;
            towns[number].people = (towns[number].people + people).min(conurbation).max(people);
        }
    }
    without(towns, is_district)
}

fn outside_footprints(towns: Vec<Town>) -> Vec<Town> {
    let mut is_district = vec![false; towns.len()];
    for city in towns.iter().filter(|city| city.people >= CITY_PEOPLE) {
        for (index, town) in around(&towns, city, (f64::from(city.people) / PEOPLE_PER_KM2 / PI).sqrt()) {
            let is_lesser = town.people * if city.conurbation.is_some() { 1 } else { 3 } < city.people;
            is_district[index] |= is_lesser && town.conurbation.is_none();
        }
    }
    without(towns, is_district)
}

fn without(towns: Vec<Town>, is_district: Vec<bool>) -> Vec<Town> {
    towns.into_iter().zip(is_district).filter(|(_, is_district)| !is_district).map(|(town, _)| town).collect()
}
