//! Turns the game's events into the rig's input, and the rig's screen into the game's picture.

use amiga_rig::input::{Input, Port, Switches};
use amiga_rig::keys::{Layout, RawKey};
use amiga_rig::machine::{Halt, Machine};
use anyhow::{Context, Result, ensure};
use questling::framebuffer::{Framebuffer, FullPicture};
use questling_core::platform::{Button, Event, HEIGHT, Key, Pad, WIDTH};

/// Tenths of a second between two clicks that have nothing to do with each other, and in a double click.
const LONG_PAUSE: u32 = 10;
const SHORT_PAUSE: u32 = 2;

/// By their pads' numbers.
const PORTS: [Port; 4] = [Port::Joystick, Port::Mouse, Port::Third, Port::Fourth];
/// Each group's keys, in the order of the buttons. They lie alike on both keyboards.
const KEY_GROUPS: [[Key; 4]; 4] = [
    [Key(b'w'), Key(b'a'), Key(b'd'), Key(b's')],
    [Key(b't'), Key(b'f'), Key(b'h'), Key(b'g')],
    [Key(b'i'), Key(b'j'), Key(b'l'), Key(b'k')],
    [Key::UP, Key::LEFT, Key::RIGHT, Key::DOWN],
];

/// What a player does and sees at a machine that runs the game.
pub trait Player {
    /// Does what a player does, on an American or a German keyboard, and runs the game on.
    ///
    /// A joystick is in the middle for one video frame, and then pressed for one. A pad on the parallel port is
    /// lost by another program's taking that port, which the game finds when it next claims it.
    fn send(&mut self, event: Event, is_german: bool) -> Result<Halt>;

    /// Does the same, but the game doesn't get to see it before the next event is sent.
    fn post(&mut self, event: Event, is_german: bool) -> Result<()>;

    /// Sends events from an American keyboard, for as long as the program waits for any.
    fn send_while_running(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()>;

    /// Clicks a fifth of a second after the last click.
    fn click_again(&mut self, x: u16, y: u16) -> Result<Halt>;

    /// The picture. Panics unless it is in the middle of the display, with nothing drawn above it.
    fn frame(&self) -> Framebuffer;
}

impl Player for Machine {
    fn send(&mut self, event: Event, is_german: bool) -> Result<Halt> {
        self.post(event, is_german)?;
        self.run()
    }

    fn post(&mut self, event: Event, is_german: bool) -> Result<()> {
        let top = rows_above_picture(self);
        let input = match event {
            Event::Key(key) => {
                Input::Key(raw_key(key, is_german).with_context(|| format!("the keyboard has no {key:?}"))?)
            }
            Event::Click(x, y) => Input::Click { place: (x, y.wrapping_add(top)), pause: LONG_PAUSE },
            Event::Pointer(x, y) => Input::Pointer(x, y.wrapping_add(top)),
            Event::Menu(item) => Input::Menu(item as u16),
            Event::Tick(tenths) => Input::Time(tenths),
            Event::Close => Input::Break,
            Event::Frames(frames) => {
                let (now, rate) = (self.counts().frames, self.setup().frame_rate());
                Input::Frames(((fiftieths(self) + u32::from(frames)) * rate).div_ceil(50).saturating_sub(now))
            }
            Event::Pad(pad, button) if let Some(&port) = PORTS.get(usize::from(pad.0)) => {
                let [up, left, right, down, fire] = Button::ALL.map(|it| it == button);
                let pressed = Input::Joystick(port, Switches { up, down, left, right, fire });
                [Input::Frames(1), pressed, Input::Frames(1)]
                    .into_iter()
                    .try_for_each(|it| self.queue(it))?;
                Input::Joystick(port, Switches::default())
            }
            Event::Pad(pad, button) => {
                let key = key_of(pad, button).with_context(|| format!("an Amiga has no {event:?}"))?;
                return self.post(Event::Key(key), is_german);
            }
            Event::PadLost(pad) => {
                ensure!(Pad::PARALLEL_PORT.contains(&pad), "an Amiga can't lose {pad:?}");
                self.occupy_parallel_port();
                return Ok(());
            }
        };
        self.queue(input)
    }

    fn send_while_running(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        for event in events {
            if self.halt == Halt::Waiting {
                self.send(event, false)?;
            }
        }
        Ok(())
    }

    fn click_again(&mut self, x: u16, y: u16) -> Result<Halt> {
        self.input(Input::Click { place: (x, y + rows_above_picture(self)), pause: SHORT_PAUSE })
    }

    fn frame(&self) -> Framebuffer {
        let (mut screen, top) = (self.screen(), rows_above_picture(self));
        let mut frame = Framebuffer::default();
        if let Some(mut game) = self.screen_behind() {
            // The request for the disk brings the game's screen to the front.
            if screen.width == WIDTH {
                std::mem::swap(&mut screen, &mut game);
            }
            let (pens, palette) = (&screen.pens, screen.palette[..].try_into().expect("it has five planes"));
            frame.picture =
                Some(FullPicture { pens: pens.iter().flat_map(|&pen| [pen; 2]).collect(), palette });
            screen = game;
        }
        if screen.pens.is_empty() {
            return frame;
        }
        assert_eq!(
            (screen.width, screen.height, screen.depth),
            (WIDTH, top + HEIGHT, 3),
            "the screen's size"
        );
        let (above, picture) = screen.pens.split_at(usize::from(top) * usize::from(WIDTH));
        assert!(above == vec![0; above.len()], "the game draws above its picture");
        frame.pens.copy_from_slice(picture);
        frame.palette.copy_from_slice(&screen.palette);
        frame.menu.clone_from(&screen.menu);
        frame
    }
}

/// The fiftieths of a second that have passed.
pub(super) fn fiftieths(machine: &Machine) -> u32 {
    machine.counts().frames * 50 / machine.setup().frame_rate()
}

/// The key that is a button of one of the groups of keys.
pub(super) fn key_of(pad: Pad, button: Button) -> Option<Key> {
    KEY_GROUPS[Pad::KEYS.iter().position(|&it| it == pad)?].get(button as usize).copied()
}

/// What a key is while the groups of keys are pads.
pub(super) fn press_of(Key(code): Key) -> Option<Event> {
    let place = KEY_GROUPS.as_flattened().iter().position(|&it| it == Key(code.to_ascii_lowercase()))?;
    Some(Event::Pad(Pad::KEYS[place / 4], Button::ALL[place % 4]))
}

fn rows_above_picture(machine: &Machine) -> u16 {
    (machine.setup().display_rows() - HEIGHT) / 2
}

/// Where a key lies, if the keyboard has it.
pub(super) fn raw_key(key: Key, is_german: bool) -> Option<RawKey> {
    let layout = if is_german { Layout::German } else { Layout::American };
    match key {
        Key::SPACE => Some(RawKey::SPACE),
        Key::BACKSPACE => Some(RawKey::BACKSPACE),
        Key::TAB => Some(RawKey::TAB),
        Key::RETURN => Some(RawKey::RETURN),
        Key::ESCAPE => Some(RawKey::ESCAPE),
        Key::UP => Some(RawKey::UP),
        Key::DOWN => Some(RawKey::DOWN),
        Key::RIGHT => Some(RawKey::RIGHT),
        Key::LEFT => Some(RawKey::LEFT),
        Key(character) => layout.key(character.into()),
    }
}
