//! What a book shows now: pieces of text, each with a kind and a value.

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

stored_enum! {
    /// What an item is, and what its value means. Running text comes first, then choices, pictures,
    /// what challenges are made of, and the rows of lists.
    ItemKind: u16 {
        /// A section's text, or what someone says.
        Prose = 0,
        /// Stands out.
        Heading = 1,
        /// What the story tells.
        Narration = 2,
        /// A line of atmosphere.
        Mood = 3,
        /// Good news.
        Good = 4,
        /// Bad news.
        Bad = 5,
        /// A line that follows the one before without a gap.
        Line = 6,

        /// Enters the section at that address.
        Go = 16,
        /// Runs the routine at that address.
        Do = 17,
        /// Takes the challenge to that stage.
        Stage = 18,
        /// Goes on from a routine that had the screen to itself.
        NextScene = 19,
        /// Rolls the dice of a check.
        Roll = 20,
        /// Plays a round, with a feint of that level, or a forceful blow of its negative.
        Attack = 21,
        /// Plays many rounds with plain attacks.
        FightOut = 22,
        /// Gives the fight up.
        Yield = 23,
        /// Takes the last step back.
        Undo = 24,
        /// Means something to the screens alone.
        Command = 25,
        /// A [`Button`](Self::Button) that is listed among the choices.
        Press = 26,
        /// Has the player type something, and then runs the routine at that address.
        Type = 27,
        /// Runs the routine at that address. The story answers, or in a fight the foes.
        Act = 28,
        /// A [`Press`](Self::Press) that Escape chooses too. In a fight it is an [`Act`](Self::Act).
        Close = 29,
        /// Turns the party to the next foe.
        Aim = 30,
        /// Walks to that cell of the board. In a fight, it attacks whoever stands there.
        Walk = 31,

        /// The wide picture at that address.
        Banner = 32,
        /// The picture of someone who speaks.
        Portrait = 33,
        /// The picture of a foe.
        Foe = 34,
        /// The picture of one of the party.
        Ally = 35,
        /// A d20 that shows that number.
        Die = 36,
        /// The picture above a section's text.
        Illustration = 37,
        /// A picture that takes the whole screen before the page shows.
        FullPicture = 38,
        /// One of the book's colours, as `0x0RGB`.
        Colour = 39,
        /// Its text is the tiles of a board. The value tells them from other tiles.
        Tiles = 40,
        /// Its text is the figures on it, each a mask and a tile.
        Figures = 41,
        /// Its text is a [`Board`](super::board::Board). For a map, the value is the slot with the party's cell.
        Board = 42,
        /// The module at that address.
        Music = 43,
        /// The sound at that address, which plays once in a turn.
        Clip = 44,

        /// A way to the section at that address. It becomes a choice unless a challenge is under way.
        Link = 48,
        /// The same, for declining the challenge.
        Refusal = 49,
        /// Where winning the challenge leads.
        Won = 50,
        /// Where losing it leads.
        Lost = 51,
        /// What is checked, then each attribute. Also a fighter's name.
        Label = 52,
        /// Gives the latest fighter the routine at that address, which may take the place of an attack.
        Trick = 53,
        /// Like a link, but it becomes an [`Act`](Self::Act).
        ActLink = 54,
        /// Like a link, but it becomes a [`Type`](Self::Type).
        TypeLink = 55,
        /// Gives the latest fighter that [`Footing`](super::battlefield::Footing).
        Footing = 56,
        /// Gives it the slot that says how many more spells it can shake off.
        Wards = 57,

        /// A plain row of a list.
        Row = 64,
        /// A row that stands out.
        Caption = 65,
        /// A row with the picture at that address, which stands beside the next row too.
        Clock = 66,
        /// That next row.
        ClockFoot = 67,
        /// One of the hero's values. Its own value is a [`Field`].
        Field = 68,
        /// A part of the hero's name. The first has the address of the portrait.
        Hero = 69,
        /// A short note above the text.
        Chip = 70,
        /// Runs the routine at that address.
        Button = 71,
        /// The life of one of the party. The value is what the last round has taken of it.
        AllyLife = 72,
        /// The same for a foe.
        FoeLife = 73,
    }
}

impl ItemKind {
    /// Whether it is running text.
    pub fn is_text(self) -> bool {
        self < Self::Go
    }

    /// The choice that it becomes, if it is a link.
    pub(super) fn as_choice(self) -> Option<Self> {
        match self {
            Self::Link => Some(Self::Go),
            Self::ActLink => Some(Self::Act),
            Self::TypeLink => Some(Self::Type),
            _ => None,
        }
    }

    /// Whether it is listed below the text, for the player to choose.
    pub fn is_choice(self) -> bool {
        (Self::Go..=Self::Walk).contains(&self)
    }
}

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
