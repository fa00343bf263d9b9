//! Making the edits that reshape the board, in order. Each is remembered by the edits before it.

use marchland_recipe::Result;
use marchland_recipe::tables::Edit;

use super::directory::Directory;
use super::{Boards, Run, plans};
use crate::cut::{Board, Pin};
use crate::edit::{self, Revision, Step};
use crate::memo::{ByValue, Evolving, Lazy, Output};

/// The board while edits are made on it.
pub(super) struct Workpiece {
    cut: Output<Board>,
    pub revision: Evolving<Revision>,
    /// Those that joins have added. They change no shape, so they are no part of what later edits are remembered by.
    pub pins: Vec<Pin>,
}

impl Run<'_> {
    pub(super) fn edit(&self, cut: Output<Board>) -> Result<Boards> {
        let mut edits = self.settings.edits.iter().filter(|entry| entry.get_ref().reshapes()).peekable();
        if edits.peek().is_none() {
            return Ok(Boards { cut, edited: None });
        }
        let mut work = Workpiece { revision: Evolving::starting_from(&cut, Revision::of), cut, pins: Vec::new() };
        let mut directory = Directory::new(self);
        for entry in edits {
            self.make(entry.get_ref(), &mut work, &mut directory).map_err(|error| error.at(entry.span()))?;
        }
        self.finish(&work)
    }

    fn make(&self, edit: &Edit, work: &mut Workpiece, directory: &mut Directory) -> Result<()> {
        let step = match edit {
            Edit::Join(places) => {
                let labels: Vec<u32> = places.iter().map(|it| directory.label(it, work)).collect::<Result<_>>()?;
                edit::check_join(places, &labels, &work.revision.partition)?;
                let pinning = directory.pin(labels[0], work)?;
                Step::Join(labels, pinning)
            }
            Edit::Split(place) => Step::Split(directory.label(place, work)?),
            Edit::Give(place, shape) => Step::Give(directory.label(place, work)?, place.get_ref(), shape),
            Edit::Paint(class, shape) => Step::Paint(*class, shape),
            Edit::Make(element, shape) => Step::Make(*element, shape),
            Edit::Link(..) | Edit::Unlink(_) | Edit::Move(..) | Edit::Rename(..) => return Ok(()),
        };
        let min_pixels = ByValue(plans::min_pixels(self.settings));
        let inputs = (&work.revision, &step, &self.ground.canvas, Lazy(self.costs), min_pixels);
        let patch = self.memo.stage("edits", inputs, edit::reshape).stored().run()?;
        work.revision.advance(&patch, Revision::apply);
        Ok(())
    }

    /// The boards as the edits so far have left them.
    pub(super) fn finish(&self, work: &Workpiece) -> Result<Boards> {
        let edited = self.memo.stage("board", (&work.revision, &work.cut, &work.pins[..]), Revision::finish).run()?;
        Ok(Boards { cut: work.cut.clone(), edited: Some(edited) })
    }
}
