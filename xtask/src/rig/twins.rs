//! The rig and the host, playing the same game and held to the same pixels and sound.

use super::player::{fiftieths, key_of, press_of, raw_key};
use super::sound::Log;
use super::{GameDisk, Player};
use amiga_rig::disk::{Disk, error};
use amiga_rig::machine::{Counts, Halt, Machine, Setup};
use amiga_rig::paula::Write;
use anyhow::{Context, Result, ensure};
use questling::headless::Headless;
use questling::speaker::Speaker;
use questling_author::files::Files;
use questling_author::text::fold;
use questling_core::platform::{Area, Event, Io, Key, Pad, Storage, StorageError};
use questling_core::shell::{App, Flow};
use questling_core::store::slots;

/// The host's files, which refuse a write when the Amiga's disk does.
struct Mirror<'a> {
    failure: Option<StorageError>,
    files: &'a mut Files,
    is_used: bool,
}

impl Storage for Mirror<'_> {
    fn read(&mut self, name: &[u8], offset: u32, buffer: &mut [u8]) -> Result<usize, StorageError> {
        self.is_used = true;
        self.files.read(name, offset, buffer)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), StorageError> {
        self.is_used = true;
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
    /// Whether both must write the same to the sound registers. It is on unless the setup disturbs the sound.
    pub compares_sound: bool,
    /// What the Amiga has written to them during the last event.
    pub sound: Vec<Write>,
    speaker: Speaker<Log>,
    folder: String,
    /// The frames that the game counts, and hasn't been told of.
    unreported: u16,
    wants_parallel_port: bool,
}

impl Twins {
    /// Starts both on the same files.
    pub fn boot(disk: Disk, setup: Setup) -> Result<Self> {
        let folder = setup.folder().to_owned();
        let mut host = Headless::start(disk.contents(&folder), "")?;
        host.app.seed(setup.micros);
        host.app.animate();
        let mut speaker = Speaker::<Log>::default();
        speaker.sequencer.is_ntsc = !setup.is_pal;
        let is_disturbed =
            setup.has_busy_channels || setup.failing_allocation.is_some() || setup.swap.is_some();
        let mut this = Self {
            compares_sound: !is_disturbed && setup.frames_per_track == 0,
            amiga: Machine::boot(disk, setup)?,
            host,
            sound: Vec::new(),
            speaker,
            folder,
            unreported: 0,
            wants_parallel_port: false,
        };
        this.work_ahead();
        this.compare()?;
        Ok(this)
    }

    /// The bytes that music and a clip take.
    pub fn lent_memory(&self) -> u32 {
        [Area::Music, Area::Clip].map(|area| self.speaker.memory[area as usize].len() as u32).iter().sum()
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
    ///
    /// The host gets what an Amiga makes of the event: frames come in twos or before another event, a joystick's
    /// press takes two, and keys and ports are pads only while the game says so.
    pub fn send(&mut self, event: Event) -> Result<Counts> {
        let (before, time) = (self.amiga.counts(), fiftieths(&self.amiga));
        let sources = self.host.app.pad_sources();
        // That would move or click the pointer, wherever it is.
        if matches!(event, Event::Pad(Pad::MOUSE_PORT, _)) && !sources.mouse_port {
            return self.send(Event::Frames(2));
        }
        self.amiga.post(event, self.host.app.wants_german_keys())?;
        let (frames, passed) = (self.amiga.counts().frames - before.frames, fiftieths(&self.amiga) - time);
        let seen = self.as_seen(event);
        let mut halt = self.amiga.run()?;
        if halt == Halt::Asking {
            self.amiga.drive().put_back();
            halt = self.amiga.answer(true)?;
        }
        (0..frames).for_each(|_| self.speaker.step());
        let flow = self.pass_to_host(passed as u16, seen);
        let expected = if flow == Flow::Quit { Halt::Exited(0) } else { Halt::Waiting };
        ensure!(halt == expected, "after {event:?} the Amiga is {halt:?}, and the host {expected:?}");
        self.compare().with_context(|| format!("after {event:?}"))?;
        let after = self.amiga.counts();
        Ok(Counts {
            cycles: after.cycles - before.cycles,
            cycles_to_picture: after.cycles_to_picture.saturating_sub(before.cycles),
            interrupt_cycles: after.interrupt_cycles - before.interrupt_cycles,
            frames,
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

    /// Clicks on a text.
    pub fn click_on(&mut self, text: &str) -> Result<()> {
        let place = self.host.screen.find(&fold(text).bytes);
        let (x, y) =
            place.with_context(|| format!("{text:?} is not on the screen:\n{}", self.host.text()))?;
        self.send(Event::Click(x, y)).map(drop)
    }

    /// Fails unless the screen has that text.
    pub fn see(&mut self, text: &str) -> Result<()> {
        let screen = self.host.text();
        ensure!(screen.contains(text), "{text:?} is not on the screen:\n{screen}");
        Ok(())
    }

    /// Ends the program, if it still runs, whatever it says about saving.
    pub fn quit(&mut self) -> Result<()> {
        self.send_while_running([Event::Close; 3])
    }

    /// Sends events for as long as the program runs.
    pub fn send_while_running(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        for event in events {
            if self.amiga.halt == Halt::Waiting {
                self.send(event)?;
            }
        }
        Ok(())
    }

    /// What the Amiga's program is about to pass to the core for an event, beside frames.
    fn as_seen(&mut self, event: Event) -> Option<Event> {
        let sources = self.host.app.pad_sources();
        match event {
            Event::Key(key) if sources.keys => press_of(key).or(Some(event)),
            Event::Pad(pad, button) if !sources.keys && Pad::KEYS.contains(&pad) => {
                key_of(pad, button).map(Event::Key)
            }
            Event::Pad(pad, _) if Pad::PARALLEL_PORT.contains(&pad) && !self.amiga.has_parallel_port() => {
                None
            }
            Event::Click(..) | Event::Pointer(..) if sources.mouse_port => None,
            Event::Tick(_) if !self.host.app.wants_ticks() => None,
            Event::Frames(_) | Event::PadLost(_) => None,
            _ => Some(event),
        }
    }

    fn pass_to_host(&mut self, frames: u16, mut event: Option<Event>) -> Flow {
        self.unreported = if self.host.app.wants_frames() { self.unreported + frames } else { 0 };
        if self.unreported >= if event.is_some() { 1 } else { 2 } {
            let frames = Event::Frames(std::mem::take(&mut self.unreported));
            let (_, has_used_disk) = self.handle(frames);
            event.take_if(|event| has_used_disk && !matches!(event, Event::Menu(_) | Event::Close));
        }
        let flow = event.map_or(Flow::Continue, |event| self.handle(event).0);
        if flow == Flow::Continue {
            self.work_ahead();
        }
        flow
    }

    /// Also returns whether the disk was used. If the game then wants a port that is taken, it loses its pads.
    fn handle(&mut self, event: Event) -> (Flow, bool) {
        let (flow, mut has_used_disk) = self.lend(|app, io| app.handle(event, io));
        let wants_port = self.host.app.pad_sources().parallel_port;
        let wanted_port = std::mem::replace(&mut self.wants_parallel_port, wants_port);
        if wants_port && !wanted_port && self.amiga.setup().has_busy_parallel_port {
            for pad in Pad::PARALLEL_PORT {
                has_used_disk |= self.handle(Event::PadLost(pad)).1;
            }
        }
        (flow, has_used_disk)
    }

    fn work_ahead(&mut self) {
        self.lend(|app, io| while app.work_ahead(io) {});
    }

    /// Lets the host's game do something, and also returns whether that has used the disk.
    fn lend<T>(&mut self, step: impl FnOnce(&mut App, &mut Io) -> T) -> (T, bool) {
        let mut storage =
            Mirror { failure: self.failure_to_write(), files: &mut self.host.storage, is_used: false };
        let io =
            &mut Io { canvas: &mut self.host.screen, storage: &mut storage, audio: Some(&mut self.speaker) };
        (step(&mut self.host.app, io), storage.is_used)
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
        self.sound = self.amiga.take_sound();
        let expected = std::mem::take(&mut self.speaker.chip.writes);
        // On quitting, only the Amiga has a chip to stop.
        if self.compares_sound && self.amiga.halt == Halt::Waiting {
            let same = self.sound.iter().zip(&expected).take_while(|(ours, theirs)| ours == theirs).count();
            let [ours, theirs] = [&self.sound, &expected].map(|writes| writes.get(same));
            ensure!(
                ours == theirs,
                "sound write {same} is {ours:?} on the Amiga, and {theirs:?} on the host"
            );
        }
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
