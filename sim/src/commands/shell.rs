//! Words for the commands that we print, quoted so that they can be pasted into this system's shell.

use questling_author::text::printable;
use std::path::Path;

/// The signs that mean nothing to the shell.
const PLAIN_SIGNS: &str = if cfg!(windows) { r"/._-:\" } else { "/._-:" };

pub fn word(text: &str) -> String {
    let text = printable(text);
    if text.chars().all(|character| character.is_alphanumeric() || PLAIN_SIGNS.contains(character)) {
        text
    } else if cfg!(windows) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// One that starts with `-` would be taken for an option.
pub fn path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') { word(&format!("./{text}")) } else { word(&text) }
}

#[cfg(unix)]
#[test]
fn the_shell_expands_nothing_in_a_path() {
    let quoted = ["mods/owls", "-v", "my $HOME", "Ada's"].map(|text| path(Path::new(text)));
    assert_eq!(quoted, ["mods/owls", "./-v", "'my $HOME'", r"'Ada'\''s'"]);
}
