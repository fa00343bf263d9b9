//! Map projections of the unit sphere, in radians. They follow PROJ's spherical formulae.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};
use std::sync::LazyLock;

use libm::{asin, atan, atan2, cos, exp, log, pow, sin, tan};

/// How the globe is flattened. Angles in the fields are degrees.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Projection {
    /// Gall stereographic: a compromise that enlarges the middle latitudes.
    Gall,
    /// Longitude and latitude as they are.
    Equirectangular,
    /// Miller cylindrical.
    Miller,
    /// Mercator: true shapes.
    Mercator,
    /// Equal Earth: true areas, with curved sides.
    EqualEarth,
    /// Lambert conformal conic, for a continent in the middle latitudes.
    LambertConic {
        /// The two parallels of true scale. They must not mirror each other about the equator.
        parallels: [f64; 2],
    },
    /// Lambert azimuthal equal-area, for a pole or a round region.
    LambertAzimuthal {
        /// The latitude of the centre.
        latitude: f64,
    },
}

/// Of a conic projection: the cone constant, and the radius of the equator's arc.
pub(crate) type Cone = (f64, f64);

const GALL_Y: f64 = 1.0 + FRAC_1_SQRT_2;
const EQUAL_EARTH: [f64; 4] = [1.340264, -0.081106, 0.000893, 0.003796];
const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;

/// The steps from the equator to a pole in the tables of [`Projection::forward_nearly`].
const STEPS: usize = 8192;
static GALL: LazyLock<Vec<[f64; 2]>> = LazyLock::new(|| Projection::Gall.table());
static MILLER: LazyLock<Vec<[f64; 2]>> = LazyLock::new(|| Projection::Miller.table());

impl Projection {
    fn table(self) -> Vec<[f64; 2]> {
        (0..=STEPS + 1)
            .map(|step| self.forward(1.0, step as f64 / STEPS as f64 * std::f64::consts::FRAC_PI_2))
            .collect()
    }

    /// As [`forward`](Self::forward), from a table where there is one. Coasts have millions of points.
    #[inline(always)]
    pub(crate) fn forward_nearly(self, cone: Cone, lon: f64, lat: f64) -> [f64; 2] {
        let table = match self {
            Self::Gall => &GALL,
            Self::Miller => &MILLER,
            Self::Equirectangular => return [lon, lat],
            _ => return self.forward_on(cone, lon, lat),
        };
        let place = (lat.abs() * (STEPS as f64 / std::f64::consts::FRAC_PI_2)).min(STEPS as f64);
        let ([x, below], [_, above]) = (table[place as u32 as usize], table[place as u32 as usize + 1]);
        [x * lon, (below + (above - below) * (place - f64::from(place as u32))).copysign(lat)]
    }

    /// Whether x depends on longitude alone and y on latitude alone.
    pub fn is_cylindrical(self) -> bool {
        matches!(self, Self::Gall | Self::Equirectangular | Self::Miller | Self::Mercator)
    }

    /// The plane coordinates of a point whose longitude is measured from the central meridian.
    pub fn forward(self, lon: f64, lat: f64) -> [f64; 2] {
        self.forward_on(self.cone(), lon, lat)
    }

    /// It takes longer to work out than a point does, so a grid keeps it.
    pub(crate) fn cone(self) -> Cone {
        if let Self::LambertConic { parallels } = self { cone_of(parallels) } else { (0.0, 0.0) }
    }

    pub(crate) fn forward_on(self, (cone, scale): Cone, lon: f64, lat: f64) -> [f64; 2] {
        match self {
            Self::Gall => [lon * FRAC_1_SQRT_2, GALL_Y * tan(lat / 2.0)],
            Self::Equirectangular => [lon, lat],
            Self::Miller => [lon, 1.25 * log(tan(FRAC_PI_4 + 0.4 * lat))],
            Self::Mercator => [lon, log(isometric(lat))],
            Self::EqualEarth => {
                let angle = asin(HALF_ROOT_3 * sin(lat));
                let (y, slope) = equal_earth_curve(angle);
                [lon * cos(angle) / (HALF_ROOT_3 * slope), y]
            }
            Self::LambertConic { .. } => {
                let radius = scale * pow(isometric(lat), -cone);
                [radius * sin(cone * lon), scale - radius * cos(cone * lon)]
            }
            Self::LambertAzimuthal { latitude } => {
                let (sine, cosine) = libm::sincos(latitude.to_radians());
                let stretch = (2.0 / (1.0 + sine * sin(lat) + cosine * cos(lat) * cos(lon)).max(1e-12)).sqrt();
                [stretch * cos(lat) * sin(lon), stretch * (cosine * sin(lat) - sine * cos(lat) * cos(lon))]
            }
        }
    }

    /// The inverse of [`forward`](Self::forward). Off the globe's image it gives a finite point without meaning.
    pub fn inverse(self, x: f64, y: f64) -> [f64; 2] {
        self.inverse_on(self.cone(), x, y)
    }

    pub(crate) fn inverse_on(self, (cone, scale): Cone, x: f64, y: f64) -> [f64; 2] {
        match self {
            Self::Gall => [x / FRAC_1_SQRT_2, 2.0 * atan(y / GALL_Y)],
            Self::Equirectangular => [x, y],
            Self::Miller => [x, 2.5 * (atan(exp(0.8 * y)) - FRAC_PI_4)],
            Self::Mercator => [x, 2.0 * atan(exp(y)) - FRAC_PI_2],
            Self::EqualEarth => {
                let newton_step = |angle: f64, _| {
                    let (found, slope) = equal_earth_curve(angle);
                    angle - (found - y) / slope
                };
                let angle = (0..6).fold(y / EQUAL_EARTH[0], newton_step);
                let slope = equal_earth_curve(angle).1;
                [HALF_ROOT_3 * x * slope / cos(angle), asin((sin(angle) / HALF_ROOT_3).clamp(-1.0, 1.0))]
            }
            Self::LambertConic { .. } => {
                let (x, y) = (x * cone.signum(), (scale - y) * cone.signum());
                let radius = (x * x + y * y).sqrt();
                [atan2(x, y) / cone, 2.0 * atan(pow(scale.abs() / radius, 1.0 / cone)) - FRAC_PI_2]
            }
            Self::LambertAzimuthal { latitude } => {
                let (sine, cosine) = libm::sincos(latitude.to_radians());
                let radius = (x * x + y * y).sqrt().max(1e-12);
                let (out, along) = libm::sincos(2.0 * asin((radius / 2.0).min(1.0)));
                let lat = asin((along * sine + y * out * cosine / radius).clamp(-1.0, 1.0));
                [atan2(x * out, radius * cosine * along - y * sine * out), lat]
            }
        }
    }

    /// The projection's own part of a PROJ string.
    pub fn to_proj(self) -> String {
        match self {
            Self::Gall => "+proj=gall".into(),
            Self::Equirectangular => "+proj=eqc".into(),
            Self::Miller => "+proj=mill".into(),
            Self::Mercator => "+proj=merc".into(),
            Self::EqualEarth => "+proj=eqearth".into(),
            Self::LambertConic { parallels: [first, second] } => {
                format!("+proj=lcc +lat_0=0 +lat_1={first} +lat_2={second}")
            }
            Self::LambertAzimuthal { latitude } => format!("+proj=laea +lat_0={latitude}"),
        }
    }

    /// Reads a string that holds [`to_proj`](Self::to_proj), and its central meridian.
    pub fn from_proj(text: &str) -> Option<(Self, f64)> {
        let word = |key: &str| text.split_whitespace().find_map(|term| term.strip_prefix(key));
        let number = |key: &str| word(key)?.parse::<f64>().ok().filter(|number| number.is_finite());
        let projection = match word("+proj=")? {
            "gall" => Self::Gall,
            "eqc" => Self::Equirectangular,
            "mill" => Self::Miller,
            "merc" => Self::Mercator,
            "eqearth" => Self::EqualEarth,
            "lcc" => Self::LambertConic { parallels: [number("+lat_1=")?, number("+lat_2=")?] },
            "laea" => Self::LambertAzimuthal { latitude: number("+lat_0=")? },
            _ => return None,
        };
        Some((projection, number("+lon_0=").unwrap_or(0.0)))
    }
}

/// Kept off the poles, which conformal projections send to infinity.
fn isometric(lat: f64) -> f64 {
    const LIMIT: f64 = FRAC_PI_2 - 1e-4;
    tan(FRAC_PI_4 + lat.clamp(-LIMIT, LIMIT) / 2.0)
}

/// The polynomial that spaces Equal Earth's parallels, and its derivative.
fn equal_earth_curve(angle: f64) -> (f64, f64) {
    let [a, b, c, d] = EQUAL_EARTH;
    let square = angle * angle;
    let sixth = square * square * square;
    (angle * (a + b * square + sixth * (c + d * square)), a + 3.0 * b * square + sixth * (7.0 * c + 9.0 * d * square))
}

fn cone_of(parallels: [f64; 2]) -> Cone {
    let [first, second] = parallels.map(f64::to_radians);
    let cone = if first == second {
        sin(first)
    } else {
        log(cos(first) / cos(second)) / log(isometric(second) / isometric(first))
    };
    (cone, cos(first) * pow(isometric(first), cone) / cone)
}
