//! Dijkstra's algorithm on any graph. The caller walks the edges, and this keeps the order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};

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
    queue: BinaryHeap<Reverse<(Cost, Node)>>,
    /// The starts are kept apart, since there may be very many and the queue is quicker without them.
    starts: Vec<Reverse<(Cost, Node)>>,
    are_starts_in_order: bool,
    ways: FxHashMap<Node, Way<Node, Cost>>,
}

/// The best that is known to a node.
#[derive(Debug, Clone, Copy)]
struct Way<Node, Cost> {
    cost: Cost,
    from: Option<Node>,
    is_settled: bool,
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

impl<Node: Copy + Ord + Hash, Cost: Copy + Ord> Dijkstra<Node, Cost> {
    /// A search with no start yet.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// As [`new`](Self::new), with room for so many nodes.
    pub fn with_capacity(nodes: usize) -> Self {
        let ways = FxHashMap::with_capacity_and_hasher(nodes, FxBuildHasher);
        Self { queue: BinaryHeap::with_capacity(nodes), starts: Vec::new(), are_starts_in_order: true, ways }
    }

    /// Adds a start.
    pub fn start(&mut self, node: Node, cost: Cost) {
        if self.is_improved(node, cost, None) {
            self.starts.push(Reverse((cost, node)));
            self.are_starts_in_order = false;
        }
    }

    /// Offers a way to a node from a settled one, at the cost of the whole way.
    pub fn offer(&mut self, node: Node, cost: Cost, from: Node) {
        if self.is_improved(node, cost, Some(from)) {
            self.queue.push(Reverse((cost, node)));
        }
    }

    /// Notes a way if it is the best so far.
    fn is_improved(&mut self, node: Node, cost: Cost, from: Option<Node>) -> bool {
        match self.ways.entry(node) {
            Entry::Occupied(known)
                if known.get().is_settled || (known.get().cost, known.get().from) <= (cost, from) =>
            {
                false
            }
            entry => {
                entry.insert_entry(Way { cost, from, is_settled: false });
                true
            }
        }
    }

    /// The cheapest way to a node that is not settled yet, which it now is.
    pub fn settle(&mut self) -> Option<Visit<Node, Cost>> {
        if !std::mem::replace(&mut self.are_starts_in_order, true) {
            self.starts.sort_unstable();
        }
        loop {
            let is_start_next = self.starts.last() > self.queue.peek();
            let Reverse((cost, node)) = if is_start_next { self.starts.pop() } else { self.queue.pop() }?;
            let way = self.ways.get_mut(&node)?;
            if !std::mem::replace(&mut way.is_settled, true) {
                return Some(Visit { cost, node, from: way.from });
            }
        }
    }

    /// The nodes from a settled one back to its start.
    pub fn way_back(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |node| self.ways.get(node).filter(|way| way.is_settled)?.from)
    }
}

impl<Node: Copy + Ord + Hash, Cost: Copy + Ord> Default for Dijkstra<Node, Cost> {
    fn default() -> Self {
        Self::new()
    }
}
