//! A year's weather in one place, and its climate by Köppen's rules.

/// What is known of the weather in a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Year {
    /// The mean of the coldest month.
    pub coldest_c: f32,
    /// The mean of the warmest.
    pub warmest_c: f32,
    /// In the whole year.
    pub rain_mm: f32,
    /// How much of that falls in the warmer half.
    pub summer_share: f32,
}

/// Köppen's five groups, with the arid and the temperate ones divided.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Year::climate` defines each")]
pub enum Climate {
    #[default]
    Tropical,
    Arid,
    SemiArid,
    Mediterranean,
    Subtropical,
    Oceanic,
    Cold,
    Polar,
}

impl Climate {
    /// In the order of their numbers, with their names in a recipe.
    pub const NAMED: [(Self, &str); 8] = [
        (Self::Tropical, "tropical"),
        (Self::Arid, "arid"),
        (Self::SemiArid, "semi_arid"),
        (Self::Mediterranean, "mediterranean"),
        (Self::Subtropical, "subtropical"),
        (Self::Oceanic, "oceanic"),
        (Self::Cold, "cold"),
        (Self::Polar, "polar"),
    ];

    /// The one that a source's type stands for, if it is a word that Marchland's presets use.
    pub fn named(name: &str) -> Option<Self> {
        let own = Self::NAMED.into_iter().find(|&(_, known)| known == name).map(|(climate, _)| climate);
        own.or((name == "temperate").then_some(Self::Oceanic))
    }
}

/// No tree grows where the warmest month is colder.
pub(crate) const TREE_LINE_C: f32 = 10.0;
/// Where it is colder than this, snow lies all year.
pub(crate) const SNOW_LINE_C: f32 = 2.5;
const TROPICAL_WINTER_C: f32 = 18.0;
const HOT_SUMMER_C: f32 = 22.0;
/// With less of its rain than this, a summer is dry.
const DRY_SUMMER: f32 = 0.4;

impl Year {
    /// The mean of all months.
    #[inline]
    pub fn mean_c(self) -> f32 {
        self.coldest_c.midpoint(self.warmest_c)
    }

    /// The rain as a multiple of the least that keeps a climate from being dry. Summer's rain counts for less.
    #[inline]
    pub fn moisture(self) -> f32 {
        self.rain_mm / self.thirst_mm()
    }

    #[inline]
    fn thirst_mm(self) -> f32 {
        (20.0 * self.mean_c() + 280.0 * ((self.summer_share - 0.25) / 0.5).clamp(0.0, 1.0)).max(80.0)
    }

    /// How much a lake loses in a year.
    #[inline]
    pub fn evaporation_mm(self) -> f32 {
        (300.0 + 28.0 * (self.mean_c().max(0.0) + self.warmest_c.max(0.0))).min(2000.0)
    }

    /// How much of the rain reaches a river, by Pike's form of the Budyko curve.
    #[inline]
    pub fn runoff_mm(self) -> f32 {
        let wetness = self.rain_mm / (0.7 * self.evaporation_mm());
        let thawed_mm = if self.warmest_c < SNOW_LINE_C { 0.0 } else { self.rain_mm };
        thawed_mm * (1.0 - 1.0 / (1.0 + wetness * wetness).sqrt())
    }

    /// By Köppen's limits.
    #[inline]
    pub fn climate(self) -> Climate {
        match self.moisture() {
            _ if self.warmest_c < TREE_LINE_C => Climate::Polar,
            ..0.5 => Climate::Arid,
            ..1.0 => Climate::SemiArid,
            _ if self.coldest_c >= TROPICAL_WINTER_C => Climate::Tropical,
            _ if self.coldest_c <= 0.0 => Climate::Cold,
            _ if self.summer_share < DRY_SUMMER && self.warmest_c >= TROPICAL_WINTER_C => Climate::Mediterranean,
            _ if self.warmest_c >= HOT_SUMMER_C => Climate::Subtropical,
            _ => Climate::Oceanic,
        }
    }

    /// The nearest year of about a given climate, for a place where a source says which it has.
    pub fn within(self, climate: Climate) -> Self {
        const ANY: [f32; 2] = [-90.0, 90.0];
        const HUMID: [f32; 2] = [1.2, 100.0];
        let [coldest, warmest, moisture] = match climate {
            Climate::Tropical => [[19.0, 90.0], [22.0, 90.0], HUMID],
            Climate::Arid => [ANY, [14.0, 90.0], [0.0, 0.3]],
            Climate::SemiArid => [ANY, [14.0, 90.0], [0.55, 0.95]],
            Climate::Mediterranean | Climate::Subtropical | Climate::Oceanic => [[1.0, 17.0], [14.0, 30.0], HUMID],
            Climate::Cold => [[-90.0, -1.0], [11.0, 24.0], HUMID],
            Climate::Polar => [[-90.0, 0.0], [-90.0, 9.0], [0.0, 100.0]],
        };
        let held = |value: f32, [least, most]: [f32; 2]| value.clamp(least, most);
        let year = Self { coldest_c: held(self.coldest_c, coldest), warmest_c: held(self.warmest_c, warmest), ..self };
        Self { rain_mm: held(year.moisture(), moisture) * year.thirst_mm(), ..year }
    }
}
