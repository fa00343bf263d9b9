//! What a drawing calls its things, as against what its editor numbered them.

use roxmltree::Node;

use crate::xml;

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const AFFINITY: &str = "http://www.serif.com/";

/// What editors call a thing that nobody has named, before they add a number.
const DEFAULT_NAMES: [&str; 40] = [
    "artboard",
    "calque",
    "camada",
    "capa",
    "circle",
    "clip",
    "clipgroup",
    "combinedshape",
    "compoundpath",
    "ebene",
    "ellipse",
    "fill",
    "frame",
    "g",
    "group",
    "groupe",
    "grupo",
    "gruppe",
    "laag",
    "layer",
    "line",
    "livello",
    "oval",
    "page",
    "patch",
    "path",
    "pfad",
    "polygon",
    "polyline",
    "rect",
    "rectangle",
    "shape",
    "svg",
    "svgid",
    "use",
    "vector",
    "xmlid",
    "слой",
    "レイヤー",
    "图层",
];

#[derive(Clone)]
pub(super) struct Name {
    pub text: String,
    pub origin: Origin,
}

/// Where a name was found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// A `<title>`, which a browser shows over everything in the element.
    Title,
    /// An attribute that is for names.
    Label,
    Id,
}

impl Name {
    pub fn of(node: Node) -> Option<Self> {
        let title = xml::child_text(node, "title");
        let labels = [
            node.attribute((INKSCAPE, "label")),
            node.attribute("data-name"),
            node.attribute("name"),
            node.attribute("title"),
            node.attribute("aria-label"),
            node.attribute((AFFINITY, "id")),
        ];
        let id = node.attribute("id").map(unescape_id).unwrap_or_default();
        // Inkscape labels a copy with the id of its original.
        let labels = labels.into_iter().flatten().map(|label| (label.trim().trim_start_matches('#'), Origin::Label));
        let mut candidates = [(title.as_str(), Origin::Title)].into_iter().chain(labels).chain([(&*id, Origin::Id)]);
        let (text, origin) = candidates.find(|(text, _)| is_meaningful(text))?;
        Some(Self { text: text.to_owned(), origin })
    }
}

pub(super) fn is_inkscape_layer(node: Node) -> bool {
    node.attribute((INKSCAPE, "groupmode")) == Some("layer")
}

/// The letters alone, in lower case, to compare with a list of words.
pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

fn is_meaningful(text: &str) -> bool {
    // A letter alone is a name, as in provinces A to H.
    let is_default = text.len() > 1 && DEFAULT_NAMES.contains(&letters(text).as_str());
    !text.is_empty() && !is_default
}

/// Illustrator writes `Côte d'Or` as `Côte_d_x27_Or`, and ends a second one with `_1_` or a long number.
fn unescape_id(id: &str) -> String {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let copy = id.strip_suffix('_').and_then(|rest| rest.rsplit_once('_')).filter(|(_, last)| is_number(last));
    let mut rest = copy.map_or(id, |(original, _)| original);
    let mut name = String::new();
    while let Some((before, after)) = rest.split_once('_') {
        let escape = after.strip_prefix('x').and_then(|after| after.split_once('_'));
        let escape = escape.filter(|(code, _)| matches!(code.len(), 2 | 4));
        let letter =
            escape.and_then(|(code, after)| Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, after)));
        let (letter, after) = letter.unwrap_or((' ', after));
        name += before;
        name.push(letter);
        rest = after;
    }
    (name + rest).trim().to_owned()
}
