//! The messages about questions and floppies, in German.
//!
//! `assets/messages.tsv` has each as the source writes it, with `{}` for whatever is filled in, and after a
//! tab in German, with `{1}` for the first such part. Those parts are translated too, unless they are quoted.

use crate::text::fill_placeholders;
use std::sync::LazyLock;

/// How deeply one message may stand in another.
const MAX_DEPTH: usize = 3;

/// The English pieces between the parts, and the German. The most specific come first.
static MESSAGES: LazyLock<Vec<(Vec<&str>, &str)>> = LazyLock::new(|| {
    let rows = questling_assets::MESSAGES.lines().filter_map(|line| line.split_once('\t'));
    let mut messages: Vec<(Vec<&str>, &str)> =
        rows.map(|(english, german)| (english.split("{}").collect(), german)).collect();
    messages.sort_by_key(|(pieces, _)| std::cmp::Reverse(pieces.concat().len()));
    messages
});

/// A message that isn't listed stays as it is.
pub fn translate(message: &str) -> String {
    translate_within(message, MAX_DEPTH)
}

fn translate_within(message: &str, depth: usize) -> String {
    let found = MESSAGES.iter().find_map(|(pieces, german)| Some((parts(message, pieces)?, german)));
    let Some((parts, german)) = found.filter(|_| depth > 0 && !message.starts_with('"')) else {
        return message.into();
    };
    fill_placeholders(german, |index| Some(translate_within(parts.get(index)?, depth - 1)))
}

/// What stands between the pieces, if the message is made of them.
fn parts<'a>(message: &'a str, pieces: &[&str]) -> Option<Vec<&'a str>> {
    let [first, between @ .., last] = pieces else { return (pieces == [message]).then(Vec::new) };
    let (mut rest, mut parts) = (message.strip_prefix(first)?.strip_suffix(last)?, Vec::new());
    for piece in between {
        let (part, after) = rest.split_once(piece)?;
        parts.push(part);
        rest = after;
    }
    parts.push(rest);
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_translated_unless_they_are_the_authors() {
        let cause = translate(r#"the answer "the note" is a duplicate"#);
        assert_eq!(cause, r#"die Antwort "the note" kommt doppelt vor"#);
        assert_eq!(translate("the { is not closed"), "die { wird nicht geschlossen");
        assert_eq!(translate("nothing of the kind"), "nothing of the kind");
    }

    #[test]
    fn each_message_keeps_all_its_parts() {
        for (pieces, german) in MESSAGES.iter() {
            let has = |number: usize| german.contains(&format!("{{{number}}}"));
            assert!(!has(pieces.len()), "{german}");
            assert!((1..pieces.len()).all(has) || pieces[1] == " exists and is no ", "{german}");
        }
    }
}
