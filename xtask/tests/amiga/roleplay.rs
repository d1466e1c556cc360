//! Full-screen pictures as 68000 code. The rest of role-playing runs with the benchmark's books.

use amiga_rig::disk::Disk;
use amiga_rig::machine::{Halt, Machine, Setup};
use questling::AMIGA_PROGRAM;
use questling_core::platform::Event;
use xtask::rig::twins::{Twins, keys_of};
use xtask::rig::{GameDisk, Player, game_setup};
use xtask::samples;

fn market() -> Disk {
    Disk::hard("", &samples::roleplay::drawer(AMIGA_PROGRAM, None).unwrap())
}

#[test]
fn a_cover_has_a_screen_of_its_own_until_a_key_or_a_click_and_gives_its_memory_back() {
    for closing in [keys_of("x").next().unwrap(), Event::Click(300, 100)] {
        let mut twins = Twins::boot(market(), game_setup()).unwrap();
        twins.type_keys("d1").unwrap();
        assert!(twins.amiga.frame().picture.is_some());
        twins.send(closing).unwrap();
        assert!(twins.amiga.screen_behind().is_none(), "{closing:?}");
    }
    let mut twins = Twins::boot(market(), game_setup()).unwrap();
    twins.type_keys("d1").unwrap();
    twins.send(Event::Close).unwrap();
    assert_eq!(twins.amiga.halt, Halt::Exited(0));
}

#[test]
fn without_memory_for_the_picture_the_book_goes_on() {
    let mut twins = Twins::boot(market(), game_setup()).unwrap();
    let free_memory = twins.type_keys("d1").unwrap().memory - 20_000;
    let mut amiga = Machine::boot(market(), Setup { free_memory, ..game_setup() }).unwrap();
    keys_of("d1").for_each(|key| assert_eq!(amiga.send(key, false).unwrap(), Halt::Waiting));
    twins.type_keys("x").unwrap();
    assert!(amiga.frame() == twins.host.screen.pixels);
}
