//! Chooses the steps of time that stand for a year.

use super::{Grid, text};
use crate::Options;
use crate::error::{Fault, quote};

#[derive(Default)]
pub(super) struct Slices {
    pub before: usize,
    /// A second step, and its share of the result.
    pub after: Option<(usize, f64)>,
    pub warning: Option<String>,
}

pub(super) fn slices(grid: &Grid, options: &Options) -> Result<Slices, Fault> {
    let dimensions = grid.variable.dimensions.iter().enumerate();
    let mut others = dimensions.filter(|(index, dimension)| !grid.axes.contains(index) && dimension.size != 1);
    let Some((_, time)) = others.next() else { return Ok(Slices::default()) };
    let several =
        |name: &str, advice: &str| Fault::new(format!("it has several slices along {}; {advice}", quote(name)));
    let keep_one = |name: &str| format!("keep one, as with `ncks -d {name},0 in.nc out.nc`");
    if let Some((_, other)) = others.next() {
        return Err(several(&other.name, &keep_one(&other.name)));
    }
    let years = years(grid, &time.name)?.ok_or_else(|| several(&time.name, &keep_one(&time.name)))?;
    let year = f64::from(options.year.ok_or_else(|| several(&time.name, "set `year`"))?);

    let mut steps: Vec<(usize, f64)> = years.into_iter().enumerate().collect();
    steps.sort_by(|a, b| a.1.total_cmp(&b.1));
    if steps.windows(2).any(|pair| pair[0].1 == pair[1].1) {
        return Err(several(
            &time.name,
            "some are in the same year, so average them, as with `cdo yearmean in.nc out.nc`",
        ));
    }
    let (earlier, later) = steps.split_at(steps.partition_point(|&(_, at)| at <= year));
    match (earlier.last(), later.first()) {
        (Some(&(before, at)), _) if at == year => Ok(Slices { before, ..Slices::default() }),
        (Some(&(before, from)), Some(&(after, to))) => Ok(match (year - from) / (to - from) {
            share if options.classes => {
                Slices { before: if share > 0.5 { after } else { before }, ..Slices::default() }
            }
            share => Slices { before, after: Some((after, share)), warning: None },
        }),
        (Some(&(before, at)), None) | (None, Some(&(before, at))) => {
            let warning = format!("its years do not reach {year}, so {at} stands in");
            Ok(Slices { before, after: None, warning: Some(warning) })
        }
        (None, None) => Err(Fault::damaged("it has no slices")),
    }
}

/// The year of each step, or nothing if the dimension is not time.
fn years(grid: &Grid, dimension: &str) -> Result<Option<Vec<f64>>, Fault> {
    let named_year = grid.scope.along(dimension).find(|variable| variable.header.name.eq_ignore_ascii_case("year"));
    let Some(axis) = named_year.or_else(|| grid.scope.coordinates(dimension)) else { return Ok(None) };
    let units = text(axis.header, "units").unwrap_or_default().to_lowercase();
    let days = match text(axis.header, "calendar").unwrap_or_default().to_lowercase().as_str() {
        "noleap" | "365_day" => 365.0,
        "all_leap" | "366_day" => 366.0,
        "360_day" => 360.0,
        "julian" => 365.25,
        _ => 365.2425,
    };
    let (start, years_per_unit) = match units.split_once(" since ") {
        Some((unit, date)) => {
            let years_per_unit = match unit.trim().trim_end_matches('s') {
                "year" | "yr" | "common_year" => 1.0,
                "month" => 1.0 / 12.0,
                "day" => 1.0 / days,
                "hour" => 1.0 / (days * 24.0),
                "minute" => 1.0 / (days * 1440.0),
                "second" => 1.0 / (days * 86_400.0),
                _ => return Ok(None),
            };
            let Some(start) = year_of_date(date) else { return Ok(None) };
            (start, years_per_unit)
        }
        None if units.ends_with("bp") || units.contains("before present") => {
            (1950.0, if units.starts_with('k') { -1000.0 } else { -1.0 })
        }
        None if units.contains("year") || ["time", "year"].contains(&axis.header.name.to_lowercase().as_str()) => {
            (0.0, 1.0)
        }
        None => return Ok(None),
    };
    // Leap days and the change of calendar put a New Year's Day up to a fortnight early.
    const SLACK: f64 = 0.04;
    Ok(Some(
        grid.scope.all_values(&axis)?.into_iter().map(|step| (start + step * years_per_unit + SLACK).floor()).collect(),
    ))
}

/// From `1850-07-01 00:00:00`, to the month.
fn year_of_date(date: &str) -> Option<f64> {
    let date = date.split_whitespace().next()?;
    let (sign, unsigned) = date.strip_prefix('-').map_or((1.0, date), |unsigned| (-1.0, unsigned));
    let mut parts = unsigned.split('-').map(|part| part.parse::<f64>().ok());
    Some(sign * parts.next()?? + (parts.next().flatten().unwrap_or(1.0) - 1.0) / 12.0)
}
