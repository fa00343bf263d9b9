//! Each location's types: from the layers, from a painted map's table, and by the recipe's rules.

use std::ops::Deref;
use std::sync::Arc;

use marchland_geo::Nearby;
use marchland_package::{Class, Kind};
use marchland_recipe::{Facts, Result, TypeRule};

use super::{Measures, Population};
use crate::cut::Board;
use crate::ids::ByLocation;
use crate::layers::{ClassId, Classes, Layers};

#[derive(Debug, Hash)]
pub(crate) struct TypePlan<'a> {
    pub terrain: &'a [TypeRule],
    pub land_use: &'a [TypeRule],
}

/// The name of a type or a state, which many locations share.
type Name = Arc<str>;

/// A location with its measures and types.
#[derive(Debug)]
pub(crate) struct Site {
    pub kind: Kind,
    pub class: Option<Class>,
    /// Whether land touches the sea, or water touches land.
    pub is_coastal: bool,
    /// Whether it lies beyond the playable area, where it has no country or owner.
    pub is_outside: bool,
    /// As measured, but an island lies no lower than the sea, whose bed is all that coarse heights show of it.
    pub elevation_m: Option<i32>,
    pub terrain: Name,
    pub cover: Name,
    pub vegetation: Name,
    pub climate: Name,
    pub country_code: Name,
    pub owner: Name,
    is_on_globe: bool,
    measures: Arc<Measures>,
}

impl Deref for Site {
    type Target = Measures;

    fn deref(&self) -> &Measures {
        &self.measures
    }
}

impl Site {
    pub fn is_land(&self) -> bool {
        self.kind == Kind::Land
    }

    pub fn is_passable(&self) -> bool {
        self.is_land() && self.class != Some(Class::Impassable)
    }

    /// What rules can ask about. Those that are tested before the people are shared out know of none.
    pub fn facts(&self, population: Option<Population>) -> Facts<'_> {
        Facts {
            kind: self.kind,
            class: self.class,
            terrain: &self.terrain,
            cover: &self.cover,
            vegetation: &self.vegetation,
            climate: &self.climate,
            country: &self.country_code,
            owner: &self.owner,
            faction: "",
            coastal: self.is_coastal,
            river: !self.rivers.is_empty(),
            elevation_m: self.elevation_m.map(f64::from),
            relief_m: self.relief_m,
            farmland: self.farmland,
            population: population.map(|population| population.people as f64),
            point: self.is_on_globe.then_some(self.point),
            wobble: 0.0,
        }
    }
}

pub(crate) fn classify(
    board: &Board,
    measures: &ByLocation<Arc<Measures>>,
    layers: &Layers,
    plan: &TypePlan,
) -> Result<ByLocation<Site>> {
    let of_layer = |layer: &Classes| shared(layer.names.iter().map(String::as_str));
    let [terrains, covers, vegetations, climates] =
        [&layers.terrain, &layers.cover, &layers.vegetation, &layers.climate].map(of_layer);
    let [by_terrain_rule, by_land_use] = [plan.terrain, plan.land_use].map(|it| shared(it.iter().map(TypeRule::name)));
    let countries = &layers.politics.countries;
    let codes = shared(countries.iter().map(|country| country.code.as_str()));
    let country_names = shared(countries.iter().map(|country| country.name.as_str()));
    let realm_names = shared(layers.realms.iter().flat_map(|realms| &realms.names).map(String::as_str));

    let (is_coastal, is_island) = (coasts(board), islands(board));
    let vegetation = with_blanks_filled(board, measures, |measures| measures.classes.vegetation);
    let climate = with_blanks_filled(board, measures, |measures| measures.classes.climate);
    Ok(measures.map(|id, measures| {
        let plot = board.plot(id);
        let defined = board.definition(id).map(|row| row.terrain.as_str()).filter(|terrain| !terrain.is_empty());
        let owner = measures.owners.first().map(|&owner| &realm_names[owner as usize]);
        let mut site = Site {
            kind: plot.kind,
            class: plot.class,
            is_coastal: is_coastal[id],
            is_outside: plot.is_outside(),
            elevation_m: measures.elevation_m.map(|metres| if is_island[id] { metres.max(0) } else { metres }),
            terrain: defined.map_or_else(|| terrains[usize::from(measures.classes.terrain)].clone(), Name::from),
            cover: covers[usize::from(measures.classes.cover)].clone(),
            vegetation: vegetations[usize::from(vegetation[id])].clone(),
            climate: climates[usize::from(climate[id])].clone(),
            country_code: codes[measures.country as usize].clone(),
            owner: owner.unwrap_or(&country_names[measures.country as usize]).clone(),
            is_on_globe: board.grid.projection().is_some(),
            measures: measures.clone(),
        };
        if !site.is_land() {
            return site;
        } else if site.is_outside {
            (site.country_code, site.owner) = Default::default();
        }
        if site.relief_m.is_some()
            && site.terrain.is_empty()
            && let Some(rule) = TypeRule::last_that_holds(plan.terrain, &site.facts(None))
        {
            site.terrain = by_terrain_rule[rule].clone();
        }
        if let Some(rule) = TypeRule::last_that_holds(plan.land_use, &site.facts(None)) {
            site.vegetation = by_land_use[rule].clone();
        }
        site
    }))
}

fn shared<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Name> {
    names.map(Name::from).collect()
}

fn coasts(board: &Board) -> ByLocation<bool> {
    let mut is_coastal = board.plots().filled(false);
    for border in board.borders() {
        let [a, b] = border.ends;
        for (own, other) in [(a, b), (b, a)] {
            let shore = if board.plot(own).is_land() { Kind::Sea } else { Kind::Land };
            is_coastal[own] |= board.plot(other).kind == shore;
        }
    }
    for &(_, id) in board.ports() {
        is_coastal[id] = true;
    }
    is_coastal
}

/// Whether each location is land that touches no other, and no lake.
fn islands(board: &Board) -> ByLocation<bool> {
    let mut is_island = board.plots().map(|_, plot| plot.is_land());
    for [a, b] in board.borders().iter().map(|border| border.ends) {
        is_island[a] &= board.plot(b).kind == Kind::Sea;
        is_island[b] &= board.plot(a).kind == Kind::Sea;
    }
    is_island
}

/// Each location's class. An islet that the source has missed takes after the nearest land that it has not.
fn with_blanks_filled(
    board: &Board,
    measures: &ByLocation<Arc<Measures>>,
    class: fn(&Measures) -> ClassId,
) -> ByLocation<ClassId> {
    let mut classes: ByLocation<ClassId> = measures.values().iter().map(|measures| class(measures)).collect();
    let blanks: Vec<_> = classes.ids().filter(|&id| classes[id] == 0 && board.plot(id).is_land()).collect();
    if blanks.is_empty() {
        return classes;
    }
    let known = measures.iter().filter(|&(id, _)| classes[id] != 0);
    let known = Nearby::new(known.map(|(id, measures)| (measures.centre, id.index() as u32)));
    for id in blanks {
        if let Some((nearest, _)) = known.nearest(measures[id].centre, f64::MAX, |_| true) {
            classes[id] = classes.values()[nearest as usize];
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use crate::sketch::Project;

    #[test]
    fn a_location_has_its_area_and_knows_whether_it_is_on_the_coast() {
        let map = Project::painted(&["aab~", "aab~"]).with("grid.km_per_pixel = 2").compile();
        let found = ["a", "b"].map(|key| (map.by_key(key).area_km2, map.by_key(key).coastal));
        assert_eq!(found, [(1024.0, Some(false)), (512.0, Some(true))]);
    }

    #[test]
    fn the_last_rule_that_holds_gives_the_type() {
        let rules = "land_use = [{ key = 'meadow' }, { key = 'dunes', when.coastal = true }]";
        let map = Project::painted(&["aab~", "aab~"]).with(rules).compile();
        assert_eq!([[0, 0], [16, 0], [24, 0]].map(|pixel| map.at(pixel).vegetation.as_str()), ["meadow", "dunes", ""]);
    }
}
