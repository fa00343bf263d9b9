//! Renames, overrides and links. Each finds its locations at its turn, and is written into the tables at the end.

use std::collections::BTreeSet;

use marchland_package::{Class, Location, Map};
use marchland_recipe::tables::{Edit, Guide, HandWork, Override, Reference};
use marchland_recipe::{Error, Result};

use super::Bench;
use super::lookup::Target;
use super::roster::Descent;
use super::script::Task;
use crate::cut::Board;
use crate::group::Knot;
use crate::ids::LocationId;
use crate::link;
use crate::measure::World;
use crate::record::{self, RecordPlan, Title};

/// The columns that are true of all a location's ground, and so of any part that is made of it later.
const OF_THE_GROUND: [&str; 5] = ["owner", "country", "terrain", "vegetation", "climate"];

pub(super) struct Amendment<'a> {
    task: &'a Task<'a>,
    /// Locations only.
    targets: Vec<Target>,
    /// The labels from this one on were made after it.
    first_later: u32,
}

/// Each label's location on the finished board.
struct Ids(Vec<Option<LocationId>>);

impl Ids {
    fn of(board: &Board, is_edited: bool, count: u32) -> Self {
        let mut ids = vec![None; count as usize];
        for (id, &label) in board.labels().iter() {
            ids[if is_edited { label } else { id.label() } as usize] = Some(id);
        }
        Self(ids)
    }

    fn get(&self, label: u32) -> Option<LocationId> {
        self.0[label as usize]
    }

    fn iter(&self) -> impl Iterator<Item = (u32, LocationId)> {
        (0..).zip(&self.0).filter_map(|(label, id)| Some((label, (*id)?)))
    }
}

impl<'a> Bench<'a> {
    fn note(&mut self, task: &'a Task<'a>, targets: Vec<Target>) {
        self.amendments.push(Amendment { task, targets, first_later: self.roster.count() });
    }

    pub(super) fn rename(&mut self, task: &'a Task<'a>, place: &Reference, name: &str) {
        match self.find_standing(task, place) {
            Some(target) if target.knot.height > 0 => self.rename_group(target.knot, name),
            Some(target) => {
                // Later entries may use the new name at once. A point may yet go with a part of the location.
                if target.pixel.is_none() {
                    self.roster.set_name(target.knot.index, name.into());
                } else {
                    self.roster.set_alias(target.knot.index, name);
                }
                self.note(task, vec![target]);
            }
            None => {}
        }
    }

    pub(super) fn note_link(&mut self, task: &'a Task<'a>, ends: &[&Reference]) {
        let ends: Vec<_> = ends.iter().map(|end| self.find_ground(task, end)).collect();
        if let Some(ends) = ends.into_iter().collect() {
            self.note(task, ends);
        }
    }

    pub(super) fn note_override(&mut self, task: &'a Task<'a>, entry: &Override) {
        let mut targets = Vec::new();
        for place in entry.places.iter().flatten() {
            let Some(target) = self.find_standing(task, place) else { continue };
            let labels = self.tree.labels(target.knot).into_iter();
            targets.extend(labels.map(|label| Target { knot: Knot::location(label), ..target }));
        }
        let mut trial = Location::default();
        for (column, value) in &entry.columns {
            if let Err(error) = record::set_column(&mut trial, column.get_ref(), value.get_ref()) {
                return self.verdicts.refuse(task, error.at(column.span()));
            }
        }
        self.keep_groups_of(task, targets.iter().map(|target| target.knot.index));
        if entry.when.is_none() {
            self.regroup_by(entry, &trial, &targets);
        }
        self.note(task, targets);
    }

    /// An owner, a climate or a class may take its locations out of their groups. `values` has those of the entry.
    fn regroup_by(&mut self, entry: &Override, values: &Location, targets: &[Target]) {
        for target in targets {
            let guides = &mut self.tree[target.knot].guides;
            for column in entry.columns.keys() {
                match column.get_ref().as_str() {
                    "owner" => guides.set_name(Guide::Owner, &values.owner),
                    "climate" => guides.set_name(Guide::Climate, &values.climate),
                    "class" => guides.set_passable(values.class != Some(Class::Impassable)),
                    _ => {}
                }
            }
        }
        self.tree.rehome(targets.iter().map(|target| target.knot.index), &self.revision);
    }

    /// The rows of the finished board, which `world` is of, with their overrides and groups.
    pub fn tabulate(&mut self, map: &mut Map, world: &World, plan: &RecordPlan) -> Result<()> {
        let ids = self.ids(&world.board);
        let mut titles = world.sites.filled(0);
        for (label, id) in ids.iter() {
            titles[id] = label;
        }
        let holders = titles.values().iter().map(|&label| &self.roster[label]).collect::<Vec<_>>();
        let title = |id: LocationId| {
            let holder = holders[id.index()];
            Title { key: &holder.key, serial: holder.serial, name: &holder.name }
        };
        map.locations = record::join(world, title, plan);

        self.amend_rows(&mut map.locations, world, &ids);
        let late = std::mem::take(&mut self.waiting);
        for task in late {
            self.make(task)?;
            self.christen_groups();
        }
        self.amend_rows(&mut map.locations, world, &ids);

        for (label, id) in ids.iter() {
            map.locations[id.index()].parent = self.tree.parent_key(Knot::location(label)).into();
        }
        map.groups = self.tree.rows(|group| match self.namesake(group).and_then(|label| ids.get(label)) {
            Some(id) => map.locations[id.index()].name.clone(),
            None => self.tree[group].name.clone(),
        });
        Ok(())
    }

    fn ids(&self, board: &Board) -> Ids {
        Ids::of(board, self.revision.is_edited(), self.roster.count())
    }

    /// A group that is called after a location follows its name, and takes another's if that one leaves.
    fn namesake(&self, group: Knot) -> Option<u32> {
        let label = self.tree[group].namesake?;
        if self.tree.ancestor(Knot::location(label), group.height) == Some(group) {
            Some(label)
        } else {
            self.chief(group)
        }
    }

    /// Writes the renames and overrides that have been noted, and regroups what they or the edits have changed.
    fn amend_rows(&mut self, rows: &mut [Location], world: &World, ids: &Ids) {
        let is_of_rows = |it: &mut Amendment| !matches!(it.task.work, HandWork::Edit(Edit::Link(..) | Edit::Unlink(_)));
        let mut amendments: Vec<Amendment> = self.amendments.extract_if(.., is_of_rows).collect();
        amendments.sort_by_key(|amendment| amendment.task.number);
        let mut changed: BTreeSet<u32> =
            ids.iter().map(|it| it.0).filter(|&label| self.revision.is_changed(label)).collect();
        for amendment in &amendments {
            let labels = amendment.targets.iter().map(|target| self.bearer(target, amendment));
            match amendment.task.work {
                HandWork::Edit(Edit::Rename(_, name)) => {
                    for id in labels.filter_map(|label| ids.get(label)) {
                        rows[id.index()].name.clone_from(name);
                    }
                }
                HandWork::Override(entry) => match self.set_columns(entry, amendment, rows, world, ids) {
                    Ok(labels) => changed.extend(labels),
                    Err(error) => self.verdicts.miss(amendment.task, error),
                },
                _ => {}
            }
        }

        for (label, id) in changed.iter().filter_map(|&label| Some((label, ids.get(label)?))) {
            let (branch, row) = (&mut self.tree[Knot::location(label)], &rows[id.index()]);
            branch.kind = row.kind;
            branch.guides.measure(&world.sites[id], &world.layers);
            branch.guides.set_name(Guide::Owner, &row.owner);
            branch.guides.set_name(Guide::Climate, &row.climate);
            branch.guides.set_passable(row.is_passable());
        }
        self.tree.rehome(changed, &self.revision);
        self.christen_groups();
    }

    /// A target's own label; or if it was named by a point, that of the part which has since been divided off with it.
    fn bearer(&self, target: &Target, amendment: &Amendment) -> u32 {
        let labels = self.revision.partition.exact(&self.base.canvas.grid).1;
        let holder = target.pixel.map_or(0, |pixel| labels.get(pixel));
        let whole_of = |&part: &u32| {
            let (whole, descent) = self.roster.get(part).filter(|_| part >= amendment.first_later)?.whole?;
            (descent != Descent::Other).then_some(whole)
        };
        let is_a_part = std::iter::successors(Some(holder), whole_of).any(|label| label == target.knot.index);
        if is_a_part { holder } else { target.knot.index }
    }

    /// Returns the labels whose rows it has set.
    fn set_columns(
        &self,
        entry: &Override,
        amendment: &Amendment,
        rows: &mut [Location],
        world: &World,
        ids: &Ids,
    ) -> Result<Vec<u32>> {
        let mut reached: Vec<(u32, Reach)> = match &entry.places {
            Some(_) => amendment.targets.iter().flat_map(|target| self.reach(target, amendment)).collect(),
            None => ids.iter().map(|(label, _)| (label, Reach::All)).collect(),
        };
        reached.retain(|&(label, _)| {
            let holds = |id: LocationId| {
                entry.when.as_ref().is_none_or(|when| when.holds(&record::facts(&rows[id.index()], &world.sites[id])))
            };
            ids.get(label).is_some_and(holds)
        });
        // Among many, water is passed over where it has no such column.
        let is_single = amendment.targets.len() == 1 && entry.when.is_none();
        for &(label, reach) in &reached {
            let Some(row) = ids.get(label).map(|id| &mut rows[id.index()]) else { continue };
            for (column, value) in entry.columns.iter().filter(|(column, _)| reach.covers(column.get_ref())) {
                if is_single || row.is_land() || column.get_ref() != "class" {
                    record::set_column(row, column.get_ref(), value.get_ref()).map_err(|it| it.at(column.span()))?;
                }
            }
        }
        Ok(reached.into_iter().map(|(label, _)| label).collect())
    }

    /// A target, and if it was named by key or name, the parts that have since been made of its ground.
    fn reach(&self, target: &Target, amendment: &Amendment) -> Vec<(u32, Reach)> {
        let mut reached = vec![(self.bearer(target, amendment), Reach::All)];
        let is_land = |label: u32| self.revision.partition.plot(label).is_land();
        let mut searched = 0;
        while let Some(&(whole, reach)) = reached.get(searched).filter(|_| target.pixel.is_none()) {
            let parts = self.roster[whole].parts.iter().copied();
            for part in parts.filter(|&part| part >= amendment.first_later && is_land(part) == is_land(whole)) {
                let is_split = reach != Reach::Ground && self.roster[part].whole == Some((whole, Descent::Split));
                reached.push((part, if is_split { Reach::GroundAndClass } else { Reach::Ground }));
            }
            searched += 1;
        }
        reached
    }

    /// Adds and removes the links, and returns the ends of those that it has added, with the spans of their entries.
    pub fn relink(&mut self, map: &mut Map, board: &Board) -> Vec<(std::ops::Range<usize>, [LocationId; 2])> {
        let (ids, mut added) = (self.ids(board), Vec::new());
        self.amendments.sort_by_key(|amendment| amendment.task.number);
        for amendment in std::mem::take(&mut self.amendments) {
            let end = |target| ids.get(self.roster.last_heir(self.bearer(target, &amendment))?);
            let ends = end(&amendment.targets[0]).zip(end(&amendment.targets[1])).map(|(a, b)| [a.min(b), a.max(b)]);
            let was_one = amendment.targets[0].knot == amendment.targets[1].knot;
            let outcome = match (amendment.task.work, ends) {
                (_, None) => Err(Error::new("a later edit has sunk one end of this link")),
                // A later join has made them one, so there is nothing left to link.
                (_, Some([a, b])) if a == b && !was_one => Ok(()),
                (HandWork::Edit(Edit::Link(_, kind, name)), Some(ends)) => {
                    link::link(map, board, ends, *kind, name).map(|()| added.push((amendment.task.span.clone(), ends)))
                }
                (_, Some(ends)) => link::unlink(map, ends),
            };
            if let Err(error) = outcome {
                self.verdicts.miss(amendment.task, error);
            }
        }
        added
    }
}

/// Which of an override's columns a location gets.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Reach {
    All,
    GroundAndClass,
    Ground,
}

impl Reach {
    fn covers(self, column: &str) -> bool {
        self == Self::All || OF_THE_GROUND.contains(&column) || self == Self::GroundAndClass && column == "class"
    }
}
