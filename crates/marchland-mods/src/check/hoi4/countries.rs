//! What a whole map needs for a game to start: countries with capitals, a bookmark and a tutorial.

use std::collections::BTreeSet;

use marchland_paradox::Spot;

use super::states::{States, owner};
use crate::check::descriptor;
use crate::check::inspector::Inspector;

const TUTORIAL: &str = "tutorial/tutorial.txt";

pub(super) fn check(inspector: &mut Inspector, states: &States) {
    for folder in ["common/country_tags", "common/countries"] {
        let message = format_args!("it must not replace {folder}, since the base game's scripts name its countries");
        let is_kept = !descriptor::replaces(inspector, folder);
        inspector.require(is_kept, "base_files", &Spot::of("descriptor.mod"), message);
    }
    if inspector.own_script(TUTORIAL).is_none() {
        inspector.fault("missing_file", &Spot::of(TUTORIAL), "it is missing, and the base game's names its own states");
    }
    let bookmarks = inspector.scripts("common/bookmarks");
    let has_bookmark = bookmarks.items("bookmarks").any(|entry| entry.key == "bookmark");
    let is_inherited =
        !descriptor::hides(inspector, "common/bookmarks", &["the_gathering_storm.txt", "blitzkrieg.txt"]);
    inspector.require(
        has_bookmark || is_inherited,
        "no_bookmark",
        &bookmarks.at,
        "a game cannot start without a bookmark",
    );

    // A history's file starts with its tag. An owner with none may have the base game's, unless the tag is the mod's.
    let tags = inspector.scripts("common/country_tags");
    let histories = inspector.files("history/countries", ".txt");
    for owner in states.list.iter().map(owner).filter(|owner| !owner.is_empty()).collect::<BTreeSet<_>>() {
        let file = histories.iter().find(|file| file.rsplit('/').next().is_some_and(|name| name.starts_with(owner)));
        let history = file.and_then(|file| inspector.script(file));
        if let Some(at) = history.as_ref().or(tags.get(owner)).map(|found| &found.at) {
            let capital = history.as_ref().map(|history| history.word("capital"));
            let has_capital = states.list.iter().any(|state| Some(state.word("id")) == capital);
            inspector.require(has_capital, "no_capital", at, format_args!("{owner} has no state for its capital"));
        }
        let Some(tag) = tags.get(owner) else { continue };
        inspector.require(owner.len() == 3, "country", &tag.at, "a tag must have three characters");
        // A file that the mod lacks may be the base game's.
        let file = format!("common/{}", tag.value);
        if let Some(country) = inspector.own_script(&file) {
            inspector.require(country.get("color").is_some(), "country", &country.at, "it needs a `color`");
        }
    }
}
