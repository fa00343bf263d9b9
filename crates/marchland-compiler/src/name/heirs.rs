//! Which key of the ledger each location of the cut inherits.

use marchland_geo::{Pixel, parallel};
use marchland_package::fold;
use marchland_recipe::Result;
use marchland_recipe::values::{Amount, spelled};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::ledger::{Claim, Entry, Ledger, Origin, oldest_first};
use crate::measure::World;

/// A town is the same one if it has the same name and is this near, or within so many pixels.
const SAME_TOWN_KM: f64 = 40.0;
const SAME_TOWN_PIXELS: f64 = 2.0;

/// What a location is known by in the ledger.
#[derive(Debug, Clone)]
pub(crate) struct Token {
    /// On the exact raster: its city, or else its middle, which the next cut is least likely to give to another.
    pub home: Pixel,
    /// Its colour, or its town's name in plain letters.
    pub mark: String,
    /// A colour or a city is what the location is, so it takes no key that merely lies in it.
    pub is_binding: bool,
}

/// A city binds its location's key if it has `city_people`.
pub(crate) fn find_tokens(world: &World, city_people: &Amount) -> Result<ByLocation<Token>> {
    let board = &world.board;
    let (grid, labels) = board.exact();
    let notable = world.towns.notable_cities(**city_people).len();
    Ok(board.plots().map(|id, plot| {
        let middle = board.extent(id).middle;
        if let Some(colour) = plot.colour {
            return Token { home: board.seed(id), mark: spelled(colour), is_binding: true };
        }
        let has_own_name = board.given_name(id).is_some() && plot.city.is_none();
        let Some(town) = world.town(id).filter(|_| !has_own_name) else {
            let home = if plot.is_fixed() { board.seed(id) } else { middle };
            return Token { home, mark: String::new(), is_binding: false };
        };
        let is_notable = world.homes.cities[id].first().is_some_and(|city| (city.0 as usize) < notable);
        let at_town = || grid.pixel_at(town.point).filter(|&pixel| is_notable && labels.get(pixel) == id.label());
        let home = if plot.is_fixed() { board.seed(id) } else { at_town().unwrap_or(middle) };
        let mark = fold(&town.name);
        Token { home, is_binding: is_notable && !mark.is_empty(), mark }
    }))
}

/// The number of each location's row in the ledger, if it inherits one. None inherits the key of one of the `anchors`,
/// or one of another `planet`.
pub(crate) fn find_heirs(
    board: &Board,
    tokens: &ByLocation<Token>,
    ledger: &Ledger,
    anchors: &[&str],
    planet: &String,
) -> Result<ByLocation<Option<usize>>> {
    let mut heirs = vec![None; tokens.len()];
    let places = tokens.ids().filter_map(|id| Some(board.place(id)?.0.key.as_str()));
    let given: FxHashSet<&str> = places.chain(anchors.iter().copied()).collect();
    let is_open = |entry: &Entry| !given.contains(entry.key.as_str()) && entry.planet == *planet;
    let estate = Estate::of(board, tokens);
    let entries = ledger.entries();
    let claims_by = |claim: &(dyn Fn(&Entry) -> Option<(LocationId, u8)> + Sync)| {
        let claim_of = |row: usize| {
            let entry = Some(&entries[row]).filter(|entry| entry.is_location() && is_open(entry))?;
            let (id, likeness) = claim(entry).filter(|&(id, _)| board.plot(id).place.is_none())?;
            Some(Claim { row, heir: id.index(), likeness })
        };
        parallel::map(entries.len(), claim_of).into_iter().flatten().collect()
    };
    if ledger.is_from_format_1() {
        let is_old = |entry: &Entry| entry.origin == Origin::Unknown;
        oldest_first(claims_by(&|entry| estate.claim(entry).filter(|_| is_old(entry))), &mut heirs, ledger);
        if is_cut_of_format_1(board, |id| heirs[id.index()].map(|row| &entries[row])) {
            oldest_first(
                claims_by(&|entry| estate.claim_in_format_1(entry).filter(|_| is_old(entry))),
                &mut heirs,
                ledger,
            );
        }
    }
    oldest_first(claims_by(&|entry| estate.claim(entry)), &mut heirs, ledger);
    oldest_first(claims_by(&|entry| estate.claim_if_repainted(entry)), &mut heirs, ledger);
    Ok(heirs.into())
}

/// Whether most of the land that has no city grew from just the seeds that a ledger of format 1 had for it.
pub(crate) fn is_cut_of_format_1<'a>(board: &Board, row_of: impl Fn(LocationId) -> Option<&'a Entry>) -> bool {
    let free = board.plots().ids().filter(|&id| board.plot(id).is_land() && !board.plot(id).is_fixed());
    let is_as_it_was = |&id: &LocationId| {
        let home = row_of(id).filter(|entry| entry.origin == Origin::Unknown).and_then(|entry| entry.home);
        home.and_then(|home| board.exact().0.pixel_at(home.point(&board.grid)?)) == Some(board.seed(id))
    };
    2 * free.clone().filter(is_as_it_was).count() >= free.count()
}

/// The name that each location's key was born with.
pub(crate) fn old_names(heirs: &ByLocation<Option<usize>>, ledger: &Ledger) -> Result<ByLocation<Option<String>>> {
    Ok(heirs.map(|_, row| Some(ledger.entries()[(*row)?].name.clone())))
}

/// How well a row suits a location.
mod likeness {
    pub const SAME_SPOT_AND_MARK: u8 = 4;
    pub const SAME_BINDING_MARK: u8 = 3;
    pub const SAME_SPOT: u8 = 2;
    pub const SAME_NAME: u8 = 1;
    pub const HOLDS_HOME: u8 = 0;
}

/// The locations of a cut, as the rows of the ledger look for them.
struct Estate<'a> {
    board: &'a Board,
    tokens: &'a ByLocation<Token>,
    /// The locations with each binding mark.
    marked: FxHashMap<&'a str, Vec<LocationId>>,
    /// The merged regions, by name.
    regions: FxHashMap<&'a str, LocationId>,
}

impl<'a> Estate<'a> {
    fn of(board: &'a Board, tokens: &'a ByLocation<Token>) -> Self {
        let mut marked: FxHashMap<&str, Vec<LocationId>> = FxHashMap::default();
        for (id, token) in tokens.iter().filter(|(_, token)| token.is_binding) {
            marked.entry(&token.mark).or_default().push(id);
        }
        let regions =
            tokens.ids().filter(|_| !board.is_fine_grained()).filter_map(|id| Some((board.given_name(id)?, id)));
        Self { board, tokens, marked, regions: regions.collect() }
    }

    fn suits(&self, id: LocationId, entry: &Entry) -> bool {
        self.board.plot(id).is_land() != entry.is_water
    }

    /// The location that holds a row's home, and whether that is the very spot that it is known by.
    fn holder(&self, entry: &Entry) -> Option<(LocationId, bool)> {
        let board = self.board;
        let suits = |label| LocationId::of_label(label).is_some_and(|id| self.suits(id, entry));
        let pixel = entry.home?.pixel_among(board.exact(), &board.grid, suits)?;
        let id = LocationId::of_label(board.exact().1.get(pixel))?;
        Some((id, [self.tokens[id].home, board.seed(id)].contains(&pixel)))
    }

    /// The location with a row's colour, or with its town.
    fn bearer(&self, entry: &Entry) -> Option<LocationId> {
        let mut bearers = self.marked.get(entry.mark.as_str())?.iter().copied().filter(|&id| self.suits(id, entry));
        if entry.is_painted() {
            return bearers.next();
        }
        let (grid, home) = (self.board.exact().0, entry.home?.point(&self.board.grid)?);
        let km = |id: LocationId| grid.distance_km(home, grid.centre(self.tokens[id].home));
        let reach_km =
            |id: LocationId| SAME_TOWN_KM.max(SAME_TOWN_PIXELS * grid.pixel_km2(self.tokens[id].home).sqrt());
        bearers.filter(|&id| km(id) < reach_km(id)).min_by(|&a, &b| km(a).total_cmp(&km(b)))
    }

    /// The one location that a row falls to.
    fn claim(&self, entry: &Entry) -> Option<(LocationId, u8)> {
        // Format 1 has a region's middle as its edits left it, which may be in another region of the cut.
        if let Some(&id) = self.regions.get(entry.name.as_str()).filter(|_| entry.origin == Origin::Unknown) {
            return Some((id, likeness::SAME_SPOT_AND_MARK));
        }
        let by_mark = || self.bearer(entry).map(|id| (id, likeness::SAME_BINDING_MARK));
        let Some((id, is_same_spot)) = self.holder(entry).filter(|_| entry.origin != Origin::Given) else {
            return by_mark();
        };
        let token = &self.tokens[id];
        let is_same_mark = token.mark == entry.mark;
        if is_same_spot && is_same_mark {
            return Some((id, likeness::SAME_SPOT_AND_MARK));
        }
        // Format 1 does not tell a town from a name, which an edit may have taken to a neighbour.
        if is_same_spot && entry.origin == Origin::Unknown && !entry.is_painted() {
            return Some((id, likeness::SAME_SPOT));
        }
        let is_same_name = is_same_mark && !token.mark.is_empty() || self.board.given_name(id) == Some(&entry.name);
        by_mark().or(match () {
            () if is_same_spot => Some((id, likeness::SAME_SPOT)),
            () if is_same_name => Some((id, likeness::SAME_NAME)),
            () if token.is_binding => None,
            () => Some((id, likeness::HOLDS_HOME)),
        })
    }

    /// A colour that is gone leaves its key to a new one in its place. The key then gets a row with that colour.
    fn claim_if_repainted(&self, entry: &Entry) -> Option<(LocationId, u8)> {
        let is_gone = entry.is_painted() && !self.marked.contains_key(entry.mark.as_str());
        Some((is_gone.then(|| self.holder(entry))??.0, likeness::HOLDS_HOME))
    }

    /// Format 1 bound no key to a city that its location had not grown from.
    fn claim_in_format_1(&self, entry: &Entry) -> Option<(LocationId, u8)> {
        let (id, _) = self.holder(entry).filter(|_| !entry.is_painted())?;
        self.board.plot(id).city.is_none().then_some((id, likeness::HOLDS_HOME))
    }
}
