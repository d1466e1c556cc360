//! Sounds through audio.device.

use crate::{GAME, floppy};
use amiga_rig::machine::Setup;
use questling_core::platform::Event;
use xtask::rig::game_setup;
use xtask::rig::twins::Twins;

/// The periods of the notes that some keys play.
fn periods(twins: &mut Twins, keys: &str) -> Vec<u16> {
    let before = twins.amiga.notes()[0].len();
    twins.type_keys(keys).unwrap();
    let [left, right] = twins.amiga.notes();
    assert!(left == right, "both sides play the same");
    left[before..].iter().map(|(period, _)| *period).collect()
}

#[test]
fn a_right_answer_rises_a_wrong_one_falls_and_the_channel_is_given_back() {
    let (mut twins, mut verdicts) = (Twins::boot(floppy(), game_setup()).unwrap(), Vec::new());
    assert!(periods(&mut twins, "s1110Ada\n").is_empty() && !twins.amiga.has_channel());
    for _ in 0..10 {
        let (notes, is_right) = (periods(&mut twins, "1"), twins.host.text().contains("Right, Ada!"));
        assert_eq!(notes[1] < notes[0], is_right);
        assert!(twins.amiga.has_channel());
        twins.send(Event::Tick(10)).unwrap();
        assert!(!twins.amiga.has_channel());
        verdicts.push((is_right, periods(&mut twins, "\n").len()));
    }
    assert!(
        verdicts.contains(&(true, 0)) && verdicts.contains(&(false, 0)) && verdicts[9].1 == 7,
        "{verdicts:?}"
    );
    assert!(twins.amiga.notes()[0].iter().all(|(_, samples)| samples.iter().any(|&sample| sample != 0)));
}

#[test]
fn a_shared_question_is_silent_until_everyone_has_chosen() {
    let mut twins = Twins::boot(floppy(), game_setup()).unwrap();
    assert!(periods(&mut twins, "s12110A\nB\n1").is_empty() && !periods(&mut twins, "1").is_empty());
}

#[test]
fn it_is_silent_if_the_channels_are_taken_or_the_switch_was_left_off() {
    let mut taken = Twins::boot(floppy(), Setup { has_busy_channels: true, ..game_setup() }).unwrap();
    assert!(periods(&mut taken, GAME).is_empty());
    let mut first = Twins::boot(floppy(), game_setup()).unwrap();
    first.type_keys("oq").unwrap();
    let mut second = Twins::boot(first.amiga.disk().clone(), game_setup()).unwrap();
    assert!(second.host.text().contains("Sound: off") && periods(&mut second, GAME).is_empty());
}
