//! Measures the budgets. `docs/budgets.md` has the method.

mod beside_host;
mod books;
pub mod coverage;
mod games;
mod kernels;
mod music;
mod nights;
mod profile;
mod row;
mod scale;
mod seconds;
mod shows;
mod without_host;

pub use music::each_effect;
pub use profile::{profile, profile_books};
pub use row::Row;

use crate::amiga;
use crate::rig::monkey::{self, Goal};
use crate::rig::{GameDisk, game_setup};
use crate::{dist, samples};
use amiga_rig::disk::Disk;
use amiga_rig::machine::Setup;
use anyhow::Result;
use games::Costs;
use questling_author::disk;
use questling_author::disk::Program;
use questling_author::music::Music;
use row::report;

/// The rows that come out the same on every computer. Of the generated books, it takes those whose
/// rows hold one of the `filters`.
pub fn budgets(program: Program, filters: &[&str]) -> Result<Vec<Row>> {
    let floppies = dist::floppies(program)?;
    let floppy = Disk::floppy(&floppies.0["Questling.adf"])?;
    let costs = Costs::of_every_kind_of_game(&floppy)?;
    let longest = with_longest_texts(program)?;
    let shows = shows::Costs::of_every_kind_of_show(&floppy, program)?;
    let nights = nights::Costs::of_every_kind_of_night(program)?;
    let adventure = books::Costs::of_games(&floppy, 10)?;
    let samples = books::Sample::measure(program, filters)?;
    let most = |figure: fn(&books::Costs) -> u32| {
        samples.iter().map(|sample| figure(&sample.costs)).fold(figure(&adventure), u32::max)
    };
    let mut drawing_calls =
        costs.drawing_calls.max(longest.drawing_calls).max(most(|book| book.drawing_calls));
    drawing_calls = shows.iter().fold(drawing_calls, |most, show| most.max(show.drawing_calls));
    drawing_calls = nights.iter().fold(drawing_calls, |most, night| most.max(night.drawing_calls));
    for (micros, goal) in (0..6).zip([Goal::Quiz, Goal::Book].into_iter().cycle()) {
        monkey::play(&floppy, &Setup { micros, ..game_setup() }, goal, |_, cost| {
            drawing_calls = drawing_calls.max(cost.drawing_calls)
        })?;
    }
    let program_bytes: usize = program.iter().map(|(_, bytes)| bytes.len()).sum();
    // The music's block is there from the title on, and the game does without it if it must.
    let music = Music::built_in()?.module.len() as u32;
    let (quiz_memory, book_memory) = (costs.memory.max(longest.memory) - music, most(|book| book.memory));
    let night_memory = nights.iter().map(|night| night.memory - night.sound_memory).max().unwrap_or(0);
    let with_sound = shows.iter().map(|show| show.memory).chain(nights.iter().map(|night| night.memory));
    let mut rows = vec![
        Row::plain("The executable and its parts, bytes", program_bytes as u32),
        Row::at_most("All memory, bytes", quiz_memory.max(book_memory).max(night_memory), 307_200),
        Row::unmet("  in the quiz", quiz_memory, 190_000, 287_000),
        Row::plain("  at a quiz night", night_memory),
        Row::unmet("  in a book", book_memory, 230_000, 307_200),
        Row::at_most(
            "  with the music, and the longest clip or a full-screen picture",
            with_sound.fold(most(|book| book.memory_with_pictures), u32::max),
            360_000,
        ),
        Row::plain("Own stack used, bytes", costs.stack.max(most(|book| book.stack))),
        Row::at_most("Answer key to feedback, most cycles", costs.feedback.cycles, 140_000),
        Row::at_most("  with every text at its longest", longest.feedback.cycles, 140_000),
        Row::at_most("Next question, most cycles", costs.next_question.cycles, 420_000),
        Row::at_most("  with every text at its longest", longest.next_question.cycles, 420_000),
        Row::plain(
            "Work ahead on either, after a screen is finished, most cycles",
            costs.ahead.max(longest.ahead),
        ),
    ];
    rows.extend(shows::rows(&shows));
    rows.extend(nights::rows(&nights));
    rows.extend(books::rows(&adventure, &samples));
    rows.extend([
        Row::at_most("Drawing calls for one screen, most", drawing_calls, 200),
        Row::at_most("Cycles in a minute of waiting for an answer without a clock", costs.waiting, 0),
        Row::at_most("Tracks from boot to title", costs.boot_tracks, 35),
        Row::at_most(
            "Tracks from there to the first question, with the quiz's code, most",
            costs.first_tracks,
            20,
        ),
        Row::at_most("Tracks for a later question, mean", costs.mean_later_tracks(), 2),
        Row::at_most("Tracks for a page of the adventure, mean", adventure.mean_tracks(), 2),
        Row::plain("Cylinders that the head moves over from boot to title", costs.boot_steps),
        Row::plain("  for a later question, mean", costs.mean_later_steps()),
        Row::plain("  for a page of the adventure, mean", adventure.mean_steps()),
    ]);
    rows.extend(floppies.0.iter().map(|(name, image)| {
        Row::at_least(format!("Free on {name}, bytes"), disk::read::free_bytes(image) as u32, 60_000)
    }));
    rows.extend(music::rows(&floppy.contents(""))?);
    rows.extend(scale::on_the_amiga(program)?);
    Ok(rows)
}

/// The pipeline's code against GCC's.
pub fn code_quality() -> Result<[Row; 3]> {
    let all = kernels::measure()?;
    Ok([
        Row::at_most(
            "C kernels against GCC's, bytes",
            kernels::ratio(&all, |it| it.bytes.map(f64::from)),
            1.0,
        ),
        Row::at_most(
            "C kernels against GCC's, cycles",
            kernels::ratio(&all, |it| it.cycles.map(|n| n as f64)),
            0.85,
        ),
        Row::at_most("C kernels against GCC's, the worst one in either", kernels::worst(&all), 1.5),
    ])
}

/// Prints each kernel's figures. Both compilers' assembly stays in `target/kernels`.
pub fn list_kernels() -> Result<()> {
    println!("{:10} {:>15} {:>19}", "", "bytes, GCC's", "cycles, GCC's");
    for kernels::Kernel { name, bytes: [bytes, their_bytes], cycles: [cycles, their_cycles] } in
        kernels::measure()?
    {
        println!("{name:10} {bytes:8} {their_bytes:6} {cycles:10} {their_cycles:8}");
    }
    code_quality()?.iter().for_each(|row| println!("{row}"));
    Ok(())
}

/// Prints the table, and fails if a budget is missed.
pub fn run() -> Result<()> {
    let program = amiga::build()?;
    let (mut rows, shares) = (budgets(&amiga::files(&program), &[""])?, coverage::measure(&program)?);
    rows.extend(shares.rows());
    rows.extend(code_quality()?);
    rows.extend(scale::on_this_computer()?);
    println!("Functions never run: {}\n", shares.never_run());
    report(&rows)
}

/// Prints the table of seconds in FS-UAE, and fails if a budget is missed.
pub fn in_the_emulator() -> Result<()> {
    report(&seconds::measure(&amiga::files(&amiga::build()?))?)
}

fn with_longest_texts(program: Program) -> Result<Costs> {
    Costs::of_every_kind_of_game(&Disk::hard(
        "",
        &samples::drawer_with_only(program, &samples::longest(200))?,
    ))
}
