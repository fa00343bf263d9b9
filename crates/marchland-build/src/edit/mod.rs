//! Changes to a finished cut. They come after it so that each can alter only its own surroundings.

mod overrides;
mod places;

use marchland_map::{Map, parse_point};
use toml::Spanned;

pub(crate) use self::overrides::{Override, apply_overrides};
pub(crate) use self::places::{Place, carve_places};
use crate::describe::World;
use crate::error::{Error, Result};

/// The index of the location that a recipe means by a key, a name or `LON,LAT`.
fn locate(place: &Spanned<String>, map: &Map, world: &World) -> Result<usize> {
    let id = match parse_point(place.get_ref()) {
        None => map.find(place.get_ref()).map(|location| location.id).map_err(Error::from),
        Some(point) => {
            let id = world.layers.grid.pixel_at(point).map(|pixel| world.board.ids.get(pixel));
            id.filter(|&id| id != 0)
                .ok_or_else(|| Error::new(format!("there is no location at {place}")).hint("the order is LON,LAT"))
        }
    };
    id.map(|id| id as usize - 1).map_err(|error| error.at(place.span()))
}
