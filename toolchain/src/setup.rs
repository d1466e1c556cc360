//! Installs the tools that a command needs, and refuses versions that have not been tried.

use crate::process::{capture, cargo, lock, show, stdout};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

const RUST_VERSION: &str = "1.95.0";
const LLVM_VERSION: &str = "22.1.";

/// Tests run in threads, and only one of them may install at a time.
static INSTALLING: Mutex<()> = Mutex::new(());

/// A program on the search path, or a file by its absolute path, and Debian's package for it.
pub type Need = (&'static str, &'static str);

/// LLVM and the GNU tools for the 68000.
pub fn backend() -> Result<()> {
    install(&[
        ("llc-22", "llvm-22"),
        ("lli-22", "llvm-22-runtime"),
        ("m68k-linux-gnu-as", "binutils-m68k-linux-gnu"),
    ])?;
    let version = stdout(Command::new("llc-22").arg("--version"))?;
    ensure!(
        version.contains(&format!("version {LLVM_VERSION}")),
        "the backend's repairs have been tried with LLVM {LLVM_VERSION}x only, but llc-22 says:\n{}",
        version.lines().next().unwrap_or_default()
    );
    Ok(())
}

/// FS-UAE.
pub fn emulator() -> Result<()> {
    install(&[("fs-uae", "fs-uae")])
}

/// A part of Rust that Cargo runs as `command`, such as `clippy`.
pub fn rust_component(command: &str, component: &str) -> Result<()> {
    if capture(cargo(Path::new(".")).args([command, "--version"])).is_err() {
        eprintln!("Installing {component}");
        show(Command::new("rustup").args(["component", "add", component]))?;
    }
    Ok(())
}

fn is_tried_rust() -> Result<bool> {
    Ok(stdout(Command::new("rustc").arg("--version"))?.starts_with(&format!("rustc {RUST_VERSION} ")))
}

/// Under another Rust, the command that has rustup start us again with the tried one.
///
/// A toolchain file would make everyone who builds for the PC fetch that version too.
pub fn restart() -> Result<Option<Command>> {
    let has_restarted = std::env::var("RUSTUP_TOOLCHAIN").is_ok_and(|name| name.starts_with(RUST_VERSION));
    if is_tried_rust()? || has_restarted || !present("rustup") {
        return Ok(None);
    }
    eprintln!("Going on with Rust {RUST_VERSION}, which rustup installs if need be");
    let mut command = Command::new("rustup");
    command.args(["run", "--install", RUST_VERSION]).arg(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1));
    command.env_remove("CARGO");
    Ok(Some(command))
}

/// The source of the standard library, which is compiled for the 68000 and for other systems.
pub fn rust_source() -> Result<PathBuf> {
    ensure!(
        is_tried_rust()?,
        "the 68000 build has been tried with Rust {RUST_VERSION} only.\n\
         Run `rustup toolchain install {RUST_VERSION}`, then `cargo +{RUST_VERSION} ...`."
    );
    const LIBRARY: &str = "lib/rustlib/src/rust/library";
    let sysroot = PathBuf::from(stdout(Command::new("rustc").args(["--print", "sysroot"]))?.trim());
    let cache = cache_folder()?;
    let _one_at_a_time = lock(&cache)?;
    let own = cache.join(format!("rust-src-{RUST_VERSION}"));
    let find = || {
        [&sysroot, &own]
            .map(|prefix| prefix.join(LIBRARY))
            .into_iter()
            .find(|it| it.join("core/Cargo.toml").exists())
    };
    if find().is_none() {
        eprintln!("Installing rust-src {RUST_VERSION}");
        if let Err(refusal) = capture(Command::new("rustup").args(["component", "add", "rust-src"])) {
            ensure!(present("micromamba"), "can't install rust-src: {refusal:#}");
            eprintln!("rustup can't fetch it; taking conda-forge's");
            capture(
                Command::new("micromamba")
                    .args(["create", "--yes", "--no-deps", "--channel", "conda-forge", "--prefix"])
                    .arg(&own)
                    .arg(format!("rust-src={RUST_VERSION}")),
            )?;
        }
    }
    find().context("rust-src is missing: run `rustup component add rust-src`")
}

/// For downloads, which all of the user's packages share.
fn cache_folder() -> Result<PathBuf> {
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    Ok(cargo_home.context("there is no home folder; set CARGO_HOME")?.join("amiga"))
}

fn present(name: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(Path::new(name)).exists())
}

/// Installs the packages whose files are missing. Without `apt-get`, the error names them.
pub fn install(needs: &[Need]) -> Result<()> {
    let _one_at_a_time = INSTALLING.lock();
    let missing: Vec<&str> =
        needs.iter().filter(|(file, _)| !present(file)).map(|&(_, package)| package).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list = missing.join(" ");
    if !present("apt-get") {
        bail!("please install what Debian calls: {list}");
    }
    eprintln!("Installing {list}");
    let is_root = stdout(Command::new("id").arg("-u"))?.trim() == "0";
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes"]);
        command
    };
    show(apt().arg("update"))
        .and_then(|()| show(apt().args(["install", "--no-install-recommends"]).args(&missing)))
        .with_context(|| format!("please run: sudo apt-get install {list}"))
}
