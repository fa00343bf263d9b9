//! The edits that change the board: from an entry to a step, and from its patch to the roster.

use marchland_geo::{Pixel, Point};
use marchland_package::fold;
use marchland_recipe::tables::{Edit, Reference, Shape};
use marchland_recipe::{Error, Result};

use super::Bench;
use super::roster::Birth;
use super::script::Task;
use crate::edit::{self, Heart, Parting, Patch, Revision, Step};
use crate::group::Knot;
use crate::ledger::Origin;
use crate::memo::{Lazy, Output};

/// A town on a shore may lie this many pixels outside its location.
const SHORE_PIXELS: u32 = 3;
/// A place of a join that is farther than this from the others must be given by its key or its point.
const FAR_KM: f64 = 1500.0;

/// Puts a join's places in its error, since the excerpt shows only one line of the entry.
fn naming_the_members(mut error: Error, edit: &Edit) -> Error {
    if let Edit::Join(places) = edit {
        let names: Vec<String> = places.iter().map(|place| format!("`{place}`")).collect();
        error.message = error.message.replace("these places", &names.join(", "));
    }
    error
}

impl<'a> Bench<'a> {
    pub(super) fn reshape(&mut self, task: &Task, edit: &Edit) -> Result<()> {
        let Some(step) = self.step(task, edit) else { return Ok(()) };
        let patch = match self.work_out_as_recorded(&step) {
            Ok(patch) => self.advance(patch),
            Err(error) => {
                self.verdicts.miss(task, naming_the_members(error, edit));
                return Ok(());
            }
        };
        if let Step::Join(labels) = &step {
            self.grow(labels[0]);
        } else if let Step::Give(taker, ..) = step {
            self.grow(taker);
        }
        let birth = if matches!(step, Step::Split(..)) { Birth::Split } else { Birth::Other };
        let newcomers = self.enrol(&patch, birth);
        self.introduce(&newcomers, &patch)?;
        self.keep_groups_of(task, patch.changes.iter().map(|change| change.label));
        if let Some(change) = patch.changes.first() {
            let beside = self.root_key(Knot::location(change.label));
            self.verdicts.file(task, beside);
        }
        Ok(())
    }

    /// Notes that a location has been given ground.
    fn grow(&mut self, label: u32) {
        let holder = &mut self.roster[label];
        let is_land = self.revision.partition.plot(label).is_land();
        holder.has_grown = is_land && self.base.board.plot(holder.root).is_land();
    }

    /// The patch that a step makes on the board as it stands. The memo may have it already.
    fn work_out(&self, step: &Step) -> Result<Output<Patch>> {
        let base = self.base;
        let inputs = (&self.revision, step, base.towns, base.canvas, Lazy(base.costs), &base.plan.places);
        base.memo.stage("edits", inputs, edit::reshape).stored().run()
    }

    /// Turns a split round if the ledger has its keys on the other sides. A step knows nothing of the ledger otherwise, so
    /// that it is still remembered when its own part has been recorded.
    fn work_out_as_recorded(&self, step: &Step) -> Result<Output<Patch>> {
        let patch = self.work_out(step)?;
        let Step::Split(label, _, parting) = step else { return Ok(patch) };
        match self.recorded_heart(*label) {
            Some(heart) if !heart.is_kept_by(&patch) => self.work_out(&Step::Split(*label, heart, parting.clone())),
            _ => Ok(patch),
        }
    }

    pub(super) fn apply(&mut self, step: &Step) -> Result<Output<Patch>> {
        let patch = self.work_out(step)?;
        Ok(self.advance(patch))
    }

    fn advance(&mut self, patch: Output<Patch>) -> Output<Patch> {
        if !patch.is_idle() {
            self.revision.advance(&patch, Revision::apply);
        }
        patch
    }

    /// None if there is nothing to do, or nothing that can be done.
    fn step(&mut self, task: &Task, edit: &Edit) -> Option<Step> {
        let drawn = |shape: &Shape| shape.through(task.points(shape.points()));
        match edit {
            Edit::Join(places) => self.joined(task, places).map(Step::Join),
            Edit::Split(place, line) => {
                let label = self.find_ground(task, place)?.knot.index;
                let parting = match line.is_empty() {
                    true => Parting::Natural { must_be_fair: !self.is_old_split(task, label) },
                    false => Parting::Line(task.points(line)),
                };
                Some(Step::Split(label, self.heart(label), parting))
            }
            Edit::Give(place, shape) => {
                Some(Step::Give(self.find_ground(task, place)?.knot.index, place.get_ref().clone(), drawn(shape)))
            }
            Edit::Paint(class, shape) => Some(Step::Paint(*class, drawn(shape))),
            Edit::Make(element, shape) => Some(Step::Make(*element, drawn(shape))),
            _ => None,
        }
    }

    /// The labels of a join, each once. Those that are gone are left out, unless it is the first.
    fn joined(&mut self, task: &Task, places: &[Reference]) -> Option<Vec<u32>> {
        let found: Vec<_> = places.iter().map(|place| Some(self.find_ground(task, place)?.knot.index)).collect();
        let mut labels = vec![found[0]?];
        for (place, label) in places.iter().zip(&found).filter_map(|(place, &label)| Some((place, label?))) {
            let [own, first] = [label, labels[0]].map(|label| self.revision.partition.plot(label).is_land());
            if own != first {
                let error = Error::new(format!("`{place}` cannot be joined, since land and water do not mix"));
                self.verdicts.miss(task, error.at(place.span()));
            } else if let Some(error) = self.far_namesake(place, label, &found).filter(|_| !task.is_excused) {
                self.verdicts.refuse(task, error.at(place.span()));
                return None;
            } else if !labels.contains(&label) {
                labels.push(label);
            }
        }
        (labels.len() > 1).then_some(labels)
    }

    /// An island may be joined to land at any distance. But one that is far from the rest and is given by its name is
    /// more likely to be another place of that name than the one that is meant.
    fn far_namesake(&self, place: &Reference, label: u32, members: &[Option<u32>]) -> Option<Error> {
        let (own, partition) = (&self.roster[label], &self.revision.partition);
        if fold(place.get_ref()) == own.key || fold(place.get_ref()) != fold(&own.name) {
            return None;
        }
        let grid = partition.exact(&self.base.canvas.grid).0;
        let gap_km = |other: u32| {
            let touches = self.revision.neighbours(label).iter().any(|&(neighbour, _)| neighbour == other);
            let other = &self.roster[other];
            let km = grid.distance_km(grid.centre(own.home), grid.centre(other.home));
            if touches { 0.0 } else { km - own.km2.sqrt() - other.km2.sqrt() }
        };
        let km =
            members.iter().flatten().filter(|&&other| other != label).map(|&other| gap_km(other)).reduce(f64::min)?;
        (km > FAR_KM).then(|| {
            Error::new(format!("`{place}` is the name of `{}`, which is about {km:.0} km from the rest", own.key))
                .hint("write that key if it is meant, or else the other place's key or point")
        })
    }

    /// A key stays with its city or place, or with the town that it is known by, or else with its middle.
    fn heart(&self, label: u32) -> Heart {
        let (holder, (grid, labels)) = (&self.roster[label], self.revision.partition.exact(&self.base.canvas.grid));
        let middle = || self.inside(label, grid.centre(holder.home));
        let any = || labels.iter().find(|&(.., other)| other == label).map(|(y, xs, _)| [xs.start, y]);
        Heart::At(self.seat(label, &holder.mark).or_else(middle).or_else(any).unwrap_or(holder.home))
    }

    /// Without a seat, a key leaves the side that an earlier split's part has had, or else stays with its home.
    fn recorded_heart(&self, label: u32) -> Option<Heart> {
        let holder = &self.roster[label];
        let entry = self.base.ledger.rows_of(&holder.key).next();
        let part = || self.vacancies_in(label).find(|(entry, _)| entry.origin == Origin::Edit);
        let home = || self.inside(label, entry?.home?.point(&self.base.canvas.grid)?);
        let seat = self.seat(label, entry.map_or(&*holder.mark, |entry| &entry.mark)).map(Heart::At);
        seat.or_else(|| part().map(|(_, pixel)| Heart::Opposite(pixel))).or_else(|| home().map(Heart::At))
    }

    /// The pixel of a location's city or place, or of its town if that has the `mark`.
    fn seat(&self, label: u32, mark: &str) -> Option<Pixel> {
        let partition = &self.revision.partition;
        let (plot, grid) = (partition.plot(label), partition.exact(&self.base.canvas.grid).0);
        let seed = plot.seed.filter(|_| plot.is_fixed()).map(|seed| grid.centre(seed));
        let town = self.roster[label].town.as_ref().filter(|town| fold(&town.name) == mark).map(|town| town.point);
        [seed, town].into_iter().flatten().find_map(|point| self.inside(label, point))
    }

    fn inside(&self, label: u32, point: Point) -> Option<Pixel> {
        let (grid, labels) = self.revision.partition.exact(&self.base.canvas.grid);
        labels.nearest(grid, grid.pixel_at(point)?, SHORE_PIXELS, |other| other == label)
    }
}
