//! `cargo amiga run`: starts a program from a hard disk, in the rig or in FS-UAE.

use crate::Program;
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Halt, Machine, Setup};
use amiga_toolchain::emulator;
use amiga_toolchain::process::show;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

/// The files of this folder of a package lie beside its program.
const DATA_FOLDER: &str = "disk";

/// Prints what the program prints, and passes its return code on.
pub fn in_rig(program: &Program, arguments: &[String]) -> Result<ExitCode> {
    let mut disk = Disk::default();
    for (path, bytes) in files(program)? {
        disk.add(&path, bytes);
    }
    let setup = Setup { arguments: Some(command_line(arguments)?), ..Setup::new(&program.name) };
    let mut machine = Machine::load(disk, setup)?;
    let halt = machine.run();
    let printed: String = machine.output().iter().copied().map(char::from).collect();
    let mut out = std::io::stdout();
    out.write_all(printed.as_bytes()).and_then(|()| out.flush())?;
    match halt.context("the rig stopped the program")? {
        Halt::Exited(0) => Ok(ExitCode::SUCCESS),
        Halt::Exited(code) => {
            eprintln!("{} returned {code}", program.name);
            Ok(ExitCode::from(u8::try_from(code).unwrap_or(u8::MAX)))
        }
        _ => bail!("the program waits for its user; run it with --emulator"),
    }
}

/// Boots FS-UAE from a folder, which keeps what the program writes there.
pub fn in_emulator(program: &Program, arguments: &[String], kickstart: Option<&Path>) -> Result<()> {
    let home = program.package.target.join("amiga/run").join(&program.name);
    let drive = home.join("DH0");
    let script = format!("{} {}\n", program.name, command_line(arguments)?);
    let script = ("S/startup-sequence".into(), script.chars().map(|character| character as u8).collect());
    for (path, bytes) in files(program)?.into_iter().chain([script]) {
        let file = drive.join(path);
        fs::create_dir_all(file.parent().unwrap_or(&drive))
            .and_then(|()| fs::write(&file, bytes))
            .with_context(|| format!("can't write {}", file.display()))?;
    }
    eprintln!("Booting from {}. The middle mouse button frees the pointer.", drive.display());
    let kickstart = kickstart.map(std::path::absolute).transpose()?;
    let mut command = emulator::command("A500", kickstart.as_deref(), &home.join("fs-uae"))?;
    show(command.arg(format!("--hard_drive_0={}", drive.display())))
}

/// The program and its data, by their paths on the disk.
fn files(program: &Program) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    let data = program.package.folder.join(DATA_FOLDER);
    if data.is_dir() {
        collect(&data, "", &mut files).with_context(|| format!("can't read {}", data.display()))?;
    }
    ensure!(
        !files.iter().any(|(path, _)| path.eq_ignore_ascii_case(&program.name)),
        "a file in {} has the program's name",
        data.display()
    );
    files.extend(
        program.executable.files(&program.name).into_iter().map(|(name, bytes)| (name.into(), bytes.into())),
    );
    Ok(files)
}

fn collect(folder: &Path, prefix: &str, files: &mut Vec<(String, Vec<u8>)>) -> Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{path}/"), files)?;
        } else {
            let bytes = fs::read(entry.path()).with_context(|| format!("at {path}"))?;
            files.push((path, bytes));
        }
    }
    Ok(())
}

/// The arguments as one would type them into the Amiga's shell, which has Latin-1 only.
fn command_line(arguments: &[String]) -> Result<String> {
    let mut words = Vec::new();
    for argument in arguments {
        ensure!(
            argument.chars().all(|character| character <= 'ÿ' && !character.is_control()),
            "the Amiga's shell can't take the argument {argument:?}: it has printable Latin-1 only"
        );
        // Later shells expand these even within quotes.
        ensure!(!argument.contains(['$', '`']), "the Amiga's shell would change the argument {argument:?}");
        if argument.is_empty() || argument.contains([' ', '"', ';', '<', '>', '|']) {
            words.push(format!("\"{}\"", argument.replace('*', "**").replace('"', "*\"")));
        } else {
            words.push(argument.clone());
        }
    }
    Ok(words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::command_line;

    #[test]
    fn arguments_are_quoted_for_the_shell_or_refused() {
        let arguments = ["-v", "two words", "", ">file", "say \"2*3\"", "süß"].map(String::from);
        assert_eq!(command_line(&arguments).unwrap(), r#"-v "two words" "" ">file" "say *"2**3*"" süß"#);
        for argument in ["two\nlines", "5 €", "`list`"] {
            assert!(command_line(&[argument.into()]).is_err(), "{argument}");
        }
    }
}
