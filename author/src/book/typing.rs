//! Code that looks at what the player has typed.

use super::code::{Cell, Code, Value};
use super::model::TYPED_CELLS;
use crate::text::fold;
use questling_core::rules::book::state::slot;

/// So many digits of a typed number count.
const MAX_DIGITS: usize = 8;

/// The slots in which the core leaves it.
pub fn typed() -> [Value; TYPED_CELLS] {
    std::array::from_fn(|place| Cell::fixed(slot::TYPED + place as u16).get())
}

/// Whether the player has typed anything.
pub fn has_typed() -> Value {
    Cell::fixed(slot::TYPED).get()
}

/// What the slots of a name hold for a text, unless that is too long.
pub fn as_numbers(text: &str) -> Option<[i32; TYPED_CELLS]> {
    let mut bytes = [0; 4 * TYPED_CELLS];
    let text = fold(text).bytes;
    bytes.get_mut(..text.len())?.copy_from_slice(&text);
    Some(std::array::from_fn(|place| i32::from_le_bytes(bytes.as_chunks().0[place])))
}

/// Whether the player has typed a text.
pub fn is_typed(text: &str) -> Value {
    let are_typed = |numbers: [i32; TYPED_CELLS]| {
        Value::all(typed().into_iter().zip(numbers).map(|(slot, number)| slot.is(number)))
    };
    as_numbers(text).map_or(0.into(), are_typed)
}

/// The other ways in which a player may write an answer.
pub fn spellings(answer: &str) -> Vec<String> {
    let capital = |word: &str| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
    };
    let lower = answer.to_lowercase();
    let mut all = vec![
        lower.split(' ').map(capital).collect::<Vec<_>>().join(" "),
        capital(&lower),
        answer.to_uppercase(),
        lower,
    ];
    all.dedup();
    all
}

/// Gives a cell the number that the typed digits make. All else but a minus in front is passed over.
pub fn take_number(cell: &Cell) -> Code {
    let character = |place: usize| typed()[place / 4].clone() / (1 << (8 * (place % 4))) % 256;
    let mut out = Code::default();
    out.set(cell, 0);
    for digit in (0..MAX_DIGITS).map(|place| character(place) - i32::from(b'0')) {
        let is_digit = digit.clone().at_least(0).and(digit.clone().at_most(9));
        out.set_if(is_digit, cell, cell.get() * 10 + digit);
    }
    out.set_if(character(0).is(i32::from(b'-')), cell, Value::Number(0) - cell.get());
    out
}
