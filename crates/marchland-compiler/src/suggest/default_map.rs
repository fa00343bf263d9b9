//! What a Paradox game's `default.map` says is water. The definitions of most do not tell.

/// Each key of `[painted]`, and the lists of the file that go into it.
const KEYS: [(&str, &[&str]); 3] = [
    ("sea", &["sea_zones", "sea_starts", "river_provinces", "impassable_seas"]),
    ("lakes", &["lakes"]),
    ("impassable", &["impassable_mountains"]),
];

/// The lines of `[painted]` that say what the file does.
pub(super) fn kinds(script: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(script);
    let bare: String = text.lines().flat_map(|line| [line.split('#').next().unwrap_or(""), " "]).collect();
    let mut lines = Vec::new();
    for (key, lists) in KEYS {
        let numbers = numbers_in(&bare, lists);
        if !numbers.is_empty() {
            lines.push(format!("{key} = [{}]", numbers.join(", ")));
        }
    }
    lines
}

/// The entries of blocks such as `lakes = { 7 9 }` and `sea_zones = RANGE { 120 145 }`, as a recipe writes them.
fn numbers_in(script: &str, lists: &[&str]) -> Vec<String> {
    let mut entries = Vec::new();
    for (head, body) in script.split('}').filter_map(|block| block.rsplit_once('{')) {
        let (name, manner) = head.rsplit_once('=').unwrap_or_default();
        if !name.split_whitespace().next_back().is_some_and(|name| lists.contains(&name)) {
            continue;
        }
        let numbers: Vec<u32> = body.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        match numbers[..] {
            [first, last] if manner.trim().eq_ignore_ascii_case("range") => entries.push(format!("\"{first}-{last}\"")),
            _ => entries.extend(numbers.iter().map(u32::to_string)),
        }
    }
    entries
}
