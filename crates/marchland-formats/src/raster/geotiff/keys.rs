//! The GeoTIFF keys, which declare a coordinate system by a code or by its parts.

use tiff::tags::Tag;

use super::Decoder;
use crate::crs::{Crs, proj_of_code, unconvertible};
use crate::error::Fault;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
const TO_WGS84: u16 = 2062;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_UNIT: u16 = 4099;
const USER_DEFINED: u32 = 32767;

/// Each PROJ parameter, and the keys that the various methods keep it in.
const PARAMETERS: [(&str, &[u16]); 7] = [
    ("lat_1", &[3078]),
    ("lat_2", &[3079]),
    ("lon_0", &[3080, 3084, 3088, 3095]),
    ("lat_0", &[3081, 3085, 3089]),
    ("x_0", &[3082, 3086, 3090]),
    ("y_0", &[3083, 3087, 3091]),
    ("k_0", &[3092, 3093]),
];

pub(super) struct Keys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
    citations: String,
}

impl Keys {
    pub fn of(decoder: &mut Decoder) -> Self {
        Self {
            directory: decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
            doubles: decoder.get_tag_f64_vec(Tag::GeoDoubleParamsTag).unwrap_or_default(),
            citations: decoder.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default(),
        }
    }

    /// The tag that holds a key's values, their count, and their offset or the value itself.
    fn entry(&self, key: u16) -> Option<[usize; 3]> {
        let &[_, tag, count, value] = self.directory.as_chunks().0.iter().skip(1).find(|entry| entry[0] == key)?;
        Some([tag, count, value].map(usize::from))
    }

    fn code(&self, key: u16) -> Option<u32> {
        let [tag, _, value] = self.entry(key)?;
        Some(value as u32).filter(|&code| tag == 0 && code != 0 && code != USER_DEFINED)
    }

    fn numbers(&self, key: u16) -> Option<&[f64]> {
        let [_, count, offset] = self.entry(key)?;
        self.doubles.get(offset..offset + count)
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.numbers(key)?.first().copied()
    }

    pub fn pixels_are_points(&self) -> bool {
        self.code(RASTER_TYPE) == Some(2)
    }

    /// Nothing if the keys declare none.
    pub fn crs(&self) -> Option<Result<Crs, Fault>> {
        let is_projected = self.code(MODEL_TYPE) == Some(1) || self.entry(PROJECTED_SYSTEM).is_some();
        if let Some(code) = self.code(if is_projected { PROJECTED_SYSTEM } else { GEOGRAPHIC_SYSTEM }) {
            return Some(Crs::from_code(code));
        }
        if let Some((_, wkt)) = self.citations.split_once("ESRI PE String = ") {
            return wkt.split('|').next().map(Crs::parse);
        }
        let name = self.citations.split('|').next().unwrap_or_default();
        let projection = match self.code(MODEL_TYPE) {
            _ if is_projected => self.projection(),
            Some(2) => Some("+proj=longlat".to_owned()),
            _ => return None,
        };
        let grads = (self.code(ANGULAR_UNIT) == Some(9105)).then_some(std::f64::consts::PI / 200.0);
        Some(match projection {
            Some(projection) => Crs::from_proj(name, &format!("{projection} {}", self.datum()), grads),
            None => Err(unconvertible(name, "its projection is unknown")),
        })
    }

    fn projection(&self) -> Option<String> {
        let unit = self.code(LINEAR_UNIT).map_or(self.number(LINEAR_UNIT_SIZE).or(Some(1.0)), metres_per_unit)?;
        let origin_latitude = self.number(3081).unwrap_or(90.0);
        let method = match (self.code(PROJECTION), self.code(METHOD)) {
            (Some(zone @ 16001..=16060), _) => format!("utm +zone={}", zone - 16000),
            (Some(zone @ 16101..=16160), _) => format!("utm +zone={} +south", zone - 16100),
            (_, Some(1)) => "tmerc".to_owned(),
            (_, Some(7)) => self.number(3078).map_or("merc".to_owned(), |parallel| format!("merc +lat_ts={parallel}")),
            (_, Some(8)) => "lcc".to_owned(),
            (_, Some(9)) => format!("lcc +lat_1={origin_latitude}"),
            (_, Some(10)) => "laea".to_owned(),
            (_, Some(11)) => "aea".to_owned(),
            (_, Some(12)) => "aeqd".to_owned(),
            (_, Some(13)) => "eqdc".to_owned(),
            (_, Some(14)) => "stere".to_owned(),
            (_, Some(15)) => format!("stere +lat_0={} +lat_ts={origin_latitude}", 90f64.copysign(origin_latitude)),
            (_, Some(16)) => "sterea".to_owned(),
            (_, Some(17)) => format!("eqc +lat_ts={}", self.number(3078).unwrap_or(0.0)),
            (_, Some(18)) => "cass".to_owned(),
            (_, Some(19)) => "gnom".to_owned(),
            (_, Some(21)) => "ortho".to_owned(),
            (_, Some(22)) => "poly".to_owned(),
            (_, Some(20)) => "mill +R_A".to_owned(),
            (_, Some(23)) => "robin".to_owned(),
            (_, Some(24)) => "sinu".to_owned(),
            (_, Some(28)) => format!("cea +lat_ts={}", self.number(3078).unwrap_or(0.0)),
            _ => return None,
        };
        let mut definition = format!("+proj={method} +to_meter={unit}");
        for (name, keys) in PARAMETERS.into_iter().filter(|(name, _)| !method.contains(name)) {
            if let Some(value) = keys.iter().find_map(|&key| self.number(key)) {
                definition += &format!(" +{name}={}", if matches!(name, "x_0" | "y_0") { value * unit } else { value });
            }
        }
        Some(definition)
    }

    fn datum(&self) -> String {
        // A datum's code is 2000 above that of its geographic system.
        let code = self.code(GEOGRAPHIC_SYSTEM).or_else(|| self.code(DATUM)?.checked_sub(2000));
        if let Some(datum) = code.and_then(proj_of_code).and_then(|definition| definition.strip_prefix("+proj=longlat"))
        {
            return datum.to_owned();
        }
        let flattening = self.number(INVERSE_FLATTENING).filter(|&inverse| inverse != 0.0);
        let mut datum = match (self.number(SEMI_MAJOR_AXIS), flattening) {
            (Some(a), Some(inverse)) => format!("+a={a} +rf={inverse}"),
            (Some(a), None) => format!("+a={a} +b={}", self.number(SEMI_MINOR_AXIS).unwrap_or(a)),
            (None, _) => "+ellps=WGS84".to_owned(),
        };
        if let Some(shift) = self.numbers(TO_WGS84) {
            datum += &format!(" +towgs84={}", shift.iter().map(f64::to_string).collect::<Vec<_>>().join(","));
        }
        if let Some(meridian) = self.number(PRIME_MERIDIAN_LONGITUDE) {
            datum += &format!(" +pm={meridian}");
        }
        datum
    }
}

pub(super) fn metres_per_height_unit(decoder: &mut Decoder) -> f64 {
    Keys::of(decoder).code(VERTICAL_UNIT).and_then(metres_per_unit).unwrap_or(1.0)
}

fn metres_per_unit(code: u32) -> Option<f64> {
    match code {
        9001 => Some(1.0),
        9002 => Some(0.3048),
        9003 => Some(1200.0 / 3937.0),
        9036 => Some(1000.0),
        _ => None,
    }
}
