//! An activity's code is loaded when it is entered. If that fails, the title stays and nothing is lost.

use crate::{GAME, floppy};
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Halt, Machine, Setup};
use questling::framebuffer::Framebuffer;
use questling::headless::Screen;
use questling_core::activities::{Activity, Kind, LoadError, Loader};
use questling_core::platform::{Event, Io, Key, Storage};
use questling_core::shell::App;
use xtask::rig::twins::{Twins, keys_of};
use xtask::rig::{GameDisk, Player, game_setup};

/// Fails as the Amiga's loader is expected to.
struct Failing(LoadError);

impl Loader for Failing {
    fn load(&mut self, _: Kind, _: &mut dyn Storage) -> Result<(), LoadError> {
        Err(self.0)
    }

    fn unload(&mut self) {}

    fn loaded(&mut self) -> Option<&mut dyn Activity> {
        None
    }
}

/// What the host shows when entering the quiz fails so.
fn notice(error: LoadError, text: &[u8]) -> Framebuffer {
    let (mut app, mut screen) = (Box::new(App::new(Failing(error))), Screen::default());
    let mut files = floppy().contents("");
    let io = &mut Io::silent(&mut screen, &mut files);
    app.start(b"", io).unwrap();
    app.handle(Event::Key(Key(b's')), io);
    assert!(screen.find(text).is_some());
    screen.pixels
}

fn press(amiga: &mut Machine, keys: &str) {
    keys_of(keys).for_each(|event| assert_eq!(amiga.send(event, false).unwrap(), Halt::Waiting));
}

#[test]
fn a_part_that_is_missing_cut_short_or_of_another_build_is_refused() {
    let expected = notice(LoadError::NoCode, b"another version");
    let changes: [fn(&mut Disk); 4] = [
        |disk| disk.delete("Code/Quiz.code"),
        |disk| disk.file("Code/Quiz.code").unwrap().bytes.truncate(10),
        |disk| disk.file("Code/Quiz.code").unwrap().bytes.truncate(5000),
        |disk| disk.file("Code/Quiz.code").unwrap().bytes[7] ^= 1,
    ];
    for change in changes {
        let mut disk = Disk::hard("", &floppy().contents(""));
        change(&mut disk);
        let mut amiga = Machine::boot(disk, game_setup()).unwrap();
        let title = amiga.frame();
        press(&mut amiga, "s");
        assert!(amiga.frame() == expected);
        press(&mut amiga, "\n");
        assert!(amiga.frame() == title);
    }
}

#[test]
fn a_part_that_finds_no_memory_is_refused_and_can_be_tried_again() {
    // Otherwise the music would give up its memory, and the second try succeed at once.
    let floppy = || {
        let mut disk = floppy();
        disk.delete(questling_core::pack::recording::MUSIC_FILE);
        disk
    };
    let mut twins = Twins::boot(floppy(), game_setup()).unwrap();
    let at_title = twins.amiga.counts().allocations;
    twins.type_keys("s").unwrap();
    // The file is opened first.
    let setup = Setup { failing_allocation: Some(at_title + 1), ..game_setup() };
    let mut amiga = Machine::boot(floppy(), setup).unwrap();
    press(&mut amiga, "s");
    assert!(amiga.frame() == notice(LoadError::NoMemory, b"memory"));
    press(&mut amiga, "\ns");
    assert!(amiga.frame() == twins.amiga.frame());
}

#[test]
fn the_quiz_and_a_book_are_never_in_memory_together() {
    let peak = |keys: &str| Twins::boot(floppy(), game_setup()).unwrap().type_keys(keys).unwrap().memory;
    let (quiz, book, both) = (peak(GAME), peak("d111"), peak(&format!("{GAME}\n\n\nd111\x1bqs")));
    // A few more files are open.
    assert!(quiz < book && both < book + 1000, "{quiz}, {book}, {both}");
}
