//! Giving out names so that no two are alike.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use marchland_geo::parallel;
use rustc_hash::FxHashSet;

/// A name that something would like, and how well it would suit.
#[derive(Debug, Clone)]
pub(crate) struct Bid {
    pub name: String,
    pub worth: f64,
}

impl Bid {
    pub fn new(name: impl Into<String>, worth: f64) -> Self {
        Self { name: name.into(), worth }
    }

    /// The same name, at a worth that follows from this one's.
    pub fn valued(self, worth: impl Fn(f64) -> f64) -> Self {
        Self { worth: worth(self.worth), ..self }
    }
}

/// The greater is served first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    worth: i64,
    /// The numbers of the bidder and of its bid.
    place: Reverse<[usize; 2]>,
}

impl Turn {
    fn of(bid: &Bid, bidder: usize, number: usize) -> Self {
        // The bits of a number are in its order, and those of a negative one in the opposite.
        let bits = bid.worth.to_bits().cast_signed();
        Self { worth: if bits < 0 { bits ^ i64::MAX } else { bits }, place: Reverse([bidder, number]) }
    }
}

/// The name that each bidder wins, if any. The best bids are served first, and `taken` gains what is given out.
pub(crate) fn auction<'a>(bids: &'a [Vec<Bid>], taken: &mut FxHashSet<&'a str>) -> Vec<Option<&'a str>> {
    // Most bidders win with their first or second choice, so the rest are never put in order.
    let choice = |bidder: usize, lost: Option<Turn>| {
        let turns = bids[bidder].iter().enumerate().map(|(number, bid)| Turn::of(bid, bidder, number));
        turns.filter(|&turn| lost.is_none_or(|lost| turn < lost)).max()
    };
    let mut turns: BinaryHeap<Turn> =
        parallel::map(bids.len(), |bidder| choice(bidder, None)).into_iter().flatten().collect();
    let mut won = vec![None; bids.len()];
    while let Some(turn @ Turn { place: Reverse([bidder, number]), .. }) = turns.pop() {
        let name = bids[bidder][number].name.as_str();
        if !name.trim().is_empty() && taken.insert(name) {
            won[bidder] = Some(name);
        } else {
            turns.extend(choice(bidder, Some(turn)));
        }
    }
    won
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_bid_wins_and_the_loser_takes_its_next() {
        let bids = [
            vec![Bid::new("Fen", 0.5), Bid::new("North Fen", 0.2)],
            vec![Bid::new("Fen", 0.9)],
            vec![Bid::new("Ely", 1.0)],
        ];
        assert_eq!(auction(&bids, &mut ["Ely"].into_iter().collect()), [Some("North Fen"), Some("Fen"), None]);
    }
}
