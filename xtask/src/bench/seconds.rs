//! Times the released floppies as a player sees it: in FS-UAE as an A500, at the drive's real speed.

use super::Row;
use crate::desktop::Shot;
use crate::onscreen::{Amiga, shows_hourglass};
use crate::{dist, emulator};
use anyhow::{Result, ensure};
use questling_author::disk::Program;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

/// A screen is finished when the pointer isn't busy, and nothing has changed for so long.
const STILL: Duration = Duration::from_millis(1200);
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// How long the players take over a note, beyond [`STILL`].
const READING: Duration = Duration::from_secs(2);
/// Until then a key may wait for the disk with no busy pointer, and a step would seem to be over.
const MUSIC_IS_READ: Duration = Duration::from_secs(25);
const QUESTIONS: usize = 9;
/// The least number of pages without a picture, pages with a banner, and rolls.
const SAMPLES: [usize; 3] = [15, 7, 5];
const MOST_STEPS: usize = 400;
/// The pointer rests in the desktop's top rows, above the picture.
const POINTER_ROWS: usize = 80;
const CACHE_FILE: &str = "Cache.code";
const BEGIN_BOOK: &str = "d 1 1 1";
const BOOK: &str = "A Letter for the Sea";

/// What a key press has led to.
#[derive(Debug)]
struct Step {
    /// Until the last change of the screen, or 0 if there was none.
    seconds: f64,
    has_read: bool,
}

/// The rows of the table of seconds.
pub fn measure(program: Program) -> Result<Vec<Row>> {
    eprintln!("Playing takes about 20 minutes.");
    let folder = tempfile::tempdir()?;
    let mut rows = Vec::new();
    for (name, image) in dist::floppies(program)?.0 {
        let (_, title) = switch_on(&image, &folder.path().join(&name))?;
        rows.push(Row::at_most(format!("Power on to title of {name}, seconds"), title, 35.0));
    }
    rows.extend(with_cache(program, &folder.path().join("Cached.adf"))?);
    rows.extend(without_cache(program, &folder.path().join("Uncached.adf"))?);
    Ok(rows)
}

/// Boots a floppy from a new file, and returns the seconds until the title is finished.
fn switch_on(image: &[u8], file: &Path) -> Result<(Amiga, f64)> {
    std::fs::write(file, image)?;
    let amiga = Amiga::start(&mut emulator::command("A500", file)?)?;
    let switched_on = Instant::now();
    amiga.desktop.wait_for(&["Statistics", "Statistik"])?;
    let (first_shot, first_seen) = (amiga.desktop.shot()?, Instant::now());
    let title = (first_seen - switched_on).as_secs_f64() + watch(&amiga, first_shot, first_seen)?.seconds;
    Ok((amiga, title))
}

/// Boots the standard floppy around a program, and waits until it can be played.
fn get_ready(program: Program, file: &Path) -> Result<Amiga> {
    let (amiga, _) = switch_on(&dist::floppy(program)?, file)?;
    amiga.take_input()?;
    std::thread::sleep(MUSIC_IS_READ);
    Ok(amiga)
}

fn with_cache(program: Program, file: &Path) -> Result<Vec<Row>> {
    let amiga = get_ready(program, file)?;
    let questions = median(&quiz(&amiga)?);
    let [plain, banners, rolls] = adventure(&amiga)?;
    let mut rows = vec![
        Row::at_most("Next question, median", questions, 0.3),
        Row::at_most("A dice roll, to the result, median", median(&rolls), 1.5),
    ];
    for (what, mut pages, budget) in [("without a picture", plain, 0.7), ("with a banner", banners, 1.5)] {
        rows.push(Row::at_most(format!("A page {what}, median of {}", pages.len()), median(&pages), budget));
        pages.retain(|page| page.has_read);
        if !pages.is_empty() {
            rows.push(Row::plain(
                format!("  of the {} that had not been read ahead", pages.len()),
                median(&pages),
            ));
        }
    }
    Ok(rows)
}

/// AROS can't do with less memory, so the cache's file is left out instead.
fn without_cache(program: Program, file: &Path) -> Result<Vec<Row>> {
    let uncached: Vec<_> = program.iter().copied().filter(|(name, _)| *name != CACHE_FILE).collect();
    ensure!(uncached.len() < program.len(), "the program has no {CACHE_FILE}");
    let amiga = get_ready(&uncached, file)?;
    let questions = quiz(&amiga)?;
    let [plain, banners, rolls] = adventure(&amiga)?;
    let kinds = [("next question", questions), ("a page", plain), ("a banner", banners), ("a roll", rolls)];
    let row = |(what, steps): (&str, Vec<Step>)| {
        Row::plain(format!("Without spare memory: {what}, median of {}", steps.len()), median(&steps))
    };
    Ok(kinds.map(row).into())
}

fn median(steps: &[Step]) -> f64 {
    let mut seconds: Vec<f64> = steps.iter().map(|step| step.seconds).collect();
    seconds.sort_by(f64::total_cmp);
    eprintln!("Seconds: {seconds:.2?}");
    seconds[seconds.len() / 2]
}

/// Presses a key, and watches until the screen is finished.
fn step(amiga: &Amiga, key: &str) -> Result<Step> {
    let before = amiga.desktop.shot()?;
    amiga.desktop.act(&format!("keydown {key}"))?;
    let pressed = Instant::now();
    amiga.desktop.act(&format!("sleep 0.06 keyup {key}"))?;
    watch(amiga, before, pressed)
}

/// Waits until the screen is finished. At the `start`, it has shown `last`.
fn watch(amiga: &Amiga, mut last: Shot, start: Instant) -> Result<Step> {
    let (mut changed, mut has_read) = (start, false);
    loop {
        let shot = amiga.desktop.shot()?;
        let is_busy = shows_hourglass(&shot.pixels[..POINTER_ROWS * shot.width], shot.width);
        has_read |= is_busy;
        if shot.pixels != last.pixels {
            (last, changed) = (shot, Instant::now());
        } else if !is_busy && changed.elapsed() > STILL {
            return Ok(Step { seconds: (changed - start).as_secs_f64(), has_read });
        }
        ensure!(start.elapsed().as_secs() < 120, "the screen doesn't come to rest");
        std::thread::sleep(LOOK_EVERY);
    }
}

fn steps(amiga: &Amiga, keys: &str) -> Result<()> {
    keys.split(' ').try_for_each(|key| step(amiga, key).map(drop))
}

/// Plays a game of Classic up to its last question, and returns to the title.
fn quiz(amiga: &Amiga) -> Result<Vec<Step>> {
    steps(amiga, "s 1 1 1 0 a Return")?;
    let mut questions = Vec::new();
    for number in 1..=QUESTIONS {
        amiga.see(&format!("Question {number} of"))?;
        step(amiga, "1")?;
        std::thread::sleep(READING);
        questions.push(step(amiga, "Return")?);
    }
    steps(amiga, "1 Return Return Return")?;
    amiga.see("Statistics")?;
    Ok(questions)
}

/// Wanders through the adventure, and begins again at its end, until there are enough [`SAMPLES`].
fn adventure(amiga: &Amiga) -> Result<[Vec<Step>; 3]> {
    let (mut rng, mut samples) = (fastrand::Rng::with_seed(1), [(); 3].map(|()| Vec::new()));
    let shows = |text| amiga.desktop.find(text).map(|place| place.is_some());
    steps(amiga, BEGIN_BOOK)?;
    let (left, top) = amiga.see(BOOK)?;
    let corner = (left - 8, top - 4);
    for _ in 0..MOST_STEPS {
        if samples.iter().zip(SAMPLES).all(|(taken, wanted)| taken.len() >= wanted) {
            return Ok(samples);
        }
        let [plain, banners, rolls] = &mut samples;
        if shows("Statistics")? {
            steps(amiga, BEGIN_BOOK)?;
        } else if shows("Roll the dice")? {
            rolls.push(step(amiga, "1")?);
        } else if shows("Sell something")? {
            step(amiga, "Escape")?;
            // Any other choice than the shop's, which may be the first.
            step(amiga, "2")?;
        } else if shows("Fight it out")? {
            step(amiga, "1")?;
        } else {
            let mut page = step(amiga, ["1", "2", "3"][rng.usize(..3)])?;
            if page.seconds == 0.0 {
                page = step(amiga, "1")?;
            }
            if page.seconds == 0.0 {
                // The rest of a page that takes several screens is no new page.
                step(amiga, "Return")?;
                continue;
            }
            let shot = amiga.desktop.shot()?;
            if !shows("Undo")? || shows("Fight it out")? {
                continue;
            } else if has_picture(&shot, corner, 32..52) {
                banners.push(page);
            } else if !has_picture(&shot, corner, 0..32) {
                plain.push(page);
            }
        }
    }
    anyhow::bail!("{MOST_STEPS} steps in the adventure gave too few samples: {samples:.2?}")
}

/// Whether some columns have a picture at the top of the page. A row of a letter has two colours at most.
fn has_picture(shot: &Shot, (left, top): (usize, usize), columns: std::ops::Range<usize>) -> bool {
    let places = (26..60).flat_map(|y| columns.clone().map(move |column| (left + 8 * column, top + 2 * y)));
    let mut runs = places.map(|(x, y)| &shot.pixels[y * shot.width + x..][..8]);
    runs.any(|run| run.iter().collect::<BTreeSet<_>>().len() > 2)
}
