//! GeoJSON as web maps ship it: `var provinces = {…};`.

use crate::error::Fault;

/// What comes before the data is no longer than this, comments aside.
const LONGEST_ASSIGNMENT: usize = 200;

/// What follows the start of a script such as `var x =`, `export default` or `callback(`, if that is an object.
pub(crate) fn value(text: &str) -> Option<&str> {
    let code = skip_comments(text);
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_$.:[]\"'/- ".contains(letter);
    let end = code.find(|letter| !is_in_name(letter)).filter(|end| (1..LONGEST_ASSIGNMENT).contains(end))?;
    let (name, rest) = code.split_at(end);
    let value = if name.trim_end() == "export default" { rest } else { rest.trim_start().strip_prefix(['=', '('])? };
    Some(value.trim_start()).filter(|value| value.starts_with('{'))
}

/// The JSON alone, with spaces for what came before it, so that a message gives the file's own line.
pub(super) fn json_in(text: &str) -> Result<String, Fault> {
    let refuse = |why: &str| {
        Fault::new(format!(
            "this is a script, and {why}; save the data alone as GeoJSON, with `JSON.stringify` in a browser's console"
        ))
    };
    let value = value(text).ok_or_else(|| refuse("does not start with data"))?;
    let mut stream = serde_json::Deserializer::from_str(value).into_iter::<serde::de::IgnoredAny>();
    match stream.next() {
        Some(Err(error)) if error.is_eof() => return Err(Fault::damaged("the script stops within its data")),
        Some(Ok(_)) => {}
        _ => return Err(refuse("its data are not plain JSON")),
    }
    let (json, rest) = value.split_at(stream.byte_offset());
    // Lines such as `export default provinces;` may follow, but no more data.
    if skip_comments(rest.trim_start_matches([')', ';', ' '])).contains(['{', '[']) {
        return Err(refuse("holds more than one set of data"));
    }
    let before = text[..text.len() - value.len()].chars().map(|letter| if letter == '\n' { '\n' } else { ' ' });
    Ok(before.chain(json.chars()).collect())
}

fn skip_comments(mut code: &str) -> &str {
    loop {
        code = code.trim_start();
        let end = match code.as_bytes() {
            [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return code,
        };
        code = code.split_once(end).map_or("", |(_, rest)| rest);
    }
}
