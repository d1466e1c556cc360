//! The rig and the host, playing the same game and held to the same pixels.

use super::player::raw_key;
use super::{GameDisk, Player};
use amiga_rig::disk::{Disk, error};
use amiga_rig::machine::{Counts, Halt, Machine, Setup};
use anyhow::{Context, Result, ensure};
use questling::headless::Headless;
use questling_author::files::Files;
use questling_core::platform::{Event, Io, Key, Storage, StorageError};
use questling_core::shell::Flow;
use questling_core::store::slots;

/// The host's files, which refuse a write when the Amiga's disk does.
struct Mirror<'a> {
    failure: Option<StorageError>,
    files: &'a mut Files,
}

impl Storage for Mirror<'_> {
    fn read(&mut self, name: &[u8], offset: u32, buffer: &mut [u8]) -> Result<usize, StorageError> {
        self.files.read(name, offset, buffer)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), StorageError> {
        self.failure.map_or_else(|| self.files.write(name, bytes), Err)
    }

    fn list(&mut self, each: &mut dyn FnMut(&[u8])) {
        self.files.list(each);
    }
}

/// Both machines.
pub struct Twins {
    /// The rig.
    pub amiga: Machine,
    /// The host, which can also tell what the screen says.
    pub host: Headless<Files>,
    folder: String,
}

impl Twins {
    /// Starts both on the same files.
    pub fn boot(disk: Disk, setup: Setup) -> Result<Self> {
        let folder = setup.folder().to_owned();
        let mut host = Headless::start(disk.contents(&folder), "")?;
        host.app.seed(setup.micros);
        host.app.animate();
        let mut this = Self { amiga: Machine::boot(disk, setup)?, host, folder };
        this.compare()?;
        Ok(this)
    }

    /// Whether the keyboard in use has that key.
    pub fn has_key(&self, key: Key) -> bool {
        raw_key(key, self.host.app.wants_german_keys()).is_some()
    }

    /// Whether the screen has a text, in English or in German.
    pub fn shows(&self, texts: [&[u8]; 2]) -> bool {
        texts.iter().any(|text| self.host.screen.find(text).is_some())
    }

    /// Sends an event to both, and returns what it cost the Amiga. Its disk is put back if it asks for that.
    pub fn send(&mut self, event: Event) -> Result<Counts> {
        let before = self.amiga.counts();
        let mut halt = self.amiga.send(event, self.host.app.wants_german_keys())?;
        if halt == Halt::Asking {
            self.amiga.drive().put_back();
            halt = self.amiga.answer(true)?;
        }
        let storage = &mut Mirror { failure: self.failure_to_write(), files: &mut self.host.storage };
        let flow = self.host.app.handle(event, &mut Io::silent(&mut self.host.screen, storage));
        let expected = if flow == Flow::Quit { Halt::Exited(0) } else { Halt::Waiting };
        ensure!(halt == expected, "after {event:?} the Amiga is {halt:?}, and the host {expected:?}");
        self.compare().with_context(|| format!("after {event:?}"))?;
        let after = self.amiga.counts();
        Ok(Counts {
            cycles: after.cycles - before.cycles,
            cycles_to_picture: after.cycles_to_picture.saturating_sub(before.cycles),
            drawing_calls: after.drawing_calls - before.drawing_calls,
            reads: after.reads - before.reads,
            tracks: after.tracks - before.tracks,
            steps: after.steps - before.steps,
            ..after
        })
    }

    /// Types each character; a line feed is Return. Returns the cost of the last.
    pub fn type_keys(&mut self, keys: &str) -> Result<Counts> {
        keys_of(keys).try_fold(Counts::default(), |_, event| self.send(event))
    }

    /// What a save would meet on the Amiga now.
    fn failure_to_write(&mut self) -> Option<StorageError> {
        if !self.amiga.drive().holds_own() {
            return Some(StorageError::Absent);
        }
        self.amiga.disk().refusal.map(|code| match code {
            error::PROTECTED => StorageError::Protected,
            error::NOT_MOUNTED => StorageError::Absent,
            error::FULL => StorageError::Full,
            error::NOT_VALIDATED => StorageError::NotValidated,
            _ => StorageError::Other,
        })
    }

    fn compare(&mut self) -> Result<()> {
        ensure!(
            self.amiga.frame() == self.host.screen.pixels,
            "the screens differ. The host's says:\n{}",
            self.host.text()
        );
        ensure!(
            self.amiga.halt != Halt::Waiting || self.amiga.is_ticking() == self.host.app.wants_ticks(),
            "the clocks differ"
        );
        for name in slots::FILES {
            let ours =
                self.amiga.disk().file(&format!("{}{name}", self.folder)).map_or(&[][..], |file| &file.bytes);
            ensure!(
                ours.starts_with(self.host.storage.0.get(name).map_or(&[], Vec::as_slice)),
                "{name} differs"
            );
        }
        Ok(())
    }
}

/// The key presses for some text; a line feed is Return.
pub fn keys_of(text: &str) -> impl Iterator<Item = Event> {
    text.chars()
        .map(|character| Event::Key(if character == '\n' { Key::RETURN } else { Key(character as u8) }))
}
