//! Ways through the game that random play seldom finds.

use super::{books, ordinary, pack};
use anyhow::Result;
use questling_author::disk::Program;
use questling_author::files::Files;
use questling_core::store::records::Kind;
use questling_core::store::{Store, slots};

const TALE: &str = "sample.pack";

/// It has no hero, asks for a word, and has passages that pass the player on, one of them for ever.
const STORY: &str = r#":: Start
<<linkreplace "Look">>A door.<</linkreplace>> <<textbox "$word" "">> [[Knock]]
:: Knock
<<if $word is "sesame">><<goto "Open">><</if>><<goto "Knock">>
:: Open
It opens to $word. [[Again|Start]] [[End]]
:: End
Bye.
"#;

/// What happens to the files, and the keys of the run that follows.
pub type Visit = (Box<dyn Fn(&mut Files) + Sync>, String);

fn just(keys: impl Into<String>) -> Visit {
    (Box::new(|_| {}), keys.into())
}

fn with_file(name: &'static str, bytes: Vec<u8>, keys: impl Into<String>) -> Visit {
    (Box::new(move |files| files.add(name, bytes.clone())), keys.into())
}

fn damaged(name: &'static str, place: usize, keys: impl Into<String>) -> Visit {
    (
        Box::new(move |files| files.0.get_mut(name).into_iter().for_each(|bytes| bytes[place] ^= 0x41)),
        keys.into(),
    )
}

/// A game of Classic for the first of the names.
fn evening() -> String {
    format!("s1110\n{}\n\n", "1\n".repeat(10))
}

/// Takes all the room in a drawer's store with twelve saved games of books that aren't there.
pub fn fill_store(files: &mut Files) {
    let mut store = Box::new(Store::EMPTY);
    store.load(files);
    store.commit(&mut [0; 1000]);
    for left in (1..=12).rev() {
        store.records.replace(Kind::Adventure, 100 * left as u32, &vec![1; store.records.free() / left - 8]);
    }
    store.slots.save(&slots::FILES, files, &mut store.records).expect("files in memory can be written");
}

/// A drawer, and some runs on it.
pub type Tour = (Files, Vec<Visit>);

/// All of them.
pub fn all(program: Program) -> Result<Vec<Tour>> {
    let mut tours = of_quizzes(program)?;
    tours.extend(of_books(program)?);
    tours.extend(of_damaged_packs(program)?);
    Ok(tours)
}

fn of_quizzes(program: Program) -> Result<Vec<Tour>> {
    let drawer = super::drawer_with_only(program, &ordinary(60))?;
    let mut crowded = drawer.clone();
    for number in 0..21 {
        crowded.add(
            format!("Pack {number}.pack"),
            pack(&format!("Pack {}", number.max(1)), &ordinary(12 + number))?,
        );
    }
    let first = || just(format!("s1110Ada\n{}\n\n", "1\n".repeat(10)));
    let many_names: String = (0..38).map(|number| format!("s1110nName {number}\n\x1bc")).collect();
    let edited = vec![
        first(),
        just(evening().repeat(11) + "hpc\x1bt\x1b"),
        with_file("Sample.pack", pack("Sample", &ordinary(400))?, evening().repeat(3)),
        with_file("Sample.pack", pack("Sample", &ordinary(390))?, evening()),
        just("s1110a\nx\x08y\n\x1bs1110d\n\x1b\nd\x1b\x1b"),
        just(many_names + "\ns1110mmd\nd\x1b\x1b\x1b\x1b\x1b\x1btnnp"),
    ];
    let night = vec![
        just("s3\n2A\nB\n1u12\n\n0\x1b\n1\n\n1\x1bs"),
        just("r12\n\n\x1bs"),
        with_file("Sample.pack", pack("Sample", &ordinary(70))?, "r11\n\x1bs"),
        with_file("Sample.pack", pack("Other", &ordinary(12))?, "r\ns3\n1\n1\n2\x1be\n"),
        damaged("Sample.pack", 3000, format!("s3\n1\n{}", "1\n\n\n".repeat(14))),
        damaged("Sample.pack", 5, "\ns\nd\n"),
    ];
    let party = vec![
        just(format!("s22110A\nB\n{}", "j1111\n".repeat(24))),
        just(format!("s22210\n\n{}", "11\n".repeat(60))),
    ];
    let stored = vec![
        first(),
        just(evening()),
        damaged(slots::FILES[0], 40, "\nh"),
        damaged(slots::FILES[1], 40, "\nk"),
        damaged(slots::FILES[1], 5, "\nk"),
    ];
    let packs = vec![just(format!(
        "\nst{}nma\x1b\x1bs3m\x1b\x1b\x1b{}",
        "m\t\n".repeat(4),
        evening().replace("0\n", "0Ada\n")
    ))];
    let mut tours: Vec<_> =
        [edited, night, party, stored].into_iter().map(|visits| (drawer.clone(), visits)).collect();
    tours.push((crowded, packs));
    Ok(tours)
}

fn of_books(program: Program) -> Result<Vec<Tour>> {
    let book = books::gallery(program)?;
    let tale = |from: &str, to: &str| -> Result<Vec<u8>> {
        Ok(books::gallery_with(program, from, to)?.0[TALE].clone())
    };
    let reading = vec![
        just("d111\t\t\t\x1bs2\x1b\x1bq"),
        with_file(TALE, tale("lamp", "lantern")?, "d11\x1bs3\x1b\x1bq"),
        with_file(TALE, book.0[TALE].clone(), "d133g\x1bq"),
        with_file(TALE, tale("#\n1\n", "#\n0\nIn. [2]\n#\n1\n")?, "d121\x1bq"),
        with_file(TALE, book.0[TALE].clone(), "d11\n\x1b"),
        damaged(TALE, book.0[TALE].len() - 20, "d121\x1bs1\n"),
    ];
    let mut full = book.clone();
    fill_store(&mut full);
    let deleting = vec![just("d111\x1bq\n\x1bqsm3\n3d2d1d\x1b\x1bs2\x1b\x1bqdsm1d1d\x1b")];
    let mut tours = vec![(full, deleting), (book, reading)];
    let story = books::drawer(program, vec![("book.twee", STORY.into())])?;
    tours.push((
        story,
        vec![just("d1112x\x1b1Ada\nu1Sesame\n2\x1bs1\x1b\x1bq"), just("dsm\x1b11\x1bl\x1b\x1bu12\n\n")],
    ));
    let retired = books::short(program, true)?;
    let leaving =
        vec![just("d111\x1bq"), with_file(TALE, retired.0[TALE].clone(), "d11\x1bqdsm1d\x1b"), just("d")];
    tours.extend([(books::short(program, false)?, leaving), (retired, vec![just("d")])]);
    Ok(tours)
}

/// A bit is wrong at one of many places of a small pack, from its start to its end.
fn of_damaged_packs(program: Program) -> Result<Vec<Tour>> {
    const PLACES: usize = 8;
    let quizzes = format!("s1110Ada\n{}\x1bcs3\n1\n{}", "1\n".repeat(3), "1\n\n".repeat(3));
    let book = format!("d111{}\x1bq", "2\n1\n".repeat(3));
    let mut tours = Vec::new();
    for (drawer, name, keys) in [
        (super::drawer_with_only(program, &ordinary(12))?, "Sample.pack", quizzes),
        (books::gallery(program)?, TALE, book),
    ] {
        let places = (0..PLACES).map(|number| drawer.0[name].len() * number / PLACES);
        tours.extend(places.map(|place| (drawer.clone(), vec![damaged(name, place, &keys)])));
    }
    Ok(tours)
}
