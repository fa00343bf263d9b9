//! `definition.csv`, which says what each colour of a map is: `id;r;g;b;…`.
//!
//! Hearts of Iron IV goes on with the kind, the coast, the terrain and the continent, and the other games with a name.

mod read;
mod write;

pub use read::{Definition, Mistake, Table, read, read_as_the_games_do};
pub use write::{Named, Typed, write_named, write_typed};

use crate::sheet::Columns;

const NUMBER: &[&str] = &["id", "province", "number"];
const CHANNELS: [&[&str]; 3] = [&["r", "red"], &["g", "green"], &["b", "blue"]];
const KIND: &[&str] = &["kind", "type", "province_type"];
const NAME: &[&str] = &["name"];
const TERRAIN: &[&str] = &["terrain", "province_terrain"];

/// The columns of a table of names.
pub const NAMED: Columns = &[NUMBER, CHANNELS[0], CHANNELS[1], CHANNELS[2], NAME];
/// Those of a table of kinds and terrains.
pub const TYPED: Columns =
    &[NUMBER, CHANNELS[0], CHANNELS[1], CHANNELS[2], KIND, &["coastal", "is_coastal"], TERRAIN, &["continent"]];

#[cfg(test)]
mod tests {
    use marchland_tables::Kind;

    use super::*;

    fn table(text: &str) -> Result<Table, Mistake> {
        read(&text.lines().map(|line| line.split(';').collect()).collect::<Vec<_>>())
    }

    #[test]
    fn both_forms_are_read_back() {
        let named = table(&write_named([Named { number: 7, colour: [1, 2, 3], name: "kent" }])).unwrap();
        let [kent] = &named.definitions[..] else { panic!() };
        assert_eq!((kent.number, kent.colour, &*kent.name, kent.kind), (7, [1, 2, 3], "kent", None));

        let sea =
            Typed { number: 1, colour: [0, 0, 9], kind: Kind::Sea, is_coastal: true, terrain: "ocean", continent: 0 };
        let typed = table(&write_typed([sea])).unwrap();
        let [sea] = &typed.definitions[..] else { panic!() };
        assert_eq!((sea.kind, &*sea.terrain, &*sea.name), (Some(Kind::Sea), "ocean", ""));
    }

    #[test]
    fn a_header_may_put_the_columns_in_any_order_and_the_first_of_a_colour_counts() {
        let read = table("name;blue;green;red;id\nKent;3;2;1;4.0\nEssex;3;2;1;5").unwrap();
        let [kent] = &read.definitions[..] else { panic!() };
        assert_eq!((kent.number, kent.colour, &*kent.name), (4, [1, 2, 3], "Kent"));
        assert_eq!((read.repeats.len(), read.repeats[0].row), (1, 2));
    }

    #[test]
    fn with_no_column_of_numbers_the_rows_are_counted() {
        let read = table("r;g;b;type\n200;1;1;sea\n200;2;2;land").unwrap();
        assert_eq!(Vec::from_iter(read.definitions.iter().map(|it| it.number)), [1, 2]);
    }

    #[test]
    fn a_mistake_names_its_row() {
        assert_eq!(table("1;1;1;1\n2;1;300;1").unwrap_err(), Mistake::NoNumberAndColour { row: 1 });
        assert_eq!(table("1;1;1;1\n1;2;2;2").unwrap_err(), Mistake::RepeatedNumber { number: 1, rows: [0, 1] });
        assert_eq!(table("a title").unwrap_err(), Mistake::NoRows);
    }
}
