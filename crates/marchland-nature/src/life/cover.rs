//! The wild cover, by warmth and moisture as in Whittaker's diagram.

use super::Habitat;
use crate::air::{SNOW_LINE_C, TREE_LINE_C};

/// Dry land is no sandy desert where the year is colder than the first, and is tundra where its summer is colder than the second.
const FROZEN_C: f32 = -2.0;
const COOL_SUMMER_C: f32 = 14.0;
/// The least moisture of steppe, of grassland and of forest, where 1 is the edge of the dry climates.
const MOISTURES: [f32; 3] = [0.45, 1.0, 1.75];
/// Where there is no winter, the least rain of forest and of jungle.
const FROSTLESS_C: f32 = 16.0;
const TROPICAL_RAIN_MM: [f32; 2] = [1300.0, 1650.0];
/// A great river's banks are this much moister. Slopes hold their trees, and count as wetter by a share for each metre of steepness.
const BANK_MOISTURE: f32 = 0.75;
const SLOPE_MOISTURE: f32 = 0.0012;
/// A marsh is level, low and wet. The last is the least sum of its river and its chance.
const MARSH_STEEPNESS: f32 = 9.0;
const MARSH_HEIGHT_M: f32 = 300.0;
const MARSH_WETNESS: f32 = 1.05;

/// What grows by itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the words are the presets' types of vegetation")]
pub enum Cover {
    #[default]
    Grassland,
    Forest,
    Jungle,
    Marsh,
    Steppe,
    Desert,
    Tundra,
    Ice,
}

impl Cover {
    /// In the order of their numbers, with their names in a recipe.
    pub const NAMED: [(Self, &str); 8] = [
        (Self::Grassland, "grassland"),
        (Self::Forest, "forest"),
        (Self::Jungle, "jungle"),
        (Self::Marsh, "marsh"),
        (Self::Steppe, "steppe"),
        (Self::Desert, "desert"),
        (Self::Tundra, "tundra"),
        (Self::Ice, "ice"),
    ];

    /// The one that a type of vegetation stands for, if it is a word that Marchland's presets use.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|&(_, known)| known == name).map(|(cover, _)| cover)
    }

    #[inline]
    pub(super) fn of(habitat: &Habitat) -> Self {
        let &Habitat { year, height_m, steepness, watered, patch, .. } = habitat;
        let shelter = 1.0 + (SLOPE_MOISTURE * steepness).min(0.3);
        let moisture = shelter * year.moisture() + BANK_MOISTURE * watered.min(1.2);
        let rain_mm = shelter * year.rain_mm * (1.0 + 0.2 * watered);
        let is_sodden =
            steepness < MARSH_STEEPNESS && height_m < MARSH_HEIGHT_M && 0.6 * watered + 0.45 * patch > MARSH_WETNESS;
        match moisture {
            _ if year.warmest_c < SNOW_LINE_C => Self::Ice,
            _ if year.warmest_c < TREE_LINE_C => Self::Tundra,
            dry if dry < MOISTURES[1] && year.warmest_c < COOL_SUMMER_C => Self::Tundra,
            dry if dry < MOISTURES[0] && year.mean_c() > FROZEN_C => Self::Desert,
            dry if dry < MOISTURES[1] => Self::Steppe,
            _ if is_sodden => Self::Marsh,
            _ if year.coldest_c > FROSTLESS_C && rain_mm >= TROPICAL_RAIN_MM[1] => Self::Jungle,
            _ if year.coldest_c > FROSTLESS_C && rain_mm < TROPICAL_RAIN_MM[0] => Self::Grassland,
            dry if dry < MOISTURES[2] => Self::Grassland,
            _ => Self::Forest,
        }
    }
}
