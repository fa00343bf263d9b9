//! What Crusader Kings and Victoria draw on the land and the water, in place of the base game's Earth.

use std::collections::BTreeMap;
use std::fmt::Write;

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, parallel};
use marchland_paradox::BOM;
use marchland_paradox::script::Script;

use super::{Ground, Scenery, dds, png};
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::world::{Province, World};

const OBJECTS: &str = "gfx/map/map_object_data";
/// Masks are soft, so they are mixed at no more than this width.
const MOST_MASK_WIDTH: u32 = 2048;
/// The word in a table of trees for open ground.
const NO_TREES: &str = "none";
/// Trees stand at least this many pixels apart, and further where there would be more than so many.
const TREE_SPACING: f64 = 3.0;
const MOST_TREES: f64 = 250_000.0;
/// The games light their water, so its colour is this much darker than on a flat map.
const WATER_SHADE: f32 = 0.45;
const WATER_GLOSS: u8 = 128;

/// How a game names and sizes these things.
pub(crate) struct Landscape {
    /// The path of a material's mask.
    pub mask: fn(&str) -> String,
    pub sea_bed: &'static str,
    pub tree_layer: &'static str,
    /// Of an average tree's model.
    pub tree_scale: f64,
}

impl Landscape {
    pub fn write(&self, world: &World, ground: &Ground, mappings: &Mappings, draft: &mut Draft) {
        self.write_masks(world, mappings, draft);
        self.write_trees(world, mappings, draft);
        for name in mappings.words("props") {
            draft.add(format!("{OBJECTS}/{name}.txt"), format!("{BOM}# The base game's models are hidden.\n"));
        }
        let water = ground.water(world.grid.size().map(|side| side.div_ceil(4)));
        let water = water.map(|colour| colour.map(|channel| (f32::from(channel) * WATER_SHADE) as u8));
        draft.add("gfx/map/water/watercolor_rgb_waterspec_a.dds", dds::of_picture(&water, WATER_GLOSS));
    }

    /// A mask for each material, white where it lies alone. Together they are white all over.
    fn write_masks(&self, world: &World, mappings: &Mappings, draft: &mut Draft) {
        let material = |it| if Province::is_land(it) { mappings.pick("material", it) } else { self.sea_bed };
        let (names, materials) = numbered(world.provinces.iter().map(material));
        let size = world.grid.coarsened(world.grid.width.div_ceil(MOST_MASK_WIDTH)).size();
        let materials = Scenery::of(world, size).painted(&materials);
        let picture = Grid::flat(size, 1.0, world.grid.wraps);
        let masks: Vec<Vec<u8>> = parallel::map(names.len(), |number| {
            let shares = materials.map(|material| f32::from(material == number)).blurred(&picture, 1.5);
            png::grey(world.grid.size(), |y, row| {
                let mut values = vec![0.0; row.len()];
                shares.interpolate_row(&world.grid, [0, y], &mut values);
                for (grey, share) in row.iter_mut().zip(values) {
                    *grey = (255.0 * share + 0.5) as u8;
                }
            })
        });
        for (name, mask) in names.into_iter().zip(masks) {
            draft.add((self.mask)(name), mask);
        }
    }

    /// A file for each model of tree, with a line for each one that stands: its place, its turn and its size.
    fn write_trees(&self, world: &World, mappings: &Mappings, draft: &mut Draft) {
        let mesh = |it| if Province::is_land(it) { mappings.pick("trees", it) } else { NO_TREES };
        let (meshes, mesh_of) = numbered(world.provinces.iter().map(mesh));
        let wooded = world.provinces.iter().zip(&mesh_of).filter(|&(_, &mesh)| meshes[mesh] != NO_TREES);
        let spacing = (wooded.map(|(it, _)| it.pixels as f64).sum::<f64>() / MOST_TREES).sqrt().max(TREE_SPACING);

        // Each pixel of this picture has room for one tree.
        let size = world.grid.size().map(|side| (f64::from(side) / spacing).ceil() as u32);
        let scenery = Scenery::of(world, size);
        let mut stands = vec![String::new(); meshes.len()];
        for cell in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y])) {
            let mesh = mesh_of[scenery.provinces[cell] as usize];
            if meshes[mesh] == NO_TREES || !scenery.has_tree(cell) {
                continue;
            }
            let chance = |draw: u64| HashRng::new(draw, "stand").with(cell[0].into()).with(cell[1].into()).unit();
            let pixel = [0, 1].map(|axis| {
                let share = (f64::from(cell[axis]) + chance(axis as u64)) / f64::from(size[axis]);
                ((share * f64::from(world.grid.size()[axis])) as u32).min(world.grid.size()[axis] - 1)
            });
            if world.land.get(pixel) {
                let [x, y] = world.upward(pixel);
                let scale = self.tree_scale * (0.75 + 0.5 * chance(2));
                // A turn about the upright axis, as a quaternion.
                let sine = chance(3);
                let turn = format!("0 {sine:.3} 0 {:.3}", (1.0 - sine * sine).sqrt());
                _ = writeln!(stands[mesh], "{x}.5 0 {y}.5 {turn} {scale:.2} {scale:.2} {scale:.2}");
            }
        }

        for (mesh, stand) in meshes.into_iter().zip(stands).filter(|(_, stand)| !stand.is_empty()) {
            let mut script = Script::new();
            script.block("object", |object| {
                object.text("name", mesh).flag("clamp_to_water_level", false).flag("render_under_water", false);
                object.flag("generated_content", true).text("layer", self.tree_layer).text("pdxmesh", mesh);
                object.set("count", stand.lines().count()).set("transform", format_args!("\"{stand}\""));
            });
            draft.add(format!("{OBJECTS}/generated/{mesh}.txt"), script.with_bom());
        }
    }
}

/// The distinct ones of some words, and each word's place among those.
fn numbered<'a>(words: impl Iterator<Item = &'a str>) -> (Vec<&'a str>, Vec<usize>) {
    let (mut distinct, mut places) = (Vec::new(), BTreeMap::new());
    let place = |word| {
        *places.entry(word).or_insert_with(|| {
            distinct.push(word);
            distinct.len() - 1
        })
    };
    let numbers = words.map(place).collect();
    (distinct, numbers)
}
