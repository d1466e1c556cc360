//! Single sections of our own adventure, entered by a short cut.

use crate::player::Player;
use crate::shell::Shell;
use crate::tales;
use questling::headless::Headless;
use questling_author::book::source::Source;
use questling_author::builtin;
use questling_author::text::decode;
use questling_core::platform::Rect;
use serde_json::{Value, json};

const TEXTS: [(&str, &str); 2] = [("en", "book.txt"), ("de", "book.de.txt")];
const LAST_SECTION: u32 = 160;
const TEXT_AREA: Rect = Rect { x: 0, y: 14, width: 416, height: 170 };

fn json_file(source: &Source, name: &str) -> Value {
    serde_json::from_slice(&source.files.0[name]).unwrap()
}

/// The adventure with more sections in front. Only the book sets its events off, so none comes in between.
fn with_sections(sections: &str) -> Source {
    let mut source = builtin::books().remove(0);
    for (_, name) in TEXTS {
        let text = decode(&source.files.0[name]);
        let first = format!("#\n{LAST_SECTION}\n#\n1\n");
        assert!(text.contains(&first));
        source.files.add(name, text.replace(&first, &format!("#\n9999\n#\n{sections}1\n")));
    }
    let mut story = json_file(&source, "story.json");
    for event in story["events"].as_array_mut().unwrap() {
        event["when"] = json!({ "on": "gm" });
        event["gm"] = true.into();
    }
    source.files.add("story.json", story.to_string());
    source
}

/// What `play` prints in English and in German if some functions run, and then a section is entered.
fn printed(functions: &str, section: u32) -> [String; 2] {
    let shell = Shell::with(&[]);
    for (name, bytes) in &with_sections(&format!("0\n{functions}\nGo. [{section}]\n#\n")).files.0 {
        shell.write(&format!("book/{name}"), bytes);
    }
    TEXTS.map(|(tag, _)| shell.run(&format!("play book --lang {tag} --choose 1"), 0).0)
}

#[test]
fn haal_throws_his_torch_unless_he_has_thrown_it_before_the_fight() {
    let [english, german] = printed("", 120);
    assert!(english.contains("flings his torch") && german.contains("schleudert seine Fackel"));
    let [english, german] = printed("[[WERT;UNMASKED;=1]]", 120);
    assert!(english.contains("lamp oil into the flames") && german.contains("Lampenöl ins Feuer"));
    assert!(!english.contains("torch") && !german.contains("Fackel"));
}

#[test]
fn jory_confesses_only_once() {
    let confesses = |[english, german]: [String; 2]| {
        [english.contains("I slept on watch"), german.contains("auf Wache geschlafen")]
    };
    assert_eq!(confesses(printed("", 126)), [true; 2]);
    assert_eq!(confesses(printed("[[TREFFEN;jory]]", 126)), [false; 2]);
}

#[test]
fn a_person_has_the_same_portrait_in_a_fight() {
    let world = json_file(&builtin::books()[0], "world.json");
    let mut fighters = 0;
    for creature in world["creatures"].as_array().unwrap() {
        for person in world["persons"].as_array().unwrap().iter().filter(|it| it["id"] == creature["id"]) {
            assert_eq!(creature["portrait"], person["portrait"]);
            fighters += 1;
        }
    }
    assert!(fighters >= 3);
}

/// A tree of sections in which the keys 1 and 2 spell a section's number in eight binary digits.
fn forks() -> String {
    let mut sections = "0\nOn. [1001]\n#\n".to_owned();
    for fork in 1..256 {
        let [left, right] = [2 * fork, 2 * fork + 1]
            .map(|next| if next < 256 { 1000 + next } else { (next - 256).clamp(1, LAST_SECTION) });
        sections += &format!("{}\nLeft. [{left}]\nRight. [{right}]\n#\n", 1000 + fork);
    }
    sections
}

#[test]
fn no_section_has_its_choices_alone_on_a_screen() {
    let files = tales::game_with(tales::pack(&with_sections(&forks())));
    let (mut later_screens, mut alone) = (0, Vec::new());
    for (tag, _) in TEXTS {
        for section in 1..=LAST_SECTION {
            let mut player = Player(Headless::start(files.clone(), tag).unwrap());
            player.keys("d1111");
            player.keys(&format!("{section:08b}").replace('1', "2").replace('0', "1"));
            for screen in 1.. {
                if !player.shows(&format!("({screen}/")) || player.shows(&format!("({screen}/{screen})")) {
                    break;
                }
                let rows = player.keys("m").0.screen.rows_in(&TEXT_AREA);
                alone.extend(rows[0].starts_with(['1', '►']).then_some((tag, section)));
                later_screens += 1;
            }
        }
    }
    assert!(later_screens > 0);
    assert_eq!(alone, []);
}
