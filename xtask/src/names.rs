//! Names as a player would read them. Natural Earth's own are often local or shortened, and its English ones,
//! which come from Wikidata, often lack the word for the kind of thing.

pub fn english<'a>(name: &'a str, name_en: &'a str) -> &'a str {
    if name_en.is_empty() { name } else { name_en }
}

pub fn lake(name: &str, name_en: &str) -> String {
    const ENDINGS_FOR_LAKE: [&str; 10] =
        ["järvi", "järv", "vesi", "sjön", "träsk", "jaure", "vatnet", "fjorden", "ozero", "meer"];
    let (name, name_en) = (unabridged(name), unabridged(english(name, name_en)));
    let proper = name_en.trim_start_matches("Ozero ").trim_end_matches(" Ozero");
    let is_bare = !proper.contains(' ') && !ENDINGS_FOR_LAKE.iter().any(|ending| proper.ends_with(ending));
    if proper.is_empty() || has_word(&name, &["Lake", "Lakes", "Reservoir", "Sea", "Lagoon", "Loch", "Lough"]) {
        name
    } else if is_bare || proper != name_en {
        format!("Lake {proper}")
    } else {
        name_en.replace(" Dam", " Reservoir")
    }
}

pub fn sea(name: &str, name_en: &str) -> String {
    let is_english = has_word(name, &["Ocean", "Inlet", "Bay"]) && !name.starts_with("Bay ");
    unabridged(if is_english { name } else { english(name, name_en) })
}

/// Here the English names are too often of something else, so they only stand in for those in capitals
/// or with an initial.
pub fn feature(name: &str, name_en: &str) -> String {
    let is_readable = name.chars().any(char::is_lowercase) && !name.starts_with("S. ") && !name.starts_with("N.");
    unabridged(if is_readable { name } else { english(name, name_en) })
}

/// The short name, unless it is abbreviated.
pub fn country(name: &str, admin: &str) -> String {
    match name {
        "United States of America" => "United States",
        "Dem. Rep. Congo" => "DR Congo",
        _ if name.contains('.') => admin,
        _ => name,
    }
    .to_owned()
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(' ').any(|word| words.contains(&word))
}

fn unabridged(name: &str) -> String {
    let words = name.split_whitespace().enumerate().filter_map(|(index, word)| {
        Some(match (index, word) {
            (_, ".") => return None,
            (0, "I.") => "Isla",
            (0, "Is.") => "Islas",
            (0, "î.") => "Île",
            (0, "horn") => "Horn",
            (0, "Pt.") => "Point",
            (_, "I.") => "Island",
            (_, "Is.") => "Islands",
            (_, "L.") => "Lake",
            (_, "Res.") => "Reservoir",
            (_, "Mts." | "Mts") => "Mountains",
            (_, "Ra.") => "Range",
            (_, "Pen.") => "Peninsula",
            (_, "Plat.") => "Plateau",
            (_, "Arch.") => "Archipelago",
            (_, "Cord.") => "Cordillera",
            (_, "Des.") => "Desert",
            _ => word,
        })
    });
    words.collect::<Vec<_>>().join(" ")
}
