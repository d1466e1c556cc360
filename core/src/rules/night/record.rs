//! An unfinished quiz night, as a record.
//!
//! It holds the pack's id and stamp; the question's number and key; the stage, the round, the timer's seconds,
//! the settled places, the spares used and the night's number in the season; each round's way; the scoresheet;
//! and then each outcome, as a question's number and its winners, which are all ones if it was skipped.
//!
//! That of release 0.1.0 holds the pack's id, the question's number and key, whether it has been scored, the
//! timer's seconds, and each team's name and whole points.

use super::answers::Seats;
use super::reader::Reader;
use super::{Night, Outcome, Stage, Way};
use crate::bytes::{Reader as Fields, assign};
use crate::catalog::Packs;
use crate::pack::night::ONE_POINT;
use crate::store::records::{Kind, Records, Refusal};
use crate::store::scoresheet::{MAX_SCORE, Team, TeamName};

const SKIPPED: u32 = u32::MAX;

pub fn is_saved(records: &Records) -> bool {
    records.has_any(Kind::QuizNight) || records.has_any(Kind::OldQuizNight)
}

pub fn forget(records: &mut Records) {
    records.remove(Kind::QuizNight, None);
    records.remove(Kind::OldQuizNight, None);
}

/// `key` is that of the question that shows, if one does.
pub fn save(night: &Night, key: u16, records: &mut Records, packs: &mut Packs) {
    let layout = packs.catalog.banks[night.order.bank].layout;
    records.put(Kind::QuizNight, 0, packs.scratch, &|out| {
        out.u32(layout.id).u32(layout.stamp).u16(night.question).u16(key);
        out.u8(night.stage as u8).u8(night.round).u8(night.seconds).u8(night.settled_places);
        out.u16(night.spares_used).u32(night.number);
        night.ways.iter().for_each(|&way| _ = out.u8(way as u8));
        night.sheet.write(out);
        for Outcome { number, winners } in &night.outcomes {
            out.u16(*number).u32(winners.map_or(SKIPPED, |seats| seats.0));
        }
    });
    if records.refusal == Refusal::None {
        records.remove(Kind::OldQuizNight, None);
    }
}

/// Sets the night up as it was saved, unless its pack is missing or damaged.
pub fn resume(night: &mut Night, reader: &mut Reader, records: &Records, packs: &mut Packs) -> Option<()> {
    // Release 0.1.0 may have saved a night since this one did, and keeps our record as it is.
    let is_old = records.has_any(Kind::OldQuizNight);
    let mut record = records.get(if is_old { Kind::OldQuizNight } else { Kind::QuizNight }, 0);
    night.order.load(packs.catalog.find(record.u32())?, packs)?;
    night.reset();
    reader.forget_ahead();
    if is_old {
        resume_old(night, reader, record, packs);
    } else {
        resume_own(night, reader, record, packs);
    }
    (!night.sheet.teams.is_empty()).then_some(())
}

fn resume_own(night: &mut Night, reader: &mut Reader, mut record: Fields, packs: &mut Packs) {
    let is_edited = record.u32() != packs.catalog.banks[night.order.bank].layout.stamp;
    let (number, key, rounds) = (record.u16(), record.u16(), night.sheet.rounds);
    night.stage = Stage::ALL.get(usize::from(record.u8())).copied().unwrap_or(Stage::Card);
    (night.round, night.seconds, night.settled_places) =
        (record.u8().min(rounds - 1), record.u8(), record.u8());
    (night.spares_used, night.number) = (record.u16(), record.u32());
    for way in &mut night.ways {
        *way = Way::ALL.get(usize::from(record.u8())).copied().unwrap_or(Way::Live);
    }
    night.sheet.read(&mut record);
    // The scores of a round that the pack has lost still count.
    night.sheet.rounds = night.sheet.rounds.max(rounds);
    let questions = night.present_round().questions.clone();
    night.question = number.min(questions.end - 1).max(questions.start);
    if is_edited && night.stage.has_question() {
        night.question = find(night, reader, number, key, packs).unwrap_or(night.question);
        night.round = night.order.round_of(night.question);
    }
    while !record.is_empty() {
        let (known, winners) = (record.u16(), Some(Seats(record.u32())).filter(|seats| seats.0 != SKIPPED));
        // In an edited pack, only the present question has been found again.
        if !is_edited || known == number {
            let _ = night
                .outcomes
                .push(Outcome { number: if is_edited { night.question } else { known }, winners });
        }
    }
}

fn resume_old(night: &mut Night, reader: &mut Reader, mut record: Fields, packs: &mut Packs) {
    let (number, key, was_scored) = (record.u16(), record.u16(), record.u8() != 0);
    night.seconds = record.u8();
    let next = find(night, reader, number, key, packs).map_or(number, |found| found + u16::from(was_scored));
    night.round = night.order.round_of(next);
    night.question = night.present_round().questions.start;
    night.ask(next);
    assign(&mut night.sheet.title, &packs.catalog.banks[night.order.bank].title);
    while !record.is_empty() {
        let (_id, mut team) = (record.u16(), Team::new(TeamName::unstored(record.text())));
        team.scores[0] = record.u16().saturating_mul(ONE_POINT).min(MAX_SCORE);
        let _ = night.sheet.teams.push(team);
    }
}

/// If the pack has been edited, the question with that key is now somewhere near its old number, or gone.
fn find(night: &Night, reader: &mut Reader, number: u16, key: u16, packs: &mut Packs) -> Option<u16> {
    let count = night.order.questions();
    for distance in 0..count.max(number) {
        for candidate in [number.saturating_add(distance), number.wrapping_sub(distance + 1)] {
            if candidate < count
                && let Some(question) = reader.read_ahead(&night.order, candidate, packs)
                && question.header.key == key
            {
                return Some(candidate);
            }
        }
    }
    None
}
