//! The preview's default colours are written out in a preset, and must be those of every other picture.

use marchland_recipe::Recipe;
use marchland_render::palette;

#[test]
fn the_preview_starts_from_the_shared_palette() {
    let recipe = Recipe::load("world", &[]).unwrap();
    let preview = &recipe.settings().preview;
    assert_eq!(preview.owners.iter().map(|colour| colour.0).collect::<Vec<_>>(), palette::OWNERS);
    let ground = [&preview.land, &preview.impassable, &preview.shallows, &preview.deeps].map(|colour| colour.0);
    assert_eq!(ground, [palette::LAND, palette::IMPASSABLE, palette::SHALLOWS, palette::DEEPS]);
    for (word, colour) in &preview.vegetation {
        assert!(palette::TYPES.contains(&(word, colour.0)), "{word}");
    }
}
