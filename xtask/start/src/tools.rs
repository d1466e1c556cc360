//! Installs the tools that only the tests and the benchmark need.

use amiga_toolchain::setup::install;
use anyhow::Result;

/// Clang and GCC, whose code for the 68000 the benchmark compares.
pub fn c_compilers() -> Result<()> {
    install(&[("clang-22", "clang-22"), ("m68k-linux-gnu-gcc", "gcc-m68k-linux-gnu")])
}

/// A reader of LHA archives that is not ours.
pub fn unpacker() -> Result<()> {
    install(&[("lhasa", "lhasa")])
}

/// An X server without a monitor, and what it takes to type, click and look there.
pub fn virtual_display() -> Result<()> {
    install(&[
        ("Xvfb", "xvfb"),
        ("xdotool", "xdotool"),
        ("/usr/share/doc/libgl1-mesa-dri", "libgl1-mesa-dri"),
        ("/usr/share/doc/libgl1", "libgl1"),
        ("/usr/share/doc/libxkbcommon-x11-0", "libxkbcommon-x11-0"),
        ("/usr/share/doc/libxcursor1", "libxcursor1"),
        ("/usr/share/doc/libxi6", "libxi6"),
    ])
}
