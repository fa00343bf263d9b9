//! What the recipe's `[painted]` table says of each province.

use marchland_geo::Runs;
use marchland_package::Kind;
use marchland_recipe::tables::{PaintedSettings, Pick};
use marchland_recipe::{Error, Result, Spanned};

use crate::sources::picture::Rgba;

/// What a [`Pick`] can know a part of the map by.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks<'a> {
    pub number: Option<u32>,
    pub colour: Option<Rgba>,
    pub name: &'a str,
}

/// The parts that a pick means. `ids` is an image of their indices.
pub(super) fn picked(pick: &Pick, parts: &[Marks], ids: &Runs<u32>) -> Vec<usize> {
    let [width, height] = ids.size();
    let is_meant = |&index: &usize| match pick {
        Pick::Numbers(numbers) => parts[index].number.is_some_and(|number| numbers.contains(&number)),
        Pick::Colour(colour) => parts[index].colour == Some(*colour),
        Pick::At([x, y]) => *x < width && *y < height && ids.get([*x, *y]) as usize == index,
        Pick::Name(name) => parts[index].name == name,
    };
    (1..parts.len()).filter(is_meant).collect()
}

/// What the recipe says of a part of the map.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Directive {
    pub is_background: bool,
    pub kind: Option<Kind>,
    pub is_impassable: bool,
}

/// What the recipe says of each part. The first is a blank.
pub(super) fn directives(settings: &PaintedSettings, parts: &[Marks], ids: &Runs<u32>) -> Result<Vec<Directive>> {
    let mut directives = vec![Directive::default(); parts.len()];
    let mut say = |picks: &[Spanned<Pick>], say: fn(&mut Directive)| {
        for pick in picks {
            let meant = picked(pick.get_ref(), parts, ids);
            // A game's lists of numbers often run past its last province.
            if meant.is_empty() && !matches!(pick.get_ref(), Pick::Numbers(_)) {
                return Err(matches_nothing(pick, parts));
            }
            meant.into_iter().for_each(|index| say(&mut directives[index]));
        }
        Ok(())
    };
    say(settings.background.as_deref().unwrap_or_default(), |directive| directive.is_background = true)?;
    say(&settings.lakes, |directive| directive.kind = Some(Kind::Lake))?;
    say(&settings.sea, |directive| directive.kind = Some(Kind::Sea))?;
    say(&settings.impassable, |directive| directive.is_impassable = true)?;
    Ok(directives)
}

fn matches_nothing(pick: &Spanned<Pick>, parts: &[Marks]) -> Error {
    let error = Error::new(format!("`{}` is no province of the painted map", pick.get_ref())).at(pick.span());
    match pick.get_ref() {
        Pick::Name(name) => error.suggest(name, parts.iter().map(|part| part.name).filter(|name| !name.is_empty())),
        Pick::At(_) => error.hint("give a column and a row of the image, from its top left"),
        _ => error.hint("take the colour from the middle of a province"),
    }
}
