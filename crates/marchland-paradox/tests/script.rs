//! The parser and the editor: on small cases, against an independent parser, and on scripts drawn by chance.

use marchland_paradox::script::{self, DEEPEST, MOST_BYTES, Node, Script, TokenKind};
use marchland_paradox::sheet::{self, Sheet};
use marchland_paradox::{Editor, Encoding, Span, Spot, localisation, table};

fn parse(text: impl AsRef<[u8]>) -> (Node, Option<(Option<usize>, &'static str)>) {
    let (root, mistake) = script::parse(text, &Spot::of("x.txt"));
    (root, mistake.map(|it| (it.at.line, it.message)))
}

/// The keys and values of a tree, in order.
fn words(root: &Node) -> Vec<&str> {
    root.descendants().flat_map(|node| [&*node.key, &*node.value]).filter(|word| !word.is_empty()).collect()
}

fn edited(text: &str, edit: impl FnOnce(&mut Editor, &Node)) -> String {
    let mut editor = Editor::new(text.as_bytes(), Encoding::Utf8);
    edit(&mut editor, &parse(text).0);
    String::from_utf8(editor.finish()).unwrap()
}

#[test]
fn what_is_written_is_read_back() {
    let mut script = Script::new();
    script.block("state", |state| _ = state.text("name", "Île \"x\"").list("provinces", 1..=30));
    let (root, mistake) = parse(script.with_bom());
    let state = root.get("state").unwrap();
    assert_eq!((state.word("name"), state.items("provinces").count(), mistake), ("Ile x", 30, None));
}

#[test]
fn an_open_block_is_a_mistake_on_its_line_and_is_read_all_the_same() {
    let (root, mistake) = parse("a = 1 # {\nb = { c = 2");
    assert_eq!(mistake, Some((Some(2), "this block is never closed")));
    assert_eq!(root.get("b").unwrap().word("c"), "2");
}

#[test]
fn the_games_odd_forms_are_read() {
    let (root, mistake) = parse(b"a ?= @[ b + 1 ] c{1;2} d = rgb{3} e = \"x\ny\" f>=v?2 g = \"K\xe5ge \\\" #\"");
    assert_eq!(mistake, None);
    let wanted = ["a", "@[ b + 1 ]", "c", "1", "2", "d", "rgb", "3", "e", "x\ny", "f", "v?2", "g", "Kåge \\\" #"];
    assert_eq!(words(&root), wanted);
}

#[test]
fn a_quote_left_open_does_not_swallow_the_lines_after_it() {
    let (root, mistake) = parse("a = \"x\nb = 2\nc = \"y\"");
    assert_eq!(mistake, Some((Some(1), "this quote is never closed")));
    assert_eq!(words(&root), ["a", "x", "b", "2", "c", "y"]);
}

#[test]
fn a_file_beyond_the_limits_is_refused() {
    let nested = |depth: usize| format!("{}{}", "a={".repeat(depth), "}".repeat(depth));
    assert_eq!(parse(nested(DEEPEST)).1, None);
    for file in
        [nested(DEEPEST + 1).into_bytes(), vec![b'{'; 10_000_000], vec![0; MOST_BYTES + 1], b"\xff\xfea\0".into()]
    {
        let (root, mistake) = script::parse(file, &Spot::of("x.txt"));
        assert!(root.children.is_empty() && mistake.unwrap().is_refusal());
    }
}

#[test]
fn a_quote_left_open_on_every_line_is_read_in_one_pass() {
    assert_eq!(parse("\\\" a\n".repeat(200_000)).0.children.len(), 400_000);
}

#[test]
fn edits_follow_the_layout_around_them() {
    let text = "\u{feff}a = {\r\n\tb = 1 # one\r\n\tc = 2\r\n}\r\nd = {}";
    let result = edited(text, |editor, root| {
        let [a, d] = &root.children[..] else { panic!() };
        editor.add_after(a.children[0].span, editor.encode("é = 3"));
        editor.remove(a.children[1].span);
        editor.add_within(d, b"4".into());
        editor.add_within(root, b"e = 5".into());
    });
    assert_eq!(result, "\u{feff}a = {\r\n\tb = 1 # one\r\n\té = 3\r\n}\r\nd = { 4}\r\ne = 5");
    assert_eq!(edited("a = 1 # why\nb = 2", |editor, root| editor.remove(root.children[0].span)), "# why\nb = 2");
}

#[test]
fn new_text_takes_the_encoding_of_its_file() {
    assert_eq!(Editor::new(b"K\xe5ge", Encoding::Utf8).encode("Sjö Łąka"), b"Sj\xf6 Laka");
    assert_eq!(Editor::new("Kåge".as_bytes(), Encoding::Windows1252).encode("ö"), "ö".as_bytes());
}

#[test]
fn new_lines_end_as_those_of_an_old_macintosh_file_do() {
    let mut editor = Editor::new(b"a\rb\r", Encoding::Utf8);
    editor.remove(Span { start: 2, end: 3 });
    editor.append(b"c".into());
    assert_eq!(editor.finish(), b"a\rc\r");
}

#[test]
fn rows_and_names_know_their_bytes() {
    let (text, spot) = ("\u{feff}1; 22 ;x # c\r\n\r\n", Spot::of("x"));
    let [row] = &table::read(text, ';', &spot)[..] else { panic!() };
    assert_eq!((&text[row.span.range()], &text[row.cell_spans[1].range()]), ("1; 22 ;x", "22"));

    let text = "l_english:\n # a:0 \"no\"\n PROV1:0 \"The \"Old\" Town\" # \"why\"\n";
    let [entry] = &localisation::read(text.as_bytes(), &spot).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((&*entry.key, &text[entry.text_span.range()], entry.at.line), ("PROV1", "The \"Old\" Town", Some(3)));
}

/// A xorshift generator, so that each run draws the same scripts.
struct Chance(u64);

impl Chance {
    fn below(&mut self, limit: usize) -> usize {
        for shift in [13, -7, 17_i32] {
            self.0 ^= if shift > 0 { self.0 << shift } else { self.0 >> -shift };
        }
        (self.0 % limit as u64) as usize
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    fn script(&mut self, depth: usize) -> String {
        const GAPS: [&str; 6] = [" ", "\t", "\n", "\r\n", " # a { \"comment\n", "\r\n\r\n\t"];
        const VALUES: [&str; 8] = ["12", "-0.5", "yes", "x30A050", "\"Åsa # {\"", "1444.11.11", "c:QAA", "@size"];
        let mut text = String::new();
        for _ in 0..1 + self.below(4) {
            let value = match self.below(4) {
                0 if depth < 5 => format!("{{{}{}}}", self.pick(&GAPS), self.script(depth + 1)),
                1 => format!("{{ {}{}{} }}", self.pick(&VALUES), self.pick(&GAPS), self.pick(&VALUES)),
                _ => self.pick(&VALUES).to_owned(),
            };
            let key = self.pick(&["owner", "b_kent", "7", "1066.9.15"]);
            text += &format!("{key}{}{value}{}", self.pick(&["=", " = ", " =\n"]), self.pick(&GAPS));
        }
        text
    }
}

#[test]
fn sound_scripts_are_read_as_jomini_reads_them_and_an_edit_changes_only_its_entry() {
    let mut chance = Chance(1);
    for _ in 0..2000 {
        let text = chance.script(0);
        let (root, mistake) = parse(&text);
        let tape = jomini::TextTape::from_slice(text.as_bytes()).unwrap();
        let scalars = tape.tokens().iter().filter_map(|token| token.as_scalar());
        let wanted: Vec<&str> = scalars.map(|scalar| str::from_utf8(scalar.as_bytes()).unwrap()).collect();
        assert_eq!((words(&root), mistake), (wanted, None), "{text}");

        let nodes: Vec<&Node> = root.descendants().collect();
        let node = nodes[chance.below(nodes.len())];
        let own = words(&Node::block(vec![node.clone()], node.at.clone())).len();
        let without = parse(edited(&text, |editor, _| editor.remove(node.span)));
        assert_eq!((words(&without.0).len(), without.1), (words(&root).len() - own, None), "{text}");
        let twice = parse(edited(&text, |editor, _| editor.add_after(node.span, editor.copy(node.span, |_| ()))));
        assert_eq!((words(&twice.0).len(), twice.1), (words(&root).len() + own, None), "{text}");
    }
}

#[test]
fn damaged_scripts_lose_no_byte_and_cause_no_panic() {
    let mut chance = Chance(2);
    for _ in 0..5000 {
        let mut bytes = chance.script(0).into_bytes();
        for _ in 0..chance.below(12) {
            const SIGNS: &[u8] = b"{}=\"\\#@[]?!<;:\r\n \0\xef\xbb\xbf\xe5";
            let index = chance.below(bytes.len());
            bytes[index] = SIGNS[chance.below(SIGNS.len())];
        }
        bytes.truncate(1 + chance.below(bytes.len() * 2));

        let mut rest = bytes.clone();
        for token in script::tokens(&bytes) {
            assert!(token.kind != TokenKind::Comment || bytes[token.span.start] == b'#');
            rest[token.span.range()].fill(b' ');
        }
        assert!(marchland_paradox::decode(&rest).bytes().all(|byte| byte <= b' ' || byte == b';'));

        let mut editor = Editor::new(&bytes, Encoding::Utf8);
        let mut wrecker = editor.clone();
        for node in parse(&bytes).0.descendants() {
            let holds = |inner: Span| node.span.start <= inner.start && inner.end <= node.span.end;
            assert!(holds(node.key_span) && holds(node.value_span) && node.children.iter().all(|it| holds(it.span)));
            editor.splice(node.value_span, bytes[node.value_span.range()].to_vec());
            wrecker.add_within(node, b"1".into());
            wrecker.remove(node.span);
        }
        wrecker.finish();
        assert_eq!(editor.finish(), bytes);
        table::read(&bytes, ' ', &Spot::of("x"));
        for row in Sheet::read(&bytes, sheet::PORTS, &Spot::of("x")).rows {
            assert!(row.cell_spans.iter().all(|cell| cell.start <= cell.end && cell.end <= row.span.end));
        }
        localisation::read(&bytes, &Spot::of("x")).for_each(drop);
    }
}
