//! Writing a topology as TopoJSON.

use std::fmt::Write;

use super::{Topology, Vertex, arc_number};
use crate::parallel;

impl Topology {
    /// The topology as the object `locations`, with each label as a geometry's `id`.
    ///
    /// A vertex counts `1 / per_degree` degrees east from 180°W and north from 90°S. `properties` gives a label's JSON.
    pub fn to_topojson(&self, per_degree: f64, properties: impl Fn(usize) -> Option<String>) -> String {
        let step = 1.0 / per_degree;
        let mut text =
            format!(r#"{{"type":"Topology","transform":{{"scale":[{step},{step}],"translate":[-180,-90]}},"#);
        text += r#""objects":{"locations":{"type":"GeometryCollection","geometries":["#;
        let numbers: Vec<i32> = self
            .arcs
            .iter()
            .scan(0, |count, arc| Some(std::mem::replace(count, *count + i32::from(!arc.is_empty()))))
            .collect();
        let renumbered = |reference: i32| {
            if reference < 0 { !numbers[arc_number(reference)] } else { numbers[arc_number(reference)] }
        };
        list(&mut text, self.shapes.iter().enumerate().skip(1), |text, (label, polygons)| {
            _ = write!(text, r#"{{"type":"MultiPolygon","id":{label},"#);
            properties(label).into_iter().for_each(|json| _ = write!(text, r#""properties":{json},"#));
            *text += r#""arcs":"#;
            array(text, polygons, |text, rings| {
                array(text, rings, |text, ring| array(text, ring, |text, &arc| _ = write!(text, "{}", renumbered(arc))))
            });
            *text += "}";
        });
        text += r#"]}},"arcs":"#;
        let spell = |arc: &Vec<Vertex>| {
            let (mut text, steps) =
                (String::with_capacity(8 * arc.len()), arc.iter().zip([&[0, 0]].into_iter().chain(arc)));
            array(&mut text, steps, |text, (to, from)| _ = write!(text, "[{},{}]", to[0] - from[0], to[1] - from[1]));
            text
        };
        let arcs: Vec<&Vec<Vertex>> = self.arcs.iter().filter(|arc| !arc.is_empty()).collect();
        array(&mut text, parallel::each(&arcs, |arc| spell(arc)), |text, arc| *text += &arc);
        text + "}\n"
    }
}

fn list<T>(text: &mut String, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut String, T)) {
    for (index, item) in items.into_iter().enumerate() {
        *text += if index > 0 { "," } else { "" };
        write(text, item);
    }
}

fn array<T>(text: &mut String, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut String, T)) {
    *text += "[";
    list(text, items, write);
    *text += "]";
}
