//! The keys and serials of the locations that hand work makes: old ones if their homes lie there, or else new.

use marchland_geo::Pixel;

use super::Bench;
use super::roster::{Birth, Holder};
use crate::group::Knot;
use crate::ledger::{Entry, Home, Origin};
use crate::name::keys::stem;

impl<'a> Bench<'a> {
    /// Gives a location the key of an old row, or else a new one.
    pub(super) fn inherit(&mut self, label: u32, heirloom: Option<&Entry>) {
        let key = heirloom.map_or_else(|| self.new_key(label), |entry| entry.key.clone());
        self.give_key(label, key, Origin::Edit);
    }

    /// For a location whose key a place has taken.
    pub(super) fn replace_key(&mut self, label: u32) {
        self.inherit(label, self.heirloom(label, |_| true).as_ref());
    }

    /// The oldest key that is not in use and has its home in a location. For the part of a split, that may be the key
    /// of one that has been joined away.
    pub(super) fn heirloom(&self, label: u32, is_near: impl Fn(Pixel) -> bool) -> Option<Entry> {
        let vacant = self.vacancies().iter().filter(|(_, pixel)| is_near(*pixel)).copied();
        let vacant =
            vacant.filter(|&(entry, pixel)| self.may_take(label, entry, pixel)).map(|(entry, _)| entry.clone());

        let partition = &self.revision.partition;
        let labels = partition.exact(&self.base.canvas.grid).1;
        let is_split = self.roster[label].whole.is_some_and(|(_, birth)| birth == Birth::Split);
        let is_inside = |&&gone: &&u32| {
            let holder = &self.roster[gone];
            let is_like = partition.plot(gone).is_land() == partition.plot(label).is_land();
            let is_free = self.roster.by_key(&holder.key) == Some(gone) && partition.plot(gone).place.is_none();
            is_split && is_like && is_free && is_near(holder.home) && labels.get(holder.home) == label
        };
        let as_row = |&gone: &u32| {
            let Holder { key, name, mark, .. } = &self.roster[gone];
            let turn = self.base.ledger.rows_of(key).next().map_or(u32::MAX, |entry| entry.turn);
            Entry { key: key.to_string(), name: name.to_string(), mark: mark.to_string(), turn, ..Entry::default() }
        };
        self.roster.gone.iter().filter(is_inside).map(as_row).chain(vacant).min_by_key(|entry| entry.turn)
    }

    fn may_take(&self, label: u32, entry: &Entry, home: Pixel) -> bool {
        let partition = &self.revision.partition;
        let is_inside = partition.exact(&self.base.canvas.grid).1.get(home) == label;
        is_inside && entry.is_water != partition.plot(label).is_land() && self.by_key(&entry.key).is_none()
    }

    /// From the oldest on.
    pub(super) fn vacancies_in(&self, label: u32) -> impl Iterator<Item = (&'a Entry, Pixel)> {
        self.vacancies().iter().copied().filter(move |&(entry, home)| self.may_take(label, entry, home))
    }

    /// The rows of locations that the cut has not taken up, with their homes.
    fn vacancies(&self) -> &[(&'a Entry, Pixel)] {
        self.vacancies.get_or_init(|| {
            let (base, grid) = (self.base, self.base.board.exact().0);
            let is_open = |entry: &&Entry| {
                entry.is_location() && entry.origin != Origin::Given && self.roster.by_key(&entry.key).is_none()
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
            mark: if origin == Origin::Given { String::new() } else { holder.mark.to_string() },
            ..self.row_at(label)
        };
        self.record(entry);
        serial
    }

    /// A row with a location's home, filed under its root.
    pub(super) fn row_at(&self, label: u32) -> Entry {
        let home = Home::at(self.roster[label].home, self.base.board.exact().0, &self.base.canvas.grid);
        Entry { home: Some(home), beside: self.root_key(Knot::location(label)).into(), ..Entry::default() }
    }

    /// Each row of hand work is younger than the last, so that a later edit cannot rival an earlier.
    pub(super) fn record(&mut self, entry: Entry) {
        self.draft.add(entry);
        self.draft.next_turn();
    }
}
