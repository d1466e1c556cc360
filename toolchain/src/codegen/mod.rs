//! LLVM IR to a 68000 object file, with the backend's faults repaired on the way.
//!
//! `docs/toolchain.md` lists the faults. Each stage stops at what it can't prove safe.

mod asm;
mod fallthrough;
mod ir;
mod mir;
mod text;

use crate::process::capture;
use crate::{assembly, parts};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const RUNTIME: [&str; 5] = [
    include_str!("../../runtime/routine.s"),
    include_str!("../../runtime/flags.s"),
    include_str!("../../runtime/arithmetic.s"),
    include_str!("../../runtime/memory.s"),
    include_str!("../../runtime/wide.s"),
];

/// The labels before and after the constants, which lie between the compiled code and the runtime routines.
pub const CONSTANTS: [&str; 2] = ["__constants", "__runtime"];

/// How to run the pipeline.
#[derive(Default)]
pub struct Options {
    /// Assembly source that goes in front of the compiled code.
    pub prelude: String,
    /// Leaves the peepholes out, to tell their faults from the backend's.
    pub no_peepholes: bool,
    /// A folder in which to leave the output of every stage.
    pub keep: Option<PathBuf>,
}

/// Compiles a module to a relocatable ELF object that includes the runtime routines.
pub fn compile(module: &str, options: &Options) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let folder = options.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let read = |name: &str| fs::read_to_string(folder.join(name));
    let write = |name: &str, text: &str| fs::write(folder.join(name), text);

    write("0-input.ll", module)?;
    capture(
        Command::new("opt-22")
            .current_dir(folder)
            .args(["-mtriple=m68k", "-passes=instnamer", "-strip-debug", "-S"])
            .args(["0-input.ll", "-o", "1-named.ll"]),
    )?;
    write("2-repaired.ll", &ir::repair(&read("1-named.ll")?, !options.no_peepholes).context("in the IR")?)?;

    // MIR from any later point doesn't parse back.
    capture(llc(folder).args(["-stop-before=finalize-isel", "2-repaired.ll", "-o", "3-selected.mir"]))?;
    let (repaired, interfaces) =
        mir::repair(&read("3-selected.mir")?, !options.no_peepholes).context("in the MIR")?;
    write("4-repaired.mir", &repaired)?;

    let output = capture(
        llc(folder)
            .args(["-start-before=finalize-isel", "-asm-verbose=false"])
            .args(mir::dumps::OPTIONS)
            .args(["4-repaired.mir", "-o", "5-raw.s"]),
    )?;
    let dumps = String::from_utf8_lossy(&output.stderr);
    write("5-dumps.txt", &dumps)?;
    let spills = mir::dumps::inspect(&dumps, &interfaces.functions).context("after register allocation")?;
    let code = asm::repair(&read("5-raw.s")?, spills, &interfaces, !options.no_peepholes)?;
    let headers = parts::headers(&code);
    let code = parts::split(&code, &[options.prelude.as_str(), &RUNTIME.concat()].concat());
    let code = fallthrough::drop_jumps(&code);

    // One file, so that the assembler can shorten calls and addresses.
    let source = [&headers, options.prelude.as_str(), &code, &RUNTIME.concat()].join("\n");
    assembly::assemble(&source, folder, ["6-final.s", "7-object.o"])
}

fn llc(folder: &Path) -> Command {
    let mut command = Command::new("llc-22");
    command.current_dir(folder).args([
        "-O2",
        "-mcpu=M68000",
        "-code-model=medium",
        "-relocation-model=static",
        // Inline assembly goes to our own parser as it is written.
        "-no-integrated-as",
        // The repairs' scratch register.
        "-mattr=+reserve-a5",
        // They become `bra.l`, a 68020 instruction.
        "-disable-tail-calls",
        // Without jump tables, the assembly shows the whole flow of control.
        "-min-jump-table-entries=4000000000",
        // These fill the registers with values that a 68000 works out as cheaply in place.
        "-disable-lsr",
        "-disable-machine-licm",
        "-disable-machine-cse",
        // A laundered slot is first used on entry, long before its life begins.
        "-stackcoloring-lifetime-start-on-first-use=false",
    ]);
    command
}
