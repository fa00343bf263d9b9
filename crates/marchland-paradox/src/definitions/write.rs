//! Writing the table, with the row 0 that the games expect first.

use marchland_tables::Kind;

use crate::table;

/// A province of Crusader Kings or one of the older games.
#[derive(Debug, Clone, Copy)]
pub struct Named<'a> {
    /// From 1.
    pub number: u32,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// With no semicolon in it.
    pub name: &'a str,
}

/// A province of Hearts of Iron IV.
#[derive(Debug, Clone, Copy)]
pub struct Typed<'a> {
    /// From 1.
    pub number: u32,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Land, sea or lake.
    pub kind: Kind,
    /// Whether it is land that touches the sea, or sea that touches land.
    pub is_coastal: bool,
    /// One of the game's.
    pub terrain: &'a str,
    /// From 1, or 0 for none.
    pub continent: u32,
}

/// The text of a table of names. The provinces must be in the order of their numbers.
pub fn write_named<'a>(provinces: impl IntoIterator<Item = Named<'a>>) -> String {
    let nothing = Named { number: 0, colour: [0; 3], name: "x" };
    let row = |Named { number, colour: [red, green, blue], name }| format!("{number};{red};{green};{blue};{name};x;");
    table::write([nothing].into_iter().chain(provinces).map(row))
}

/// The text of a table of kinds and terrains. The provinces must be in the order of their numbers.
pub fn write_typed<'a>(provinces: impl IntoIterator<Item = Typed<'a>>) -> String {
    let nothing =
        Typed { number: 0, colour: [0; 3], kind: Kind::Land, is_coastal: false, terrain: "unknown", continent: 0 };
    let row = |Typed { number, colour: [red, green, blue], kind, is_coastal, terrain, continent }| {
        format!("{number};{red};{green};{blue};{kind};{is_coastal};{terrain};{continent}")
    };
    table::write([nothing].into_iter().chain(provinces).map(row))
}
