//! The localisation: new names, changed ones, and the keys that hold a number which has moved.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::parallel;
use marchland_paradox::localisation::{self, Entry};
use marchland_paradox::{BOM, Editor, Encoding, Span, decode};

use super::{Draft, Succession};
use crate::games::{Conventions, Dialect, Numbering};
use crate::names::language_of;

/// A key and its text.
type Name = (String, String);

#[derive(Default)]
struct Changes {
    /// The new texts of old keys, in the mod's own language.
    renamed: BTreeMap<String, String>,
    /// The keys of their adjectives, which only a person can form.
    adjectives: BTreeSet<String>,
    /// The names that come after an old key, in every language that has that.
    following: BTreeMap<String, Vec<Name>>,
    /// The names that have no such place.
    homeless: Vec<Name>,
}

pub(super) fn write(draft: &Draft, succession: &Succession, dialect: &dyn Dialect) {
    let (conventions, language) = (dialect.conventions(), &succession.before.names.language);
    let changes = gather(draft, succession, dialect);
    let is_idle =
        changes.renamed.is_empty() && changes.following.is_empty() && succession.renumbered().next().is_none();
    let paths: Vec<&str> = draft.folder.files("", ".yml").filter(|_| !is_idle).collect();
    parallel::each(&paths, |path| {
        let is_own_language = language_of(path).as_ref() == Some(language);
        draft.edit(path, |editor, bytes, spot| {
            for entry in localisation::read(bytes, spot) {
                match changes.renamed.get(&entry.key).filter(|_| is_own_language) {
                    Some(text) => editor.replace(entry.text_span, text),
                    None => follow_references(draft, editor, &entry, succession, conventions),
                }
                let is_outdated = changes.adjectives.contains(&entry.key) && is_own_language
                    || changes.renamed.contains_key(&entry.key) && !is_own_language;
                if is_outdated && !entry.text.starts_with('$') {
                    draft.note(
                        &entry.at,
                        format_args!("this is renamed, but `{}` still says {}", entry.key, entry.text),
                    );
                }
                rewrite(
                    editor,
                    &entry,
                    changes.following.get(&entry.key),
                    renumbered(&entry.key, succession, conventions),
                );
            }
        })
    });
    add(draft, conventions, language, &changes.homeless);
}

/// Adds names that follow no other to a file of Marchland's own. Each text must be [plain](localisation::plain).
pub(crate) fn add(draft: &Draft, conventions: &Conventions, language: &str, names: &[Name]) {
    let path = format!("{}/marchland_l_{language}.yml", conventions.names_folder.replace("{}", language));
    if !names.is_empty() && draft.bytes(&path).is_none() {
        draft.put(&path, Some(format!("{BOM}l_{language}:\n").into()));
    }
    for (key, text) in names.iter().filter(|(key, _)| key.is_empty() || key.contains([' ', '"', ':', '#'])) {
        draft
            .refuse(format_args!("`{key}` cannot be the key of the name {text}; give it a plain key in the mod first"));
    }
    let lines: Vec<String> = names.iter().map(|(key, text)| format!(" {key}:0 \"{text}\"")).collect();
    draft.append(&path, &lines.join("\n"));
}

/// `new_key` is given if the entry's must change, and is empty if the entry must go.
fn rewrite(editor: &mut Editor, entry: &Entry, following: Option<&Vec<Name>>, new_key: Option<String>) {
    let line = |(key, text): &Name| {
        editor.copy(entry.span, |copy| {
            copy.replace(entry.key_span, key);
            copy.replace(entry.text_span, text);
        })
    };
    let mut lines = following.into_iter().flatten().map(line).collect::<Vec<_>>().into_iter();
    match new_key.as_deref() {
        Some("") => match lines.next() {
            Some(first) => editor.splice(entry.span, first),
            None => editor.remove(entry.span),
        },
        Some(key) => editor.replace(entry.key_span, key),
        None => {}
    }
    for line in lines {
        editor.add_line_after(entry.span, line);
    }
}

/// A text may hold another by its key, as in `$VICTORY_POINTS_12$`, and that may end in a number which has moved.
fn follow_references(
    draft: &Draft,
    editor: &mut Editor,
    entry: &Entry,
    succession: &Succession,
    conventions: &Conventions,
) {
    let (Succession { before, after, .. }, mut start) = (succession, entry.text_span.start);
    for (index, piece) in editor.original(entry.text_span).split(|&byte| byte == b'$').enumerate() {
        let span = Span { start, end: start + piece.len() };
        start = span.end + 1;
        let key = if index % 2 == 1 { decode(piece) } else { continue };
        let Some(new) = renumbered(&key, succession, conventions) else { continue };
        let stem = key.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let Some(place) = before.find(&key[stem.len()..]) else { continue };
        let heir = &after[succession.heir(place)];
        editor.replace(span, &format!("{stem}{}", heir.id));
        if new.is_empty() {
            draft.note(&entry.at, format_args!("this named {}, and now names {}", before[place].label(), heir.label()));
        }
    }
}

/// A name as the localisation can hold it.
fn written(draft: &Draft, name: &str, conventions: &Conventions) -> String {
    let text = localisation::plain(name);
    if text != name {
        draft.remark(format_args!("{name} is written as {text}, since the game takes some signs for code"));
    }
    if conventions.encoding == Encoding::Windows1252 && decode(&conventions.encoding.encode(&text)) != text {
        draft.remark(format_args!("{text} has letters outside Windows-1252, which the game cannot show"));
    }
    text
}

/// What becomes of a key that ends in a province's number, if anything does.
fn renumbered(key: &str, succession: &Succession, conventions: &Conventions) -> Option<String> {
    let Succession { before, after, heirs, .. } = succession;
    let stem = key.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = Some(&key[stem.len()..]).filter(|_| conventions.name_prefix.is_some_and(|it| stem.ends_with(it)))?;
    let Some(place) = before.find(number) else {
        // It is left over, and must not pass for the name of the new province.
        return after.find(number).map(|_| String::new());
    };
    if conventions.numbering != Numbering::Gapless {
        return None;
    }
    // A town keeps its name when it is taken in by a province that has none.
    let heir = succession.heir(place);
    let first_town = heirs.keys().find(|&&gone| heirs[&gone] == heir && !before[gone].name.is_empty());
    let keeps_name = heir == place || after[heir].name.is_empty() && first_town == Some(&place);
    Some(if keeps_name { format!("{stem}{}", after[heir].id) } else { String::new() }).filter(|new| new != key)
}

fn gather(draft: &Draft, succession: &Succession, dialect: &dyn Dialect) -> Changes {
    let (Succession { before, after, .. }, mut changes) = (succession, Changes::default());
    // `model` is the old key that has the name, or that the name is to follow.
    let mut add = |model: &str, is_the_same: bool, key: &str, name: &str| {
        let text = written(draft, name, dialect.conventions());
        match (before.names.has(model), is_the_same) {
            (true, true) => {
                // An area of Europa Universalis has its name twice.
                let twin =
                    Some(format!("{model}_name")).filter(|twin| before.names.get(twin) == before.names.get(model));
                changes.renamed.extend(twin.into_iter().chain([model.into()]).map(|key| (key, text.clone())));
                changes.adjectives.extend(dialect.adjective(model).into_iter().chain([format!("{model}_adj")]));
            }
            (true, false) => changes.following.entry(model.into()).or_default().push((key.into(), text)),
            (false, _) => changes.homeless.push((key.into(), text)),
        }
    };
    let has_numbered_keys = dialect.conventions().name_prefix.is_some();
    for place in after.places() {
        let old = &before[succession.origin(place)];
        let new = &after[place];
        let is_new = succession.is_new(place);
        if new.name.is_empty() || !is_new && new.name == old.name {
            continue;
        } else if new.name_key.is_empty() {
            draft.refuse(format_args!("the game has no place for the name of {}: it names only hubs", new.label()));
            continue;
        }
        add(&old.name_key, !is_new && (has_numbered_keys || new.name_key == old.name_key), &new.name_key, &new.name);
        let adjectives = dialect.adjective(&old.name_key).zip(dialect.adjective(&new.name_key));
        if let Some((model, key)) = adjectives.filter(|(model, _)| is_new && before.names.has(model)) {
            add(&model, false, &key, &new.name);
        }
    }
    for (index, group) in after.groups.iter().enumerate() {
        match before.groups.get(index) {
            Some(old) if old.name == group.name => {}
            Some(old) => add(&old.name_key, true, &group.name_key, &group.name),
            None => {
                for key in [group.name_key.clone()].into_iter().chain(dialect.adjective(&group.name_key)) {
                    add("", false, &key, &group.name);
                }
            }
        }
    }
    changes
}
