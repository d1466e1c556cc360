//! Our own adventures.

use crate::shell::Shell;
use crate::tales;
use questling_author::book::Edition;
use questling_author::book::playtest::Findings;
use questling_author::book::source::Source;
use questling_author::builtin;
use std::path::Path;

/// Checks a book strictly, and that random plays come to all its sections in either language.
fn check_and_playtest(source: &Source, sections: u32) {
    let shell = Shell::with(&[]);
    for (name, bytes) in &source.files.0 {
        shell.write(&format!("book/{name}"), bytes);
    }
    shell.run("check book --strict", 0);
    for language in ["en", "de"] {
        let (out, _) = shell.run(&format!("playtest book --strict --lang {language}"), 0);
        assert!(out.contains(&format!("{sections} of {sections}")), "{out}");
    }
}

#[test]
fn the_letter_is_clean_and_all_of_it_happens_in_both_languages() {
    let source = builtin::books().remove(0);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../adventures/books/sealetter");
    assert!(source.files.0.keys().all(|name| folder.join(name).exists()));
    check_and_playtest(&source, 160);
}

#[test]
fn the_winter_toll_is_clean_and_all_of_it_happens_in_both_languages() {
    check_and_playtest(&builtin::long_adventure().unwrap(), 304);
}

#[test]
fn the_letters_languages_have_one_graph_and_play_alike() {
    let book = tales::read(&builtin::books()[0]);
    let graph = |edition: &Edition| -> Vec<_> {
        let sections = edition.text.sections.iter();
        sections
            .flat_map(|(&from, section)| {
                section.ways().map(move |(way, link)| (from, way as u8, link.target))
            })
            .collect()
    };
    assert_eq!(graph(book.edition("en")), graph(book.edition("de")));

    let [english, german] =
        ["en", "de"].map(|tag| Findings::of(&book, &mut tales::session(&book, tag), 1, 1000).unwrap());
    let endings = |found: &Findings| found.endings.values().map(|tally| tally.times).collect::<Vec<_>>();
    assert_eq!(endings(&english), endings(&german));
    assert!(english.endings.len() >= 3);
    assert!(english.fights.values().all(|fight| 0 < fight.won && fight.won < fight.fought));
}

#[test]
fn the_letter_uses_every_function() {
    let text = String::from_utf8(builtin::books()[0].files.0["book.txt"].clone()).unwrap();
    let functions = "PROBE GELD KAMPF WAFFENSCHADEN WERT TEXT LINK AP BELOHNUNG FRAGE ZEIT RAST TAT TREFFEN GEGENSTAND FLAGGE EREIGNIS";
    assert!(functions.split(' ').all(|function| text.contains(&format!("[[{function}"))));
}
