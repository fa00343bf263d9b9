//! A CF grid mapping: the coordinate system as WKT, or as a projection's name and parameters.

use netcdf_reader::NcVariable;

use super::text;
use crate::crs::{Crs, unconvertible};
use crate::error::Fault;

const PROJECTIONS: [(&str, &str); 12] = [
    ("albers_conical_equal_area", "aea"),
    ("azimuthal_equidistant", "aeqd"),
    ("lambert_azimuthal_equal_area", "laea"),
    ("lambert_conformal_conic", "lcc"),
    ("lambert_cylindrical_equal_area", "cea"),
    ("latitude_longitude", "longlat"),
    ("mercator", "merc"),
    ("orthographic", "ortho"),
    ("polar_stereographic", "stere"),
    ("sinusoidal", "sinu"),
    ("stereographic", "stere"),
    ("transverse_mercator", "tmerc"),
];

const PARAMETERS: [(&str, &str); 12] = [
    ("latitude_of_projection_origin", "lat_0"),
    ("longitude_of_projection_origin", "lon_0"),
    ("longitude_of_central_meridian", "lon_0"),
    ("straight_vertical_longitude_from_pole", "lon_0"),
    ("scale_factor_at_projection_origin", "k_0"),
    ("scale_factor_at_central_meridian", "k_0"),
    ("false_easting", "x_0"),
    ("false_northing", "y_0"),
    ("longitude_of_prime_meridian", "pm"),
    ("earth_radius", "R"),
    ("semi_major_axis", "a"),
    ("towgs84", "towgs84"),
];

/// `metres_per_unit` is that of the axes, in which the false origin is given too.
pub(super) fn crs(mapping: &NcVariable, metres_per_unit: f64) -> Result<Crs, Fault> {
    let whole = ["crs_wkt", "spatial_ref", "proj4", "epsg_code"].into_iter().find_map(|name| text(mapping, name));
    let name = match (whole, text(mapping, "grid_mapping_name")) {
        (Some(definition), _) => return Crs::parse(&definition),
        (None, None) => return Ok(Crs::Degrees),
        (None, Some(name)) => name,
    };
    let Some((_, method)) = PROJECTIONS.into_iter().find(|&(known, _)| known == name) else {
        return Err(unconvertible(&name, "its projection is unknown"));
    };
    let numbers = |name| mapping.attribute(name).and_then(|found| found.value.as_f64_vec()).unwrap_or_default();
    let mut definition = format!("+proj={method} +to_meter={metres_per_unit}");
    for (attribute, parameter) in PARAMETERS {
        let unit = if matches!(parameter, "x_0" | "y_0") { metres_per_unit } else { 1.0 };
        let values: Vec<String> = numbers(attribute).iter().map(|value| (value * unit).to_string()).collect();
        if !values.is_empty() {
            definition += &format!(" +{parameter}={}", values.join(","));
        }
    }
    definition += &match (method, &numbers("standard_parallel")[..]) {
        (_, []) => String::new(),
        ("aea" | "lcc", both @ [first, ..]) => format!(" +lat_1={first} +lat_2={}", both.get(1).unwrap_or(first)),
        (_, [parallel, ..]) => format!(" +lat_ts={parallel}"),
    };
    let [major, minor, inverse] = ["semi_major_axis", "semi_minor_axis", "inverse_flattening"].map(numbers);
    definition += &match (&major[..], &inverse[..]) {
        ([], _) => " +ellps=WGS84".to_owned(),
        (_, &[inverse]) if inverse != 0.0 => format!(" +rf={inverse}"),
        ([major, ..], _) => format!(" +b={}", minor.first().unwrap_or(major)),
    };
    Crs::from_proj(&name, &definition, None)
}
