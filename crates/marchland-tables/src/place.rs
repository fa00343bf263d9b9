//! Finding a location by its key, its name or a point.

use std::cmp::Reverse;

use crate::words::grouped;
use crate::{Error, Location, Map};

/// A namesake is not meant if the largest has this many times its people: "Paris" is not the one in Texas.
const OUTWEIGHED: u64 = 10;
/// How many keys an error lists.
const LISTED: usize = 8;

/// A name without its case, accents or punctuation: `São Tomé` becomes `sao_tome`.
pub fn fold(name: &str) -> String {
    let ascii = any_ascii::any_ascii(name).to_ascii_lowercase().replace(['\'', '`'], "");
    ascii
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

/// Reads `LON,LAT`.
pub fn parse_point(text: &str) -> Option<[f64; 2]> {
    let (lon, lat) = text.split_once(',')?;
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    Some([number(lon)?, number(lat)?])
}

/// Keeps the namesakes that their name may well mean, the largest first.
///
/// One is unlikely if the largest has ten times its people or more. If nobody lives in any, all are likely.
pub fn likely_meanings<T>(namesakes: &mut Vec<T>, people: impl Fn(&T) -> u64) {
    namesakes.sort_by_key(|namesake| Reverse(people(namesake)));
    let most = namesakes.first().map_or(0, &people);
    namesakes.retain(|namesake| most == 0 || people(namesake) > most / OUTWEIGHED);
}

impl Map {
    /// The location with a key, or else with a name, whatever its case and accents.
    ///
    /// A name with several [`likely_meanings`] is refused, and the error lists their keys.
    pub fn find(&self, place: &str) -> Result<&Location, Error> {
        if let Some(location) = self.locations.iter().find(|location| location.key == place) {
            return Ok(location);
        }
        let folded = fold(place);
        let mut named: Vec<_> = self.locations.iter().filter(|location| location.name == place).collect();
        if named.is_empty() {
            named.extend(self.locations.iter().filter(|location| fold(&location.name) == folded));
        }
        likely_meanings(&mut named, |location| location.population.unwrap_or(0));
        match named[..] {
            [only] => Ok(only),
            [] => {
                let alike = self.locations.iter().filter(|location| location.key.contains(&folded));
                let keys: Vec<_> = alike.take(LISTED).map(|location| location.key.as_str()).collect();
                let hint = if keys.is_empty() { String::new() } else { format!("; did you mean {}?", keys.join(", ")) };
                Err(Error::Place(format!("no location has the key or name `{place}`{hint}")))
            }
            _ => {
                let choices: Vec<_> = named.iter().take(LISTED).map(|location| choice(location)).collect();
                let (count, choices) = (named.len(), choices.join(", "));
                let more = if count > LISTED { " and more" } else { "" };
                Err(Error::Place(format!("{count} locations are named `{place}`; give a key: {choices}{more}")))
            }
        }
    }
}

/// A key, with what tells its location from a namesake: `cordoba (ARG, 1,504,000 people)`.
fn choice(location: &Location) -> String {
    let country = Some(location.country.clone()).filter(|country| !country.is_empty());
    let people = location.population.map(|people| format!("{} people", grouped(people)));
    let facts: Vec<_> = country.into_iter().chain(people).collect();
    let facts = if facts.is_empty() { location.kind.to_string() } else { facts.join(", ") };
    format!("{} ({facts})", location.key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likely(people: &[u64]) -> Vec<u64> {
        let mut people = people.to_vec();
        likely_meanings(&mut people, |&people| people);
        people
    }

    #[test]
    fn a_namesake_with_a_tenth_of_the_people_is_unlikely() {
        assert_eq!(likely(&[100, 101, 1000, 0]), [1000, 101]);
        assert_eq!(likely(&[0, 0]), [0, 0]);
        assert!(likely(&[]).is_empty());
    }

    #[test]
    fn a_name_with_two_likely_meanings_is_refused_and_a_key_is_not() {
        let town = |key: &str, name: &str, country: &str, people| Location {
            key: key.into(),
            name: name.into(),
            country: country.into(),
            population: Some(people),
            ..Location::default()
        };
        let locations = vec![
            town("paris", "Paris", "USA", 25_000),
            town("paris_fra", "Paris", "FRA", 11_000_000),
            town("cordoba_esp", "Córdoba", "ESP", 330_000),
            town("cordoba", "Córdoba", "ARG", 1_504_000),
        ];
        let map = Map { locations, ..Map::default() };
        let country = |place| map.find(place).unwrap().country.as_str();
        assert_eq!(["Paris", "paris", "cordoba"].map(country), ["FRA", "USA", "ARG"]);
        let keys = "cordoba (ARG, 1,504,000 people), cordoba_esp (ESP, 330,000 people)";
        for name in ["Córdoba", "CORDOBA"] {
            assert!(map.find(name).unwrap_err().to_string().ends_with(keys));
        }
    }
}
