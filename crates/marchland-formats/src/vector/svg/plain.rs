//! Writes a drawing out again for the library: with an id on everything, by which a path is traced back to its
//! element, and without what could only be scenery or lead to another file.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::elements::Elements;
use crate::xml;

const LEFT_OUT: [&str; 9] =
    ["image", "text", "flowRoot", "foreignObject", "marker", "mask", "filter", "script", "metadata"];

/// With `has_view_box` the page's printed size is dropped, so that the drawing keeps its own units.
pub(super) fn text(elements: &Elements, has_view_box: bool) -> String {
    let mut text = String::new();
    write_element(elements, Elements::ROOT, has_view_box, &mut text);
    text
}

fn write_element(elements: &Elements, index: usize, drops_size: bool, text: &mut String) {
    let element = &elements[index];
    let (tag, id) = (element.tag(), escape(&element.handle));
    if LEFT_OUT.contains(&tag) {
        return;
    }
    if tag == "pattern" {
        // It only has to fill.
        _ = write!(text, r#"<linearGradient id="{id}"><stop/><stop offset="1" stop-color="red"/></linearGradient>"#);
        return;
    }
    _ = write!(text, "<{tag} id=\"{id}\"");
    for attribute in element.node.attributes().filter(|attribute| attribute.namespace().is_none()) {
        let name = attribute.name();
        if !(matches!(name, "id" | "href") || (drops_size && matches!(name, "width" | "height"))) {
            _ = write!(text, " {name}=\"{}\"", escape(attribute.value()));
        }
    }
    if let Some(href) = element.href().filter(|href| href.trim_start().starts_with('#')) {
        _ = write!(text, " href=\"{}\"", escape(href));
    }
    text.push('>');
    if tag == "style" {
        *text += &escape(xml::text_of(element.node));
    }
    for &child in &element.children {
        write_element(elements, child, false, text);
    }
    _ = write!(text, "</{tag}>");
}
