//! Mods in memory: what a patch leaves, and which records a fault costs.

use questling_author::book::source::Source;
use questling_author::content::Content;
use questling_author::files::Files;
use questling_author::mod_screen::Status;
use questling_author::mods::package::Intake;
use questling_author::mods::{Collection, Package};
use serde_json::{Value, json};

const FOLDERS: [(&str, &str); 8] = [
    ("themes", "assets/themes"),
    ("questions", "questions"),
    ("adventures", "adventures"),
    ("items", "inventory/items"),
    ("enemy_variants", "combat/enemy_variants"),
    ("stories", "narrative/stories"),
    ("presentation_bindings", "presentation/bindings"),
    ("screens", "ui/screens"),
];

/// A mod with some records of one family. It overrides whatever they name.
fn package(id: &str, family: &str, records: &[Value]) -> Package {
    let overrides: Vec<&Value> = records.iter().map(|record| &record["id"]).collect();
    let manifest = json!({
        "id": id, "version": "1", "game_version": "0.1.0", "manifest_version": 2,
        "content_types": [family], "overrides": overrides,
    });
    let (_, folder) = FOLDERS.iter().find(|(name, _)| *name == family).unwrap();
    let mut intake = Intake::default();
    for (path, value) in [("mod.json".into(), manifest), (format!("content/{folder}/a.json"), json!(records))]
    {
        let text = value.to_string();
        assert!(intake.check_path(&path).is_ok() && intake.add_file(&path, 0, text.as_bytes()).is_ok());
    }
    Package { label: id.into(), name: id.into(), is_folder: true, files: intake.finish() }
}

fn compose(base: &Content, packages: Vec<Package>) -> (Collection, Content) {
    let mut collection = Collection::open(packages.into_iter());
    let content = collection.compose(base.clone());
    (collection, content)
}

/// The content with one field of one entry set.
fn patched(base: &Content, family: &str, id: &str, field: &str, value: &Value) -> Content {
    let patch =
        json!({ "id": id, "op": "patch", "changes": [{ "op": "set", "field": field, "value": value }] });
    let (collection, content) = compose(base, vec![package("it", family, &[patch])]);
    assert_eq!(collection.counts(0).applied, 1, "{field}: {}", collection.report());
    content
}

fn world() -> Value {
    json!({
        "items": [{ "id": "oar", "name": "Oar", "summary": "Split.", "icon": "a", "start": 3, "max": 4 }],
        "creatures": [
            { "id": "eel", "name": "Eel", "portrait": "b", "life": 31, "AT": 14, "PA": 2, "dice": 3, "bonus": 4, "RS": 2 },
            { "id": "pike", "name": "Pike", "portrait": "c", "sections": [1] },
        ],
    })
}

/// The game with just one short book, `weir`. `values` are the fields 2 to 9 of its fight.
fn with_book(values: &str) -> Content {
    let text = format!(
        "The Weir\n#\n#\n#\nFish.\n#\nYour angler\nWade in.\nAlex\nReed\nLeP=20\nAT=12\nwuerfelTP=1\n#\nDusk\nHome.\n#\n2\n#\n\
         1\nA splash.\n[[KAMPF;C;{values};0;ja;ja;1;0;2;It leaves.;2;You leave.]]\n#\n2\nAll is still.\n#\n"
    );
    let mut files = Files::default();
    files.add("book.txt", text);
    files.add("world.json", world().to_string());
    files.add("story.json", r#"{ "storyVersion": 1 }"#);
    let source =
        Source { id: "weir".into(), label: "weir".into(), is_folder: true, files, ..Source::default() };
    Content { books: vec![source], ..Content::bare().unwrap() }
}

const FIGHT: &str = "13;6;2;3;25;30;8;4";

fn file_of(content: &Content, name: &str) -> Value {
    serde_json::from_slice(&content.books[0].files.0[name]).unwrap()
}

/// All packs but the game's own, which lists the mods.
fn packs(content: &Content) -> Files {
    let mut files = content.files().unwrap();
    files.0.remove("Game.pack");
    files
}

#[test]
fn a_patch_of_an_item_or_a_creature_changes_only_what_it_names() {
    let items = [
        ("display_name", json!("Paddle"), json!({ "name": "Paddle" })),
        ("description", json!("Fixed."), json!({ "summary": "Fixed." })),
        ("icon", json!("mascot"), json!({ "icon": "image mascot" })),
        ("start", json!(1), json!({ "start": 1.0 })),
        ("max_stack", json!(2), json!({ "max": 2.0, "start": 2.0 })),
        ("weight", json!(2), json!({})),
    ];
    let creatures = [
        ("display_name", json!("Conger"), json!({ "name": "Conger" })),
        ("portrait", json!("mascot"), json!({ "portrait": "image mascot" })),
        ("sections", json!([2]), json!({ "sections": [2] })),
        ("life", json!(5), json!({ "life": 5 })),
        ("AT", json!(5), json!({ "AT": 5 })),
        ("agility", json!(9), json!({ "PA": 10 })),
        ("strength", json!(9), json!({ "bonus": 6 })),
        ("shield_id", json!("lid"), json!({ "RS": 1 })),
        ("main_weapon_id", json!(""), json!({ "armed": false })),
        ("ai_behavior", json!("shy"), json!({})),
    ];
    let base = with_book(FIGHT);
    for (family, list, cases) in
        [("items", "items", &items[..]), ("enemy_variants", "creatures", &creatures[..])]
    {
        for (field, value, changes) in cases {
            let mut expected = world();
            let thing = expected[list][0].as_object_mut().unwrap();
            thing.extend(changes.as_object().unwrap().clone());
            let content = patched(&base, family, thing["id"].as_str().unwrap(), field, value);
            assert_eq!(file_of(&content, "world.json"), expected, "{field}");
        }
    }
}

#[test]
fn a_patch_of_an_opponent_plays_as_if_that_field_of_its_fight_were_edited() {
    let cases = [
        ("AT", json!(16), "16;6;2;3;25;30;8;4"),
        ("PA", json!(1), "13;1;2;3;25;30;8;4"),
        ("dice", json!(1), "13;6;1;3;25;30;8;4"),
        ("bonus", json!(0), "13;6;2;0;25;30;8;4"),
        ("RS", json!(0), "13;6;2;3;25;30;8;0"),
        ("life", json!(40), "13;6;2;3;40;40;8;4"),
        ("life", json!(8), "13;6;2;3;8;8;0;4"),
        ("aim", json!(1), "7;6;2;3;25;30;8;4"),
        ("variant_class", json!("fish"), FIGHT),
    ];
    for (field, value, edited) in cases {
        let content = patched(&with_book(FIGHT), "enemy_variants", "pike", field, &value);
        assert!(packs(&content) == packs(&with_book(edited)), "{field}");
    }
}

#[test]
fn a_patch_that_changes_nothing_leaves_the_built_in_packs_as_they_are() {
    let mut base = Content::built_in().unwrap();
    base.banks.iter_mut().for_each(|bank| bank.questions.retain(|question| question.id.contains("mona")));
    let question = base.banks.iter().find(|bank| bank.language == "en").unwrap().questions[0].text.clone();
    let cases = [
        ("questions", "en_arts_mona_lisa", "question", json!(question)),
        ("adventures", "sealetter", "files", json!([])),
        ("items", "letter", "start", json!(1)),
        ("enemy_variants", "haal", "sections", json!([127])),
        ("stories", "sealetter", "storyVersion", json!(1)),
        ("screens", "sealetter", "hidden.party", json!([])),
    ];
    let expected = packs(&base);
    for (family, id, field, value) in cases {
        assert!(packs(&patched(&base, family, id, field, &value)) == expected, "{family}");
    }
}

#[test]
fn a_patch_of_one_colour_leaves_the_others() {
    let base = Content::bare().unwrap();
    let mut expected = base.assets.theme;
    expected[7] = 0xFFA;
    assert_eq!(
        patched(&base, "themes", "default", "tokens.gold.value", &json!("#ffffaa")).assets.theme,
        expected
    );
}

fn event(id: &str, action: Value) -> Value {
    json!({ "id": id, "when": { "on": "start" }, "do": [action] })
}

fn story(id: &str, list: &str, element: Value) -> Value {
    json!({ "id": id, "adventure": "weir", list: [element] })
}

fn outcomes(collection: &Collection) -> Vec<(usize, usize)> {
    (0..collection.mods.len())
        .map(|index| collection.counts(index))
        .map(|it| (it.applied, it.rejected))
        .collect()
}

#[test]
fn each_of_many_mods_loses_its_faulty_record_only_and_hears_its_own_fault() {
    let mut packages = Vec::new();
    for number in 10..74 {
        let (id, absent) = (format!("m{number}"), format!("absent{number}"));
        let (faulty_id, event) =
            (format!("{id}:faulty"), event("faulty", json!({ "set": absent, "value": true })));
        let faulty = match number % 4 {
            0 => story(&faulty_id, "events", event),
            1 => story(&faulty_id, "places", json!({ "id": id, "name": "Bank", "in": absent })),
            2 => story(&faulty_id, "chips", json!({ "id": id, "text": "Wet", "if": absent })),
            _ => {
                json!({ "id": "weir", "op": "patch", "changes": [{ "op": "append_unique", "field": "events", "value": event }] })
            }
        };
        let sound = story(&format!("{id}:sound"), "persons", json!({ "id": id, "name": "Angler" }));
        packages.push(package(&id, "stories", &[faulty, sound]));
    }
    let (collection, content) = compose(&with_book(FIGHT), packages);
    assert_eq!(outcomes(&collection), [(1, 1); 64]);
    for (number, it) in (10..).zip(&collection.mods) {
        assert!(
            it.report.0.len() == 1 && it.report.to_string().contains(&format!("absent{number}")),
            "{}",
            it.report
        );
    }
    assert_eq!(file_of(&content, "world.json")["persons"].as_array().unwrap().len(), 64);
}

#[test]
fn an_id_goes_to_the_first_sound_record_that_has_it() {
    let actions = [
        json!({ "set": "absent", "value": true }),
        json!({ "tell": "First." }),
        json!({ "tell": "Second." }),
    ];
    let with = |(id, action): (&str, Value)| {
        package(id, "stories", &[story(&format!("{id}:s"), "events", event("dawn", action))])
    };
    let (collection, _) =
        compose(&with_book(FIGHT), ["a", "b", "c"].into_iter().zip(actions).map(with).collect());
    assert_eq!(outcomes(&collection), [(0, 1), (1, 0), (0, 1)]);
    assert!(collection.mods[2].report.to_string().contains("duplicate"));
}

#[test]
fn a_limit_costs_just_the_records_that_pass_it() {
    let chips = |id: &str, count: usize| {
        let chip = |number| {
            story(
                &format!("{id}:c{number}"),
                "chips",
                json!({ "id": format!("{id}{number}"), "text": "Wet" }),
            )
        };
        package(id, "stories", &(0..count).map(chip).collect::<Vec<_>>())
    };
    let late = package("d", "stories", &[story("d:s", "events", event("dawn", json!({ "tell": "Light." })))]);
    let (collection, _) =
        compose(&with_book(FIGHT), vec![chips("a", 12), chips("b", 11), chips("c", 6), late]);
    assert_eq!(collection.mods[1].status, Status::Invalid);
    assert_eq!(outcomes(&collection), [(12, 0), (0, 0), (4, 2), (1, 0)]);
}
