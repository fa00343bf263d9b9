//! A mod's files as spreadsheets and editors save them.

use super::{JOIN, SPLIT, Workbench, isle};

#[test]
fn a_spreadsheets_tables_are_read_and_written_back_in_their_own_style() {
    let bench = Workbench::open(isle::eu4);
    let rows = ["Sea,1,1,1,1", "\"Aldby, Old\",2,2,2,2", "Brae\u{a0},3,3,3,3", "Corrow,4,4,4,4", "Dunmere,5,5,5,5.0"];
    let table = format!("name,blue,green,red,id\n{}\n", rows.join("\n"));
    let heading = "\"To\"\t\"From\"\t\"Type\"\t\"Through\"\n";
    bench.desk.write("mod/map/definition.csv", &table).write("mod/map/adjacencies.csv", heading);
    let map = bench.build().map;
    assert_eq!(["p2", "p3"].map(|key| &*map.find(key).unwrap().name), ["Aldby, Old", "Brae"]);
    let report = bench.desk.run(&["check", "mod"]).stdout;
    assert!(report.contains("definition.csv: it has commas between its cells") && !report.contains("[definition]"));

    let rename = "[[edits]]\nrename = '17,24'\nname = '=Up, \"there\"'\n";
    bench.apply(&format!("{SPLIT}{rename}[[edits]]\nlink = ['p2', 'p5']\n"));
    let added = bench.desk.read("mod/map/definition.csv").strip_prefix(&table).unwrap().to_owned();
    assert!(added.starts_with("\"Up there\",") && added.ends_with(",6\n"), "{added}");
    assert!(bench.text("map/adjacencies.csv").starts_with(&format!("{heading}\"5\"\t\"2\"\t\"sea\"\t")));
    assert_eq!(bench.build().map.locations.len(), 6);
}

#[test]
fn a_file_in_utf_16_is_told_of_and_never_written_into() {
    let bench = Workbench::open(isle::ck3);
    let wide: Vec<u8> = "\u{feff}From;To;Type;Through\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    bench.desk.write("mod/map_data/adjacencies.csv", wide);
    assert!(bench.apply(JOIN).contains("adjacencies.csv: it is saved as UTF-16"));
    let refusal = bench.add("[[edits]]\nlink = ['b_aldby', 'b_dunmere']\n").refused(&["apply", "map.toml"]);
    assert!(refusal.contains("save it as UTF-8"), "{refusal}");
}

#[test]
fn a_triplea_file_may_end_its_lines_in_any_way_that_java_reads() {
    let bench = Workbench::open(isle::triplea);
    ["map/polygons.txt", "map/map.properties"].into_iter().for_each(|file| bench.swap(file, "\n", "\r"));
    assert_eq!(bench.build().map.locations.len(), 3);
}
