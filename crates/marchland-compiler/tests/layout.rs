//! The rules of the compiler's layout, read from its source.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only those before it.
const ORDER: [&str; 21] = [
    "digest", "host", "memo", "ids", "tally", "tongues", "ledger", "sources", "layers", "cut", "edit", "measure",
    "name", "record", "link", "group", "scenario", "hand", "package", "pipeline", "suggest",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// Each file's module, its path, and its lines but for comments and tests.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: PathBuf| {
        let path = file.strip_prefix(&root).unwrap();
        let module = path.iter().next().unwrap().to_str().unwrap().replace(".rs", "");
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        (module, path.display().to_string(), code.join("\n"))
    };
    let files = files(&root).into_iter().filter(|file| !file.ends_with("tests.rs"));
    files.map(read).filter(|(module, ..)| !["lib", "sketch"].contains(&module.as_str())).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

#[test]
fn no_stage_imports_a_later_one() {
    let rank = |module: &str| ORDER.iter().position(|known| *known == module);
    for (module, path, code) in sources() {
        let own = rank(&module).unwrap_or_else(|| panic!("`{module}` has no place in the order"));
        for rest in code.split("crate::").skip(1) {
            let imports = match rest.strip_prefix('{') {
                Some(list) => words(list.split('}').next().unwrap()).collect(),
                None => vec![words(rest).next().unwrap()],
            };
            for import in imports {
                assert!(rank(import).is_some_and(|other| other <= own), "{path} imports `{import}`");
            }
        }
        let depth = Path::new(&path).iter().count() - usize::from(path.ends_with("mod.rs"));
        assert!(!code.contains(&"super::".repeat(depth)), "{path} leaves its stage by `super`");
    }
}

#[test]
fn only_the_driver_sees_the_whole_recipe() {
    for (_, path, code) in sources().iter().filter(|(module, ..)| module != "pipeline") {
        assert!(!words(code).any(|word| ["Settings", "Recipe"].contains(&word)), "{path}");
    }
}

#[test]
fn only_the_cut_knows_the_method() {
    for (_, path, code) in sources().iter().filter(|(module, ..)| !["cut", "pipeline"].contains(&module.as_str())) {
        assert!(!words(code).any(|word| word == "Method"), "{path}");
    }
}

#[test]
fn nothing_touches_a_disk_a_network_or_a_clock() {
    let forbidden =
        ["fs::", "std::net", "std::env", "std::process", "std::time", ".exists()", ".is_file()", "println!"];
    for (_, path, code) in sources() {
        for call in forbidden {
            assert!(!code.contains(call), "{path} uses {call}");
        }
    }
}
