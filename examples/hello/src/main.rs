//! A small Rust program for an Amiga's shell. It starts in `asm/start.s`, which calls `amiga_main`.

#![no_std]
#![no_main]

use core::fmt::{self, Write as _};

// The stubs in `asm/start.s`. The system returns pointers in d0 and C expects them in a0, so they travel as numbers.
unsafe extern "C" {
    fn OpenLibrary(exec: u32, name: *const u8, version: u32) -> u32;
    fn CloseLibrary(exec: u32, library: u32);
    fn Output(dos: u32) -> u32;
    fn Write(dos: u32, file: u32, bytes: *const u8, length: usize) -> isize;
    safe fn abort() -> !;
}

/// The shell's window, by way of the open dos.library.
struct Shell(u32);

impl fmt::Write for Shell {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // SAFETY: the library is open, and the bytes are as many as we say.
        let written = unsafe { Write(self.0, Output(self.0), text.as_ptr(), text.len()) };
        if written < 0 { Err(fmt::Error) } else { Ok(()) }
    }
}

fn greet(shell: &mut Shell) -> fmt::Result {
    write!(shell, "Hello from Rust! The primes below 30 are:")?;
    for prime in (2u16..30).filter(|&number| (2..number).all(|divisor| number % divisor != 0)) {
        write!(shell, " {prime}")?;
    }
    writeln!(shell)
}

/// Returns the shell's code: 0 for success, 20 for failure.
#[unsafe(no_mangle)]
extern "C" fn amiga_main(_command_line: *const u8, _length: usize) -> u32 {
    // SAFETY: address 4 always holds exec.library's base. The library is closed once, after its last use.
    unsafe {
        let exec = core::ptr::with_exposed_provenance::<u32>(4).read_volatile();
        let dos @ 1.. = OpenLibrary(exec, c"dos.library".as_ptr().cast(), 0) else { return 20 };
        let result = greet(&mut Shell(dos));
        CloseLibrary(exec, dos);
        if result.is_ok() { 0 } else { 20 }
    }
}

/// With no caller in Rust, `amiga_main` would be optimised away.
#[used]
static ENTRY: extern "C" fn(*const u8, usize) -> u32 = amiga_main;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}
