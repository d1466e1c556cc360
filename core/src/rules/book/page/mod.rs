//! What a book shows now: pieces of text, each with a kind and a value.

mod kind;

pub use kind::ItemKind;

use crate::text::words::MAX_ARGUMENTS;
use crate::text::{decimal, icon};
use core::ops::Range;
use heapless::Vec;

/// The bytes of a page's text, with its panel's.
pub const MAX_TEXT: usize = 12 * 1024;
const MAX_ITEMS: usize = 224;
/// So many rows of the pinned block show.
pub const MAX_PINNED: usize = 11;
/// Ends a paragraph within an item.
pub const BREAK: u8 = b'\r';
/// In a row, the text after it stands flush right.
pub const TAB: u8 = b'\t';

/// One of the hero's values that the player may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Where it lies.
    pub slot: u16,
    /// The most that it may be, or 0 for a name.
    pub most: u16,
}

impl Field {
    /// An item's value is the slot times this, plus the most.
    pub const SLOT_FACTOR: i32 = 1 << 16;

    /// From an item's value.
    pub fn decode(value: i32) -> Self {
        Self { slot: (value as u32 / Self::SLOT_FACTOR as u32) as u16, most: value as u16 }
    }
}

/// A piece of a page. [`Page::text_of`] has its text.
#[derive(Clone, Copy)]
pub struct Item {
    /// Its kind says what this means.
    pub value: i32,
    start: u16,
    end: u16,
    /// What it is.
    pub kind: ItemKind,
}

impl Item {
    /// Empty text.
    pub const NONE: Self = Self { value: 0, start: 0, end: 0, kind: ItemKind::Prose };
    /// The choice that takes the last step back.
    pub const UNDO: Self = Self { kind: ItemKind::Undo, ..Self::NONE };
    /// The choice of an attack without a manoeuvre.
    pub const PLAIN_ATTACK: Self = Self { kind: ItemKind::Attack, ..Self::NONE };

    /// One without text.
    pub const fn bare(kind: ItemKind, value: i32) -> Self {
        Self { kind, value, ..Self::NONE }
    }

    pub(super) fn text_length(&self) -> usize {
        self.end.wrapping_sub(self.start).into()
    }
}

/// A state of the page to go back to.
#[derive(Clone, Copy)]
pub struct Bookmark {
    /// How many items the page had.
    pub items: usize,
    length: usize,
}

impl Bookmark {
    /// The empty page.
    pub const START: Self = Self { items: 0, length: 0 };
}

/// Text is added piece by piece, and then closed to make an item. What has no room is left out.
#[repr(C)]
pub struct Page {
    /// How many items the next routine is to pass over, and their text with them.
    pub(super) skip: u16,
    /// How many items there may be.
    limit: usize,
    /// An item has been left out, since the page or its window is full.
    pub has_more: bool,
    /// Where the text of the next item starts.
    open: usize,
    length: usize,
    /// In their order.
    pub items: Vec<Item, MAX_ITEMS>,
    pub(super) text: [u8; MAX_TEXT],
}

impl Page {
    /// It takes items only after [`cut`](Self::cut).
    pub const EMPTY: Self = Self {
        skip: 0,
        limit: 0,
        has_more: false,
        open: 0,
        length: 0,
        items: Vec::new(),
        text: [0; MAX_TEXT],
    };

    /// Its present end.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { items: self.items.len(), length: self.length }
    }

    /// Drops all that follows a bookmark, and any window.
    pub fn cut(&mut self, bookmark: Bookmark) {
        self.items.truncate(bookmark.items);
        self.open = bookmark.length;
        self.length = bookmark.length;
        self.window(0, MAX_ITEMS);
    }

    /// Of the items to come, passes over `skip`, and then takes at most `take`.
    pub fn window(&mut self, skip: u16, take: usize) {
        self.skip = skip;
        self.limit = MAX_ITEMS.min(self.items.len() + take);
        self.has_more = false;
    }

    /// The text of one of its items.
    pub fn text_of(&self, item: &Item) -> &[u8] {
        self.text.get(item.start.into()..item.end.into()).unwrap_or_default()
    }

    /// Where a part of its text begins. For any other text, it is beyond the page.
    pub fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(MAX_TEXT + 1)
    }

    /// Its text between two offsets.
    pub fn text_at(&self, range: Range<u16>) -> Option<&[u8]> {
        self.text.get(range.start.into()..range.end.into())
    }

    /// The items in a range, or none if it has fewer.
    pub fn part(&self, range: Range<usize>) -> &[Item] {
        self.items.get(range).unwrap_or_default()
    }

    /// The last item of that kind.
    pub fn last(&self, kind: ItemKind) -> Option<&Item> {
        self.items.iter().rev().find(|item| item.kind == kind)
    }

    /// Has `write` add to the text. It gets the free room, and returns how much it has used.
    #[inline(always)]
    pub(super) fn add_with(&mut self, write: impl FnOnce(&mut [u8]) -> Option<usize>) {
        self.length += self.text.get_mut(self.length..).and_then(write).unwrap_or(0);
    }

    /// Changes one byte of an item's text.
    pub(super) fn patch(&mut self, item: &Item, place: usize, byte: u8) {
        if let Some(old) =
            self.text.get_mut(item.start.into()..item.end.into()).and_then(|it| it.get_mut(place))
        {
            *old = byte;
        }
    }

    /// Adds to the text of the next item.
    pub fn add(&mut self, text: &[u8]) {
        self.add_with(|room| {
            room.get_mut(..text.len())?.copy_from_slice(text);
            Some(text.len())
        });
    }

    #[inline(always)]
    fn add_code(&mut self, code: u8) {
        if let Some(place) = self.text.get_mut(self.length) {
            *place = code;
            self.length += 1;
        }
    }

    pub(super) fn add_number(&mut self, number: i32) {
        if number < 0 {
            self.add(b"-");
        }
        self.add(decimal(number.unsigned_abs(), &mut [0; 10]));
    }

    /// A bar is only empty if the part is 0, and only full if the part is the whole.
    pub(super) fn add_bar(&mut self, part: i32, whole: i32, length: u16) {
        let length = i32::from(length);
        let filled = if part <= 0 {
            0
        } else if part >= whole {
            length
        } else {
            1 + (part - 1).saturating_mul(length - 1) / (whole - 1)
        };
        for place in 0..length {
            self.add_code(if place < filled { icon::BLOCK } else { icon::SHADE });
        }
    }

    /// Adds one of the game's words. Its first argument is an item's text, and the others are numbers.
    pub(super) fn add_word(&mut self, template: &[u8], name: &Item, numbers: &[i32]) {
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

    /// A text that is left out must not leave two spaces behind.
    pub(super) fn add_space(&mut self) {
        if let Some([.., b'!'..=u8::MAX]) = self.text.get(self.open..self.length) {
            self.add(b" ");
        }
    }

    /// Makes the text since the last item an item.
    pub fn close(&mut self, kind: ItemKind, value: i32) {
        let item = Item { value, start: self.open as u16, end: self.length as u16, kind };
        self.open = self.length;
        self.repeat(&item, kind);
    }

    /// Drops the text since the last item.
    pub(super) fn discard(&mut self) {
        self.length = self.open;
    }

    /// Adds an item again, as another kind.
    pub(super) fn repeat(&mut self, item: &Item, kind: ItemKind) {
        self.has_more = self.items.len() >= self.limit || self.items.push(Item { kind, ..*item }).is_err();
    }

    /// Makes the choices so far items that don't show.
    pub(super) fn withdraw_choices(&mut self) {
        for item in self.items.iter_mut().filter(|item| item.kind.is_choice()) {
            item.kind = ItemKind::Label;
        }
    }

    /// Adds a choice for each link.
    pub(super) fn offer_links(&mut self) {
        for index in 0..self.items.len() {
            let item = self.items[index];
            if let Some(choice) = item.kind.as_choice() {
                self.repeat(&item, choice);
            }
        }
    }

    /// Adds each item of a kind again, as another kind.
    pub fn repeat_all(&mut self, wanted: ItemKind, kind: ItemKind) {
        for index in 0..self.items.len() {
            let item = self.items[index];
            if item.kind == wanted {
                self.repeat(&item, kind);
            }
        }
    }
}
