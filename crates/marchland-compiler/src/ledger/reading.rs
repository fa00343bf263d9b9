//! Reading the ledger, as Marchland, git or a spreadsheet has left it.

use std::collections::BTreeMap;

use marchland_formats::{Data, Features, File, Options};
use marchland_geo::parallel;
use marchland_package::is_key;
use percent_encoding::percent_decode_str;

use super::writing::{BANNER, COLUMNS, DEED, END, ORIGINS};
use super::{Banner, Deed, Deeds, Entry, Home, Ledger, Origin, format_1};

/// The lines with which git opens, divides and closes a conflict.
const MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
/// The columns that a user may have deleted for being empty.
const OFTEN_EMPTY: [&str; 4] = ["width", "beside", "parent", "planet"];
/// A larger number would leave no room for more.
const MAX_NUMBER: u32 = u32::MAX / 2;

impl Ledger {
    /// Reads the text of its file, or says what is wrong with it. Of a conflict in git it takes both sides, since
    /// each has only added rows.
    pub fn from_csv(bytes: &[u8]) -> Result<Self, String> {
        let has_conflict = has_conflict(bytes)?;
        let file = File::new("the ledger", bytes.to_vec());
        let read = marchland_formats::read(&[file], &Options::default()).map_err(|error| error.to_string())?;
        let Data::Features(features) = &read.data else { return Err("the ledger is not a table".into()) };
        if features.has("points") && !features.has("home") {
            return format_1::migrate(&Table::of(features, &format_1::COLUMNS)?);
        }
        Ok(Self { is_untidy: has_conflict, ..Self::read(&Table::of(features, &COLUMNS)?)? })
    }

    fn read(table: &Table) -> Result<Self, String> {
        let (mut entries, mut deeds, mut has_end) = (Vec::new(), Deeds::new(), false);
        let mut banners = Vec::new();
        for line in parallel::each(&table.rows(), |row| row.line()) {
            match line? {
                Line::Entry(entry) => entries.push(entry),
                Line::Deed(fingerprint, deed) => _ = deeds.entry(fingerprint).or_insert(deed),
                Line::Banner(banner) => banners.push(banner),
                Line::End => has_end = true,
            }
        }
        if !has_end {
            return Err(format!("the ledger has been cut short: its last row, `{END}`, is missing"));
        }
        entries.dedup();
        Ok(Self::new(entries, deeds, table.note_columns()).with_banners(banners))
    }
}

fn has_conflict(bytes: &[u8]) -> Result<bool, String> {
    let [opening, .., closing] = MARKERS.map(|marker| format!("{marker} "));
    let mut open = None;
    let mut has_any = false;
    let broken = |number: usize| format!("line {number} of the ledger has the marker of half a merge conflict");
    for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
        if line.starts_with(opening.as_bytes()) {
            open = Some(number);
        } else if line.starts_with(closing.as_bytes()) {
            open.take().ok_or_else(|| broken(number))?;
            has_any = true;
        }
    }
    open.map_or(Ok(has_any), |number| Err(broken(number)))
}

/// The file's cells, by column.
pub(super) struct Table<'a> {
    features: &'a Features,
    columns: BTreeMap<&'static str, Vec<&'a str>>,
    /// Those that the user has added.
    notes: Vec<(&'a String, Vec<&'a str>)>,
}

impl<'a> Table<'a> {
    fn of(features: &'a Features, names: &[&'static str]) -> Result<Self, String> {
        let cells = |name: &str| features.texts(name).map_err(|error| error.to_string());
        let mut table = Self { features, columns: BTreeMap::new(), notes: Vec::new() };
        for &name in names.iter().filter(|&&name| !OFTEN_EMPTY.contains(&name) || features.has(name)) {
            table.columns.insert(name, cells(name)?);
        }
        for column in features.columns().iter().filter(|column| !column.trim().is_empty()) {
            if !names.iter().any(|name| name.eq_ignore_ascii_case(column.trim())) {
                table.notes.push((column, cells(column)?));
            }
        }
        Ok(table)
    }

    pub fn note_columns(&self) -> Vec<String> {
        self.notes.iter().map(|(name, _)| (*name).clone()).collect()
    }

    /// But for a conflict's markers, and the second header that it may hold.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let is_marker = |row: &Row| MARKERS.iter().any(|marker| row.cell("key").starts_with(marker));
        let is_header = |row: &Row| row.cell("serial") == "serial";
        let rows = (0..self.features.len()).map(|number| Row { table: self, number });
        rows.filter(|row| !is_marker(row) && !is_header(row)).collect()
    }
}

pub(super) struct Row<'a> {
    table: &'a Table<'a>,
    number: usize,
}

enum Line {
    Entry(Entry),
    Deed(u64, Deed),
    Banner(Banner),
    End,
}

impl Row<'_> {
    pub fn cell(&self, column: &str) -> &str {
        self.table.columns.get(column).map_or("", |cells| cells[self.number].trim())
    }

    pub fn fault(&self, what: &str) -> String {
        format!("`{}` in {} of the ledger {what}", self.cell("key"), self.table.features.place_of(self.number))
    }

    /// None for an empty cell.
    pub fn whole(&self, column: &str) -> Result<Option<u32>, String> {
        let cell = self.cell(column);
        // A spreadsheet may show a whole number with decimals.
        let digits = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
        match digits.parse() {
            _ if cell.is_empty() => Ok(None),
            Ok(number @ 1..=MAX_NUMBER) => Ok(Some(number)),
            _ => Err(self.fault(&format!("has `{cell}` for its {column}, and not a number from 1 to {MAX_NUMBER}"))),
        }
    }

    fn notes(&self) -> Vec<String> {
        self.table.notes.iter().map(|(_, cells)| cells[self.number].to_owned()).collect()
    }

    /// An entry with the cells that every format has. `home` is the text of that point.
    pub fn entry(&self, home: &str) -> Result<Entry, String> {
        // A spreadsheet writes the key `true` in capitals.
        let key = self.cell("key").to_ascii_lowercase();
        let (serial, level) = (self.whole("serial")?, self.cell("level"));
        let home = Home::parse(home, self.whole("width")?).ok_or(home.is_empty());
        let is_water = self.cell("kind").eq_ignore_ascii_case("water");
        let fault = match home {
            _ if !is_key(&key) => "is not a well-formed key",
            _ if !is_water && !self.cell("kind").eq_ignore_ascii_case("land") => "is neither land nor water",
            _ if level.is_empty() && serial.is_none() => "has no serial",
            Err(is_blank) if !is_blank || level.is_empty() => "has a point that cannot be read",
            _ => {
                let (serial, level, notes) = (serial.unwrap_or(0), level.into(), self.notes());
                return Ok(Entry { key, serial, level, is_water, home: home.ok(), notes, ..Entry::default() });
            }
        };
        Err(self.fault(fault))
    }

    fn turn(&self) -> Result<u32, String> {
        self.whole("turn")?.ok_or_else(|| self.fault("has no turn"))
    }

    fn name(&self) -> String {
        percent_decode_str(self.cell("name")).decode_utf8_lossy().into()
    }

    fn banner(&self, key: &str) -> Result<Banner, String> {
        if !is_key(key) {
            return Err(self.fault("is not a well-formed key"));
        }
        let [country, seat] = ["mark", "parent"].map(|column| self.cell(column).to_ascii_lowercase());
        Ok(Banner { key: key.into(), turn: self.turn()?, name: self.name(), country, seat, notes: self.notes() })
    }

    fn line(&self) -> Result<Line, String> {
        let (key, beside) = (self.cell("key"), self.cell("beside").to_owned());
        if key == END {
            return Ok(Line::End);
        } else if let Some(key) = key.strip_prefix(BANNER[0]).and_then(|rest| rest.strip_suffix(BANNER[1])) {
            return self.banner(key).map(Line::Banner);
        }
        let origin = ORIGINS.iter().find(|(word, _)| word.eq_ignore_ascii_case(self.cell("origin")));
        let &(_, origin) = origin.ok_or_else(|| self.fault("has an origin that is unknown"))?;
        if let Some(digits) = key.strip_prefix(DEED[0]).and_then(|rest| rest.strip_suffix(DEED[1])) {
            let fingerprint = u64::from_str_radix(digits, 16).map_err(|_| self.fault("cannot be read"))?;
            let (is_migrated, width) = (origin == Origin::Unknown, self.whole("width")?);
            return Ok(Line::Deed(fingerprint, Deed { is_migrated, width, beside, notes: self.notes() }));
        }
        Ok(Line::Entry(Entry {
            origin,
            parent: self.cell("parent").into(),
            planet: self.cell("planet").to_ascii_lowercase(),
            turn: self.turn()?,
            name: self.name(),
            mark: self.cell("mark").to_ascii_lowercase(),
            beside,
            ..self.entry(self.cell("home"))?
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::Project;

    fn project() -> Project {
        let place = "places = [{ key = 'true', name = \"=Åre, 100%\\n=======\", lon = 3, lat = 3 }]";
        Project::painted(&["aabb", "aabb"]).with(place)
    }

    fn text() -> String {
        String::from_utf8(project().compile().ledger.to_csv()).unwrap()
    }

    #[test]
    fn it_is_plain_ascii_and_reads_back_as_it_was() {
        assert!(text().is_ascii());
        assert_eq!(Ledger::from_csv(text().as_bytes()).unwrap(), project().compile().ledger);
    }

    #[test]
    fn it_opens_as_spreadsheets_save_it() {
        let resaved = |separator: u8| {
            let text = text().replace("\ntrue,", "\nTRUE,");
            let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
            let mut rows: Vec<_> = reader.records().map(Result::unwrap).collect();
            rows[1..].reverse();
            rows.push(vec![""; COLUMNS.len()].into());
            for row in &rows {
                table.write_record(row).unwrap();
            }
            String::from_utf8(table.into_inner().unwrap()).unwrap()
        };
        let windows = format!("\u{feff}{}", resaved(b';').trim_end().replace('\n', "\r\n"));
        for saved in [windows, resaved(b'\t'), format!("sep=;\n{}", resaved(b';')), format!("Keys\n\n{}", text())] {
            assert_eq!(Ledger::from_csv(saved.as_bytes()).unwrap().to_csv(), text().as_bytes(), "{saved}");
        }
    }

    #[test]
    fn one_that_is_cut_short_anywhere_is_refused() {
        let text = text();
        for length in 0..text.find(END).unwrap() + END.len() {
            assert!(Ledger::from_csv(&text.as_bytes()[..length]).is_err(), "{}", &text[..length]);
        }
    }

    #[test]
    fn a_column_of_the_users_own_is_kept_through_a_build() {
        let text = text().replace('\n', ",mine\n");
        let ledger = Ledger::from_csv(text.as_bytes()).unwrap();
        let next = project().with("edits = [{ split = 'b' }]").compile_on(&ledger).ledger.to_csv();
        let next = String::from_utf8(next).unwrap();
        assert!(text.lines().filter(|line| !line.starts_with(END)).all(|line| next.contains(line)), "{next}");
    }
}
