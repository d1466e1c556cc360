//! Random play that still gets through a game.

use super::twins::Twins;
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Counts, Halt, Setup};
use anyhow::{Context, Result, bail};
use fastrand::Rng;
use questling_core::platform::{Button, Event, HEIGHT, Key, MenuItem, Pad, WIDTH};

const MOST_EVENTS: usize = 40_000;
/// Played on after the final result, to see the high scores and what follows.
const ENCORE: usize = 25;

/// What a play has to get to the end of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A game of any mode.
    Quiz,
    /// An adventure.
    Book,
}

impl Goal {
    /// Whether the final result or the closing text shows.
    pub fn is_reached(self, twins: &Twins) -> bool {
        twins.shows(match self {
            Self::Quiz => [b"Final result", b"Endergebnis"],
            Self::Book => [b"Experience: ", b"Erfahrung: "],
        })
    }

    /// The title's key that leads there, if the title shows.
    fn key(self, twins: &Twins) -> Option<Event> {
        let titles = [(b"Language: ", b'd'), (b"Sprache: D", b'u')];
        let (_, adventure) = titles.into_iter().find(|(text, _)| twins.host.screen.find(*text).is_some())?;
        Some(Event::Key(Key(if self == Self::Book { adventure } else { b's' })))
    }
}

/// An event, most often one that gets a game on.
pub fn event(rng: &mut Rng) -> Event {
    let key = |keys: &[u8], rng: &mut Rng| Event::Key(Key(keys[rng.usize(..keys.len())]));
    let (x, y) = (rng.u16(..WIDTH), rng.u16(..HEIGHT));
    match rng.u16(..1000) {
        0..280 => Event::Key(Key::RETURN),
        280..560 => key(b"1112223340", rng),
        560..690 => key(b"abcdefghijklmnoprstuwyzvAJYZ +-.\xE4\xD6\xDF56", rng),
        690..720 => Event::Pad(Pad::JOYSTICK_PORT, Button::ALL[rng.usize(..Button::ALL.len())]),
        720..770 => {
            key(&[Key::UP, Key::DOWN, Key::LEFT, Key::RIGHT, Key::TAB, Key::BACKSPACE].map(|key| key.0), rng)
        }
        770..880 => Event::Click(x, y),
        880..920 => Event::Pointer(x, y),
        920..985 => Event::Tick(rng.u16(1..=10)),
        985..997 => Event::Key(Key::ESCAPE),
        _ => Event::Menu(MenuItem::ALL[rng.usize(..MenuItem::ALL.len())]),
    }
}

/// Plays on both machines until a game has been finished, starting again after each Quit, and
/// then quits. `watch` sees the cost of each event.
pub fn play(disk: &Disk, setup: &Setup, goal: Goal, mut watch: impl FnMut(&Twins, Counts)) -> Result<Twins> {
    let mut rng = Rng::with_seed(setup.micros.into());
    let mut twins = Twins::boot(disk.clone(), setup.clone())?;
    let mut last = MOST_EVENTS;
    for number in 0..MOST_EVENTS {
        let way = goal.key(&twins).filter(|_| rng.u8(..8) == 0);
        let event = if number == last { Event::Close } else { way.unwrap_or_else(|| event(&mut rng)) };
        if matches!(event, Event::Key(key) if !twins.has_key(key)) {
            continue;
        }
        let cost =
            twins.send(event).with_context(|| format!("at event {number} of seed {}", setup.micros))?;
        watch(&twins, cost);
        if number == last {
            return Ok(twins);
        }
        if twins.amiga.halt != Halt::Waiting {
            twins = Twins::boot(twins.amiga.disk().clone(), setup.clone())?;
        }
        if last == MOST_EVENTS && goal.is_reached(&twins) {
            last = number + ENCORE;
        }
    }
    bail!("seed {} finishes no game", setup.micros)
}

/// Plays the first book's first map on both machines for a while, with many steps and clicks on its cells.
pub fn wander(disk: &Disk, setup: &Setup) -> Result<()> {
    let mut rng = Rng::with_seed(setup.micros.into());
    let mut twins = Twins::boot(disk.clone(), setup.clone())?;
    twins.type_keys("d1111")?;
    for number in 0..1500 {
        let step = Event::Key([Key::UP, Key::DOWN, Key::LEFT, Key::RIGHT][rng.usize(..4)]);
        let event = match rng.u8(..10) {
            // The door to the fight is near the entrance.
            0..2 => Event::Click(rng.u16(..160), rng.u16(..90)),
            2..4 => step,
            4..7 => Event::Frames(2),
            _ => event(&mut rng),
        };
        if twins.amiga.halt != Halt::Waiting || Goal::Book.is_reached(&twins) {
            break;
        }
        if !matches!(event, Event::Menu(_)) && !matches!(event, Event::Key(key) if !twins.has_key(key)) {
            twins.send(event).with_context(|| format!("at event {number} of seed {}", setup.micros))?;
        }
    }
    Ok(())
}
