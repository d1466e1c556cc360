//! A quiz night's place in its pack, to save and resume.
//!
//! The record is the pack's id, the question's number and key, whether it has been scored, the
//! timer's seconds, and each team's name and score.

use super::dealer::Dealer;
use super::game::{Game, Mode, Rules};
use crate::catalog::Packs;
use crate::store::records::{Kind, Records};

pub fn is_saved(records: &Records) -> bool {
    !records.get(Kind::QuizNight, 0).is_empty()
}

/// Drops the saved night if it is of that pack.
pub fn forget(records: &mut Records, pack_id: u32) {
    if records.get(Kind::QuizNight, 0).u32() == pack_id {
        records.remove(Kind::QuizNight, Some(0));
    }
}

pub fn save(game: &Game, dealer: &Dealer, bank: usize, records: &mut Records, packs: &mut Packs) {
    let id = packs.catalog.banks[bank].layout.id;
    records.put(Kind::QuizNight, 0, packs.scratch, &|out| {
        out.u32(id).u16(game.round).u16(dealer.question.header.key);
        out.u8(game.revealed.into()).u8(game.rules.seconds);
        for player in game.players() {
            player.name.write(out);
            out.u16(player.score);
        }
    });
}

/// Sets the game up to begin its round, and returns its pack, unless that is missing.
pub fn resume(game: &mut Game, dealer: &mut Dealer, records: &Records, packs: &mut Packs) -> Option<usize> {
    let mut record = records.get(Kind::QuizNight, 0);
    let bank = packs.catalog.find(record.u32())?;
    let (number, key, was_scored) = (record.u16(), record.u16(), record.u8() != 0);
    let rounds = packs.catalog.banks[bank].layout.questions;
    *game = Game::EMPTY;
    game.rules = Rules { mode: Mode::Night, players: 0, shared: true, rounds, seconds: record.u8() };
    for player in &mut game.seats {
        if !record.is_empty() {
            player.name.read(&mut record);
            player.score = record.u16();
            game.rules.players += 1;
        }
    }
    // If the pack has been edited, the question is now somewhere near, or gone.
    game.round = number.min(rounds);
    'search: for distance in 0..rounds.max(number) {
        for candidate in [number.saturating_add(distance), number.wrapping_sub(distance + 1)] {
            if candidate < rounds
                && dealer.fetch(bank, candidate, packs).is_some()
                && dealer.question.header.key == key
            {
                game.round = candidate + u16::from(was_scored);
                break 'search;
            }
        }
    }
    (game.rules.players > 0).then_some(bank)
}
