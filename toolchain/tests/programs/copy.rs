//! Prints its command line and the file `data/in`, and writes both to the file `out`. It returns 5.

#![no_std]
#![no_main]

use core::ffi::{CStr, c_char};

const EXISTING: u32 = 1005;
const NEW: u32 = 1006;

unsafe extern "C" {
    fn OpenLibrary(exec: u32, name: *const c_char, version: u32) -> u32;
    fn CloseLibrary(exec: u32, library: u32);
    fn Output(dos: u32) -> u32;
    fn Open(dos: u32, name: *const c_char, mode: u32) -> u32;
    fn Close(dos: u32, file: u32);
    fn Read(dos: u32, file: u32, bytes: *mut u8, length: usize) -> usize;
    fn Write(dos: u32, file: u32, bytes: *const u8, length: usize) -> usize;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn amiga_main(line: *const u8, length: usize) -> u32 {
    unsafe {
        let exec = core::ptr::with_exposed_provenance::<u32>(4).read_volatile();
        let dos = OpenLibrary(exec, c"dos.library".as_ptr(), 0);
        let open = |name: &CStr, mode| Open(dos, name.as_ptr(), mode);
        let (input, output, mut buffer) = (open(c"data/in", EXISTING), open(c"out", NEW), [0; 64]);
        let count = Read(dos, input, buffer.as_mut_ptr(), buffer.len());
        for file in [Output(dos), output] {
            Write(dos, file, line, length);
            Write(dos, file, buffer.as_ptr(), count);
        }
        Close(dos, input);
        Close(dos, output);
        CloseLibrary(exec, dos);
    }
    5
}

#[used]
static ENTRY: unsafe extern "C" fn(*const u8, usize) -> u32 = amiga_main;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
