//! Whole quiz nights, with a host who reads the screen.

use super::twins::{Twins, keys_of};
use amiga_rig::machine::Counts;
use anyhow::{Result, bail};
use fastrand::Rng;
use questling_core::platform::{Button, Event, Pad};

const MOST_SCREENS: usize = 3000;
const PADS: [Pad; 5] = [Pad::JOYSTICK_PORT, Pad::KEYS[0], Pad::KEYS[1], Pad::KEYS[2], Pad::KEYS[3]];

/// What an event has done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// It has entered a team's answer or score.
    Feedback,
    /// It has led from one question or its marking to another, or has shown a question's answer.
    Question,
    /// Anything else, such as a table.
    Other,
}

/// A night to play.
pub struct Plan<'a> {
    /// The title of the pack.
    pub pack: &'a str,
    /// At most five if a round is played by pads.
    pub teams: usize,
    /// The key for the way of each round. They repeat.
    pub ways: &'a str,
}

/// From the title to the first round, with names of the greatest length.
pub fn open(twins: &mut Twins, plan: &Plan) -> Result<()> {
    twins.type_keys("s3")?;
    twins.click_on(plan.pack)?;
    twins.click_on(&plan.teams.to_string())?;
    for number in 0..plan.teams {
        if twins.host.text().contains("Who is team") {
            twins.type_keys("\n")?;
        } else {
            twins.type_keys(&format!("Team {number:02} of the long name\n"))?;
        }
    }
    Ok(())
}

/// What the host or the teams do about a screen.
fn events(screen: &str, way: char, teams: usize, rng: &mut Rng) -> Vec<Event> {
    let pads = PADS.into_iter().take(teams);
    let keys = match screen {
        _ if screen.contains("presses something") => {
            return pads.map(|pad| Event::Pad(pad, Button::Up)).collect();
        }
        _ if screen.contains("Answers so far: 0") => {
            let presses =
                pads.cycle().take(4 * teams).map(|pad| Event::Pad(pad, Button::ALL[rng.usize(..4)]));
            return presses.chain(keys_of("\n")).collect();
        }
        _ if screen.contains("On paper") => way.into(),
        _ if screen.contains("No answer") => rng.u8(0..=4).to_string(),
        _ if screen.contains(" say?") => format!("{},5\x08\n", rng.u16(..2000)),
        _ if screen.contains("Who gets the points?") => format!("{}\n", rng.u8(1..=2)),
        _ if screen.contains("Scores of round") => {
            (0..teams).map(|_| format!("{}{}\n", rng.u8(..3), ["", ".5"][rng.usize(..2)])).collect::<String>()
                + "\n"
        }
        _ if screen.contains("No question for the nearest") => "\ns".into(),
        _ => "\n".into(),
    };
    keys_of(&keys).collect()
}

fn step(event: Event, before: &str, after: &str) -> Step {
    let are_both = |text: &str| before.contains(text) && after.contains(text);
    if are_both("Scores of round")
        || before.contains(" say?")
        || matches!(event, Event::Pad(..)) && are_both("so far")
    {
        Step::Feedback
    } else if are_both(" Question ")
        || before.contains("Who gets the points?") && after.contains(" Question ")
    {
        Step::Question
    } else {
        Step::Other
    }
}

/// Plays from the title to the podium on both machines, in English. `watch` sees what each event has done and cost.
pub fn play(twins: &mut Twins, plan: &Plan, mut watch: impl FnMut(&mut Twins, Step, Counts)) -> Result<()> {
    let (mut rng, mut ways) = (Rng::with_seed(plan.teams as u64), plan.ways.chars().cycle());
    open(twins, plan)?;
    for _ in 0..MOST_SCREENS {
        let mut screen = twins.host.text();
        if screen.contains("Season") {
            return Ok(());
        }
        let way = if screen.contains("On paper") { ways.next() } else { None };
        for event in events(&screen, way.unwrap_or('1'), plan.teams, &mut rng) {
            let cost = twins.send(event)?;
            let before = std::mem::replace(&mut screen, twins.host.text());
            watch(twins, step(event, &before, &screen), cost);
        }
    }
    bail!("the night doesn't end:\n{}", twins.host.text())
}
