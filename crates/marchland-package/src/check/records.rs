//! Faults of single rows, and of the tree of groups.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FaultKind, Report};
use crate::{Kind, Map, is_key};

pub(super) fn check(map: &Map, report: &mut Report) {
    let groups: FxHashMap<&str, Kind> = map.groups.iter().map(|group| (group.key.as_str(), group.kind)).collect();
    let mut keys = FxHashSet::default();
    let mut parents = FxHashSet::default();
    let mut row_faults = |key, name: &str, kind: Kind, parent| {
        parents.insert(parent);
        let is_land = |kind: Kind| kind == Kind::Land;
        let tests = [
            (!is_key(key), FaultKind::Record, "is not a key of the form [a-z][a-z0-9_]*"),
            (!keys.insert(key), FaultKind::Record, "is the key of more than one location or group"),
            (name.trim().is_empty(), FaultKind::Record, "has no name"),
            (
                !str::is_empty(parent) && !groups.contains_key(parent),
                FaultKind::Group,
                "has a parent that is not in groups.csv",
            ),
            (
                groups.get(parent).is_some_and(|&other| is_land(other) != is_land(kind)),
                FaultKind::Group,
                "is in a group that mixes land and water",
            ),
        ];
        tests.into_iter().filter(|test| test.0)
    };

    let mut serials = FxHashSet::default();
    for (row, location) in (1..).zip(&map.locations) {
        let tests = [
            (location.id != row, FaultKind::Record, "has an id that is not the number of its row"),
            (location.serial == 0 || !serials.insert(location.serial), FaultKind::Record, "has no serial of its own"),
            (location.class.is_some() && !location.is_land(), FaultKind::Record, "is water but has a class"),
            (location.parent.is_empty() && !groups.is_empty(), FaultKind::Group, "is in no group"),
        ];
        let shared = row_faults(location.key.as_str(), &location.name, location.kind, location.parent.as_str());
        tests
            .into_iter()
            .filter(|test| test.0)
            .chain(shared)
            .for_each(|(_, kind, what)| report.blame(kind, location, what));
    }
    for group in &map.groups {
        for (_, kind, what) in row_faults(group.key.as_str(), &group.name, group.kind, group.parent.as_str()) {
            report.add(kind, format!("{} {what}", group.key), None);
        }
    }
    for group in map.groups.iter().filter(|group| !parents.contains(group.key.as_str())) {
        report.add(FaultKind::Group, format!("{} has no members", group.key), None);
    }
}
