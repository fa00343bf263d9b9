//! Random histories of edits, undos, seeds, counts and widths, each on one ledger. After every step:
//!
//! 1. A text that has been built before gives the same keys, serials and groups.
//! 2. A record is on its own key, on ground that the key has had; or else a warning names the key.
//! 3. The last entry has done to the map on show what it says, and to repeat it changes nothing.
//! 4. It has changed the groups and names of what it touches, and of nothing else.
//!
//! `MARCHLAND_TRIAL=N` takes other and longer histories.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use marchland_build::{Event, Options, Recipe, Workspace};
use marchland_geo::Point;
use marchland_package::{EdgeKind, Group, Location, Package};

use crate::chance::Chance;
use crate::desk::{Desk, at};

const STEPS: u64 = 50;

/// What an entry is to bring about.
#[derive(Debug, Clone)]
enum Wish {
    Split,
    Join(String, String),
    Place(String, Point),
    Holds(String, Point),
    Is(fn(&Location) -> bool, Point),
    Shrine(String),
    Name(String, String),
    Owner(String),
    Parent(String, String),
    Gone(String),
}

#[derive(Debug, Clone)]
struct Entry {
    text: String,
    wish: Wish,
    /// The locations and groups that it is about.
    keys: Vec<String>,
}

#[derive(Clone, Default)]
struct Text {
    settings: BTreeMap<&'static str, u32>,
    entries: Vec<Entry>,
}

struct Built {
    package: Package,
    warnings: String,
}

impl Built {
    fn location(&self, key: &str) -> Option<&Location> {
        self.package.map.locations.iter().find(|location| location.key == key)
    }

    fn group(&self, key: &str) -> Option<&Group> {
        self.package.map.groups.iter().find(|group| group.key == key)
    }

    fn chain(&self, location: &Location) -> Vec<&str> {
        self.package.map.groups_of(location).map(|group| group.key.as_str()).collect()
    }

    /// Each pair of its key and another map's that share a pixel. A key is empty off the map.
    fn overlaps<'a>(&'a self, other: &'a Self) -> BTreeSet<[&'a str; 2]> {
        let own = self.package.ids().unwrap();
        let key = |built: &'a Self, id| built.package.map.location(id).map_or("", |location| location.key.as_str());
        let under = other.package.ids().unwrap();
        let under = match other.package.grid.projection() {
            Some(_) if other.package.grid.size() != own.size() => {
                under.reprojected(&other.package.grid, &self.package.grid)
            }
            _ => under.resized(own.size()),
        };
        own.zip(&under, |a, b| (a, b)).values().into_iter().map(|(a, b)| [key(self, a), key(other, b)]).collect()
    }
}

struct Designer<'a> {
    desk: &'a Desk,
    workspace: Workspace,
    chance: Chance,
    seen: Vec<(Text, Arc<Built>)>,
    serials: BTreeMap<u32, String>,
}

fn as_toml(text: &Text) -> String {
    let settings = text.settings.iter().map(|(key, value)| format!("{key} = {value}\n"));
    let entries = text.entries.iter().map(|entry| entry.text.replace("; ", "\n") + "\n");
    ["format = 1\nextends = 'recipe.toml'\n".into()].into_iter().chain(settings).chain(entries).collect()
}

impl Designer<'_> {
    fn try_build(&mut self, text: &Text) -> Result<Arc<Built>, String> {
        self.desk.write("map.toml", as_toml(text));
        let recipe = Recipe::load(self.desk.path("map.toml").to_str().unwrap(), &[]).unwrap();
        let mut options = Options::new(self.desk.path("out"));
        options.cache = self.desk.path("cache");
        let warnings = Mutex::new(String::new());
        let listener = |event: Event| {
            if let Event::Unmet(warning) = event {
                *warnings.lock().unwrap() += &format!("{warning}\n");
            }
        };
        self.workspace.build(&recipe, &options, &listener).map_err(|error| error.to_string())?;
        let opened = Package::open(self.desk.path("out")).unwrap();
        let mut package = Package::new(opened.map.clone(), opened.grid.clone(), opened.image().unwrap());
        package.map.manifest.files = opened.map.manifest.files;
        let built = Arc::new(Built { package, warnings: warnings.into_inner().unwrap() });
        self.hold_to_the_past(text, &built);
        self.hold_to_the_records(text, &built);
        self.seen.push((text.clone(), built.clone()));
        Ok(built)
    }

    fn build(&mut self, text: &Text) -> Arc<Built> {
        self.try_build(text).unwrap_or_else(|error| panic!("{error}\n{}", as_toml(text)))
    }

    fn hold_to_the_past(&mut self, text: &Text, built: &Built) {
        for location in &built.package.map.locations {
            assert_eq!(*self.serials.entry(location.serial).or_insert(location.key.clone()), location.key);
        }
        assert_eq!(self.serials.values().collect::<BTreeSet<_>>().len(), self.serials.len(), "a key has two serials");
        if let Some((_, earlier)) = self.seen.iter().find(|(earlier, _)| as_toml(earlier) == as_toml(text)) {
            let [was, is] = [earlier, built].map(|built| &built.package.map);
            for (was, is) in was.locations.iter().zip(&is.locations) {
                assert_eq!(was, is, "{}", as_toml(text));
            }
            assert_eq!(was.manifest.files, is.manifest.files, "{}", as_toml(text));
        }
    }

    fn hold_to_the_records(&self, text: &Text, built: &Built) {
        let earlier: Vec<_> =
            self.seen.iter().map(|(_, earlier)| std::cell::LazyCell::new(|| built.overlaps(earlier))).collect();
        for (number, entry) in text.entries.iter().enumerate() {
            let Wish::Shrine(key) = &entry.wish else { continue };
            let bearers = built.package.map.locations.iter().filter(|it| it.extra.get("shrine") == Some(key));
            assert_eq!(bearers.collect::<Vec<_>>(), Vec::from_iter(built.location(key)), "{}", as_toml(text));
            let may_swallow =
                |later: &Entry| matches!(later.wish, Wish::Join(..) | Wish::Holds(..) | Wish::Is(..) | Wish::Place(..));
            let is_explained =
                built.warnings.contains(&format!("`{key}`")) || text.entries[number..].iter().any(may_swallow);
            let has_stayed = || earlier.iter().rev().any(|overlaps| overlaps.contains(&[key.as_str(); 2]));
            assert!(built.location(key).map_or(is_explained, |_| has_stayed()), "{key}\n{}", as_toml(text));
        }
    }

    fn think_of_an_entry(&mut self, shown: &Built) -> Entry {
        let (map, grid, ids) = (&shown.package.map, &shown.package.grid, shown.package.ids().unwrap());
        let is_land = |id: u32| map.location(id).unwrap().is_land();
        let borders =
            map.edges.iter().filter(|edge| edge.kind == EdgeKind::Border && is_land(edge.a) && is_land(edge.b));
        let edge = *self.chance.pick(&borders.collect::<Vec<_>>());
        let ends = if self.chance.below(2) == 0 { [edge.a, edge.b] } else { [edge.b, edge.a] };
        let [a, b] = ends.map(|id| map.location(id).unwrap());
        let (y, xs, _) = self.chance.pick(&ids.iter().filter(|run| run.2 == a.id).collect::<Vec<_>>()).clone();
        let inside @ [lon, lat] = grid.centre([xs.start.midpoint(xs.end), y]);
        let (key, other, number) = (&a.key, &b.key, self.seen.len());
        let (stroke, km) = (format!("{:?}", [a.point(), b.point()]), (a.area_km2.min(b.area_km2)).sqrt() / 5.0);
        let dab = format!("brush = [{inside:?}]; km = {km}");
        let [own, others] = [a, b].map(|location| shown.chain(location));
        let height = self.chance.below(own.len());
        let (member, group) = (if height == 0 { key } else { own[height - 1] }, others[height]);

        let (text, wish, keys): (String, Wish, &[&str]) = match self.chance.below(14) {
            0 | 1 => (format!("[[edits]]; split = '{key}'"), Wish::Split, &[key]),
            2 => (format!("[[edits]]; split = '{key}'; line = {stroke}"), Wish::Split, &[key]),
            3 => (
                format!("[[edits]]; join = ['{key}', '{other}']"),
                Wish::Join(key.clone(), other.clone()),
                &[key, other],
            ),
            4 => {
                let place = format!("fort_{number}");
                (format!("[[places]]; key = '{place}'; lon = {lon}; lat = {lat}"), Wish::Place(place, inside), &[key])
            }
            5 => (
                format!("[[edits]]; give = '{key}'; brush = {stroke}; km = {km}"),
                Wish::Holds(key.clone(), b.point()),
                &[key],
            ),
            6 if map.locations.iter().any(|it| !it.is_land()) => {
                (format!("[[edits]]; make = 'water'; {dab}"), Wish::Is(|it| !it.is_land(), inside), &[key])
            }
            6 | 7 => (format!("[[edits]]; paint = 'corridor'; {dab}"), Wish::Is(Location::is_land, inside), &[key]),
            8 => (format!("[[overrides]]; place = '{key}'; shrine = '{key}'"), Wish::Shrine(key.clone()), &[key]),
            9 => {
                let name = format!("Seat {number}");
                (format!("[[edits]]; rename = '{key}'; name = '{name}'"), Wish::Name(key.clone(), name), &[key])
            }
            10 => (
                format!("[[overrides]]; places = ['{key}', '{other}']; owner = 'League'"),
                Wish::Owner(other.clone()),
                &[key, other],
            ),
            11 => (
                format!("[[edits]]; move = '{member}'; group = '{group}'"),
                Wish::Parent(member.into(), group.into()),
                &[member],
            ),
            12 => {
                let formed = format!("shire_{number}");
                let text = format!("[[edits]]; form = '{formed}'; name = 'Shire'; members = ['{member}']");
                (text, Wish::Parent(member.into(), formed), &[member])
            }
            _ => (format!("[[edits]]; dissolve = '{group}'"), Wish::Gone(group.into()), &[group]),
        };
        Entry { text, wish, keys: keys.iter().map(|&key| key.into()).collect() }
    }

    /// False if the entry is refused, as one in too small a location may be.
    fn add_an_entry(&mut self, text: &mut Text, shown: &Built) -> bool {
        let entry = self.think_of_an_entry(shown);
        let ledger = self.desk.read("map.ledger.csv");
        text.entries.push(entry.clone());
        let Ok(built) = self.try_build(text) else {
            assert!(self.desk.read("map.ledger.csv") == ledger);
            text.entries.pop();
            return false;
        };
        let story = format!("{}{}", as_toml(text), built.warnings);
        if built.warnings.lines().count() == shown.warnings.lines().count() {
            assert!(is_granted(&entry.wish, shown, &built), "{story}");
        }
        assert_local(&entry, shown, &built, &story);
        if !matches!(entry.wish, Wish::Split | Wish::Place(..) | Wish::Holds(..) | Wish::Is(..)) {
            let mut twice = text.clone();
            twice.entries.push(entry);
            assert_eq!(self.build(&twice).package.map.manifest.files, built.package.map.manifest.files, "{story}");
        }
        true
    }
}

fn is_granted(wish: &Wish, before: &Built, after: &Built) -> bool {
    let parent = |key: &str| after.location(key).map(|it| &it.parent).or(after.group(key).map(|it| &it.parent));
    match wish {
        Wish::Split => after.package.map.locations.len() == before.package.map.locations.len() + 1,
        Wish::Join(kept, gone) => after.location(kept).is_some() && after.location(gone).is_none(),
        Wish::Place(key, point) | Wish::Holds(key, point) => at(&after.package, *point).key == *key,
        Wish::Is(is_such, point) => is_such(at(&after.package, *point)),
        Wish::Shrine(key) => after.location(key).is_some(),
        Wish::Name(key, name) => after.location(key).unwrap().name == *name,
        Wish::Owner(key) => after.location(key).unwrap().owner == "League",
        Wish::Parent(member, group) => parent(member) == Some(group),
        Wish::Gone(group) => after.group(group).is_none(),
    }
}

fn assert_local(entry: &Entry, before: &Built, after: &Built, story: &str) {
    let mut touched: BTreeSet<&str> =
        before.overlaps(after).into_iter().filter(|[was, is]| was != is).flatten().collect();
    for location in &before.package.map.locations {
        let is_named = |key: &str| entry.keys.iter().any(|named| named == key);
        let is_redrawn = after
            .location(&location.key)
            .is_some_and(|now| (now.kind, now.area_km2) != (location.kind, location.area_km2));
        if is_named(&location.key) || before.chain(location).into_iter().any(is_named) || is_redrawn {
            touched.insert(&location.key);
        }
    }
    assert!(
        touched.len() < 12 || !matches!(entry.wish, Wish::Split | Wish::Join(..) | Wish::Place(..)),
        "{touched:?}\n{story}"
    );

    let mut touched_groups = BTreeSet::new();
    for was in &before.package.map.locations {
        if touched.contains(&*was.key) {
            touched_groups.extend(before.chain(was));
            touched_groups.extend(after.location(&was.key).map(|is| after.chain(is)).unwrap_or_default());
        } else {
            let is = after.location(&was.key).unwrap();
            assert_eq!((&was.name, before.chain(was)), (&is.name, after.chain(is)), "{}\n{story}", was.key);
        }
    }
    for was in before.package.map.groups.iter().filter(|group| !touched_groups.contains(&*group.key)) {
        assert_eq!(Some(was), after.group(&was.key), "{story}");
    }
}

/// `choices` are the values that each setting may be given.
fn walk(desk: &Desk, choices: &[(&'static str, &[u32])]) {
    let mut designer = Designer {
        desk,
        workspace: Workspace::default(),
        chance: Chance::new(&desk.read("recipe.toml")),
        seen: Vec::new(),
        serials: BTreeMap::new(),
    };
    let mut text =
        Text { settings: choices.iter().map(|(key, values)| (*key, values[0])).collect(), entries: Vec::new() };
    let (mut tried, mut made) = (0, 0);
    for _ in 0..Chance::steps(STEPS) {
        let shown = designer.build(&text);
        match designer.chance.below(12) {
            0 | 1 => {
                let (key, values) = designer.chance.pick(choices);
                text.settings.insert(key, *designer.chance.pick(values));
            }
            2 => _ = text.entries.pop(),
            3 => text = designer.seen[designer.seen.len().saturating_sub(1 + designer.chance.below(30))].0.clone(),
            _ => {
                tried += 1;
                made += u32::from(designer.add_an_entry(&mut text, &shown));
            }
        }
    }
    for (earlier, _) in designer.seen.clone().iter().step_by(designer.seen.len() / 8) {
        designer.build(earlier);
    }
    assert!(made > tried * 2 / 3, "only {made} of {tried} entries were made");
}

fn example(name: &str, more: &str) -> Desk {
    let desk = Desk::new();
    let recipe = desk.copy(&format!("../../examples/{name}"), ".").read("recipe.toml");
    desk.write("recipe.toml", recipe.replace("[grid]", &format!("[preview]\nside = 256\n{more}\n[grid]")));
    desk
}

#[test]
fn on_the_grown_earth() {
    let desk = Desk::new();
    desk.write("recipe.toml", "format = 1\nextends = 'world'\ngrid.bounds = [-10, 35, 4, 44.5]\ncut.water = 12\n");
    walk(&desk, &[("seed", &[1, 2, 3]), ("cut.land", &[70, 50, 90]), ("grid.width", &[256, 320])]);
}

#[test]
fn on_a_drawn_map() {
    let choices: [(_, &[u32]); 3] = [("seed", &[1, 2, 3]), ("cut.land", &[60, 40, 80]), ("grid.width", &[320, 384])];
    walk(&example("invented-continent", ""), &choices);
}

#[test]
fn on_a_merged_map() {
    let choices: [(_, &[u32]); 3] = [("seed", &[1, 2, 3]), ("cut.land", &[24, 18, 30]), ("grid.width", &[320, 384])];
    walk(&example("real-country", "[merge]\ncells = 3600"), &choices);
}

#[test]
fn on_a_painted_map() {
    walk(&example("painted-map", ""), &[("seed", &[1, 2, 3])]);
}
