//! Holds `marchland.h` to the library: each declaration in the sources is put into C, and the two sets must be equal.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use marchland_map::{Carriage, Class, EdgeKind, Kind, Method};

const HEADER: &str = include_str!("../include/marchland.h");

#[test]
fn the_functions_and_structs_are_the_same() {
    let sources = sources();
    let functions = sources.split("extern \"C\" fn ").skip(1).map(function);
    let structs = sources.split("#[repr(C)]").skip(1).map(structure);
    let in_library: BTreeSet<String> = functions.chain(structs).map(|it| squeezed(&it)).collect();
    let in_header = declarations();
    assert!(in_header.len() > 40, "the header was not understood");
    let differences: Vec<_> = in_library.symmetric_difference(&in_header).collect();
    assert!(differences.is_empty(), "these are only in the header or only in the library: {differences:#?}");
}

#[test]
fn the_constants_are_the_same() {
    let mut in_library = BTreeSet::new();
    for line in sources().lines() {
        let Some(constant) = line.trim_start_matches("pub ").strip_prefix("const ") else { continue };
        let value = between(constant, "= ", ";").replace("u32::MAX", "0xFFFFFFFF");
        in_library.insert(format!("{} {value}", between(constant, "", ":")));
    }
    let mut add = |prefix: &str, name: String, value: u32| {
        in_library.insert(format!("{prefix}_{} {value}", name.to_uppercase()));
    };
    Method::ALL.iter().for_each(|&it| add("METHOD", it.to_string(), it as u32));
    Kind::ALL.iter().for_each(|&it| add("KIND", it.to_string(), it as u32));
    Class::ALL.iter().for_each(|&it| add("CLASS", it.to_string(), it as u32));
    EdgeKind::ALL.iter().for_each(|&it| add("EDGE", it.to_string(), it as u32));
    for it in [Carriage::Land, Carriage::River, Carriage::Port, Carriage::Sea] {
        add("CARRIAGE", format!("{it:?}"), it as u32);
    }

    let header = without_comments();
    let defined = header.lines().filter_map(|line| line.trim_end().strip_prefix("#define MARCHLAND_"));
    let is_number = |line: &&str| line.ends_with(|last: char| last.is_ascii_digit()) || line.contains("0x");
    assert_eq!(defined.filter(is_number).map(str::to_owned).collect::<BTreeSet<_>>(), in_library);
}

/// All but what only WebAssembly has.
fn sources() -> String {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    let paths = files.map(|file| file.unwrap().path()).filter(|path| !path.ends_with("wasm.rs"));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn function(source: &str) -> String {
    let result = between(source, ")", "{").trim().strip_prefix("-> ").map_or("void".into(), c_type);
    let parameters = variables(between(source, "(", ")")).join(",");
    format!("{result} {}({})", between(source, "", "("), if parameters.is_empty() { "void" } else { &parameters })
}

fn structure(source: &str) -> String {
    let name = c_type(between(source, "struct ", " {"));
    format!("typedef struct {name} {{ {}; }} {name}", variables(between(source, "{", "}")).join(";"))
}

fn variables(list: &str) -> Vec<String> {
    let typed = list.split(',').filter_map(|variable| variable.split_once(": "));
    typed.map(|(name, rust)| format!("{} {name}", c_type(rust.trim()))).collect()
}

fn c_type(rust: &str) -> String {
    let pointers = [
        ("*const ", "const"),
        ("*mut ", ""),
        ("Option<&mut ", ""),
        ("Option<&", "const"),
        ("Out<", ""),
        ("Owned<", ""),
    ];
    for (prefix, qualifier) in pointers {
        if let Some(target) = rust.strip_prefix(prefix) {
            return format!("{qualifier} {} *", c_type(target.trim_end_matches('>')));
        }
    }
    match rust.trim_start_matches("std::ffi::") {
        "bool" => "bool".into(),
        "c_char" => "char".into(),
        "f64" => "double".into(),
        "usize" => "size_t".into(),
        "u8" | "u32" => format!("uint{}_t", &rust[1..]),
        "i32" | "i64" => format!("int{}_t", &rust[1..]),
        own => format!("marchland_{}", own.to_lowercase()),
    }
}

/// The header's functions, and its structs that have fields.
fn declarations() -> BTreeSet<String> {
    let header = without_comments();
    let body = header.lines().filter(|line| !line.starts_with('#') && !line.starts_with("extern")).collect::<String>();
    let mut is_in_struct = false;
    let statements = body.split(|letter| {
        is_in_struct = letter == '{' || is_in_struct && letter != '}';
        letter == ';' && !is_in_struct
    });
    statements.filter(|statement| statement.contains(['(', '{'])).map(squeezed).collect()
}

fn without_comments() -> String {
    HEADER.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code)).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}
