//! Which land each stated faction holds: its countries, what it `holds`, its capital, and then what it reaches.

use std::collections::BTreeMap;
use std::ops::Range;

use marchland_package::{Location, Map, fold};
use marchland_recipe::{Error, Result};
use marchland_scenario::reach::{self, Seat};
use marchland_scenario::{Graph, factions, starts};

use super::{Charter, Mention, ScenarioPlan, row, weight_of};
use crate::ids::LocationId;
use crate::measure::World;
use crate::tally::commonest;

/// Grown realms are made of whole groups if there are this many to each.
const GROUPS_PER_REALM: usize = 6;

/// A faction that the recipe asks for, by an entry or as a player.
#[derive(Debug)]
pub(super) struct Claimant<'a> {
    pub name: String,
    pub charter: Option<&'a Charter<'a>>,
    pub is_player: bool,
    pub span: Range<usize>,
    pub capital: Option<LocationId>,
    pub reach_km: Option<f64>,
}

/// How firmly a location is held, from the least up.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
enum Tenure {
    /// By the sources, or by nobody.
    #[default]
    Open,
    Reached,
    Country,
    Listed,
    Capital,
    ByHand,
}

/// The land, while it is shared out. Who holds a location is its `owner`.
pub(super) struct Land<'a> {
    map: &'a mut Map,
    world: &'a World,
    plan: &'a ScenarioPlan<'a>,
    /// In the order of the locations.
    tenures: Vec<Tenure>,
}

impl<'a> Land<'a> {
    pub fn new(map: &'a mut Map, world: &'a World, plan: &'a ScenarioPlan, owned_by_hand: &[LocationId]) -> Self {
        let mut tenures = vec![Tenure::Open; map.locations.len()];
        for id in owned_by_hand {
            tenures[id.index()] = Tenure::ByHand;
        }
        Self { map, world, plan, tenures }
    }

    fn give(&mut self, index: usize, owner: &str, tenure: Tenure) {
        let location = &mut self.map.locations[index];
        if self.tenures[index] <= tenure && location.is_land() && !location.is_outside() {
            owner.clone_into(&mut location.owner);
            self.tenures[index] = tenure;
        }
    }

    /// `states` has each location's owner by the sources. A later entry wins over an earlier.
    pub fn grant(&mut self, claimants: &[Claimant], states: &[String]) -> Result<()> {
        let stated = || claimants.iter().filter_map(|it| Some((&it.name, it.charter?)));
        let mut errors = Vec::new();
        for (name, charter) in stated() {
            for country in &charter.entry.countries {
                match self.land_of(country.get_ref(), states) {
                    Ok(land) => land.into_iter().for_each(|index| self.give(index, name, Tenure::Country)),
                    Err(error) => errors.push(error.at(country.span())),
                }
            }
        }
        // A place is named more on purpose than the group around it.
        let mut listed: Vec<(&String, &Mention)> =
            stated().flat_map(|(name, it)| it.holds.iter().map(move |it| (name, it))).collect();
        listed.sort_by_key(|(_, mention)| mention.ids.len() == 1);
        for (name, mention) in listed {
            errors.extend(unfit(row(self.map, mention.ids[0]), mention).filter(|_| mention.ids.len() == 1));
            mention.ids.iter().for_each(|id| self.give(id.index(), name, Tenure::Listed));
        }
        for (name, charter) in stated() {
            errors.extend(charter.capital.as_ref().and_then(|capital| self.seat(name, capital).err()));
        }
        Error::all(errors)
    }

    /// The locations of a country, a part of the world or a state.
    fn land_of(&self, country: &str, states: &[String]) -> Result<Vec<usize>> {
        let (wanted, countries) = (fold(country), &self.world.layers.politics.countries);
        let codes = countries.iter().filter(|it| it.names().contains(&wanted));
        let codes: Vec<&str> = codes.map(|it| it.code.as_str()).filter(|code| !code.is_empty()).collect();
        let mut names: Vec<&str> = states.chunk_by(|a, b| a == b).map(|run| run[0].as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names.retain(|name| !name.is_empty());
        let meant: Vec<&str> = names.iter().copied().filter(|name| fold(name) == wanted).collect();

        let is_in =
            |&index: &usize| codes.contains(&&*self.map.locations[index].country) || meant.contains(&&*states[index]);
        let land: Vec<usize> = (0..states.len()).filter(is_in).collect();
        if land.is_empty() {
            return Err(Error::new(format!("no country or state `{country}` has playable land on the map"))
                .suggest(country, names));
        }
        Ok(land)
    }

    fn seat(&mut self, name: &str, capital: &Mention) -> Result<()> {
        let (index, reference) = (capital.ids[0].index(), capital.reference);
        let location = &self.map.locations[index];
        let refusal = |cause: String| Error::new(format!("the capital of {name} {cause}")).at(reference.span());
        if capital.ids.len() > 1 {
            return Err(refusal(format!("must be a place, and `{reference}` is a group")));
        } else if !location.is_land() {
            return Err(
                refusal(format!("is at sea, in {}", location.name)).hint("a point is LON,LAT, and must be on land")
            );
        } else if !location.is_passable() {
            let error = refusal(format!("is in {}, which is impassable", location.name));
            return Err(error.hint("an entry in [[places]] gives a town there a location of its own"));
        } else if self.tenures[index] >= Tenure::Listed && location.owner != name {
            let (holder, key) = (if location.owner.is_empty() { "nobody" } else { &location.owner }, &location.key);
            return Err(match self.tenures[index] {
                Tenure::Capital => refusal(format!("is `{key}`, which is the capital of {holder}"))
                    .hint("choose another, or part the two with an entry in [[places]]"),
                Tenure::Listed => refusal(format!("is `{key}`, which {holder} holds")),
                _ => refusal(format!("is `{key}`, which an override gives to {holder}")),
            });
        }
        self.give(index, name, Tenure::Capital);
        Ok(())
    }

    /// Gives a player with no capital the greatest town of the land that its entry lists, or else the fairest that is left.
    pub fn seat_players(&mut self, claimants: &mut [Claimant]) -> Result<()> {
        for player in claimants.iter_mut().filter(|it| it.is_player && it.capital.is_none()) {
            let is_listed = |it: &&Location| {
                it.owner == player.name && matches!(self.tenures[it.id as usize - 1], Tenure::Country | Tenure::Listed)
            };
            let seat = factions::seat(self.map.locations.iter().filter(is_listed)).filter(|it| it.is_passable());
            player.capital = seat.and_then(|it| LocationId::of_label(it.id));
        }
        let players = || claimants.iter().filter(|it| it.is_player);
        let fixed: Vec<u32> = players().filter_map(|it| Some(it.capital?.label())).collect();
        let count = players().count() - fixed.len();
        if count == 0 {
            return Ok(());
        }
        let is_free = |id: u32| self.tenures[id as usize - 1] == Tenure::Open;
        // Land that is taken elsewhere must not move them.
        let (map, seed) = (&*self.map, self.plan.starts.get_ref().seed.unwrap_or(self.plan.seed));
        let unhindered =
            starts::find(map, count, &fixed, |_| true, seed).filter(|ids| ids.iter().all(|&id| is_free(id)));
        let capitals = unhindered.or_else(|| starts::find(map, count, &fixed, is_free, seed)).ok_or_else(|| {
            Error::new(format!("the map has too little free land for {count} players")).at(self.plan.starts.span())
        })?;
        for (player, id) in claimants.iter_mut().filter(|it| it.is_player && it.capital.is_none()).zip(capitals) {
            player.capital = LocationId::of_label(id);
            self.give(id as usize - 1, &player.name, Tenure::Capital);
        }
        Ok(())
    }

    /// Lets some claimants take the open land within their reach. One with no capital reaches from its greatest town.
    pub fn reach<'c>(&mut self, claimants: impl Iterator<Item = &'c Claimant<'c>>) {
        let seat_of = |claimant: &'c Claimant| {
            let reach_km = claimant.reach_km?;
            let greatest = || factions::seat(self.map.locations.iter().filter(|it| it.owner == claimant.name));
            let capital = claimant.capital.map(LocationId::label).or_else(|| Some(greatest()?.id))?;
            Some((Seat { capital, reach_km }, claimant.name.as_str()))
        };
        let (seats, names): (Vec<Seat>, Vec<&str>) = claimants.filter_map(seat_of).unzip();
        if !seats.is_empty() {
            let holders = self.spread(&Graph::over_land(self.map), &seats, &names, false);
            self.settle(holders, &names);
        }
    }

    fn spread(&self, graph: &Graph, seats: &[Seat], names: &[&str], is_endless: bool) -> Vec<Option<usize>> {
        let barrier = |id: usize| weight_of(&self.plan.realms.barriers, id as u32, self.map, self.world);
        let barriers = marchland_geo::parallel::map(graph.id_count(), barrier);
        let may_enter = |seat: usize, id: u32| {
            let index = id as usize - 1;
            is_endless || self.tenures[index] == Tenure::Open || self.map.locations[index].owner == names[seat]
        };
        reach::spread(graph, seats, &barriers, may_enter, is_endless)
    }

    /// `holders` are by id, and are indices into `names`.
    fn settle(&mut self, mut holders: Vec<Option<usize>>, names: &[&str]) {
        reach::enclose(self.map, &mut holders);
        for (index, holder) in holders.into_iter().skip(1).enumerate() {
            if let Some(holder) = holder.filter(|_| self.tenures[index] == Tenure::Open) {
                self.give(index, names[holder], Tenure::Reached);
            }
        }
    }

    /// Takes the open land from all but the claimants.
    pub fn clear(&mut self, claimants: &[Claimant]) {
        for (location, tenure) in
            self.map.locations.iter_mut().zip(&mut self.tenures).filter(|it| *it.1 == Tenure::Open)
        {
            match claimants.iter().any(|it| it.name == location.owner) {
                true => *tenure = Tenure::Reached,
                false => location.owner.clear(),
            }
        }
    }

    /// Seats for some realms. They are chosen on the map as it was `cut`, if hand work has changed that, since each
    /// depends on all before it and the least change could move them all. Only one that is no longer open is chosen anew.
    fn sow(&self, graph: &Graph, count: usize, claimants: &[Claimant], cut: Option<&Map>) -> Vec<Seat> {
        let seed = self.plan.realms.seed.unwrap_or(self.plan.seed);
        let tenure = |id: u32| self.tenures[id as usize - 1];
        let passable = self.map.locations.iter().filter(|it| it.is_passable()).map(|it| it.id);
        let free: Vec<u32> = passable.filter(|&id| tenure(id) == Tenure::Open).collect();
        let mut taken: Vec<u32> = claimants.iter().filter_map(|it| Some(it.capital?.label())).collect();
        let Some(cut) = cut else { return reach::sow(graph, count, &free, &taken, seed) };

        let ids: BTreeMap<&str, u32> = self.map.locations.iter().map(|it| (it.key.as_str(), it.id)).collect();
        let at_point = |it: &Location| self.world.board.land_near(it.point(), 0.0).map(LocationId::label);
        let heirs: Vec<Option<u32>> =
            cut.locations.iter().map(|it| ids.get(it.key.as_str()).copied().or_else(|| at_point(it))).collect();
        let such = |is_wanted: &dyn Fn(Option<u32>) -> bool| -> Vec<u32> {
            let all = cut.locations.iter().zip(&heirs);
            all.filter(|(it, heir)| it.is_passable() && is_wanted(**heir)).map(|(it, _)| it.id).collect()
        };
        let was_free = such(&|heir| heir.is_none_or(|id| matches!(tenure(id), Tenure::Open | Tenure::ByHand)));
        let was_taken = such(&|heir| heir.is_some_and(|id| taken.contains(&id)));

        let mut seats = Vec::new();
        for seat in reach::sow(&Graph::over_land_and_sea(cut), count, &was_free, &was_taken, seed) {
            let heir = heirs[seat.capital as usize - 1];
            if let Some(capital) = heir.filter(|id| free.binary_search(id).is_ok() && !taken.contains(id)) {
                taken.push(capital);
                seats.push(Seat { capital, ..seat });
            }
        }
        if seats.len() < count {
            let lacking = count - seats.len();
            seats.extend(reach::sow(graph, count, &free, &taken, seed).into_iter().take(lacking));
        }
        seats
    }

    /// Grows realms over the open land, and returns the name and the capital of each.
    pub fn grow(&mut self, count: usize, claimants: &[Claimant], cut: Option<&Map>) -> Vec<(String, LocationId)> {
        let graph = Graph::over_land_and_sea(self.map);
        let seats = self.sow(&graph, count, claimants, cut);

        let mut names: Vec<String> = Vec::new();
        for seat in &seats {
            let town = &graph.location(seat.capital).name;
            let is_free = |name: &String| {
                let owners = self.map.locations.iter().map(|it| &it.owner);
                !names.iter().chain(claimants.iter().map(|it| &it.name)).chain(owners).any(|other| other == name)
            };
            let numbered = (2..).map(|number| format!("{town} {number}"));
            names.extend([town.clone()].into_iter().chain(numbered).find(is_free));
        }
        let borrowed: Vec<&str> = names.iter().map(String::as_str).collect();
        let mut holders = self.spread(&graph, &seats, &borrowed, true);
        keep_groups_whole(&mut holders, &seats, self.map);
        self.settle(holders, &borrowed);
        names.into_iter().zip(seats.iter().filter_map(|seat| LocationId::of_label(seat.capital))).collect()
    }
}

/// Gives each of the lowest groups to whoever has its capital there, or else most of it.
fn keep_groups_whole(holders: &mut [Option<usize>], seats: &[Seat], map: &Map) {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for location in map.locations.iter().filter(|it| it.is_land() && !it.parent.is_empty()) {
        groups.entry(&location.parent).or_default().push(location.id as usize);
    }
    if groups.len() < GROUPS_PER_REALM * seats.len() || map.manifest.levels.len() < 2 {
        return;
    }
    for ids in groups.into_values() {
        let mut seated = (0..seats.len()).filter(|&seat| ids.contains(&(seats[seat].capital as usize)));
        let holder = seated.next().or_else(|| commonest(ids.iter().filter_map(|&id| Some((holders[id]?, 1.0)))));
        if seated.next().is_none() {
            ids.into_iter().for_each(|id| holders[id] = holder);
        }
    }
}

/// Why the one location that is mentioned cannot be held, if it cannot.
fn unfit(location: &Location, mention: &Mention) -> Option<Error> {
    let cause = match location {
        _ if !location.is_land() => "is water",
        _ if location.is_outside() => "is outside the playable area",
        _ => return None,
    };
    let reference = mention.reference;
    Some(Error::new(format!("`{reference}` {cause}, and cannot be held")).at(reference.span()))
}
