//! Numbers and lists, as messages write them.

/// A message lists no more lines than this.
const MOST_LISTED: usize = 20;

/// A number with its thousands set apart.
pub fn grouped(number: impl TryInto<u64>) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A number and a noun, in the plural if need be.
pub fn counted(number: usize, noun: &str) -> String {
    let plural = match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ => format!("{noun}s"),
    };
    format!("{} {}", grouped(number), if number == 1 { noun } else { &plural })
}

/// The first of some lines, each indented on a new line, and how many more there are.
pub fn listed(lines: &[String]) -> String {
    let more = (lines.len() > MOST_LISTED).then(|| format!("and {} more", lines.len() - MOST_LISTED));
    lines.iter().take(MOST_LISTED).chain(&more).map(|line| format!("\n  {line}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_of_a_thing_is_in_the_singular() {
        let counts = [(0, "key"), (1, "row"), (2, "city"), (1_002_000, "pixel")];
        assert_eq!(
            counts.map(|(count, noun)| counted(count, noun)),
            ["0 keys", "1 row", "2 cities", "1,002,000 pixels"]
        );
    }
}
