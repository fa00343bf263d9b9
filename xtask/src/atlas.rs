//! The files of `marchland-atlas`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::json;

use crate::originals::{Originals, rows};
use crate::simplify::simplified;
use crate::{Derived, names, towns, write};

pub fn derive(originals: &Originals) -> Result<Vec<Derived>> {
    let countries = originals.natural_earth("admin_0_countries")?;
    let countries = rows(&countries, ["adm0_a3", "name", "admin", "subregion", "pop_est"])?.into_iter();
    let countries: BTreeMap<&str, [String; 4]> = countries
        .map(|[code, name, admin, subregion, people]| {
            let people = people.parse::<f64>().unwrap_or(0.0).max(0.0);
            (code, [code.to_owned(), names::country(name, admin), subregion.to_owned(), format!("{people:.0}")])
        })
        .collect();
    Ok(vec![
        ("states.zip", states(originals, |code| Some(&countries.get(code)?[1]))?),
        (
            "countries.zip",
            write::csv("countries", ["adm0_a3", "name", "subregion", "population"], countries.values().cloned())?,
        ),
        ("towns.zip", towns::derive(originals)?),
        ("features.zip", features(originals)?),
    ])
}

fn states<'a>(originals: &Originals, country_name: impl Fn(&str) -> Option<&'a String>) -> Result<Vec<u8>> {
    let states = originals.natural_earth("admin_1_states_provinces")?;
    let mut properties = Vec::new();
    for [code, name, name_en, region, country] in rows(&states, ["adm1_code", "name", "name_en", "region", "adm0_a3"])?
    {
        let admin = country_name(country).with_context(|| format!("there is no country {country}"))?;
        let name = names::english(admin, names::english(name, name_en));
        properties
            .push(json!({ "adm1_code": code, "name": name, "region": region, "adm0_a3": country, "admin": admin }));
    }
    write::topojson("states", states.geometries.iter().cloned().zip(properties))
}

fn features(originals: &Originals) -> Result<Vec<u8>> {
    let mut features = Vec::new();
    for theme in ["geography_regions_polys", "geography_regions_points"] {
        let regions = originals.natural_earth(theme)?;
        for (shape, [name, name_en, class]) in
            regions.geometries.iter().zip(rows(&regions, ["name", "name_en", "featurecla"])?)
        {
            if !name.eq_ignore_ascii_case("Null Island") {
                let properties = json!({ "name": names::feature(name, name_en), "featurecla": class.to_lowercase() });
                features.push((simplified(shape, 0.03), properties));
            }
        }
    }
    write::topojson("features", features)
}
