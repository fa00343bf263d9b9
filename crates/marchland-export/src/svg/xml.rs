//! The few elements that the layers are made of.

use std::fmt::Write;

use marchland_geo::arcs::Vertex;
use quick_xml::escape::escape;

/// Nothing, if it has no members.
pub(super) fn group(class: &str, style: &str, members: String) -> String {
    let attributes = format!(r#"class="{class}" {style}"#);
    if members.is_empty() { members } else { format!("<g {}>\n{members}</g>\n", attributes.trim_end()) }
}

/// A group that Inkscape lists as a layer, under this label.
pub(super) fn layer(class: &str, label: &str, style: &str, members: String) -> String {
    group(class, &format!(r#"inkscape:groupmode="layer" inkscape:label="{}" {style}"#, as_text(label)), members)
}

pub(super) fn polyline(vertices: &[Vertex]) -> String {
    polyline_with(vertices, "")
}

/// Each of the attributes has a space before it.
pub(super) fn polyline_with(vertices: &[Vertex], attributes: &str) -> String {
    let mut points = String::new();
    for [x, y] in vertices {
        _ = write!(points, "{x},{y} ");
    }
    format!("<polyline points=\"{}\"{attributes}/>\n", points.trim_end())
}

/// XML has no way to write most control characters.
pub(super) fn as_text(text: &str) -> String {
    escape(text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " "))
        .into_owned()
}
