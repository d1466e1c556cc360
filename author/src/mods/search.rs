//! Finds the records that keep the game from playing, and leaves them out.
//!
//! Trials are slow, so there are as few as possible. Most faults lie in a part of a book that one record has written,
//! and a single trial shows all of those. For any other fault, such as a limit, the records are added in batches.

use super::merge::Merger;
use super::record::{Note, Outcome, Record};
use super::trial::{self, Failure, Fault, Stage, Success};
use crate::report::Problem;
use std::collections::{BTreeMap, BTreeSet};

/// A mod with more such records than this isn't used at all.
pub const MAX_BREAKING_RECORDS: usize = 6;
/// Rejected records get a second chance until so many have failed it.
const MAX_FAILED_RETRIES: usize = 3;

pub enum Verdict {
    Plays(Box<Success>),
    /// The indices of the mods that have too many breaking records. The search has to start again without them.
    TooManyFaults(BTreeSet<usize>),
    /// The game's own content is faulty.
    NothingPlays,
}

/// Marks the breaking records as rejected, and gives the notes that say why.
pub fn run(merger: &Merger, records: &mut [Record]) -> (Verdict, Vec<Note>) {
    let mut search = Search { merger, records, rejected: BTreeMap::new(), doubtful: Vec::new() };
    let verdict = search.run();
    let mut notes = Vec::new();
    for (index, problems) in search.rejected {
        notes.extend(problems.into_iter().map(|problem| records[index].note(problem)));
    }
    (verdict, notes)
}

struct Search<'a> {
    merger: &'a Merger<'a>,
    records: &'a mut [Record],
    /// By the record's index, its faults.
    rejected: BTreeMap<usize, Vec<Problem>>,
    /// Rejected records whose faults may be due to a record that wasn't merged yet.
    doubtful: Vec<usize>,
}

impl Search<'_> {
    fn run(&mut self) -> Verdict {
        loop {
            let indices = self.merger.order(self.records);
            let rejected_before = self.rejected.len();
            match self.trial(&indices, Stage::Packing) {
                // With just one rejected record, a retry would repeat the trial that has failed.
                Ok(success) if rejected_before <= 1 => return Verdict::Plays(success.into()),
                Ok(success) => return Verdict::Plays(self.retry(success).into()),
                Err(failure) if failure.faults.iter().any(|fault| fault.blame.is_some()) => {
                    self.reject_blamed(failure.faults)
                }
                Err(failure) => self.add_in_batches(indices, failure.stage),
            }
            let too_faulty = self.mods_with_too_many_faults();
            if !too_faulty.is_empty() {
                return Verdict::TooManyFaults(too_faulty);
            }
            if self.rejected.len() == rejected_before {
                return Verdict::NothingPlays;
            }
        }
    }

    fn trial(&self, indices: &[usize], last_stage: Stage) -> Result<Success, Failure> {
        trial::run(self.merger, self.records, indices, last_stage)
    }

    fn reject(&mut self, index: usize, problem: Problem) {
        self.records[index].outcome = Outcome::Rejected;
        let problems = self.rejected.entry(index).or_default();
        // Each edition of a book finds the faults of the files that they share.
        if problems.iter().all(|known| known.cause != problem.cause) {
            problems.push(problem);
        }
    }

    fn mods_with_too_many_faults(&self) -> BTreeSet<usize> {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for &index in self.rejected.keys() {
            *counts.entry(self.records[index].owner).or_default() += 1;
        }
        counts
            .into_iter()
            .filter(|&(_, count)| count > MAX_BREAKING_RECORDS)
            .map(|(owner, _)| owner)
            .collect()
    }

    /// A faulty id waits for the next trial while there are other faults: its twin may go with those.
    fn reject_blamed(&mut self, faults: Vec<Fault>) {
        let blamed: Vec<_> =
            faults.into_iter().filter_map(|fault| Some((fault.blame?, fault.problem))).collect();
        let has_other_faults = blamed.iter().any(|(blame, _)| !blame.is_for_id);
        for (blame, problem) in blamed {
            if !(blame.is_for_id && has_other_faults) {
                self.reject(blame.record, problem);
            }
        }
    }

    /// Adds the records in their order, and rejects each with which a trial fails. All together fail at that stage.
    fn add_in_batches(&mut self, mut waiting: Vec<usize>, stage: Stage) {
        let mut accepted: Vec<usize> = Vec::new();
        // So many of the first waiting records are known to fail. If nothing is known, the batches double.
        let mut failing = Some(waiting.len());
        let mut batch = 0;
        while !waiting.is_empty() {
            batch = failing.map_or(2 * batch, |count| count / 2).clamp(1, waiting.len());
            match self.trial(&[&accepted[..], &waiting[..batch]].concat(), stage) {
                Ok(_) => {
                    accepted.extend(waiting.drain(..batch));
                    failing = failing.map(|count| count.saturating_sub(batch));
                }
                Err(_) if batch > 1 => failing = Some(batch),
                Err(failure) => {
                    let index = waiting.remove(0);
                    if failure.stage < stage {
                        self.doubtful.push(index);
                    }
                    for fault in failure.faults {
                        self.reject(index, fault.problem);
                    }
                    let too_faulty = self.mods_with_too_many_faults();
                    for indices in [&mut accepted, &mut waiting] {
                        indices.retain(|&index| !too_faulty.contains(&self.records[index].owner));
                    }
                    failing = None;
                    batch = 0;
                }
            }
        }
    }

    /// A record may only have needed one that comes later, or have clashed with one that is rejected too.
    fn retry(&mut self, mut success: Success) -> Success {
        let mut candidates: Vec<usize> = self.rejected.keys().copied().collect();
        candidates.sort_by_key(|index| !self.doubtful.contains(index));
        let mut failures = 0;
        for index in candidates {
            if failures == MAX_FAILED_RETRIES {
                break;
            }
            self.records[index].outcome = Outcome::Applied;
            match self.trial(&self.merger.order(self.records), Stage::Packing) {
                Ok(better) => {
                    success = better;
                    self.rejected.remove(&index);
                }
                Err(_) => {
                    self.records[index].outcome = Outcome::Rejected;
                    failures += 1;
                }
            }
        }
        success
    }
}
