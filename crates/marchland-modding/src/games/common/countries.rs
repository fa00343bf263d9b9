//! The colours and the files of countries.

use std::collections::BTreeMap;

use marchland_geo::hash::HashRng;
use marchland_geo::parallel;
use marchland_paradox::script::Node;

use super::file_name;
use crate::folder::Folder;

/// The `color` of a block: `{ 40 90 160 }`, the same in fractions or after `rgb`, `hsv` or `hsv360`, or one of `named`.
pub(crate) fn colour_of(block: &Node, named: &Node) -> Option<[u8; 3]> {
    let colour = block.get("color")?;
    let colour =
        if colour.body.is_some() { colour } else { named.items("colors").find(|it| it.key == colour.value)? };
    let parts: Vec<f32> = colour.children.iter().filter_map(|part| part.value.parse().ok()).collect();
    let parts = *parts.first_chunk::<3>()?;
    let fractions = match &*colour.value.to_lowercase() {
        "hsv" => from_hsv(parts),
        "hsv360" => from_hsv([parts[0] / 360.0, parts[1] / 100.0, parts[2] / 100.0]),
        _ if parts.iter().all(|&part| part <= 1.0) => parts,
        _ => parts.map(|part| part / 255.0),
    };
    Some(fractions.map(|fraction| (fraction * 255.0).round() as u8))
}

fn from_hsv([hue, saturation, value]: [f32; 3]) -> [f32; 3] {
    [5.0, 3.0, 1.0].map(|turn: f32| {
        let sixths = (turn + hue * 6.0).rem_euclid(6.0);
        value * (1.0 - saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))
    })
}

/// A colour for a country that has its own only in the base game.
pub(crate) fn colour_for(tag: &str) -> [u8; 3] {
    let rng = HashRng::new(0, "countries").with_text(tag);
    from_hsv([rng.unit() as f32, 0.45, 0.6 + 0.3 * rng.with(1).unit() as f32]).map(|fraction| (fraction * 255.0) as u8)
}

/// The file of each country that `common/country_tags` lists, by its tag, as the older games keep them.
pub(crate) fn country_files(folder: &Folder) -> BTreeMap<String, Node> {
    let tags = folder.scripts("common/country_tags").children;
    let tags: Vec<&Node> = tags.iter().filter(|tag| tag.key.len() == 3).collect();
    parallel::each(&tags, |tag| (tag.key.clone(), folder.script(&format!("common/{}", tag.value))))
        .into_iter()
        .collect()
}

/// The script in `history/countries` of each tag, which its name starts with.
pub(crate) fn country_histories(folder: &Folder) -> BTreeMap<String, Node> {
    let tag = |history: &Node| Some(file_name(&history.at.file).get(..3)?.to_uppercase());
    folder.each_script("history/countries").into_iter().filter_map(|history| Some((tag(&history)?, history))).collect()
}
