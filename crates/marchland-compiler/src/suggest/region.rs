//! A recipe for a part of the embedded Earth.

use marchland_package::Method;
use marchland_recipe::values::Bounds;

use super::draft::RecipeText;
use super::view::View;

/// A commented recipe for about `count` locations within some bounds. They are merged from real provinces if that is
/// the `method`, and else grown.
pub fn suggest_for_region(Bounds([west, south, east, north]): Bounds, method: Method, count: u32) -> String {
    let view = View([west, south, if east > west { east } else { east + 360.0 }, north]);
    let mut draft = RecipeText::blank();
    view.set_grid(&mut draft, false);
    draft.set("grid", view.bounds());
    if method == Method::Merge {
        draft.set("", "extends = \"regions-400\"");
        draft.set("cut", format!("land = {count}    # regions to aim for"));
    } else {
        draft.set("", "extends = \"world\"");
        draft.grow(count);
    }
    draft.finish().text
}
