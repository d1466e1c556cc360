//! Tells the files that a mod may not hold.

const PROGRAM_EXTENSIONS: &str = "app appimage apk bash bat bin cjs class cmd com command cpl cs csh desktop dll dylib \
    elf exe fish gd gdc gdextension gdshader hta jar js jse ksh library lnk lua mjs msi pck php pif pl ps1 psm1 py pyc \
    pyw rb reg res rexx run rx scn scpt scr sh so tcl tres tscn vbe vbs wasm wsf zsh";

/// Whether a relative path with `/` could mean something outside its folder, on any system.
pub fn leads_out(path: &str) -> bool {
    path.starts_with('/') || path.contains([':', '\0']) || path.split('/').any(|part| part == "..")
}

pub fn is_named_as_program(name: &str) -> bool {
    // Windows drops dots and spaces at a name's end.
    let Some((_, extension)) = name.trim_end_matches(['.', ' ']).rsplit_once('.') else { return false };
    PROGRAM_EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
}

pub fn starts_as_program(bytes: &[u8]) -> bool {
    match bytes {
        // DOS and Windows. A text may start with these letters too.
        [b'M', b'Z', rest @ ..] => rest.iter().take(64).any(|&byte| byte == 0),
        // Scripts, ELF, the Amiga's hunks and WebAssembly.
        [b'#', b'!', b'/' | b' ', ..] | [0x7F, b'E', b'L', b'F', ..] => true,
        [0, 0, 3, 0xF3, ..] | [0, b'a', b's', b'm', ..] => true,
        // Java, and Mach-O in either byte order.
        [0xCA, 0xFE, 0xBA, 0xBE, ..] => true,
        [0xCE | 0xCF, 0xFA, 0xED, 0xFE, ..] | [0xFE, 0xED, 0xFA, 0xCE | 0xCF, ..] => true,
        _ => false,
    }
}
