//! Lists the functions that take the cycles of the slowest steps.

use super::games::{self, Costs};
use super::{books, music, nights, shows, with_longest_texts};
use crate::hunk::Executable;
use crate::rig::GameDisk;
use crate::{amiga, dist};
use amiga_rig::disk::Disk;
use anyhow::Result;

/// Where the cycles go in the generated books whose rows hold one of the `filters`, which stand between `|`.
pub fn profile_books(filters: &str) -> Result<()> {
    let (program, filters) = (amiga::build()?, Vec::from_iter(filters.split('|')));
    for sample in books::Sample::measure(&amiga::files(&program), &filters)? {
        println!("A page and a round {}", sample.what);
        [sample.costs.page, sample.costs.round].iter().for_each(|step| print_profile(&program, step));
    }
    Ok(())
}

/// Where the cycles of the slowest answer, next question and pages go.
pub fn profile() -> Result<()> {
    let program = amiga::build()?;
    let floppy = Disk::floppy(&dist::floppy(&amiga::files(&program))?)?;
    let quizzes = [Costs::of_every_kind_of_game(&floppy)?, with_longest_texts(&amiga::files(&program))?];
    let questions = quizzes.into_iter().flat_map(|costs| [costs.feedback, costs.next_question]);
    let shows = shows::Costs::of_every_kind_of_show(&floppy, &amiga::files(&program))?;
    let shows = shows.into_iter().flat_map(|costs| [costs.press, costs.question, costs.special_question]);
    let nights = nights::Costs::of_every_kind_of_night(&amiga::files(&program))?;
    let adventure = books::Costs::of_games(&floppy, 10)?;
    questions
        .chain(shows)
        .chain(nights.into_iter().flat_map(|costs| [costs.feedback, costs.question, costs.other]))
        .chain([adventure.page, adventure.round])
        .chain(music::profiles(&floppy.contents(""))?)
        .for_each(|step| print_profile(&program, &step));
    Ok(())
}

fn print_profile(program: &Executable, step: &games::Slowest) {
    if step.cycles == 0 {
        return;
    }
    let mut symbols: Vec<(usize, &String)> =
        program.symbols.iter().map(|(name, &offset)| (offset as usize / 2, name)).collect();
    symbols.sort();
    let mut functions: Vec<(u64, &String)> = symbols
        .windows(2)
        .map(|pair| (step.profile.iter().take(pair[1].0).skip(pair[0].0).sum(), pair[0].1))
        .collect();
    functions.sort_by(|a, b| b.cmp(a));
    println!("{}\n{:7} cycles in all", step.screen, step.cycles);
    functions
        .iter()
        .take(32)
        .for_each(|(cycles, name)| println!("{cycles:7} {:#}", rustc_demangle::demangle(name)));
}
