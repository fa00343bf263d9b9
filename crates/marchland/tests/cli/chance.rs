//! The choices of the property tests. `MARCHLAND_TRIAL=N` gives other ones, and more of them.

use marchland_geo::hash::HashRng;

const STEPS_OF_A_TRIAL: u64 = 200;

pub struct Chance(HashRng, u64);

fn trial() -> Option<u64> {
    std::env::var("MARCHLAND_TRIAL").ok().map(|it| it.parse().unwrap())
}

impl Chance {
    pub fn new(purpose: &str) -> Self {
        Self(HashRng::new(trial().unwrap_or(0), purpose), 0)
    }

    pub fn steps(usual: u64) -> u64 {
        trial().map_or(usual, |_| STEPS_OF_A_TRIAL)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.1 += 1;
        (self.0.with(self.1).unit() * count as f64) as usize
    }

    pub fn pick<'a, T>(&mut self, list: &'a [T]) -> &'a T {
        &list[self.below(list.len())]
    }
}
