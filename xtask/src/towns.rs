//! GeoNames' places, without the city districts that repeat their city's people.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

use anyhow::{Context, Result};
use marchland_formats::{Features, Options};
use serde_json::Value;

use crate::originals::{Originals, rows};
use crate::write;

/// Sets the size of a city's footprint: 17 km round New York, 2 km round a town of 100,000.
const PEOPLE_PER_KM2: f64 = 10_000.0;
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
    /// Natural Earth has a place of this name here, so it is a city in its own right.
    is_known: bool,
}

pub fn derive(originals: &Originals) -> Result<Vec<u8>> {
    let old_dump = geonames(originals, "geonames_cities1000_2013_true_dump.zip")?;
    let districts: BTreeSet<&str> =
        rows(&old_dump, ["0", "7"])?.into_iter().filter(|&[_, code]| code == "PPLX").map(|[id, _]| id).collect();
    let known = known_cities(originals)?;
    let countries: Value = serde_json::from_slice(&originals.bytes("geonames_countries.json")?)?;

    let places = geonames(originals, "geonames_cities1000.zip")?;
    let mut towns = Vec::new();
    for [id, name, lat, lon, country, people] in rows(&places, ["0", "1", "4", "5", "8", "14"])? {
        let (Some(name), lon, lat) = (tidy_name(name), lon.parse::<f64>()?, lat.parse::<f64>()?) else { continue };
        let is_here = |place: &[f64; 2]| (place[0] - lon).abs() < 0.2 && (place[1] - lat).abs() < 0.2;
        let is_known = known.get(name).is_some_and(|places| places.iter().any(is_here));
        let iso = countries[country]["iso3"].as_str().with_context(|| format!("there is no country {country}"))?;
        if is_known || !districts.contains(id) {
            towns.push(Town { name, lon, lat, people: people.parse()?, country: adm0_a3(iso), is_known });
        }
    }
    let mut towns = outside_footprints(towns);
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

fn known_cities(originals: &Originals) -> Result<BTreeMap<String, Vec<[f64; 2]>>> {
    let cities = originals.natural_earth("populated_places_simple")?;
    let mut known: BTreeMap<String, Vec<[f64; 2]>> = BTreeMap::new();
    for [name, ascii, lon, lat] in rows(&cities, ["name", "nameascii", "longitude", "latitude"])? {
        for name in [name, ascii] {
            known.entry(name.to_owned()).or_default().push([lon.parse()?, lat.parse()?]);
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

fn outside_footprints(mut towns: Vec<Town>) -> Vec<Town> {
    towns.sort_by(|a, b| a.lat.total_cmp(&b.lat));
    let mut is_district = vec![false; towns.len()];
    for city in towns.iter().filter(|city| city.people >= 50_000) {
        let reach = (f64::from(city.people) / PEOPLE_PER_KM2 / PI).sqrt() / KM_PER_DEGREE;
        let squeeze = libm::cos(city.lat.to_radians());
        let first = towns.partition_point(|town| town.lat < city.lat - reach);
        for (index, town) in towns.iter().enumerate().skip(first).take_while(|(_, town)| town.lat < city.lat + reach) {
            let is_lesser = town.people * if city.is_known { 1 } else { 3 } < city.people;
            let is_inside = libm::hypot((town.lon - city.lon) * squeeze, town.lat - city.lat) < reach;
            is_district[index] |= is_lesser && is_inside && !town.is_known && town.country == city.country;
        }
    }
    towns.into_iter().zip(is_district).filter(|(_, is_district)| !is_district).map(|(town, _)| town).collect()
}
