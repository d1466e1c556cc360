//! `cargo amiga` as a user runs it, in folders outside the repository.

use amiga_toolchain::setup;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// An emulator on a busy computer takes its time to boot.
const SECONDS_TO_BOOT: u32 = 240;
const STUBS: &str = "stub Open, -30, a6, d1, d2\nstub Close, -36, a6, d1\nstub Read, -42, a6, d1, d2, d3\n";

/// All packages share it, so that `core` is compiled once.
fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("commands")
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-amiga"));
    command.current_dir(folder).env("CARGO_TARGET_DIR", target()).arg("amiga").args(arguments);
    command
}

/// Returns the standard output, once the exit code is `code` and the messages hold `message`.
#[track_caller]
fn run(folder: &Path, arguments: &[&str], code: i32, message: &str) -> String {
    let output = command(folder, arguments).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(code) && messages.contains(message),
        "{}: {messages}",
        output.status
    );
    String::from_utf8(output.stdout).unwrap()
}

fn new_package(name: &str) -> (TempDir, PathBuf) {
    let parent = tempfile::Builder::new().prefix("my programs ").tempdir().unwrap();
    run(parent.path(), &["new", name], 0, "Made the package");
    let folder = parent.path().join(name);
    (parent, folder)
}

/// A package with `programs/copy.rs` and the file that it reads.
fn copying_package(name: &str) -> (TempDir, PathBuf) {
    let (parent, folder) = new_package(name);
    fs::write(folder.join("src/main.rs"), include_str!("programs/copy.rs")).unwrap();
    fs::write(folder.join("asm/stubs.s"), STUBS).unwrap();
    fs::create_dir_all(folder.join("disk/data")).unwrap();
    fs::write(folder.join("disk/data/in"), b"Gr\xFC\xDFe\n").unwrap();
    (parent, folder)
}

fn edit(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old));
    fs::write(file, text.replace(old, new)).unwrap();
}

#[test]
fn a_new_package_builds_and_runs_and_its_faults_are_named() {
    let (_parent, folder) = new_package("first-try");
    let printed = run(&folder.join("src"), &["run"], 0, "amiga/bin/first-try");
    assert_eq!(printed, "Hello from Rust! The primes below 30 are: 2 3 5 7 11 13 17 19 23 29\n");
    run(&folder, &["build", "-o", "Greeting"], 0, "Wrote Greeting");
    assert!(fs::read(folder.join("Greeting")).unwrap().starts_with(&[0, 0, 3, 0xF3]));
    run(&folder, &["build", "--bin", "other"], 1, "no binary `other`, only: first-try");

    let source = folder.join("src/main.rs");
    edit(&source, "CloseLibrary(exec, dos);", "");
    assert!(run(&folder, &["run"], 1, "not given back").starts_with("Hello"));
    edit(&source, "2u16..30", "2u16..thirty");
    run(&folder, &["build"], 1, "cannot find value `thirty`");
}

#[test]
fn nothing_is_made_under_a_bad_name_or_over_other_files() {
    let (parent, folder) = new_package("taken");
    fs::write(folder.join("src/main.rs"), "mine").unwrap();
    run(parent.path(), &["new", "taken"], 1, "not an empty folder");
    assert_eq!(fs::read_to_string(folder.join("src/main.rs")).unwrap(), "mine");
    for name in ["two words", "4wins", "say\"hi", &"x".repeat(31), "deps"] {
        run(parent.path(), &["new", name], 1, name);
        assert!(!parent.path().join(name).exists());
    }
    run(parent.path(), &["build"], 1, "there is no Cargo.toml");
}

#[test]
fn a_program_in_the_rig_gets_its_arguments_and_files_and_returns_its_code() {
    let (_parent, folder) = copying_package("in-rig");
    let printed = run(&folder, &["run", "--", "--süß", "a b"], 5, "in-rig returned 5");
    assert_eq!(printed, "--süß \"a b\"\nGrüße\n");
}

/// A program in the background, which is ended with its children when this is dropped.
struct Group(Child);

impl Group {
    fn start(command: &mut Command) -> Self {
        Self(command.process_group(0).spawn().unwrap())
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill -TERM -{}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}

#[test]
fn a_program_in_the_emulator_gets_its_arguments_and_files() {
    setup::install(&[("Xvfb", "xvfb"), ("/usr/share/doc/libgl1-mesa-dri", "libgl1-mesa-dri")]).unwrap();
    let (_parent, folder) = copying_package("in-emulator");
    run(&folder, &["run", "--emulator", "--kickstart", "none.rom"], 1, "there is no ROM file none.rom");
    run(&folder, &["build"], 0, "Wrote");
    let written = target().join("amiga/run/in-emulator/DH0/out");
    let _ = fs::remove_file(&written);

    let mut server = Group::start(
        Command::new("Xvfb").args(["-displayfd", "1", "-nolisten", "tcp"]).stdout(Stdio::piped()),
    );
    let display = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut emulator = command(&folder, &["run", "--emulator", "--", "süß", ">a b"]);
    emulator.env("DISPLAY", format!(":{display}")).env_remove("WAYLAND_DISPLAY").stdout(Stdio::null());
    let _emulator = Group::start(&mut emulator);
    let contents = (0..SECONDS_TO_BOOT).find_map(|_| {
        std::thread::sleep(Duration::from_secs(1));
        fs::read(&written).ok().filter(|bytes| bytes.ends_with(b"e\n"))
    });
    assert_eq!(contents.expect("the program writes no file"), b"s\xFC\xDF \">a b\"\nGr\xFC\xDFe\n");
}
