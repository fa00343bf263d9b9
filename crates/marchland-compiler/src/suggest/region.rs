//! A recipe for a part of the embedded Earth.

use marchland_recipe::values::Bounds;

use super::draft::RecipeText;
use super::view::View;

/// A commented recipe for about `count` locations within some bounds, which are merged from real provinces or else grown.
pub fn suggest_for_region(Bounds([west, south, east, north]): Bounds, count: u32, of_provinces: bool) -> String {
    let view = View([west, south, if east > west { east } else { east + 360.0 }, north]);
    let mut draft = RecipeText::blank();
    view.set_grid(&mut draft, false);
    draft.set("grid", view.bounds());
    if of_provinces {
        draft.set("", "extends = \"regions-400\"");
        draft.set("cut", format!("land = {count}    # regions to aim for"));
    } else {
        draft.set("", "extends = \"world\"");
        draft.grow(count);
    }
    draft.finish().text
}
