//! Which key of the ledger each location inherits.

use marchland_geo::{Grid, Point, parallel};
use marchland_recipe::tables::Place;
use marchland_recipe::values::spelled;
use marchland_recipe::{Error, Result, Spanned};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Identity;
use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::ledger::matching::{Claim, best_matching};
use crate::ledger::{Entry, Ledger};
use crate::sources::Towns;
use crate::tally::tally;

/// A city is the same one if it has the same name and is this near.
const SAME_CITY_KM: f64 = 40.0;
/// A place of the recipe may be moved this far and keep its key.
const SAME_PLACE_KM: f64 = 300.0;
/// The votes of the same city or the same colour, which outweigh even a shared seed.
const SAME_MARK: u32 = 2 * Claim::CERTAIN;

/// Refuses a place of the recipe that would carry a key off from where the game knows it.
pub(crate) fn refuse_moved_keys(places: &[Spanned<Place>], ledger: &Ledger, grid: &Grid) -> Result<()> {
    for entry in places {
        let place = entry.get_ref();
        let is_elsewhere =
            |old: &Entry| old.points.iter().all(|&it| grid.distance_km(it, place.point()) > SAME_PLACE_KM);
        if ledger.entries().get(&*place.key).is_some_and(is_elsewhere) {
            let error = Error::new(format!("the ledger has given the key `{}` to another place", place.key));
            return Err(error
                .at(entry.span())
                .hint("choose another key; or to move this one, delete its row from the ledger"));
        }
    }
    Ok(())
}

/// Each location's key from the recipe, or else from the ledger. The serial is 0 if the ledger has none for it.
pub(crate) fn find_heirs(board: &Board, towns: &Towns, ledger: &Ledger) -> Result<ByLocation<Option<Identity>>> {
    let given: FxHashSet<&str> = board.plots().ids().filter_map(|id| Some(board.place(id)?.0.key.as_str())).collect();
    let is_open = |(key, entry): &(&String, &Entry)| entry.level.is_empty() && !given.contains(key.as_str());
    let old: Vec<(&String, &Entry)> = ledger.entries().iter().filter(is_open).collect();
    let claims = if old.is_empty() {
        Vec::new()
    } else {
        let marks = Marks::of(board, towns);
        // Serials were given out along the map, so the same rows of the image are read again and again.
        parallel::each_in_order_of(&old, |(_, entry)| entry.serial, |(_, entry)| claims_of(entry, board, &marks))
    };
    let claimants = ByLocation::from(best_matching(&claims, board.plots().len()));
    Ok(claimants.map(|id, claimant| match board.place(id) {
        Some((place, _)) => {
            let serial = ledger.entries().get(&place.key).map_or(0, |entry| entry.serial);
            Some(Identity { key: place.key.clone(), serial })
        }
        None => claimant.map(|index| Identity { key: old[index].0.clone(), serial: old[index].1.serial }),
    }))
}

/// The name that each location's key had.
pub(crate) fn old_names(heirs: &ByLocation<Option<Identity>>, ledger: &Ledger) -> Result<ByLocation<Option<String>>> {
    Ok(heirs.map(|_, heir| Some(ledger.entries().get(&heir.as_ref()?.key)?.name.clone())))
}

/// What locations are known by, besides where they lie.
struct Marks<'a> {
    cities: FxHashMap<&'a str, Vec<(LocationId, Point)>>,
    colours: FxHashMap<String, LocationId>,
}

impl<'a> Marks<'a> {
    fn of(board: &Board, towns: &'a Towns) -> Self {
        let mut marks = Self { cities: FxHashMap::default(), colours: FxHashMap::default() };
        for (id, plot) in board.plots().iter() {
            if let Some(city) = plot.city.map(|city| &towns[city]) {
                marks.cities.entry(&city.name).or_default().push((id, city.point));
            }
            marks.colours.extend(plot.colour.map(|colour| (spelled(colour), id)));
        }
        marks
    }
}

/// Each of an entry's points is a vote for the location that now holds it.
fn claims_of(entry: &Entry, board: &Board, marks: &Marks) -> Vec<Claim> {
    let (grid, labels) = board.exact();
    let mut votes: Vec<(LocationId, u32)> = Vec::new();
    votes.extend(marks.colours.get(&entry.city).map(|&id| (id, SAME_MARK)));
    for (rank, &point) in entry.points.iter().enumerate() {
        let Some(pixel) = grid.pixel_at(point) else { continue };
        let Some(id) = LocationId::of_label(labels.get(pixel)) else { continue };
        let is_seed = rank == 0 && board.seed(id) == pixel;
        tally(&mut votes, id, if is_seed { Claim::CERTAIN } else { 1 });
        // No other key can have a better claim to this location, so the other points need not vote.
        if is_seed && !board.plot(id).is_fixed() {
            break;
        }
    }
    for &(id, point) in marks.cities.get(entry.city.as_str()).into_iter().flatten() {
        if grid.distance_km(point, entry.points[0]) < SAME_CITY_KM {
            tally(&mut votes, id, SAME_MARK);
        }
    }
    let may_inherit = |id: LocationId| board.plot(id).place.is_none() && board.plot(id).is_land() != entry.is_water;
    // A retired key comes back only if its place does.
    let is_enough = |votes: u32| !entry.is_retired || votes as usize > entry.points.len() * 2 / 3;
    let heeded = votes.into_iter().filter(|&(id, votes)| may_inherit(id) && is_enough(votes));
    heeded.map(|(id, votes)| Claim { heir: id.index(), votes, is_retired: entry.is_retired }).collect()
}
