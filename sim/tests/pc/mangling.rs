//! Random damage to a text, for the tests of what reads it.

use fastrand::Rng;

/// Some text with a few pieces cut out, doubled or put in.
pub fn mangled(text: &str, rng: &mut Rng) -> String {
    const PIECES: [&str; 16] =
        ["[[", "]]", ";", "#\n", "{", "}", "\"", ",", "(", "-", "99999999999", "W0", "é", "\n", "null", "[]"];
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=text.len());
        let range = start..text.len().min(start + rng.usize(..12));
        let new: Vec<char> = match rng.u8(..3) {
            0 => Vec::new(),
            1 => text[range.clone()].repeat(2),
            _ => PIECES[rng.usize(..PIECES.len())].chars().collect(),
        };
        text.splice(range, new);
    }
    text.into_iter().collect()
}
