//! Small books, for the tests that play them.

use crate::player::{GAME, Player};
use questling_author::assets::Assets;
use questling_author::book::session::Session;
use questling_author::book::source::Source;
use questling_author::book::{Book, write};
use questling_author::content::Content;
use questling_author::files::Files;
use questling_author::report::Report;
use std::sync::LazyLock;

static BARE: LazyLock<Content> = LazyLock::new(|| Content::bare().unwrap());

pub const HEAD: &str = "Tale\n#\nClimbing\n#\nX\nY\n#\nThe cover.\n#\nThe hero\nAdvice.\nKim\nStone\nMU=12\nKL=12\nIN=12\n\
    LeP=20\nAT=14\nPA=7\nwuerfelTP=1\nzusatzTP=3\nClimbing=5\n#\nClosing\nThat was all.\n#\n999\n#\n";

pub fn assets() -> &'static Assets {
    &BARE.assets
}

/// A book's files, of which `book.txt` is given without its head.
pub fn source(sections: &str, more: &[(&str, &str)]) -> Source {
    let mut files = Files::default();
    files.add("book.txt", format!("{HEAD}{sections}"));
    more.iter().for_each(|&(name, text)| files.add(name, text));
    Source { id: "tale".into(), label: "tale".into(), is_folder: true, files, ..Source::default() }
}

pub fn read(source: &Source) -> Book {
    let mut report = Report::default();
    Book::read(source, assets(), &mut report).unwrap_or_else(|| panic!("{report}"))
}

pub fn pack(source: &Source) -> Vec<u8> {
    write::pack(&read(source), assets(), "en", &mut Report::default()).unwrap().0
}

pub fn session(book: &Book, language: &str) -> Session {
    BARE.clone().into_session(book, language, &mut Report::default()).unwrap()
}

pub fn game_with(pack: Vec<u8>) -> Files {
    let mut files = GAME.clone();
    files.add("Tale.pack", pack);
    files
}

/// Someone who has set out in a book, with its own hero.
pub fn reader(source: &Source) -> Player {
    let mut player = Player::start(game_with(pack(source)));
    player.keys("d111");
    player
}
