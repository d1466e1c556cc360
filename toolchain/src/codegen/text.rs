//! Splitting LLVM's text formats without looking inside quotes or brackets.

/// The characters of `text` that stand outside quotes, each with its place and bracket depth.
/// A bracket has the depth of what surrounds it.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char, i32)> {
    let (mut quoted, mut depth) = (false, 0);
    text.char_indices().filter_map(move |(at, character)| {
        quoted ^= character == '"';
        match character {
            _ if quoted => return None,
            '(' | '[' | '{' | '<' => {
                depth += 1;
                return Some((at, character, depth - 1));
            }
            ')' | ']' | '}' | '>' => depth -= 1,
            _ => {}
        }
        Some((at, character, depth))
    })
}

/// The trimmed, non-empty pieces between the outermost `separator`s.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let cuts = unquoted(text).filter(|&(_, character, depth)| character == separator && depth == 0);
    let mut start = 0;
    cuts.map(|(at, ..)| at)
        .chain([text.len()])
        .map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim())
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// What stands before and after the first outermost `separator`.
pub fn split_once<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let (at, ..) = unquoted(text).find(|&(at, _, depth)| depth == 0 && text[at..].starts_with(separator))?;
    Some((&text[..at], &text[at + separator.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_brackets_hide_separators() {
        assert_eq!(
            split(r#"{ i8, i1 } %"a, b", f(1, 2), 3"#, ','),
            [r#"{ i8, i1 } %"a, b""#, "f(1, 2)", "3"]
        );
        assert_eq!(split_once(r#"%"x = y" = add"#, " = "), Some((r#"%"x = y""#, "add")));
        assert_eq!(split_once("@f(ptr (x))", "("), Some(("@f", "ptr (x))")));
    }
}
