use crate::*;

fn table(name: &str) -> File {
    File::new(name, format!("member,n\n{name},1\n").into_bytes())
}

#[test]
fn folders_readmes_and_a_macs_litter_are_passed_over() {
    let names = ["__MACOSX/Map/._towns.csv", "Map/.DS_Store", "Map/readme.txt", "Map/TOWNS.CSV"];
    assert_eq!(features(&zipped(&names.map(table)), &none()).texts("member").unwrap(), ["Map/TOWNS.CSV"]);
}

#[test]
fn several_members_need_a_layer_and_a_whole_name_wins() {
    let archive = zipped(&["a/old_towns.csv", "a/towns.csv"].map(table));
    assert_refused(&archive, &none(), "`a/old_towns.csv`, `a/towns.csv`; choose one with `layer`");
    assert_eq!(features(&archive, &layer("towns")).texts("member").unwrap(), ["a/towns.csv"]);
}

#[test]
fn a_layer_that_names_nothing_is_not_ignored() {
    assert_refused(&zipped(&[table("towns.csv")]), &layer("rivers"), "no member `rivers`");
}

#[test]
fn a_claim_of_too_many_bytes_is_refused_before_unpacking() {
    let mut bytes = zipped(&[table("towns.csv")])[0].bytes.to_vec();
    let directory = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    bytes[directory + 24..][..4].copy_from_slice(&0xf000_0000u32.to_le_bytes());
    assert_refused(&file("bomb.zip", bytes), &none(), "bomb.zip: it is over the limit of 3221225472 bytes");
}

#[test]
fn things_that_are_not_data_are_named() {
    assert_refused(&file("units.zip", "\n<!DOCTYPE html>"), &none(), "units.zip: this is a web page");
    assert_refused(&file("map.png", b"\xff\xd8\xff\xe0"), &none(), "JPEG");
    assert_refused(&file("towns.csv", ""), &none(), "empty");
    assert_refused(&zipped(&["content.xml", "META-INF/manifest.xml"].map(table)), &none(), "OpenDocument");
    assert_refused(&zipped(&["a.gdb/a01.gdbtable", "a.gdb/gdb"].map(table)), &none(), "file geodatabase");
}
