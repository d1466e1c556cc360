//! Whose press a pad's is: the host's or a team's.
//!
//! Until the teams take pads, every joystick works the host's buttons. From then on only the one does with which
//! the host has pressed last, if any. It may answer for a team as well.

use super::Host;
use super::screens::{self, Screen, joining, question};
use crate::activities::{Context, Next};
use crate::platform::{Button, Key, Pad};
use crate::ui::NO_ACTION;

/// What the host's joystick stands for, in the order of its buttons.
const KEYS: [Key; 5] = [Key::UP, Key::LEFT, Key::RIGHT, Key::DOWN, Key::RETURN];

impl Host {
    /// Whether the teams have pads, or are taking them.
    pub(super) fn have_teams_pads(&self) -> bool {
        self.screen == Screen::Joining || self.screens.joining.has_any()
    }

    /// Notes that the host has pressed something: on a joystick, or else with the mouse or the keys.
    pub(super) fn note_device(&mut self, stick: Option<Pad>) {
        if !self.have_teams_pads() {
            self.screens.joining.hosts_stick = stick;
        }
    }

    pub(super) fn take_press(&mut self, pad: Pad, button: Button, context: &mut Context) -> Next {
        self.note_device(Some(pad));
        let is_hosts = self.screens.joining.hosts_stick == Some(pad);
        match self.screen {
            Screen::Joining if !is_hosts => joining::join(self, pad, context),
            Screen::Question if question::awaits(self, pad) => {
                question::press_pad(self, pad, button, context)
            }
            _ if is_hosts => match screens::press(self, KEYS[button as usize], context.widgets) {
                NO_ACTION => Next::Stay,
                action => screens::act(self, action, context),
            },
            _ => Next::Stay,
        }
    }
}
