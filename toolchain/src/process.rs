//! Running other programs, with their complaints in the error.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::path::Path;
use std::process::{Command, ExitCode, Output};

/// Cargo, to be run in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder);
    // What `cargo run` tells us about our own package would make build scripts run again.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// Runs a program and collects what it prints.
pub fn capture(command: &mut Command) -> Result<Output> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("can't run {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<&str> = complaint.lines().collect();
    let tail = lines[lines.len().saturating_sub(60)..].join("\n");
    ensure!(output.status.success(), "{name} failed ({}):\n{tail}", output.status);
    Ok(output)
}

/// Runs a program and returns its standard output.
pub fn stdout(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(capture(command)?.stdout)?)
}

/// Runs a program on our own terminal.
pub fn show(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("can't run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}

/// Runs a program that prints its own complaints, and returns its exit code for us to end with.
pub fn exit_code_of(mut command: Command) -> Result<ExitCode> {
    let status = command.status().with_context(|| format!("can't run {command:?}"))?;
    Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
}

/// Creates a folder if need be, and keeps other threads and processes that lock it waiting until the
/// result is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    let file = std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
    let file = file.with_context(|| format!("can't write to {}", folder.display()))?;
    file.lock()?;
    Ok(file)
}

/// Does `job` for every item, on all cores. Returns the results in their order, or an error.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        let job = &job;
        let share_of =
            |core| move || items.iter().skip(core).step_by(cores).map(job).collect::<Result<Vec<R>>>();
        let workers: Vec<_> = (0..cores).map(|core| scope.spawn(share_of(core))).collect();
        let mut shares = Vec::new();
        for worker in workers {
            shares.push(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?.into_iter());
        }
        Ok((0..items.len()).filter_map(|place| shares[place % cores].next()).collect())
    })
}
