//! Which towns lend their names in the map's year, and what they are called in it.
//!
//! The cut goes by the towns as they are listed, since even a later town shows where there is water. Only the names change.

use marchland_geo::{Grid, Nearby, Point, parallel};
use marchland_package::fold;
use marchland_recipe::Result;
use marchland_recipe::tables::Founding;
use rustc_hash::FxHashMap;

use super::{Gazetteer, Period, Town, Towns};
use crate::memo::Log;
use crate::tally::first_few;

/// A row means a town of its name that is this near.
const SAME_NAME_KM: f64 = 40.0;
/// Dated lists have names of all times, so their cities are known by their points too.
const SAME_POINT_KM: f64 = 7.0;

#[derive(Debug, Hash)]
pub(crate) struct DatePlan<'a> {
    pub year: i32,
    pub founded: &'a [Founding],
    pub only_own: bool,
}

/// The rows of the chronicles, by their names and their points.
pub(crate) struct Chronicle<'a> {
    periods: &'a [Period],
    grid: &'a Grid,
    by_name: FxHashMap<String, Vec<usize>>,
    nearby: Nearby,
}

impl<'a> Chronicle<'a> {
    pub fn new(periods: &'a [Period], grid: &'a Grid) -> Self {
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (number, period) in periods.iter().enumerate() {
            for name in [&period.name, &period.today].into_iter().filter(|name| !name.is_empty()) {
                by_name.entry(fold(name)).or_default().push(number);
            }
        }
        let nearby = Nearby::new((0..).zip(periods).map(|(number, period)| (grid.position(period.point), number)));
        Self { periods, grid, by_name, nearby }
    }

    /// What a town is called in the map's year, which is nothing if it does not stand. None if no row tells of it.
    pub fn name_of(&self, name: &str, point: Point) -> Option<&'a str> {
        let site = self.site_named(&fold(name), point, |_| true)?;
        Some(self.current_at(site).map_or("", |current| &self.periods[current].name))
    }

    /// Warnings of the user's own rows for the map's year that miss. `is_listed` says which have found their towns.
    fn slips(&self, is_listed: &[bool]) -> Vec<String> {
        let is_swapped = |row: usize| {
            let [lon, lat] = self.periods[row].point;
            self.grid.pixel_at([lon, lat]).is_none() && self.grid.pixel_at([lat, lon]).is_some()
        };
        let is_doubled = |row: usize| self.current_at(row) != Some(row);
        let is_astray = |row: usize| {
            let period = &self.periods[row];
            !period.today.is_empty()
                && !is_listed[row]
                && !is_doubled(row)
                && self.grid.pixel_at(period.point).is_some()
        };
        let slips: [(&dyn Fn(usize) -> bool, &str); 3] = [
            (&is_swapped, "would be on the map with `lon` and `lat` swapped"),
            (&is_doubled, "share their point and year with another row"),
            (&is_astray, "have no listed town of the name in `today` within 40 km"),
        ];
        let warning = |(is_so, what): (&dyn Fn(usize) -> bool, &str)| {
            let own = (0..self.periods.len()).filter(|&row| self.periods[row].is_own && self.periods[row].is_current);
            let names: Vec<&str> = own.filter(|&row| is_so(row)).map(|row| &*self.periods[row].name).collect();
            let first = first_few(&names);
            (!names.is_empty()).then(|| format!("rows of the chronicle that {what}: {}, first {first}", names.len()))
        };
        slips.into_iter().filter_map(warning).collect()
    }

    /// A row of the nearest town that has borne a name. The user's own rows come first.
    fn site_named(&self, folded: &str, point: Point, is_heeded: impl Fn(&Period) -> bool) -> Option<usize> {
        let rank = |&number: &usize| {
            let period = &self.periods[number];
            let km = self.grid.distance_km(period.point, point);
            (km <= SAME_NAME_KM && is_heeded(period)).then_some((!period.is_own, km.to_bits(), number))
        };
        self.by_name.get(folded)?.iter().filter_map(rank).min().map(|(.., number)| number)
    }

    /// The row for the map's year at the point of another row.
    fn current_at(&self, site: usize) -> Option<usize> {
        let site = &self.periods[site];
        let is_wanted = |number: u32| {
            let other = &self.periods[number as usize];
            other.is_current && other.point == site.point && other.is_own == site.is_own
        };
        self.nearby.nearest(self.grid.position(site.point), SAME_POINT_KM, is_wanted).map(|(number, _)| number as usize)
    }
}

/// What has become of a listed town.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    AsListed,
    Nameless,
    /// With its row.
    Attested(usize),
}

/// The cities keep their numbers. Named points that a chronicle attests come before the rest.
pub(crate) fn date_towns(
    towns: &Towns,
    gazetteer: &Gazetteer,
    grid: &Grid,
    plan: &DatePlan,
    log: Log,
) -> Result<Towns> {
    let chronicle = Chronicle::new(&gazetteer.chronicle, grid);
    let frontier = Frontier::in_year(plan.founded, plan.year);
    let fate = |town: &Town| {
        let name = fold(&town.name);
        // Only the user's own chronicle overrules the user's own towns.
        let is_heeded = |period: &Period| period.is_own || !town.is_own;
        let at_its_point = || {
            let is_wanted = |number: u32| is_heeded(&chronicle.periods[number as usize]);
            chronicle.nearby.nearest(grid.position(town.point), SAME_POINT_KM, is_wanted).map(|it| it.0 as usize)
        };
        let site = match chronicle.site_named(&name, town.point, is_heeded) {
            None if town.is_dated => at_its_point(),
            site => site,
        };
        match site.map(|site| chronicle.current_at(site)) {
            Some(Some(current)) => Fate::Attested(current),
            _ if plan.only_own && !town.is_own => Fate::Nameless,
            _ if town.is_dated => Fate::AsListed,
            Some(None) => Fate::Nameless,
            None if !town.is_own && frontier.is_beyond(town, &name) => Fate::Nameless,
            None => Fate::AsListed,
        }
    };
    let dated = |town: &Town| {
        let (fate, mut town) = (fate(town), town.clone());
        match fate {
            Fate::Nameless => town.name.clear(),
            Fate::Attested(row) => town.called = Some(chronicle.periods[row].name.as_str().into()),
            Fate::AsListed => {}
        }
        (town, fate)
    };
    let (cities, mut named_points) = (parallel::each(&towns.cities, dated), parallel::each(&towns.named_points, dated));

    let mut is_listed = vec![false; chronicle.periods.len()];
    for &(_, fate) in cities.iter().chain(&named_points) {
        if let Fate::Attested(row) = fate {
            is_listed[row] = true;
        }
    }
    log.warn_all(chronicle.slips(&is_listed));
    let vanished = (0..is_listed.len()).filter(|&row| chronicle.periods[row].is_current && !is_listed[row]);
    named_points.extend(vanished.map(|row| (town_of(&chronicle.periods[row]), Fate::Attested(row))));
    named_points.retain(|(town, _)| !town.name.is_empty());
    named_points.sort_by_key(|(_, fate)| *fate == Fate::AsListed);
    let without_fates = |towns: Vec<(Town, Fate)>| towns.into_iter().map(|(town, _)| town).collect();
    Ok(Towns { cities: without_fates(cities), named_points: without_fates(named_points) })
}

fn town_of(&Period { ref name, point, is_own, .. }: &Period) -> Town {
    Town { name: name.clone(), is_dated: true, is_own, ..Town::nameless(point, 0.0) }
}

/// The rules whose years are still to come.
struct Frontier<'a> {
    /// Those that name no country are under the empty code.
    by_country: FxHashMap<&'a str, Vec<Rule<'a>>>,
}

struct Rule<'a> {
    entry: &'a Founding,
    names: Vec<Pattern>,
    except: Vec<Pattern>,
}

impl<'a> Frontier<'a> {
    fn in_year(entries: &'a [Founding], year: i32) -> Self {
        let patterns = |texts: &[String]| texts.iter().map(|text| Pattern::new(text)).collect();
        let mut by_country: FxHashMap<&str, Vec<Rule>> = FxHashMap::default();
        for entry in entries.iter().filter(|entry| year < entry.from) {
            for code in entry.countries.iter().map(String::as_str).chain(entry.countries.is_empty().then_some("")) {
                let rule = Rule { entry, names: patterns(&entry.names), except: patterns(&entry.except) };
                by_country.entry(code).or_default().push(rule);
            }
        }
        Self { by_country }
    }

    /// `name` is the town's, in plain letters.
    fn is_beyond(&self, town: &Town, name: &str) -> bool {
        let fits = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.fits(name));
        let holds = |rule: &Rule| {
            rule.entry.bounds.is_none_or(|bounds| bounds.contains(town.point))
                && (rule.names.is_empty() || fits(&rule.names))
                && !fits(&rule.except)
        };
        [town.country.as_str(), ""].iter().filter_map(|code| self.by_country.get(code)).flatten().any(holds)
    }
}

/// The texts between its stars, in plain letters.
struct Pattern(Vec<String>);

impl Pattern {
    fn new(text: &str) -> Self {
        // Between two letters, a blank at either end of a part outlasts the folding.
        let plain = |part: &str| {
            let folded = fold(&format!("x{part}x"));
            folded[1..folded.len() - 1].to_owned()
        };
        Self(text.trim().split('*').map(plain).collect())
    }

    fn fits(&self, name: &str) -> bool {
        let [first, middle @ .., last] = &self.0[..] else { return self.0 == [name] };
        let rest = name.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
        rest.and_then(|rest| middle.iter().try_fold(rest, |rest, part| Some(rest.split_once(part.as_str())?.1)))
            .is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_minds_blanks_but_not_case_or_accents() {
        let fitting = |pattern: &str| {
            let names = ["San José", "Santiago", "Mazatlán", "San"];
            names.into_iter().filter(|name| Pattern::new(pattern).fits(&fold(name))).collect::<Vec<_>>()
        };
        assert_eq!(
            ["san *", "*TLAN", "San", "*an*a*"].map(fitting),
            [["San José"], ["Mazatlán"], ["San"], ["Santiago"]]
        );
    }
}
