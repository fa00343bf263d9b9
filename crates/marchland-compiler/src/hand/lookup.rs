//! Finding what an entry names, at its turn.

use std::cell::OnceCell;

use marchland_geo::{Pixel, parallel};
use marchland_package::{Location, Manifest, Map, fold, likely_meanings, parse_point};
use marchland_recipe::Error;
use marchland_recipe::tables::{Edit, HandWork, Reference};
use rustc_hash::FxHashMap;

use super::Bench;
use super::script::Task;
use crate::group::Knot;
use crate::ledger::Entry;
use crate::sources::Town;

/// A town on the shore may lie this far out in the water, as the coast is drawn.
const QUAY_KM: f64 = 2.0;

/// The most keys that a hint lists.
const LISTED: usize = 8;
/// A hint takes a search of all keys, so only the first faults get one.
const MOST_HINTED: usize = 50;

/// A location or group, and the pixel of the exact raster that it was named by, if it was.
#[derive(Debug, Clone, Copy)]
pub(super) struct Target {
    pub knot: Knot,
    pub pixel: Option<Pixel>,
}

/// Why a reference finds nothing.
pub(super) enum Absence<'a> {
    /// The ledger has it, and the map does not.
    Dormant(&'a Entry),
    /// It is a city on the map that has no location.
    Unhoused(&'a Town),
    Unknown,
    Ambiguous(Error),
}

/// What a reference may mean by a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Any,
    /// With the height that is expected, if one is.
    Group(Option<usize>),
}

/// By names in plain letters. Few recipes need them.
#[derive(Default)]
pub(super) struct Indexes<'a> {
    cities: OnceCell<FxHashMap<String, Vec<&'a Town>>>,
    rows: OnceCell<FxHashMap<String, Vec<&'a Entry>>>,
    /// To be taken out when a group gets a name.
    pub groups: OnceCell<FxHashMap<String, Vec<Knot>>>,
}

fn by_name<T: Sync>(things: &[T], name: fn(&T) -> &str) -> FxHashMap<String, Vec<&T>> {
    let mut index: FxHashMap<String, Vec<&T>> = FxHashMap::default();
    for (thing, name) in things.iter().zip(parallel::each(things, |thing| fold(name(thing)))) {
        index.entry(name).or_default().push(thing);
    }
    index
}

/// What a task's reference is meant as.
pub(super) fn sort_of(task: &Task, reference: &Reference) -> Sort {
    match task.work {
        HandWork::Edit(Edit::Dissolve(..)) => Sort::Group(None),
        HandWork::Edit(Edit::Move(_, group)) if std::ptr::eq(group, reference) => Sort::Group(None),
        _ => Sort::Any,
    }
}

impl<'a> Bench<'a> {
    /// A point or a key comes first. A name means a location, a group, a city, or else what once had it.
    pub(super) fn look_up(&self, task: &Task, text: &str, sort: Sort) -> Result<Target, Absence<'a>> {
        let found = |knot: Knot| Target { knot, pixel: None };
        if let Some(point) = parse_point(text) {
            let (grid, labels) = self.revision.partition.exact(&self.base.canvas.grid);
            let (point, is_land) =
                (task.point(point), |label| label != 0 && self.revision.partition.plot(label).is_land());
            let is_a_town = matches!(task.work, HandWork::Faction(_) | HandWork::Road(_));
            let ashore = |pixel: Pixel| labels.nearest(grid, pixel, grid.reach(pixel, QUAY_KM).max(2), is_land);
            let pixel = grid.pixel_at(point).map(|pixel| is_a_town.then(|| ashore(pixel)).flatten().unwrap_or(pixel));
            let pixel = pixel.filter(|&pixel| labels.get(pixel) != 0).ok_or(Absence::Unknown)?;
            return Ok(Target { knot: Knot::location(labels.get(pixel)), pixel: Some(pixel) });
        }
        if let Some(knot) = self.by_key(text).filter(|knot| sort == Sort::Any || knot.height > 0) {
            return Ok(found(knot));
        }
        if let Some(entry) = self.base.ledger.rows_of(text).next().filter(|it| sort == Sort::Any || !it.is_location()) {
            return self.as_in_format_1(task, entry).map(found).ok_or(Absence::Dormant(entry));
        }
        let location = if sort == Sort::Any { self.location_named(text)?.or(self.roster.by_alias(text)) } else { None };
        if let Some(label) = location.or_else(|| self.numbered(text).filter(|_| sort == Sort::Any)) {
            return Ok(found(Knot::location(label)));
        }
        if let Some(city) = self.city_named(text).filter(|_| sort == Sort::Any) {
            return Err(Absence::Unhoused(city));
        }
        if let Some(group) = self.group_named(text, sort)? {
            return Ok(found(group));
        }
        let entry = self.once_named(text, sort).ok_or(Absence::Unknown)?;
        self.by_key(&entry.key).map(found).ok_or(Absence::Dormant(entry))
    }

    pub(super) fn by_key(&self, key: &str) -> Option<Knot> {
        self.roster.by_key(key).map(Knot::location).or_else(|| self.tree.by_key(key))
    }

    /// Modders know a province by its number.
    fn numbered(&self, text: &str) -> Option<u32> {
        let number = text.parse::<u32>().ok().filter(|_| self.base.board.is_mod())?;
        self.roster.standing().find(|(_, holder)| holder.serial == number).map(|(label, _)| label)
    }

    /// By the rule of [`Map::find`]. One that is gone counts only if none stands.
    fn location_named(&self, name: &str) -> Result<Option<u32>, Absence<'a>> {
        let mut labels = self.roster.named(name);
        if labels.iter().any(|&label| self.roster[label].heir.is_none()) {
            labels.retain(|&label| self.roster[label].heir.is_none());
        }
        let row = |&label: &u32| {
            let (holder, mut row) = (&self.roster[label], Location::default());
            row.id = label;
            row.key = holder.key.to_string();
            row.name = holder.name.to_string();
            row.kind = self.revision.partition.plot(label).kind;
            row.country = self.base.namer.world.sites[holder.root].country_code.to_string();
            row.population = Some(holder.people).filter(|&people| people > 0);
            row
        };
        let namesakes = Map::new(Manifest::default(), labels.iter().map(row).collect(), Vec::new(), Vec::new());
        let meant = || namesakes.find(name).map(|row| row.id).map_err(|error| Absence::Ambiguous(error.into()));
        (!labels.is_empty()).then(meant).transpose()
    }

    /// The one likely city of a name, if it could have a location of its own.
    fn city_named(&self, name: &str) -> Option<&'a Town> {
        let index = self.indexes.cities.get_or_init(|| by_name(&self.base.towns.cities, |city| &city.name));
        let mut cities = index.get(&fold(name)).filter(|_| self.base.board.is_fine_grained())?.clone();
        cities.retain(|city| self.host_of(city.point).is_some());
        likely_meanings(&mut cities, |city| city.people as u64);
        let [city] = cities[..] else { return None };
        // A location that has been renamed, or is named for the year, is its city's all the same.
        let host = &self.roster[self.host_of(city.point)?];
        host.town.as_ref().is_none_or(|town| town.point != city.point).then_some(city)
    }

    fn group_named(&self, name: &str, sort: Sort) -> Result<Option<Knot>, Absence<'a>> {
        let index = self.indexes.groups.get_or_init(|| {
            let mut index: FxHashMap<String, Vec<Knot>> = FxHashMap::default();
            for group in self.tree.groups() {
                index.entry(fold(&self.tree[group].name)).or_default().push(group);
            }
            index
        });
        let is_meant = |group: &Knot| !matches!(sort, Sort::Group(Some(height)) if height != group.height);
        let groups: Vec<Knot> = index.get(&fold(name)).into_iter().flatten().copied().filter(is_meant).collect();
        if groups.len() < 2 {
            return Ok(groups.first().copied());
        }
        let keys: Vec<&str> = groups.iter().take(LISTED).map(|&group| self.tree[group].key.as_str()).collect();
        let message = format!("{} groups are named `{name}`; give a key: {}", groups.len(), keys.join(", "));
        Err(Absence::Ambiguous(Error::new(message)))
    }

    /// The one row that was first given a name, or failing that is known by it.
    fn once_named(&self, name: &str, sort: Sort) -> Option<&'a Entry> {
        let index = self.indexes.rows.get_or_init(|| by_name(self.base.ledger.entries(), |entry| &entry.name));
        let mut rows =
            index.get(&fold(name))?.iter().copied().filter(|entry| entry.is_location() == (sort == Sort::Any));
        let first = rows.next()?;
        rows.next().is_none_or(|second| second.turn > first.turn).then_some(first)
    }

    /// What a reference means, which may be a location that is gone or a group that is empty. If it means nothing, that
    /// is the task's verdict.
    pub(super) fn find(&mut self, task: &Task, reference: &Reference, sort: Sort) -> Option<Target> {
        let (text, at) = (reference.get_ref(), |error: Error| error.at(reference.span()));
        match self.look_up(task, text, sort) {
            Ok(target) => {
                let beside = self.root_key(target.knot);
                self.verdicts.file(task, beside);
                return Some(target);
            }
            Err(Absence::Dormant(entry)) => {
                let warning = at(self.farewell(entry));
                self.verdicts.pass_over(task, warning);
            }
            Err(Absence::Unhoused(city)) => {
                let message = match self.host_of(city.point).map(|host| self.revision.partition.plot(host)) {
                    Some(host) if host.is_outside() => format!("`{text}` is outside the playable area"),
                    _ => format!("there is no room for a location for `{text}`"),
                };
                self.verdicts.miss(task, at(Error::new(message)));
            }
            Err(absence) => {
                let error = at(if let Absence::Ambiguous(error) = absence { error } else { self.unknown(text, sort) });
                if task.was_made { self.verdicts.pass_over(task, error) } else { self.verdicts.refuse(task, error) }
            }
        }
        None
    }

    /// As [`find`](Self::find), but not what is gone.
    pub(super) fn find_standing(&mut self, task: &Task, reference: &Reference) -> Option<Target> {
        let target = self.find(task, reference, Sort::Any)?;
        let cause = match target.knot {
            knot if self.tree.is_empty(knot) => "has lost all its members to earlier edits".to_owned(),
            Knot { height: 0, index } if self.roster[index].heir.is_some() => match self.roster.last_heir(index) {
                Some(heir) => format!("has been taken into `{}` by an earlier edit", self.roster[heir].key),
                None => "has been sunk by an earlier edit".into(),
            },
            _ => return Some(target),
        };
        self.verdicts.pass_over(task, Error::new(format!("`{reference}` {cause}")).at(reference.span()));
        None
    }

    /// The location that has the ground which a reference means, even if an earlier join has taken that in.
    pub(super) fn find_ground(&mut self, task: &Task, reference: &Reference) -> Option<Target> {
        let target = self.find(task, reference, Sort::Any)?;
        if target.knot.height > 0 {
            let error = Error::new(format!("`{reference}` is a group, and this needs a location"));
            self.verdicts.miss(task, error.at(reference.span()));
            return None;
        }
        let is_land = |label: u32| self.revision.partition.plot(label).is_land();
        match self.roster.last_heir(target.knot.index).filter(|&heir| is_land(heir) == is_land(target.knot.index)) {
            Some(heir) => Some(Target { knot: Knot::location(heir), ..target }),
            None => self.find_standing(task, reference),
        }
    }

    /// The key of the cut that hand work on a location or group is filed under.
    pub(super) fn root_key(&self, knot: Knot) -> &'a str {
        let root = self.tree.labels(knot).first().and_then(|&label| self.roster.get(label)).map(|holder| holder.root);
        root.map_or("", |root| &self.base.keyed.identities[root].key)
    }

    /// The location, or the group of its level, that has a row's home now.
    pub(super) fn holder_of(&self, entry: &Entry) -> Option<Knot> {
        let (grid, home) = (&self.base.canvas.grid, entry.home?);
        let exact = self.revision.partition.exact(grid);
        let suits = |label: u32| self.revision.partition.plot(label).is_land() != entry.is_water;
        let pixel = home.pixel_among(exact, grid, suits).or_else(|| home.pixel_among(exact, grid, |_| true))?;
        let height = if entry.is_location() { 0 } else { self.tree.height_of(&entry.level)? };
        self.tree.ancestor(Knot::location(exact.1.get(pixel)), height)
    }

    /// That a key is not on this map, and what has its home now.
    fn farewell(&self, entry: &Entry) -> Error {
        let key_of = |knot: Knot| if knot.height == 0 { &*self.roster[knot.index].key } else { &self.tree[knot].key };
        let heir = self.holder_of(entry).map(key_of);
        let key = &entry.key;
        match heir {
            _ if entry.planet != self.base.plan.keys.planet => {
                Error::new(format!("`{key}` is on another planet, and is passed over"))
                    .hint("each seed and number of continents has its own keys; `generate.seed` keeps a planet")
            }
            Some(heir) => Error::new(format!("`{key}` is not on this map, and is passed over; its heir is `{heir}`"))
                .hint(format!("write `{heir}` if the entry is meant for that too, or else remove it")),
            None => Error::new(format!("`{key}` is not on this map, and is passed over; it has no heir")),
        }
    }

    fn unknown(&self, text: &str, sort: Sort) -> Error {
        if parse_point(text).is_some() {
            return Error::new(format!("there is no location at {text}")).hint("the order is LON,LAT");
        }
        let most = if self.verdicts.count() < MOST_HINTED { usize::MAX } else { 0 };
        let groups = self.tree.groups().map(|group| self.tree[group].key.as_str()).take(most);
        if sort != Sort::Any {
            return Error::new(format!("no group has the key or name `{text}`")).suggest(text, groups);
        }
        let keys = self.roster.standing().map(|(_, holder)| &*holder.key).take(most);
        Error::new(format!("no location has the key or name `{text}`")).suggest(&fold(text), keys.chain(groups))
    }
}
