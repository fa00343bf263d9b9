//! Giving out names so that no two are alike.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// A name that something would like, and how well it would suit.
pub(super) type Bid = (String, f64);

/// The name that each bidder wins, if any. The best bids are served first, and `taken` gains what is given out.
pub(super) fn auction(bids: Vec<Vec<Bid>>, taken: &mut FxHashSet<String>) -> Vec<Option<String>> {
    let mut won = vec![None; bids.len()];
    let mut all: Vec<(usize, Bid)> = bids
        .into_iter()
        .enumerate()
        .flat_map(|(bidder, bids)| bids.into_iter().map(move |bid| (bidder, bid)))
        .collect();
    all.par_sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
    for (bidder, (name, _)) in all {
        if won[bidder].is_none() && !name.trim().is_empty() && !taken.contains(&name) {
            taken.insert(name.clone());
            won[bidder] = Some(name);
        }
    }
    won
}
