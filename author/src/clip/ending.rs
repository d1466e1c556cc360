//! Gives an end to a module that would loop for ever as a clip.
//!
//! The player stops where a song would begin a position again. A song can get round that with a break into
//! the middle of a pattern, or with pattern loops that start each other anew.

use crate::report::Unusable;
use questling_core::pack::recording::MAX_CLIP;
use questling_core::rules::music::CHANNELS;
use questling_core::rules::music::module::{
    Cell, HEADER_BYTES, Module, PATTERN_BYTES, POSITIONS, POSITIONS_AT, ROW_BYTES, ROWS, SLOWEST_TEMPO,
    command, effect,
};
use std::ops::Range;

/// A song that is still playing after so many rows counts as endless. At the usual speed they take three hours.
const MOST_ROWS: usize = 100_000;

/// A row of the song.
#[derive(Clone, Copy)]
struct Step {
    position: u8,
    row: u8,
}

/// Makes an endless song stop after the last row that it plays for the first time. Any other stays as it is.
pub fn add(bytes: &mut Vec<u8>) -> Result<(), Unusable> {
    let module = Module::new(bytes).expect("the module has been checked");
    let patterns_end = module.samples_at();
    let Some(steps) = rows_if_endless(bytes, module.positions()) else { return Ok(()) };
    let (&last, earlier) = steps.split_last().expect("the first row is played");
    // A row that another position has played before must stay as it is there.
    if earlier.iter().any(|&step| row_at(bytes, step) == row_at(bytes, last)) {
        if bytes.len() + PATTERN_BYTES > MAX_CLIP {
            return Err(Unusable::new(
                "the module loops for ever, and is too large to be given an end",
                "end it with the effect F00",
            ));
        }
        let copy = bytes[row_at(bytes, Step { row: 0, ..last }).start..][..PATTERN_BYTES].to_vec();
        bytes.splice(patterns_end..patterns_end, copy);
        bytes[POSITIONS_AT + usize::from(last.position)] =
            ((patterns_end - HEADER_BYTES) / PATTERN_BYTES) as u8;
    }
    let row = row_at(bytes, last);
    jump_to_start(bytes[row].as_chunks_mut().0);
    Ok(())
}

fn row_at(bytes: &[u8], step: Step) -> Range<usize> {
    let pattern = usize::from(bytes[POSITIONS_AT + usize::from(step.position)]);
    let start = HEADER_BYTES + pattern * PATTERN_BYTES + usize::from(step.row) * ROW_BYTES;
    start..start + ROW_BYTES
}

/// The first position has been begun before, so the song ends there.
/// If each channel has an effect that doesn't steer the song, the last one loses it.
fn jump_to_start(cells: &mut [Cell]) {
    for cell in cells.iter_mut() {
        if matches!(effect(cell).0, command::JUMP | command::BREAK | command::LOOP) {
            cell[2] &= 0xF0;
            cell[3] = 0;
        }
    }
    let channel = cells.iter().position(|cell| effect(cell) == (0, 0)).unwrap_or(CHANNELS - 1);
    cells[channel][2] = cells[channel][2] & 0xF0 | command::JUMP;
    cells[channel][3] = 0;
}

/// Goes through the song as the core's tracker does. Unless it ends, gives each row when it is first played.
fn rows_if_endless(bytes: &[u8], positions: u8) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let mut is_played = [[false; ROWS as usize]; POSITIONS];
    let (mut loop_rows, mut loops_left) = ([0; CHANNELS], [0u8; CHANNELS]);
    let mut step = Step { position: 0, row: 0 };
    for _ in 0..MOST_ROWS {
        if !std::mem::replace(&mut is_played[usize::from(step.position)][usize::from(step.row)], true) {
            steps.push(step);
        }
        let (mut next_position, mut first_row, mut next_row) = (None, 0, step.row + 1);
        let mut stops = false;
        for (channel, cell) in bytes[row_at(bytes, step)].as_chunks().0.iter().enumerate() {
            match effect(cell) {
                (command::JUMP, position) => (next_position, first_row) = (Some(position), 0),
                (command::BREAK, digits) => {
                    next_position = next_position.or(Some(step.position + 1));
                    first_row = 10 * (digits >> 4) + (digits & 15);
                }
                (command::SPEED, speed @ ..SLOWEST_TEMPO) => stops = speed == 0,
                (command::LOOP, 0) => loop_rows[channel] = step.row,
                (command::LOOP, times) => {
                    loops_left[channel] = loops_left[channel].checked_sub(1).unwrap_or(times);
                    if loops_left[channel] > 0 {
                        next_row = loop_rows[channel];
                    }
                }
                _ => {}
            }
        }
        if stops {
            return None;
        }
        if next_position.is_none() && next_row < ROWS {
            step.row = next_row;
            continue;
        }
        let position = next_position.unwrap_or(step.position + 1);
        step.position = if position < positions { position } else { 0 };
        step.row = if first_row < ROWS { first_row } else { 0 };
        if step.row == 0 && is_played[usize::from(step.position)].contains(&true) {
            return None;
        }
    }
    Some(steps)
}
