//! How a compiled book is laid out: its routines, their addresses, and those that the core calls.

use crate::bytes::{Reader, Writer};

/// The routines and strips of pictures that stay in memory fill two chunks at most. Each follows
/// its 16-bit length.
pub const MAX_RESIDENT: usize = 16 * 1024;
/// A routine that is told with this bit in its address has a screen of its own.
pub const SCENE: i32 = 1 << 30;
/// An address with this bit is a place among what stays in memory.
const RESIDENT: u32 = 1 << 31;

/// Where a routine or a picture lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// There is none. Running it does nothing.
    None,
    /// At this place among what stays in memory.
    Resident(u32),
    /// In the pack's chunk at this offset.
    Chunk(u32),
}

impl Address {
    /// From the number that code and slots hold.
    #[inline(always)]
    pub fn decode(number: u32) -> Self {
        match number {
            0 => Self::None,
            RESIDENT.. => Self::Resident(number - RESIDENT),
            _ => Self::Chunk(number),
        }
    }

    /// The opposite of [`decode`](Self::decode).
    pub fn encode(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Resident(place) => RESIDENT + place,
            Self::Chunk(offset) => offset,
        }
    }
}

/// The routine or strip at a place among all that stays in memory.
#[inline(always)]
pub fn resident_part(resident: &[u8], place: u32) -> Option<&[u8]> {
    let (&length, rest) = resident.get(place as usize..)?.split_first_chunk()?;
    rest.get(..u16::from_be_bytes(length).into())
}

stored_enum! {
    /// The routines that the core calls. A book may lack any.
    Entry: usize {
        /// Sets the values that a game starts with.
        Prepare = 0,
        /// Sets what follows from the hero's values.
        Derive = 1,
        /// Sets what follows from a loaded state.
        Resume = 2,
        /// Sets the address of the section of that number, or of the first for number 0.
        Locate = 3,
        /// The page with the book's title.
        Cover = 4,
        /// The page that presents the hero.
        Hero = 5,
        /// The hero's values, to edit.
        Fields = 6,
        /// The story's part of a turn.
        Turn = 7,
        /// The end of a section's page: the mood, and any detour.
        Tail = 8,
        /// The party as fighters.
        Party = 9,
        /// Looks after those who have fallen.
        AfterFight = 10,
        /// Offers what those present have to say.
        Talk = 11,
        /// The text after an ending.
        Closing = 12,
        /// The hero's portrait and name, and the chips and buttons.
        Frame = 13,
        /// The rows above the tabs.
        Pinned = 14,
        /// The rows of the first tab.
        SelfTab = 15,
        /// The rows of the second tab.
        ThingsTab = 16,
        /// The rows of the third tab.
        JournalTab = 17,
        /// The rows of the fourth tab.
        PartyTab = 18,
        /// The rows of the hero's whole sheet.
        Sheet = 19,
        /// May open a view, in which the player gets ready for a new game.
        SetUp = 20,
        /// The story's answer to an [`Act`](super::page::ItemKind::Act) outside a fight.
        Answer = 21,
        /// The choices for a round of a fight, in place of the usual ones.
        Tactics = 22,
        /// The page with the endings and achievements.
        Album = 23,
        /// An item for each of the book's own colours.
        Palette = 24,
        /// The view that is open.
        View = 25,
        /// The tiles, the figure, the board and the goals of the present section's map.
        Map = 26,
        /// Answers to a step onto or against the cell in [`TOUCHED`](super::state::slot::TOUCHED).
        Touch = 27,
        /// The same items for the story's fight, if it has a battlefield.
        Field = 28,
        /// Brings that battlefield's cells up to date.
        Repaint = 29,
        /// An item with the tune that is to play.
        Music = 30,
    }
}

/// How many kinds of [`Entry`] there are.
pub const ENTRIES: usize = Entry::Music as usize + 1;
/// In their order on the screen.
pub const TABS: [Entry; 4] = [Entry::SelfTab, Entry::ThingsTab, Entry::JournalTab, Entry::PartyTab];

/// The first chunk of a book's edition. The two chunks of what stays in memory follow it.
pub struct Head {
    /// Differs between any two builds of a book that differ. It is never 0.
    pub stamp: u32,
    /// How many slots of the state the book uses.
    pub slots: u16,
    /// The offset of the dictionary that expands its texts.
    pub dictionary: u32,
    /// The offset of the table that gives the slots their ids in saved games.
    pub table: u32,
    /// The address of each [`Entry`].
    pub entries: [u32; ENTRIES],
}

impl Head {
    /// Of no book.
    pub const EMPTY: Self = Self { stamp: 0, slots: 0, dictionary: 0, table: 0, entries: [0; ENTRIES] };
    /// The length of its chunk.
    pub const LENGTH: usize = 14 + 4 * ENTRIES;

    /// Replaces it with the one in a chunk. That of an earlier release ends before the later entries.
    pub fn decode(&mut self, chunk: &[u8]) {
        let mut fields = Reader(chunk);
        self.stamp = fields.u32();
        self.slots = fields.u16();
        self.dictionary = fields.u32();
        self.table = fields.u32();
        for entry in &mut self.entries {
            *entry = fields.u32();
        }
    }

    /// Its chunk.
    pub fn encode(&self) -> [u8; Self::LENGTH] {
        let mut chunk = [0; Self::LENGTH];
        let mut fields = Writer(&mut chunk);
        fields.u32(self.stamp).u16(self.slots).u32(self.dictionary).u32(self.table);
        for &entry in &self.entries {
            fields.u32(entry);
        }
        chunk
    }
}

stored_enum! {
    /// What a section ends with, or what the story puts before that.
    Challenge: i32 {
        /// Only its links.
        None = 0,
        /// A check with one d20.
        Attribute = 1,
        /// A check with three.
        Skill = 2,
        /// A question of the quiz.
        Riddle = 3,
        /// Rounds of combat.
        Fight = 4,
        /// The game is over.
        Ending = 5,
        /// The story takes the party elsewhere, within the turn. As a section's own, it does so at once.
        Move = 6,
        /// A page of the book's own making, such as a shop, stands in for the section's. It is only a detour.
        View = 7,
        /// The section is a map.
        Walk = 8,
    }
}
