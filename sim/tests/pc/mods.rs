//! Mods that text files can't show: archives, links, saves and properties. The scenarios have the rest.

use crate::mangling::mangled;
use crate::player::Player;
use crate::shell::Shell;
use questling::file_system::FileSystem;
use questling_author::content::Content;
use questling_author::files::Files;
use questling_author::find;
use questling_author::mods::{Collection, starter};
use questling_core::store::slots;
use serde_json::{Value, json};
use std::io::Write;

fn manifest(id: &str, more: Value) -> String {
    let mut manifest = json!({ "id": id, "name": id, "version": "1.0", "game_version": "0.1.0", "manifest_version": 2, "content_types": ["items"] });
    manifest.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    manifest.to_string()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn install(shell: &Shell, folder: &str, files: &Files) {
    files.0.iter().for_each(|(name, bytes)| shell.write(&format!("{folder}/{name}"), bytes));
}

fn compose(shell: &Shell, base: &Content) -> (Collection, Content) {
    let mut collection = find::mods::named(&FileSystem, &[shell.0.path().join("mods")]);
    let content = collection.compose(base.clone());
    (collection, content)
}

/// The adventure without the questions, which are slow to pack.
fn lean() -> Content {
    Content { banks: Vec::new(), ..Content::built_in().unwrap() }
}

#[test]
fn the_example_and_the_starter_of_each_family_pass_a_strict_check() {
    let shell = Shell::with(&[]);
    for family in starter::family_names() {
        shell.run(&format!("mods new only_{family} --family {family} --out new"), 0);
    }
    for family in starter::family_names() {
        let (report, _) = shell.run(&format!("check --strict new/only_{family}"), 0);
        assert!(report.contains(&format!("{family}: ")) && !report.contains(" 0 applied"), "{report}");
    }
    let mut example =
        find::mods::named(&FileSystem, &[concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/mods/midwinter")]);
    let content = example.compose(Content::built_in().unwrap());
    assert_eq!(example.report().to_string(), "");
    assert!(
        starter::family_names()
            .iter()
            .all(|family| example.describe(0, &content.assets).contains(&format!(" {family}: ")))
    );
    assert!(
        content
            .assets
            .words
            .iter()
            .all(|(id, texts)| texts.contains_key("fr") || id.starts_with("studio.") || id == "blank")
    );
}

#[test]
fn the_starter_that_release_0_1_0_wrote_passes_a_strict_check() {
    let shell = Shell::with(&[]);
    shell.write("starter.zip", include_bytes!("../fixtures/v1/starter.zip"));
    assert!(shell.run("check --strict starter.zip", 0).0.contains("in all: 10 read, 10 applied"));
}

#[test]
fn an_archive_gives_the_packs_of_its_folder() {
    let (folder, archive, files) = (Shell::with(&[]), Shell::with(&[]), starter::files("demo", &[]).unwrap());
    install(&folder, "mods/demo", &files);
    let named: Vec<(String, &[u8])> =
        files.0.iter().rev().map(|(name, bytes)| (format!("demo-main/{name}"), &bytes[..])).collect();
    let mut entries: Vec<(&str, &[u8])> = named.iter().map(|(name, bytes)| (&**name, *bytes)).collect();
    entries.push(("__MACOSX/demo-main/._mod.json", b"\0\x05"));
    archive.write("mods/Demo 1.0.ZIP", &zipped(&entries));
    let [first, second] = [folder, archive].map(|shell| compose(&shell, &lean()).1.files().unwrap());
    assert!(first == second && first != lean().files().unwrap());
}

#[test]
fn programs_escapes_and_bombs_are_refused_by_name() {
    let (good, zeros) = (manifest("it", json!({})), vec![0; 9 << 20]);
    let cases: [(&str, &[u8], &str); 7] = [
        ("tools/setup.SH", b"", "forbidden_file"),
        ("readme.txt", b"\x7FELF\x02", "forbidden_file"),
        ("Game", b"\0\0\x03\xF3", "forbidden_file"),
        ("../outside.json", b"[]", "unsafe_path"),
        ("C:\\outside.json", b"[]", "unsafe_path"),
        ("zeros.json", &zeros, "past_limit"),
        ("a/b/c/d/e/f/g/h/i/j.json", b"[]", "past_limit"),
    ];
    for (name, bytes, code) in cases {
        let shell = Shell::with(&[]);
        shell.write("it.zip", &zipped(&[("mod.json", good.as_bytes()), (name, bytes)]));
        let (report, _) = shell.run("check it.zip", 1);
        assert!(
            report.contains(&format!("it.zip/{}: error[{code}]", name.replace('\\', "/")))
                && report.contains("it: invalid"),
            "{report}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_may_not_leave_the_folder() {
    let shell = Shell::with(&[("it/mod.json", &manifest("it", json!({}))), ("secret.txt", "")]);
    std::os::unix::fs::symlink("mod.json", shell.0.path().join("it/inner")).unwrap();
    shell.run("check --strict it", 0);
    std::os::unix::fs::symlink("../secret.txt", shell.0.path().join("it/outer")).unwrap();
    assert!(shell.run("check it", 1).0.contains("it/outer: error[unsafe_path]"));
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let (shell, mut files) = (Shell::with(&[]), starter::files("it", &["images".into()]).unwrap());
    files.0.get_mut("content/assets/images/face.bmp").unwrap()[18..22]
        .copy_from_slice(&60_000u32.to_le_bytes());
    install(&shell, "it", &files);
    assert!(
        shell
            .run("check it", 1)
            .0
            .contains("error[bad_image]: it:example: the picture has 60000 by 48 pixels")
    );
}

fn with_packs_of(content: &Content) -> impl FnOnce(&mut Files) {
    let packs = content.files().unwrap();
    move |files| {
        files.0.retain(|name, _| name.starts_with(slots::FOLDER));
        files.0.extend(packs.0);
    }
}

#[test]
fn a_removed_adventure_stays_for_its_saved_games_only() {
    let shell = Shell::with(&[
        (
            "mods/it/mod.json",
            &manifest("it", json!({ "content_types": ["adventures"], "overrides": ["sealetter"] })),
        ),
        ("mods/it/content/adventures/a.json", r#"[{ "op": "remove", "id": "sealetter" }]"#),
    ]);
    let retired = compose(&shell, &lean()).1;
    Player::start(retired.files().unwrap()).keys("d").sees("There are no adventures");
    let mut player = Player::start(lean().files().unwrap());
    player.keys("d111").restart(with_packs_of(&retired)).keys("d1");
    player.misses("Begin a new game");
    player.keys("1").sees("The letter in your bag");
}

#[test]
fn the_switches_of_version_1_open_whole_and_a_newer_file_stays() {
    let shell = Shell::with(&[("mods/switches.json", include_str!("../fixtures/v1/switches.json"))]);
    shell.write(
        "mods/owls/mod.json",
        manifest("owls", json!({ "name": "Owls", "author": "The Questling authors" })).as_bytes(),
    );
    assert!(shell.run("mods report --mods mods", 0).0.contains("owls 1.0, order 100: loaded"));
    shell.write("mods/switches.json", br#"{ "version": 2 }"#);
    assert!(shell.run("mods enable owls --mods mods", 1).1.contains("from a newer Questling"));
    assert_eq!(shell.read("mods/switches.json"), br#"{ "version": 2 }"#);
}

/// A record of one of three mods, about one of a few ids.
fn random_record(rng: &mut fastrand::Rng, own: &str) -> Value {
    let id = ["rope", "shell", "a:x", "b:x", "c:x", &format!("{own}:x"), &format!("{own}:y")][rng.usize(..7)]
        .to_owned();
    let change = [
        json!({ "op": "set", "field": "start", "value": rng.u8(..3) }),
        json!({ "op": "unset", "field": "description" }),
        json!({ "op": "append_unique", "field": "tags", "value": own }),
        json!({ "op": "set", "field": "colour", "value": 1 }),
    ];
    match rng.u8(..8) {
        0 => json!({ "op": "remove", "id": id }),
        1 => json!({ "op": "replace", "id": id, "display_name": own, "start": 1 }),
        2 => json!({ "id": id, "display_name": own, "when": { "mod": { "is": "absent" } } }),
        3..6 => json!({ "op": "patch", "id": id, "changes": [change[rng.usize(..4)]] }),
        _ => json!({ "id": id, "display_name": own, "start": 2 }),
    }
}

#[test]
fn composition_counts_every_record_and_never_depends_on_the_names_or_order_of_packages() {
    let (mut base, mut totals) = (lean(), [0; 4]);
    base.books[0] = questling_author::book::source::Source {
        id: "sealetter".into(),
        ..crate::tales::source(
            "1\nHere.\n#\n",
            &[(
                "world.json",
                r#"{ "items": [{ "id": "rope", "name": "Rope" }, { "id": "shell", "name": "Shell" }] }"#,
            )],
        )
    };
    for seed in 0..40 {
        let (mut rng, shells) = (fastrand::Rng::with_seed(seed), [(); 2].map(|()| Shell::with(&[])));
        for (place, id) in ["a", "b", "c"].into_iter().enumerate() {
            let overrides: Vec<&str> =
                ["rope", "shell", "a:x", "b:x"].into_iter().filter(|_| rng.u8(..4) > 0).collect();
            let manifest = manifest(id, json!({ "load_order": rng.u8(..2), "overrides": overrides }));
            let records: Vec<String> = (0..6).map(|_| random_record(&mut rng, id).to_string()).collect();
            let (first, second) =
                (format!("[{}]", records[..3].join(",")), format!("[{}]", records[3..].join(",")));
            let mut files = [
                ("mod.json", manifest.as_bytes()),
                ("content/inventory/items/1.json", first.as_bytes()),
                ("content/inventory/items/2.json", second.as_bytes()),
            ];
            shells[0].write(&format!("mods/{place}.zip"), &zipped(&files));
            files.reverse();
            shells[1].write(&format!("mods/{}.zip", 2 - place), &zipped(&files));
        }
        let [(first, content), (second, other)] = shells.each_ref().map(|shell| compose(shell, &base));
        assert!(content.books == other.books, "seed {seed}");
        for place in 0..3 {
            let counts = first.counts(place);
            assert_eq!(
                (counts.read(), first.describe(place, &base.assets)),
                (6, second.describe(place, &base.assets)),
                "seed {seed}"
            );
            [counts.applied, counts.rejected, counts.replaced, counts.withheld]
                .iter()
                .zip(&mut totals)
                .for_each(|(count, total)| *total += count);
        }
    }
    assert!(totals.iter().all(|&total| total > 10), "{totals:?}");
}

#[test]
fn no_damage_to_a_mod_keeps_the_game_from_starting_and_each_problem_has_a_listed_code() {
    let (sound, mut base) = (starter::files("it", &[]).unwrap(), lean());
    base.books[0] = questling_author::book::source::Source {
        id: "sealetter".into(),
        ..crate::tales::source("43\nHere.\n#\n", &[("world.json", "{}")])
    };
    let (reference, mut rng, mut problems) =
        (questling_author::mods::reference::page(), fastrand::Rng::with_seed(1), 0);
    for round in 0..150 {
        let (shell, mut files) = (Shell::with(&[]), sound.clone());
        let bytes = files.0.values_mut().nth(round % sound.0.len()).unwrap();
        match std::str::from_utf8(bytes) {
            Ok(text) => *bytes = mangled(text, &mut rng).into(),
            Err(_) => bytes[rng.usize(..60)] = rng.u8(..),
        }
        install(&shell, "mods/it", &files);
        let (collection, content) = compose(&shell, &base);
        for (_, problem) in collection.report().0 {
            assert!(reference.contains(&format!("| `{}` |", problem.code)), "{problem:?}");
            problems += 1;
        }
        let mut player = Player::start(content.files().unwrap());
        player.keys("m1\x1b\x1b").sees("High scores");
        assert_eq!(player.0.app.take_clipped(), None);
    }
    assert!(problems > 80, "{problems}");
}
