//! What a rebuild changed, location by location.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::Runs;
use marchland_geo::arcs::Topology;
use marchland_package::{EdgeKind, Location, Map, Package};
use serde::Serialize;

/// People are shared out by country, so that any edit moves a few everywhere. Less than this share is no news.
const NOTABLE_SHARE: f64 = 0.05;
const MOST_OUTLINES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Added,
    Removed,
    Reshaped,
    Altered,
}

#[derive(Debug, Serialize)]
pub(super) struct Change {
    kind: Kind,
    key: String,
    name: String,
    /// Its point, in the new image.
    at: [f64; 2],
    /// Such as `terrain: plains → hills`.
    notes: Vec<String>,
}

/// A package and its image.
type Build<'a> = (&'a Package, &'a Runs<u32>);

/// The locations that differ between two builds, matched by key.
pub(super) fn between((old, old_ids): Build, (new, new_ids): Build) -> Vec<Change> {
    let (old_by_key, new_by_key) = (by_key(&old.map), by_key(&new.map));
    let (old_links, new_links) = (crossings(&old.map), crossings(&new.map));
    let reshaped = reshaped((old, old_ids), (new, new_ids), &new_by_key);
    let change = |kind, location: &Location, notes| {
        let at = new.grid.to_image(location.point());
        Change { kind, key: location.key.clone(), name: location.name.clone(), at, notes }
    };

    let gone = old.map.locations.iter().filter(|location| !new_by_key.contains_key(location.key.as_str()));
    let mut changes: Vec<_> = gone.map(|location| change(Kind::Removed, location, Vec::new())).collect();
    for location in &new.map.locations {
        let key = location.key.as_str();
        let Some(before) = old_by_key.get(key) else {
            changes.push(change(Kind::Added, location, Vec::new()));
            continue;
        };
        let mut notes = differences(before, location);
        notes.extend((old_links.get(key) != new_links.get(key)).then(|| "links".to_owned()));
        if reshaped.get(location.id as usize) == Some(&true) {
            changes.push(change(Kind::Reshaped, location, notes));
        } else if !notes.is_empty() {
            changes.push(change(Kind::Altered, location, notes));
        }
    }
    changes.sort_by_key(|change| change.kind);
    changes
}

/// It goes by shapes alone, since the new locations have no keys yet. A change to the whole map gets no outlines.
pub(super) fn outlines(old: &Runs<u32>, new: &Runs<u32>) -> Vec<Vec<[f32; 2]>> {
    if old.size() != new.size() {
        return Vec::new();
    }
    let pairs = old.zip(new, |was, is| [was, is]).values();
    let mut partners = [BTreeMap::<u32, u32>::new(), BTreeMap::new()];
    pairs.iter().for_each(|pair| (0..2).for_each(|side| *partners[side].entry(pair[side]).or_default() += 1));
    let is_changed = |&&[was, is]: &&[u32; 2]| is != 0 && (partners[1][&is] > 1 || was != 0 && partners[0][&was] > 1);
    let changed: Vec<u32> =
        pairs.iter().filter(is_changed).map(|pair| pair[1]).collect::<BTreeSet<_>>().into_iter().collect();
    if changed.is_empty() || changed.len() > MOST_OUTLINES {
        return Vec::new();
    }
    let alone = new.map(|id| changed.binary_search(&id).map_or(0, |index| index as u32 + 1));
    let arcs = Topology::trace(&alone, changed.len() + 1).arcs.into_iter();
    arcs.map(|arc| arc.into_iter().map(|halves| halves.map(|axis| axis as f32 / 2.0)).collect()).collect()
}

fn by_key(map: &Map) -> BTreeMap<&str, &Location> {
    map.locations.iter().map(|location| (location.key.as_str(), location)).collect()
}

/// Each location's straits, canals and routes.
fn crossings(map: &Map) -> BTreeMap<&str, BTreeSet<(&str, EdgeKind)>> {
    let mut found: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for edge in map.edges.iter().filter(|edge| edge.kind != EdgeKind::Border) {
        let Some((a, b)) = map.location(edge.a).zip(map.location(edge.b)) else { continue };
        for (from, to) in [(a, b), (b, a)] {
            found.entry(from.key.as_str()).or_default().insert((to.key.as_str(), edge.kind));
        }
    }
    found
}

/// By new id, whether a location has won or lost a pixel. On another grid, all have.
fn reshaped((old, old_ids): Build, (new, new_ids): Build, new_by_key: &BTreeMap<&str, &Location>) -> Vec<bool> {
    let is_same_grid = old.map.manifest.grid == new.map.manifest.grid;
    let mut reshaped = vec![!is_same_grid; new.map.locations.len() + 1];
    if is_same_grid {
        let heir = |location: &Location| new_by_key.get(location.key.as_str()).map_or(u32::MAX, |heir| heir.id);
        let heirs: Vec<u32> = [0].into_iter().chain(old.map.locations.iter().map(heir)).collect();
        for (_, was, is) in old_ids.rows().iter().zip(new_ids.rows()).flat_map(|(old, new)| old.zip(new)) {
            let was = heirs[was as usize];
            for id in [was, is].into_iter().filter(|_| was != is) {
                if let Some(flag) = reshaped.get_mut(id as usize) {
                    *flag = true;
                }
            }
        }
    }
    reshaped
}

fn differences(old: &Location, new: &Location) -> Vec<String> {
    fn words(l: &Location) -> [(&str, &str); 9] {
        [
            ("name", &l.name),
            ("kind", l.kind.as_str()),
            ("class", l.class.map_or("", |class| class.as_str())),
            ("terrain", &l.terrain),
            ("vegetation", &l.vegetation),
            ("climate", &l.climate),
            ("country", &l.country),
            ("owner", &l.owner),
            ("parent", &l.parent),
        ]
    }
    fn extra<'a>(location: &'a Location, column: &str) -> &'a str {
        location.extra.get(column).map_or("", String::as_str)
    }
    let fixed = words(old).into_iter().zip(words(new)).map(|((column, was), (_, is))| (column, was, is));
    let own: BTreeSet<&String> = old.extra.keys().chain(new.extra.keys()).collect();
    let own = own.into_iter().map(|column| (column.as_str(), extra(old, column), extra(new, column)));
    fn shown(word: &str) -> &str {
        if word.is_empty() { "none" } else { word }
    }
    let differing = fixed.chain(own).filter(|(_, was, is)| was != is);
    let mut notes: Vec<_> =
        differing.map(|(column, was, is)| format!("{column}: {} → {}", shown(was), shown(is))).collect();

    let [was, is] = [old, new].map(|location| location.population.unwrap_or(0));
    if was.abs_diff(is) as f64 > NOTABLE_SHARE * was as f64 {
        notes.push(format!("population: {was} → {is}"));
    }
    notes
}
