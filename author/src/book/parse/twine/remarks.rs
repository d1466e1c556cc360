//! What an author is told of the parts of a story that can't be played.

use super::tree::Dialect;
use crate::report::Problem;
use crate::report::Severity::{Fatal, Warning};

/// For something without which the story would go wrong.
pub fn unsupported(what: &str) -> Problem {
    Fatal.because(
        format!("Questling can't play {what}"),
        "write it with what the manual's page on Twine lists",
    )
}

/// For something that only adorns a story.
pub fn left_out(what: &str) -> Problem {
    Warning.because(format!("{what} is left out"), "remove it, if the story is only for Questling")
}

/// For a picture in Twine's own markup, whose file has that address.
pub fn picture_left_out(what: &str, address: &str, dialect: Dialect) -> Problem {
    let file = address.rsplit(['/', '\\']).next().unwrap_or_default();
    let name = file.rsplit_once('.').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or("NAME");
    let call = match dialect {
        Dialect::Harlowe => format!("(picture: \"name\", \"{name}\")"),
        Dialect::SugarCube => format!("<<picture name \"{name}\">>"),
    };
    let fix = format!("write {call}, and put {name}.png into the folder pictures beside the story");
    Problem { fix, ..left_out(what) }
}

pub fn without_waiting(what: &str) -> Problem {
    Warning.because(
        format!("{what} is a timer, and what it holds happens at once"),
        "use a link to make the player wait",
    )
}

pub fn not_closed(what: &str) -> Problem {
    Fatal.because(format!("{what} is not closed"), "close it")
}
