//! Paradox script: `key = value` and `key = { … }`.

mod read;
mod write;

pub use read::{Mistake, Node, parse};
pub use write::Script;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Spot;

    #[test]
    fn what_is_written_is_read_back() {
        let mut script = Script::new();
        script.block("state", |state| _ = state.text("name", "Île \"x\"").list("provinces", 1..=30));
        let (root, mistake) = parse(&script.plain(), &Spot::of("state.txt"));
        let state = root.get("state").unwrap();
        assert!(mistake.is_none());
        assert_eq!((state.word("name"), state.items("provinces").count()), ("Ile x", 30));
    }

    #[test]
    fn an_open_block_is_a_mistake_on_its_line_and_is_read_all_the_same() {
        let (root, mistake) = parse("a = 1 # {\nb = { c = 2", &Spot::of("x.txt"));
        assert_eq!(mistake.map(|it| (it.at.line, it.message)), Some((Some(2), "this block is never closed")));
        assert_eq!(root.get("b").unwrap().word("c"), "2");
    }
}
