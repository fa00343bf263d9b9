//! The locations and groups that an edit names.

use std::collections::BTreeMap;

use marchland_package::Map;
use toml_edit::{Array, Value};

use super::document::field;

/// A title names so many, and counts the rest.
const MOST_NAMED: usize = 3;
/// The characters of keys on one line of a list.
const LINE_WIDTH: usize = 90;

#[derive(Clone, Copy)]
struct Target<'a> {
    key: &'a str,
    name: &'a str,
    /// None for a location.
    level: Option<&'a str>,
}

/// One or more, no two the same.
pub(super) struct Targets<'a>(Vec<Target<'a>>);

impl<'a> Targets<'a> {
    pub fn find(map: &'a Map, keys: &[String]) -> Result<Self, String> {
        let mut found: BTreeMap<&str, Option<Target>> = keys.iter().map(|key| (key.as_str(), None)).collect();
        if keys.is_empty() || found.len() < keys.len() {
            return Err("an edit needs locations or groups, and each of them once".into());
        }
        let locations = map.locations.iter().map(|it| Target { key: &it.key, name: &it.name, level: None });
        let groups = map.groups.iter().map(|it| Target { key: &it.key, name: &it.name, level: Some(&it.level) });
        for target in locations.chain(groups) {
            if let Some(slot) = found.get_mut(target.key) {
                *slot = Some(target);
            }
        }
        let target = |key: &String| found[key.as_str()].ok_or_else(|| format!("`{key}` is no longer on the map"));
        keys.iter().map(target).collect::<Result<_, _>>().map(Self)
    }

    pub fn one(map: &'a Map, key: &String) -> Result<Self, String> {
        Self::find(map, std::slice::from_ref(key))
    }

    /// As an override names them.
    pub fn as_places(&self) -> (String, Value) {
        match self.0[..] {
            [Target { key, level: None, .. }] => field("place", key),
            _ => field("places", self.list()),
        }
    }

    /// The name of the level above that of the first.
    pub fn level_above(&self, map: &'a Map) -> Result<&'a str, String> {
        let levels = &map.manifest.levels;
        let own = self.0[0].level.and_then(|own| levels.iter().position(|level| level == own));
        let above = levels.get(own.map_or(0, |own| own + 1)).map(String::as_str);
        above.ok_or_else(|| format!("this map has no level of groups above {}", self.names()))
    }

    /// Such as `Lyon and the province of Savoy`, or `Lyon, Vienne and 12 more`.
    pub fn names(&self) -> String {
        let named = if self.0.len() > MOST_NAMED { MOST_NAMED - 1 } else { self.0.len() };
        let words = |target: &Target| match target.level {
            Some(level) => format!("the {level} of {}", target.name),
            None => target.name.to_owned(),
        };
        let mut names: Vec<_> = self.0[..named].iter().map(words).collect();
        names.extend((named < self.0.len()).then(|| format!("{} more", self.0.len() - named)));
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }

    /// The key alone, if there is only one.
    pub fn key_or_list(&self) -> Value {
        if let [only] = self.0[..] { only.key.into() } else { self.list() }
    }

    /// On several lines, if it is long.
    pub fn list(&self) -> Value {
        let width = |target: &Target| target.key.len() + r#""", "#.len();
        if self.0.iter().map(width).sum::<usize>() <= LINE_WIDTH {
            return self.0.iter().map(|target| target.key).collect();
        }
        let mut list = Array::new();
        let mut room = 0;
        for target in &self.0 {
            let starts_line = width(target) > room;
            room = if starts_line { LINE_WIDTH } else { room }.saturating_sub(width(target));
            list.push_formatted(Value::from(target.key).decorated(if starts_line { "\n    " } else { " " }, ""));
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
        list.into()
    }
}
