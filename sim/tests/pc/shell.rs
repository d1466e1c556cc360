//! Runs the `questling` program in a folder of its own.

use questling_author::disk;
use questling_author::files::Files;
use std::fs;
use std::process::Command;

pub struct Shell(pub tempfile::TempDir);

impl Shell {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let this = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| this.write(name, text.as_bytes()));
        this
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        questling::writing::replace(&self.0.path().join(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Checks the exit status, and returns standard output and standard error.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_questling"));
        command
            .current_dir(&self.0)
            .args(line.split_whitespace())
            .env("XDG_DATA_HOME", self.0.path().join(".data"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{errors}");
        (out, errors)
    }

    pub fn floppy(&self, name: &str) -> Files {
        Files(
            disk::read::files(&self.read(name))
                .unwrap()
                .into_iter()
                .map(|file| (file.path, file.bytes))
                .collect(),
        )
    }
}
