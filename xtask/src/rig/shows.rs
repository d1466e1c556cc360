//! Random shows with six pads: four joysticks and two groups of keys.

use super::twins::Twins;
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Counts, Setup};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use questling_core::platform::{Button, Event, Key, Pad, Rect, WIDTH, colour};

const PADS: [Pad; 6] = [
    Pad::JOYSTICK_PORT,
    Pad::MOUSE_PORT,
    Pad::PARALLEL_PORT[0],
    Pad::PARALLEL_PORT[1],
    Pad::KEYS[0],
    Pad::KEYS[3],
];
const MOST_EVENTS: usize = 10_000;
const QUESTION: Rect = Rect { x: 0, y: 12, width: WIDTH, height: 50 };

/// What an event has done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// It was a press while the players had to decide something.
    Press,
    /// It has given them something new to decide.
    Question,
    /// Anything else, such as a step of an animation.
    Other,
}

/// Whether the bar of time shows, which lies lower beside a picture.
fn is_deciding(twins: &Twins) -> bool {
    let pixels = &twins.host.screen.pixels;
    let pen = |y: usize| pixels.pens[y * usize::from(WIDTH) + 8];
    if pen(0) == colour::WHITE {
        pen(111) == colour::WHITE
    } else {
        [colour::GREEN, colour::RED].contains(&pen(63))
    }
}

fn press(pad: Pad, rng: &mut Rng) -> Event {
    let buttons = if Pad::KEYS.contains(&pad) { &Button::ALL[..4] } else { &Button::ALL };
    Event::Pad(pad, buttons[rng.usize(..buttons.len())])
}

/// From the title to the first round. One player gets a long name, and all try names, levels and portraits.
fn join(twins: &mut Twins, rng: &mut Rng) -> Result<()> {
    twins.type_keys("s4ja1")?;
    for pad in PADS {
        twins.send(press(pad, rng))?;
    }
    twins.type_keys("3Longest name 01\n52")?;
    twins.send(Event::Pad(PADS[5], Button::Up))?;
    for _ in 0..24 {
        twins.send(Event::Pad(PADS[rng.usize(..PADS.len())], Button::ALL[rng.usize(..4)]))?;
    }
    twins.type_keys("\n").map(drop)
}

/// Plays a short show to its podium on both machines, in German for an odd seed. `watch` sees what each
/// event has done and cost.
pub fn play(disk: &Disk, setup: &Setup, mut watch: impl FnMut(&mut Twins, Step, Counts)) -> Result<Twins> {
    let mut rng = Rng::with_seed(setup.micros.into());
    let mut twins = Twins::boot(disk.clone(), setup.clone())?;
    twins.type_keys(["", "l"][setup.micros as usize % 2])?;
    join(&mut twins, &mut rng)?;
    for number in 0.. {
        ensure!(number < MOST_EVENTS, "seed {} finishes no show:\n{}", setup.micros, twins.host.text());
        if twins.shows([b"Rematch", b"Revanche"]) {
            break;
        }
        let (was_deciding, question) = (is_deciding(&twins), twins.host.screen.rows_in(&QUESTION));
        let event = match rng.u8(..100) {
            0 if was_deciding => {
                twins.send(Event::Key(Key::ESCAPE))?;
                twins.type_keys("\n")?;
                continue;
            }
            0..35 => Event::Frames(rng.u16(2..60)),
            35..90 if !was_deciding => Event::Frames(rng.u16(2..60)),
            _ => press(PADS[rng.usize(..PADS.len())], &mut rng),
        };
        let cost =
            twins.send(event).with_context(|| format!("at event {number} of seed {}", setup.micros))?;
        // Two presses of fire have paused it.
        if twins.shows([b"Play on", b"Weiterspielen"]) {
            watch(&mut twins, Step::Other, cost);
            twins.send(Event::Frames(60))?;
            twins.send(Event::Pad(Pad::JOYSTICK_PORT, Button::Fire))?;
            twins.amiga.profile.fill(0);
            continue;
        }
        let step = if is_deciding(&twins) && twins.host.screen.rows_in(&QUESTION) != question {
            Step::Question
        } else if was_deciding && matches!(event, Event::Pad(..)) {
            Step::Press
        } else {
            Step::Other
        };
        watch(&mut twins, step, cost);
    }
    Ok(twins)
}
