use std::collections::BTreeMap;

use marchland_formats::Filter;
use proptest::prelude::*;

use crate::*;

fn wanting(columns: &[&str]) -> Options {
    Options { wanted: columns.iter().map(|&column| column.into()).collect(), ..none() }
}

fn table(text: &str) -> Features {
    features(&file("towns.csv", text), &none())
}

#[test]
fn a_table_means_the_same_however_it_is_saved() {
    for text in [
        "name,lat,people\nGent,51.05,12000\n\"Bruges, Old\",-0.5,900\n",
        "\u{feff}NAME; Lat ;People\r\nGent;51,05;12.000\r\nBruges, Old;-0,5;900\r\n",
        "name\tlat\tpeople\rGent\t51.05\t12,000\r\"Bruges, Old\"\t−0.5\t900",
        "Towns, by size\n\nname;lat;people\nGent;51,05;12\u{a0}000\n;;\nBruges, Old;-0,5;900\nSource: a census\n",
    ] {
        let towns = table(text);
        assert_eq!(towns.texts("name").unwrap(), ["Gent", "Bruges, Old"], "{text}");
        assert_eq!(towns.numbers("lat").unwrap(), [Some(51.05), Some(-0.5)], "{text}");
        assert_eq!(towns.numbers("people").unwrap(), [Some(12_000.0), Some(900.0)], "{text}");
    }
}

#[test]
fn wanted_columns_find_a_header_under_a_wide_title() {
    let towns = features(&file("towns.csv", "Made by,me\nname,lat\nGent,51\n"), &wanting(&["lat"]));
    assert_eq!(towns.columns(), ["name", "lat"]);
}

#[test]
fn a_number_with_two_readings_is_refused_at_its_row() {
    let message = table("name;people\r\n\r\nGent;900\r\nBruges;12.000\r\n").numbers("people").unwrap_err().to_string();
    assert!(message.starts_with("towns.csv: row 4: `12.000` in column `people` could have decimals or"), "{message}");
}

#[test]
fn degrees_are_never_thousands_and_people_never_fractions() {
    let towns = table("name;lat;people\nGent;51.054;1.250.000\n");
    assert_eq!(
        (towns.degrees("lat").unwrap(), towns.counts("people").unwrap()),
        (vec![Some(51.054)], vec![Some(1.25e6)])
    );
    assert_eq!(table("lat;people\n51,05;12.500\n").counts("people").unwrap(), [Some(12_500.0)]);
    for text in ["lat;people\n51,05;12,500\n", "lat,people\n51.05,12.500\n"] {
        assert!(table(text).counts("people").unwrap_err().to_string().contains("could have decimals or thousands"));
    }
}

#[test]
fn a_date_or_an_unworked_formula_is_no_number_but_spoils_only_its_column() {
    let towns = features(&fixture("spoilt.xlsx"), &none());
    assert_eq!(towns.texts("name").unwrap(), ["Gent"]);
    let [lat, people] = ["lat", "people"].map(|column| towns.numbers(column).unwrap_err().to_string());
    assert!(lat.contains("row 2: `2024-05-01` in column `lat` is not a number"), "{lat}");
    assert!(people.contains("row 2: column `people` has a formula with no result"), "{people}");
}

#[test]
fn unknown_figures_are_empty_and_other_words_are_refused() {
    let towns = table("a,b\nn/a,1\n,many\n");
    assert_eq!(towns.numbers("a").unwrap(), [None, None]);
    assert!(towns.numbers("b").unwrap_err().to_string().contains("row 3: `many` in column `b` is not a number"));
}

#[test]
fn a_missing_column_lists_those_there_are() {
    let message = table("name,lat\nGent,51\n").texts("lon").unwrap_err().to_string();
    assert_eq!(message, "towns.csv: there is no column `lon`; the columns are `name`, `lat`");
}

#[test]
fn rows_that_lose_or_shift_cells_are_refused() {
    assert_refused(&file("t.csv", "name,lat\nGent,51\nBruges, Old,50\n"), &none(), "row 3: it has 3 cells");
    assert_refused(&file("t.csv", "name,lat\n\"Gent,51\nBruges,50\n"), &none(), "row 2: a cell opens a quote");
    assert_refused(&file("t.csv", "name,lon,lat\nGent,3,51\nBruges,3"), &none(), "row 3: the file is damaged");
}

#[test]
fn notes_and_short_rows_are_counted() {
    let warnings = read(&file("t.csv", "a,b,c\n1,2,3\n1,2\nSource: a census\n"), &none()).unwrap().warnings;
    let expected = [
        "skipped notes among the rows: 1 in all, from row 4",
        "filled short rows with empty cells: 1 in all, from row 3",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn a_headless_dump_keeps_its_quotes_as_text() {
    let options = Options { columns: Some(vec!["id".into(), "name".into()]), ..none() };
    let towns = features(&file("dump.txt", "1\t\"Old\" Town\ta,b,c\n2\tGent\td,e,f\n"), &options);
    assert_eq!(towns.texts("name").unwrap(), ["\"Old\" Town", "Gent"]);
}

#[test]
fn an_encoding_is_declared_and_never_guessed() {
    let latin = file("towns.csv", b"name\n\xc9vora\n");
    assert_refused(&latin, &none(), "the text is not UTF-8; set `encoding`");
    let declared = features(&latin, &Options { encoding: Some("windows-1252".into()), ..none() });
    assert_eq!(declared.texts("name").unwrap(), ["Évora"]);
    let wide: Vec<u8> = "\u{feff}name\nÉvora\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(features(&file("towns.txt", wide), &none()).texts("name").unwrap(), ["Évora"]);
}

#[test]
fn a_filter_drops_rows_and_the_rest_keep_their_numbers() {
    let filter = Some(Filter::new(|row| row.number("People").is_some_and(|people| people > 1000.0)));
    let towns = features(&file("t.csv", "name,people\nDamme,900\n,5000\nGent,\n"), &Options { filter, ..none() });
    assert_eq!((towns.texts("name").unwrap(), towns.place_of(0)), (vec![""], "row 3".into()));
}

#[test]
fn a_workbooks_sheet_is_the_one_with_the_wanted_columns() {
    assert_refused(&fixture("towns.xlsx"), &none(), "several sheets: `Sheet`, `Towns`");
    for options in [wanting(&["name", "lat"]), layer("towns")] {
        let towns = features(&fixture("towns.xlsx"), &options);
        assert_eq!(towns.texts("name").unwrap(), ["Gent", "1066"]);
        assert_eq!(towns.numbers("lat").unwrap(), [Some(51.054), Some(50.85)]);
        assert_eq!(towns.place_of(1), "row 5");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_grouped_number_reads_back(
        whole in 0u64..10_000_000_000,
        cents in 0u64..100,
        (group, mark) in prop::sample::select(vec![(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")]),
    ) {
        let digits = whole.to_string();
        let groups: Vec<&str> = digits.as_bytes().rchunks(3).rev().map(|group| str::from_utf8(group).unwrap()).collect();
        let numbers = table(&format!("a\tb\nx\t{}{mark}{cents:02}\n", groups.join(group))).numbers("b").unwrap();
        prop_assert_eq!(numbers, [format!("{whole}.{cents:02}").parse().ok()]);
    }

    #[test]
    fn any_name_stays_as_given(
        name in "[a-c\"',;\t\n =<é東]{1,12}",
        delimiter in prop::sample::select(vec![b',', b';', b'\t']),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        let guard = if name.trim_start_matches('\'').starts_with('=') { "'" } else { "" };
        [["id", "name"], ["1", &format!("{guard}{name}")]].iter().for_each(|row| writer.write_record(row).unwrap());
        let towns = features(&file("t.csv", writer.into_inner().unwrap()), &wanting(&["id", "name"]));
        prop_assert_eq!(towns.texts("name").unwrap(), [name.as_str()]);
    }
}

#[test]
fn a_lenient_reading_skips_each_bad_row_and_no_other() {
    let rows: [&[u8]; 8] = [
        b"name\tlat\tyear",
        b"\"Gent\"\t\"51,05\"\t1",
        b"\"Open\t\"50,1\"\t2",
        b"\"Wide\"\t\"50,2\"\t3\t4",
        b"\"\xc9vora\"\t\"38,5\"\t5",
        b"\"N\0l\"\t\"1,5\"\t6",
        b"\"Bruges\"\t\"51,2\"\t7",
        b"\"Cut\"\t\"5",
    ];
    let read = read(&file("t.tsv", rows.join(&b'\n')), &Options { lenient: true, ..none() }).unwrap();
    assert_eq!(read.warnings, ["skipped rows that cannot be read: 5 in all, from row 3, row 4, row 5"]);
    let Data::Features(towns) = read.data else { panic!("no table") };
    assert_eq!((towns.texts("name").unwrap(), towns.place_of(1)), (vec!["Gent", "Bruges"], "row 7".into()));
}

#[test]
fn a_bad_cell_is_a_gap_and_a_lost_mark_gives_a_plain_number() {
    let towns = table("lat;people\n43,37;5.0\n53383;1.250\n-1467;2,5\nnorth;7.5\n;n/a\n50.125;0.5\n");
    let lat = vec![Some(43.37), Some(53383.0), Some(-1467.0), None, None, Some(50.125)];
    assert_eq!(towns.degrees_or_gaps("lat").unwrap(), (lat, vec![3]));
    let people = vec![Some(5.0), Some(1.25), None, Some(7.5), None, Some(0.5)];
    assert_eq!(towns.numbers_or_gaps("people").unwrap(), (people, vec![2]));
}

#[test]
fn with_no_great_majority_a_cell_with_two_readings_is_a_gap() {
    let numbers = table("a;b\nx;1.5\nx;2,5\nx;1,234\n").numbers_or_gaps("b").unwrap();
    assert_eq!(numbers, (vec![Some(1.5), Some(2.5), None], vec![2]));
}

/// One of `tables.json`, which the viewer's reader is held to as well.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    text: String,
    encoding: Option<String>,
    #[serde(default)]
    texts: BTreeMap<String, Vec<String>>,
    /// Each column's numbers, or a part of its refusal.
    #[serde(default)]
    numbers: BTreeMap<String, serde_json::Value>,
    #[serde(default)]
    warnings: Vec<String>,
    refusal: Option<String>,
}

#[test]
fn the_cases_shared_with_the_viewer_hold() {
    let cases: Vec<Case> = serde_json::from_slice(&fixture("tables.json")[0].bytes).unwrap();
    for Case { name, text, encoding, texts, numbers, warnings, refusal } in cases {
        let bytes = match encoding.as_deref() {
            Some("utf-16le") => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some("utf-16be") => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Some(_) => text.chars().map(|letter| letter as u8).collect(),
            None => text.into_bytes(),
        };
        let files = file(&name, bytes);
        if let Some(refusal) = refusal {
            assert_refused(&files, &wanting(&["key"]), &refusal);
            continue;
        }
        let read = read(&files, &wanting(&["key"])).unwrap();
        assert_eq!(read.warnings, warnings, "{name}");
        let Data::Features(table) = read.data else { panic!("{name} is no table") };
        for (column, expected) in texts {
            assert_eq!(table.texts(&column).unwrap(), expected, "{name}");
        }
        for (column, expected) in numbers {
            match expected.as_str() {
                Some(refusal) => assert!(table.numbers(&column).unwrap_err().to_string().contains(refusal), "{name}"),
                None => {
                    let expected: Vec<Option<f64>> = serde_json::from_value(expected).unwrap();
                    assert_eq!(table.numbers(&column).unwrap(), expected, "{name}");
                }
            }
        }
    }
}
