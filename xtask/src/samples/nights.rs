//! Packs with rounds, for quiz nights.

use super::{drawer_with_only, media, pack, with_columns};
use anyhow::Result;
use questling_author::disk::Program;
use questling_author::files::Files;
use questling_author::pack::bank::named_id;
use questling_core::store::records::Kind;
use questling_core::store::{Store, slots};

/// Each kind of question, without and with a picture and a sound, and one number to break a tie.
const EVERY_KIND: &str = "round,kind,points,question,correct,wrong1,wrong2,wrong3,note,picture,sound
Plain,choice,,Which?,Yes,No,Neither,,A note.,,
Plain,number,1.5,How many?,12.5 km,,,,A note.,,
Plain,order,2,Sort.,One,Two,Three,Four,,,
Plain,open,0.5,Who?,Ada,,,,,,
Shown,choice,,Which one?,Yes,No,,,A note.,a.bmp,
Shown,number,,How much?,-3,,,,,a.bmp,
Shown,order,,Sort these.,One,Two,Three,,,a.bmp,
Shown,open,,Who sings?,Ada,,,,,a.bmp,a.wav
Tie-break,number,,How far?,900,,,,,,
";

/// The drawer with a night of two short rounds, and another pack with a number.
pub fn every_kind(program: Program) -> Result<Files> {
    let mut drawer = media::drawer_with(program, EVERY_KIND)?;
    drawer.add("Spare.pack", pack("Spare", "question,correct\nHow long?,40\nHow wide?,50\n")?);
    Ok(drawer)
}

/// Saves a night of the first pack, with two teams, as release 0.1.0 did.
pub fn save_as_first_release(files: &mut Files) {
    let (mut store, mut scratch) = (Box::new(Store::EMPTY), [0; 1000]);
    store.load(files);
    store.records.put(Kind::OldQuizNight, 0, &mut scratch, &|out| {
        out.u32(named_id("pack", "Sample")).u16(1).u16(0).u8(1).u8(0);
        out.u16(1).text(b"Owls").u16(1).u16(2).text(b"Cats").u16(0);
    });
    store.slots.save(&slots::FILES, files, &mut store.records).expect("files in memory can be written");
}

/// The drawer with a night of the most rounds, in which every text is as long as it may be.
pub fn longest(program: Program) -> Result<Files> {
    drawer_with_only(program, &in_rounds_of_three(&super::longest(36)))
}

/// The same with two rounds, in which each question has the largest picture.
pub fn longest_with_pictures(program: Program) -> Result<Files> {
    media::drawer_with(program, &in_rounds_of_three(&media::longest_with_pictures(6)))
}

fn in_rounds_of_three(rows: &str) -> String {
    with_columns(rows, "round", |number| format!("Round {:02} with the longest title allowed", number / 3))
}

/// The keys of some runs with [`every_kind`], once the season knows some teams.
pub fn visits() -> Vec<String> {
    let (start, one_team) = ("s3\n3\n\x1b\n\nn\x1bn\n", "s3\n1\n\x1be");
    vec![
        // On paper, with steps back, and every key of the scores.
        format!("{start}1\npb\n\n\n\n\nb\n{}12\x08.0\x08+-\n7,\n\n\nb\n\nrb\nr\n\x1bs", "\n".repeat(8)),
        // The menu: scores of each round, the table, and the teams.
        "r\x1bcel\t\n5\x1ba\ntnLate\n\n!\nd\nd\n\x1bc\x1b\n2u11u2\x1br3\x1b3ja\x1b\x1bs".into(),
        // Live, with corrections, to a tie.
        "r\x1b\n2111\nca1\x1bc\n\n12u\n\n\n\nb\n\nb\x1be\nb\n1\n2\n\n\nssb\x1bs".into(),
        // A tie of three, with the night's number and then another pack's.
        "s3\n3\n\n\n\x1be\n1.000\n5\n5\n\nbu5\n\n\n\n40\n\n\n\n\x1bc1\n1\n\x1b\n\nb\x1bs".into(),
        format!("{one_team}\n").repeat(9) + "\x1b\no\n",
        format!("{one_team}\n\n") + "r\nt" + "s3se\nd\x1bdd\x1b\x1b",
    ]
}
