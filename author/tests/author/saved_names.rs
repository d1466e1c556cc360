//! The names and numbers that a compiled book gives to saved games. Each is as release 0.1.0 had it,
//! and a change would make old saves mean something else.

use questling_author::book::Book;
use questling_author::book::code::Kind;
use questling_author::book::session::Session;
use questling_author::book::source::Source;
use questling_author::book::story::cells;
use questling_author::content::Content;
use questling_author::report::Report;

const HEAD: &str = "Tale\n#\nSpähen \"fern\"\n#\nX\n#\n#\nHero\nAdvice.\nKim\nStone\nLeP=20\n#\n#\n9\n#\n1\n";

/// Of a book's first section.
fn fingerprint(section: &str) -> i32 {
    let mut source = Source::default();
    source.files.add("book.txt", format!("{HEAD}{section}\n#\n2\nWon.\n#\n3\nLost.\n#\n"));
    source.files.add("world.json", r#"{ "persons": [{ "id": "ada", "name": "Ada" }] }"#);
    let (content, mut report) = (Content::bare().unwrap(), Report::default());
    let book = Book::read(&source, &content.assets, &mut report).unwrap_or_else(|| panic!("{report}"));
    let mut session = Session::new(&book, content, "en", &mut report).unwrap();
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

#[test]
fn a_story_keeps_its_values_under_the_names_that_old_saves_hold() {
    let names = [
        (cells::time(), "time"),
        (cells::season(), "season"),
        (cells::held_season("a"), "held_season/a"),
        (cells::place_id(), "place_id"),
        (cells::item("a"), "item/a"),
        (cells::met("a"), "met/a"),
        (cells::present("a"), "present/a"),
        (cells::standing("a"), "standing/a"),
        (cells::life("a"), "life/a"),
        (cells::track(cells::HERO, "a"), "track/*/a"),
        (cells::condition("a", "b"), "condition/a/b"),
        (cells::deed("a", ""), "deed/a/"),
        (cells::new_deed("a", "b"), "new_deed/a/b"),
        (cells::rest("a"), "rest/a"),
        (cells::flag("a"), "flag/a"),
        (cells::shown("a"), "shown/a"),
        (cells::clock_is_full("a"), "clock_is_full/a"),
        (cells::happened("a"), "happened/a"),
        (cells::happened_now("a"), "happened_now/a"),
        (cells::is_waiting("a"), "is_waiting/a"),
        (cells::latched("a"), "latched/a"),
        (cells::last_busy_turn(), "last_busy_turn"),
        (cells::ending(), "ending"),
        (cells::fight(), "fight"),
        (cells::destination(), "destination"),
        (cells::held_ground(), "held_ground"),
        (cells::ground_has_held("a"), "ground_has_held/a"),
        (cells::variant(), "variant"),
        (cells::foe("0"), "foe/0"),
        (cells::exposed_since("a"), "exposed_since/a"),
    ];
    for (cell, name) in names {
        assert_eq!(*cell.name, format!("story/{name}"));
    }
    assert_eq!(cells::stable("quay"), 709_726_642);
}
