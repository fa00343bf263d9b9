//! Laying a map out as `tables.bin`.

mod scenario;

use marchland_geo::Grid;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::column::{Column, ENTRY_BYTES, PADDING};
use super::{CHECKED_FROM, FILE, Field, MAGIC, THOUSANDTHS, VERSION};
use crate::{Cell, CellType, Edge, Error, Group, Location, Manifest, Map};

impl Map {
    /// The bytes of the map's `tables.bin`, for `Board::from_bytes`.
    pub fn to_tables_bin(&self) -> Result<Vec<u8>, Error> {
        write(self).map_err(|cause| Error::file(FILE, cause))
    }
}

fn write(map: &Map) -> Result<Vec<u8>, String> {
    if let Some((_, location)) = (1..).zip(&map.locations).find(|(row, location)| location.id != *row) {
        return Err(format!("{} has an id that is not the number of its row", location.key));
    }
    // A key and a name for each.
    let text_rows = FxHashMap::with_capacity_and_hasher(2 * (map.locations.len() + map.groups.len()), FxBuildHasher);
    let mut encoder = Encoder { columns: vec![Vec::new(); Field::ALL.len()], texts: Vec::new(), text_rows };
    let numbers = spell_numbers(&map.manifest);
    encoder.add_manifest(&map.manifest, &numbers);
    encoder.add_edges(map)?;
    let grid = map.manifest.grid.to_grid()?;
    encoder.add_locations(map, &grid);
    encoder.add_groups(map)?;
    let ids = map.locations.iter().map(|location| (location.key.as_str(), location.id)).collect();
    encoder.add_factions(map, &ids)?;
    encoder.add_harbours(map, &ids, &grid);
    encoder.add_shores(map, &grid);
    encoder.finish()
}

/// The bounds and then the scale, as texts that read back exactly.
fn spell_numbers(manifest: &Manifest) -> Vec<String> {
    manifest.grid.bounds.iter().chain(&manifest.grid.km_per_pixel).map(f64::to_string).collect()
}

fn in_parts(number: f64, parts: f64) -> i64 {
    (number * parts).round() as i64
}

/// A point that is off the image gets the nearest pixel on it.
fn pixel_under(point: [f64; 2], grid: &Grid) -> [u32; 2] {
    let [x, y] = grid.to_image(point);
    [(x as u32).min(grid.width - 1), (y as u32).min(grid.height - 1)]
}

fn as_number(cell: Cell, cell_type: CellType) -> Option<i64> {
    match (cell, cell_type) {
        (Cell::Whole(number), _) => Some(number),
        (Cell::Flag(flag), _) => Some(flag.into()),
        (Cell::Decimal(number), CellType::Decimal(parts)) => Some(in_parts(number, parts)),
        (Cell::Text(word), CellType::Choice(words)) => words.iter().position(|&it| it == word).map(|it| it as i64),
        _ => None,
    }
}

/// The rows of a table, in order of some value.
fn sorted_rows<'a, T: Sync, K: Ord + Send>(table: &'a [T], value: impl Fn(&'a T) -> K + Sync) -> Vec<u32> {
    let mut rows: Vec<u32> = (1..=table.len() as u32).collect();
    rows.par_sort_by_cached_key(|&row| value(&table[row as usize - 1]));
    rows
}

struct Encoder<'a> {
    columns: Vec<Vec<Option<i64>>>,
    texts: Vec<&'a str>,
    text_rows: FxHashMap<&'a str, i64>,
}

impl<'a> Encoder<'a> {
    fn optional<T: Into<i64>>(&mut self, field: Field, cells: impl IntoIterator<Item = Option<T>>) {
        self.columns[field as usize].extend(cells.into_iter().map(|cell| cell.map(T::into)));
    }

    fn numbers<T: Into<i64>>(&mut self, field: Field, cells: impl IntoIterator<Item = T>) {
        self.optional(field, cells.into_iter().map(Some));
    }

    /// Texts are numbered as they are first met, so a column with few of them is narrow if it comes early.
    fn texts<T: AsRef<str> + ?Sized + 'a>(&mut self, field: Field, cells: impl IntoIterator<Item = &'a T>) {
        for text in cells.into_iter().map(T::as_ref) {
            let row = (!text.is_empty()).then(|| {
                *self.text_rows.entry(text).or_insert_with(|| {
                    self.texts.push(text);
                    self.texts.len() as i64
                })
            });
            self.columns[field as usize].push(row);
        }
    }

    /// Lists, one after another in `items`, and where each ends.
    fn lists(&mut self, ends: Field, items: Field, lists: impl IntoIterator<Item = Vec<u32>>) {
        for list in lists {
            self.numbers(items, list);
            self.numbers(ends, [self.columns[items as usize].len() as i64]);
        }
    }

    fn add_manifest(&mut self, manifest: &'a Manifest, numbers: &'a [String]) {
        let grid = &manifest.grid;
        self.texts(Field::MapName, [&manifest.name]);
        self.numbers(Field::Method, [manifest.method as u8]);
        self.numbers(Field::Year, [manifest.year]);
        self.numbers(Field::Width, [grid.width]);
        self.numbers(Field::Height, [grid.height]);
        self.numbers(Field::WrapX, [grid.wrap_x]);
        self.texts(Field::Proj, [grid.proj.as_deref().unwrap_or("")]);
        self.texts(Field::KmPerPixel, [numbers.get(4).map_or("", String::as_str)]);
        self.texts(Field::Bound, &numbers[..4]);
        self.texts(Field::Level, &manifest.levels);
    }

    fn add_edges(&mut self, map: &'a Map) -> Result<(), String> {
        let mut links = vec![Vec::new(); map.locations.len()];
        for (row, &Edge { a, b, kind, via, .. }) in (1..).zip(&map.edges) {
            if [a, b].into_iter().chain(via).any(|id| map.location(id).is_none()) {
                return Err(format!("the {kind} from {a} to {b} has an unknown id"));
            }
            links[a as usize - 1].push((b, row));
            links[b as usize - 1].push((a, row));
        }
        for links in &mut links {
            links.sort_unstable();
        }
        self.lists(Field::LinksEnd, Field::Link, links.iter().map(|links| links.iter().map(|link| link.1).collect()));

        let edges = || map.edges.iter();
        self.numbers(Field::A, edges().map(|edge| edge.a));
        self.numbers(Field::B, edges().map(|edge| edge.b));
        self.numbers(Field::EdgeKind, edges().map(|edge| edge.kind as u8));
        self.optional(Field::Length, edges().map(|edge| edge.length_km.map(|km| in_parts(km, THOUSANDTHS))));
        self.numbers(Field::Distance, edges().map(|edge| in_parts(edge.distance_km, THOUSANDTHS)));
        self.optional(Field::Via, edges().map(|edge| edge.via));
        self.optional(Field::River, edges().map(|edge| edge.river));
        self.texts(Field::Waterway, edges().map(|edge| &edge.waterway));
        self.texts(Field::EdgeName, edges().map(|edge| &edge.name));
        self.optional(Field::Road, edges().map(|edge| edge.road));
        self.optional(Field::Closed, edges().map(|edge| edge.closed));
        Ok(())
    }

    fn add_locations(&mut self, map: &'a Map, grid: &Grid) {
        let locations = &map.locations;
        // Texts that many share come first, to get the low numbers.
        self.add_columns(locations, |cell_type| cell_type != CellType::Text);
        for column in map.extra_columns() {
            self.texts(Field::ExtraName, [column]);
            self.texts(Field::ExtraCell, locations.iter().map(|it| it.extra.get(column).map_or("", String::as_str)));
        }
        self.add_columns(locations, |cell_type| cell_type == CellType::Text);

        let pixels: Vec<_> = locations.par_iter().map(|it| pixel_under(it.point(), grid)).collect();
        self.numbers(Field::X, pixels.iter().map(|pixel| pixel[0]));
        self.numbers(Field::Y, pixels.iter().map(|pixel| pixel[1]));
        self.numbers(Field::ByKey, sorted_rows(locations, |it| &it.key));
        self.numbers(Field::BySerial, sorted_rows(locations, |it| it.serial));
    }

    /// Adds those of the locations' columns that the file has. It holds a parent and a faction as rows of their tables.
    fn add_columns(&mut self, locations: &'a [Location], is_wanted: impl Fn(CellType) -> bool) {
        for column in Location::SCHEMA.iter().filter(|column| is_wanted(column.cell_type)) {
            let Some(field) =
                Field::of_locations(column.name).filter(|it| ![Field::Parent, Field::Faction].contains(it))
            else {
                continue;
            };
            let cells = locations.iter().map(|location| column.get(location));
            match column.cell_type {
                CellType::Text | CellType::Category => self.texts(field, cells.map(Cell::text)),
                cell_type => self.optional(field, cells.map(|cell| as_number(cell, cell_type))),
            }
        }
    }

    fn add_groups(&mut self, map: &'a Map) -> Result<(), String> {
        let mut groups: Vec<&Group> = map.groups.iter().collect();
        groups.sort_by_key(|group| map.manifest.levels.iter().position(|level| *level == group.level));
        let rows: FxHashMap<&str, u32> = groups.iter().map(|group| group.key.as_str()).zip(1..).collect();
        let parent_row = |key: &str, parent: &str, above: u32| match rows.get(parent) {
            _ if parent.is_empty() => Ok(None),
            Some(&row) if row > above => Ok(Some(row)),
            _ => Err(format!("the parent of {key} is not a group of a higher level")),
        };
        let parents = (1..).zip(&groups).map(|(row, group)| parent_row(&group.key, &group.parent, row));
        let parents: Vec<_> = parents.collect::<Result<_, _>>()?;
        let homes = map.locations.iter().map(|location| parent_row(&location.key, &location.parent, 0));
        let homes: Vec<_> = homes.collect::<Result<_, _>>()?;

        self.add_tree(&homes, &parents);
        self.optional(Field::Parent, homes);
        self.optional(Field::GroupParent, parents);
        self.texts(Field::GroupLevel, groups.iter().map(|group| &group.level));
        self.texts(Field::GroupKey, groups.iter().map(|group| &group.key));
        self.texts(Field::GroupName, groups.iter().map(|group| &group.name));
        self.numbers(Field::GroupKind, groups.iter().map(|group| group.kind as u8));
        self.numbers(Field::GroupByKey, sorted_rows(&groups, |group| &group.key));
        Ok(())
    }

    /// Lists what each group holds, from the group of each location and the parent of each group.
    fn add_tree(&mut self, homes: &[Option<u32>], parents: &[Option<u32>]) {
        let mut children = vec![Vec::new(); parents.len()];
        for (row, parent) in (1..).zip(parents) {
            if let Some(parent) = *parent {
                children[parent as usize - 1].push(row);
            }
        }
        self.lists(Field::ChildrenEnd, Field::Child, children);

        // Sorted by their groups from the top down, the locations of any group lie side by side.
        let groups_above = |home: Option<u32>| std::iter::successors(home, |&row| parents[row as usize - 1]);
        let members =
            sorted_rows(homes, |&home| groups_above(home).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>());
        let (mut firsts, mut lasts) = (vec![None; parents.len()], vec![None; parents.len()]);
        for (place, &id) in (1_u32..).zip(&members) {
            for row in groups_above(homes[id as usize - 1]) {
                firsts[row as usize - 1].get_or_insert(place);
                lasts[row as usize - 1] = Some(place);
            }
        }
        self.numbers(Field::Member, members);
        self.optional(Field::MembersFirst, firsts);
        self.optional(Field::MembersLast, lasts);
    }

    fn finish(mut self) -> Result<Vec<u8>, String> {
        let mut utf8 = Vec::new();
        for text in std::mem::take(&mut self.texts) {
            utf8.extend(text.bytes());
            self.numbers(Field::TextEnd, [utf8.len() as i64]);
        }
        let body_offset = CHECKED_FROM + 4 + Field::ALL.len() * ENTRY_BYTES;
        let (mut checked, mut body) = ((Field::ALL.len() as u32).to_le_bytes().to_vec(), Vec::new());
        let packed: Vec<_> = self.columns.par_iter().map(|cells| Column::pack(cells)).collect();
        for (&field, packed) in Field::ALL.iter().zip(packed) {
            let (column, bytes) = match field {
                Field::Utf8 => {
                    (Column { rows: utf8.len() as u32, bits: 8, ..Column::default() }, std::mem::take(&mut utf8))
                }
                _ => packed.ok_or_else(|| format!("a number in {} is too large", field.name()))?,
            };
            let offset = u32::try_from(body_offset + body.len()).map_err(|_| "the tables are larger than 4 GiB")?;
            checked.extend(Column { offset, ..column }.to_entry(field.name()));
            body.extend(bytes);
        }
        checked.extend(body);
        checked.extend([0; PADDING]);
        Ok([MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(&checked).to_le_bytes(), &checked].concat())
    }
}
