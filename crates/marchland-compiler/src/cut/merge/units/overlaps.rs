//! Who holds the ground of each unit, and what that makes it: a twin, a container, or a unit that is all but hidden.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use marchland_geo::parallel;
use marchland_geo::{DisjointSets, Grid};

use super::list::{UnitList, first_few};
use super::stack::{Span, Stack};

/// Two shapes that agree on this share of their ground are the same, and one with this share in another is inside it.
const NEARLY_ALL: f64 = 0.9;
/// A unit is of a higher level if those inside it cover this share. Levels are often drawn with different coasts.
const COVERED: f64 = 0.8;
/// An overlap of this share of the smaller unit is more than a slip along their border.
const WIDE: f64 = 0.02;

/// Square kilometres, by the unit that holds them.
type Holdings = BTreeMap<u32, f64>;

pub(super) struct Overlaps {
    /// By unit: who holds the ground within its outline. Twins count as their keeper.
    holdings: Vec<Holdings>,
    /// By unit: the one of its twins that stands for them all, or itself.
    pub keepers: Vec<u32>,
}

impl Overlaps {
    pub fn find(stack: &Stack, list: &UnitList, grid: &Grid) -> Self {
        let holdings_of = |spans: &Vec<Span>| {
            let mut holdings = Holdings::new();
            for (y, xs, _) in spans {
                for (xs, holder) in stack.cells.row(*y).within(xs.clone()) {
                    *holdings.entry(holder).or_default() += grid.run_km2(*y, xs);
                }
            }
            holdings
        };
        let by_polygon: Vec<Holdings> = parallel::each(&stack.polygons, holdings_of);
        let mut overlaps = Self { holdings: vec![Holdings::new(); list.count()], keepers: Vec::new() };
        for (spans, holdings) in stack.polygons.iter().zip(by_polygon) {
            for (holder, km2) in holdings {
                *overlaps.holdings[spans[0].2 as usize].entry(holder).or_default() += km2;
            }
        }

        overlaps.keepers = overlaps.choose_keepers(list);
        for holdings in &mut overlaps.holdings {
            for (holder, km2) in std::mem::take(holdings) {
                *holdings.entry(overlaps.keepers[holder as usize]).or_default() += km2;
            }
        }
        overlaps
    }

    /// The area within a unit's outline.
    pub fn km2(&self, unit: u32) -> f64 {
        self.holdings[unit as usize].values().sum()
    }

    /// How much of a unit another holds.
    fn held(&self, unit: u32, holder: u32) -> f64 {
        self.holdings[unit as usize].get(&holder).copied().unwrap_or(0.0)
    }

    /// The others that hold some of a unit, and how much.
    fn rivals(&self, unit: u32) -> impl Iterator<Item = (u32, f64)> {
        self.holdings[unit as usize].iter().map(|(&holder, &km2)| (holder, km2)).filter(move |rival| rival.0 != unit)
    }

    fn is_inside(&self, inner: u32, outer: u32) -> bool {
        self.held(outer, inner) >= NEARLY_ALL * self.held(inner, inner)
    }

    /// The area that two units both claim, unless that is because one lies inside the other.
    pub fn contested_km2(&self, a: u32, b: u32) -> f64 {
        if self.is_inside(a, b) || self.is_inside(b, a) { 0.0 } else { self.held(a, b) + self.held(b, a) }
    }

    /// Whether it is on the map, and not the twin of another.
    pub fn is_distinct(&self, unit: u32) -> bool {
        self.keepers[unit as usize] == unit && !self.holdings[unit as usize].is_empty()
    }

    /// Whether others hold most of a unit, so that little land goes with it.
    pub fn is_covered(&self, unit: u32) -> bool {
        self.held(unit, unit) <= (1.0 - COVERED) * self.km2(unit)
    }

    /// The units of its own file that a unit is made of, if it is of a higher level.
    pub fn members(&self, unit: u32, list: &UnitList) -> Option<Vec<u32>> {
        let is_member = |other: u32| list.layer(other) == list.layer(unit) && self.is_inside(other, unit);
        let members: Vec<u32> = self.rivals(unit).map(|rival| rival.0).filter(|&other| is_member(other)).collect();
        let km2: f64 = members.iter().map(|&member| self.held(unit, member)).sum();
        (members.len() > 1 && km2 >= COVERED * self.km2(unit)).then_some(members)
    }

    fn are_twins(&self, a: u32, b: u32) -> bool {
        let shared = self.held(a, b) + self.held(b, a);
        // What both have lost to an enclave does not tell them apart.
        let between_them = (self.held(a, a) + self.held(a, b)).max(self.held(b, b) + self.held(b, a));
        shared >= NEARLY_ALL * between_them && 2.0 * shared >= self.km2(a).max(self.km2(b))
    }

    /// Of twins, the keeper is from the last source, and there the first that has a name.
    fn choose_keepers(&self, list: &UnitList) -> Vec<u32> {
        let mut twins = DisjointSets::new(list.count());
        for unit in list.numbers() {
            for (rival, _) in self.rivals(unit).filter(|&(rival, _)| self.are_twins(unit, rival)) {
                twins.join(unit, rival);
            }
        }
        let claim = |unit: u32| (list.layer(unit), list.is_named(unit), Reverse(unit));
        let mut keepers: Vec<u32> = (0..list.count() as u32).collect();
        for unit in list.numbers() {
            let keeper = &mut keepers[twins.find(unit) as usize];
            if claim(unit) > claim(*keeper) {
                *keeper = unit;
            }
        }
        (0..list.count() as u32).map(|unit| keepers[twins.find(unit) as usize]).collect()
    }

    /// By unit, the one that gets its cells: itself, its twin, or if only scraps of it show, the one that hides the most.
    pub fn settle(&self, list: &UnitList, warnings: &mut Vec<String>) -> Vec<u32> {
        let is_hidden = |unit: u32| self.held(unit, unit) < (1.0 - NEARLY_ALL) * self.km2(unit);
        let mut heirs: Vec<u32> = (0..list.count() as u32).collect();
        let mut wide = Vec::new();
        for unit in list.numbers().filter(|&unit| self.is_distinct(unit)) {
            let rivals = self.rivals(unit).filter(|&(rival, _)| !is_hidden(rival));
            if is_hidden(unit) {
                heirs[unit as usize] = rivals.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(unit, |rival| rival.0);
                continue;
            }
            // A later source is meant to lie over an earlier one.
            for (rival, km2) in rivals.filter(|&(rival, _)| list.layer(rival) == list.layer(unit)) {
                let is_wide = km2 >= WIDE * self.km2(unit).min(self.km2(rival)) && !self.is_inside(rival, unit);
                if is_wide && !list.is_embedded(unit) {
                    wide.push((km2, unit, rival));
                }
            }
        }
        let heirs: Vec<u32> = self.keepers.iter().map(|&keeper| heirs[keeper as usize]).collect();

        if !wide.is_empty() {
            wide.sort_by(|a, b| b.0.total_cmp(&a.0));
            let first = first_few(wide.iter().map(|&(_, a, b)| format!("{} and {}", list.label(a), list.label(b))));
            let count = wide.len();
            warnings.push(format!(
                "pairs of units that overlap, of which the smaller keeps its ground: {count}, first {first}"
            ));
        }
        let name = |unit: u32| &list.unit(unit).name;
        let lost: Vec<u32> = list.numbers().filter(|&unit| name(unit) != name(heirs[unit as usize])).collect();
        if !lost.is_empty() {
            let under = |&unit: &u32| format!("{} under {}", list.label(unit), list.label(heirs[unit as usize]));
            let first = first_few(lost.iter().map(under));
            warnings.push(format!("units that are left out, since others cover them: {}, first {first}", lost.len()));
        }
        heirs
    }
}
