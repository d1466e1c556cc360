//! Takes the executable through as much of its code as can be held to what the host does.

use super::{books, music};
use crate::process::in_parallel;
use crate::rig::GameDisk;
use crate::rig::monkey::{self, Goal};
use crate::rig::nights::{self, Plan};
use crate::rig::shows;
use crate::rig::twins::{Twins, keys_of};
use crate::samples;
use crate::samples::stories::{List, Story};
use amiga_rig::disk::{Disk, error};
use amiga_rig::drive::Handler;
use amiga_rig::machine::{Bitmap, Halt, Machine, Setup};
use anyhow::{Context, Result, ensure};
use questling::headless::Headless;
use questling_author::disk::Program;
use questling_author::files::Files;
use questling_core::platform::{Event, Key};
use questling_core::shell::replay::script;
use questling_core::store::slots;

/// The keys through a game of Classic, and through the start of an adventure.
pub const GAME: &str = "s1110Ada\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n\n\nd111\r\r1\x1bs2\x1b\x1bq";

/// The lines of a replay that begin a show with a pad, let time pass in ticks, and leave.
const SHOW: &str = "key s\nkey 4\nkey 1\npad 1 up\npad 1 fire\ntick 90\npad 1 left\nframes 9\nmenu title\n";

pub fn run(program: Program, floppy: &Disk, setup: &Setup) -> Result<()> {
    let gallery = Disk::hard("", &samples::books::gallery(program)?);
    let market = Disk::hard("", &samples::roleplay::drawer(program, None)?);
    let moor = Disk::hard("", &samples::maps::drawer(program, samples::maps::Size::Ordinary)?);
    let plays = [
        (floppy, Goal::Quiz, 16),
        (floppy, Goal::Book, 4),
        (&gallery, Goal::Book, 16),
        (&market, Goal::Book, 4),
    ];
    let plays: Vec<_> = plays
        .into_iter()
        .flat_map(|(disk, goal, count)| (0..count).map(move |micros| (disk, goal, micros)))
        .collect();
    in_parallel(&plays, |&(disk, goal, micros)| {
        monkey::play(disk, &Setup { micros, ..setup.clone() }, goal, |_, _| {}).map(drop)
    })?;
    in_parallel(&[0, 1, 2, 3], |&micros| monkey::wander(&moor, &Setup { micros, ..setup.clone() }))?;
    books::Costs::of_maps(program, samples::maps::Size::Ordinary, setup)?;
    let media = Disk::hard("", &samples::media::drawer(program)?);
    in_parallel(&[(floppy, 4), (floppy, 5), (&media, 6)], |&(disk, micros)| {
        shows::play(disk, &Setup { micros, ..setup.clone() }, |_, _, _| {})?.type_keys("r\x1bc").map(drop)
    })?;
    in_parallel(&samples::tours::all(program)?, |(files, visits)| tour(files, visits, setup))?;
    in_parallel(&samples::written::all(program)?, |tour| {
        let mut twins = Twins::boot(Disk::hard("", &tour.drawer), setup.clone())?;
        crate::rig::script::play(&mut twins, tour.steps).with_context(|| format!("in {}.txt", tour.name))?;
        twins.quit()
    })?;
    quiz_nights(program, setup)?;
    books::Costs::of_story(program, &Story::with(List::Buttons), setup)?;
    other_machines(floppy, setup)?;
    in_parallel(&[440_000, 950_000], |&free_memory| {
        play(&mut Twins::boot(floppy.clone(), Setup { free_memory, ..setup.clone() })?, GAME)
    })?;
    monkey::wander(&moor, &Setup { version: 40, bitmap: Bitmap::Foreign, ..setup.clone() })?;
    music::each_effect(&floppy.contents(""), setup)?;
    failing_disks(floppy, setup)?;
    damaged_starts(floppy, setup)?;
    every_key(floppy, setup)?;
    replays(floppy.contents(""), setup)
}

/// Types for as long as the program runs, and then quits.
fn play(twins: &mut Twins, keys: &str) -> Result<()> {
    twins.send_while_running(keys_of(keys))?;
    twins.quit()
}

fn tour(files: &Files, visits: &[samples::tours::Visit], setup: &Setup) -> Result<()> {
    let mut files = files.clone();
    for (change, keys) in visits {
        change(&mut files);
        let mut twins = Twins::boot(Disk::hard("", &files), setup.clone())?;
        play(&mut twins, keys)?;
        files = twins.amiga.disk().contents("");
    }
    Ok(())
}

/// Nights in every way, with everything that a host can correct, until the season is full.
fn quiz_nights(program: Program, setup: &Setup) -> Result<()> {
    let drawer = samples::nights::every_kind(program)?;
    let mut twins = Twins::boot(Disk::hard("", &drawer), setup.clone())?;
    twins.type_keys("s3s\x1b\x1bi\x1b")?;
    for (teams, ways) in [(14, "1"), (3, "2"), (2, "3"), (8, "21")] {
        nights::play(&mut twins, &Plan { pack: "Sample", teams, ways }, |_, _, _| {})?;
        twins.type_keys("smme\n\x1b\x1b\n")?;
    }
    let mut files = twins.amiga.disk().contents("");
    for keys in samples::nights::visits() {
        let mut twins = Twins::boot(Disk::hard("", &files), setup.clone())?;
        play(&mut twins, &keys)?;
        files = twins.amiga.disk().contents("");
    }
    samples::nights::save_as_first_release(&mut files);
    let mut twins = Twins::boot(Disk::hard("", &files), setup.clone())?;
    twins.type_keys("r")?;
    ensure!(twins.host.text().contains("Owls"), "an old night doesn't resume:\n{}", twins.host.text());
    Ok(())
}

/// A drawer on a hard disk, in which nothing has been saved yet.
pub fn fresh_drawer(floppy: &Disk, setup: &Setup) -> (Disk, Setup) {
    let mut files = floppy.contents("");
    files.0.retain(|name, _| !name.starts_with(slots::FOLDER));
    (Disk::hard("Games/", &files), Setup { program: "Games/Questling".into(), ..setup.clone() })
}

fn other_machines(floppy: &Disk, setup: &Setup) -> Result<()> {
    let (disk, setup) = fresh_drawer(floppy, setup);
    let others = [
        Setup { arguments: None, is_pal: false, has_busy_channels: true, ..setup.clone() },
        Setup { version: 39, bitmap: Bitmap::Interleaved, handler: Handler::Aros, ..setup.clone() },
        Setup { version: 40, bitmap: Bitmap::Foreign, ..setup.clone() },
        setup,
    ];
    in_parallel(&others, |setup| play(&mut Twins::boot(disk.clone(), setup.clone())?, GAME)).map(drop)
}

fn failing_disks(floppy: &Disk, setup: &Setup) -> Result<()> {
    for code in [error::FULL, error::PROTECTED, error::NOT_VALIDATED, error::IN_USE] {
        let (mut disk, setup) = fresh_drawer(floppy, setup);
        disk.refusal = Some(code);
        play(&mut Twins::boot(disk, setup)?, "ktt\nd111\x1bq\nq\x1bq")?;
    }
    let mut other = floppy.clone();
    other.date = [1, 2, 3];
    for handler in [Handler::Kickstart, Handler::Aros] {
        let mut twins = Twins::boot(floppy.clone(), Setup { handler, ..setup.clone() })?;
        for (number, event) in keys_of("o\nll\ns1110Ada\n1\n1\n").enumerate() {
            if number % 2 == 0 {
                twins.amiga.drive().eject()
            } else {
                twins.amiga.drive().insert(other.clone())
            }
            twins.send(event)?;
        }
    }
    Ok(())
}

/// Either both start, or both give the same reason why not.
fn damaged_starts(floppy: &Disk, setup: &Setup) -> Result<()> {
    for (place, arguments) in
        [0, 5, 8, 500, 13_000, 25_000].into_iter().zip([Some(String::new()), None].iter().cycle())
    {
        let (mut disk, setup) = (floppy.clone(), Setup { arguments: arguments.clone(), ..setup.clone() });
        disk.file("Game.pack").context("there is no Game.pack")?.bytes[place] ^= 1;
        match Headless::start(disk.contents(""), "") {
            Ok(_) => play(&mut Twins::boot(disk, setup)?, "l")?,
            Err(reason) => {
                let said = String::from_utf8_lossy(Machine::boot(disk, setup)?.output()).into_owned();
                ensure!(said.contains(&reason.to_string()), "the Amiga says {said:?}, and the host {reason}");
            }
        }
    }
    Ok(())
}

/// Types every character of both keyboards into a name.
fn every_key(floppy: &Disk, setup: &Setup) -> Result<()> {
    for keys in ["s1110", "ks1110"] {
        let mut twins = Twins::boot(floppy.clone(), setup.clone())?;
        twins.type_keys(keys)?;
        for key in (b'!'..=u8::MAX).map(Key) {
            if twins.has_key(key) {
                twins.send(Event::Key(key))?;
                twins.send(Event::Key(Key::BACKSPACE))?;
            }
        }
    }
    Ok(())
}

/// Each script prints what the host prints, up to the line that the host refuses too.
fn replays(mut files: Files, setup: &Setup) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(3);
    let events = keys_of(GAME).chain((0..200).map(|_| monkey::event(&mut rng)));
    let steps: String = events.map(|event| questling::script::line(event) + "\r\n").collect();
    let good = format!("\u{FEFF}# A comment\nseed 4294967295\nlang de\nkey ä\nlang en\n{SHOW}{steps}");
    let long = "x".repeat(300);
    let bad = [
        "lang fr",
        "seed 99999999999",
        "click 640 1",
        "move 1",
        "key €",
        "menu x",
        "tick",
        "pad 11 up",
        "jump",
        &long,
    ];
    for text in bad.into_iter().chain([good.as_str()]) {
        let (mut host, mut expected, mut code) = (Headless::start(files.clone(), "")?, String::new(), 0);
        for (number, line) in (1..).zip(text.split('\n').map(str::as_bytes)) {
            if script::is_blank(line) {
                continue;
            }
            if !script::parse(line).is_some_and(|step| host.perform(step)) {
                expected += &format!("Line {number}: Questling: {}\n", script::USAGE);
                code = 10;
                break;
            }
            expected += &host.screen.transcript(number);
        }
        files.add("script", text);
        let setup = Setup { arguments: Some("replay  \"script\" ".into()), ..setup.clone() };
        let amiga = Machine::boot(Disk::hard("", &files), setup)?;
        ensure!(
            amiga.halt == Halt::Exited(code) && amiga.output() == expected.as_bytes(),
            "a replay differs"
        );
    }
    Ok(())
}
