//! Populations that are given for several years, in a column for each or a row for each.

use std::collections::BTreeMap;

use marchland_formats::Features;
use marchland_recipe::Result;
use marchland_recipe::tables::Source;

use super::open::Opened;

/// Years and people, in order.
#[derive(Debug, Clone, Default)]
pub(super) struct Series(Vec<(f64, f64)>);

impl Series {
    /// Growth between two figures that are less than `gap` years apart is taken to be steady. Elsewhere the nearest
    /// stands for `reach` years, and before the first it shrinks as fast as it then grew.
    pub fn at(&self, year: f64, reach: f64, gap: f64) -> Option<f64> {
        let split = self.0.partition_point(|&(known, _)| known < year);
        match (split.checked_sub(1).map(|index| self.0[index]), self.0.get(split).copied()) {
            (_, Some((known, people))) if known == year => Some(people),
            (Some((from, before)), Some((to, after))) if to - from < gap => {
                let share = (year - from) / (to - from);
                Some(if before > 0.0 && after > 0.0 {
                    before * libm::pow(after / before, share)
                } else {
                    before + (after - before) * share
                })
            }
            // A boom town was not half a century ago what it is at its first census.
            (None, Some((first, people))) if first - year <= reach => {
                let growth =
                    self.0.get(1).map(|&(next, later)| libm::pow(later / people, (first - year) / (next - first)));
                Some(people / growth.filter(|growth| growth.is_finite()).unwrap_or(1.0).max(1.0))
            }
            (before, after) => {
                let is_near = |&(known, _): &(f64, f64)| (known - year).abs() <= reach;
                before.into_iter().chain(after).find(is_near).map(|(_, people)| people)
            }
        }
    }

    pub fn set(&mut self, year: f64, people: f64) {
        self.0.retain(|&(known, _)| known != year);
        self.0.insert(self.0.partition_point(|&(known, _)| known < year), (year, people));
    }
}

/// The first row of each subject and its figures, if the source is dated. Rows with one `identity` are one subject.
pub(super) fn read<K: Ord>(opened: &Opened, identity: impl Fn(usize) -> K) -> Result<Option<Vec<(usize, Series)>>> {
    let features = opened.features()?;
    let mut figures: Vec<(usize, f64, f64)> = Vec::new();
    if !opened.source.year_columns.is_empty() {
        for (column, year) in year_columns(features, opened.source) {
            let people = opened.numbers_in(column, false)?.into_iter().enumerate();
            figures.extend(people.filter_map(|(row, people)| Some((row, year, people?))));
        }
        if figures.is_empty() {
            return Err(opened.error("has no figures in any column that `year_columns` describes"));
        }
    } else if opened.source.fields.get("year").is_some_and(|column| !column.is_empty()) {
        let rows = opened.numbers("year")?.into_iter().zip(opened.numbers("population")?).enumerate();
        figures.extend(rows.filter_map(|(row, (year, people))| Some((row, year?, people?))));
    } else {
        return Ok(None);
    }
    let mut subjects: BTreeMap<K, (usize, Series)> = BTreeMap::new();
    for (row, year, people) in figures.into_iter().filter(|&(_, _, people)| people >= 0.0) {
        subjects.entry(identity(row)).or_insert((row, Series::default())).1.set(year, people * opened.scale());
    }
    Ok(Some(subjects.into_values().collect()))
}

/// Each column that holds the people of one year, and that year.
pub(super) fn year_columns<'a>(features: &'a Features, source: &'a Source) -> impl Iterator<Item = (&'a str, f64)> {
    features.columns().iter().filter_map(|column| Some((column.as_str(), year_of(column, &source.year_columns)?)))
}

/// In a pattern, `{}` stands for a year, and `{-}` for a year BC.
fn year_of(column: &str, patterns: &[String]) -> Option<f64> {
    let column = column.trim().to_lowercase();
    patterns.iter().flat_map(|pattern| [(pattern, "{}", 1.0), (pattern, "{-}", -1.0)]).find_map(
        |(pattern, slot, sign)| {
            let pattern = pattern.to_lowercase();
            let (before, after) = pattern.split_once(slot)?;
            Some(sign * f64::from(column.strip_prefix(before)?.strip_suffix(after)?.parse::<i32>().ok()?))
        },
    )
}

#[cfg(test)]
mod tests {
    use super::Series;

    #[test]
    fn no_figure_is_carried_across_centuries() {
        let series = Series(vec![(-1300.0, 40.0), (-1100.0, 10.0), (1900.0, 900.0)]);
        let found = [-1200.0, -1060.0, 1337.0, 1860.0].map(|year| series.at(year, 50.0, 300.0));
        assert_eq!(found, [Some(20.0), Some(10.0), None, Some(900.0)]);
        assert_eq!(Series(vec![(1850.0, 40.0), (1860.0, 80.0)]).at(1830.0, 50.0, 300.0), Some(10.0));
    }
}
