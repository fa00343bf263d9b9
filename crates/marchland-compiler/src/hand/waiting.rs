//! Entries that stand above the edits which make what they name, as a list of overrides often does.

use marchland_geo::Point;
use marchland_recipe::tables::{Edit, HandWork, Reference};

use super::Bench;
use super::lookup::{Absence, Sort, sort_of};
use super::script::Task;
use crate::group::Knot;
use crate::ledger::Origin;

impl<'a> Bench<'a> {
    pub(super) fn absences(&self, task: &Task) -> Vec<Absence<'a>> {
        let absence = |reference: &Reference| self.look_up(task, reference.get_ref(), sort_of(task, reference)).err();
        task.work.references().into_iter().filter_map(absence).collect()
    }

    pub(super) fn must_wait(&self, task: &Task) -> bool {
        self.absences(task).iter().any(|absence| self.may_come(absence))
    }

    pub(super) fn may_mean_a_new_group(&self, task: &Task) -> bool {
        let is_no_location = |absence: &Absence| match absence {
            Absence::Dormant(entry) => !entry.is_location(),
            Absence::Unknown => true,
            Absence::Unhoused(_) | Absence::Ambiguous(_) => false,
        };
        let absences = self.absences(task);
        !task.work.reshapes() && !absences.is_empty() && absences.iter().all(is_no_location)
    }

    /// Whether a later entry may yet make what is absent.
    pub(super) fn may_come(&self, absence: &Absence) -> bool {
        match absence {
            Absence::Unknown => true,
            Absence::Ambiguous(_) => false,
            Absence::Unhoused(city) => {
                let is_its_place =
                    |task: &Task| matches!(task.work, HandWork::Place(place) if place.name() == city.name);
                self.rest.iter().any(is_its_place) || self.will_be_split(city.point)
            }
            Absence::Dormant(entry) if self.base.plan.keys.own_keys.contains_key(&*entry.key) => true,
            Absence::Dormant(entry) if !entry.is_location() => entry.origin == Origin::Edit,
            Absence::Dormant(entry) if matches!(entry.origin, Origin::Cut | Origin::Given) => false,
            Absence::Dormant(entry) => {
                let draws = |task: &Task| matches!(task.work, HandWork::Edit(edit) if !edit.drawing().is_empty());
                let home = entry.home.and_then(|home| home.point(&self.base.canvas.grid));
                !entry.is_town() && self.rest.iter().any(draws) || home.is_some_and(|home| self.will_be_split(home))
            }
        }
    }

    /// Whether a later entry splits the location that holds a point now, or one that it is to be joined to.
    fn will_be_split(&self, point: Point) -> bool {
        let (grid, labels) = self.revision.partition.exact(&self.base.canvas.grid);
        let mut holders: Vec<Knot> =
            grid.pixel_at(point).map(|pixel| Knot::location(labels.get(pixel))).into_iter().collect();
        for task in self.rest {
            let knot = |place: &Reference| self.look_up(task, place.get_ref(), Sort::Any).ok().map(|it| it.knot);
            let is_holder = |place: &Reference| knot(place).is_some_and(|knot| holders.contains(&knot));
            match task.work {
                HandWork::Edit(Edit::Split(place, _)) if is_holder(place) => return true,
                HandWork::Edit(Edit::Join(places)) if places.iter().any(is_holder) => holders.extend(knot(&places[0])),
                _ => {}
            }
        }
        false
    }
}
