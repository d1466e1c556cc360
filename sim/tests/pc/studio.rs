//! The studio, and a book that is reloaded while its author writes.

use crate::player::GAME;
use crate::shell::Shell;
use crate::tales::{HEAD, assets};
use questling::draft::Draft;
use questling::mods::ModFolder;
use questling::simulator::Simulator;
use questling::storage::Folders;
use questling::studio::Studio;
use questling::window::Program;
use questling_author::content::Content;
use questling_core::platform::{Event, Key};

fn type_keys(program: &mut dyn Program, keys: &[u8]) {
    keys.iter().for_each(|&key| _ = program.handle(Event::Key(Key(key))).unwrap());
}

fn with_book(sections: &str) -> Shell {
    Shell::with(&[("tale/book.txt", &format!("{HEAD}{sections}"))])
}

fn saved(shell: &Shell) -> String {
    String::from_utf8(shell.read("tale/screen.json")).unwrap().split_whitespace().collect()
}

#[test]
fn the_studio_moves_and_hides_by_keys_and_by_dragging_and_saves_by_itself() {
    let shell = with_book("1\nText.\n#\n");
    let mut studio = Studio::open(&shell.0.path().join("tale"), Content::bare().unwrap(), "en").unwrap();
    type_keys(&mut studio, b"-");
    assert!(saved(&shell).contains(r#""pinned":{"order":["money","life"]}"#), "{}", saved(&shell));

    type_keys(&mut studio, &[b'2', Key::RIGHT.0, Key::DOWN.0, b' ']);
    assert!(saved(&shell).contains(r#""hidden":["value:MU"]"#));
    let text = studio.screen.transcript(0);
    assert!(
        text.contains("1 of 8 hidden")
            && text.matches("Courage").count() == 1
            && text.matches("Wits").count() == 2,
        "{text}"
    );

    type_keys(&mut studio, &[Key::LEFT.0]);
    let (x, y) = studio.screen.find(b"Experience").unwrap();
    for event in [Event::Click(x, y), Event::Pointer(x, y - 30)] {
        studio.handle(event).unwrap();
    }
    studio.release();
    assert!(saved(&shell).contains(r#""order":["experience","group:MU","#), "{}", saved(&shell));
    shell.run("check tale", 0);

    type_keys(&mut studio, b"010");
    assert_eq!(saved(&shell), r#"{"screenVersion":1}"#);
}

#[test]
fn a_saved_book_is_reloaded_in_place_and_a_faulty_one_is_not() {
    let sections =
        "1\n[[WERT;X;=5]]\nOn. [2]\n#\n2\nThe old words, and {X}.\nStay. [2]\nEnd. [3]\n#\n3\nOver.\n#\n";
    let shell = with_book(sections);
    let draft = Draft::open(&shell.0.path().join("tale"), assets(), "en").unwrap();
    let mut simulator = Simulator::start(
        Folders::new(GAME.clone(), None, false),
        ModFolder::open("none".as_ref(), false),
        "en",
        1,
        None,
        Some(draft),
    )
    .unwrap();
    type_keys(&mut simulator, b"111");
    for (changed, shown) in [
        (sections.replace("old", "new"), "new"),
        (sections.replace("[3]", "[4]"), "new"),
        (sections.into(), "old"),
    ] {
        shell.write("tale/book.txt", format!("{HEAD}{changed}").as_bytes());
        simulator.reload_changed_files().unwrap();
        assert!(
            simulator.game.text().contains(&format!("The {shown} words, and 5.")),
            "{}",
            simulator.game.text()
        );
    }
}

#[test]
fn the_preview_has_a_hero_who_wears_something_and_turns_to_the_selected_row() {
    let shell = with_book("1\nText.\n#\n");
    shell.write("tale/world.json", br#"{"items": [{"id": "cap", "name": "Red cap", "wear": {"RS": 1}}]}"#);
    let mut studio = Studio::open(&shell.0.path().join("tale"), Content::bare().unwrap(), "en").unwrap();
    type_keys(&mut studio, b"2");
    assert!(!studio.screen.transcript(0).contains("Red cap"));
    type_keys(&mut studio, &[Key::DOWN.0; 4]);
    assert_eq!(studio.screen.transcript(0).matches("Worn").count(), 2);
    type_keys(&mut studio, b"+");
    let text = studio.screen.transcript(0);
    assert!(text.contains("Red cap") && !text.contains("Courage"), "{text}");
    type_keys(&mut studio, &[Key::UP.0; 4]);
    assert!(studio.screen.transcript(0).contains("Courage"));
}
