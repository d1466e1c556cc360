//! The numbers of guesses and of their answers: an optional minus, digits, and an optional point among them.

/// The most digits of an answer, and the most decimals of a guess, so that each fits 32 bits.
pub const MAX_DIGITS: usize = 9;
/// The most characters of a guess.
pub const MAX_TEXT: usize = MAX_DIGITS + 2;
/// Any larger guess counts as this. The distance between two still fits 32 bits.
const LARGEST: u32 = 2_000_000_000;
const BILLION: u32 = 10u32.pow(MAX_DIGITS as u32);

#[inline(always)]
fn is_negative(number: &[u8]) -> bool {
    matches!(number, [b'-', ..])
}

/// The number that a text starts with, without any unit after it.
pub fn leading(text: &[u8]) -> &[u8] {
    let sign = usize::from(is_negative(text));
    &text[..sign + text[sign..].iter().take_while(|code| matches!(code, b'0'..=b'9' | b'.')).count()]
}

/// How many digits follow the point.
pub fn decimals(number: &[u8]) -> usize {
    number.iter().rev().position(|&code| code == b'.').unwrap_or(0)
}

/// A number without its sign, with every decimal that it can have.
///
/// Its functions are inlined, since the Amiga keeps in memory what both the quiz and the night call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount {
    whole: u32,
    billionths: u32,
}

impl Amount {
    /// How far the very number is off.
    pub const ZERO: Self = Self { whole: 0, billionths: 0 };
    /// More than any distance.
    pub const ENDLESS: Self = Self { whole: u32::MAX, billionths: 0 };

    /// Of a number's text.
    #[inline(always)]
    pub fn of(number: &[u8]) -> Self {
        let mut amount = Self::ZERO;
        let mut codes = number.iter().filter(|&&code| code != b'-');
        for digit in codes.by_ref().take_while(|&&code| code != b'.') {
            let is_small = amount.whole < LARGEST / 10;
            amount.whole = if is_small { 10 * amount.whole + u32::from(digit - b'0') } else { LARGEST };
        }
        if let Some(first) = codes.next() {
            amount.billionths = u32::from(first - b'0');
            for _ in 1..MAX_DIGITS {
                amount.billionths =
                    10 * amount.billionths + codes.next().map_or(0, |digit| u32::from(digit - b'0'));
            }
        }
        amount
    }

    /// The distance between two numbers.
    #[inline(always)]
    pub fn between(first: &[u8], second: &[u8]) -> Self {
        let (a, b) = (Self::of(first), Self::of(second));
        let (more, less) = if a < b { (b, a) } else { (a, b) };
        if is_negative(first) != is_negative(second) {
            Self::carried(more.whole + less.whole, more.billionths + less.billionths)
        } else if more.billionths < less.billionths {
            Self {
                whole: more.whole - less.whole - 1,
                billionths: more.billionths + BILLION - less.billionths,
            }
        } else {
            Self { whole: more.whole - less.whole, billionths: more.billionths - less.billionths }
        }
    }

    #[inline(always)]
    fn carried(whole: u32, billionths: u32) -> Self {
        match billionths.checked_sub(BILLION) {
            Some(billionths) => Self { whole: whole + 1, billionths },
            None => Self { whole, billionths },
        }
    }

    /// Rounded down to a billionth.
    pub fn tenth(self) -> Self {
        Self { whole: self.whole / 10, billionths: self.whole % 10 * (BILLION / 10) + self.billionths / 10 }
    }
}
