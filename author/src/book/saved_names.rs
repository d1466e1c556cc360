//! The numbers that a compiled book gives to saved games. Each is as release 0.1.0 had it,
//! and a change would make old saves mean something else.

use super::code::Kind;
use super::editions::Book;
use super::source::Source;
use crate::content::Content;
use crate::report::Report;

const HEAD: &str = "Tale\n#\nSpähen \"fern\"\n#\nX\n#\n#\nHero\nAdvice.\nKim\nStone\nLeP=20\n#\n#\n9\n#\n1\n";

/// Of a book's first section.
fn fingerprint(section: &str) -> i32 {
    let mut source = Source::default();
    source.files.add("book.txt", format!("{HEAD}{section}\n#\n2\nWon.\n#\n3\nLost.\n#\n"));
    source.files.add("world.json", r#"{ "persons": [{ "id": "ada", "name": "Ada" }] }"#);
    let content = Content::bare().unwrap();
    let mut report = Report::default();
    let book = Book::read(&source, &content.assets, &mut report).unwrap_or_else(|| panic!("{report}"));
    let mut session = content.into_session(&book, "en", &mut report).unwrap();
    session.begin(1).unwrap();
    session.value(&Kind::Passing.cell("fingerprint"))
}

#[test]
fn a_section_has_the_fingerprint_that_old_saves_hold() {
    let sections = [
        "The end.",
        "Go on. [2]",
        "{X} {LeP} {QS1}\n[[PROBE;Spähen \"fern\";-1;MU;KL;IN;2;3]]",
        "[[LINK;!met_ada && (X < 1 || X >= W6);2;One.;X != 2 * 3 / 4 % 5;3;Two.]]",
        "[[PROBE;MU;X+1;2;3]]",
        "[[FRAGE;;2;2;3]]",
        "[[KAMPF;A;10+X;5;1;0;9;9;0;0;0;ja;ja;3;3;2;Won.;3;Lost.]]",
    ];
    assert_eq!(sections.map(fingerprint), [18875, 26379, 23566, 5182, 29471, 662, 19529]);
}
