//! Dice, from any source of chance.

use crate::random::below;
use rand_core::RngCore;

/// The most dice in one roll.
pub const MAX_DICE: i32 = 100;

/// Dice whose numbers are given, for trying a book out. They come before the random ones.
#[derive(Default)]
pub struct Loaded<'a> {
    /// Those that are still to come.
    pub numbers: &'a [u16],
    /// The last that was higher than its die has sides. It counted as the highest side.
    pub too_high: Option<TooHigh>,
}

/// A loaded number that its die doesn't have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooHigh {
    /// As it was given.
    pub number: u16,
    /// Of the die that it stood for.
    pub sides: u16,
}

/// The sum of so many dice of so many sides.
pub fn roll(random: &mut impl RngCore, loaded: &mut Loaded, count: i32, sides: u16) -> i32 {
    let mut sum = 0;
    for _ in 0..count.min(MAX_DICE) {
        sum += match loaded.numbers.split_off_first() {
            Some(&number) if number > sides => {
                loaded.too_high = Some(TooHigh { number, sides });
                sides.into()
            }
            Some(&number) => number.into(),
            None => 1 + below(random, sides.into()) as i32,
        };
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_core::impls;

    /// Gives 0, 1, 2 and so on.
    struct Counter(u32);

    impl RngCore for Counter {
        fn next_u32(&mut self) -> u32 {
            self.0 += 1;
            self.0 - 1
        }

        fn next_u64(&mut self) -> u64 {
            impls::next_u64_via_u32(self)
        }

        fn fill_bytes(&mut self, bytes: &mut [u8]) {
            impls::fill_bytes_via_next(self, bytes);
        }
    }

    #[test]
    fn any_source_gives_each_side_equally_often() {
        let mut source = Counter(0);
        let rolls = [(); 12].map(|()| roll(&mut source, &mut Loaded::default(), 1, 6));
        assert_eq!(rolls, [1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6]);
    }

    #[test]
    fn loaded_dice_come_first_and_one_that_is_too_high_is_noted() {
        let mut loaded = Loaded { numbers: &[4, 9], too_high: None };
        assert_eq!(roll(&mut Counter(2), &mut loaded, 3, 6), 4 + 6 + 3);
        assert_eq!(loaded.too_high, Some(TooHigh { number: 9, sides: 6 }));
    }

    #[test]
    fn a_roll_has_from_no_dice_to_a_hundred() {
        let sum = |count| roll(&mut Counter(0), &mut Loaded::default(), count, 1);
        assert_eq!([-1, 0, 100, i32::MAX].map(sum), [0, 0, 100, 100]);
    }
}
