//! Where Crusader Kings, Victoria and Europa Universalis place their models.

use std::fmt::Display;

use marchland_geo::Pixel;
use marchland_paradox::script::Script;

use crate::world::World;

/// One kind of model.
pub(crate) struct Locators<'a> {
    pub name: &'a str,
    pub layer: &'a str,
    /// Whether it floats, where it is over water.
    pub floats: bool,
}

impl Locators<'_> {
    pub fn file(&self, world: &World, places: impl IntoIterator<Item = (impl Display, Pixel)>) -> String {
        let mut script = Script::new();
        script.block("game_object_locator", |locator| {
            locator.text("name", self.name).flag("clamp_to_water_level", self.floats);
            locator.flag("render_under_water", false).flag("generated_content", false).text("layer", self.layer);
            locator.block("instances", |instances| {
                for (id, pixel) in places {
                    let [x, y] = world.upward(pixel);
                    instances.line(format_args!(
                        "{{ id = {id} position = {{ {x}.5 0 {y}.5 }} rotation = {{ 0 0 0 1 }} scale = {{ 1 1 1 }} }}"
                    ));
                }
            });
        });
        script.with_bom()
    }
}
