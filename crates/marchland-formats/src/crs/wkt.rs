//! Well-known text, as in a `.prj`.

use proj4wkt::Builder;
use proj4wkt::builder::Node;

use super::{Crs, datum_shift, proj_of_code, unconvertible};
use crate::error::{Fault, quote};
use crate::limits;

/// Esri's text names a datum and leaves out its shift, which is up to several hundred metres. These are the EPSG
/// systems that have it.
#[rustfmt::skip]
const ESRI_DATUMS: [(&str, u32); 39] = [
    ("Amersfoort", 4289), ("Arc_1960", 4210), ("Australian_1966", 4202), ("Australian_1984", 4203),
    ("Beijing_1954", 4214), ("Belge_1972", 4313), ("CH1903", 4149), ("CH1903+", 4150), ("Campo_Inchauspe", 4221),
    ("Cape", 4222), ("Corrego_Alegre", 4225), ("Datum_73", 4274), ("Deutsches_Hauptdreiecksnetz", 4314),
    ("Egypt_1907", 4229), ("European_1950", 4230), ("GGRS_1987", 4121), ("Hungarian_1972", 4237),
    ("Indian_1975", 4240), ("Israel", 4141), ("KKJ", 4123), ("Lisbon", 4207), ("Luxembourg_Reference_Frame", 4181),
    ("MGI", 4312), ("Minna", 4263), ("Monte_Mario", 4265), ("NTF", 4275), ("New_Zealand_1949", 4272),
    ("North_American_1927", 4267), ("OSGB_1936", 4277), ("Provisional_S_American_1956", 4248),
    ("Nouvelle_Triangulation_Francaise_(Paris)", 4275),
    ("Pulkovo_1942", 4284), ("Pulkovo_1942_Adj_1958", 4179), ("RT_1990", 4124), ("S_JTSK", 4156),
    ("South_American_1969", 4618), ("TM65", 4299), ("TM75", 4300), ("Tokyo", 4301),
];

pub(super) fn parse(text: &str) -> Result<Crs, Fault> {
    limits::NESTING.check(depth(text))?;
    if let Some(crs) = own_code(text).and_then(|code| Crs::from_code(code).ok()) {
        return Ok(crs);
    }
    let name = text.split('"').nth(1).unwrap_or(text);
    // GDAL adds a PROJ string where the rest would mislead, as for Web Mercator.
    if let Some(definition) = text.split("\"PROJ4\"").nth(1).and_then(|rest| rest.split('"').nth(1)) {
        return Crs::from_proj(name, definition, None);
    }
    let unreadable = |_| unconvertible(name, "its projection is unknown, or its text is damaged");
    let mut definition = proj4wkt::wkt_to_projstring(text).map_err(unreadable)?;
    let radians_per_unit = match Builder::new().parse(text).map_err(unreadable)? {
        Node::GEOGCRS(system) => system.unit.map(|unit| unit.factor),
        _ => None,
    };
    if datum_shift(&definition).is_none() {
        let datum = text.split("DATUM[\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap_or_default();
        let known = ESRI_DATUMS.iter().find(|(esri, _)| esri.eq_ignore_ascii_case(datum.trim_start_matches("D_")));
        let code = known.map(|&(_, code)| code).or_else(|| base_code(text));
        if let Some(shift) = code.and_then(proj_of_code).and_then(datum_shift) {
            definition = format!("{} {shift}", definition.replace(" +towgs84=0,0,0,0,0,0,0", ""));
        } else if !definition.contains("+towgs84") && !needs_no_shift(datum) {
            return Err(unconvertible(name, format!("it does not say where its datum {} lies", quote(datum))));
        }
    }
    Crs::from_proj(name, &definition, radians_per_unit)
}

/// Spheres and nameless datums stand for WGS 84 drawn simply.
fn needs_no_shift(datum: &str) -> bool {
    let datum = datum.to_lowercase();
    datum.is_empty() || ["wgs", "sphere", "unknown", "unnamed", "specified"].iter().any(|word| datum.contains(word))
}

/// The code of the whole system, which comes last: `…,AUTHORITY["EPSG","27700"]]`.
fn own_code(text: &str) -> Option<u32> {
    let tail: String = text.rsplit_once("\"EPSG\",")?.1.chars().filter(|&c| c != '"' && !c.is_whitespace()).collect();
    tail.strip_suffix("]]")?.parse().ok()
}

/// The code of the geographic system under a projection, or that of its datum, which is 2000 higher.
fn base_code(text: &str) -> Option<u32> {
    let base = text.split("PROJECTION[").next()?.split("CONVERSION[").next()?;
    let code = |rest: &str| rest.split(']').next()?.trim().trim_matches('"').parse().ok();
    base.split("\"EPSG\",").skip(1).filter_map(code).find_map(|code: u32| match code {
        4120..=4904 => Some(code),
        6120..=6317 | 6600..=6904 if !base.contains("BASEGEO") => Some(code - 2000),
        _ => None,
    })
}

fn depth(text: &str) -> usize {
    let levels = text.bytes().scan(0usize, |level, byte| {
        *level = (*level + usize::from(b"[(".contains(&byte))).saturating_sub(usize::from(b"])".contains(&byte)));
        Some(*level)
    });
    levels.max().unwrap_or(0)
}
