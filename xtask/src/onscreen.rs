//! An Amiga in FS-UAE on a desktop of its own, played with real key presses and clicks.

use crate::desktop::{Desktop, Shot};
use crate::process::Running;
use anyhow::{Result, bail};
use std::process::{Command, Stdio};
use std::time::Duration;

/// A running Amiga. Its pixels are one by two of the desktop's.
pub struct Amiga {
    _emulator: Running,
    /// What it shows on.
    pub desktop: Desktop,
}

impl Amiga {
    /// Switches it on. `command` is one of [`crate::emulator::command`].
    pub fn start(command: &mut Command) -> Result<Self> {
        let desktop = Desktop::new(752, 572)?;
        command
            .args(["--window_width=752", "--window_height=572", "--zoom=full", "--keep_aspect=0"])
            .arg("--texture_filter=nearest")
            .env("ALSOFT_DRIVERS", "null")
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Self { _emulator: desktop.launch(command)?, desktop })
    }

    /// Runs it as fast as this computer can, up to the title screen.
    pub fn boot(command: &mut Command) -> Result<Self> {
        let amiga = Self::start(command.args(["--warp_mode=1", "--floppy_drive_speed=0"]))?;
        amiga.see("Statistics")?;
        amiga.take_input()?;
        Ok(amiga)
    }

    /// The first click only gives FS-UAE the mouse.
    pub fn take_input(&self) -> Result<()> {
        self.desktop.act("mousemove 5 5 sleep 0.3 click 1 sleep 0.5")
    }

    /// Waits for a text, and returns where it is.
    pub fn see(&self, text: &str) -> Result<(usize, usize)> {
        Ok(self.desktop.wait_for(&[text])?.1)
    }

    /// Waits until a text has gone.
    pub fn see_no(&self, text: &str) -> Result<()> {
        while self.desktop.find(text)?.is_some() {
            std::thread::sleep(Duration::from_millis(200));
        }
        Ok(())
    }

    /// Presses keys, by their X names with spaces between.
    pub fn press(&self, keys: &str) -> Result<()> {
        keys.split(' ')
            .try_for_each(|key| self.desktop.act(&format!("keydown {key} sleep 0.15 keyup {key} sleep 0.15")))
    }

    /// Clicks on a text. The Amiga only hears how far the mouse moves, so this steers by the
    /// pointer, which is a darker red than any of our colours.
    pub fn click(&self, text: &str) -> Result<()> {
        let (x, y) = self.see(text)?;
        for _ in 0..200 {
            let Shot { width, pixels } = self.desktop.shot()?;
            let tip = pixels.iter().position(|&rgb| rgb >> 16 > 0x90 && rgb & 0xFFFF == 0).unwrap_or(0);
            let [right, down] = [(x + 6, tip % width), (y + 6, tip / width)]
                .map(|(to, from)| ((to as i32 - from as i32) / 4).clamp(-50, 50));
            self.desktop.act(&format!("mousemove_relative -- {right} {down} sleep 0.3"))?;
            if (right, down) == (0, 0) {
                self.desktop.act("mousedown 1 sleep 0.2 mouseup 1 sleep 0.2")?;
                // To the right edge, where the pointer hides no text.
                return (0..7).try_for_each(|_| self.desktop.act("mousemove_relative 50 0 sleep 0.1"));
            }
        }
        bail!("the pointer doesn't get to {text}")
    }
}
