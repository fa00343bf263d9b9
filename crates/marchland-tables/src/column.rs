//! A column of the locations, for code that treats all columns alike.

use crate::{Class, Kind, Location};

/// One of the columns that every location has. [`Location::SCHEMA`] lists them.
///
/// ```
/// use marchland_tables::{Cell, Column, Location};
///
/// let mut paris = Location::default();
/// let population = Column::named("population").unwrap();
/// assert!(population.is_overridable());
/// population.set(&mut paris, Cell::Whole(2_000_000))?;
/// assert_eq!(population.set(&mut paris, Cell::Text("many")).unwrap_err(), "`population` holds a whole number");
///
/// for column in Location::SCHEMA {
///     println!("{} is {:?}: {:?}", column.name, column.cell_type, column.get(&paris));
/// }
/// # Ok::<(), String>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Column {
    /// As `locations.csv` spells it.
    pub name: &'static str,
    /// What its cells are.
    pub cell_type: CellType,
    pub(crate) origin: Origin,
    pub(crate) get: fn(&Location) -> Cell<'_>,
    pub(crate) set: fn(&mut Location, Cell) -> Option<()>,
}

/// Who decides a column's cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// They follow from the map's shapes or from the ledger.
    Derived,
    /// A rule fills them in, and a recipe has the last word.
    Overridable,
}

/// What a column's cells are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CellType {
    /// A text that is the location's own, such as its name.
    Text,
    /// A text that many locations share, such as their terrain.
    Category,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A whole number.
    Whole,
    /// A number, which `tables.bin` holds in so many parts to the unit.
    Decimal(f64),
    /// True or false.
    Flag,
}

/// What a location has in a column. It is serialised as the bare value, and as none if it is empty.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Cell<'a> {
    /// The column does not apply. An empty text is read as this too.
    Empty,
    /// Of a text, a category or a choice.
    Text(&'a str),
    /// A whole number.
    Whole(i64),
    /// Any other number.
    Decimal(f64),
    /// True or false.
    Flag(bool),
}

impl<'a> Cell<'a> {
    /// Its text, or the empty one if it holds none.
    pub fn text(self) -> &'a str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

impl Column {
    /// The column with a name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Location::SCHEMA.iter().find(|column| column.name == name)
    }

    /// Whether a recipe's override may set it.
    pub fn is_overridable(&self) -> bool {
        self.origin == Origin::Overridable
    }

    /// A location's cell.
    pub fn get<'a>(&self, location: &'a Location) -> Cell<'a> {
        (self.get)(location)
    }

    /// Sets a location's cell, or says what the column holds. A column of decimals takes whole numbers too.
    pub fn set(&self, location: &mut Location, cell: Cell) -> Result<(), String> {
        (self.set)(location, cell).ok_or_else(|| match (self.cell_type, cell) {
            (CellType::Whole, Cell::Whole(number)) => format!("`{}` cannot be {number}", self.name),
            (cell_type, _) => format!("`{}` holds {}", self.name, cell_type.in_words()),
        })
    }
}

impl CellType {
    fn in_words(self) -> String {
        match self {
            Self::Text | Self::Category => "a text".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Whole => "a whole number".into(),
            Self::Decimal(_) => "a number".into(),
            Self::Flag => "true or false".into(),
        }
    }
}

/// The type of a field of [`Location`].
pub(crate) trait FieldValue: Sized {
    fn to_cell(&self) -> Cell<'_>;

    fn from_cell(cell: Cell) -> Option<Self>;

    fn as_text_mut(&mut self) -> Option<&mut String> {
        None
    }
}

impl FieldValue for String {
    fn to_cell(&self) -> Cell<'_> {
        if self.is_empty() { Cell::Empty } else { Cell::Text(self) }
    }

    fn from_cell(cell: Cell) -> Option<Self> {
        matches!(cell, Cell::Empty | Cell::Text(_)).then(|| cell.text().to_owned())
    }

    fn as_text_mut(&mut self) -> Option<&mut String> {
        Some(self)
    }
}

impl FieldValue for f64 {
    fn to_cell(&self) -> Cell<'_> {
        Cell::Decimal(*self)
    }

    fn from_cell(cell: Cell) -> Option<Self> {
        match cell {
            Cell::Decimal(number) => Some(number),
            Cell::Whole(number) => Some(number as f64),
            _ => None,
        }
    }
}

impl FieldValue for bool {
    fn to_cell(&self) -> Cell<'_> {
        Cell::Flag(*self)
    }

    fn from_cell(cell: Cell) -> Option<Self> {
        if let Cell::Flag(flag) = cell { Some(flag) } else { None }
    }
}

impl<T: FieldValue> FieldValue for Option<T> {
    fn to_cell(&self) -> Cell<'_> {
        self.as_ref().map_or(Cell::Empty, T::to_cell)
    }

    fn from_cell(cell: Cell) -> Option<Self> {
        if cell == Cell::Empty { Some(None) } else { T::from_cell(cell).map(Some) }
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl FieldValue for $type {
            fn to_cell(&self) -> Cell<'_> {
                Cell::Whole(i128::from(*self).min(i64::MAX.into()) as i64)
            }

            fn from_cell(cell: Cell) -> Option<Self> {
                if let Cell::Whole(number) = cell { number.try_into().ok() } else { None }
            }
        }
    )*};
}
whole_numbers!(u32, u64, i32);

macro_rules! choices {
    ($($type:ty),*) => {$(
        impl FieldValue for $type {
            fn to_cell(&self) -> Cell<'_> {
                Cell::Text(self.as_str())
            }

            fn from_cell(cell: Cell) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.as_str() == cell.text())
            }
        }
    )*};
}
choices!(Kind, Class);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_takes_a_cell_of_its_type_and_gives_it_back() {
        for column in Location::SCHEMA {
            let cell = match column.cell_type {
                CellType::Text | CellType::Category => Cell::Text("x"),
                CellType::Choice(words) => Cell::Text(words[1]),
                CellType::Whole => Cell::Whole(7),
                CellType::Decimal(_) => Cell::Decimal(0.5),
                CellType::Flag => Cell::Flag(true),
            };
            let mut location = Location::default();
            column.set(&mut location, cell).unwrap();
            assert_eq!(column.get(&location), cell, "{}", column.name);
        }
    }

    #[test]
    fn a_cell_that_does_not_fit_is_refused() {
        let refusal = |name, cell| Column::named(name).unwrap().set(&mut Location::default(), cell).unwrap_err();
        assert_eq!(refusal("population", Cell::Whole(-1)), "`population` cannot be -1");
        assert_eq!(refusal("kind", Cell::Empty), "`kind` holds one of land, sea, lake");
        assert_eq!(refusal("name", Cell::Flag(true)), "`name` holds a text");
    }
}
