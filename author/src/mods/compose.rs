//! Takes the mods through all steps of loading, and gives each its status and its report.

use super::code::Code;
use super::merge::{Collision, Merger};
use super::opened::Mod;
use super::record::{Note, Outcome, Record};
use super::search::{self, MAX_BREAKING_RECORDS, Verdict};
use super::trial::Success;
use super::{dependencies, read};
use crate::content::Content;
use crate::fitting;
use crate::mod_screen::Status;

/// The content with all that can be used of the mods, and all their records with what has become of each.
pub fn run(mods: &mut [Mod], base: Content) -> (Content, Vec<Record>) {
    dependencies::stop_duplicates(mods);
    loop {
        dependencies::stop_unmet(mods);
        if !mods.iter().any(Mod::loads) {
            return (base, Vec::new());
        }
        let (mut records, mut notes) = read_all(mods);
        let (verdict, faults) = search::run(&Merger::new(mods, &base), &mut records);
        notes.extend(faults);
        match verdict {
            Verdict::Plays(success) => {
                let Success { content, merged } = *success;
                for (record, outcome) in records.iter_mut().zip(merged.outcomes) {
                    record.outcome = outcome;
                }
                notes.extend(merged.notes);
                notes.extend(warn_of_clipping(&content, &records));
                deliver(notes, mods);
                for collision in &merged.collisions {
                    mark_conflicting(collision, mods);
                }
                return (content, records);
            }
            Verdict::NothingPlays => {
                deliver(notes, mods);
                return (base, records);
            }
            Verdict::TooManyFaults(owners) => {
                // The other mods are read again, and may fare differently without these.
                notes.retain(|note| owners.contains(&note.owner));
                deliver(notes, mods);
                for owner in owners {
                    stop_for_its_faults(&mut mods[owner]);
                }
            }
        }
    }
}

fn read_all(mods: &mut [Mod]) -> (Vec<Record>, Vec<Note>) {
    let mut records = Vec::new();
    let mut notes = Vec::new();
    for owner in 0..mods.len() {
        if mods[owner].loads() {
            let found = read::records(owner, mods);
            records.extend(found.records);
            notes.extend(found.report.0.into_iter().map(|(place, problem)| Note { owner, place, problem }));
            mods[owner].unread_files = found.unread_files;
        }
    }
    (records, notes)
}

fn deliver(notes: Vec<Note>, mods: &mut [Mod]) {
    for Note { owner, place, problem } in notes {
        mods[owner].report.add(&place, problem);
    }
}

/// Each one's reason names the other mod, and then the winner.
fn mark_conflicting(&Collision { loser, winner }: &Collision, mods: &mut [Mod]) {
    for (own, other) in [(loser, winner), (winner, loser)] {
        let names = [other, winner].map(|index| mods[index].manifest.name.clone());
        mods[own].set_status(Status::Conflicting, Code::UndeclaredCollision, names);
    }
}

fn stop_for_its_faults(it: &mut Mod) {
    let cause =
        format!("more than {MAX_BREAKING_RECORDS} of its records break a book or a limit, so none is used");
    it.report_on_manifest(Code::TooManyFaults.error(cause, "fix those that are named"));
    it.set_status(Status::Invalid, Code::TooManyFaults, []);
}

fn warn_of_clipping(content: &Content, records: &[Record]) -> Vec<Note> {
    let mut notes = Vec::new();
    for language in &content.assets.languages {
        let writes_language = |record: &&Record| {
            record.schema.has_rows()
                && record.outcome == Outcome::Applied
                && record.changes.iter().any(|change| change.path == *language)
        };
        let rows: Vec<&Record> = records.iter().filter(writes_language).collect();
        if rows.is_empty() {
            continue;
        }
        let clipped = fitting::clipped_words(content, language).unwrap_or_default();
        for row in rows.into_iter().filter(|row| clipped.contains(&row.id)) {
            let cause = format!("the text in {language} is cut off on the screen");
            notes.push(row.note(Code::BadText.warning(cause, "shorten it")));
        }
    }
    notes
}
