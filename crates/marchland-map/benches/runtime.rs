//! Times the library on a package, and petgraph's A* on the same graph and routes.
//!
//! `cargo bench -p marchland-map --bench runtime -- /path/to/package`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use marchland_geo::{Position, chord_km};
use marchland_map::{Board, Depot, Network, Picker, Search, Step};
use petgraph::algo::astar;
use petgraph::graph::{DiGraph, NodeIndex};

const ROUTES: usize = 1000;
/// A route is long if its ends are this share of the widest distance on the map apart, or more.
const LONG: f64 = 0.25;

type Rule = fn(Step) -> Option<u32>;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        println!("give the absolute path of a package: cargo bench -p marchland-map --bench runtime -- PACKAGE");
        return Ok(());
    };
    let (board, first_ms) = timed(|| Board::open(&folder));
    let board = board?;
    println!("{}: {} locations, {} edges", board.name(), board.locations().len(), board.edges().len());
    println!("open the tables: {first_ms:.2} ms the first time, then {:.2} ms", median_ms(|| Board::open(&folder)));

    let grid = board.grid().to_grid()?;
    let positions: Vec<_> = board.locations().map(|location| grid.position(location.point())).collect();
    let rules: [(&str, Rule); 3] = [
        ("by land, at its distance", |step| step.is_by_land().then(|| step.edge().distance_m())),
        ("by land, slowed by heights and rivers", marching),
        ("by sea", |step| step.is_by_sea(|_| true).then(|| step.edge().distance_m())),
    ];
    for (title, rule) in rules {
        println!("\n{title}");
        compare(&board, &positions, rule)?;
    }

    let (network, mut search) = (Network::new(&board, |step| Some(step.edge().distance_m())), Search::new());
    let depots: Vec<_> =
        board.locations().step_by(100).map(|at| Depot { location: at.id(), strength: 1_000_000 }).collect();
    println!("\ndistances to every location: {:.2} ms", median_ms(|| search.distances(&network, [1]).iter().len()));
    println!(
        "supply from {} depots: {:.2} ms",
        depots.len(),
        median_ms(|| search.supply(&network, &depots).iter().len())
    );
    let (picker, picker_ms) = timed(|| Picker::open(&board, &folder));
    picker?;
    println!("open the image: {picker_ms:.0} ms");
    Ok(())
}

fn marching(step: Step) -> Option<u32> {
    let climb = step.to().elevation_m().unwrap_or(0).clamp(0, 2000).unsigned_abs();
    let ford = 20_000 * u32::from(step.edge().river().unwrap_or(0));
    step.is_by_land().then(|| step.edge().distance_m() / 1000 * (1000 + climb) + ford + 1000)
}

fn compare(board: &Board, positions: &[Position], rule: Rule) -> Result<(), &'static str> {
    let km = |a: u32, b: u32| chord_km(positions[a as usize - 1], positions[b as usize - 1]);
    let (plain, network_ms) = timed(|| Network::new(board, rule));
    let (guided, landmarks_ms) = timed(|| plain.clone().with_landmarks());
    let routes = long_routes(&plain, km);
    if routes.len() < ROUTES {
        println!("  this map has too few such routes");
        return Ok(());
    }
    let mut search = Search::new();
    let mut run = |network: &Network| -> Vec<_> {
        routes.iter().map(|&[from, to]| search.path(network, from, to).map(|path| path.cost())).collect()
    };
    let ((plain_costs, plain_ms), (guided_costs, guided_ms)) = (timed(|| run(&plain)), timed(|| run(&guided)));
    let (peer_costs, peer_ms) = run_petgraph(board, rule, &routes, km);

    let all_ms = network_ms + landmarks_ms + guided_ms;
    println!("  make the network {network_ms:.1} ms, and its landmarks {landmarks_ms:.1} ms");
    println!("  {ROUTES} long routes, petgraph's A*  {peer_ms:7.0} ms");
    println!("  with no landmarks                {plain_ms:7.0} ms  {:.2} of petgraph's", plain_ms / peer_ms);
    println!("  with landmarks                   {guided_ms:7.0} ms  {:.2}", guided_ms / peer_ms);
    println!("  and the time to make both        {all_ms:7.0} ms  {:.2}", all_ms / peer_ms);
    (plain_costs == peer_costs && guided_costs == peer_costs)
        .then(|| println!("  all costs are equal"))
        .ok_or("the costs differ")
}

/// Pairs of locations that are far apart and joined, the same on every run.
fn long_routes(network: &Network, km: impl Fn(u32, u32) -> f64) -> Vec<[u32; 2]> {
    let count = network.board().locations().len() as u32;
    let widest = (1..=count).map(|id| km(1, id)).fold(0.0, f64::max);
    let mut state = 1_u64;
    let mut draw = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as u32 % count + 1
    };
    let mut search = Search::new();
    let pairs = (0..1000 * ROUTES).map(|_| [draw(), draw()]).filter(|&[from, to]| km(from, to) >= LONG * widest);
    pairs.filter(|&[from, to]| search.path(network, from, to).is_some()).take(ROUTES).collect()
}

/// Only the searches are timed. They are guided by the straight distance, at the least cost a kilometre of any step.
fn run_petgraph(
    board: &Board,
    rule: Rule,
    routes: &[[u32; 2]],
    km: impl Fn(u32, u32) -> f64,
) -> (Vec<Option<u32>>, f64) {
    let steps = board.locations().flat_map(|location| location.steps());
    let open: Vec<_> = steps.filter_map(|step| Some((step.from().id(), step.to().id(), rule(step)?))).collect();
    let rate = open.iter().map(|&(from, to, cost)| f64::from(cost) / km(from, to)).fold(f64::MAX, f64::min);
    println!("  petgraph's estimate is {rate:.0} a kilometre");
    let graph = DiGraph::<(), u32>::from_edges(&open);
    let search = |&[from, to]: &[u32; 2]| {
        let estimate = |node: NodeIndex| (km(node.index() as u32, to) * rate) as u32;
        astar(&graph, from.into(), |node| node == to.into(), |edge| *edge.weight(), estimate).map(|found| found.0)
    };
    timed(|| routes.iter().map(search).collect())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1e3)
}

fn median_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times: Vec<_> = (0..21).map(|_| timed(&mut work).1).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
