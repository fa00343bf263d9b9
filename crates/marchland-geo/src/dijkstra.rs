//! Dijkstra's algorithm on any graph. The caller walks the edges, and this keeps the order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A search that settles nodes from the cheapest up.
///
/// A cost is a whole number, or a struct of them whose later fields break ties. Ties that remain go to the lesser node,
/// and then to the way from the lesser node, so the order of the offers does not matter.
///
/// ```
/// use marchland_geo::Dijkstra;
///
/// let roads = [vec![(1, 5), (2, 1)], vec![], vec![(1, 2)]];
/// let mut search = Dijkstra::new();
/// search.start(0, 0);
/// while let Some(visit) = search.settle() {
///     for &(next, km) in &roads[visit.node] {
///         search.offer(next, visit.cost + km, visit.node);
///     }
/// }
/// assert_eq!(search.way_back(1).collect::<Vec<_>>(), [1, 2, 0]);
/// ```
#[derive(Debug, Clone)]
pub struct Dijkstra<Node, Cost> {
    queue: BinaryHeap<Reverse<Visit<Node, Cost>>>,
    /// Each settled node, and the one that it was reached from.
    settled: FxHashMap<Node, Option<Node>>,
}

/// A way to a node. The fields are in the order in which they decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Visit<Node, Cost> {
    /// Of the whole way.
    pub cost: Cost,
    /// Where it ends.
    pub node: Node,
    /// The node before that; none at a start.
    pub from: Option<Node>,
}

impl<Node: Copy + Ord + Hash, Cost: Ord> Dijkstra<Node, Cost> {
    /// A search with no start yet.
    pub fn new() -> Self {
        Self { queue: BinaryHeap::new(), settled: FxHashMap::default() }
    }

    /// Adds a start.
    pub fn start(&mut self, node: Node, cost: Cost) {
        self.queue.push(Reverse(Visit { cost, node, from: None }));
    }

    /// Offers a way to a node from a settled one, at the cost of the whole way.
    pub fn offer(&mut self, node: Node, cost: Cost, from: Node) {
        if !self.settled.contains_key(&node) {
            self.queue.push(Reverse(Visit { cost, node, from: Some(from) }));
        }
    }

    /// The cheapest way to a node that is not settled yet, which it now is.
    pub fn settle(&mut self) -> Option<Visit<Node, Cost>> {
        loop {
            let Reverse(visit) = self.queue.pop()?;
            if let Entry::Vacant(entry) = self.settled.entry(visit.node) {
                entry.insert(visit.from);
                return Some(visit);
            }
        }
    }

    /// The nodes from a settled one back to its start.
    pub fn way_back(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |node| *self.settled.get(node)?)
    }
}

impl<Node: Copy + Ord + Hash, Cost: Ord> Default for Dijkstra<Node, Cost> {
    fn default() -> Self {
        Self::new()
    }
}
