//! Plays a written tour on both machines.
//!
//! A line has steps with `; ` between them. Each is an event of a replay, or one of these:
//!
//! | Step | Does |
//! |---|---|
//! | `type KEYS` | Types. `\n` is Return, `\e` Esc, `\t` Tab and `\b` Backspace |
//! | `choose TEXT` | Clicks on that text |
//! | `see TEXT` | Fails unless it is on the screen |
//! | `N times STEP` | Repeats a step |
//! | `occupy` | Has another program take the parallel port once it is free |
//! | `restart` | Quits, and starts again from the same disk |

use super::twins::Twins;
use anyhow::{Context, Result, bail};
use questling_core::shell::replay::script::{self, Step};

const ESCAPES: [(&str, &str); 4] = [(r"\n", "\n"), (r"\e", "\x1b"), (r"\t", "\t"), (r"\b", "\x08")];

/// Plays all its lines but the empty ones and those that begin with `#`.
pub fn play(twins: &mut Twins, tour: &str) -> Result<()> {
    for (number, line) in (1..).zip(tour.lines()).filter(|(_, line)| !script::is_blank(line.as_bytes())) {
        for step in line.split("; ") {
            perform(twins, step).with_context(|| format!("at `{step}` in line {number}"))?;
        }
    }
    Ok(())
}

fn perform(twins: &mut Twins, step: &str) -> Result<()> {
    if let Some((Ok(count), step)) =
        step.split_once(" times ").map(|(count, step)| (count.parse::<u32>(), step))
    {
        return (0..count).try_for_each(|_| perform(twins, step));
    }
    match step.split_once(' ').unwrap_or((step, "")) {
        ("type", keys) => {
            twins.type_keys(
                &ESCAPES.iter().fold(keys.to_owned(), |keys, (name, key)| keys.replace(name, key)),
            )?;
        }
        ("choose", text) => twins.click_on(text)?,
        ("see", text) => twins.see(text)?,
        ("occupy", "") => twins.amiga.occupy_parallel_port(),
        ("restart", "") => {
            twins.quit()?;
            *twins = Twins::boot(twins.amiga.disk().clone(), twins.amiga.setup().clone())?;
        }
        _ => {
            let Some(Step::Event(event)) = script::parse(step.as_bytes()) else { bail!("that is no step") };
            twins.send(event)?;
        }
    }
    Ok(())
}
