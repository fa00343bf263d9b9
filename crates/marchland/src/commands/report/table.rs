//! A table of text, which is filled in cell by cell.

use std::io::{self, Write};

use marchland_package::words::grouped;

pub struct Table {
    title: String,
    /// Each has the same columns.
    rows: Vec<Vec<Cell>>,
    skipped: usize,
}

struct Cell {
    heading: &'static str,
    text: String,
    is_figure: bool,
}

impl Table {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new(), skipped: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Starts a row with its first cell.
    pub fn row(&mut self, heading: &'static str, text: &str) {
        self.rows.push(vec![Cell { heading, text: text.into(), is_figure: false }]);
    }

    /// Counts a row that is not shown.
    pub fn skip_row(&mut self) {
        self.skipped += 1;
    }

    /// Adds a cell that is set to the left.
    pub fn text(&mut self, heading: &'static str, text: String) {
        self.add(Cell { heading, text, is_figure: false });
    }

    /// Adds a cell that is set to the right.
    pub fn figure(&mut self, heading: &'static str, text: String) {
        self.add(Cell { heading, text, is_figure: true });
    }

    fn add(&mut self, cell: Cell) {
        self.rows.last_mut().expect("a row is started first").push(cell);
    }

    /// Writes at most so many rows, without the columns that are empty in all of them.
    pub fn write(&self, most: usize, out: &mut dyn Write) -> io::Result<()> {
        let rows = &self.rows[..most.min(self.rows.len())];
        let mut lines = vec![String::new(); 1 + rows.len()];
        for (column, first) in rows.first().into_iter().flatten().enumerate() {
            let cells = rows.iter().map(|row| row[column].text.as_str());
            if cells.clone().all(str::is_empty) {
                continue;
            }
            let texts = [first.heading].into_iter().chain(cells);
            let width = texts.clone().map(|text| text.chars().count()).max().unwrap_or(0);
            for (line, text) in lines.iter_mut().zip(texts) {
                *line += &if first.is_figure { format!("  {text:>width$}") } else { format!("  {text:<width$}") };
            }
        }
        writeln!(out, "\n{}", self.title)?;
        for line in lines {
            writeln!(out, "{}", line.trim_end())?;
        }
        match self.skipped + self.rows.len() - rows.len() {
            0 => Ok(()),
            more => writeln!(out, "  and {} more, which --all and --json list", grouped(more)),
        }
    }
}
