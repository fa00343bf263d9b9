//! The preview's colours, ready to be mixed.

use marchland_recipe::tables::PreviewSettings;
use marchland_recipe::values::Colour;
use marchland_render::{Blend, mix};

/// Land fades into the paper's colour, darkened to this share.
const FADED: f32 = 0.88;
/// A thin river needs a deeper colour than a lake: so much of the way to that of the deeps.
const RIVER_DEEPENING: f32 = 0.4;

#[derive(Debug, Clone, Copy)]
pub(super) struct Palette {
    pub paper: Blend,
    pub faded: Blend,
    pub borders: Blend,
    pub shallows: Blend,
    pub deeps: Blend,
    pub fresh_water: Blend,
    pub rivers: Blend,
    pub farmland: Blend,
    pub peaks: Blend,
    pub impassable: Blend,
}

pub(super) fn blend(Colour(rgb): Colour) -> Blend {
    rgb.map(f32::from)
}

impl Palette {
    pub fn of(settings: &PreviewSettings) -> Self {
        Self {
            paper: blend(settings.paper),
            faded: blend(settings.paper).map(|channel| FADED * channel),
            borders: blend(settings.borders),
            shallows: blend(settings.shallows),
            deeps: blend(settings.deeps),
            fresh_water: blend(settings.fresh_water),
            rivers: mix(blend(settings.fresh_water), blend(settings.deeps), RIVER_DEEPENING),
            farmland: blend(settings.farmland),
            peaks: blend(settings.peaks),
            impassable: blend(settings.impassable),
        }
    }
}
