//! Prints what the Rust library says of a package: every record, and picks, paths, reach and supply.
//!
//! The programs in `runtimes/checks` print the same through each other language, and `.ci/runtimes` compares them.
//! What does not apply is `-`, and a number with decimals is given in millionths.

use std::error::Error;
use std::fmt::Display;

use marchland_map::{Board, Carriage, Costs, Depot, LocationRef, Network, Picker, Search, Step, SupplyRules};

const JOURNEYS: u32 = 12;
const PICKS: i64 = 2000;

macro_rules! say {
    ($($cell:expr),*) => { println!("{}", [$($cell.to_string()),*].join("|")) };
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("give a package's folder")?;
    let board = Board::open(&folder)?;
    about(&board);
    locations(&board);
    edges(&board);
    groups_and_factions(&board);
    picks(&board, &Picker::open(&board, &folder)?);

    let marching = Network::new(&board, marching);
    journeys(&board, &marching);
    journeys(&board, &marching.reversed());
    journeys(&board, marching.with_landmarks().adjusted(|step, _| at_war(step)));
    // Small costs, some free, so that nearly every path is decided by a tie.
    journeys(&board, &Network::new(&board, |step| Some(step.to().id() % 3)));
    supply(&board);
    Ok(())
}

fn maybe(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn decimal(number: impl Into<Option<f64>>) -> String {
    maybe(number.into().map(|number| (number * 1e6 + 0.5).floor() as i64))
}

fn point([lon, lat]: [f64; 2], [x, y]: [u32; 2]) -> String {
    format!("{} {} {x} {y}", decimal(lon), decimal(lat))
}

fn list(items: impl Iterator<Item = impl Display>) -> String {
    items.map(|item| format!("{item},")).collect()
}

fn id(location: Option<LocationRef>) -> u32 {
    location.map_or(0, LocationRef::id)
}

fn about(board: &Board) {
    let grid = board.grid();
    say!(board.name(), board.method(), board.year(), grid.width, grid.height, grid.wrap_x, maybe(grid.proj));
    say!(list(grid.bounds.into_iter().map(decimal)), decimal(grid.km_per_pixel));
    say!(list(board.levels()), list(board.extra_columns()), list(board.faction_columns()));
}

fn locations(board: &Board) {
    for it in board.locations() {
        say!(it.id(), it.serial(), it.key(), it.name(), it.kind(), maybe(it.class()), point(it.point(), it.pixel()));
        say!(it.is_passable(), it.is_outside(), it.is_coastal(), it.is_population_estimated());
        say!(maybe(it.terrain()), maybe(it.vegetation()), maybe(it.climate()), maybe(it.country()), maybe(it.owner()));
        say!(decimal(it.area_km2()), decimal(it.elevation_m().map(f64::from)), decimal(it.value()));
        say!(maybe(it.population()), maybe(it.town_population()));
        say!(maybe(it.faction().map(|it| it.index())), maybe(it.parent().map(|it| it.index())));
        if let Some(port) = it.port() {
            say!(id(port.water()), point(port.point(), port.pixel()));
        }
        say!(list(board.extra_columns().map(|column| maybe(it.extra(column)))));
        say!(list(it.steps().map(Step::index)), list(it.neighbours().map(LocationRef::id)));
        say!(id(board.by_key(it.key())), id(board.by_serial(it.serial())));
    }
}

fn edges(board: &Board) {
    for it in board.edges() {
        let [a, b] = it.ends();
        say!(a.id(), b.id(), it.kind(), id(it.via()), decimal(it.length_km()), decimal(it.distance_km()));
        say!(it.distance_m(), it.river().unwrap_or(0), it.road().unwrap_or(0), it.is_closed());
        say!(maybe(it.name()), maybe(it.waterway()));
        if let Some([a, b]) = it.shores() {
            say!(point(a.point(), a.pixel()), point(b.point(), b.pixel()));
        }
        for step in it.steps() {
            say!(step.edge().index(), step.from().id(), step.to().id(), id(step.shore()), maybe(step.waterway()));
            say!(step.is_by_land(), step.is_by_sea(|_| false), step.is_by_sea(|_| true));
        }
    }
}

fn groups_and_factions(board: &Board) {
    for it in board.groups() {
        say!(it.level(), it.key(), it.name(), it.kind(), maybe(it.parent().map(|it| it.index())));
        say!(list(it.children().map(|it| it.index())), list(it.locations().map(LocationRef::id)));
        say!(maybe(board.group(it.key()).map(|it| it.index())));
    }
    for it in board.factions() {
        let [red, green, blue] = it.colour();
        say!(it.key(), it.name(), it.short_name(), red, green, blue, it.capital().id());
        say!(list(it.holdings().map(LocationRef::id)), list(board.faction_columns().map(|name| maybe(it.extra(name)))));
        say!(maybe(board.faction(it.key()).map(|it| it.index())));
    }
}

/// All over the image and a little past each edge, and then at each location's point.
fn picks(board: &Board, picker: &Picker) {
    let [width, height] = [board.grid().width, board.grid().height].map(i64::from);
    for n in 0..PICKS {
        say!(id(picker.at_pixel([n * 7919 % (width + 40) - 20, n * 6007 % (height + 4) - 2])));
    }
    for it in board.locations() {
        let [x, y] = picker.to_image(it.point());
        let [lon, lat] = picker.to_point(it.pixel().map(f64::from));
        say!(id(picker.at_point(it.point())), decimal(x), decimal(y), decimal(lon), decimal(lat));
    }
}

/// It differs by direction, so that a step that is taken backwards shows.
fn marching(step: Step) -> Option<u32> {
    let is_open = step.is_by_land() || step.shore().is_some() || step.is_by_sea(|_| false);
    let toll = 1000 * (step.to().id() % 7);
    is_open.then(|| step.edge().discount_for_road(step.edge().distance_m(), [80, 65, 50]) + toll)
}

fn at_war(step: Step) -> Option<u32> {
    (!step.to().id().is_multiple_of(11)).then(|| 20_000 * (step.to().id() % 5))
}

/// Ids from all over the board.
fn spread(board: &Board, n: u32) -> u32 {
    n * 7919 % board.locations().len() as u32 + 1
}

fn journeys<'a>(board: &Board, costs: impl Costs<'a> + Copy) {
    let mut search = Search::new();
    for n in 0..JOURNEYS {
        let (from, to) = (spread(board, n), spread(board, n * n));
        let path = search.path(costs, from, to);
        let cost = path.map(|path| path.cost());
        say!(maybe(cost));
        for leg in path.into_iter().flat_map(|path| path.legs()) {
            say!(leg.step.index(), leg.step.to().id(), leg.cost);
        }
        let reach = search.reach(costs, [from, to], cost.map_or(u32::MAX, |cost| cost / 4));
        for (id, cost) in reach.iter() {
            say!(id, cost, maybe(reach.source(id)), reach.way_back(id).nth(1).unwrap_or(0));
        }
    }
}

struct Rules;

impl SupplyRules for Rules {
    fn is_friendly(&self, location: LocationRef) -> bool {
        !location.id().is_multiple_of(13)
    }

    fn is_port(&self, land: LocationRef) -> bool {
        land.id().is_multiple_of(2)
    }

    fn cost(&self, step: Step, carriage: Carriage) -> Option<u32> {
        let km = step.edge().distance_m() / 1000;
        Some(match carriage {
            Carriage::Land => 10 * km,
            Carriage::River => 3 * km,
            Carriage::Port => 500,
            Carriage::Sea => km,
        })
    }
}

fn supply(board: &Board) {
    let network = Network::for_supply(board, &Rules);
    say!(list(board.edges().flat_map(|edge| edge.steps()).map(|step| maybe(network.cost(step)))));
    let depots: Vec<_> = (0..JOURNEYS).map(|n| Depot { location: spread(board, n), strength: 2000 * n }).collect();
    let mut search = Search::new();
    let supply = search.supply(&network, &depots);
    for (id, level) in supply.iter() {
        say!(id, level, maybe(supply.depot(id)), supply.line(id).nth(1).unwrap_or(0));
    }
}
