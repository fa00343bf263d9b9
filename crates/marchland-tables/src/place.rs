//! Finding a location by its key, its name or a point.

use crate::{Error, Location, Map};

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

impl Map {
    /// The location with a key, or else with a name, whatever its case and accents.
    ///
    /// Among namesakes, the one whose key is the bare name is meant; if there is none, the error lists their keys.
    pub fn find(&self, place: &str) -> Result<&Location, Error> {
        if let Some(location) = self.locations.iter().find(|location| location.key == place) {
            return Ok(location);
        }
        let folded = fold(place);
        let mut named: Vec<_> = self.locations.iter().filter(|location| location.name == place).collect();
        if named.is_empty() {
            named.extend(self.locations.iter().filter(|location| fold(&location.name) == folded));
        }
        let keys =
            |locations: &[&Location]| locations.iter().take(8).map(|l| l.key.as_str()).collect::<Vec<_>>().join(", ");
        match named[..] {
            [only] => Ok(only),
            [] => {
                let alike: Vec<_> = self.locations.iter().filter(|location| location.key.contains(&folded)).collect();
                let hint = if alike.is_empty() { String::new() } else { format!("; did you mean {}?", keys(&alike)) };
                Err(Error::Place(format!("no location has the key or name `{place}`{hint}")))
            }
            _ => named.iter().copied().find(|location| location.key == folded).ok_or_else(|| {
                Error::Place(format!("{} locations are named `{place}`; give a key: {}", named.len(), keys(&named)))
            }),
        }
    }
}
