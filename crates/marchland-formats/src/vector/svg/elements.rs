//! The drawing's XML elements, with what the library forgets: their names, and which is a copy of which.

use std::collections::BTreeMap;
use std::ops::Index;

use roxmltree::Node;

use super::arcs;
use super::names::{Name, Origin};
use crate::error::Fault;
use crate::limits;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
const CONTAINERS: [&str; 5] = ["g", "a", "svg", "switch", "symbol"];
/// A shape may be used once for its fill and once for its outline. Used more often it is a stamp, such as a hexagon.
const MOST_USES_OF_A_PLACE: usize = 2;

/// In the file's order, from the root.
pub(super) struct Elements<'a, 'input> {
    all: Vec<Element<'a, 'input>>,
    by_handle: BTreeMap<String, usize>,
}

pub(super) struct Element<'a, 'input> {
    pub node: Node<'a, 'input>,
    pub name: Option<Name>,
    /// The id by which the library knows it: its own, unless it has none or shares it.
    pub handle: String,
    pub children: Vec<usize>,
    parent: Option<usize>,
    /// What a `use` draws.
    original: Option<usize>,
}

impl Element<'_, '_> {
    pub fn tag(&self) -> &str {
        self.node.tag_name().name()
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(|name| name.text.as_str())
    }

    pub fn origin(&self) -> Option<Origin> {
        self.name.as_ref().map(|name| name.origin)
    }

    pub fn href(&self) -> Option<&str> {
        self.node.attribute("href").or_else(|| self.node.attribute((XLINK, "href")))
    }
}

impl<'a, 'input> Index<usize> for Elements<'a, 'input> {
    type Output = Element<'a, 'input>;

    fn index(&self, index: usize) -> &Self::Output {
        &self.all[index]
    }
}

impl<'a, 'input> Elements<'a, 'input> {
    pub const ROOT: usize = 0;

    pub fn of(root: Node<'a, 'input>) -> Result<Self, Fault> {
        let mut elements = Self { all: Vec::new(), by_handle: BTreeMap::new() };
        elements.add(root, None)?;
        elements.all[Self::ROOT].name = None;
        elements.link_uses();
        elements.check_repeats()?;
        Ok(elements)
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn with_handle(&self, handle: &str) -> Option<usize> {
        self.by_handle.get(handle).copied()
    }

    /// An element's ancestors, outermost first, and then itself.
    pub fn lineage(&self, element: usize) -> Vec<usize> {
        let mut lineage: Vec<usize> = std::iter::successors(Some(element), |&child| self[child].parent).collect();
        lineage.reverse();
        lineage
    }

    /// Adds the lineage of each shape that the last element of `lineage` draws, hidden or not.
    pub fn shapes_within(&self, lineage: &mut Vec<usize>, shapes: &mut Vec<Vec<usize>>) {
        let Some(element) = lineage.last().map(|&last| &self[last]) else { return };
        let within = match element.tag() {
            tag if SHAPES.contains(&tag) => return shapes.push(lineage.clone()),
            tag if CONTAINERS.contains(&tag) => &element.children[..],
            _ => element.original.as_slice(),
        };
        for &inner in within {
            lineage.push(inner);
            self.shapes_within(lineage, shapes);
            lineage.pop();
        }
    }

    pub fn original(&self, element: usize) -> Option<usize> {
        self[element].original
    }

    fn add(&mut self, node: Node<'a, 'input>, parent: Option<usize>) -> Result<usize, Fault> {
        let index = self.all.len();
        limits::DRAWN_ELEMENTS.check(index + 1)?;
        arcs::check(node)?;
        // No id of a sound file has a space.
        let own_id = node.attribute("id").filter(|&id| !id.is_empty() && !self.by_handle.contains_key(id));
        let handle = own_id.map_or_else(|| format!("element {index}"), str::to_owned);
        self.by_handle.insert(handle.clone(), index);
        self.all.push(Element { node, name: Name::of(node), handle, children: Vec::new(), parent, original: None });
        for child in node.children().filter(Node::is_element) {
            if matches!(child.tag_name().namespace(), None | Some(SVG)) && !child.has_tag_name("title") {
                let child = self.add(child, Some(index))?;
                self.all[index].children.push(child);
            }
        }
        Ok(index)
    }

    fn link_uses(&mut self) {
        let mut uses = vec![0; self.len()];
        for index in 0..self.len() {
            let id = self[index].href().and_then(|href| href.trim().strip_prefix('#'));
            let Some(original) = id.and_then(|id| self.with_handle(id)).filter(|_| self[index].tag() == "use") else {
                continue;
            };
            self.all[index].original = Some(original);
            uses[original] += 1;
            if uses[original] > MOST_USES_OF_A_PLACE {
                self.all[original].name = None;
            }
        }
    }

    /// Copies of copies can make a small file into a huge drawing, or an endless one.
    fn check_repeats(&self) -> Result<(), Fault> {
        let mut repeated = 0;
        let mut pending: Vec<(usize, usize)> =
            self.all.iter().filter_map(|element| Some((element.original?, 1))).collect();
        while let Some((index, depth)) = pending.pop() {
            let element = &self[index];
            let attributes: usize = element.node.attributes().map(|attribute| attribute.value().len()).sum();
            repeated += attributes + "<path/>".len();
            limits::XML_REPEATED_BYTES.check(repeated)?;
            if depth as u64 > limits::XML_NESTING.most {
                return Err(Fault::new("a clone in it is a copy of itself, or of too many others; unlink its clones"));
            }
            pending.extend(element.children.iter().chain(&element.original).map(|&inner| (inner, depth + 1)));
        }
        Ok(())
    }
}
