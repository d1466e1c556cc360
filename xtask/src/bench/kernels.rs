//! The same C kernels through our pipeline and through GCC.

use crate::codegen::{self, Options};
use crate::hunk::{self, Executable};
use crate::process::{capture, root, stdout};
use crate::setup;
use amiga_rig::CpuType;
use amiga_rig::bare::Bare;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

/// Neither compiler may call the C library, or use a register for the frame.
const FLAGS: [&str; 6] = ["-m68000", "-Os", "-ffreestanding", "-fomit-frame-pointer", "-fno-pic", "-S"];

/// GCC for Linux joins bytes to words at odd addresses, even with `-mstrict-align`. A 68000 traps there.
const EVEN_ADDRESSES: [&str; 2] = ["-fno-store-merging", "-fdisable-tree-bswap"];

/// A kernel's own code, and all cycles of its run. Ours come first, then GCC's.
pub struct Kernel {
    /// Its file's name.
    pub name: String,
    /// Without the runtime routines.
    pub bytes: [u32; 2],
    /// With them. Both use ours, since Debian's libgcc needs a 68020.
    pub cycles: [u64; 2],
}

/// Measures each kernel, and fails unless both compilers' code gives the same result.
pub fn measure() -> Result<Vec<Kernel>> {
    setup::backend()?;
    setup::c_compilers()?;
    let folder = root().join("xtask/kernels");
    let data = gcc(&folder.join("data.c"))?;
    let mut files: Vec<_> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == "c") && !file.ends_with("data.c"));
    files.sort();
    files.iter().map(|file| kernel(file, &data).with_context(|| file.display().to_string())).collect()
}

/// The geometric mean of our figure divided by GCC's.
pub fn ratio(kernels: &[Kernel], figures: impl Fn(&Kernel) -> [f64; 2]) -> f64 {
    let logarithms = kernels.iter().map(figures).map(|[ours, theirs]| (ours / theirs).ln());
    (logarithms.sum::<f64>() / kernels.len() as f64).exp()
}

/// The highest ratio of any kernel, in bytes or in cycles.
pub fn worst(kernels: &[Kernel]) -> f64 {
    let figures = kernels.iter().flat_map(|it| [it.bytes.map(f64::from), it.cycles.map(|n| n as f64)]);
    figures.map(|[ours, theirs]| ours / theirs).fold(0.0, f64::max)
}

fn gcc(file: &Path) -> Result<String> {
    let source = stdout(
        Command::new("m68k-linux-gnu-gcc").args(FLAGS).arg(file).args(EVEN_ADDRESSES).args(["-o", "-"]),
    )?;
    // With this, the assembler would take no comments in our runtime.
    let lines = source.lines().filter(|&line| line != "#NO_APP");
    // Constants count as code, as ours do.
    let lines = lines.map(|line| if line.contains(".section\t.rodata") { ".text" } else { line });
    Ok(lines.flat_map(|line| [line, "\n"]).collect())
}

fn kernel(file: &Path, data: &str) -> Result<Kernel> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let keep = crate::process::work_folder(&format!("kernels/{name}"))?;
    let mut clang = Command::new("clang-22");
    capture(
        clang
            .args(["--target=m68k-linux-gnu", "-emit-llvm"])
            .args(FLAGS)
            .arg(file)
            .arg("-o")
            .arg(keep.join("c.ll")),
    )?;
    let (module, by_gcc) = (std::fs::read_to_string(keep.join("c.ll"))?, gcc(file)?);
    std::fs::write(keep.join("gcc.s"), &by_gcc)?;

    // In both programs the kernel's code lies between this label and the runtime.
    let start = format!("{data}\n.text\n.even\nkernel:\n");
    let ours = codegen::compile(
        &module,
        &Options { prelude: start.clone(), keep: Some(keep), no_peepholes: false },
    )?;
    let theirs = codegen::compile("", &Options { prelude: start + &by_gcc, ..Options::default() })?;
    let [ours, theirs] = [run(&hunk::link(&ours, false)?)?, run(&hunk::link(&theirs, false)?)?];
    ensure!(ours.result == theirs.result, "our code gives {}, and GCC's {}", ours.result, theirs.result);
    Ok(Kernel { name, bytes: [ours.bytes, theirs.bytes], cycles: [ours.cycles, theirs.cycles] })
}

struct Run {
    result: u32,
    bytes: u32,
    cycles: u64,
}

fn run(program: &Executable) -> Result<Run> {
    let mut machine = Bare::new(&program.bytes, &program.symbols, CpuType::M68000)?;
    let [result, _] = machine.call("T", &[0, 5])?;
    let bytes = program.symbols["abort"] - program.symbols["kernel"];
    Ok(Run { result, bytes, cycles: machine.cpu.cycles })
}
