//! What water is called: after its sea or lake, its stretch of the ocean, and its shores.

use super::{Bidder, FIT_SHARE, Round, Spot};
use crate::name::auction::Bid;
use crate::name::namesakes::{Namesake, Sort};
use crate::name::words::fill;

/// Water named after land on its shore. Each later land is worth a hair less, which breaks ties.
const SHORE_WORTH: f64 = 0.4;
const RANK_LOSS: f64 = 0.001;
/// A lake named after its river.
const INFLOW_WORTH: f64 = 0.3;
/// A sea or lake that is one location has its name outright. Parts of one take directions, unless they are too many
/// for directions to tell apart, and one may take the bare name if all else fails.
const WHOLE_WATERS_WORTH: f64 = 2.0;
const DIRECTED_WATERS_WORTH: f64 = 0.5;
const MOST_DIRECTED: usize = 20;
/// A larger sea gives its name with a direction where no land is near, and an ocean gives way to its stretches.
const MOST_FOR_A_SEA: usize = 70;
const SEA_WORTH: f64 = 0.2;
const STRETCH_WORTH: f64 = 0.15;
const BARE_WATERS_WORTH: f64 = 0.1;
/// A sea is "off" land that is at most this many widths away.
const OFFSHORE_WIDTHS: f64 = 1.2;
/// A direction from a distant town.
const LAST_RESORT_WORTH: f64 = 0.01;

impl Bidder<'_> {
    /// The names on a location's shore and then those near it, each with its distance in widths and its worth.
    fn shores(&self, spot: Spot, round: Round) -> impl Iterator<Item = (&str, f64, f64)> {
        let on_shore = self.namesakes.shores[spot.id].iter().map(|&land| &self.names[land]);
        let on_shore =
            on_shore.filter(|name| name.may_be_borrowed()).take(round.near_names).map(|name| (&*name.text, 0.0));
        let all = on_shore.chain(self.near(spot, round).map(|(lender, widths)| (lender.name, widths)));
        let worth = |rank: u32, widths: f64| SHORE_WORTH / (1.0 + widths) - RANK_LOSS * f64::from(rank);
        (0..).zip(all).map(move |(rank, (name, widths))| (name, widths, worth(rank, widths)))
    }

    pub(super) fn in_nameless_waters(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let pattern = self.words.pattern_for(spot.kind);
        let rivers = self.rivers(spot).map(|(_, name, _)| (name, INFLOW_WORTH));
        let stems = self.shores(spot, round).map(|(name, _, worth)| (name, worth)).chain(rivers);
        let stems = stems.filter(|(stem, _)| self.words.takes(stem, pattern));
        let mut bids: Vec<Bid> = stems
            .map(|(stem, worth)| Bid::new(fill(pattern, &[stem]), worth / stem.split(' ').count() as f64))
            .collect();
        bids.extend(self.in_a_stretch(spot, round));
        bids.extend(self.after_distant_shores(spot, round));
        bids
    }

    pub(super) fn in_named_waters(&self, spot: Spot, waters: &Namesake, round: Round) -> Vec<Bid> {
        let offset = waters.offset(spot.point, &self.world.board.grid);
        let directed = self.words.directed(&waters.name, offset).into_iter();
        let mut bids = Vec::new();
        match waters.members {
            1 => bids.push(Bid::new(&waters.name, WHOLE_WATERS_WORTH)),
            2..=MOST_DIRECTED => bids.extend(directed.map(|bid| bid.valued(|fit| DIRECTED_WATERS_WORTH + fit))),
            _ => bids.extend(directed.map(|bid| bid.valued(|fit| SEA_WORTH + LAST_RESORT_WORTH * fit))),
        }
        if waters.members <= MOST_FOR_A_SEA {
            let far = self.words.far(&waters.name, offset).into_iter();
            bids.extend(far.map(|bid| bid.valued(|fit| SEA_WORTH - LAST_RESORT_WORTH * (1.0 - fit))));
            bids.push(Bid::new(
                &waters.name,
                if waters.members <= MOST_DIRECTED { BARE_WATERS_WORTH } else { SEA_WORTH },
            ));
        }
        for (land, widths, worth) in self.shores(spot, round) {
            if widths < OFFSHORE_WIDTHS * round.reach && land != waters.name {
                bids.push(Bid::new(fill(&self.words.offshore, &[&waters.name, land]), worth));
            }
        }
        if waters.members > MOST_FOR_A_SEA || !round.is_first() {
            bids.extend(self.in_a_stretch(spot, round));
        }
        if round.reach > 1.0 {
            bids.extend(self.after_distant_shores(spot, round));
        }
        bids
    }

    fn in_a_stretch(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let Some(stretch) = self.namesakes.of_sort(spot.id, Sort::Land) else { return Vec::new() };
        let stretch = &self.namesakes.list[stretch];
        let offset = stretch.offset(spot.point, &self.world.board.grid);
        let far = self.words.far(&stretch.name, offset).into_iter().filter(|_| !round.is_first());
        let far = far.map(|bid| bid.valued(|fit| STRETCH_WORTH * FIT_SHARE * fit));
        self.directed_and_bare(stretch.name.clone(), offset, STRETCH_WORTH).chain(far).collect()
    }

    fn after_distant_shores(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let pattern = self.words.pattern_for(spot.kind);
        let mut bids = Vec::new();
        for (lender, widths) in self.near(spot, round).filter(|(lender, _)| self.words.takes(lender.name, pattern)) {
            let offset = self.world.board.grid.offset_km(lender.point, spot.point);
            let directed = self.words.directed(&fill(pattern, &[lender.name]), offset);
            bids.extend(directed.into_iter().map(|bid| bid.valued(|fit| LAST_RESORT_WORTH * fit / (1.0 + widths))));
        }
        bids
    }
}
