//! A binary glTF 2.0 file: its lists of JSON objects, and the one buffer that they describe.

use marchland_render::Rgb;
use serde_json::{Value, json};

use super::mesh::{Mesh, Mode};
use super::space::Space;

// glTF's numbers for the types of components, and for what a view of the buffer holds.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

const UNLIT: &str = "KHR_materials_unlit";
const UP: [f64; 3] = [0.0, 1.0, 0.0];

/// How a material takes light.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finish {
    /// Matt, and shaded by the scene's lights. Its meshes have normals and UVs.
    Ground,
    /// One colour in any light, and from both sides. Its meshes have only positions.
    Ink,
}

#[derive(Clone, Copy)]
pub(super) struct Material {
    index: usize,
    finish: Finish,
}

/// Each object is kept as text, which takes a tenth of the memory.
#[derive(Default)]
struct List(Vec<String>);

impl List {
    /// Gives the object's index.
    fn add(&mut self, object: impl ToString) -> usize {
        self.0.push(object.to_string());
        self.0.len() - 1
    }
}

pub(super) struct File {
    space: Space,
    nodes: List,
    meshes: List,
    materials: List,
    accessors: List,
    views: List,
    buffer: Vec<u8>,
}

impl File {
    pub fn new(space: Space) -> Self {
        let [nodes, meshes, materials, accessors, views] = Default::default();
        Self { space, nodes, meshes, materials, accessors, views, buffer: Vec::new() }
    }

    pub fn add_material(&mut self, name: &str, colour: Rgb, finish: Finish) -> Material {
        let [red, green, blue] = colour.map(linear);
        let surface = json!({ "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0 });
        let mut material = json!({ "name": name, "pbrMetallicRoughness": surface });
        if finish == Finish::Ink {
            material["doubleSided"] = true.into();
            material["extensions"] = json!({ UNLIT: {} });
        }
        Material { index: self.materials.add(material), finish }
    }

    /// Adds a node, and gives its index.
    pub fn add_node(&mut self, node: Value) -> usize {
        self.nodes.add(crate::compact(node))
    }

    /// Gives the mesh's index. glTF allows no empty one.
    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh, material: Material) -> Option<usize> {
        if mesh.indices.is_empty() {
            return None;
        }
        let attributes = self.add_vertices(&mesh.points, material.finish);
        let indices = self.add_indices(mesh);
        let mut primitive = json!({ "attributes": attributes, "indices": indices, "material": material.index });
        if mesh.mode != Mode::Triangles {
            primitive["mode"] = (mesh.mode as u8).into();
        }
        Some(self.meshes.add(json!({ "name": name, "primitives": [primitive] })))
    }

    /// Interleaves the attributes in a view of their own, since some importers copy a whole view for each accessor.
    fn add_vertices(&mut self, points: &[[f64; 2]], finish: Finish) -> Value {
        let start = self.buffer.len();
        let (mut least, mut most) = ([f32::MAX; 3], [f32::MIN; 3]);
        for &point in points {
            let position = self.space.position(point);
            least = std::array::from_fn(|axis| least[axis].min(position[axis] as f32));
            most = std::array::from_fn(|axis| most[axis].max(position[axis] as f32));
            self.add_floats(&position);
            if finish == Finish::Ground {
                self.add_floats(&UP);
                self.add_floats(&self.space.uv(point));
            }
        }
        let (length, count) = (self.buffer.len() - start, points.len());
        let view = self.add_view(start, &format!(r#""byteStride":{},"target":{VERTICES}"#, length / count));
        let mut accessor = |members: &str| {
            self.accessors.add(format!(r#"{{"bufferView":{view},"componentType":{FLOAT},"count":{count},{members}}}"#))
        };
        let list = |[x, y, z]: [f32; 3]| format!("[{x},{y},{z}]");
        let position = accessor(&format!(r#""type":"VEC3","min":{},"max":{}"#, list(least), list(most)));
        match finish {
            Finish::Ink => json!({ "POSITION": position }),
            Finish::Ground => json!({
                "POSITION": position,
                "NORMAL": accessor(r#""type":"VEC3","byteOffset":12"#),
                "TEXCOORD_0": accessor(r#""type":"VEC2","byteOffset":24"#),
            }),
        }
    }

    fn add_indices(&mut self, mesh: &Mesh) -> usize {
        // The greatest number of a type is no index.
        let (component, size) =
            if mesh.points.len() <= u16::MAX.into() { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let start = self.buffer.len();
        for index in &mesh.indices {
            self.buffer.extend_from_slice(&index.to_le_bytes()[..size]);
        }
        let view = self.add_view(start, &format!(r#""target":{INDICES}"#));
        let count = mesh.indices.len();
        self.accessors
            .add(format!(r#"{{"bufferView":{view},"componentType":{component},"count":{count},"type":"SCALAR"}}"#))
    }

    fn add_floats(&mut self, floats: &[f64]) {
        for &float in floats {
            self.buffer.extend_from_slice(&(float as f32).to_le_bytes());
        }
    }

    /// Of the buffer from `start` to its end.
    fn add_view(&mut self, start: usize, members: &str) -> usize {
        let length = self.buffer.len() - start;
        align(&mut self.buffer, 0);
        self.views.add(format!(r#"{{"buffer":0,"byteOffset":{start},"byteLength":{length},{members}}}"#))
    }

    /// The file's bytes, with one scene of these nodes.
    pub fn finish(self, scene: &str, roots: &[usize]) -> Vec<u8> {
        let mut members = vec![
            r#""asset":{"version":"2.0","generator":"Marchland"}"#.to_owned(),
            format!(r#""extensionsUsed":["{UNLIT}"]"#),
            format!(r#""scene":0,"scenes":[{}]"#, json!({ "name": scene, "nodes": roots })),
            format!(r#""buffers":[{{"byteLength":{}}}]"#, self.buffer.len()),
        ];
        let lists = [
            ("nodes", self.nodes),
            ("meshes", self.meshes),
            ("materials", self.materials),
            ("accessors", self.accessors),
            ("bufferViews", self.views),
        ];
        members.extend(lists.map(|(name, List(objects))| format!(r#""{name}":[{}]"#, objects.join(","))));
        let mut text = format!("{{{}}}", members.join(",")).into_bytes();
        align(&mut text, b' ');

        // A header of three words, and two chunks that each start with two.
        let length = 28 + text.len() + self.buffer.len();
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }
}

fn align(bytes: &mut Vec<u8>, filler: u8) {
    bytes.resize(bytes.len().next_multiple_of(4), filler);
}

/// An sRGB channel as the share of light that a material wants, to five places.
fn linear(channel: u8) -> f64 {
    let value = f64::from(channel) / 255.0;
    let light = if value <= 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) };
    (light * 1e5).round() / 1e5
}
