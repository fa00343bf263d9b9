//! The recipe that `marchland init` writes.

use marchland_tables::Method;

use super::tables::Role;
use super::{Recipe, Settings};
use crate::error::Result;

/// A line of `[cut]` for every new recipe. A new map has no borders to keep, so it can afford to meet its count.
pub const HOLD_COUNT: &str = "hold_count = true    # even if that leaves some cities without a location of their own";

const EXAMPLES: &str = r##"# A place that must have a location of its own:
# [[places]]
# key = "karaman"
# name = "Karaman"
# lon = 33.22
# lat = 37.18

# Someone who holds land when the game starts:
# [[factions]]
# key = "karamanids"
# colour = "#3a7ca5"
# capital = "karaman"
# reach_km = 150
"##;

/// A short, commented recipe that extends a preset and builds as it stands.
pub fn starter(preset: &str) -> Result<String> {
    let recipe = Recipe::load(preset, &[])?;
    let settings = recipe.settings();
    let (grid, cut) = (settings.grid.get_ref(), settings.cut.get_ref());
    let extends = serde_json::Value::from(preset);
    let width = grid.width.map_or(4096, |width| *width);
    let is_invented = settings.computes(Role::Land);
    let (drawn, rest) =
        if is_invented { ("another world", nature(settings)) } else { ("other borders", EXAMPLES.into()) };
    let counts = match (cut.method, cut.land) {
        (Method::Grow, Some(land)) => {
            format!(
                "land = {}    # locations to aim for\nwater = {}    # or leave it out, to suit the land\n{HOLD_COUNT}\n",
                *land,
                cut.water.map_or(*land / 5, |water| *water)
            )
        }
        (_, Some(land)) => format!("land = {}    # regions to aim for\n", *land),
        (_, None) => String::new(),
    };
    Ok(format!(
        r##"# A Marchland recipe. Build it with `marchland build` and this file's name.
format = 1
extends = {extends}    # whatever is not set here comes from this preset
seed = {seed}    # another number draws {drawn}

[grid]
width = {width}    # pixels; a quarter of this makes a quick draft
# bounds = [-25, 30, 45, 72]    # a part of the world: west, south, east, north

[cut]
{counts}
{rest}"##,
        seed = settings.seed
    ))
}

fn nature(settings: &Settings) -> String {
    let generate = &settings.generate;
    format!(
        r#"[generate]
land_share = {}
continents = {}
# mountains = 0.14    # their share of the land
warmth = {}    # degrees warmer than the Earth
wetness = {}    # times its rain

[realms]
count = {}    # factions to grow

# A range where you want one:
# [[generate.ranges]]
# key = "spine"
# line = [[10, 20], [25, 32], [44, 35]]
# height_m = 5000
"#,
        **generate.land_share.get_ref(),
        **generate.continents.get_ref(),
        **generate.warmth.get_ref(),
        **generate.wetness.get_ref(),
        *settings.realms.count
    )
}
