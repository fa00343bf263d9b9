//! Changes to a finished cut. They come after it so that each can alter only its own surroundings.

mod places;

pub(crate) use self::places::{Place, carve_places};
