//! `Questling REPLAY SCRIPT`: plays a script without a window, and prints each screen.

use crate::drawer::Drawer;
use crate::file::{self, File};
use crate::launch::{self, Launch};
use crate::os::calls::SetSignal;
use crate::os::resource::{Library, Memory};
use crate::os::structs::BREAK;
use crate::part::Part;
use crate::volume::Volume;
use crate::{App, ERROR, NO_MEMORY, OK};
use questling_core::activities::LoadError;
use questling_core::platform::Io;
use questling_core::shell::replay::transcript::{Rows, Transcript};
use questling_core::shell::replay::{self, script};
use questling_core::text::{decimal, same};

const KEYWORD: &[u8] = b"REPLAY ";
const UNREADABLE: &str = "The script can't be read.";

/// Returns the program's code.
#[inline(never)]
pub fn run(app: &mut App, arguments: &[u8], launch: &Launch, dos: &Library) -> Result<u32, &'static str> {
    let (_, name) = arguments
        .split_at_checked(KEYWORD.len())
        .filter(|(keyword, _)| same(keyword, KEYWORD))
        .ok_or("Usage: Questling [REPLAY SCRIPT]")?;
    let ([b'"', name @ .., b'"'] | name) = name.trim_ascii_start();
    let mut script = File::open(name, file::EXISTING).ok_or(UNREADABLE)?;
    let home = launch.go_home(dos)?;
    let mut drawer = Volume::of(&home).and_then(|volume| Drawer::new(volume, None)).ok_or(NO_MEMORY)?;
    let part = Part::load(b"Code/Replay.code", &mut drawer).map_err(|error| match error {
        LoadError::NoMemory => NO_MEMORY,
        LoadError::NoCode => "Code/Replay.code is missing or for another version.",
    })?;
    // SAFETY: the part's entry is the function below.
    let entry: extern "C" fn(&mut App, &mut File, &mut Drawer) -> u32 =
        unsafe { core::mem::transmute(part.entry) };
    Ok(entry(app, &mut script, &mut drawer))
}

/// A message may lie in this part, so it is shown before the part goes.
#[unsafe(no_mangle)]
extern "C" fn part_Replay(app: &mut App, script: &mut File, drawer: &mut Drawer) -> u32 {
    play(app, script, drawer).map_or_else(|message| launch::complain(message, ERROR), |()| OK)
}

fn play(app: &mut App, script: &mut File, drawer: &mut Drawer) -> Result<(), &'static str> {
    let rows = Memory::new(size_of::<Rows>(), Memory::ANY).ok_or(NO_MEMORY)?;
    // SAFETY: the block is ours, cleared, of that size, and outlives the transcript.
    let mut transcript = Transcript(unsafe { &mut *(rows.address() as *mut Rows) });
    drawer.start(app, &mut transcript)?;
    app.seed(replay::SEED);

    let (mut offset, mut number, mut buffer) = (0, 0, [0; script::MAX_LINE + 1]);
    while let length @ 1.. = script.read_at(offset, &mut buffer).ok_or(UNREADABLE)? {
        let line = buffer[..length].split(|&code| code == b'\n').next().unwrap_or_default();
        (offset, number) = (offset + length.min(line.len() + 1) as u32, number + 1);
        if SetSignal(0, BREAK) & BREAK != 0 {
            return Err("Break.");
        }
        if script::is_blank(line) {
            continue;
        }
        let io = &mut Io::silent(&mut transcript, drawer);
        if !script::parse(line).is_some_and(|step| replay::perform(app, step, io)) {
            for part in [b"Line ", decimal(number, &mut [0; 10]), b": "] {
                file::print(part);
            }
            return Err(script::USAGE);
        }
        transcript.print(number, &mut file::print);
    }
    Ok(())
}
