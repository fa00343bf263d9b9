//! Text in a CSV file. A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

fn is_like_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Makes a text safe to write as a cell. Apostrophes that it starts with count for nothing, so this can be undone.
pub fn escape(text: &mut String) {
    if is_like_a_formula(text) {
        text.insert(0, '\'');
    }
}

/// Undoes [`escape`].
pub fn unescape(cell: &mut String) {
    if cell.starts_with('\'') && is_like_a_formula(cell) {
        cell.remove(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formulas_gain_an_apostrophe_and_each_loses_it_again() {
        for (text, cell) in
            [("=1+1", "'=1+1"), ("''@x", "'''@x"), ("-", "'-"), ("'s-Hertogenbosch", "'s-Hertogenbosch")]
        {
            let mut written = text.to_owned();
            escape(&mut written);
            assert_eq!(written, cell);
            unescape(&mut written);
            assert_eq!(written, text);
        }
    }
}
