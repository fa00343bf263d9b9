//! Giving out names so that no two are alike.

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

/// The name that each bidder wins, if any. The best bids are served first, and `taken` gains what is given out.
pub(crate) fn auction<'a>(bids: &'a [Vec<Bid>], taken: &mut FxHashSet<&'a str>) -> Vec<Option<&'a str>> {
    let mut all: Vec<(f64, usize, &str)> = Vec::with_capacity(bids.iter().map(Vec::len).sum());
    for (bidder, bids) in bids.iter().enumerate() {
        all.extend(bids.iter().map(|bid| (bid.worth, bidder, bid.name.as_str())));
    }
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut won = vec![None; bids.len()];
    for (_, bidder, name) in all {
        if won[bidder].is_none() && !name.trim().is_empty() && taken.insert(name) {
            won[bidder] = Some(name);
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
