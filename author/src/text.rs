//! From bytes to text, and from text to what the Amiga can show.

use crate::report::{Problem, Severity};
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

pub use encoding_rs::Encoding;

/// The text of a file in whatever encoding, with line feeds for line ends.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, likely_encoding(bytes)).0
}

/// The encoding that chardetng takes a file to have.
pub(crate) fn likely_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    // Without the hint, a short German file with `½` is taken for another code page.
    detector.guess(Some(b"de"), true)
}

/// The text, and the encoding that it was read in: a byte order mark overrules the given one.
pub(crate) fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> (String, &'static Encoding) {
    let (text, used, _) = encoding.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), used)
}

/// A text with composed accents and ordinary spaces, and nothing invisible.
pub fn composed(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let plain = |character: char| match character {
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\u{80}'.. if character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    text.nfc().filter_map(plain).collect()
}

/// One [`composed`] line with single spaces.
pub fn tidy(text: &str) -> String {
    composed(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text that can't steer a terminal.
pub fn printable(text: &str) -> String {
    let steers = |character: char| {
        character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if steers(character) {
            safe.extend(character.escape_unicode());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// So many characters of a text, and dots if it has more.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// The start of a text, in quotes, for a message.
pub fn excerpt(text: &str) -> String {
    format!("\"{}\"", shortened(text, 40))
}

/// Puts argument 0 in place of `{1}`, and so on. A brace that starts no such placeholder stays.
pub(crate) fn fill_placeholders(template: &str, argument: impl Fn(usize) -> Option<String>) -> String {
    let filled = |piece: &str| {
        let (number, rest) = piece.split_once('}')?;
        Some(argument(number.parse::<usize>().ok()?.checked_sub(1)?)? + rest)
    };
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.map(|piece| filled(piece).unwrap_or_else(|| format!("{{{piece}"))));
    text
}

/// A fix for an unknown name: the nearest known one, or else the given advice.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    let name: String = name.to_lowercase().chars().take(80).collect();
    let distances =
        known.into_iter().map(|other| (strsim::damerau_levenshtein(&name, &other.to_lowercase()), other));
    let nearest =
        distances.min().filter(|&(distance, _)| distance <= name.len().div_ceil(4) && distance < name.len());
    nearest.map_or(otherwise.into(), |(_, other)| format!("did you mean {}?", excerpt(other)))
}

/// Compiles one of our own patterns.
pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is well formed")
}

/// The fix for a character that the Amiga can't show.
pub const USE_LATIN_1: &str = "use the characters of Latin-1 (ISO 8859-1)";

/// Text in Latin-1, and what it took to get there.
#[derive(Default)]
pub struct Folded {
    /// One for each character.
    pub bytes: Vec<u8>,
    /// Letters that lost an accent and signs that are spelled out, with their stand-ins.
    pub replaced: Vec<(char, &'static str)>,
    /// Characters that have no stand-in, and became `?`.
    pub lost: Vec<char>,
}

/// Folds text to Latin-1. Typographic quotes and dashes become plain ones without a word.
pub fn fold(text: &str) -> Folded {
    let mut folded = Folded { bytes: Vec::with_capacity(text.len()), ..Folded::default() };
    for character in text.chars() {
        match character {
            ' '..='~' | '¡'..='ÿ' => folded.bytes.push(character as u8),
            '‘' | '’' | '‚' | '‛' | '′' | '‹' | '›' | 'ʼ' => folded.bytes.push(b'\''),
            '“' | '”' | '„' | '‟' | '″' => folded.bytes.push(b'"'),
            '‐'..='―' | '−' => folded.bytes.push(b'-'),
            '…' => folded.bytes.extend(b"..."),
            '•' => folded.bytes.push(0xB7),
            'μ' => folded.bytes.push(0xB5),
            'Ā'..='ɏ' | 'Ḁ'..='ỿ' | '₀'..='₉' | '€' | '™' | '⅓'..='⅞' | 'ﬀ'..='ﬆ' => {
                let stand_in = deunicode::deunicode_char(character).unwrap_or("?").trim();
                folded.bytes.extend(stand_in.bytes());
                folded.replaced.push((character, stand_in));
            }
            _ => {
                folded.bytes.push(b'?');
                folded.lost.push(character);
            }
        }
    }
    folded
}

/// The text that Latin-1 bytes stand for.
pub fn unfold(bytes: &[u8]) -> String {
    encoding_rs::mem::decode_latin1(bytes).into()
}

/// A warning if the Amiga can't show some character of a book's text.
pub(crate) fn lost_character(text: &str) -> Option<Problem> {
    let character = fold(text).lost.into_iter().find(|lost| !lost.is_whitespace())?;
    let code = u32::from(character);
    let cause = format!("the Amiga can't show the character {character} (U+{code:04X}), and shows ?");
    Some(Severity::Warning.because(cause, USE_LATIN_1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typography_folds_silently_and_the_rest_is_named() {
        let folded = fold(&tidy("„Dvor\u{30C}a\u{301}k“\u{A0}– 5 € … π"));
        assert_eq!(unfold(&folded.bytes), "\"Dvorák\" - 5 EUR ... ?");
        assert_eq!((folded.replaced, folded.lost), (vec![('ř', "r"), ('€', "EUR")], vec!['π']));
    }

    #[test]
    fn escape_sequences_are_shown_and_not_obeyed() {
        assert_eq!(printable("a\x1b[2J\n"), "a\\u{1b}[2J\\u{a}");
    }
}
