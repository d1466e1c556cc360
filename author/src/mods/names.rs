//! The forms of ids, keys and language tags.

/// The most characters in a mod's id.
pub const MAX_MOD_ID: usize = 32;
/// The most characters in a record's id, with the mod's in front.
pub const MAX_RECORD_ID: usize = 80;

/// Whether it consists of lower-case letters, digits and underscores.
pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|code| matches!(code, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

pub fn is_mod_id(text: &str) -> bool {
    is_name(text) && text.len() <= MAX_MOD_ID
}

/// Makes a name of any text.
pub fn to_name(text: &str) -> String {
    let ascii = deunicode::deunicode(text).to_lowercase();
    let words = ascii.split(|character: char| !character.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// The id of the mod that an id or a key belongs to. The game's own have none.
pub fn namespace(id: &str) -> Option<&str> {
    id.split_once([':', '.']).map(|(namespace, _)| namespace)
}

/// The id of the mod that any text names, if the text has the form of an id or a key.
pub fn mod_named_by(text: &str) -> Option<&str> {
    let (id, rest) = text.split_once(':')?;
    let is_id = is_name(id) && id.starts_with(char::is_alphabetic);
    (is_id && rest.to_lowercase().split('.').all(is_name)).then_some(id)
}

/// Such as `pt-br` for `pt_BR`.
pub fn language_tag(text: &str) -> Option<String> {
    let tag = text.trim().to_lowercase().replace('_', "-");
    let has_letters = |part: &str, count: std::ops::RangeInclusive<usize>| {
        count.contains(&part.len()) && part.bytes().all(|code| code.is_ascii_lowercase())
    };
    let is_tag = match tag.split_once('-') {
        Some((language, region)) => has_letters(language, 2..=3) && has_letters(region, 2..=8),
        None => has_letters(&tag, 2..=3),
    };
    is_tag.then_some(tag)
}
