//! An Amiga in FS-UAE on a desktop of its own, played with real key presses and clicks.

use crate::desktop::{Desktop, Shot};
use crate::process::Running;
use anyhow::{Result, bail};
use questling_core::platform::{Button, Pad};
use std::process::{Command, Stdio};
use std::time::Duration;

const STILL: Duration = Duration::from_millis(300);
const MOST_LOOKS: usize = 400;

/// The keys that stand in for a joystick's buttons: FS-UAE's name of each, and its X key code. The game uses none.
type StandIns = [(&'static str, u8); 5];

/// For each of the Amiga's pads, FS-UAE's number and name for its port, and its keys.
const JOYSTICKS: [(u8, &str, StandIns); 4] = [
    (1, "joy_1", [("kp8", 80), ("kp4", 83), ("kp6", 85), ("kp2", 88), ("kp5", 84)]),
    (0, "joy_0", [("kp7", 79), ("kp9", 81), ("kp1", 87), ("kp3", 89), ("kp0", 90)]),
    (2, "par_joy_0", [("f1", 67), ("f2", 68), ("f3", 69), ("f4", 70), ("f5", 71)]),
    (3, "par_joy_1", [("f6", 72), ("f7", 73), ("f8", 74), ("f9", 75), ("f10", 76)]),
];
const ACTIONS: [&str; 5] = ["up", "left", "right", "down", "fire_button"];

/// Plugs joysticks into the ports of those pads, for [`Amiga::push`]. One in the mouse's port takes the mouse's place.
pub fn plug_in<'a>(command: &'a mut Command, pads: &[Pad]) -> &'a mut Command {
    for (port, name, keys) in pads.iter().map(|pad| JOYSTICKS[usize::from(pad.0)]) {
        command
            .arg(format!("--joystick_port_{port}=none"))
            .arg(format!("--joystick_port_{port}_mode=joystick"));
        for ((key, _), action) in keys.into_iter().zip(ACTIONS) {
            command.arg(format!("--keyboard_key_{key}=action_{name}_{action}"));
        }
    }
    command
}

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
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if command.get_envs().all(|(name, _)| name != "ALSOFT_DRIVERS") {
            command.env("ALSOFT_DRIVERS", "null");
        }
        Ok(Self { _emulator: desktop.launch(command)?, desktop })
    }

    /// Runs it as fast as this computer can, up to the title screen.
    pub fn boot(command: &mut Command) -> Result<Self> {
        let amiga = Self::start(command.args([
            "--warp_mode=1",
            "--floppy_drive_speed=0",
            "--keyboard_key_pause=action_warp",
        ]))?;
        amiga.see("Statistics")?;
        amiga.wait_until_ready()?;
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

    /// Waits until the pointer isn't busy and the screen stands still. The game drops what is typed before.
    pub fn wait_until_ready(&self) -> Result<()> {
        let mut before = self.desktop.shot()?;
        for _ in 0..MOST_LOOKS {
            std::thread::sleep(STILL);
            let now = self.desktop.shot()?;
            if now.pixels == before.pixels && !shows_hourglass(&now.pixels, now.width) {
                return Ok(());
            }
            before = now;
        }
        bail!("the game stays busy")
    }

    /// Presses keys, by their X names with spaces between.
    pub fn press(&self, keys: &str) -> Result<()> {
        keys.split(' ').try_for_each(|key| {
            self.wait_until_ready()?;
            self.desktop.act(&format!("keydown {key} sleep 0.15 keyup {key}"))
        })
    }

    /// Presses buttons of joysticks that are [plugged in](plug_in), all at once. It doesn't wait for the screen.
    pub fn push(&self, presses: &[(Pad, Button)]) -> Result<()> {
        let code =
            |&(pad, button): &(Pad, Button)| JOYSTICKS[usize::from(pad.0)].2[button as usize].1.to_string();
        let codes = presses.iter().map(code).collect::<Vec<String>>().join(" ");
        self.desktop.act(&format!("keydown {codes} sleep 0.15 keyup {codes} sleep 0.1"))
    }

    /// After [`Self::boot`], goes on at an Amiga's real speed, or back to the fastest.
    pub fn switch_speed(&self) -> Result<()> {
        self.desktop.act("keydown Pause sleep 0.15 keyup Pause")
    }

    /// Clicks on a text. The Amiga only hears how far the mouse moves, so this steers by the pointer.
    pub fn click(&self, text: &str) -> Result<()> {
        let (x, y) = self.see(text)?;
        self.wait_until_ready()?;
        for _ in 0..200 {
            let Shot { width, pixels } = self.desktop.shot()?;
            let tip = pixels.iter().position(is_pointer).unwrap_or(0);
            let [right, down] = [(x + 6, tip % width), (y + 6, tip / width)]
                .map(|(to, from)| ((to as i32 - from as i32) / 4).clamp(-50, 50));
            self.desktop.act(&format!("mousemove_relative -- {right} {down} sleep 0.3"))?;
            if (right, down) == (0, 0) {
                self.desktop.act("mousedown 1 sleep 0.2 mouseup 1 sleep 0.2")?;
                // To the top, where the pointer hides no text.
                return (0..8).try_for_each(|_| self.desktop.act("mousemove_relative -- -20 -50 sleep 0.1"));
            }
        }
        bail!("the pointer doesn't get to {text}")
    }
}

/// The pointer is a darker red than any of our colours.
fn is_pointer(&rgb: &u32) -> bool {
    rgb >> 16 > 0x90 && rgb & 0xFFFF == 0
}

/// The arrow ends in a point, and the hourglass is as wide at the bottom as at the top.
pub(crate) fn shows_hourglass(pixels: &[u32], width: usize) -> bool {
    let rows = pixels.chunks(width).map(|row| row.iter().filter(|rgb| is_pointer(rgb)).count());
    let widths: Vec<usize> = rows.filter(|&width| width > 0).collect();
    widths.first().zip(widths.last()).is_some_and(|(top, bottom)| 2 * bottom > *top)
}
