//! Hearts of Iron IV, which stops at nearly any fault of its map.

mod buildings;
mod provinces;
mod states;

use super::atlas::Atlas;
use super::images::{Image, Layout};
use super::inspector::Inspector;
use super::{heights, rivers};

const SEA_LEVEL: f64 = 95.0 / 255.0;

pub(super) fn check(inspector: &mut Inspector) -> Option<()> {
    inspector.read_descriptor("history/states");
    inspector.localisation(&["localisation"]);
    let atlas = provinces::check(inspector)?;
    provinces::check_adjacencies(inspector, &atlas);
    check_bitmaps(inspector, &atlas);
    let states = states::check(inspector, &atlas);
    // The rest is judged by the states, some of which would be the base game's.
    if inspector.is_whole {
        buildings::check(inspector, &atlas, &states);
        buildings::check_supply(inspector, &atlas, &states);
    }
    Some(())
}

fn check_bitmaps(inspector: &mut Inspector, atlas: &Atlas) {
    let size = Some(atlas.grid.size());
    rivers::check(inspector, "map/rivers.bmp", atlas);
    if let Some(image) = Image::read(inspector, "map/heightmap.bmp", Layout::Indexed, size) {
        heights::check_sea_level(inspector, atlas, &image, SEA_LEVEL);
    }
    Image::read(inspector, "map/terrain.bmp", Layout::Indexed, size);
    Image::read(inspector, "map/trees.bmp", Layout::Indexed, None);
    Image::read(inspector, "map/world_normal.bmp", Layout::Rgb, None);
    if let Some(cities) = Image::read(inspector, "map/cities.bmp", Layout::Indexed, size) {
        let is_ramp = (0..=255).zip(&cities.palette).all(|(index, colour)| colour[..3] == [index; 3]);
        inspector.require(!is_ramp, "palette", &cities.at, "its palette must not be a ramp of greys");
    }
}
