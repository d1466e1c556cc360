//! `questling dump`, and code that is bad under a sound checksum.

use crate::player::Player;
use crate::shell::Shell;
use crate::tales::{game_with, pack, source};
use questling_core::bytes::checksum;
use questling_core::pack::{CHUNK_HEADER, DIRECTORY_OFFSET};
use questling_core::rules::book::quick::Quick;
use questling_core::rules::book::state::slot;

const FORD: &[u8] = include_bytes!("../fixtures/v1/Ford.pack");
const SECTIONS: &str = "1\nA \"gate\".\nOn. [2]\n#\n2\nThe yard.\n#\n";

/// Standard output and standard error.
#[track_caller]
fn dump(pack: &[u8], status: i32) -> (String, String) {
    let shell = Shell::with(&[]);
    shell.write("It.pack", pack);
    shell.run("dump It.pack", status)
}

/// A pack whose second section begins with no instruction, and whose checksums are all right.
fn with_bad_code() -> Vec<u8> {
    let mut start = Vec::new();
    Quick::Set { slot: slot::SECTION, number: 2 }.encode(&mut start);
    let mut pack = pack(&source(SECTIONS, &[]));
    let mut rest = &mut pack[DIRECTORY_OFFSET as usize..];
    while let Some(header) = rest.split_off_mut(..CHUNK_HEADER as usize) {
        let body = rest.split_off_mut(..usize::from(u16::from_be_bytes([header[0], header[1]]))).unwrap();
        if body.starts_with(&start) {
            body[0] = 0x1F;
            header[2..].copy_from_slice(&checksum(body).to_be_bytes());
        }
    }
    pack
}

#[test]
fn the_listing_names_entries_and_sections_and_its_links_lead_to_them() {
    let (listing, _) = dump(&pack(&source(SECTIONS, &[])), 0);
    assert!(listing.starts_with("book \"Tale\", id "), "{listing}");
    let routine =
        |role: &str| listing.split("\n\n").find(|code| code.contains(&format!(": {role}\n"))).unwrap();
    assert!(routine("Cover").contains("text \"The cover.\""), "{listing}");
    let (second, _) = routine("section 2").split_once(':').unwrap();
    let first: Vec<&str> = routine("section 1").lines().skip(1).map(|line| &line[8..]).collect();
    let end =
        [r#"text "A \"gate\".\n""#, "end Prose", r#"text "On.""#, &format!("push {second}"), "item Link"];
    assert!(first.ends_with(&end), "{first:#?}");
}

#[test]
fn a_pack_of_the_first_release_is_listed_with_every_section_and_its_story() {
    let (listing, _) = dump(FORD, 0);
    let book = include_str!("../fixtures/v1/sources/ford/book.txt");
    let sections: Vec<&str> =
        book.split("\n#\n").filter_map(|block| block.split_once('\n')).map(|(first, _)| first).collect();
    let numbers: Vec<u32> = sections.iter().filter_map(|line| line.parse().ok()).collect();
    assert!(numbers.len() > 3);
    for number in numbers {
        assert!(listing.contains(&format!(": section {number}\n")), "{number}");
    }
    for text in [": Turn\n", "fighter FirstFoe", "as a scene", "push picture chunk@"] {
        assert!(listing.contains(text), "{text}");
    }
}

#[test]
fn what_is_no_sound_pack_of_a_book_is_refused_with_its_cause() {
    let flipped = |place: usize| {
        let mut pack = FORD.to_vec();
        pack[place] ^= 4;
        pack
    };
    for (bytes, cause) in [
        (Vec::new(), "no pack"),
        (b"1\nA book's text.\n".to_vec(), "no pack"),
        (flipped(5), "newer Questling"),
        (flipped(14), "damaged"),
        (flipped(FORD.len() / 2), "damaged"),
        (FORD[..FORD.len() / 2].to_vec(), "damaged"),
        // Just its last chunk, which is empty.
        (FORD[..FORD.len() - CHUNK_HEADER as usize].to_vec(), "damaged"),
        (include_bytes!("../fixtures/v1/Club.pack").to_vec(), "holds no book"),
    ] {
        let (listing, error) = dump(&bytes, 1);
        assert!(listing.is_empty() && error.contains("It.pack") && error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn bad_code_is_marked_in_the_listing() {
    let (listing, error) = dump(&with_bad_code(), 1);
    assert!(listing.contains("no instruction begins with [1f, 01, 00, 02] (BAD CODE)"), "{listing}");
    assert!(listing.contains(": section 1\n") && error.contains("a fault of Questling"), "{error}");
}

#[test]
fn bad_code_is_not_blamed_on_the_disk_and_the_game_is_kept() {
    let mut player = Player::start(game_with(with_bad_code()));
    player.keys("d111").sees("gate").keys("1").sees("Tale.pack").sees("bug in Questling");
    player.misses("damaged");
    player.keys("\nd1").click("Go on").sees("gate");
}
