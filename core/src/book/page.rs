//! What a book shows now: pieces of text, each with a kind and a value.

use crate::text::words::MAX_ARGUMENTS;
use crate::text::{decimal, icon};
use core::ops::Range;
use heapless::Vec;

pub const MAX_TEXT: usize = 12 * 1024;
const MAX_ITEMS: usize = 224;
/// So many rows of the pinned block show.
pub const MAX_PINNED: usize = 11;
/// Ends a paragraph within an item.
pub const BREAK: u8 = b'\r';
/// In a row, the text after it stands flush right.
pub const TAB: u8 = b'\t';

pub mod kind {
    // Running text.
    pub const PROSE: u8 = 0;
    pub const HEADING: u8 = 1;
    pub const NARRATION: u8 = 2;
    pub const MOOD: u8 = 3;
    pub const GOOD: u8 = 4;
    pub const BAD: u8 = 5;
    /// A line that follows the one before without a gap.
    pub const LINE: u8 = 6;

    // Choices.
    /// Enters the section at that address.
    pub const GO: u8 = 16;
    /// Runs the routine at that address.
    pub const DO: u8 = 17;
    /// Takes the challenge to that stage.
    pub const STAGE: u8 = 18;
    pub const NEXT_SCENE: u8 = 19;
    pub const ROLL: u8 = 20;
    /// With a feint of that level, or a forceful blow of its negative.
    pub const ATTACK: u8 = 21;
    pub const FIGHT_OUT: u8 = 22;
    pub const YIELD: u8 = 23;
    pub const UNDO: u8 = 24;
    /// Means something to the screens alone.
    pub const COMMAND: u8 = 25;
    /// A [`BUTTON`] that is listed among the choices.
    pub const PRESS: u8 = 26;

    // Pictures, by their address.
    pub const BANNER: u8 = 32;
    /// Of someone who speaks.
    pub const PORTRAIT: u8 = 33;
    pub const FOE: u8 = 34;
    pub const ALLY: u8 = 35;
    /// By its number.
    pub const DIE: u8 = 36;

    // What a challenge makes its text and choices of.
    pub const LINK: u8 = 48;
    pub const REFUSAL: u8 = 49;
    pub const WON: u8 = 50;
    pub const LOST: u8 = 51;
    /// What is checked, then each attribute. Also a fighter's name.
    pub const LABEL: u8 = 52;

    // The lists.
    pub const ROW: u8 = 64;
    pub const CAPTION: u8 = 65;
    /// Its value is a picture's address. The picture stands beside the next row too.
    pub const CLOCK: u8 = 66;
    pub const CLOCK_FOOT: u8 = 67;
    /// Its value is a slot, above the most that it may hold. With 0 for that, it is a name.
    pub const FIELD: u8 = 68;
    pub const HERO: u8 = 69;
    pub const CHIP: u8 = 70;
    /// Runs the routine at that address.
    pub const BUTTON: u8 = 71;
    /// The life of one of the party, and of a foe.
    pub const ALLY_LIFE: u8 = 72;
    pub const FOE_LIFE: u8 = 73;

    pub fn is_text(kind: u8) -> bool {
        kind < GO
    }

    pub fn is_choice(kind: u8) -> bool {
        (GO..BANNER).contains(&kind)
    }
}

#[derive(Clone, Copy)]
pub struct Item {
    pub value: i32,
    start: u16,
    end: u16,
    pub kind: u8,
}

impl Item {
    pub const NONE: Self = Self { value: 0, start: 0, end: 0, kind: 0 };
    pub const UNDO: Self = Self { kind: kind::UNDO, ..Self::NONE };
    pub const PLAIN_ATTACK: Self = Self { kind: kind::ATTACK, ..Self::NONE };
}

/// A state of the page to go back to.
#[derive(Clone, Copy)]
pub struct Bookmark {
    pub items: usize,
    length: usize,
}

impl Bookmark {
    pub const START: Self = Self { items: 0, length: 0 };
}

#[repr(C)]
pub struct Page {
    /// How many more items are to be passed over, and their text with them.
    pub skip: u16,
    /// How many items there may be. One more sets `has_more`.
    pub limit: usize,
    pub has_more: bool,
    /// Where the text of the next item starts.
    open: usize,
    length: usize,
    pub items: Vec<Item, MAX_ITEMS>,
    pub(super) text: [u8; MAX_TEXT],
}

impl Page {
    pub const EMPTY: Self = Self {
        skip: 0,
        limit: 0,
        has_more: false,
        open: 0,
        length: 0,
        items: Vec::new(),
        text: [0; MAX_TEXT],
    };

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { items: self.items.len(), length: self.length }
    }

    #[inline(never)]
    pub fn cut(&mut self, bookmark: Bookmark) {
        self.items.truncate(bookmark.items);
        (self.open, self.length) = (bookmark.length, bookmark.length);
        self.window(0, MAX_ITEMS);
    }

    /// Takes only some of the items to come.
    #[inline(never)]
    pub fn window(&mut self, skip: u16, take: usize) {
        (self.skip, self.limit, self.has_more) = (skip, MAX_ITEMS.min(self.items.len() + take), false);
    }

    #[inline(never)]
    pub fn text_of(&self, item: &Item) -> &[u8] {
        self.text.get(item.start.into()..item.end.into()).unwrap_or_default()
    }

    #[inline(never)]
    pub fn part(&self, range: Range<usize>) -> &[Item] {
        self.items.get(range).unwrap_or_default()
    }

    /// The last item of that kind.
    #[inline(never)]
    pub fn last(&self, kind: u8) -> Option<&Item> {
        self.items.iter().rev().find(|item| item.kind == kind)
    }

    /// Has `write` add to the text. It gets the free room, and returns how much it has used.
    #[inline(always)]
    pub(super) fn add_with(&mut self, write: impl FnOnce(&mut [u8]) -> Option<usize>) {
        self.length += self.text.get_mut(self.length..).and_then(write).unwrap_or(0);
    }

    #[inline(never)]
    pub fn add(&mut self, text: &[u8]) {
        self.add_with(|room| {
            Some(room.get_mut(..text.len())?).map(|room| room.copy_from_slice(text)).and(Some(text.len()))
        });
    }

    #[inline(always)]
    fn add_code(&mut self, code: u8) {
        if let Some(place) = self.text.get_mut(self.length) {
            (*place, self.length) = (code, self.length + 1);
        }
    }

    #[inline(never)]
    pub fn add_number(&mut self, number: i32) {
        if number < 0 {
            self.add(b"-");
        }
        self.add(decimal(number.unsigned_abs(), &mut [0; 10]));
    }

    /// Any part at all shows, and so does any lack.
    #[inline(never)]
    pub fn add_bar(&mut self, part: i32, whole: i32, length: u16) {
        let filled = if part <= 0 {
            0
        } else {
            1 + (part.min(whole) - 1).saturating_mul(i32::from(length) - 1) / (whole - 1).max(1)
        };
        for place in 0..i32::from(length) {
            self.add_code(if place < filled || (part >= whole && part > 0) {
                icon::BLOCK
            } else {
                icon::SHADE
            });
        }
    }

    /// Adds one of the game's words. Its first argument is an item's text, and the others are numbers.
    #[inline(never)]
    pub fn add_word(&mut self, template: &[u8], name: &Item, numbers: &[i32]) {
        for &code in template {
            match usize::from(code) {
                1 => (name.start..name.end).for_each(|at| self.add_code(self.text[usize::from(at)])),
                argument @ 2..=MAX_ARGUMENTS => {
                    self.add_number(numbers.get(argument - 2).copied().unwrap_or(0))
                }
                _ => self.add_code(code),
            }
        }
    }

    /// Makes the text since the last item an item.
    #[inline(never)]
    pub fn close(&mut self, kind: u8, value: i32) {
        let item = Item { value, start: self.open as u16, end: self.length as u16, kind };
        if self.skip > 0 {
            (self.skip, self.length) = (self.skip - 1, self.open);
        } else {
            self.open = self.length;
            self.repeat(&item, kind);
        }
    }

    /// A text that is left out must not leave two spaces behind.
    pub(super) fn add_space(&mut self) {
        if let Some([.., b'!'..=u8::MAX]) = self.text.get(self.open..self.length) {
            self.add(b" ");
        }
    }

    /// Adds an item again, as another kind.
    #[inline(never)]
    pub fn repeat(&mut self, item: &Item, kind: u8) {
        self.has_more = self.items.len() >= self.limit || self.items.push(Item { kind, ..*item }).is_err();
    }

    /// Adds each item of a kind again, as another kind.
    #[inline(never)]
    pub fn repeat_all(&mut self, wanted: u8, kind: u8) {
        for index in 0..self.items.len() {
            let item = self.items[index];
            if item.kind == wanted {
                self.repeat(&item, kind);
            }
        }
    }
}
