//! What holds for any book, under seeded random trials.

use crate::mangling::mangled;
use crate::player::Player;
use crate::tales::{self, HEAD, assets, game_with, pack, source};
use fastrand::Rng;
use questling_author::book::Book;
use questling_author::book::session::Session;
use questling_author::builtin;
use questling_author::report::Report;
use questling_core::rules::book::adventure::Layout;
use questling_core::rules::book::code::Entry;
use questling_core::rules::book::page::ItemKind;
use questling_core::store::records::Records;

#[test]
fn a_mangled_book_is_refused_with_a_reason_or_else_plays() {
    let (sound, mut played) = (builtin::books().remove(0), 0);
    for seed in 0..120 {
        let (mut rng, mut source, mut report) = (Rng::with_seed(seed), sound.clone(), Report::default());
        source.files.0.retain(|name, _| !name.contains(".de.") && !name.contains('/'));
        let file = source
            .files
            .0
            .get_mut(["book.txt", "world.json", "story.json", "screen.json"][seed as usize % 4])
            .unwrap();
        *file = mangled(std::str::from_utf8(file).unwrap(), &mut rng).into();
        match Book::read(&source, assets(), &mut report) {
            None => assert!(report.to_string().contains(": error: "), "seed {seed}"),
            Some(book) if played < 8 => {
                tales::session(&book, "en").begin(1).unwrap();
                played += 1;
            }
            Some(_) => {}
        }
    }
    assert_eq!(played, 8);
}

/// An expression, and its value by the plain rules. X is 7, and Y is -3.
fn expression(rng: &mut Rng, depth: u32) -> (String, i64) {
    if depth == 0 || rng.u8(..6) == 0 {
        let number = [0, 1, 2, 100, 127, 128, 40_000, 2_000_000_000][rng.usize(..8)];
        return [
            ("X".into(), 7),
            ("Y".into(), -3),
            (number.to_string(), number),
            (format!("-{number}"), -number),
        ][rng.usize(..4)]
        .clone();
    }
    let ((left, a), (right, b)) = (expression(rng, depth - 1), expression(rng, depth - 1));
    let results = [
        ("+", a + b),
        ("-", a - b),
        ("*", a * b),
        ("/", a.checked_div(b).unwrap_or(0)),
        ("%", a.checked_rem(b).unwrap_or(0)),
        ("<", (a < b).into()),
        ("<=", (a <= b).into()),
        (">", (a > b).into()),
        (">=", (a >= b).into()),
        ("==", (a == b).into()),
        ("!=", (a != b).into()),
        ("&&", (a != 0 && b != 0).into()),
        ("||", (a != 0 || b != 0).into()),
        ("|| !", (a != 0 || b == 0).into()),
    ];
    let (sign, value) = results[rng.usize(..results.len())];
    (format!("({left} {sign} {right})"), value.clamp(i32::MIN.into(), i32::MAX.into()))
}

#[test]
fn expressions_equal_a_plain_reference_as_values_and_as_conditions() {
    let mut rng = Rng::with_seed(1);
    let cases: Vec<(String, i64)> = (0..900)
        .map(|number| expression(&mut rng, 1 + number % 6))
        .filter(|(text, _)| text.len() < 900)
        .collect();
    // The long text puts the end of a condition beyond a short jump.
    let section = |(number, (text, _)): (usize, &(String, i64))| {
        let filler: String = std::iter::repeat_with(|| rng.alphabetic()).take(number % 2 * 600).collect();
        format!(
            "{number}\n[[WERT;X;=7]][[WERT;Y;=-3]][[WERT;MU;={text}]][[TEXT1;{text};yes{filler}]]\n{{MU}} {{TEXT1}}\nOn. [{}]\n#\n",
            number + 1
        )
    };
    let sections: String = (1..).zip(&cases).map(section).collect();
    let mut session = tales::session(
        &tales::read(&source(&format!("{sections}{}\nEnd.\n#\n", cases.len() + 1), &[])),
        "en",
    );
    session.begin(1).unwrap();
    for (text, value) in &cases {
        let page = session.text(&session.items()[0]);
        assert_eq!(
            (page.split(' ').next().unwrap(), page.contains(" yes")),
            (&*value.to_string(), *value != 0),
            "{text}"
        );
        session.choose(&session.choices()[0]).unwrap();
    }
}

/// All that a player can see, but for the log of a fight's last round.
fn view(session: &mut Session) -> Vec<(ItemKind, String)> {
    let is_fight = session.game.layout == Layout::Fight;
    let items = session.items().iter().filter(|item| !is_fight || !item.kind.is_text());
    let mut page: Vec<_> = items.map(|item| (item.kind, session.text(item))).collect();
    // The album keeps what was undone, so that is no news any more.
    page.retain(|(_, text)| !text.starts_with("New in the album"));
    [page, session.extra_items(|play| play.call(Entry::Sheet)).unwrap()].concat()
}

#[test]
fn a_save_and_a_load_or_an_undo_at_any_step_change_nothing() {
    let book = tales::read(&builtin::books()[0]);
    let (mut plain, mut interrupted) = (tales::session(&book, "en"), tales::session(&book, "en"));
    let mut records = Box::new(Records::EMPTY);
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed.into());
        plain.begin(seed).and_then(|()| interrupted.begin(seed)).unwrap();
        while !plain.game.is_over {
            let count = plain.choices().len();
            interrupted.choose(&interrupted.choices()[rng.usize(..count)]).unwrap();
            interrupted.choose(&questling_core::rules::book::page::Item::UNDO).unwrap();
            interrupted
                .turn(|play| play.save(&mut records, 1).and_then(|()| play.load(&records, 1)).map(drop))
                .unwrap();
            assert_eq!(view(&mut interrupted), view(&mut plain), "seed {seed}");
            let place = rng.usize(..count);
            [&mut plain, &mut interrupted]
                .into_iter()
                .for_each(|it| it.choose(&it.choices()[place]).unwrap());
        }
    }
}

#[test]
fn any_damage_to_a_book_gives_a_message_or_does_no_harm() {
    let sound = pack(&source("1\n[[WERT;X;W6]]\nFirst {X}.\nOn. [2]\n#\n2\nSecond.\n#\n", &[]));
    let (mut rng, mut notices) = (Rng::with_seed(1), 0);
    for _ in 0..150 {
        let (mut damaged, place) = (sound.clone(), rng.usize(..sound.len()));
        if rng.bool() {
            damaged.truncate(place)
        } else {
            damaged[place] ^= rng.u8(1..)
        }
        let mut player = Player::start(game_with(damaged));
        let is_told = "d1111"
            .chars()
            .any(|key| player.shows("Tale.pack") || player.keys(&key.to_string()).shows("Tale.pack"));
        assert!(is_told || player.shows("Second."), "at {place}:\n{}", player.0.text());
        notices += usize::from(is_told);
    }
    assert!(notices > 50, "{notices}");
}

#[test]
fn a_book_reads_alike_however_it_is_saved() {
    let text = format!("{HEAD}1\nGrüße über die Brücke, für fünf Heller.\n#\n");
    let latin_1: Vec<u8> = text.chars().map(|character| character as u8).collect();
    let utf_16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"), text.replace('\n', " \n\n")];
    let packed = |bytes: Vec<u8>| {
        let mut source = source("", &[]);
        source.files.add("book.txt", bytes);
        pack(&source)
    };
    let clean = packed(text.into());
    assert!(
        others
            .map(String::into_bytes)
            .into_iter()
            .chain([latin_1, utf_16])
            .all(|bytes| packed(bytes) == clean)
    );
}
