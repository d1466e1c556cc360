//! Generated books at the stated limits.

use super::prose;
use anyhow::Result;
use questling_author::book::source::Source;
use questling_author::content::Content;
use questling_author::disk;
use questling_author::disk::Program;
use questling_author::files::Files;
use serde_json::{Value, json};

const HERO: &str = "Hero\nAdvice\nAda\nByron\nMU=12\nKL=12\nIN=12\nCH=12\nFF=12\nGE=12\nKO=12\nKK=12\nLeP=900\n\
    AT=12\nPA=7\nwuerfelTP=1\nzusatzTP=3\nLore=6";

/// Each section has that many characters, and leads a little or a long way on.
fn text(sections: usize, variables: usize, length: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let names: Vec<String> = (0..variables).map(|number| format!("VAR{number}X")).collect();
    let mut text = format!(
        "Sample\n#\nLore\n#\n{}\n#\nA sample.\n#\n{HERO}\n#\nOver\nThat is all.\n#\n{sections}\n#\n",
        names.join("\n")
    );
    for number in 1..sections {
        let [near, far] = [1, sections / 40].map(|step| sections.min(number + step));
        let [written, read] = [0, 1].map(|step| &names[(number + step) % variables]);
        let ways = match number % 7 {
            0 => format!("[[PROBE;Lore;1;KL;IN;IN;{far};{near}]]"),
            _ => format!("Near. [{near}]\nFar. [{far}]\n[[LINK1;{read} > 3;{far};Aside.]]"),
        };
        text += &format!(
            "{number}\n[[WERT;{written};+W6]]\n{}\n{ways}\n#\n",
            prose(&mut rng, "The".into(), length)
        );
    }
    text + &format!("{sections}\nThe last.\n#\n")
}

/// The drawer with nothing but a book of those files.
pub fn drawer(program: Program, parts: Vec<(&str, String)>) -> Result<Files> {
    let files = Files(parts.into_iter().map(|(name, text)| (name.into(), text.into())).collect());
    let source =
        Source { id: "sample".into(), label: "sample".into(), is_folder: true, files, ..Source::default() };
    disk::drawer(program, Content { books: vec![source], ..Content::bare()? }.files()?)
}

/// The drawer with a short book that uses all that the core can do, and the questions that it asks.
pub fn gallery(program: Program) -> Result<Files> {
    gallery_with(program, "", "")
}

/// The same, after its author has replaced some text.
pub fn gallery_with(program: Program, from: &str, to: &str) -> Result<Files> {
    let parts = [
        ("book.txt", include_str!("gallery/book.txt")),
        ("world.json", include_str!("gallery/world.json")),
        ("story.json", include_str!("gallery/story.json")),
    ];
    let mut files = drawer(program, parts.map(|(name, text)| (name, text.replace(from, to))).into())?;
    files.add("Sample Questions.pack", super::pack("Sample", &super::ordinary(20))?);
    Ok(files)
}

/// The drawer with nothing but a book of 2,000 sections and 256 variables.
pub fn long(program: Program) -> Result<Files> {
    drawer(program, vec![("book.txt", text(2000, 256, 900))])
}

/// The drawer with nothing but a story in which every list is as long as the format allows.
///
/// Every event has two conditions, tells something and changes a flag. So many groups of 32 wait on
/// the flags alone and take turns, so that 32 events happen in each turn. The others have other triggers.
pub fn busy(program: Program, groups: usize) -> Result<Files> {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut words = |length| prose(&mut rng, "A".into(), length);
    let list = |count: usize, entry: &mut dyn FnMut(usize) -> Value| (0..count).map(entry).collect::<Value>();
    let holds = |flag: usize| json!({"flag": format!("f{}", 1 + flag % 255), "is": ">=", "value": 0});
    let conditions = |number: usize, phase: usize| {
        let mut all = vec![holds(number)];
        all.insert(number % 2, json!({"flag": "f0", "is": "=", "value": phase % groups}));
        all
    };
    let trigger = |number: usize| match number % 5 {
        _ if number < 32 * groups => json!({"on": "flags"}),
        0 => json!({"on": "meet", "person": format!("p{}", number % 40)}),
        1 => json!({"on": "deed", "deed": format!("deed {number}")}),
        2 => json!({"on": "day", "day": 1 + number / 5}),
        3 => json!({"on": "turn", "turn": number}),
        _ => json!({"on": "fight", "outcome": "victory"}),
    };
    let world = json!({
        "places": [{"id": "land", "name": "Land", "sections": ["1-80"]}],
        "persons": list(40, &mut |n| json!({"id": format!("p{n}"), "name": format!("Person {n}"), "sections": [n + 1, n + 41]})),
        "creatures": [{"id": "wolf", "name": "Wolf", "life": 9}],
        "tracks": [{"id": "cold", "name": "Cold", "max": 6}],
        "conditions": [{"id": "down", "name": "Down"}],
    });
    let story = json!({
        "storyVersion": 1,
        "flags": list(256, &mut |n| match n {
            0 => json!({"id": "f0", "kind": "number", "initial": 0, "gm": true}),
            1..3 => json!({"id": format!("f{n}"), "kind": "number", "initial": 0, "clock": {"title": "Clock", "segments": 12}}),
            _ => json!({"id": format!("f{n}"), "kind": "number", "initial": 0, "min": 0, "max": 999, "quest": {"title": format!("Quest {n}"), "goal": 500}}),
        }),
        "events": list(256, &mut |n| json!({
            "id": format!("e{n}"), "when": trigger(n), "repeat": n < 32 * groups, "if": conditions(n, n / 32),
            "do": [{"tell": words(80)}, {"add": format!("f{}", 1 + (n + 8) % 255), "amount": 1}],
        })),
        "directions": list(64, &mut |n| json!({"id": format!("d{n}"), "text": words(60), "if": conditions(n, n / 8)})),
        "cutscenes": list(64, &mut |n| json!({"id": format!("c{n}"), "kind": "pages", "pages": list(64, &mut |_| json!({"text": words(40)}))})),
        "fights": list(32, &mut |n| json!({"id": format!("b{n}"), "creatures": [{"creature": "wolf", "count": 12}]})),
        "endings": list(16, &mut |n| json!({"id": format!("x{n}"), "title": "End"})),
        "knowledge": list(600, &mut |n| json!({"id": format!("k{n}"), "person": format!("p{}", n % 40), "text": words(80), "if": conditions(n, n)})),
        "exposures": list(2, &mut |n| json!({"id": format!("s{n}"), "place": "land", "hours": 2 + n, "tracks": [{"track": "cold", "by": 1}]})),
        "heldGround": list(2, &mut |n| json!({"id": format!("g{n}"), "place": "land", "if": conditions(n, n)})),
    });
    let mut book = text(80, 8, 500);
    for number in 1..80 {
        book = book.replace(
            &format!("\n{number}\n[[WERT"),
            &format!("\n{number}\n[[ZEIT;1]]\n[[FLAGGE;f0;={}]]\n[[WERT", number % groups),
        );
    }
    drawer(
        program,
        vec![("book.txt", book), ("world.json", world.to_string()), ("story.json", story.to_string())],
    )
}
