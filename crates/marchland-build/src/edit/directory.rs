//! Finding the places that edits name, on a board that has no names yet.

use marchland_geo::Point;
use marchland_map::{Map, parse_point};

use super::entry::Reference;
use crate::cut::Board;
use crate::error::{Error, Result};
use crate::ledger::Ledger;

/// Names a board as a build would, and gives the map with the point of each location's seed.
type Namer<'a> = &'a dyn Fn(&Board) -> (Map, Vec<Point>);

/// Turns a place into a point, and that into whichever location holds it now. Naming a board takes time, so it is done
/// only when neither the ledger nor the last naming knows the place.
pub(crate) struct Directory<'a> {
    grid: &'a marchland_geo::Grid,
    ledger: &'a Ledger,
    namer: Namer<'a>,
    named: Option<(Map, Vec<Point>)>,
}

impl<'a> Directory<'a> {
    pub fn new(grid: &'a marchland_geo::Grid, ledger: &'a Ledger, namer: Namer<'a>) -> Self {
        Self { grid, ledger, namer, named: None }
    }

    pub(super) fn id(&mut self, place: &Reference, board: &Board) -> Result<u32> {
        let text = place.get_ref();
        let in_ledger = || self.ledger.find(text).and_then(|entry| entry.points.first().copied());
        let look_up = |(map, seeds): &(Map, Vec<Point>)| map.find(text).map(|location| seeds[location.id as usize - 1]);
        let known =
            parse_point(text).or_else(in_ledger).or_else(|| self.named.as_ref().and_then(|named| look_up(named).ok()));
        let point = known.map_or_else(|| look_up(self.named.insert((self.namer)(board))), Ok);
        self.id_at(point.map_err(|error| Error::from(error).at(place.span()))?, board).ok_or_else(|| {
            Error::new(format!("there is no location at {text}")).at(place.span()).hint("the order is LON,LAT")
        })
    }

    fn id_at(&self, point: Point, board: &Board) -> Option<u32> {
        let (grid, ids) = board.exact(self.grid);
        grid.pixel_at(point).map(|pixel| ids.get(pixel)).filter(|&id| id != 0)
    }

    /// Makes a location keep the name and key that it has now, whatever it takes in.
    pub(super) fn pin(&mut self, id: u32, board: &mut Board) -> Result<()> {
        if board.plot(id).is_fixed() || board.plot(id).pin.is_some() {
            return Ok(());
        }
        let grid = board.exact(self.grid).0;
        if let Some((key, entry)) = board.plot(id).seed.and_then(|seed| self.ledger.seeded_at(seed, grid)) {
            board.plots[id as usize].pin = Some(board.pins.len() as u32);
            board.pins.push((entry.name.clone(), key.clone()));
            return Ok(());
        }
        let own = |directory: &Self, board: &Board| {
            let (map, seeds) = directory.named.as_ref()?;
            let index = seeds.iter().position(|&seed| directory.id_at(seed, board) == Some(id))?;
            Some((map.locations[index].name.clone(), map.locations[index].key.clone(), seeds[index]))
        };
        if own(self, board).is_none() {
            self.named = Some((self.namer)(board));
        }
        let (name, key, seed) =
            own(self, board).ok_or_else(|| Error::new("this location is too small to be found again"))?;
        board.plots[id as usize].seed = board.exact(self.grid).0.pixel_at(seed);
        board.plots[id as usize].pin = Some(board.pins.len() as u32);
        board.pins.push((name, key));
        Ok(())
    }
}
