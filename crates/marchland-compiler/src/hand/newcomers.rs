//! The locations and groups that hand work makes: their names, and their keys, old or new.

use std::borrow::Cow;
use std::collections::BTreeMap;

use marchland_geo::Pixel;
use marchland_package::{Kind, fold};
use marchland_recipe::Result;

use super::Bench;
use super::roster::{Descent, Holder};
use crate::edit::{Change, Patch, Revision};
use crate::group::Knot;
use crate::ids::LocationId;
use crate::ledger::{Entry, Home, Origin};
use crate::measure::Landings;
use crate::memo::Output;
use crate::name::keys::stem;
use crate::sources::{Town, Towns};

/// A location is named after the first of so many of its towns whose name its neighbours leave free.
const TOWNS_TRIED: usize = 4;

/// The chief towns of each label that a patch has changed.
fn find_towns(
    revision: &Revision,
    patch: &Patch,
    landings: &Landings,
    towns: &Towns,
) -> Result<BTreeMap<u32, Vec<Town>>> {
    let partition = &revision.partition;
    let mut found: BTreeMap<u32, Vec<Town>> = patch.changes.iter().map(|change| (change.label, Vec::new())).collect();
    // Towns lie in the image, whose rows are not those of a lattice.
    let is_near = |[_, y]: Pixel| patch.rows.contains(&y) || !partition.has_water_locations();
    for (town, pixel) in landings.among(towns, |pixel| is_near(pixel) && found.contains_key(&partition.ids.get(pixel)))
    {
        let own = found.entry(partition.ids.get(pixel)).or_default();
        own.extend((own.len() < TOWNS_TRIED).then(|| town.clone()));
    }
    Ok(found)
}

impl<'a> Bench<'a> {
    /// Brings the roster and the groups up to a patch. Returns the new labels, which have no keys or names yet.
    pub(super) fn enrol(&mut self, patch: &Patch, descent: Descent) -> Vec<u32> {
        let is_new = |change: &&Change| self.roster.get(change.label).is_none();
        let (new, old): (Vec<&Change>, Vec<&Change>) = patch.changes.iter().partition(is_new);
        for change in &new {
            self.enrol_one(change, descent);
        }
        for change in old {
            self.roster[change.label].km2 = change.extent.km2;
            if change.extent.pixels == 0 {
                self.roster[change.label].heir = Some(change.taker);
                self.tree.remove(change.label);
            }
        }
        new.iter().map(|change| change.label).collect()
    }

    fn enrol_one(&mut self, change: &Change, descent: Descent) {
        let (partition, sites) = (&self.revision.partition, &self.base.namer.world.sites);
        let (grid, kind) = (partition.exact(&self.base.canvas.grid).0, partition.plot(change.label).kind);
        let centre = grid.position(grid.centre(change.extent.middle));
        let whole = self.roster.get(change.giver);
        let nearest = || sites.ids().min_by_key(|&id| marchland_geo::chord_km(centre, sites[id].centre).to_bits());
        let is_raised = kind == Kind::Land && !partition.plot(change.giver).is_land();
        let holder = Holder {
            key: Cow::default(),
            serial: 0,
            name: Cow::default(),
            town: None,
            mark: Cow::default(),
            home: change.extent.middle,
            people: 0,
            km2: change.extent.km2,
            root: whole.map(|whole| whole.root).or_else(nearest).unwrap_or(LocationId::of_index(0)),
            whole: whole.map(|_| (change.giver, if is_raised { Descent::Raised } else { descent })),
            parts: Vec::new(),
            heir: None,
        };
        self.roster.enrol(change.label, holder);
        self.tree.lodge(change.label, kind, centre, change.giver, &self.revision);
    }

    /// Gives names and keys to those of some new labels that have none.
    pub(super) fn introduce(&mut self, labels: &[u32], patch: &Output<Patch>) -> Result<()> {
        if labels.iter().all(|&label| !self.roster[label].key.is_empty() && !self.roster[label].name.is_empty()) {
            return Ok(());
        }
        let base = self.base;
        let towns = base.memo.stage("name", (&self.revision, patch, base.landings, base.towns), find_towns).run()?;
        for &label in labels {
            let has_key = !self.roster[label].key.is_empty();
            let heirloom = self.heirloom(label, |[_, y]| !has_key && patch.rows.contains(&y));
            let robbed = self.robbed_of_its_town(label, &towns[&label]);
            if let Some(whole) = robbed {
                self.roster.set_name(whole, String::new());
            }
            if self.roster[label].name.is_empty() {
                // Of several towns, it is named after the one that its key is known by.
                let mut towns = towns[&label].clone();
                towns.sort_by_key(|town| heirloom.is_some_and(|entry| entry.mark != fold(&town.name)));
                self.name_after_town(label, &towns);
            }
            self.name_if_nameless(label, heirloom.map_or("", |entry| &entry.name));
            if !has_key {
                self.inherit(label, heirloom);
            }
            if let Some(whole) = robbed {
                self.name_after_town(whole, &towns[&whole]);
                self.name_if_nameless(whole, "");
            }
        }
        Ok(())
    }

    /// The location that a new part was split from, if that is called after a town which is now in the part.
    fn robbed_of_its_town(&self, label: u32, towns: &[Town]) -> Option<u32> {
        let (whole, _) = self.roster[label].whole.filter(|&(_, descent)| descent == Descent::Split)?;
        let holder = &self.roster[whole];
        let is_taken = |town: &&Cow<Town>| towns.iter().any(|other| other.point == town.point);
        let town = holder.town.as_ref().filter(is_taken).filter(|_| !self.revision.partition.plot(whole).is_fixed())?;
        let has_own_name = whole == holder.root.label() && self.base.board.given_name(holder.root).is_some();
        (holder.name == self.base.namer.of_town(town) && !has_own_name).then_some(whole)
    }

    fn name_after_town(&mut self, label: u32, towns: &[Town]) {
        let is_land = self.revision.partition.plot(label).is_land();
        let town =
            towns.iter().find(|town| is_land && !self.is_name_of_a_neighbour(label, &self.base.namer.of_town(town)));
        self.roster[label].town = None;
        if let Some(town) = town {
            self.give_town(label, town);
        }
    }

    pub(super) fn is_name_of_a_neighbour(&self, label: u32, name: &str) -> bool {
        let neighbours = self.revision.neighbours(label).iter().map(|&(other, _)| other);
        let whole = self.roster[label].whole.map(|(whole, _)| whole);
        neighbours.chain(whole).any(|other| self.roster[other].name == name)
    }

    pub(super) fn give_town(&mut self, label: u32, town: &Town) {
        self.roster.set_name(label, self.base.namer.of_town(town));
        let holder = &mut self.roster[label];
        holder.people = holder.people.max(town.people as u64);
        holder.town = Some(Cow::Owned(town.clone()));
        if holder.key.is_empty() {
            holder.mark = fold(&town.name).into();
        }
    }

    /// It takes `old`, the name that its key was born with, if that is free.
    fn name_if_nameless(&mut self, label: u32, old: &str) {
        let holder = &self.roster[label];
        if !holder.name.is_empty() {
            return;
        }
        let is_free = |name: &str| self.roster.named(name).is_empty();
        let partition = &self.revision.partition;
        let point = partition.exact(&self.base.canvas.grid).0.centre(holder.home);
        let new = || {
            self.base.namer.after_surroundings(&self.bidder, holder.root, partition.plot(label).kind, point, is_free)
        };
        let name = Some(old).filter(|old| !old.is_empty() && is_free(old)).map_or_else(new, String::from);
        self.roster.set_name(label, name);
    }

    fn inherit(&mut self, label: u32, heirloom: Option<&Entry>) {
        let key = heirloom.map_or_else(|| self.new_key(label), |entry| entry.key.clone());
        self.give_key(label, key, Origin::Edit);
    }

    /// For a location whose key a place has taken.
    pub(super) fn replace_key(&mut self, label: u32) {
        self.inherit(label, self.heirloom(label, |_| true));
    }

    /// The oldest key that is not in use and has its home in a location.
    fn heirloom(&self, label: u32, is_near: impl Fn(Pixel) -> bool) -> Option<&'a Entry> {
        let partition = &self.revision.partition;
        let labels = partition.exact(&self.base.canvas.grid).1;
        let is_inside = |&&(_, pixel): &&(&Entry, Pixel)| is_near(pixel) && labels.get(pixel) == label;
        let suits =
            |entry: &&Entry| entry.is_water != partition.plot(label).is_land() && self.by_key(&entry.key).is_none();
        let entries = self.vacancies().iter().filter(is_inside).map(|&(entry, _)| entry).filter(suits);
        entries.min_by_key(|entry| entry.turn)
    }

    /// The rows of locations that the cut has not taken up, with their homes.
    fn vacancies(&self) -> &[(&'a Entry, Pixel)] {
        self.vacancies.get_or_init(|| {
            let (base, grid) = (self.base, self.base.board.exact().0);
            let is_open = |entry: &&Entry| {
                let is_the_recipes =
                    entry.origin == Origin::Recipe || base.plan.keys.own_keys.contains_key(&*entry.key);
                entry.is_location() && !is_the_recipes && self.roster.by_key(&entry.key).is_none()
            };
            let housed = |entry: &'a Entry| Some((entry, grid.pixel_at(entry.home?.point(&base.canvas.grid)?)?));
            base.ledger.entries().iter().filter(is_open).filter_map(housed).collect()
        })
    }

    fn new_key(&mut self, label: u32) -> String {
        let (base, holder) = (self.base, &self.roster[label]);
        let site = &base.namer.world.sites[holder.root];
        let state = &base.namer.world.layers.politics.states[site.state as usize].name;
        let is_village = holder.town.as_ref().is_some_and(|town| town.people < *base.plan.city_people);
        let wanted =
            if is_village { stem(&format!("{} {}", holder.name, site.country_code)) } else { stem(&holder.name) };
        let qualifiers: &[&str] = if is_village { &[state] } else { &[&site.country_code, state] };
        self.draft.new_key(&wanted, qualifiers, |key| base.plan.keys.own_keys.contains_key(key))
    }

    /// With the serial that the key has, or else a new one, which the ledger then learns.
    pub(super) fn give_key(&mut self, label: u32, key: String, origin: Origin) {
        let in_this_build = self.roster.by_key(&key).map(|other| &self.roster[other]).filter(|other| other.key == key);
        let old = in_this_build.map(|other| other.serial).or_else(|| self.draft.old_serial(&key));
        let serial = old.unwrap_or_else(|| self.new_serial(label, &key, origin));
        self.roster.set_key(label, key, serial);
        self.restore_groups(label);
    }

    fn new_serial(&mut self, label: u32, key: &str, origin: Origin) -> u32 {
        let base = self.base;
        let serial = if base.plan.counts_on { self.draft.next_serial() } else { self.draft.scattered_serial(key) };
        if let Some(warning) = self.draft.renumbering(key, serial) {
            base.memo.warn(&warning);
        }
        let holder = &self.roster[label];
        let entry = Entry {
            key: key.into(),
            serial,
            is_water: !self.revision.partition.plot(label).is_land(),
            origin,
            name: holder.name.to_string(),
            mark: if origin == Origin::Recipe { String::new() } else { holder.mark.to_string() },
            ..self.row_at(label)
        };
        self.record(entry);
        serial
    }

    /// A row with a location's home, filed under its root.
    fn row_at(&self, label: u32) -> Entry {
        let home = Home::at(self.roster[label].home, self.base.board.exact().0, &self.base.canvas.grid);
        Entry { home: Some(home), beside: self.root_key(Knot::location(label)).into(), ..Entry::default() }
    }

    /// Each row of hand work is younger than the last, so that a later edit cannot rival an earlier.
    fn record(&mut self, entry: Entry) {
        self.draft.add(entry);
        self.draft.next_turn();
    }

    /// The location that a group is best known by.
    pub(super) fn chief(&self, group: Knot) -> Option<u32> {
        self.tree.labels(group).into_iter().max_by_key(|&label| (self.roster[label].people, std::cmp::Reverse(label)))
    }

    /// Names the groups that have just been made after their chief locations. One takes the key that such a group had
    /// before, if that was made for one of its locations.
    pub(super) fn christen_groups(&mut self) {
        let base = self.base;
        for group in std::mem::take(&mut self.tree.nameless) {
            let (Some(chief), Some(level)) = (self.chief(group), self.tree.level(group.height)) else { continue };
            let former = self.former_groups.get_or_init(|| {
                let rows = base.ledger.entries().iter().filter(|it| !it.is_location() && it.origin == Origin::Edit);
                rows.fold(BTreeMap::new(), |mut index, entry| {
                    index.entry(entry.mark.as_str()).or_insert_with(Vec::new).push(entry);
                    index
                })
            });
            let rows =
                self.tree.labels(group).into_iter().filter_map(|label| former.get(&*self.roster[label].key)).flatten();
            let is_free = |key: &str| self.by_key(key).is_none() && !base.plan.keys.own_keys.contains_key(key);
            let old = rows.filter(|entry| entry.level == level && is_free(&entry.key)).min_by_key(|entry| entry.turn);

            let name = self.roster[chief].name.to_string();
            let country = &base.namer.world.sites[self.roster[chief].root].country_code;
            let is_barred = |key: &str| base.plan.keys.own_keys.contains_key(key);
            let new = || self.draft.new_key(&stem(&format!("{name} {level}")), &[country], is_barred);
            let key = old.map(|entry| entry.key.clone()).unwrap_or_else(new);
            self.tree.christen(group, key, name);
            self.tree[group].namesake = Some(chief);
            self.record_group(group, Origin::Edit);
        }
    }

    /// Unless the ledger has it.
    pub(super) fn record_group(&mut self, group: Knot, origin: Origin) {
        let branch = &self.tree[group];
        let Some(chief) = self.chief(group).filter(|_| !self.base.ledger.has_key(&branch.key)) else { return };
        self.record(Entry {
            key: branch.key.clone(),
            level: self.tree.level(group.height).unwrap_or_default().into(),
            is_water: branch.kind != Kind::Land,
            origin,
            name: branch.name.clone(),
            mark: self.roster[chief].key.to_string(),
            ..self.row_at(chief)
        });
    }
}
