//! Borders that run along rivers: crossings, and waterways.

use std::f64::consts::FRAC_PI_4;

use marchland_geo::parallel;
use marchland_package::{Edge, River};
use marchland_recipe::tables::Waterway;
use marchland_recipe::{Result, Spanned};
use serde::{Deserialize, Serialize};

use super::LinkPlan;
use crate::cut::Board;
use crate::ids::LocationId;
use crate::layers::{Layers, middle_row};
use crate::tally::{commonest, tally};

/// A stretch of a border along one river.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Bank {
    /// The labels on its two sides, the lesser first.
    pair: (u32, u32),
    size: u8,
    waterway: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Courses {
    rivers: Vec<Course>,
    /// Those of the recipe, and then the computed ones.
    waterways: Vec<String>,
}

/// One river's way over the board.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Course {
    /// How far it runs between each pair of land locations.
    banks: Vec<(Bank, f64)>,
    /// The labels that it runs in or beside.
    passed: Vec<u32>,
}

impl Course {
    /// The same course under the labels of a later board, unless an edit has touched it.
    fn carried(&self, successors: &[Option<LocationId>]) -> Option<Self> {
        let label = |old: u32| successors.get(old as usize).copied().flatten().map(LocationId::label);
        let bank = |&(bank, km): &(Bank, f64)| {
            let (a, b) = (label(bank.pair.0)?, label(bank.pair.1)?);
            Some((Bank { pair: (a.min(b), a.max(b)), ..bank }, km))
        };
        let passed = self.passed.iter().map(|&old| label(old)).collect::<Option<_>>()?;
        Some(Self { banks: self.banks.iter().map(bank).collect::<Option<_>>()?, passed })
    }

    fn pass(&mut self, label: u32) {
        if !self.passed.iter().rev().any(|&known| known == label) {
            self.passed.push(label);
        }
    }
}

/// The course of each river. `earlier` are those over the board before its edits.
pub(crate) fn trace_courses(
    board: &Board,
    layers: &Layers,
    waterways: &[Spanned<Waterway>],
    earlier: Option<&Courses>,
) -> Result<Courses> {
    let successors = board.successors();
    let carried = |number: usize| earlier?.rivers[number].carried(&successors);
    let course = |&(number, river): &(usize, &River)| {
        carried(number).unwrap_or_else(|| trace(river, board, waterways, &layers.navigable))
    };
    let numbered: Vec<(usize, &River)> = layers.rivers.iter().enumerate().collect();
    let rivers = parallel::each_in_order_of(&numbered, |(_, river)| middle_row(river), course);
    let names = waterways.iter().map(|it| &it.get_ref().name).chain(layers.navigable.iter().map(|(name, _)| name));
    Ok(Courses { rivers, waterways: names.cloned().collect() })
}

/// `borders` are in order of their ends.
pub(super) fn mark(borders: &mut [Edge], courses: &Courses, plan: &LinkPlan) {
    let mut found: Vec<(Bank, f64)> = courses.rivers.iter().flat_map(|course| &course.banks).copied().collect();
    found.sort_by_key(|(bank, _)| bank.pair);
    for banks in found.chunk_by(|a, b| a.0.pair == b.0.pair) {
        let Ok(index) = borders.binary_search_by_key(&banks[0].0.pair, |edge| (edge.a, edge.b)) else { continue };
        let edge = &mut borders[index];
        let length = edge.length_km.unwrap_or(0.0);
        if banks.iter().map(|(_, km)| km).sum::<f64>() >= *plan.links.river_share * length {
            edge.river = commonest(banks.iter().map(|&(bank, km)| (bank.size, km)));
        }
        let navigable = || banks.iter().filter_map(|&(bank, km)| Some((bank.waterway?, km)));
        if navigable().map(|(_, km)| km).sum::<f64>() >= *plan.links.waterway_share * length
            && let Some(waterway) = commonest(navigable())
        {
            edge.waterway.clone_from(&courses.waterways[waterway]);
        }
    }
}

fn trace(river: &River, board: &Board, waterways: &[Spanned<Waterway>], navigable: &[(String, u8)]) -> Course {
    let (grid, image) = (&board.grid, board.image());
    let is_this = |(name, least): &(String, u8)| *name == river.name && river.size >= *least;
    let computed = navigable.iter().position(is_this).map(|index| waterways.len() + index);
    let waterways = waterways.iter().map(Spanned::get_ref).enumerate();
    let named: Vec<_> = waterways.filter(|(_, waterway)| waterway.rivers().contains(&river.name)).collect();
    let mut course = Course::default();
    for &pixel in &river.pixels {
        let [left, own, right] = image.row(pixel[1]).around(pixel[0]);
        course.pass(own);
        if !board.is_land(own) {
            continue;
        }
        let upright = [1, -1].into_iter().filter_map(|dy| Some(image.get(grid.step(pixel, 0, dy)?)));
        let mut beside = [right, left].into_iter().chain(upright).inspect(|&other| course.pass(other));
        let Some(other) = beside.find(|&other| other != own && board.is_land(other)) else { continue };
        let is_here = |waterway: &Waterway| waterway.bounds.is_none_or(|bounds| bounds.contains(grid.centre(pixel)));
        let waterway = named.iter().find(|(_, waterway)| is_here(waterway)).map(|&(index, _)| index).or(computed);
        let bank = Bank { pair: (own.min(other), own.max(other)), size: river.size, waterway };
        // A staircase of pixels is on average 4/π as long as its line.
        tally(&mut course.banks, bank, grid.pixel_km2(pixel).sqrt() * FRAC_PI_4);
    }
    course
}
