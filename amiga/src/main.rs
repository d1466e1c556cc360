//! Questling on the Amiga. `asm/start.s` calls the two functions here.

#![no_std]
#![no_main]

mod activities;
mod cache;
mod display;
mod drawer;
mod file;
mod floppy;
mod input;
mod keyboard;
mod launch;
mod menu;
mod os;
mod pads;
mod parallel;
mod part;
mod planes;
mod play;
mod quick_loop;
mod ready_text;
mod replay;
mod slot_marks;
mod sound;
mod surface;
mod tiles;
mod volume;
mod waiting;

use activities::OnDemand;
use launch::Launch;
use os::calls::Base;
use os::resource::{Library, release_all_but};

/// What the shell's `Version` command looks for. `#[used]` needs bytes, not a reference, and what is
/// mutable stays out of the packed code.
#[used]
static mut VERSION: [u8; VERSION_TEXT.len()] = *VERSION_TEXT.as_bytes().first_chunk().unwrap();
const VERSION_TEXT: &str = concat!(
    "\0$VER: Questling ",
    env!("CARGO_PKG_VERSION_MAJOR"),
    ".",
    env!("CARGO_PKG_VERSION_MINOR"),
    // The day of the release, since the day of the build would make builds differ.
    " (29.12.2026)\0"
);

/// The shell's return codes.
const OK: u32 = 0;
const ERROR: u32 = 10;
const FAILURE: u32 = 20;

const NO_MEMORY: &str = "There is not enough free memory.";

type App = questling_core::shell::App<OnDemand>;

static mut APP: App = App::new(OnDemand::EMPTY);

/// Runs the program, and returns its code.
///
/// # Safety
/// To be called once. If a shell started us, `arguments` are its `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn amiga_main(arguments: *const u8, length: usize) -> u32 {
    let launch = Launch::receive();
    let Some(dos) = Library::open(c"dos.library", Base::Dos) else { return FAILURE };
    // SAFETY: the caller's promises; nothing else names `APP`.
    let (app, arguments) = unsafe {
        let arguments = if launch.is_from_shell() && length > 0 {
            core::slice::from_raw_parts(arguments, length)
        } else {
            &[]
        };
        // Given the address, the compiler would spell it out at every use, in 12 bytes instead of 2.
        (&mut *core::hint::black_box(&raw mut APP), arguments.trim_ascii())
    };
    let result = if arguments.is_empty() {
        play::run(app, &launch, &dos).map(|()| OK)
    } else {
        replay::run(app, arguments, &launch, &dos)
    };
    app.unload();
    result.unwrap_or_else(|message| launch::complain(message, ERROR))
}

/// Gives everything back after a panic, and returns the program's code.
///
/// # Safety
/// `amiga_main` must have opened dos.library, and must never go on.
#[unsafe(no_mangle)]
unsafe extern "C" fn amiga_panic() -> u32 {
    // SAFETY: the owners are in `amiga_main`'s frames. The launch and dos.library stay for the message.
    unsafe { release_all_but(2) };
    launch::complain("An internal error stopped the game. What was saved is safe.", FAILURE);
    // SAFETY: as above.
    unsafe { release_all_but(0) };
    FAILURE
}

/// Never runs: the build turns every panic into a call of `abort`.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
