//! The locations that hand work makes, and their names.

use std::borrow::Cow;
use std::collections::BTreeMap;

use marchland_geo::Pixel;
use marchland_package::{Kind, fold};
use marchland_recipe::Result;

use super::Bench;
use super::roster::{Birth, Holder};
use crate::edit::{Change, Patch, Revision};
use crate::ids::LocationId;
use crate::measure::Landings;
use crate::memo::Output;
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

impl Bench<'_> {
    /// Brings the roster and the groups up to a patch. Returns the new labels, which have no keys or names yet.
    pub(super) fn enrol(&mut self, patch: &Patch, birth: Birth) -> Vec<u32> {
        let is_new = |change: &&Change| self.roster.get(change.label).is_none();
        let (new, old): (Vec<&Change>, Vec<&Change>) = patch.changes.iter().partition(is_new);
        for change in &new {
            self.enrol_one(change, birth);
        }
        for change in old {
            self.roster[change.label].km2 = change.extent.km2;
            if change.extent.pixels == 0 {
                self.roster[change.label].heir = Some(change.taker);
                self.roster.gone.push(change.label);
                self.tree.remove(change.label);
            }
        }
        new.iter().map(|change| change.label).collect()
    }

    fn enrol_one(&mut self, change: &Change, birth: Birth) {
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
            whole: whole.map(|_| (change.giver, if is_raised { Birth::Raised } else { birth })),
            parts: Vec::new(),
            has_grown: false,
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
            let heirloom = heirloom.as_ref();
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
        let (whole, _) = self.roster[label].whole.filter(|&(_, birth)| birth == Birth::Split)?;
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
        let is_free =
            |name: &str| self.roster.named(name).iter().all(|&other| name == old && self.roster[other].heir.is_some());
        let partition = &self.revision.partition;
        let point = partition.exact(&self.base.canvas.grid).0.centre(holder.home);
        let new = || {
            self.base.namer.after_surroundings(&self.bidder, holder.root, partition.plot(label).kind, point, is_free)
        };
        let name = Some(old).filter(|old| !old.is_empty() && is_free(old)).map_or_else(new, String::from);
        self.roster.set_name(label, name);
    }
}
