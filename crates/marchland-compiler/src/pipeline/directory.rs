//! Finding the places that edits name, on a board that has no names yet.

use std::cell::OnceCell;

use marchland_geo::{Grid, Pixel, Point};
use marchland_package::{Map, parse_point};
use marchland_recipe::tables::Reference;
use marchland_recipe::{Error, Result};
use rustc_hash::FxHashMap;

use super::Run;
use super::editing::Workpiece;
use crate::cut::Pin;
use crate::edit::Pinning;
use crate::record::no_location_at;

/// Turns a place into a point, and that into whichever location holds it now. Naming a board takes time, so it is done
/// only when neither the ledger nor the last naming knows the place.
pub(super) struct Directory<'a> {
    run: &'a Run<'a>,
    naming: Option<Naming>,
    /// The ledger's live locations, each as its key and name, by the pixel of its seed.
    seeded: OnceCell<FxHashMap<Pixel, (&'a String, &'a String)>>,
}

/// The board as a build would name it after some of its edits.
struct Naming {
    map: Map,
    /// In the order of the locations.
    seeds: Vec<Point>,
}

impl Naming {
    fn find(&self, place: &Reference) -> Result<Point> {
        let location = self.map.find(place.get_ref()).map_err(|error| Error::from(error).at(place.span()))?;
        Ok(self.seeds[location.id as usize - 1])
    }
}

impl<'a> Directory<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, naming: None, seeded: OnceCell::new() }
    }

    /// The label of the location that a place now lies in.
    pub fn label(&mut self, place: &Reference, work: &Workpiece) -> Result<u32> {
        let in_ledger = || self.run.ledger.find(place.get_ref())?.points.first().copied();
        let in_last_naming = || self.naming.as_ref()?.find(place).ok();
        let point = match parse_point(place.get_ref()).or_else(in_ledger).or_else(in_last_naming) {
            Some(point) => point,
            None => self.name_again(work)?.find(place)?,
        };
        self.label_at(point, work).ok_or_else(|| no_location_at(place))
    }

    /// Has a location keep the name and key that it has now, whatever it takes in. None if it would anyway.
    pub fn pin(&mut self, label: u32, work: &mut Workpiece) -> Result<Option<Pinning>> {
        let partition = &work.revision.partition;
        let (plot, grid) = (partition.plot(label), partition.exact(&self.run.ground.canvas.grid).0);
        if plot.is_fixed() || plot.pin.is_some() {
            return Ok(None);
        }
        let (pin, seed) = match plot.seed.and_then(|seed| self.in_ledger(seed, grid)) {
            Some(pin) => (pin, plot.seed),
            None => {
                if self.in_last_naming(label, work).is_none() {
                    self.name_again(work)?;
                }
                let lost = || Error::new("this location is too small to be found again");
                let (pin, seed) = self.in_last_naming(label, work).ok_or_else(lost)?;
                (pin, grid.pixel_at(seed))
            }
        };
        let number = partition.register.pins.len() + work.pins.len();
        work.pins.push(pin);
        Ok(Some(Pinning { pin: number as u32, seed }))
    }

    fn label_at(&self, point: Point, work: &Workpiece) -> Option<u32> {
        let (grid, labels) = work.revision.partition.exact(&self.run.ground.canvas.grid);
        grid.pixel_at(point).map(|pixel| labels.get(pixel)).filter(|&label| label != 0)
    }

    fn in_ledger(&self, seed: Pixel, grid: &Grid) -> Option<Pin> {
        let index = || {
            let live =
                self.run.ledger.entries().iter().filter(|(_, entry)| !entry.is_retired && !entry.name.is_empty());
            // Of two with one seed, the first in the order of keys is meant.
            live.rev().filter_map(|(key, it)| Some((grid.pixel_at(*it.points.first()?)?, (key, &it.name)))).collect()
        };
        let &(key, name) = self.seeded.get_or_init(index).get(&seed)?;
        Some(Pin { name: name.clone(), key: key.clone() })
    }

    fn in_last_naming(&self, label: u32, work: &Workpiece) -> Option<(Pin, Point)> {
        let Naming { map, seeds } = self.naming.as_ref()?;
        let (location, &seed) =
            map.locations.iter().zip(seeds).find(|(_, it)| self.label_at(**it, work) == Some(label))?;
        Some((Pin { name: location.name.clone(), key: location.key.clone() }, seed))
    }

    fn name_again(&mut self, work: &Workpiece) -> Result<&Naming> {
        let boards = self.run.finish(work)?;
        let named = self.run.name(&boards, &self.run.measure(&boards)?)?;
        let board = boards.last();
        let seeds = board.plots().ids().map(|id| board.exact().0.centre(board.seed(id))).collect();
        Ok(self.naming.insert(Naming { map: self.run.start_map(&named), seeds }))
    }
}
