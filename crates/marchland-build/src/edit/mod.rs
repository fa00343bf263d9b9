//! Changes to a finished cut. They come after it so that each can alter only its own surroundings.

mod directory;
mod entry;
mod overrides;
mod places;
mod reshape;
mod shapes;
mod tables;

use marchland_map::{Map, parse_point};
use toml::Spanned;

pub(crate) use self::directory::Directory;
pub(crate) use self::entry::Edit;
pub(crate) use self::overrides::{Override, apply_overrides};
pub(crate) use self::places::{Place, carve_places};
pub(crate) use self::reshape::reshape;
pub(crate) use self::tables::{regroup, relink, rename};
use crate::describe::World;
use crate::error::{Error, Result};

/// The index of the location that a recipe means by a key, a name or `LON,LAT`.
pub(crate) fn locate(place: &Spanned<String>, map: &Map, world: &World) -> Result<usize> {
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
