//! What a large pack costs.

use super::Row;
use super::games::Costs;
use crate::rig::GameDisk;
use crate::{process, samples};
use amiga_rig::disk::Disk;
use anyhow::Result;
use questling_author::disk::Program;
use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

/// A pack of 10,000 questions against one of 1,000, on a hard disk.
pub fn on_the_amiga(program: Program) -> Result<[Row; 4]> {
    let costs = |count| {
        Costs::of_every_kind_of_game(&Disk::hard(
            "",
            &samples::drawer_with_only(program, &samples::ordinary(count))?,
        ))
    };
    let (small, large) = (costs(1000)?, costs(10_000)?);
    Ok([
        Row::at_most("10,000 questions: memory, against that for 1,000", large.memory, small.memory),
        Row::at_most(
            "10,000 questions: reads in ten games, against those for 1,000",
            large.reads,
            small.reads,
        ),
        Row::at_most("10,000 questions: answer key to feedback, most cycles", large.feedback.cycles, 140_000),
        Row::at_most("10,000 questions: next question, most cycles", large.next_question.cycles, 420_000),
    ])
}

/// The median time that `questling pack` takes in a release build, as users install it.
pub fn on_this_computer() -> Result<[Row; 2]> {
    let target = process::root().join("target");
    process::show(
        process::cargo().args(["build", "--release", "--package", "questling", "--target-dir"]).arg(&target),
    )?;
    let program = target.join("release").join("questling");
    let folder = process::work_folder("bench")?;
    let seconds = |count| -> Result<f64> {
        fs::write(folder.join("sample.csv"), samples::ordinary(count))?;
        let mut command = Command::new(&program);
        command.current_dir(&folder).args(["pack", "sample.csv", "--strict", "--out", "Sample.pack"]);
        let mut times = [Duration::ZERO; 5];
        for time in &mut times {
            let start = Instant::now();
            process::capture(&mut command)?;
            *time = start.elapsed();
        }
        times.sort();
        Ok(times[times.len() / 2].as_secs_f64())
    };
    Ok([
        Row::at_most("Checking and packing 10,000 questions, seconds", seconds(10_000)?, 3),
        Row::at_most("Checking and packing 50,000 questions, seconds", seconds(50_000)?, 15),
    ])
}
